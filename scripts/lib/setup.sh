# shellcheck shell=bash
# Sourced by every script: finds the checkout, and installs the tools that a script asks for.
# System packages come from apt; everything else goes under $GORI_TOOLS.

set -euo pipefail

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
GORI_TOOLS=${GORI_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/gori}
cd "$ROOT"

step() {
    printf '==> %s\n' "$*" >&2
}

fail() {
    printf 'error: %s\n' "$*" >&2
    exit 1
}

# quietly COMMAND...: shows the command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) && return
    printf '%s\n' "$output" >&2
    fail "this command failed: $*"
}

# apt_get ARGUMENT...: runs apt-get as root, after refreshing its lists once.
apt_get() {
    local command=(env DEBIAN_FRONTEND=noninteractive apt-get -y -o DPkg::Lock::Timeout=300)
    [ "$(id -u)" -eq 0 ] || command=(sudo "${command[@]}")
    [ -n "${GORI_APT_UPDATED:-}" ] || quietly "${command[@]}" update
    export GORI_APT_UPDATED=1
    quietly "${command[@]}" "$@"
}

can_use_apt() {
    command -v apt-get >/dev/null && { [ "$(id -u)" -eq 0 ] || command -v sudo >/dev/null; }
}

# has THING: a command, a file as /PATH, a pkg-config module as pc/NAME, or a module of Python or of
# Lua 5.4 as py/NAME or lua/NAME.
has() {
    case $1 in
    /*) test -e "$1" ;;
    pc/*) pkg-config --exists "${1#pc/}" ;;
    py/*) python3 -c "import ${1#py/}" ;;
    lua/*) lua5.4 -e "require '${1#lua/}'" ;;
    *) command -v "$1" ;;
    esac >/dev/null 2>&1
}

# need THING[:DEBIAN_PACKAGE]...: installs what is missing, or names it where apt cannot be used.
need() {
    local item missing=() packages=()
    for item in "$@"; do
        has "${item%%:*}" && continue
        missing+=("${item%%:*}")
        packages+=("${item#*:}")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    missing=("${missing[@]/#pc\//the development files of }")
    missing=("${missing[@]/#py\//the Python module }")
    missing=("${missing[@]/#lua\//the Lua module }")
    can_use_apt || fail "please install$(printf '\n  %s' "${missing[@]}")
Debian's packages for these are: ${packages[*]}"
    step "Installing ${packages[*]}"
    apt_get install --no-install-recommends "${packages[@]}"
}

# need_from_conda_forge NAME VERSION: installs that version or a later one, for what Debian has
# too old, in $GORI_TOOLS/NAME-VERSION.
need_from_conda_forge() {
    local prefix=$GORI_TOOLS/$1-$2 installer
    [ ! -e "$prefix/complete" ] || return 0
    installer=$(command -v micromamba || command -v mamba || command -v conda) ||
        fail "please install one of
  $1 $2 or later, with any development files where pkg-config finds them
  micromamba, mamba or conda, with which this script installs it from conda-forge"
    step "Installing $1 from conda-forge"
    rm -rf "$prefix"
    quietly "$installer" create --yes --prefix "$prefix" --override-channels \
        --channel conda-forge "$1>=$2"
    touch "$prefix/complete"
}

need_c() {
    need cc:build-essential c++:build-essential make cmake ninja:ninja-build pkg-config git
}

need_python() {
    need python3 py/ensurepip:python3-venv python3-config:python3-dev
    python3 -c 'import sys; sys.exit(sys.version_info < (3, 10))' ||
        fail "please install Python 3.10 or later as python3"
}

# need_venv REQUIREMENTS: sets VENV to a lasting venv with what that file lists.
need_venv() {
    need_python
    VENV=$GORI_TOOLS/venv-$(cksum <"$1" | cut -d' ' -f1)
    [ ! -e "$VENV/complete" ] || return 0
    step "Installing the tools of $1"
    quietly python3 -m venv --clear "$VENV"
    quietly "$VENV/bin/python" -m pip install -r "$1"
    touch "$VENV/complete"
}

# Puts the tools of scripts/requirements.txt, and a Python that can import them, first on PATH.
need_python_tools() {
    need_venv scripts/requirements.txt
    PATH=$VENV/bin:$PATH
}

# sources PATTERN...: the hand-written files that match, separated by NULs.
sources() {
    # With one pattern that names a folder, git would leave that out of the attribute's lookup.
    git ls-files -z --cached --others --exclude-standard -- "$@" .no-such-file \
        ':(exclude,attr:linguist-generated)'
}

# snapshot DIR: makes a git repository of the files as they are now, which need not be committed.
snapshot() {
    local git=(git --git-dir "$1/.git" --work-tree "$ROOT")
    git init --quiet "$1"
    "${git[@]}" add --all
    "${git[@]}" -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false \
        commit --quiet --message snapshot
}

LEFT_OUT=177 # An exit status that no tool of the suites has.

# Ends a suite that is too slow for every run.
only_with_all() {
    [ -n "${GORI_TEST_ALL:-}" ] || exit $LEFT_OUT
}
