"""Aseprite files look as they do in Aseprite."""

import colorsys

import numpy as np
import pytest

import aseprite_files as ase
from animations import assert_plays, play
from pictures import assert_same, draw, load

R, G, B = "ff0000", "00ff00", "0000ff"


def test_real_files_match_aseprites_own_exports(shared, show):
    compared = 0
    for path in sorted((shared / "aseprite").glob("*.aseprite")):
        frames = play(show(path.read_bytes()))[0]
        exports = [*path.parent.glob(f"{path.stem}.png"), *path.parent.glob(f"{path.stem}_0?.png")]
        for frame, export in zip(frames, sorted(exports)):
            assert_same(frame, export)
            compared += 1
    assert compared == len(list((shared / "aseprite").glob("*.png")))


def luminosity(color):
    return (color @ [0.3, 0.59, 0.11])[..., None]


def with_luminosity(color, model):
    grey = luminosity(model)
    color = color + grey - luminosity(color)
    low, high = color.min(-1, keepdims=True), color.max(-1, keepdims=True)
    color = np.where(low < 0, grey + (color - grey) * grey / (grey - low), color)
    return np.where(high > 1, grey + (color - grey) * (1 - grey) / (high - grey), color)


def with_saturation(color, model):
    share = (color - color.min(-1, keepdims=True)) / np.ptp(color, -1, keepdims=True)
    return np.nan_to_num(share) * np.ptp(model, -1, keepdims=True)


def hard_light(b, s):
    return np.where(s <= 0.5, 2 * b * s, 1 - 2 * (1 - b) * (1 - s))


def soft_light(b, s):
    lit = np.where(b <= 0.25, ((16 * b - 12) * b + 4) * b, np.sqrt(b))
    return np.where(s <= 0.5, b - (1 - 2 * s) * b * (1 - b), b + (2 * s - 1) * (lit - b))


def divide(b, s):
    return np.where(b == 0, 0, np.minimum(1, b / s))


# The W3C's formulas of a backdrop and a source, in the order of Aseprite's numbers.
MODES = {
    "normal": lambda b, s: s,
    "multiply": lambda b, s: b * s,
    "screen": lambda b, s: b + s - b * s,
    "overlay": lambda b, s: hard_light(s, b),
    "darken": np.minimum,
    "lighten": np.maximum,
    "dodge": lambda b, s: divide(b, 1 - s),
    "burn": lambda b, s: 1 - divide(1 - b, s),
    "hard-light": hard_light,
    "soft-light": soft_light,
    "difference": lambda b, s: abs(b - s),
    "exclusion": lambda b, s: b + s - 2 * b * s,
    "hue": lambda b, s: with_luminosity(with_saturation(s, b), b),
    "saturation": lambda b, s: with_luminosity(with_saturation(b, s), b),
    "color": lambda b, s: with_luminosity(s, b),
    "luminosity": lambda b, s: with_luminosity(b, s),
    "addition": lambda b, s: np.minimum(1, b + s),
    "subtract": lambda b, s: np.maximum(0, b - s),
    "divide": divide,
}


@pytest.mark.parametrize("mode", MODES)
def test_blend_modes(show, mode):
    random = np.random.default_rng(1)
    below, above = random.integers(0, 256, (2, 64, 64, 4))
    below[:16], above[:16] = random.choice([0, 127, 128, 255], (2, 16, 64, 4))
    below[..., 3] = 255
    layers = [ase.layer("below"), ase.layer("above", blend=list(MODES).index(mode), opacity=200)]

    shown = show(ase.build((64, 64), [*layers, ase.cel(0, below), ase.cel(1, above)]))

    weight = above[..., 3:] / 255 * 200 / 255
    with np.errstate(divide="ignore", invalid="ignore"):
        blended = 255 * MODES[mode](below[..., :3] / 255, above[..., :3] / 255)
    below[..., :3] = np.rint(below[..., :3] + weight * (blended - below[..., :3]))
    assert_same(shown, below, within=2)


def test_only_old_files_have_the_tint_of_the_old_saturation_mode(show):
    """Aseprite's issue 2661: two equal lowest channels gave another hue."""
    art = [ase.layer("below"), ase.layer("above", blend=13)]
    art += [ase.cel(0, draw("8080ff")), ase.cel(1, draw("c08060"))]

    def hue(*palettes):
        return colorsys.rgb_to_hsv(
            *load(show(ase.build((1, 1), [*palettes, *art])))[0, 0, :3] / 255
        )[0]

    assert hue(ase.old_palette(R)) == pytest.approx(2 / 3)
    assert hue(ase.palette(R), ase.old_palette(R)) > 0.8


def test_hidden_and_reference_layers_and_hidden_groups_do_not_show(show):
    layers = [
        ase.layer("shown"),
        ase.layer("hidden", flags=0),
        ase.layer("sketch", flags=ase.VISIBLE | ase.REFERENCE),
        ase.layer("closed", flags=0, group=True),
        ase.layer("inner", group=True, level=1),
        ase.layer("deep", level=2),
        ase.layer("open", group=True, opacity=0),
        ase.layer("child", level=1),
    ]
    cels = [ase.cel(number, draw(R), x=x) for x, number in enumerate([0, 1, 2, 5, 7])]
    assert_same(show(ase.build((5, 1), layers + cels)), draw(f"{R} - - - {R}"))


@pytest.mark.parametrize("flags, expected", [(1, "000000"), (3, "7f8000")])
def test_a_group_blends_alone_only_where_the_header_says_so(show, flags, expected):
    layers = [ase.layer("ground"), ase.layer("group", group=True, opacity=128)]
    layers += [ase.layer("shade", level=1, blend=1)]
    chunks = [*layers, ase.cel(0, draw(R)), ase.cel(2, draw(G))]
    assert_same(show(ase.build((1, 1), chunks, flags=flags)), draw(expected))


def test_opacities_of_layer_and_cel_multiply(show):
    first = [ase.layer("ghost", opacity=128), ase.cel(0, draw(R))]
    data = ase.build((1, 1), first, [ase.cel(0, draw(R), opacity=128, raw=True)])
    assert_plays(show(data), [draw(R + "80"), draw(R + "40")])
    assert_same(show(ase.build((1, 1), first, flags=0)), draw(R))


def test_z_index_moves_a_cel_in_its_own_frame_and_across_groups(show):
    layers = [ase.layer("red"), ase.layer("group", group=True), ase.layer("green", level=1)]
    layers += [ase.layer("blue")]
    cels = [ase.cel(0, draw(f"{R} {R}")), ase.cel(2, draw(f"{G} {G}")), ase.cel(3, draw(B))]
    frames = [
        [ase.link(0, 0, z=red), ase.link(2, 0), ase.link(3, 0, z=blue)]
        for red, blue in [(1, 0), (2, 0), (3, 0), (0, -1)]
    ]
    expected = [f"{B} {G}", f"{B} {G}", f"{B} {R}", f"{R} {R}", f"{G} {G}"]
    assert_plays(show(ase.build((2, 1), layers + cels, *frames)), [draw(row) for row in expected])


def test_a_cel_that_overhangs_its_frame_does_not_reach_the_next(show):
    first = [ase.layer("art"), ase.cel(0, draw(f"{R} {G} {B} {R}"), x=-1)]
    path = show(ase.build((2, 1), first, [], [ase.link(0, 0, x=1)], durations=[70, 1500, 33]))
    assert_plays(path, [draw(f"{G} {B}"), draw("- -"), draw(f"- {R}")])
    assert play(path)[1] == [70, 1500, 33]


def test_tiles_flip(show):
    tile = draw(f"{R} {G}", f"{B} -")
    turned = ase.FLIP_DIAGONAL | ase.FLIP_X
    tiles = [[1, 0, 1 | ase.FLIP_X, 1 | ase.FLIP_Y, 1 | ase.FLIP_DIAGONAL, 1 | turned, 9]]
    chunks = [ase.tileset(3, tile), ase.layer("map", tileset=3), ase.tilemap(0, tiles)]
    flipped = [tile[:, ::-1], tile[::-1], tile.transpose(1, 0, 2), np.rot90(tile, -1)]
    assert_same(show(ase.build((14, 2), chunks)), np.hstack([tile, 0 * tile, *flipped, 0 * tile]))


@pytest.mark.parametrize("flags, expected", [(0, "-"), (ase.BACKGROUND, G)])
def test_the_transparent_index_shows_only_on_a_background(show, flags, expected):
    chunks = [ase.old_palette(f"{R} {G}"), ase.layer("art", ase.VISIBLE | flags)]
    data = ase.build((2, 1), [*chunks, ase.cel(0, [[0, 1]])], depth=8, clear=1)
    assert_same(show(data), draw(f"{R} {expected}"))


def test_a_later_frame_may_change_the_palette(show):
    first = [ase.palette(f"- {R}"), ase.layer("art"), ase.cel(0, [[1]])]
    data = ase.build((1, 1), first, [ase.palette(f"- {B}"), ase.link(0, 0)], depth=8)
    assert_plays(show(data), [draw(R), draw(B)])


def test_its_palette_is_a_ramp_and_adobes_ase_is_told_apart(spritedye, tmp_path):
    data = ase.build((1, 1), [ase.palette(f"{R} {G} {B}"), ase.layer("art")])
    (tmp_path / "art.ase").write_bytes(data)
    spritedye("palette", "art.ase", "-o", "adobe.ase")
    assert (tmp_path / "adobe.ase").read_bytes().startswith(b"ASEF")
    spritedye("palette", "adobe.ase", "-o", "out.hex")
    assert (tmp_path / "out.hex").read_text().lower().split() == [R, G, B]


def test_frames_in_several_rows_of_the_sheet(show):
    first = [ase.layer("art"), ase.cel(0, draw(R, G))]
    later = [[ase.link(0, 0, x=x)] for x in (899, 3, 898, 7)]
    frames = play(show(ase.build((900, 2), first, *later)))[0]
    assert [np.argwhere(frame[..., 3]).tolist() for frame in frames] == [
        [[0, x], [1, x]] for x in (0, 899, 3, 898, 7)
    ]
