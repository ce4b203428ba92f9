# shellcheck shell=bash
# Builds what the program needs on Windows, as static libraries, from the upstream archives in
# Debian's source packages. It runs as root in the Debian 13 chroot, and skips what it has built.
source tools/lib.sh

triplet=x86_64-w64-mingw32ucrt
prefix=/opt/spritedye-windows
cross_file=$PWD/tools/cross/windows.ini
MAKEFLAGS=-j$(nproc)
export MAKEFLAGS CFLAGS=-O2 CPPFLAGS=-I$prefix/include LDFLAGS=-L$prefix/lib

with_configure() {
  ./configure --host $triplet --prefix $prefix --disable-shared "$@"
  make install
}

with_cmake() {
  cmake -B out -G Ninja -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=$triplet-gcc \
    -DCMAKE_FIND_ROOT_PATH=$prefix -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY \
    -DCMAKE_INSTALL_PREFIX=$prefix -DCMAKE_BUILD_TYPE=Release -DBUILD_SHARED_LIBS=OFF "$@"
  ninja -C out install
}

with_meson() {
  meson setup out --cross-file "$cross_file" --prefix $prefix --libdir lib -Ddebug=false \
    -Doptimization=2 -Dauto_features=disabled -Dtests=false --wrap-mode nodownload "$@"
  meson install -C out
}

build() {
  case $1 in
    zlib) CHOST=$triplet ./configure --static --prefix $prefix && make install ;;
    libpng1.6) with_configure --disable-tests --disable-tools ;;
    libdeflate) with_cmake -DLIBDEFLATE_BUILD_SHARED_LIB=OFF -DLIBDEFLATE_BUILD_GZIP=OFF ;;
    giflib)
      make CC=$triplet-gcc AR=$triplet-ar libgif.a
      cp libgif.a $prefix/lib && cp gif_lib.h $prefix/include
      ;;
    pcre2) with_cmake -DPCRE2_BUILD_TESTS=OFF -DPCRE2_BUILD_PCRE2GREP=OFF ;;
    libffi) autoreconf --install && with_configure --disable-docs --disable-multi-os-directory ;;
    gettext) cd gettext-runtime/intl && touch ../config.h && with_configure ;;
    glib2.0) with_meson -Dnls=enabled -Dglib_debug=disabled ;;
    json-glib) with_meson -Dconformance=false -Dinstalled_tests=false ;;
  esac
}

# Unpacks the source package's upstream archive into the current folder.
fetch() {
  local uri
  uri=$(apt-get source --print-uris -qq "$1" | cut -d"'" -f2 | grep -E '\.orig\.tar\.[a-z0-9]+$')
  /usr/lib/apt/apt-helper download-file "$uri" "$PWD/archive"
  tar --extract --strip-components 1 --file archive
}

need_packages tools/packages/{build,windows}.txt
if [[ ! -f /etc/apt/sources.list.d/source.list ]]; then
  sed 's/^deb /deb-src /' /etc/apt/sources.list >/etc/apt/sources.list.d/source.list
  apt-get -qq update
fi

for name in zlib libpng1.6 libdeflate giflib pcre2 libffi gettext glib2.0 json-glib; do
  [[ ! -d $prefix/licences/$name ]] || continue
  say "Building $name for Windows"
  folder=$(mktemp -d)
  (cd "$folder" && fetch $name && set -e && build $name) >"$folder.log" 2>&1 &
  wait $! || { tail -n 40 "$folder.log" >&2 && exit 1; }
  mkdir -p $prefix/licences/$name
  cd "$folder"
  if [[ $name == gettext ]]; then cd gettext-runtime/intl; fi
  find -L . -maxdepth 1 -type f \( -name 'COPYING*' -o -name 'LICEN[CS]E*' \) \
    -exec cp {} $prefix/licences/$name \;
  cd "${cross_file%/tools/*}"
  rm -rf "$folder" "$folder.log"
done

# GIMP for Windows cannot be had here. To compile and link the plug-in all the same, this describes
# a Debian library as if it were the DLL of the same name: its headers, and the symbols it exports.
describe_dll() {
  local name=$1 library flags imports=()
  for library in $(pkg-config --libs-only-l "$name"); do
    library=${library#-l}
    [[ ! -f $prefix/lib/lib$library.a ]] || continue
    imports+=("-l$library")
    { echo EXPORTS gtk_init_check_abi_check && nm --dynamic --defined-only --without-symbol-versions \
      --just-symbols "/usr/lib/x86_64-linux-gnu/lib$library.so"; } >/tmp/exports.def
    $triplet-dlltool -d /tmp/exports.def -D "lib$library.dll" -l "$prefix/lib/lib$library.dll.a"
  done
  flags=$(pkg-config --cflags-only-I "$name" | tr ' ' '\n' | grep -Ev 'glib-[12]|linux|unix' | xargs)
  printf '%s\n' "prefix=/" "gimplibdir=/lib/gimp/3.0" "pluginsdir=/lib/gegl-0.4" "Name: $name" \
    "Description: $name" "Version: $(pkg-config --modversion "$name")" "Requires: gio-2.0" \
    "Cflags: -I$prefix/include/gtk $flags" \
    "Libs: -Wl,-Bdynamic ${imports[*]} -Wl,-Bstatic" >"$prefix/lib/pkgconfig/$name.pc"
}

if [[ ! -f $prefix/lib/pkgconfig/gimp-3.0.pc ]]; then
  ln -sf /usr/include/{epoxy,gexiv2,KHR} $prefix/include
  mkdir -p $prefix/include/gtk/gdk
  sed '/GDK_WINDOWING_[BW]/d; s/GDK_WINDOWING_X11/GDK_WINDOWING_WIN32/' \
    /usr/include/gtk-3.0/gdk/gdkconfig.h >$prefix/include/gtk/gdk/gdkconfig.h
  for name in epoxy gtk+-3.0 gegl-0.4 gimp-3.0; do describe_dll $name; done
fi
