#!/usr/bin/env bash
# Fuzzes the parsers and the judges. A panic, a broken property, or a case that takes too long fails it.
# Usage: scripts/fuzz.sh [SECONDS FOR EACH [TARGET...]]
# A target is a challenge (pokemon, tangram, falcon) or a parser that has seeds in scripts/fuzz/seeds:
# compare, link, list-json, list-text, literal, post, protocol.
# Needs `cargo install cargo-fuzz` and a C++ compiler.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/tools.sh
seconds=${1:-600}
targets=("${@:2}")
((${#targets[@]})) || targets=(pokemon tangram falcon compare link list-json list-text literal post protocol)

# fuzz BINARY [OPTIONS OF libFuzzer]
fuzz() {
    # This code has no unsafe blocks, and without a sanitizer stable Rust will do.
    cargo fuzz run --fuzz-dir scripts/fuzz --target-dir target/fuzz/build --sanitizer none \
        "$1" "$folder/corpus" -- -max_total_time="$seconds" -artifact_prefix="$folder/" "${@:2}"
}

fuzz_challenge() {
    use_release_build
    golfcheck gen "$1" --fixed --answers --out "$folder/cases"
    for input in "$folder"/cases/*.in; do
        cp "$input" "$folder/corpus"
        cat "$input" <(printf '\f') "${input%.in}.out" >"$folder/corpus/$(basename "$input" .in)"
    done
    # The search for a best minimum may rightly take many seconds; such a case is saved as slow-unit-*.
    CHALLENGE=$1 fuzz challenge -timeout=120 -max_len=8192
}

# Each line of a parser's seeds is one case, written with the escapes of printf.
fuzz_parser() {
    local seed count=0
    while IFS= read -r seed; do
        count=$((count + 1))
        printf %b "$seed" >"$folder/corpus/seed-$count"
    done <"scripts/fuzz/seeds/$1.txt"
    PARSER=$1 fuzz parser -timeout=10 -max_len=2048
}

for target in "${targets[@]}"; do
    folder=target/fuzz/$target
    mkdir -p "$folder/corpus"
    if [[ -f scripts/fuzz/seeds/$target.txt ]]; then fuzz_parser "$target"; else fuzz_challenge "$target"; fi
done
