# shellcheck shell=bash
# "test.sh BUILD RUNNER [WORD...]" runs the unit tests and the program's tests of a build for another
# system through RUNNER, and compares what it writes with a build for this one.
source tools/lib.sh

need_packages tools/packages/{build,test}.txt
configure build -Dplugin=enabled
compile build src/cli/spritedye

ending=$([[ $2 != wine ]] || echo .exe)
printf '#!/bin/sh\nexec %s "%s" "$@"\n' "$2" "$PWD/$1/src/cli/spritedye$ending" >"$1/run"
chmod +x "$1/run"
status=0
export SPRITEDYE_GIMP=3 SPRITEDYE_RUNNER=$2 SPRITEDYE_PROGRAM=$1/run
"$PYTHON" -m pytest -q -n auto -m program --ignore-glob '*/test_wrapped_*' \
  --junit-xml "$1/pytest.xml" "${@:3}" || status=1
"$PYTHON" tools/count_tests.py "$1/pytest.xml"
exit "$status"
