#!/usr/bin/env bash
# Mutation testing of the code that decides verdicts and scores.
# Usage: scripts/mutants.sh judges|bounds|scoring [OPTIONS OF cargo-mutants]
# Needs `cargo install cargo-mutants cargo-nextest`.
set -euo pipefail
cd "$(dirname "$0")/.."

case ${1:-} in
judges)
    tests=(--test=judges)
    files=(grid 'falcon/{field,flight,judge}' 'pokemon/*' 'tangram/{drawing,holes,judge,marks,patches}')
    files=("${files[@]/#/challenge/}")
    ;;
bounds)
    tests=(--lib --test=solver)
    files=('challenge/tangram/solver/{colouring,groups,needs,optimise,prover,sweep,weights}')
    ;;
scoring)
    tests=(--lib --test=cli)
    files=('suite/{score,records,summary}')
    set -- "$@" -- -E 'kind(lib) | test(/^(score|regress|run)::/)'
    ;;
*)
    echo "usage: $0 judges|bounds|scoring [OPTIONS OF cargo-mutants]" >&2
    exit 2
    ;;
esac
shift

# These only draw a picture or a diff, or print the rules.
cosmetic='::(picture|compare|comparison|rules)\b'
files=("${files[@]/#/--file=src/}")
PROPTEST_CASES=${PROPTEST_CASES:-48} PROPTEST_MAX_SHRINK_ITERS=0 RUST_BACKTRACE=0 \
    cargo mutants --test-tool=nextest --profile=mutants --exclude-re="$cosmetic" \
    "${files[@]/%/.rs}" "${tests[@]/#/--cargo-arg=}" "$@"
