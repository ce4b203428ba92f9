"""The artist saves, export --watch exports, and the running game shows it."""

import numpy as np
import pytest

from browsing import TARGETS, on_background
from gallery import WARDROBE_RECIPE, paint
from pictures import assert_same, draw, load, save, steps
from watching import watching

OWN = '[variant own]\npart.hat=green\npart.body=dye("#3050b0")\nhide=helmet\n'


@pytest.mark.parametrize("target", TARGETS)
def test_a_save_reaches_the_game_which_keeps_its_choices(spritedye, browser, tmp_path, target):
    def bake():
        (tmp_path / "own.dye").write_text((tmp_path / "s.dye").read_text() + OWN)
        spritedye("recolor", *layers, "-r", "own.dye", "--variant", "own", "-o", "own.png")
        return on_background(load(tmp_path / "own.png"))

    def check_change():
        watcher.wait_for("Exported again")
        before = browser.photograph()[0]
        assert browser.call("reloadIfChanged")
        assert steps(before, bake()).max() > 20
        assert_same(browser.photograph()[0], bake(), within=1)

    save(tmp_path / "body.png", paint(["ffe0c0", "d0a080"], (8, 6, 28, 23)))
    save(tmp_path / "hat.png", paint(["c04020", "802010"], (2, 0, 34, 9)))
    save(tmp_path / "helmet.png", paint(["a0a0b0"], (6, 2, 30, 14)))
    (tmp_path / "s.dye").write_text(WARDROBE_RECIPE)
    layers = ["--stack", "--name", "s", "body.png", "hat.png", "helmet.png"]

    with watching(tmp_path, *layers, "-r", "s.dye", "-t", target, "-o", "art") as watcher:
        browser.start(tmp_path, target)
        calls = [["set_variant", "witch"], ["dye", "body", "#3050b0"]]
        browser.call("arrange", "art", "s_dye", [37, 23], [{"calls": calls, "x": 0, "y": 0}])
        assert_same(browser.photograph()[0], bake(), within=1)
        assert [browser.call("reloadIfChanged") for _ in range(2)] == [False, False]

        # Only pixels move, so neither the helper nor the manifest changes.
        save(tmp_path / "body.png", paint(["ffe0c0", "d0a080"], (2, 6, 22, 23)))
        check_change()

        # A translucent hat needs a further plane, and so another shader.
        save(tmp_path / "hat.png", paint(["c04020", "802010"], (2, 0, 34, 9), 128))
        check_change()

        recipe = WARDROBE_RECIPE.replace("#20c040", "#e0e020").replace("#d0a080", "#d0a080 #805040")
        (tmp_path / "s.dye").write_text(recipe)
        check_change()


@pytest.mark.parametrize("target", TARGETS)
def test_an_animation_goes_on_in_frames_of_another_size(spritedye, browser, tmp_path, target):
    def export(height):
        save(tmp_path / "s.png", np.tile(draw("110000 220000 330000"), (height, 1, 1)))
        spritedye("export", "s.png", "--plain", "--frame", f"1x{height}", "-t", target, "-o", "art")

    export(1)
    browser.start(tmp_path, target)
    browser.call("arrange", "art", "s_dye", [1, 2], [{"calls": [["play"]], "x": 0, "y": 0}])
    browser.call("reloadIfChanged")
    export(2)
    assert browser.call("reloadIfChanged")
    assert browser.call("attempt", [["update", 0.15], ["is_playing"]]) == [None, True]
    assert_same(browser.photograph()[0], draw("220000", "220000"))
