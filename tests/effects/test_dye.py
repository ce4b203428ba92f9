"""The dye effect: against an artist's own ramps, and by itself outside a recipe."""

import json

import numpy as np
import pytest

from pictures import assert_same, draw, load, save

# Björn Ottosson's matrices from linear sRGB to cone responses, and from their cube roots to Oklab.
TO_CONES = [
    [0.4122214708, 0.5363325363, 0.0514459929],
    [0.2119034982, 0.6806995451, 0.1073969566],
    [0.0883024619, 0.2817188376, 0.6299787005],
]
TO_OKLAB = [
    [0.2104542553, 0.7936177850, -0.0040720468],
    [1.9779984951, -2.4285922050, 0.4505937099],
    [0.0259040371, 0.7827717662, -0.8086757660],
]
BASES = {
    "blond": "fcf6cb fcd081 de9e41 a26118 603429",
    "white": "ffffff ebede9 d8d4c0 958080 382b33",
    "grey": "d0d0d0 a0a0a0 808080 505050 202020",
    "black": "484152 382b33 251f25 0f1218 000000",
}


def oklab(pixels):
    unit = pixels[..., :3] / 255
    light = np.where(unit <= 0.04045, unit / 12.92, ((unit + 0.055) / 1.055) ** 2.4)
    return np.cbrt(light @ np.transpose(TO_CONES)) @ np.transpose(TO_OKLAB)


@pytest.fixture
def dye_all(spritedye, tmp_path):
    """The row of colours `base` under each of several dyes, all with one anchor."""

    def run(base, anchor, colors, more=""):
        variants = [
            f'[variant v{i}]\neffects=dye("#{color}", anchor="#{anchor}"{more})\n'
            for i, color in enumerate(colors)
        ]
        (tmp_path / "dyes.dye").write_text("[spritedye]\nversion=2\n" + "".join(variants))
        spritedye("bake", save(tmp_path / "a.png", draw(base)), "-r", "dyes.dye", "-o", "out")
        return np.vstack([load(tmp_path / f"out/a-v{i}.png") for i in range(len(colors))])

    return run


@pytest.mark.parametrize("group, most", [("Hair", 5.5), ("Skin", 5.5), ("Metal", 7)])
def test_one_colour_predicts_the_artists_ramp(dye_all, shared, group, most):
    """The mean Oklab distance times 100, over all ordered pairs of ramps and two anchors."""
    ramps = [
        [bytes(round(entry[channel] * 255) for channel in "rgb").hex() for entry in ramp]
        for ramp in json.loads((shared / "lpc/Ramps.json").read_text())[group].values()
    ]
    distances = []
    for base in ramps:
        others = [ramp for ramp in ramps if ramp is not base]
        for entry in 1, 2:
            made = dye_all(" ".join(base), base[entry], [ramp[entry] for ramp in others])
            wanted = draw(*map(" ".join, others))
            distances.append(np.linalg.norm(oklab(made) - oklab(wanted), axis=2))
    print(f"{group}: {100 * np.mean(distances):.2f}")
    assert 100 * np.mean(distances) <= most


@pytest.mark.parametrize("base", BASES.values(), ids=BASES)
@pytest.mark.parametrize("entry", range(5))
def test_its_own_anchor_gives_the_base_back(dye_all, base, entry):
    anchor = base.split()[entry]
    assert_same(dye_all(base, anchor, [anchor]), draw(base))
    assert_same(dye_all(base, anchor, [anchor], ", folds=True"), draw(base))


@pytest.mark.parametrize("base", BASES.values(), ids=BASES)
def test_any_base_takes_the_colour_and_keeps_its_shades_in_order(dye_all, base):
    colors = ["1a2050", "c8202f", "40a040", "f0d040"]
    made = dye_all(base, base.split()[1], colors)
    assert_same(made[:, 1:2], draw(*colors))
    assert (np.diff(oklab(made)[..., 0]) < -0.015).all()

    # No shade of navy is pink, and none of red is olive.
    navy, red = made[0, :3].astype(int), made[1, :4].astype(int)
    assert (navy[:, 2] > navy[:, 0] + 10).all() and (red[:, 0] > red[:, 1] + 30).all()


def test_folds_show_under_black_and_white(dye_all):
    black, white = oklab(dye_all(BASES["blond"], "fcd081", ["000000", "ffffff"], ", folds=True"))
    assert (np.diff(black[:, 0]) < -0.02).all() and (np.diff(white[:, 0]) < -0.02).all()
    assert black[1, 0] < 0.35 and white[1, 0] > 0.9


def test_outside_a_recipe_the_anchor_is_the_arts_main_tone_or_an_argument(spritedye, tmp_path):
    art = save(tmp_path / "art.png", draw("101010 101010 a26118 de9e41 de9e41 de9e4180 fcf6cb -"))
    spritedye("apply", art, "-e", 'dye("#1a2050")', "-o", "found.png")
    assert_same(load(tmp_path / "found.png")[:, 3:6], draw("1a2050 1a2050 1a205080"))
    spritedye("apply", art, "-e", 'dye("#1a2050", anchor="#a26118")', "-o", "given.png")
    assert_same(load(tmp_path / "given.png")[:, 2:3], draw("1a2050"))
