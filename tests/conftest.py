"""Fixtures for tests of the built program and plug-in."""

import os
import re
import subprocess

import pytest

from gimp_runner import Gimp
from places import NATIVE_PROGRAM, PROGRAM, RUNNER, SHARED

# A test that has one of these starts GIMP or a game, where no other build of the program matters.
HOST_FIXTURES = {"real_gimp", "screens", "desktop", "gegl", "browser"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        fixtures = set(item.fixturenames)
        is_bound = item.get_closest_marker("native") or (
            RUNNER == "wine" and item.get_closest_marker("posix")
        )
        if "spritedye" in fixtures and not fixtures & HOST_FIXTURES and not is_bound:
            item.add_marker(pytest.mark.program)


@pytest.fixture(scope="session")
def shared():
    """The folder of other people's art, with its right answers."""
    if not SHARED.is_dir():
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{SHARED} is absent")
    return SHARED


@pytest.fixture
def spritedye(tmp_path):
    """Runs the program in tmp_path, checks its exit status and returns the finished process."""

    def run(*words, status=0, env=None, **options):
        home = {"HOME": str(tmp_path.parent), "XDG_CONFIG_HOME": str(tmp_path.parent / "config")}
        if RUNNER:
            home["SPRITEDYE_GIMP"] = ""
        done = subprocess.run(
            [PROGRAM, *map(str, words)],
            env=os.environ | home | {"LC_ALL": "C.UTF-8", "LANGUAGE": ""} | (env or {}),
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            **{"cwd": tmp_path, "timeout": 300} | options,
        )
        if PROGRAM != NATIVE_PROGRAM and "Only GIMP can open" in done.stderr:
            pytest.skip("this build of the program has no GIMP")
        if RUNNER == "wine":
            done.stderr = re.sub(r"(?<=\w)\\(?=\w)", "/", done.stderr)  # paths in messages
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def real_gimp(tmp_path_factory):
    """GIMP with the built plug-in, in a profile of its own."""
    return Gimp(tmp_path_factory.mktemp("gimp"))


@pytest.fixture
def gimp(real_gimp, tmp_path):
    """Runs Script-Fu in tmp_path, with support/prelude.scm loaded. See Gimp.run."""
    return lambda script, env=None: real_gimp.run(script, tmp_path, env)


@pytest.fixture(scope="session")
def german(tmp_path_factory):
    """Variables that select German, with its decimal comma, whatever the machine has."""
    folder = tmp_path_factory.mktemp("locales")
    subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", folder / "de_DE.UTF-8"], check=True)
    return {"LOCPATH": str(folder), "LC_ALL": "de_DE.UTF-8", "LANGUAGE": "de"}
