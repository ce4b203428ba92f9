# shellcheck shell=bash
# "bash tools/chroot.sh SUITE COMMAND..." runs a command on a copy of the source, in a bare Debian
# of that suite. The system is made on first use and kept, with its builds, in the user's cache.
source tools/lib.sh

suite=$1
root=$CHROOTS/$suite
copy=/src/${PWD##*/}

# Where this system gets Debian from. On another distribution that is left to debootstrap.
find_mirror() {
  # shellcheck disable=SC2016
  apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' 2>/dev/null | sed -n 1p || true
}

make_system() {
  local mirror=${DEBIAN_MIRROR:-$(find_mirror)}

  say "Making a bare Debian $suite in $root"
  mkdir -p "${root%/*}"

  # An older debootstrap knows no newer suite by name, but all of them are made as sid is.
  as_root debootstrap --variant=minbase "$suite" "$root" "${mirror:-http://deb.debian.org/debian}" \
    /usr/share/debootstrap/scripts/sid >/dev/null

  # Its apt reaches the network as ours does. Nothing in it is worth waiting for the disk.
  { apt-config dump 2>/dev/null | grep -E '^Acquire::(https?::|Check-)' || true; } |
    as_root tee "$root/etc/apt/apt.conf.d/90outside" >/dev/null
  echo force-unsafe-io | as_root tee "$root/etc/dpkg/dpkg.cfg.d/unsafe-io" >/dev/null
  as_root mkdir -p "$root/src/shared"
}

# Runs in namespaces of its own, so that its mounts and processes end with it.
enter() {
  local root=$1 copy=$2

  mount -t proc proc "$root/proc"
  mount --rbind /dev "$root/dev"
  if [[ -d ../shared ]]; then mount --bind -o ro ../shared "$root/src/shared"; fi
  chroot "$root" env -i -C "$copy" HOME=/root LANG=C.UTF-8 TERM="${TERM:-dumb}" CI="${CI:-}" \
    NODE_EXTRA_CA_CERTS=/etc/outside.crt PATH=/usr/sbin:/usr/bin:/sbin:/bin "${@:3}"
}

need_packages tools/packages/chroot.txt
[[ -d $root/src/shared ]] || make_system
as_root cp --dereference --remove-destination /etc/resolv.conf /etc/hosts "$root/etc"
as_root cp "${NODE_EXTRA_CA_CERTS:-/etc/ssl/certs/ca-certificates.crt}" "$root/etc/outside.crt"

# A changed file gets the time of now, or else one edited during the last build would look built.
as_root rsync --recursive --links --perms --checksum --delete --exclude '/build*' --exclude /demo \
  --exclude /.git --exclude node_modules ./ "$root$copy"
as_root unshare --mount --pid --kill-child bash -ec "$(declare -f enter); enter \"\$@\"" - \
  "$root" "$copy" "${@:2}"
