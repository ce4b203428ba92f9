"""Starting the real engines on exported folders."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from places import ROOT

DRIVERS = Path(__file__).parent / "drivers"
GODOT = ["godot3", "--audio-driver", "Dummy", "--path"]
GODOT4 = ["godot", "--audio-driver", "Dummy", "--path"]

needs_godot4 = pytest.mark.skipif(
    shutil.which("godot") is None, reason="Godot 4 is not installed: run ./dev test --newest"
)


def run(words, env=None, **options):
    """Returns all that the program printed."""
    done = subprocess.run(
        list(map(str, words)),
        env=env,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        timeout=240,
        **options,
    )
    assert done.returncode == 0, done.stdout
    return done.stdout


def to_lua(value):
    """JSON data as a Lua expression."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"[ {to_lua(k)} ] = {to_lua(v)}" for k, v in value.items()) + "}"
    if isinstance(value, (list, tuple)):
        return "{" + ", ".join(map(to_lua, value)) + "}"
    return f"[==[{value}]==]" if isinstance(value, str) else str(value).lower()


def godot_errors(log):
    """Godot also complains of the C locale and missing certificates, which are no game's fault."""
    errors = [line for line in log.splitlines() if "ERROR" in line]
    return [line for line in errors if "locale" not in line and "X509" not in line]


def import_into_godot(project, env):
    """Packing waits for every import, which "--editor --quit" does not."""
    shutil.copy(ROOT / "tests/support/export_presets.cfg", project)
    log = run([*GODOT, project, "--video-driver", "GLES2", "--export-pack", "pack", "all.pck"], env)
    assert "SCRIPT ERROR" not in log and "SHADER ERROR" not in log, log


def import_into_godot4(project, env):
    log = run([*GODOT4, project, "--headless", "--import"], env)
    assert not godot_errors(log), log


def write_lua_shots(gallery, folder):
    shots = [shot.describe() for shot in gallery.shots]
    (folder / "shots.lua").write_text("return " + to_lua(shots), encoding="utf-8")


def refusals(log):
    """The messages that a driver has printed for a shot's mistakes."""
    return re.findall("refused: (.*)", log)


def run_love(folder, env, settings=""):
    (folder / "conf.lua").write_text(
        f"function love.conf(t) t.modules.audio = false; {settings} end"
    )
    return run(["love", "."], env, cwd=folder)


def copy_scripts(script, project):
    """A driver needs the script that it extends."""
    for path in [script, *script.parent.glob("godot_stages.gd")]:
        shutil.copy(path, project)


def run_godot3(project, script, env, driver="GLES3"):
    """Runs a script that extends SceneTree, and returns what it printed."""
    copy_scripts(script, project)
    if not (project / "project.godot").exists():
        (project / "project.godot").write_text("config_version=4\n")
        import_into_godot(project, env)
    return run([*GODOT, project, "--video-driver", driver, "-s", script.name], env)


def run_godot4(project, script, env, renderer="gl_compatibility", *words):
    copy_scripts(script, project)
    if not (project / "project.godot").exists():
        (project / "project.godot").write_text("config_version=5\n")
        import_into_godot4(project, env)
    options = ["--rendering-method", renderer, "-s", script.name]
    return run([*GODOT4, project, *options, "--", *words], env)


def run_renpy(game, script, env):
    shutil.copy(script, game / "script.rpy")
    mend_renpy(game)
    return run(["renpy", game.parent], env)


def mend_renpy(game):
    shutil.copy(DRIVERS / "python311.rpy", game / "00_python311.rpy")
