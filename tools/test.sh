# shellcheck shell=bash
# Runs the tests, and ends with a line that counts them.
source tools/lib.sh

# Other systems are tried in a chroot. The games have nothing to do with GIMP's version.
without_games='--ignore tests/export --ignore tests/web'
case ${1:-} in
  --gimp3) exec bash tools/chroot.sh trixie env SPRITEDYE_GIMP=3 PYTEST_ADDOPTS="$without_games" \
    ./dev test "${@:2}" ;;
  --newest) exec bash tools/chroot.sh forky bash tools/cross/newest.sh "${@:2}" ;;
  --windows | --arm64) exec bash tools/chroot.sh trixie bash "tools/cross/${1#--}.sh" test "${@:2}" ;;
esac

need_packages tools/packages/{build,test}.txt tests/*/packages.txt
need_node_modules tests/*/package.json
reports=()
status=0

run_unit_tests() {
  say "Running the unit tests"
  meson test -C "$1" --no-rebuild --print-errorlogs --timeout-multiplier 3 || status=1
  reports+=("$1/meson-logs/testlog.junit.xml")
}

# run_pytest FOLDER [WORD...]
run_pytest() {
  rm -f "$1/pytest.xml"

  # Tests of dialogs and games often wait, so there is one worker more than there are cores.
  "$PYTHON" -m pytest -q -n $(($(nproc) + 1)) --maxprocesses 8 \
    --junit-xml "$1/pytest.xml" "${@:2}" || status=1
  reports+=("$1/pytest.xml")
}

if [[ ${1:-} == --sanitize ]]; then
  configure build-sanitize -Db_sanitize=address,undefined -Dc_args=-fno-sanitize-recover=all \
    -Doptimization=1 -Ddebug=false -Dplugin=disabled -Dgegl=disabled
  compile build-sanitize meson-test-prereq src/cli/spritedye
  if (($# == 1)); then run_unit_tests build-sanitize; fi
  say "Running the program"

  # A finding must not pass for the status 1 that tests expect of bad input.
  export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99
  SPRITEDYE_PROGRAM=build-sanitize/src/cli/spritedye run_pytest build-sanitize -m program "${@:2}"
else
  configure build -Dplugin=enabled
  compile build
  if (($# == 0)); then run_unit_tests build; fi
  say "Running the program, GIMP and the engines"
  run_pytest build "$@"
fi

"$PYTHON" tools/count_tests.py "${reports[@]}"
exit "$status"
