#!/usr/bin/env bash
# Fuzzes each challenge's parser and judge. A panic, or a case that takes two minutes, fails it.
# The search for a best minimum may rightly take many seconds; such a case is saved as slow-unit-*.
# Usage: scripts/fuzz.sh [SECONDS FOR EACH [CHALLENGE...]]
# Needs `cargo install cargo-fuzz` and a C++ compiler.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/tools.sh
seconds=${1:-600}
challenges=("${@:2}")
((${#challenges[@]})) || challenges=(pokemon tangram falcon)
use_release_build

for challenge in "${challenges[@]}"; do
    folder=target/fuzz/$challenge
    mkdir -p "$folder/corpus"
    golfcheck gen "$challenge" --fixed --answers --out "$folder/cases"
    for input in "$folder"/cases/*.in; do
        cp "$input" "$folder/corpus"
        cat "$input" <(printf '\f') "${input%.in}.out" >"$folder/corpus/$(basename "$input" .in)"
    done
    # The judges have no unsafe code, and without a sanitizer stable Rust will do.
    CHALLENGE=$challenge cargo fuzz run --fuzz-dir scripts/fuzz --target-dir target/fuzz/build --sanitizer none \
        challenge "$folder/corpus" -- -max_total_time="$seconds" -timeout=120 -max_len=8192 -artifact_prefix="$folder/"
done
