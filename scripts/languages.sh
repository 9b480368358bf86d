#!/usr/bin/env bash
# Installs the languages that are too heavy for the quick CI, and runs their tests. A skip is a failure.
# It needs Debian, root, cargo and micromamba.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/tools.sh

# use_conda_package PROGRAM PACKAGE: installs the package from conda-forge, unless the program already runs.
use_conda_package() {
    local folder=$PWD/target/conda/$1
    PATH=$PATH:$folder/bin
    "$1" --version &>/dev/null && return
    if ! command -v micromamba >/dev/null; then
        echo "Debian has no $1. Install it, or install micromamba so that this script can." >&2
        return 1
    fi
    micromamba create --yes --quiet --prefix "$folder" -c conda-forge "$2"
}

apt-get update -qq
DEBIAN_FRONTEND=noninteractive apt-get install --yes -qq --no-install-recommends \
    clang g++ ghc golang-go pari-gp pypy3 python3-venv r-base-core rakudo

use_conda_package julia julia
use_conda_package python2 python=2.7

# Jsoftware publishes to no registry. This wheel is a third party's packaging of its release.
use_python_tools j --no-deps jlanguage==9.7.1.1
ln -sf "$(python3 -c 'import jlang; print(jlang.jconsole_path())')" target/python/j/bin/ijconsole

# Later releases of Vyxal 2 refuse Python 3.11.
use_python_tools golfing thunno2==2.2.33 vyxal==2.21.5

GOLFCHECK_TEST_NO_SKIP=1 cargo test --locked --test cli -- --ignored --skip unpackaged
