"""Godot imports the meshes and photographs them from all six sides."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from mesh_files import (
    BLOCK_TEXEL,
    FRONT,
    random_sides,
    random_sprite,
    save_picture,
    side_colors,
    thickness_of,
)
from pictures import load
from places import ROOT


def expected_view(sprite, thickness, sides, shot):
    """Follows a ray through each pixel of the photograph to the first column that it meets."""
    side, up, zoom = np.array(shot["side"]), np.array(shot["up"]), shot["zoom"]
    down, across = (np.indices((shot["height"] * zoom, shot["width"] * zoom)) + 0.5) / zoom
    plane = np.multiply.outer(across - shot["width"] / 2, np.cross(up, side))
    plane += np.multiply.outer(shot["height"] / 2 - down, up)
    height, width = thickness.shape
    reach = np.abs(side) @ [width, height, thickness.max()] / 2
    colors = side_colors(sprite, sides, tuple(side))

    view = np.zeros(down.shape + (4,), np.uint8)
    for distance in np.arange(0.25 - reach, reach, 0.5):
        x, y, z = (plane + distance * side).transpose(2, 0, 1)
        row, column = (height / 2 - y).astype(int), (width / 2 + x).astype(int)
        hit = np.abs(z) < thickness[row, column] / 2
        view[hit, :3], view[hit, 3] = colors[row[hit], column[hit]], 255
    return view


class Studio:
    """Collects shots with what each should show, so that Godot starts only twice."""

    def __init__(self, folder):
        self.folder = shutil.copytree(Path(__file__).parent / "godot", folder)
        shutil.copy(ROOT / "tests/support/export_presets.cfg", folder)
        self.shots, self.expected = [], []

    def add(self, path, sprite, thickness, sides=None, zoom=2, views=BLOCK_TEXEL, **more):
        size = [*thickness.shape[::-1], thickness.max()]
        for side in views:
            up = [0, 0, -side[1]] if side[1] else [0, 1, 0]
            shot = {
                "file": path.name,
                "picture": str(self.folder.parent / f"shot-{len(self.shots)}.png"),
                "side": side,
                "up": up,
                "width": int(np.abs(np.cross(up, side)) @ size),
                "height": int(np.abs(up) @ size),
                "zoom": zoom,
                **more,
            }
            self.shots.append(shot)
            self.expected.append(expected_view(sprite, thickness, sides, shot))

    def run_godot(self, *arguments):
        home = {"HOME": str(self.folder.parent), "PATH": os.environ["PATH"]}
        command = ["xvfb-run", "-a", "godot3", "--audio-driver", "Dummy", *arguments]
        subprocess.run(command, cwd=self.folder, env=home, check=True, timeout=300)

    def check(self):
        (self.folder / "shots.json").write_text(json.dumps(self.shots))
        # Scenes are imported last. As a mere mesh, an OBJ file would look for its texture too soon.
        for path in self.folder.glob("*.obj"):
            path.with_suffix(".obj.import").write_text('[remap]\nimporter="scene"\n')
        # Packing imports everything, and unlike "--editor --quit" it does not crash on leaving.
        self.run_godot("--export-pack", "pack", self.folder.parent / "unused.pck")
        self.run_godot("--script", "photograph.gd")
        for shot, expected in zip(self.shots, self.expected):
            photograph = load(shot["picture"])
            photograph[photograph[..., 3] == 0] = 0
            assert expected.any() and np.array_equal(photograph, expected), shot


@pytest.mark.native
def test_views_match_pixel_for_pixel(extrude, shared, tmp_path):
    studio = Studio(tmp_path / "out")
    random = np.random.default_rng(3)

    potion = load(shared / "defold/potion.png")
    studio.add(extrude(potion, "potion.glb", "--depth", 2), potion, thickness_of(potion, 2), zoom=1)

    sprite, sides = random_sprite(random, 13, 9), random_sides(random, 13, 9)
    heights = random.integers(0, 256, (9, 13))
    with_sides = ["--sides", save_picture(tmp_path / "sides.png", sides)]
    relief = ["--depth", 7, "--heightmap", save_picture(tmp_path / "heights.png", heights)]
    for extension in ["glb", "obj"]:
        path = extrude(sprite, f"plain-{extension}.{extension}", "--depth", 3)
        studio.add(path, sprite, thickness_of(sprite, 3))
        path = extrude(sprite, f"sides-{extension}.{extension}", *relief, *with_sides)
        studio.add(path, sprite, thickness_of(sprite, 7, heights), sides, zoom=4)

    # The variant's own primitive lies in the same planes, and must stay invisible.
    hat = save_picture(tmp_path / "hat.png", sides[:9, :13])
    recipe = "[spritedye]\nversion=1\n[variant bare]\nhide=hat\n"
    body = save_picture(tmp_path / "body.png", sprite)
    path = extrude(body, "hat.glb", hat, "--stack", "--name", "s", "--recipe-text", recipe)
    studio.add(path, sides[:9, :13], thickness_of(sides[:9, :13], 2))

    frames = [random_sprite(random, 6, 5) for _ in range(3)]
    path = extrude(np.hstack(frames), "walk.glb", "--frame", "6x5", "--fps", 4)
    for i, frame in enumerate(frames):
        studio.add(path, frame, thickness_of(frame, 2), views=[FRONT], seconds=(i + 0.5) / 4)
    studio.check()
