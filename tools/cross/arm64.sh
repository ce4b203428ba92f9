# shellcheck shell=bash
# Builds for arm64 and runs the tests under QEMU, in the Debian 13 chroot.
source tools/lib.sh

dpkg --add-architecture arm64
need_packages tools/packages/{build,arm64}.txt
configure build-arm64 --cross-file tools/cross/arm64.ini -Ddebug=false -Dwerror=true \
  -Dplugin=disabled -Dgegl=disabled -Dgl=disabled
compile build-arm64

# QEMU is slow, so by default the program is only held to the bytes that it writes here.
words=("${@:2}")
exec bash tools/cross/test.sh build-arm64 qemu-aarch64 "${words[@]:-tests/cross}"
