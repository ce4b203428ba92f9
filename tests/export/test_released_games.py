"""Games that were written against the first release's helpers, file names and uniforms."""

import shutil
from pathlib import Path

import numpy as np

from engines import godot_errors, needs_godot4, run_godot3, run_godot4, run_love, run_renpy
from gallery import BACKGROUND, mix
from pictures import assert_same, load

GAMES = Path(__file__).parent / "released"
STRIP_RECIPE = "[part hat]\nbase=#c04020 #802010"


def export_art(gallery, target, folder):
    layers = [gallery.folder / f"wardrobe/{name}.png" for name in ("body", "hat")]
    strip = ["--stack", "--name", "strip", *layers, "--layers-as-frames", "--strip"]
    for name, words in {
        "art": gallery.exports["wardrobe"],
        "tinted": [f"tinted={layers[1]}", "-e", "colorize(300, 40)"],
        "strip": [*strip, *gallery.recipe("strip.dye", STRIP_RECIPE)],
    }.items():
        gallery.run("export", *words, "-t", target, "-o", folder / name)


def check(gallery, folder):
    """Each game draws the same row of sprites, 40 pixels apart."""
    body, hat = (load(gallery.folder / f"wardrobe/{name}.png") for name in ("body", "hat"))
    red = np.where(hat[..., 3:] > 0, hat, body)
    green_hat = np.where(hat[..., 3:] > 0, gallery.witch, 0)
    faded = mix(red, gallery.witch, 0.25)
    tinted = gallery.apply("wardrobe/hat.png", "colorize(100, 40)")
    row = [gallery.witch, gallery.knight, faded, faded, red, green_hat, green_hat, tinted]

    screen = load(folder / "shot.png")
    for i, picture in enumerate([*row, np.hstack([body, hat])]):
        right = np.where(picture[..., 3:] > 0, picture, [*BACKGROUND, 255])
        assert_same(screen[:23, 40 * i :][:, : picture.shape[1]], right, within=1)


def check_walker(folder):
    """A Godot game also has a node whose script extends the helper, at the end of the row."""
    screen = load(folder / "shot.png")
    assert_same(screen[:, 400:437], screen[:, 200:237])


def test_love(gallery, desktop, tmp_path):
    export_art(gallery, "love", tmp_path)
    shutil.copy(GAMES / "main.lua", tmp_path)
    run_love(tmp_path, desktop)
    check(gallery, tmp_path)


def test_godot3(gallery, desktop, tmp_path):
    export_art(gallery, "godot3", tmp_path / "game")
    assert not godot_errors(run_godot3(tmp_path / "game", GAMES / "godot3.gd", desktop))
    check(gallery, tmp_path / "game")
    check_walker(tmp_path / "game")


@needs_godot4
def test_godot4(gallery, desktop, tmp_path):
    export_art(gallery, "godot4", tmp_path / "game")
    assert not godot_errors(run_godot4(tmp_path / "game", GAMES / "godot4.gd", desktop))
    check(gallery, tmp_path / "game")
    check_walker(tmp_path / "game")


def test_renpy(gallery, desktop, tmp_path):
    export_art(gallery, "renpy", tmp_path / "game")
    run_renpy(tmp_path / "game", GAMES / "script.rpy", desktop)
    check(gallery, tmp_path / "game")
