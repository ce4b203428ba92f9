"""Depfiles as make and ninja read them, time stamps, and runs side by side."""

import os
import re
import shutil
import subprocess

import pytest

from places import PROGRAM, ROOT, WITCH
from sheets import assert_all_whole, ramp_text, write_recipe, write_sheets

PAST = 10**9


def age(folder):
    """Makes every file equally old, so that no test depends on the clock's steps."""
    for path in folder.rglob("*"):
        os.utime(path, (PAST, PAST))


def renewed(folder):
    return sorted(path.name for path in folder.iterdir() if path.stat().st_mtime != PAST)


def build(folder, *words):
    environment = os.environ | {"HOME": str(folder.parent), "LC_ALL": "C.UTF-8", "MAKEFLAGS": ""}
    done = subprocess.run(words, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_only_changed_files_get_new_time_stamps(spritedye, tmp_path):
    sheets = write_sheets(tmp_path, 2)
    for kind in ([], ["--rgba"]):
        recipe = write_recipe(tmp_path / "r.dye", 3)
        spritedye("bake", *sheets, "-r", recipe, "-o", "out", *kind)
        age(tmp_path)
        recipe.write_text(recipe.read_text().replace(ramp_text(2), ramp_text(7)))
        assert len(spritedye("bake", *sheets, "-r", recipe, "-o", "out", *kind).stdout.split()) == 6
        assert renewed(tmp_path / "out") == ["s0-2.png", "s1-2.png"]


def test_the_example_makefile(tmp_path):
    make = ["make", f"SPRITEDYE={PROGRAM}"]
    shutil.copy(ROOT / "examples/Makefile", tmp_path)
    shutil.copytree(WITCH, tmp_path / "witch")
    palette = tmp_path / "witch/frost #2 $.hex"
    palette.write_text("ffffff\n" * 5)
    recipe = tmp_path / "witch/witch.dye"
    text = re.sub("ramp.frost=.*", f"ramp.frost=@{palette.name}", recipe.read_text(), count=1)
    recipe.write_text(text)

    build(tmp_path, *make)
    assert len(list(tmp_path.glob("out/witch/*.png"))) == 8
    age(tmp_path)
    assert "Nothing to be done" in build(tmp_path, *make)

    palette.write_text("00ffff\n" * 5)
    build(tmp_path, *make)
    assert renewed(tmp_path / "out/witch") == ["witch-frost.png", "witch.stamp"]


def test_ninja(tmp_path):
    write_sheets(tmp_path, 1)
    palette = tmp_path / "my #1 $.hex"
    palette.write_text("ff0000\n")
    (tmp_path / "r.dye").write_text(
        f"[spritedye]\nversion=1\n[part all]\nbase=#000\nramp.red=@{palette.name}\n"
    )
    (tmp_path / "build.ninja").write_text(
        "rule bake\n"
        f"  command = '{PROGRAM}' bake $in -r r.dye -o out --depfile $out.d"
        " --depfile-target $out && touch $out\n"
        "  depfile = $out.d\n"
        "build out/s0.stamp: bake s0.png\n"
    )
    age(tmp_path)
    assert "out/s0-red.png" in build(tmp_path, "ninja")
    assert "no work to do" in build(tmp_path, "ninja")
    later = (tmp_path / "out/s0.stamp").stat().st_mtime + 2
    os.utime(palette, (later, later))
    assert "out/s0-red.png" in build(tmp_path, "ninja")


def test_runs_side_by_side(tmp_path):
    """Indexed and RGBA runs keep replacing each other's files, in a folder that none has made."""
    sheets = write_sheets(tmp_path, 4)
    words = [PROGRAM, "bake", *sheets, "-r", write_recipe(tmp_path / "r.dye", 60), "--quiet"]
    runs = [
        subprocess.Popen([*words, "-o", tmp_path / "new/out", *kind])
        for kind in [[], ["--rgba"]] * 2
    ]
    assert [run.wait() for run in runs] == [0] * 4
    assert assert_all_whole(tmp_path / "new/out") == 240
    assert os.listdir(tmp_path / "new") == ["out"]


@pytest.mark.parametrize("name", ["a=b", "a;b", "a|b", "a\tb", "a\\b", "~a", "s[0]"])
@pytest.mark.posix
def test_a_name_that_make_would_misread_is_refused(spritedye, tmp_path, name):
    write_sheets(tmp_path, 1)
    write_recipe(tmp_path / "s0.dye", 1)
    write_recipe(tmp_path / f"{name}.dye", 1)
    words = ["recolor", "s0.png", "-r", f"{name}.dye", "-o", "out.png", "--depfile", "out.d"]
    assert f"cannot name {name}.dye" in spritedye(*words, status=1).stderr
    assert not list(tmp_path.glob("out.*"))


@pytest.mark.parametrize("name", ["a b", "a#b", "a$b", "a:b", "a%b", "a (1)", "a[1]", "é's & *?"])
def test_make_follows_any_other_name(tmp_path, name):
    write_sheets(tmp_path, 1)
    recipe = write_recipe(tmp_path / f"{name}.dye", 1)
    (tmp_path / "Makefile").write_text(
        f"out.png:\n\t'{PROGRAM}' recolor s0.png -r *.dye -o $@ --depfile out.d\n-include out.d\n"
    )
    build(tmp_path, "make")
    age(tmp_path)
    assert "up to date" in build(tmp_path, "make")
    recipe.touch()
    assert "recolor" in build(tmp_path, "make")
