#!/usr/bin/env bash
# Shows `golfcheck checker` at work under the real online-judge-tools.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/tools.sh
use_python_tools peers online-judge-tools setuptools
use_release_build
samples=$PWD/tests/data/submissions
enter_scratch_folder

try() {
    local challenge=$1 right=$2 wrong=$3
    local oj=(oj test --directory "$challenge-cases" --judge-command "golfcheck checker $challenge" --command)
    golfcheck gen "$challenge" --seed 1 --count 10 --answers --out "$challenge-cases"
    exits 0 "${oj[@]}" "python3 $samples/$right"
    exits 1 "${oj[@]}" "python3 $samples/$wrong"
    grep --quiet 'wrong answer' last.log
}
try falcon falcon-ok-dp.py falcon-bad-sharp-turns.py
try tangram tangram-ok-exact-cover.py tangram-bad-mirrored-LJ.py
try pokemon pokemon-ok-ratio-first.py pokemon-bad-no-tiebreak.py
