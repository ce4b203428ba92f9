"""These tests are for a build for another system, which tools/cross/test.sh names."""

from places import RUNNER

collect_ignore_glob = {None: ["*"], "wine": []}.get(RUNNER, ["test_windows.py"])
