"""The example games, started as their READMEs say and played with the keyboard and the mouse."""

import contextlib
import io
import re
import subprocess
import time

import numpy as np
import pytest

from engines import GODOT, GODOT4, import_into_godot, import_into_godot4, mend_renpy, needs_godot4
from pictures import load

LEFT, TOP, ZOOM = 20, 60, 8
SECOND_PART, A_BLUE, CROWD = (810, 146), (1080, 250), np.s_[330:, 650:]


def differences(screen, picture):
    """For each pixel of the large sprite, whether it is not the picture's."""
    large = picture.repeat(ZOOM, 0).repeat(ZOOM, 1)
    shown = screen[TOP:, LEFT:][: len(large), : large.shape[1]]
    background = shown[-1, 0]
    return (shown != np.where(large[..., 3:] > 0, large, background)).any(axis=2)[::ZOOM, ::ZOOM]


class Game:
    def __init__(self, process, env):
        self.process, self.env = process, env

    def ask(self, *words):
        return subprocess.run(words, env=self.env, capture_output=True).stdout

    def wait_until(self, holds):
        """Returns the first screen for which `holds` is true."""
        deadline = time.monotonic() + 120
        while time.monotonic() < deadline and self.process.poll() is None:
            windows = self.ask("xwininfo", "-root", "-children")
            self.window = b"".join(re.findall(rb'(0x\w+) "\w+_dye', windows)[:1])
            file = self.window and self.ask("import", "-silent", "-window", self.window, "bmp:-")
            if file and holds(screen := load(io.BytesIO(file))):
                return screen
            time.sleep(0.2)
        raise AssertionError("The game never showed that")

    def wait_to_show(self, picture):
        return self.wait_until(lambda screen: not differences(screen, picture).any())

    def press(self, key):
        self.ask("xdotool", "windowfocus", "--sync", self.window, "key", key)

    def click(self, x, y):
        move = ["mousemove", "--window", self.window, str(x), str(y)]
        self.ask("xdotool", *move, "sleep", "0.3", "click", "1", "sleep", "0.3")


@contextlib.contextmanager
def playing(words, folder, env):
    with subprocess.Popen(words, cwd=folder, env=env) as process:
        try:
            yield Game(process, env)
        finally:
            process.kill()


@pytest.mark.parametrize(
    "target", ["love", "godot3", pytest.param("godot4", marks=needs_godot4), "renpy"]
)
def test_example_is_a_character_creator(gallery, desktop, tmp_path, target):
    folder = tmp_path / "example"
    gallery.run("export", *gallery.exports["wardrobe"], "-t", target, "--example", "-o", folder)
    if target == "godot3":
        import_into_godot(folder, desktop)
    if target == "godot4":
        import_into_godot4(folder, desktop)
    if target == "renpy":
        mend_renpy(folder)

    words = {"love": ["love"], "godot3": GODOT, "godot4": GODOT4, "renpy": ["renpy"]}[target]
    with playing([*words, "."], folder, desktop) as game:
        first = game.wait_to_show(gallery.all_worn)
        game.wait_until(lambda screen: (screen[CROWD] != first[CROWD]).any())
        game.press("space")
        game.wait_to_show(gallery.witch)

        hat = load(gallery.folder / "wardrobe/hat.png")[..., 3] > 0
        game.click(*SECOND_PART)
        game.click(*A_BLUE)
        dyed = game.wait_until(lambda screen: (differences(screen, gallery.witch) == hat).all())
        red, green, blue = dyed[TOP + 4 * ZOOM, LEFT + 10 * ZOOM, :3]
        assert blue > max(red, green)

        game.press("h")
        game.wait_to_show(gallery.knight)
