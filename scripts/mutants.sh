#!/usr/bin/env bash
# Mutation testing of the code that decides verdicts and scores.
# Usage: scripts/mutants.sh judges|bounds|scoring [OPTIONS OF cargo-mutants]
# Needs `cargo install cargo-mutants cargo-nextest`.
set -euo pipefail
cd "$(dirname "$0")/.."

# Each mutant is one rebuild, which takes longer than any tests but the solver's.
quick_build=--config=profile.dev.package.golfcheck.opt-level=0
case ${1:-} in
judges)
    tests=(--test=judges "$quick_build")
    files=(grid 'falcon/{field,flight,judge}' 'pokemon/*' 'tangram/{drawing,holes,judge,marks,patches}')
    files=("${files[@]/#/challenge/}")
    ;;
bounds)
    tests=(--lib --test=solver)
    files=('challenge/tangram/solver/{colouring,groups,needs,optimise,survey,weights}')
    ;;
scoring)
    tests=(--lib --test=cli "$quick_build")
    files=('suite/{score,records,summary}')
    set -- "$@" -- -E 'test(/^suite::/) | test(/^(score|regress)::|ranked/)'
    ;;
*)
    echo "usage: $0 judges|bounds|scoring [OPTIONS OF cargo-mutants]" >&2
    exit 2
    ;;
esac
shift

# These only draw a picture or a diff, print the rules, or make cases.
aside='\b(picture|compare|comparison|rules|takes_input|fixed_cases|inner_cells|from_iter)\b'
files=("${files[@]/#/--file=src/}")
PROPTEST_CASES=${PROPTEST_CASES:-48} PROPTEST_MAX_SHRINK_ITERS=0 RUST_BACKTRACE=0 \
    cargo mutants --test-tool=nextest --exclude-re="$aside" \
    "${files[@]/%/.rs}" "${tests[@]/#/--cargo-arg=}" "$@"
