# shellcheck shell=bash
# Runs the tests in Debian's testing suite, for its GIMP 3.2 and Godot 4. Its other engines change
# too often to be held to.
source tools/lib.sh

need_packages tests/*/packages-newest.txt
games='test_engines or test_examples or test_released_games'
export SPRITEDYE_GIMP=3 PYTEST_ADDOPTS="--ignore tests/web -k 'godot4 or not ($games)'"
exec ./dev test "$@"
