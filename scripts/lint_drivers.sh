#!/usr/bin/env bash
# Runs each language's usual linter on its function driver. --all adds R and Julia, which are slow to install.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/tools.sh

root=$PWD
drivers=$root/src/submission/function/drivers
node_tools=$root/target/node

lint_python() {
    # The driver also runs on Python 2, so nothing may be modernised.
    ruff check --quiet --no-cache --isolated --select E,F,W,B,I --line-length 120 driver.py
    ruff format --quiet --no-cache --isolated --diff --line-length 120 driver.py
    mypy --strict --no-error-summary --cache-dir "$root/target/mypy" driver.py
}

lint_javascript() {
    ln -s "$node_tools/node_modules" .
    echo 'module.exports = [require("@eslint/js").configs.recommended,
        { languageOptions: { globals: require("globals").node } },
        { rules: { "no-redeclare": ["error", { builtinGlobals: false }] } }];' >eslint.config.cjs
    node_modules/.bin/eslint driver.cjs
    node_modules/.bin/tsc --allowJs --checkJs --noEmit --strict --skipLibCheck --target es2022 --module node16 \
        --types node driver.cjs
}

lint_ruby() {
    echo 'AllCops: { TargetRubyVersion: 3.0, NewCops: disable, SuggestExtensions: false }' >.rubocop.yml
    rubocop --cache false --format quiet --except Metrics driver.rb
    rubocop --cache false --format quiet --lint "$root/src/submission/warm/warm.rb"
}

lint_perl() {
    perlcritic --quiet --stern driver.pl
}

lint_php() {
    php -l driver.php >/dev/null
    phpcs -q --standard=PSR12 --exclude=PSR1.Files.SideEffects driver.php
}

lint_lua() {
    luacheck --formatter plain --std max driver.lua
}

# The compiled drivers are checked with a function in place of their tokens.
lint_rust() {
    rustfmt --check --edition 2024 --config-path "$root" driver.rs
    sed 's/GOLFCHECK_SIGNATURE/fn(\&str) -> usize/; s/GOLFCHECK_CODE/str::len/' driver.rs >filled.rs
    clippy-driver --edition 2024 --emit metadata -D warnings filled.rs
}

lint_c() {
    gcc -std=gnu99 -Wall -Wextra -Werror -fsyntax-only -DGOLFCHECK_NAME=f '-DGOLFCHECK_SIGNATURE=golfcheck_words[0]' \
        '-DGOLFCHECK_CODE=long f(long x) { return x; }' driver.c
}

lint_r() {
    Rscript -e 'library(lintr)' 2>/dev/null || use_debian_packages lintr:r-cran-lintr
    # The whole driver is one `local()`, which would count as one complex function.
    Rscript -e 'library(lintr)
        found <- lint("driver.R", linters_with_defaults(line_length_linter(120), cyclocomp_linter = NULL))
        print(found)
        quit(status = length(found) > 0)'
}

lint_julia() {
    julia --startup-file=no -e 'code = Meta.parseall(read("driver.jl", String))
        foreach(part -> Meta.isexpr(part, (:error, :incomplete)) && eval(part), code.args)'
}

languages=(python javascript ruby perl php lua rust c)
if [[ ${1-} == --all ]]; then
    languages+=(r julia)
    use_program julia
fi
lua=$(readlink -e /etc/alternatives/lua-interpreter || true)
use_debian_packages gcc:gcc npm:npm rubocop:rubocop perlcritic:libperl-critic-perl php:php-cli \
    phpcs:php-codesniffer luacheck:lua-check
# luacheck brings Lua 5.1, which would take over the name `lua`.
[[ -z $lua || $lua -ef /usr/bin/lua ]] || ${CI:+$(command -v sudo)} update-alternatives --quiet --set lua-interpreter "$lua"
use_python_tools drivers ruff 'mypy<2'
[[ -x $node_tools/node_modules/.bin/tsc ]] ||
    npm install --silent --prefix "$node_tools" eslint@9 @eslint/js@9 globals@16 typescript@5 @types/node@20

enter_scratch_folder
cp "$drivers"/* .
for language in "${languages[@]}"; do
    "lint_$language"
    echo "ok: $language"
done
