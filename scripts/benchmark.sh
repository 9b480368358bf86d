#!/usr/bin/env bash
# Prints the tables of docs/performance.md. It takes about fifteen minutes, on an idle machine.
# Needs GNU time.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/tools.sh
use_python_tools peers online-judge-tools setuptools ortools
use_program hyperfine
use_release_build
python3 scripts/benchmark.py
cargo bench --quiet --locked --bench solver -- 100000 90210
python3 scripts/compare_solver.py --golfcheck "$(command -v golfcheck)"
