"""The example games, started as their READMEs say and played with the keyboard."""

import contextlib
import io
import re
import subprocess
import time

import numpy as np
import pytest

from engines import GODOT, import_into_godot, mend_renpy
from pictures import load

LEFT, TOP, ZOOM = 20, 60, 8


def shows(screen, picture):
    large = picture.repeat(ZOOM, 0).repeat(ZOOM, 1)
    shown = load(screen)[TOP:, LEFT:][: len(large), : large.shape[1]]
    background = shown[-1, 0]
    return np.array_equal(shown, np.where(large[..., 3:] > 0, large, background))


class Game:
    def __init__(self, process, env):
        self.process, self.env = process, env

    def ask(self, *words):
        return subprocess.run(words, env=self.env, capture_output=True).stdout

    def wait_to_show(self, picture):
        deadline = time.monotonic() + 120
        while time.monotonic() < deadline and self.process.poll() is None:
            windows = self.ask("xwininfo", "-root", "-children")
            self.window = b"".join(re.findall(rb'(0x\w+) "\w+_dye', windows)[:1])
            screen = self.window and self.ask("import", "-silent", "-window", self.window, "bmp:-")
            if screen and shows(io.BytesIO(screen), picture):
                return
            time.sleep(0.2)
        raise AssertionError("The game never showed the picture")

    def press(self, key):
        self.ask("xdotool", "windowfocus", "--sync", self.window, "key", key)


@contextlib.contextmanager
def playing(words, folder, env):
    with subprocess.Popen(words, cwd=folder, env=env) as process:
        try:
            yield Game(process, env)
        finally:
            process.kill()


def export_wardrobe(gallery, target, folder):
    gallery.run("export", *gallery.exports["wardrobe"], "-t", target, "--example", "-o", folder)


@pytest.mark.parametrize("target", ["love", "godot3", "renpy"])
def test_example_picks_variants_and_swaps_a_hat(gallery, desktop, tmp_path, target):
    folder = tmp_path / "example"
    export_wardrobe(gallery, target, folder)
    if target == "godot3":
        import_into_godot(folder, desktop)
    if target == "renpy":
        mend_renpy(folder)

    words = {"love": ["love"], "godot3": GODOT, "renpy": ["renpy"]}[target]
    with playing([*words, "."], folder, desktop) as game:
        game.wait_to_show(gallery.all_worn)
        game.press("space")
        game.wait_to_show(gallery.witch)
        game.press("h")
        game.wait_to_show(gallery.knight)
