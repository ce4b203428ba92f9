"""The sprites of PixiJS and Phaser exports, among those frameworks' own features."""

import numpy as np
import pytest
from PIL import Image

from browsing import FRAMEWORKS, decode, on_background
from gallery import WARDROBE_RECIPE, paint
from pictures import assert_same, load, save

PHASER_CANVAS = 1


@pytest.mark.parametrize("target", FRAMEWORKS)
def test_a_sprite_behaves_as_an_ordinary_one_of_the_baked_picture(
    spritedye, browser, tmp_path, target
):
    body = paint(["ffe0c0", "d0a080", "123456"], (1, 6, 11, 20))[:20, :12]
    hat = paint(["c04020", "802010"], (0, 0, 9, 9))[:20, :12]
    layers = {"body": body, "hat": hat, "helmet": hat}
    words = [save(tmp_path / f"{name}.png", layer) for name, layer in layers.items()]
    words += ["--stack", "--name", "s", "-r", "s.dye"]
    (tmp_path / "s.dye").write_text(WARDROBE_RECIPE)
    spritedye("export", *words, "-t", target, "-o", "art")
    spritedye("recolor", *words, "--variant", "witch", "-o", "baked.png")

    browser.start(tmp_path, target, pixelArt=True)
    plain = decode(browser.call("photographFeatures", {"baked": "baked.png"}))
    dyed = {"folder": "art", "id": "s_dye", "calls": [["set_variant", "witch"]]}
    assert len(np.unique(plain.reshape(-1, 4), axis=0)) > 15
    assert_same(decode(browser.call("photographFeatures", dyed | {"baked": "baked.png"})), plain, 1)


@pytest.mark.parametrize("target", FRAMEWORKS)
def test_the_frameworks_own_loader_plays_an_atlas(spritedye, browser, tmp_path, target):
    """First as bake made it, and then with the colours of an index map of that same atlas."""
    frames = [paint(["c04020", "802010"], (5 * i, i, 20 + 5 * i, 20)) for i in range(3)]
    first, *rest = map(Image.fromarray, frames)
    first.save(tmp_path / "s.png", save_all=True, append_images=rest, duration=[100, 300, 100])
    (tmp_path / "s.dye").write_text("[part all]\nlayers=*\n[variant same]\n")
    spritedye("bake", "s.png", "-r", "s.dye", "--atlas", "-o", ".")
    (tmp_path / "s.dye").write_text("[part all]\nlayers=*\n[variant odd]\npart.all=InvertMatrix(1)")
    spritedye("export", "s=s-same.png", "-r", "s.dye", "-t", target, "-o", "art")

    browser.start(tmp_path, target)
    dyed = {"folder": "art", "id": "s_dye", "calls": [["set_variant", "odd"]]}
    for seconds, frame in zip([0.05, 0.35, 0.45], frames):
        inverted = np.dstack([255 - frame[..., :3], frame[..., 3]])
        for more, picture in ({"calls": []}, frame), (dyed, inverted):
            browser.call(
                "playAtlas", {"name": "s-same", "seconds": seconds, "size": [37, 23]} | more
            )
            assert_same(browser.photograph()[0], on_background(picture))


@pytest.mark.parametrize("target", FRAMEWORKS)
def test_the_tags_of_a_baked_atlas_are_animations(spritedye, browser, shared, tmp_path, target):
    (tmp_path / "s.dye").write_text("[part all]\nlayers=*\n[variant same]\n")
    source = shared / "aseprite/layers_and_tags.aseprite"
    spritedye("bake", f"s={source}", "-r", "s.dye", "--atlas", "-o", ".")
    browser.start(tmp_path, target)
    for seconds, number in (0.05, 2), (0.15, 3), (0.25, 4):
        frame = load(shared / f"aseprite/layers_and_tags_{number:02}.png")
        play = {"name": "s-same", "tag": "T3", "size": frame.shape[1::-1], "calls": []}
        browser.call("playAtlas", play | {"seconds": seconds})
        assert_same(browser.photograph()[0], on_background(frame), within=1)


@pytest.mark.parametrize("target", FRAMEWORKS)
def test_a_trimmed_frame_has_its_whole_size(spritedye, browser, tmp_path, target):
    save(tmp_path / "s.png", paint(["c04020"], (0, 0, 37, 23)))
    (tmp_path / "atlas.json").write_text(
        '{"frames": [{"frame": {"x": 1, "y": 1, "w": 5, "h": 6},'
        ' "spriteSourceSize": {"x": 2, "y": 3}, "sourceSize": {"w": 16, "h": 32}}]}'
    )
    spritedye(
        "export", "s.png", "--plain", "--frames-from", "atlas.json", "-t", target, "-o", "art"
    )
    browser.start(tmp_path, target)
    browser.call("arrange", "art", "s_dye", [16, 32], [{"calls": [], "x": 0, "y": 0}])
    assert browser.call("measure") == [16, 32]


@pytest.mark.parametrize("target", FRAMEWORKS)
def test_a_game_without_webgl_is_told_so(spritedye, browser, tmp_path, target):
    save(tmp_path / "s.png", paint(["c04020"], (0, 0, 37, 23)))
    spritedye("export", "s.png", "--plain", "-t", target, "-o", "art")
    browser.start(tmp_path, target, preference="canvas", type=PHASER_CANVAS)
    assert "webgl" in browser.call("findRefusal", "art", "s_dye").lower()
