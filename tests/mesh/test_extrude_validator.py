"""Khronos's validator finds nothing wrong in any kind of .glb file."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
from mesh_files import random_sprite, save_picture
from places import WITCH

WITCH_LAYERS = ["cape", "skin", "boots", "robe", "hair", "staff", "hat", "circlet"]


def validate(paths):
    command = ["node", Path(__file__).parent / "validate-gltf.js", *paths]
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


@pytest.mark.native
def test_no_errors_or_warnings(extrude, shared, tmp_path):
    random = np.random.default_rng(0)
    noise = random_sprite(random, 160, 150)
    heightmap = save_picture(tmp_path / "heights.png", random.integers(0, 256, (150, 160)))
    first, *rest = [WITCH / f"layers/{layer}.png" for layer in WITCH_LAYERS]
    witch = [*rest, "--stack", "--name", 'a "witch"\\\n', "--recipe", WITCH / "witch.dye"]
    paths = [
        extrude(shared / "defold/potion.png", "potion.glb"),
        extrude(noise[:1, :1], "pixel.glb", "--scale", 0.1, "--origin", "0.3,0.7", "--unlit"),
        extrude(noise, "wide-indices.glb", "--depth", 9, "--heightmap", heightmap),
        extrude(shared / "lpc/body.png", "walk.glb", "--frame", "64x64", "--fps", 29.97),
        extrude(first, "variants.glb", *witch, "--side-shading", "lit", "--unlit"),
        extrude(first, "cut.glb", *witch, "--frame", "8x8", "--fps", 240),
        extrude(first, "layers.glb", *witch, "--layers-as-frames", "--variant", "dawn"),
    ]

    reports = dict(zip([path.stem for path in paths], validate(paths), strict=True))
    for name, report in reports.items():
        assert [each for each in report["issues"]["messages"] if each["severity"] < 2] == [], name
    assert reports["potion"]["info"]["totalTriangleCount"] <= 316
    assert reports["wide-indices"]["info"]["totalVertexCount"] > 65535
    assert reports["walk"]["info"]["animationCount"] == 1
    assert "KHR_materials_variants" in reports["variants"]["info"]["extensionsUsed"]
