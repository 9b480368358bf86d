# shellcheck shell=bash
# Shared by the other scripts, which source it from the repository's root.

# use_python_tools NAME PACKAGE...: puts the packages on the PATH, in a virtual environment.
use_python_tools() {
    local folder=$PWD/target/python/$1
    shift
    [[ -x $folder/bin/pip ]] || python3 -m venv "$folder"
    "$folder/bin/pip" install --quiet --disable-pip-version-check "$@"
    PATH=$folder/bin:$PATH
}

# use_program NAME: finds it on the PATH, or installs it from conda-forge or, as root, from apt.
use_program() {
    local folder=$PWD/target/conda/$1
    PATH=$PATH:$folder/bin
    command -v "$1" >/dev/null && return
    command -v micromamba >/dev/null && micromamba create --yes --quiet --prefix "$folder" -c conda-forge "$1" && return
    ((EUID == 0)) && apt-get update -qq && apt-get install --yes -qq "$1" && return
    echo "$1 is not installed" >&2
    return 1
}

# use_debian_packages PROGRAM:PACKAGE...: installs those whose programs are missing, in one go.
use_debian_packages() {
    local pair missing=() as_root=()
    for pair; do
        command -v "${pair%:*}" >/dev/null || missing+=("${pair#*:}")
    done
    ((${#missing[@]})) || return 0
    # Only a CI machine is changed through sudo without being asked.
    ((EUID == 0)) || [[ -z ${CI-} ]] || as_root=(sudo)
    if ! command -v apt-get >/dev/null || ((EUID != 0 && ${#as_root[@]} == 0)); then
        echo "not installed: ${missing[*]}" >&2
        return 1
    fi
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install --yes -qq --no-install-recommends "${missing[@]}" >/dev/null
}

use_release_build() {
    cargo build --release --locked --quiet
    PATH=${CARGO_TARGET_DIR:-$PWD/target}/release:$PATH
}

# Moves to an empty folder that is removed at the end.
enter_scratch_folder() {
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    cd "$scratch" || exit
}

# exits STATUS COMMAND...: fails the script unless the command ends with that status.
exits() {
    local wanted=$1 status=0
    shift
    "$@" >last.log 2>&1 || status=$?
    if [[ $status != "$wanted" ]]; then
        cat last.log
        echo "FAILED: $* exited $status, not $wanted" >&2
        exit 1
    fi
    echo "ok: $*"
}
