# shellcheck shell=bash
# Measures Spritedye beside its peers. Words after the command name the pairs to run.
source tools/lib.sh

if [[ ${1:-} == --gimp3 ]]; then
  exec bash tools/chroot.sh trixie ./dev bench operation live "${@:2}"
fi

need_packages tools/packages/build.txt bench/packages.txt
configure build -Dplugin=enabled
compile build
exec "$PYTHON" bench/run.py build "$@"
