# shellcheck shell=bash
# Builds the source archive of the last commit, and from that a Debian package for this system.
source tools/lib.sh

if [[ ${1:-} == --windows ]]; then
  bash tools/chroot.sh trixie bash tools/cross/windows.sh package
  mkdir -p build-package
  cp "$CHROOTS/trixie/src/${PWD##*/}"/build-package/*-windows.zip build-package
  say "Made $(echo build-package/*-windows.zip)"
  exit
fi

need_packages tools/packages/{build,package}.txt
configure build -Dplugin=enabled
rm -rf build/meson-dist build-package
meson dist -C build --no-tests --allow-dirty

mkdir build-package
cp build/meson-dist/*.tar.xz build-package
cd build-package
tar -xf ./*.tar.xz
say "Building the Debian package"
(cd spritedye-*/ && dpkg-buildpackage --no-sign --build=binary >../build.log 2>&1) || {
  cat build.log >&2
  exit 1
}
lintian --allow-root --fail-on error ./*.changes
say "Made $(echo ./*.tar.xz ./spritedye_*.deb) in build-package/"
