#!/usr/bin/env bash
# Mutation testing of the code that decides verdicts and scores.
# Usage: scripts/mutants.sh judges|bounds|scoring|compare [OPTIONS OF cargo-mutants]
# Needs `cargo install cargo-mutants cargo-nextest`.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/tools.sh
export PROPTEST_CASES=${PROPTEST_CASES:-48} PROPTEST_MAX_SHRINK_ITERS=0 RUST_BACKTRACE=0

# The comparison modes and their unit tests are copied unchanged into a small crate, which rebuilds far sooner.
mutate_comparison_modes() {
    local repository=$PWD
    enter_scratch_folder
    (cd "$repository" && cp -r --parents Cargo.lock src/{model,text.rs,challenges/custom/compare} "$scratch")
    cp "$repository/scripts/mutants/compare.rs" src/lib.rs
    {
        printf '%s\n' '[package]' 'name = "compare"' 'edition = "2024"' '[profile.dev]' 'debug = false' '[dependencies]'
        grep -E '^(clap|encoding_rs|memchr|proptest|serde|serde_json) =' "$repository/Cargo.toml"
    } >Cargo.toml
    cargo mutants --in-place --output="$repository" --file='src/challenges/custom/compare/*.rs' \
        --cargo-arg=--lib --timeout=10 "$@" -- compare::
}

# Each mutant is one rebuild, which takes longer than any tests but the solver's.
quick_build=--config=profile.dev.package.golfcheck.opt-level=0
case ${1:-} in
judges)
    tests=(--test=judges "$quick_build")
    files=(grid 'falcon/{field,flight,judge}' 'pokemon/*' 'tangram/{drawing,holes,judge,marks,patches}')
    files=("${files[@]/#/challenges/}")
    ;;
bounds)
    tests=(--lib --test=solver)
    files=('challenges/tangram/solver/{colouring,groups,needs,optimise,survey,weights}')
    ;;
scoring)
    tests=(--lib --test=cli "$quick_build")
    files=(challenges/tangram/score 'engine/{collector,records}')
    set -- "$@" -- -E 'test(/^(challenges::tangram::score|engine|score|regress)::|ranked/)'
    ;;
compare)
    mutate_comparison_modes "${@:2}"
    exit
    ;;
*)
    echo "usage: $0 judges|bounds|scoring|compare [OPTIONS OF cargo-mutants]" >&2
    exit 2
    ;;
esac
shift

# These only draw a picture or a diff, print the rules, or make cases.
aside='\b(picture|compare|comparison|rules|takes_input|fixed_cases|inner_cells|from_iter)\b'
files=("${files[@]/#/--file=src/}")
cargo mutants --test-tool=nextest --exclude-re="$aside" "${files[@]/%/.rs}" "${tests[@]/#/--cargo-arg=}" "$@"
