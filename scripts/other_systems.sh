#!/usr/bin/env bash
# Type-checks golfcheck for macOS and Windows, with warnings denied. Nothing is linked or run.
# Usage: scripts/other_systems.sh
# Needs micromamba, which installs Rust and both standard libraries into target/conda.
set -euo pipefail
cd "$(dirname "$0")/.."
targets=(aarch64-apple-darwin x86_64-pc-windows-msvc)
folder=$PWD/target/conda/rust

[[ -x $folder/bin/cargo ]] ||
    micromamba create --yes --quiet --prefix "$folder" -c conda-forge rust=1.96 "${targets[@]/#/rust-std-}"

for target in "${targets[@]}"; do
    PATH=$folder/bin:$PATH RUSTFLAGS='--deny warnings' \
        cargo check --locked --target "$target" --target-dir target/other-systems
    echo "ok: $target"
done
