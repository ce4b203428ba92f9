"""The web exports, unedited, in Chromium with the makers' own PixiJS and Phaser."""

import re
import shutil

import numpy as np
import pytest

import test_released_games as released
from browsing import HERE, TARGETS, decode, on_background
from crowd import make_crowd
from gallery import WARDROBE_RECIPE
from pictures import assert_same, draw, save


@pytest.fixture(scope="module")
def crowd(gallery):
    return make_crowd(gallery)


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
def test_a_crowd_with_split_equipment_takes_one_draw_call(
    gallery, crowd, browser, tmp_path, target
):
    gallery.run("export", *gallery.exports["crowd"], "-t", target, "-o", tmp_path / "art")
    items = [{"x": x, "y": y, "calls": calls} for x, y, calls in crowd.crowd]
    browser.start(tmp_path, target)
    browser.call("arrange", "art", "crowd_dye", crowd.picture.shape[1::-1], items)
    screen, calls = browser.photograph()
    assert_same(screen, on_background(crowd.picture), within=1)
    assert calls == 1

    # What changes after the first picture shows in the next: colours alone, and then sheets.
    for variant in "moss", "dawn":
        picture = gallery.bake(gallery.exports["witch"], variant)
        browser.call("attempt", [["set_variant", variant]])
        screen, calls = browser.photograph()
        assert_same(screen[-len(picture) :, -picture.shape[1] :], on_background(picture))
        assert calls == 1


@pytest.mark.parametrize("target", TARGETS)
def test_sheets_that_outgrow_one_atlas_take_a_call_for_each(spritedye, browser, tmp_path, target):
    """Two sprites are too wide for an atlas, and only one of them needs a second plane."""
    arts = {"a": ("aa0000 -", "- 010101"), "b": ("020202 aa0000", "ffffff80 -")}
    for name, layers in arts.items():
        for layer, art in zip(["low", "top"], layers):
            save(tmp_path / layer / f"{name}.png", np.tile(draw(art), (1, 2100, 1)))
    (tmp_path / "s.dye").write_text("[part all]\nlayers=*\nbase=#aa0000\nramp.new=#00bb00\n")
    words = ["-r", "s.dye", "-t", target, "--helper", "s", "-o", "art"]
    spritedye("export", "--stack", "low", "top", *words)

    browser.start(tmp_path, target)
    calls = [["set_variant", "new"]]
    items = [{"name": name, "calls": calls, "x": 0, "y": y} for y, name in enumerate("aab")]
    browser.call("arrange", "art", "s_dye", [2, 3], items)
    screen, count = browser.photograph()
    assert_same(screen, draw("00bb00 010101", "00bb00 010101", "818181 00bb00"))
    assert count == 2


@pytest.mark.parametrize("target", TARGETS)
def test_enlarged_painted_art_keeps_its_edge_in_an_atlas(spritedye, browser, tmp_path, target):
    """Smooth scaling reaches past a sheet, and must find neither the gap nor the next sheet."""
    for name, color in {"a": "ff0000", "b": "204060", "mask": "ffffff"}.items():
        save(tmp_path / f"{name}.png", np.tile(draw(color), (8, 8, 1)))
    recipe = "[spritedye]\nversion=2\n[part all]\nlayers=*\nsoft-mask=@mask.png\n"
    (tmp_path / "s.dye").write_text(recipe + "[variant odd]\npart.all=InvertMatrix(1)\n")
    spritedye("export", "a.png", "b.png", "-r", "s.dye", "-t", target, "-o", "art")

    browser.start(tmp_path, target)
    item = {"name": "b", "calls": [["set_variant", "odd"]], "x": 0, "y": 0, "scale": 4}
    browser.call("arrange", "art", "a_dye", [32, 32], [item])
    assert_same(browser.photograph()[0], np.tile(draw("dfbf9f"), (32, 32, 1)), within=1)


def test_an_atlas_keeps_the_sprites_of_earlier_runs(spritedye, browser, tmp_path):
    (tmp_path / "s.dye").write_text("[part all]\nlayers=*\nbase=#aa0000\nramp.new=#00bb00\n")
    words = ["-r", "s.dye", "-t", "pixi", "--helper", "s", "-o", "art"]
    for name, art in {"a": "aa0000 010101", "b": "020202 aa0000"}.items():
        spritedye("export", save(tmp_path / f"{name}.png", draw(art)), *words)

    browser.start(tmp_path, "pixi")
    calls = [["set_colors", "all", [0x0000CC]]]
    items = [{"name": name, "calls": calls, "x": 0, "y": y} for y, name in enumerate("ab")]
    browser.call("arrange", "art", "s_dye", [2, 2], items)
    assert_same(browser.photograph()[0], draw("0000cc 010101", "020202 0000cc"))

    save(tmp_path / "art/a.index.png", draw("000000"))
    assert "a.index.png is not the size" in spritedye("export", "b.png", *words, status=1).stderr


@pytest.mark.parametrize("target", TARGETS)
def test_the_example_is_a_character_creator_that_runs_from_disk(gallery, browser, tmp_path, target):
    gallery.run("export", *gallery.exports["wardrobe"], "-t", target, "--example", "-o", tmp_path)
    browser.ask("openFile", tmp_path / "index.html")
    browser.wait_to_show(gallery.all_worn, 20, 60, 8)
    browser.ask("press", "Space")
    browser.ask("press", "h")
    browser.wait_to_show(gallery.knight, 20, 60, 8)

    browser.ask("click", "[name=wardrobe-helmet]")
    browser.ask("click", "[name=wardrobe-hat]")
    browser.ask("fill", "[name=hat]", "#3050b0")
    layers = gallery.exports["wardrobe"][:6]
    dyed = gallery.bake_with(layers, WARDROBE_RECIPE, 'part.hat=dye("#3050b0")', "hide=helmet")
    browser.wait_to_show(dyed, 20, 60, 8)

    # The framework that the page asks for is the one that it has just been tested with.
    for asked in re.findall(r"npm/([\w.]+)@([\d.]+)", (tmp_path / "index.html").read_text()):
        assert '"%s": "%s"' % asked in (HERE / "package.json").read_text()


@pytest.mark.parametrize("target", TARGETS)
def test_the_readmes_code_runs_as_a_module(spritedye, browser, tmp_path, target):
    save(tmp_path / "s.png", draw("aa0000 aa0000 010101 010101", "- - - -"))
    (tmp_path / "s.dye").write_text("[part all]\nlayers=*\nbase=#aa0000\nramp.new=#00bb00\n")
    words = ["s.png", "-r", "s.dye", "--frame", "2x2", "-e", "HueMatrix(0)"]
    spritedye("export", *words, "-t", target, "-o", "art")
    code = (tmp_path / "art/README.md").read_text().split("```js")[1].split("```")[0]
    code = code.replace("sprite.play();", "").replace("1, 1, 1, 0.5", "1, 1, 1, 1")
    shutil.copy(HERE / "node_modules/pixi.js/dist/pixi.min.mjs", tmp_path / "pixi.js")
    shutil.copy(HERE / "node_modules/phaser/dist/phaser.esm.min.js", tmp_path / "phaser.js")
    (tmp_path / "game.html").write_text(
        '<body style="margin: 0"><canvas id="canvas" style="position: absolute"></canvas>'
        '<script type="importmap">{"imports": {"pixi.js": "./pixi.js", "phaser": "./phaser.js"}}'
        f'</script><script type="module">{code}</script>'
    )
    browser.ask("openPage", (tmp_path / "game.html").relative_to(browser.folder))

    # The code ends with a colour of its own, and Phaser places a sprite by its middle.
    color = re.search(r'setColors\("all", \["#(\w+)', code)[1]
    corner = 98 if target == "phaser" else 100
    browser.wait_to_show(draw(f"{color} {color}", "- -"), corner, corner, 2)


def test_a_game_of_the_first_release(gallery, browser, tmp_path):
    released.export_art(gallery, "webgl", tmp_path)
    browser.open(tmp_path, "webgl", HERE / "released.js")
    save(tmp_path / "shot.png", decode(browser.call("playReleasedGame")))
    released.check(gallery, tmp_path)
