# shellcheck shell=bash
# "package" builds the zip for Windows, and "test" runs the tests under Wine. Both run in the
# Debian 13 chroot.
source tools/lib.sh

bash tools/cross/windows-libraries.sh
libraries=/opt/spritedye-windows
configure build-windows --cross-file tools/cross/windows.ini --prefix / -Ddebug=false \
  -Dwerror=true -Dplugin=enabled -Dgl=enabled
compile build-windows

if [[ $1 == package ]]; then
  name=spritedye-$(meson introspect build-windows --projectinfo | cut -d'"' -f4)-windows
  folder=build-package/$name
  rm -rf build-package
  mkdir -p "$folder/share/locale"

  # GLib starts GIMP through one of its two helpers.
  cp build-windows/src/cli/spritedye.exe $libraries/bin/gspawn-win64-helper*.exe "$folder"
  x86_64-w64-mingw32ucrt-strip "$folder"/*.exe
  cp -r README.md LICENSE docs examples $libraries/licences "$folder"
  xargs -a po/LINGUAS -I{} cp -r build-windows/po/{} "$folder/share/locale"
  (cd build-package && zip -qr "$name.zip" "$name" && rm -r "$name")
else
  export XDG_RUNTIME_DIR=/tmp WINEDEBUG=-all WINEPATH=$libraries/bin WINEDLLOVERRIDES='mscoree,mshtml='

  # The tests change HOME, and Wine would set itself up anew for each.
  export WINEPREFIX=~/.wine
  mkdir -p $WINEPREFIX
  wineserver --persistent
  wineboot --init 2>/dev/null

  # An idle program keeps Wine's desktop running, which each test would otherwise wait for.
  wine reg add 'HKCU\Software\Wine\Drivers' /f /v Graphics /d null &>/dev/null
  wine notepad &>/dev/null &
  exec bash tools/cross/test.sh build-windows wine "${@:2}"
fi
