#!/usr/bin/env bash
# Every quick check: formatting, lints, tests, and the references against their records.
# Needs Rust and Python 3. As root or in CI, it installs the linters and languages that it lacks.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/tools.sh

# In CI a missing language fails its test. Elsewhere the test says that it is skipped.
use_debian_packages cc:gcc c++:g++ javac:default-jdk-headless node:nodejs ruby:ruby php:php-cli lua:lua5.4 zsh:zsh \
    tclsh:tcl jq:jq dc:dc tcc:tcc strace:strace || [[ -z ${CI-} ]]

use_python_tools linters ruff mypy
ruff check --no-cache scripts src/submission/warm
ruff format --no-cache --check scripts src/submission/warm
mypy --cache-dir target/mypy --strict --ignore-missing-imports scripts/*.py src/submission/warm/*.py
use_program shellcheck
shellcheck --external-sources .ci/run scripts/*.sh
if use_program actionlint; then
    actionlint .github/workflows/*.yml
else
    echo "SKIPPED: the workflow is not checked" >&2
fi
if ((EUID == 0)) || [[ -n ${CI-} ]]; then
    bash scripts/lint_drivers.sh
else
    echo "SKIPPED: the drivers are not linted; scripts/lint_drivers.sh does that, and names the linters it needs" >&2
fi

cargo fmt --check
rustfmt --edition 2024 --check golf/ungolfed/*.rs scripts/*.rs scripts/fuzz/targets/*.rs scripts/fuzz/targets/parser/main.rs
cargo clippy --locked --all-targets -- -D warnings
cargo test --locked --no-fail-fast

reports=(--junit target/regress.xml --markdown "${GITHUB_STEP_SUMMARY:-target/regress.md}")
cargo run --locked --quiet -- regress --strict "${reports[@]}"
