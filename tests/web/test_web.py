"""The web exports, unedited, in Chromium with the makers' own PixiJS and Phaser."""

import base64
import time

import numpy as np
import pytest
from PIL import Image

import test_released_games as released
from browsing import HERE
from gallery import BACKGROUND, WARDROBE_RECIPE, paint
from pictures import assert_same, load, save, steps

TARGETS = ["webgl", "pixi", "phaser"]
WIDTH, HEIGHT = 37, 23


def on_background(picture):
    return np.where(picture[..., 3:] > 0, picture, np.uint8([*BACKGROUND, 255]))


def export_wardrobe(gallery, target, folder, *more):
    gallery.run("export", *gallery.exports["wardrobe"], "-t", target, "-o", folder, *more)


@pytest.mark.parametrize("target", TARGETS)
def test_gallery(gallery, browser, tmp_path, target):
    gallery.export(target, tmp_path)
    browser.start(tmp_path, target)
    screens = []
    for number, shot in enumerate(gallery.shots):
        if target == "webgl" and number == len(gallery.shots) // 2:
            browser.call("start", target)  # The second context is of WebGL 2.

        # Every other shot shares a batch with a sprite that is out of sight.
        told = shot.describe()
        item = {"name": shot.sprite, "x": told["place"], "y": told["place"]}
        item |= {"calls": shot.calls, "scale": shot.scale, "tint": shot.tint}
        other = {"calls": [], "x": -5000, "y": 0}
        browser.call("arrange", shot.export, told["id"], shot.size, [other, item][number % 2 :])
        if shot.mistakes:
            gallery.check_mistakes(browser.call("attempt", shot.mistakes))
        screens.append(browser.photograph()[0])
    gallery.check(screens)


@pytest.mark.parametrize("target", TARGETS)
def test_a_crowd_with_split_equipment_takes_one_draw_call(gallery, browser, tmp_path, target):
    export_wardrobe(gallery, target, tmp_path / "art")
    items, rows = [], [[] for _ in range(20)]
    for i in range(500):
        color = [i % 256, i // 256, 200, 255]
        calls = [["set_variant", "knight" if i % 3 == 0 else "witch"]]
        calls += [["set_colors", "body", [bytes(color).hex(), "#d0a080"]]]
        items.append({"calls": calls, "x": WIDTH * (i % 25), "y": HEIGHT * (i // 25)})
        picture = (gallery.knight if i % 3 == 0 else gallery.witch).copy()
        picture[(picture == [0xFF, 0xE0, 0xC0, 255]).all(2)] = color
        rows[i // 25].append(on_background(picture))

    browser.start(tmp_path, target)
    browser.call("arrange", "art", "wardrobe_dye", [25 * WIDTH, 20 * HEIGHT], items)
    screen, calls = browser.photograph()
    assert_same(screen, np.vstack([np.hstack(row) for row in rows]))
    assert calls == 1

    # What changes after the first picture shows in the next.
    for variant, picture in ("witch", gallery.witch), ("base", gallery.all_worn):
        browser.call("attempt", [["set_variant", variant]])
        screen, calls = browser.photograph()
        assert_same(screen[-HEIGHT:, -WIDTH:], on_background(picture))
        assert calls == 1


@pytest.mark.parametrize("target", TARGETS)
def test_reload_takes_new_art_and_keeps_the_games_choices(spritedye, browser, tmp_path, target):
    def export(recipe, body, glass):
        layers = [
            save(tmp_path / "body.png", paint(body, (8, 6, 28, 23))),
            save(tmp_path / "hat.png", paint(["c04020", "802010"], (2, 0, 34, 9), glass)),
            save(tmp_path / "helmet.png", paint(["a0a0b0"], (6, 2, 30, 14))),
        ]
        (tmp_path / "s.dye").write_text(recipe)
        inputs = ["--stack", "--name", "s", *layers, "-r", "s.dye"]
        spritedye("export", *inputs, "-t", target, "-o", "art")
        own = '[variant own]\npart.hat=green\npart.body=dye("#3050b0")\nhide=helmet\n'
        (tmp_path / "s.dye").write_text(recipe + own)
        spritedye("recolor", *inputs, "--variant", "own", "-o", "own.png")
        picture = Image.new("RGBA", (WIDTH, HEIGHT), BACKGROUND)
        return np.array(Image.alpha_composite(picture, Image.fromarray(load(tmp_path / "own.png"))))

    first = export(WARDROBE_RECIPE, ["ffe0c0", "d0a080"], 255)
    browser.start(tmp_path, target)
    calls = [["set_variant", "witch"], ["dye", "body", "#3050b0"]]
    browser.call("arrange", "art", "s_dye", [WIDTH, HEIGHT], [{"calls": calls, "x": 0, "y": 0}])
    assert_same(browser.photograph()[0], first, within=1)

    # The ramp changes, the body gains colours, and a translucent hat needs a further plane.
    recipe = WARDROBE_RECIPE.replace("#20c040", "#e0e020").replace("#d0a080", "#d0a080 #805040")
    second = export(recipe, ["805040", "ffe0c0", "123456"], 128)
    assert steps(first, second).max() > 100
    browser.call("reload")
    assert_same(browser.photograph()[0], second, within=1)


@pytest.mark.parametrize("target", ["pixi", "phaser"])
def test_the_frameworks_own_loader_plays_an_atlas(spritedye, browser, shared, tmp_path, target):
    """First as bake made it, and then with the colours of an index map of that same atlas."""
    source = shared / "aseprite/layers_and_tags.aseprite"
    frames = [load(shared / f"aseprite/layers_and_tags_{n:02}.png") for n in range(1, 5)]
    (tmp_path / "s.dye").write_text("[part all]\nlayers=*\n[variant same]\n")
    spritedye("bake", f"s={source}", "-r", "s.dye", "--atlas", "-o", ".")
    (tmp_path / "s.dye").write_text("[part all]\nlayers=*\n[variant odd]\npart.all=InvertMatrix(1)")
    spritedye("export", "s=s-same.png", "-r", "s.dye", "-t", target, "-o", "art")

    browser.start(tmp_path, target)
    play = {"name": "s-same", "tag": "T3", "size": frames[0].shape[1::-1], "calls": []}
    for seconds, frame in (0.05, frames[1]), (0.15, frames[2]), (0.25, frames[3]):
        inverted = np.dstack([255 - frame[..., :3], frame[..., 3]])
        dyed = {"folder": "art", "id": "s_dye", "calls": [["set_variant", "odd"]]}
        for more, picture in ({}, frame), (dyed, inverted):
            browser.call("playAtlas", play | more | {"seconds": seconds})
            backdrop = Image.new("RGBA", play["size"], BACKGROUND)
            wanted = np.array(Image.alpha_composite(backdrop, Image.fromarray(picture)))
            assert_same(browser.photograph()[0], wanted, within=1)


@pytest.mark.parametrize("target", TARGETS)
def test_the_example_is_a_character_creator_that_runs_from_disk(gallery, browser, tmp_path, target):
    def wait_to_show(picture):
        large = picture.repeat(8, 0).repeat(8, 1)
        for _ in range(60):
            browser.ask("screenshot", tmp_path / "screen.png")
            shown = load(tmp_path / "screen.png")[60:, 20:][: len(large), : large.shape[1]]
            if steps(shown, np.where(large[..., 3:] > 0, large, shown[-1, 0])).max() <= 1:
                return
            time.sleep(0.2)
        raise AssertionError("The example never showed the picture")

    export_wardrobe(gallery, target, tmp_path, "--example")
    browser.ask("openFile", tmp_path / "index.html")
    wait_to_show(gallery.all_worn)
    browser.ask("press", "Space")
    wait_to_show(gallery.witch)
    browser.ask("press", "h")
    wait_to_show(gallery.knight)

    browser.ask("click", "[name=wardrobe-helmet]")
    browser.ask("click", "[name=wardrobe-hat]")
    browser.ask("fill", "[name=hat]", "#3050b0")
    layers = gallery.exports["wardrobe"][:6]
    wait_to_show(gallery.bake_with(layers, WARDROBE_RECIPE, 'part.hat=dye("#3050b0")', "hide=helmet"))
    browser.open(tmp_path, "webgl")


def test_a_game_of_the_first_release(gallery, browser, tmp_path):
    released.export_art(gallery, "webgl", tmp_path)
    browser.open(tmp_path, "webgl", HERE / "released.js")
    (tmp_path / "shot.png").write_bytes(base64.b64decode(browser.call("playReleasedGame")))
    released.check(gallery, tmp_path)
