name: Release

on:
  release:
    types: [published]

permissions: {}

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Install Rust
        run: |
          rustup toolchain install 1.95 --profile minimal
          rustup default 1.95
      - name: Build a static binary, which runs whatever C library a distribution has
        run: |
          RUSTFLAGS='-C target-feature=+crt-static' cargo build --release --locked --target x86_64-unknown-linux-gnu
          install -D target/x86_64-unknown-linux-gnu/release/golfcheck dist/golfcheck-x86_64-linux
          cd dist
          sha256sum golfcheck-x86_64-linux >golfcheck-x86_64-linux.sha256
      - run: dist/golfcheck-x86_64-linux regress --strict
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist
          if-no-files-found: error
          retention-days: 1

  # This job is apart so that no dependency's build script runs where the token can write.
  attach:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: dist
      - run: gh release upload "$TAG" golfcheck-x86_64-linux golfcheck-x86_64-linux.sha256 --clobber
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          TAG: ${{ github.event.release.tag_name }}
