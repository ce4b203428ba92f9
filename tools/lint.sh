# shellcheck shell=bash
# Formatting, linters and type checks. All of them run, whichever fails.
source tools/lib.sh

need_packages tools/packages/{build,lint,test}.txt
need_node_modules tools/eslint/package.json
status=0

# check PATHSPEC... -- COMMAND...: runs the command on the project's files that match.
check() {
  local patterns=() files
  while [[ $1 != -- ]]; do
    patterns+=("$1")
    shift
  done
  mapfile -t files < <(git ls-files --cached --others --exclude-standard -- "${patterns[@]}")
  say "${*:2}"
  ((${#files[@]} == 0)) || "${@:2}" "${files[@]}" || status=1
}

configure build -Dplugin=enabled -Dwerror=true
compile build || status=1

check '*.c' '*.h' -- clang-format --dry-run --Werror
check '*.sh' dev .ci/run -- shellcheck --external-sources
check '*.py' -- "$PYTHON" -m black --quiet --check --diff --line-length 100
check '*.py' -- "$PYTHON" -m flake8
check '*.py' ':!tests' -- "$PYTHON" -m mypy --strict --ignore-missing-imports

# The exports' templates are not whole scripts. The tests run what is made of them.
check '*.lua' ':!src' -- luacheck --quiet --std luajit+love
check '*.js' ':!src' -- tools/eslint/node_modules/.bin/eslint --config tools/eslint/config.js

# GLib's headers are the same on Windows but for the one with the sizes of its types.
say "The code for Windows"
mkdir -p build/windows
sed -E 's/G_OS_UNIX/G_OS_WIN32\n#define G_PLATFORM_WIN32/
  /^typedef/s/long g/long long g/; s/(_MODIFIER|_FORMAT) "l/&l/
  s/(val##U?)L/\1LL/; s/SIZEOF_LONG +8/SIZEOF_LONG 4/' \
  "$(pkg-config --variable libdir glib-2.0)/glib-2.0/include/glibconfig.h" >build/windows/glibconfig.h
printf 'char *%s (const char *, const char *);\n' bindtextdomain bind_textdomain_codeset \
  >build/windows/libintl.h
git grep -l 'G_OS_\|_WIN32' -- 'src/*.c' | xargs x86_64-w64-mingw32-gcc -fsyntax-only -std=c11 -Wall -Wextra \
  -Werror -Wno-missing-field-initializers -Ibuild/windows -Ibuild -Isrc \
  -isystem /usr/include/glib-2.0 || status=1

# Only what this build compiles can be analysed: one GIMP's host, and nothing generated.
say clang-tidy
mkdir -p build/tidy
sed -E 's/-f(vect-cost-model=dynamic|no-thread-jumps)//g' build/compile_commands.json \
  >build/tidy/compile_commands.json
"$PYTHON" tools/list_compiled.py build |
  xargs -P "$(nproc)" -n 4 clang-tidy -p build/tidy --quiet 2> >(grep -v ' generated\.$' >&2) ||
  status=1
exit "$status"
