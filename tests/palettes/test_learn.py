"""Recipes learnt from copies must bake those copies."""

import numpy as np
import pytest
from PIL import Image

from pictures import assert_same, draw, load, save
from places import HERO_VARIANTS


@pytest.fixture
def round_trip(spritedye, tmp_path):
    """Learns from pictures, asserts that the recipe bakes each copy, and returns its text."""

    def run(original, *copies):
        save(tmp_path / "art.png", original)
        paths = [save(tmp_path / f"copy{i}.png", copy) for i, copy in enumerate(copies)]
        spritedye("learn", "art.png", *paths, "-o", "a.dye")
        spritedye("bake", "art.png", "-r", "a.dye", "-o", "out")
        for path in paths:
            assert_same(tmp_path / "out" / f"art-{path.name}", path)
        return (tmp_path / "a.dye").read_text()

    return run


@pytest.mark.parametrize("name, copy", [("hair", "hair-chestnut"), ("head", "head-coffee")])
def test_the_artists_recolors(spritedye, shared, tmp_path, name, copy):
    folder = shared / "lpc"
    spritedye("learn", folder / f"{name}.png", folder / f"{copy}.png", "-o", "a.dye")
    spritedye("bake", folder / f"{name}.png", "-r", "a.dye", "-o", "out")
    assert_same(tmp_path / "out" / f"{name}-{copy}.png", folder / f"{copy}.png")


def test_the_text_of_a_recipe(round_trip):
    text = round_trip(
        draw("550000 aa0000 560000 00ff00"),
        draw("000055 0000aa 560000 00ff00"),
        draw("550000 ffffff 560000 00ff00"),
    )
    assert text.split("\n\n")[1].splitlines() == [
        "[part art]",
        "base=#aa0000 #550000",
        "ramp.copy0=#0000aa #000055",
        "ramp.copy1=#ffffff -",
        "fixed=#560000",
    ]


@pytest.mark.parametrize(
    "original, copy, base",
    [
        ("aa0000 aa000080 aa000040", "0000aa 0000aa80 0000aa40", "#aa0000"),
        ("aa000080 aa000040", "0000aa80 0000aa40", "#aa0000"),
        ("aa0000 aa000080", "0000aa80 0000aa40", "#aa0000"),
        ("aa0000 aa000080", "0000aa aa000080", "#aa0000 #aa000080"),
        ("aa0000 aa000080", "aa0000 00ff0080", "#aa000080"),
        ("aa0000 550000", "- 550000", "#aa0000"),
    ],
)
def test_alpha(round_trip, original, copy, base):
    assert f"base={base}\n" in round_trip(draw(original), draw(copy))


@pytest.mark.parametrize("seed", range(8))
def test_any_swap_is_learnt(round_trip, seed):
    random = np.random.default_rng(seed)
    old = np.unique(random.choice([0, 128, 255], (30, 4)), axis=0)
    old = old[old[:, 3] > 0]
    places = random.integers(len(old), size=(16, 16))
    copies = [
        np.where(random.random((len(old), 1)) < 0.4, old, random.choice([0, 128, 255], old.shape))
        for _ in range(3)
    ]
    round_trip(old[places], *[new[places] for new in copies])


def test_one_color_that_became_two(spritedye, shared, tmp_path):
    hair, chestnut = shared / "lpc" / "hair.png", shared / "lpc" / "hair-chestnut.png"
    pixels = load(chestnut)
    places = np.argwhere((load(hair) == draw("a16018")[0, 0]).all(axis=2))[40:47]
    pixels[tuple(places.T)] = [1, 2, 3, 255]
    save(tmp_path / "two.png", pixels)

    y, x = places[0]
    where = f"#603429, but #010203 in 7 pixels, the first at {x}, {y}"
    message = spritedye("learn", hair, "two.png", "-o", "a.dye", status=1).stderr
    assert "#a16018" in message and where in message and "--majority" in message
    assert not (tmp_path / "a.dye").exists()

    assert where in spritedye("learn", hair, "two.png", "--majority", "-o", "a.dye").stderr
    spritedye("recolor", hair, "-r", "a.dye", "-o", "out.png")
    assert_same(tmp_path / "out.png", chestnut)


@pytest.mark.parametrize(
    "copy, cause",
    [
        ("0000aa", "is 1 x 1 pixels"),
        ("aa0000 -", "nothing to learn"),
        ("0000aa 00ff00", '#00ff00 where layer "art" is empty, in 1 pixel at 1, 0'),
    ],
)
def test_what_is_no_recolor(spritedye, tmp_path, copy, cause):
    save(tmp_path / "art.png", draw("aa0000 -"))
    save(tmp_path / "copy.png", draw(copy))
    assert cause in spritedye("learn", "art.png", "copy.png", "-o", "a.dye", status=1).stderr


def test_too_many_colors(spritedye, tmp_path):
    for name, blue in [("art", 0), ("copy", 1)]:
        save(tmp_path / f"{name}.png", [[[i % 256, i // 256, blue, 255] for i in range(257)]])
    assert "limit of 256" in spritedye("learn", "art.png", "copy.png", status=1).stderr


@pytest.mark.posix
def test_names_of_copies(spritedye, tmp_path):
    name = 'a=b [c] "d";+'
    for path, color in [("art.png", "aa0000"), (f"{name}.png", "0000aa"), ("base.png", "00aa00")]:
        save(tmp_path / path, draw(color))
    assert "NAME=PATH" in spritedye("learn", "art.png", "base.png", status=1).stderr
    assert "copy" in spritedye("learn", "art.png", status=2).stderr

    spritedye("learn", "art.png", f"{name}.png", "green=base.png", "-o", "a.dye")
    spritedye("bake", "art.png", "-r", "a.dye", "-o", "out")
    assert_same(tmp_path / "out" / "art-a=b [c] _d_;+.png", draw("0000aa"))
    assert_same(tmp_path / "out" / "art-green.png", draw("00aa00"))


def test_layers_from_flattened_copies(spritedye, shared, tmp_path):
    hero = shared / "lpc" / "hero.xcf"
    copies = sorted((shared / "lpc" / "expected").glob("*.png"))
    assert len(copies) == len(HERO_VARIANTS)
    spritedye("learn", hero, *copies, "-o", "a.dye")
    text = (tmp_path / "a.dye").read_text()
    assert text.count("[part ") == 6

    spritedye("bake", hero, "--recipe-text", text, "-o", "out")
    for copy in copies:
        assert_same(tmp_path / "out" / f"hero-{copy.name}", copy)


def test_the_index_decides_where_a_table_lists_a_color_twice(spritedye, tmp_path):
    tables = {"art": "ff00ff 70a080 f0f0f0 f0f0f0", "copy": "ff00ff 70a080 f0f0f0 303040"}
    for name, table in tables.items():
        image = Image.fromarray(np.array([[0, 1, 2, 3, 3]], np.uint8), "P")
        image.putpalette(bytes.fromhex(table))
        image.save(tmp_path / f"{name}.png", transparency=0)
    spritedye("learn", "art.png", "copy.png", "-o", "a.dye")
    spritedye("recolor", "art.png", "-r", "a.dye", "-o", "out.png")
    assert_same(tmp_path / "out.png", draw("- 70a080 f0f0f0 303040 303040"))

    save(tmp_path / "split.png", draw("- 70a080 f0f0f0 303040 102030"))
    assert "one result" in spritedye("learn", "art.png", "split.png", status=1).stderr
