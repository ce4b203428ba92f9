"""GameMaker's helper turned into JavaScript, and what it draws through its shaders in EGL.

Every image lies somewhere on a larger texture page, and filtering is on unless it is turned off.
"""

import json
import re

import numpy as np

from engines import DRIVERS, refusals, run
from pictures import load
from software_gl import CORNERS, Screen, read_look

PAGE = (1024, 768)
CORNER = (3, 5)
VERTEX_HEAD = "#define MATRIX_WORLD_VIEW_PROJECTION 4\nuniform mat4 gm_Matrices[5];\n"
FRAGMENT_HEAD = "precision mediump float;\nuniform sampler2D gm_BaseTexture;\n"


def place_on_page(path):
    pixels = load(path)
    page = np.zeros((PAGE[1], PAGE[0], 4), np.uint8)
    page[CORNER[1] :, CORNER[0] :][: len(pixels), : pixels.shape[1]] = pixels
    return page


def draw(screen, shot, folder, calls):
    stem = f"shd_{shot.export}_dye"
    fragment = (folder / f"{stem}.fsh").read_text()
    assert not re.search(r"uniform \w+ \w+\[1\]", fragment), "HTML5 cannot find an array of one"
    sizes = dict(map(reversed, re.findall(r"uniform vec(\d) (\w+)", fragment)))

    screen.clear(shot.size)
    screen.use(VERTEX_HEAD + (folder / f"{stem}.vsh").read_text(), FRAGMENT_HEAD + fragment)
    screen.send_projection("gm_Matrices[4]")
    for call in calls:
        for name, numbers in call["uniforms"].items():
            screen.send(name, numbers, int(sizes.get(name, 1)))
        for name, file in call["textures"].items():
            pixels = place_on_page(folder / file) if isinstance(file, str) else read_look(**file)
            screen.bind(name, pixels, smooth=call["smooth"].get(name, True))
        source, target = np.reshape(call["source"], (2, 2)), np.reshape(call["target"], (2, 2))
        screen.draw(
            False,
            in_Position=target[0] + CORNERS * target[1],
            in_TextureCoord=(CORNER + source[0] + CORNERS * source[1]) / PAGE,
            in_Colour=call["tint"],
        )
    return screen.read()


def test_gamemaker(gallery, tmp_path):
    gallery.export("gamemaker", tmp_path)
    log = run(["node", DRIVERS / "gamemaker.js", tmp_path, *PAGE, *CORNER])
    lines = [line for line in log.splitlines() if line.startswith("[")]
    screen = Screen()
    gallery.check(
        draw(screen, shot, tmp_path / shot.export, json.loads(line))
        for shot, line in zip(gallery.shots, lines)
    )
    gallery.check_mistakes(refusals(log))
