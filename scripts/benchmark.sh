#!/usr/bin/env bash
# Prints the tables of docs/performance.md. It takes about twenty minutes, on an idle machine.
# Needs GNU time. Arguments name parts of benchmark.py to run alone, such as `contest`.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/tools.sh
use_python_tools peers online-judge-tools setuptools ortools
use_program hyperfine
use_release_build
python3 scripts/benchmark.py "$@"
(($# == 0)) || exit 0
cargo bench --quiet --locked --bench solver -- 100000 90210
python3 scripts/compare_solver.py --golfcheck "$(command -v golfcheck)"
