"""Another system passes the unit tests, and writes the bytes that this one writes."""

import os
import shlex
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image

from places import NATIVE_PROGRAM, PROGRAM, ROOT, RUNNER

pytestmark = pytest.mark.program

UNITS = sorted(path for path in PROGRAM.parent.glob("tests/test-*") if path.is_file())
STACK = "--stack " + " ".join(
    f"witch/layers/{name}.png"
    for name in ["cape", "skin", "boots", "robe", "hair", "hat", "circlet", "staff"]
)
WITCH = f"{STACK} --name witch -r witch/witch.dye"
TARGETS = "love godot3 godot4 renpy defold gamemaker glsl webgl pixi phaser".split()
LINES = [
    f"bake {WITCH} -o out --contact-sheet out/all.png",
    f"index-map {WITCH} -o out/witch.png",
    *(f"export {WITCH} --target {target} --example -o out" for target in TARGETS),
    *(f"bake walk.gif -p rows.png --format {name} -o out" for name in ["gif", "apng", "aseprite"]),
    "bake walk.gif -p rows.png --atlas -o out",
    "parts scout/scout.png -o out/scout.dye",
    "parts painting.png --pick a=20,20 --skip 90,60 -o out/painting.dye",
    "fit scout/scout.png --to rows.png -o out/fit.png",
    """apply painting.png -e 'dye("#125") | HueMatrix(40) | colorize(280, 60, 0.5)' -o out/a.png""",
    "outline scout/scout.png --add 1 -o out/outline.png",
    *(f"extrude witch/layers/hat.png -o out/hat.{ending}" for ending in ["glb", "obj", "vox"]),
    "palette scout/scout.png -o out/scout.gpl",
]


@pytest.mark.parametrize("unit", UNITS, ids=lambda path: path.stem)
def test_unit(unit):
    done = subprocess.run([RUNNER, unit], capture_output=True, errors="replace", timeout=900)
    assert done.returncode == 0 and "\nok " in done.stdout, done.stdout + done.stderr


def make_inputs(folder):
    shutil.copytree(ROOT / "examples", folder)
    random = np.random.default_rng(3)
    rows = random.integers(0, 256, (3, 8, 3), np.uint8)
    Image.fromarray(rows).save(folder / "rows.png")
    first, *others = (Image.fromarray(rows[0][random.integers(0, 8, (9, 7))]) for _ in range(3))
    first.save(folder / "walk.gif", save_all=True, append_images=others, duration=[50, 80, 120])
    blots = Image.fromarray(random.integers(0, 256, (4, 5, 3), np.uint8))
    blots.resize((100, 80), Image.BICUBIC).save(folder / "painting.png")


@pytest.mark.parametrize("line", LINES)
def test_same_bytes(tmp_path, line):
    written = []
    for name, program in {"native": NATIVE_PROGRAM, "other": PROGRAM}.items():
        make_inputs(tmp_path / name)
        env = os.environ | {"LC_ALL": "C.UTF-8"}
        subprocess.run([program, *shlex.split(line)], cwd=tmp_path / name, env=env, check=True)
        out = tmp_path / name / "out"
        files = (path for path in out.rglob("*") if path.is_file())
        written.append({path.relative_to(out): path.read_bytes() for path in files})
    assert written[0] and written[0] == written[1]
