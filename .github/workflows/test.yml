name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Install Rust and the languages that the tests try
        run: |
          rustup toolchain install 1.95 --profile default
          rustup default 1.95
          sudo apt-get update
          sudo apt-get install --yes lua5.4 php-cli ruby strace
      - run: bash .ci/run
