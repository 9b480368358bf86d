#!/usr/bin/env bash
# Every quick check: formatting, lints, tests, and the references against their records.
# Needs Rust and Python 3, and installs the linters that it lacks.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/tools.sh

use_python_tools linters ruff mypy
ruff check --no-cache scripts
ruff format --no-cache --check scripts
mypy --cache-dir target/mypy --strict --ignore-missing-imports scripts/*.py
use_program shellcheck
shellcheck --external-sources .ci/run scripts/*.sh
if use_program actionlint; then
    actionlint .github/workflows/*.yml
else
    echo "SKIPPED: the workflow is not checked" >&2
fi

cargo fmt --check
rustfmt --edition 2024 --check golf/ungolfed/*.rs scripts/*.rs scripts/fuzz/targets/*.rs
cargo clippy --locked --all-targets -- -D warnings
cargo test --locked --no-fail-fast

reports=(--junit target/regress.xml --markdown "${GITHUB_STEP_SUMMARY:-target/regress.md}")
cargo run --locked --quiet -- regress --strict "${reports[@]}"
