#!/usr/bin/env bash
# Installs the committed code from a git URL and from the packaged crate,
# then gives each binary its jobs with no checkout in reach.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/tools.sh
repository=$PWD
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}
enter_scratch_folder

git clone --quiet "$repository" clone
cargo install --quiet --locked --root from-git --git "file://$PWD/clone" golfcheck
(cd clone && cargo package --quiet --locked --no-verify)
tar xf "$CARGO_TARGET_DIR/package/golfcheck-$(from-git/bin/golfcheck --version | cut -d ' ' -f 2).crate"
cargo install --quiet --locked --root from-crate --path golfcheck-*/
cp -r clone/golf clone/golfcheck.toml .
rm -rf clone golfcheck-*/

for root in from-git from-crate; do
    golfcheck=$PWD/$root/bin/golfcheck
    for challenge in pokemon tangram falcon; do
        exits 0 "$golfcheck" rules $challenge
        exits 0 "$golfcheck" gen $challenge --fixed --answers --out $root/$challenge
        inputs=("$root/$challenge"/*.in)
        exits 0 "$golfcheck" check $challenge "${inputs[0]%.in}.out" --input "${inputs[0]}"
        exits 1 "$golfcheck" checker $challenge "${inputs[0]}" /dev/null
        exits 0 "$golfcheck" run $challenge -- "$golfcheck" solve $challenge
        exits 0 "$golfcheck" answer $challenge golf/$challenge.rs
    done
    exits 0 "$golfcheck" score tangram golf/tangram.rs
    exits 0 "$golfcheck" regress
    exits 0 "$golfcheck" completions zsh
done
