# shellcheck shell=bash
# What the scripts in this folder share. They run in the project's root.
set -euo pipefail

# Debian's Python modules are only seen by Debian's Python.
PYTHON=${PYTHON:-$([[ -x /usr/bin/python3 ]] && echo /usr/bin/python3 || echo python3)}

# Where chroot.sh keeps its systems.
export CHROOTS=${XDG_CACHE_HOME:-$HOME/.cache}/spritedye

say() {
  printf '==> %s\n' "$*"
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Whether a line of a package list is met. It is PACKAGE, PACKAGE|OTHER for names that differ
# between releases, or PACKAGE?COMMAND when that command will do from anywhere.
is_met() {
  local name names
  if [[ $1 == *\?* ]] && command -v "${1#*\?}" >/dev/null; then return 0; fi
  IFS='|' read -ra names <<<"${1%\?*}"
  for name in "${names[@]}"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$name" 2>/dev/null) == installed* ]] && return 0
  done
  return 1
}

# Prints the first name of such a line that apt can install.
choose_package() {
  local name names
  IFS='|' read -ra names <<<"$1"
  for name in "${names[@]}"; do
    if ((${#names[@]} == 1)) || [[ $(apt-cache show "$name" 2>/dev/null) ]]; then break; fi
  done
  echo "$name"
}

# Installs what the given package lists name, or lists it where there is no apt.
need_packages() {
  local line lines missing=() chosen=()
  mapfile -t lines < <(sed -e 's/#.*//' -e 's/[[:space:]]//g' -e '/^$/d' "$@" | sort -u)

  if ! command -v apt-get >/dev/null; then
    say "This needs your system's equivalents of these Debian packages: ${lines[*]%\?*}"
    return
  fi
  for line in "${lines[@]}"; do
    is_met "$line" || missing+=("${line%\?*}")
  done
  ((${#missing[@]} > 0)) || return 0

  say "Installing Debian packages: ${missing[*]}"
  as_root apt-get -qq update
  for line in "${missing[@]}"; do
    chosen+=("$(choose_package "$line")")
  done
  as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 \
    -o Dpkg::Use-Pty=0 install --no-install-recommends "${chosen[@]}" >/dev/null
}

# Installs what each given package.json names, beside it.
need_node_modules() {
  local manifest
  for manifest in "$@"; do
    [[ $manifest -ot ${manifest%/*}/node_modules ]] && continue
    say "Installing the npm packages of $manifest"
    npm install --prefix "${manifest%/*}" --no-package-lock --no-audit --no-fund --loglevel error
    touch "${manifest%/*}/node_modules"
  done
}

# configure FOLDER [MESON OPTION...]
configure() {
  local again=() log
  if [[ -f $1/build.ninja ]]; then again=(--reconfigure); fi
  log=$(meson setup "${again[@]}" "$@" 2>&1) || {
    echo "$log" >&2
    return 1
  }
}

# compile FOLDER [TARGET...]
compile() {
  say "Building in $1/"
  ninja --quiet -C "$@"
}
