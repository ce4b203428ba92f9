"""The program's way to GIMP, on each system as far as a stand-in for GIMP can show it."""

import os
import shutil
import signal
import subprocess
import time

import pytest

from gimp_runner import MAJOR
from pictures import assert_same
from places import PROGRAM, WITCH

BAKE = ["bake", WITCH / "witch.xcf", "-r", WITCH / "witch.dye", "--variant", "moss", "-o", "out"]

# It tells how it was started, and what its profile holds.
STAND_IN = """#!/bin/sh
PATH=/usr/bin:/bin
profile=${GIMP3_DIRECTORY:-$GIMP2_DIRECTORY}
{ echo "started $0 $*"; cat "$profile/gimprc"; find "$profile" -type l -printf 'link %p\\n'
  cat "$profile/plug-ins/spritedye/spritedye"; } >&2
"""


def write_program(path, text=STAND_IN):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)
    return path


@pytest.fixture
def start(tmp_path):
    """Runs a copy of the program that has no build beside it, and gives what the stand-in said."""
    program = shutil.copy(PROGRAM, tmp_path)
    env = {
        "HOME": tmp_path / "home",
        "PATH": tmp_path / "bin",
        "APPDATA": tmp_path / "roaming",
        "LOCALAPPDATA": tmp_path / "local",
        "ProgramFiles": tmp_path / "programs",
    }
    return lambda **more: subprocess.run(
        [program, *BAKE], env=env | more, cwd=tmp_path, capture_output=True, text=True
    ).stderr


@pytest.mark.parametrize(
    "program, profile",
    [
        ("bin/gimp-console-3.14", "home/.config/GIMP/3.14"),
        ("programs/GIMP 3/bin/gimp-console-3.2.exe", "roaming/GIMP/3.2"),
        ("local/Programs/GIMP 2/bin/gimp-console-2.10.exe", "roaming/GIMP/2.10"),
        (
            "home/Applications/GIMP.app/Contents/MacOS/gimp-console-3.0",
            "home/Library/Application Support/GIMP/3.0",
        ),
    ],
)
def test_gimp_and_its_profile_are_found_where_each_system_has_them(
    start, tmp_path, program, profile
):
    write_program(tmp_path / program)
    assert "is not installed" in start()

    write_program(tmp_path / profile / "plug-ins/spritedye/spritedye", "the plug-in")
    said = start()
    assert f"started {tmp_path / program} " in said and "the plug-in" in said
    assert f'(palette-path "{tmp_path / profile}/palettes' in said
    assert "link " not in said


def test_the_newest_gimp_with_the_plug_in_is_taken(start, tmp_path):
    for version in ["2.10", "3.2", "3.10", "3.12"]:
        write_program(tmp_path / f"bin/gimp-console-{version}")
        if version != "3.12":
            write_program(tmp_path / f"home/.config/GIMP/{version}/plug-ins/spritedye/spritedye")
    assert "gimp-console-3.10 --no" in start()
    assert "gimp-console-2.10 --no" in start(SPRITEDYE_GIMP="2")


def test_a_flatpak_is_started_through_flatpak_with_the_extensions_plug_in(start, tmp_path):
    flatpak = tmp_path / "home/.local/share/flatpak"
    extension = flatpak / "runtime/org.gimp.GIMP.Plugin.Spritedye/x86_64/3/active/files"
    write_program(flatpak / "app/org.gimp.GIMP/current/active/files/bin/gimp-console-3.2", "")
    write_program(extension / "plug-ins/spritedye/spritedye", "the extension")
    write_program(tmp_path / "bin/flatpak")
    said = start()
    assert "flatpak run --command=gimp-console-3.2 --filesystem=/" in said
    assert " org.gimp.GIMP --no-interface" in said and "the extension" in said


def test_a_recipe_on_standard_input_reaches_gimp(spritedye, tmp_path):
    recipe = (WITCH / "witch.dye").read_text()
    words = ["recolor", WITCH / "witch.xcf", "--variant", "moss", "--recipe=/dev/stdin"]
    spritedye(*words, "-o", "piped.png", input=recipe)
    spritedye(*BAKE)
    assert_same(tmp_path / "piped.png", tmp_path / "out/witch-moss.png")

    done = spritedye(*words, "-o", "bad.png", input="[part]\nnonsense", status=1)
    assert done.stderr.startswith("spritedye: /dev/stdin:")


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGKILL])
def test_a_profile_does_not_outlast_a_signal_and_the_next_run(tmp_path, number):
    version = {"2": "2.10", "3": "3.0"}[MAJOR]
    gimp = tmp_path / f"bin/gimp-console-{version}"
    write_program(gimp, "#!/bin/sh\n: > started\nexec /bin/sleep 5\n")
    (tmp_path / "tmp").mkdir()
    options = {"cwd": tmp_path, "env": {"PATH": gimp.parent, "TMPDIR": tmp_path / "tmp"}}

    with subprocess.Popen([PROGRAM, *BAKE], **options) as run:
        while not (tmp_path / "started").exists() and run.poll() is None:
            time.sleep(0.01)
        assert os.listdir(tmp_path / "tmp")
        run.send_signal(number)
    if number == signal.SIGKILL:
        write_program(gimp, "#!/bin/sh\n")
        subprocess.run([PROGRAM, *BAKE], **options)
    assert os.listdir(tmp_path / "tmp") == []
