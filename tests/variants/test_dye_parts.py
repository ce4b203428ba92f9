"""How a recipe binds `dye` to a part's anchor and to the project's palette."""

import numpy as np
import pytest

from pictures import assert_same, draw, load, rgba, save

SHADES = ["fbe3b0", "de9e41", "7a4841"]
ART = " ".join(SHADES)
BASE = f"base={ART}\n"
NAVY = '[variant v]\npart.hair=dye("#324f9a")\n'


@pytest.mark.parametrize("keys", [BASE, "", "mask=@m.png\n", "soft-mask=@m.png\n"])
@pytest.mark.parametrize("anchor", range(3))
def test_the_anchor_becomes_exactly_the_colour(bake, tmp_path, keys, anchor):
    save(tmp_path / "m.png", draw("ffffff " * 3))
    made = bake(f"[part hair]\n{keys}anchor=#{SHADES[anchor]}\n{NAVY}", hair=ART)["v"][0]
    assert list(made[anchor]) == rgba("324f9a")
    brightness = made[:, :3].sum(axis=1)
    assert brightness[0] > brightness[1] > brightness[2]


def test_a_base_gives_all_sheets_one_anchor(bake):
    light, middle, dark = SHADES
    first = bake(f"[part hair]\n{BASE}{NAVY}", hair=f"{ART} {light} {light} {light}")["v"]
    second = bake(f"[part hair]\n{BASE}{NAVY}", hair=f"{ART} {dark} {dark} {dark}")["v"]
    assert list(first[0, 1]) == rgba("324f9a")
    assert_same(first[:, :3], second[:, :3])


def test_without_a_base_the_anchor_is_the_main_tone_of_the_part_alone(bake, tmp_path):
    save(tmp_path / "m.png", draw("ffffff " * 6 + "000000 " * 9))
    art = f"{ART} {SHADES[1]} {SHADES[1]} {SHADES[1]} " + "c0c0c0 " * 9
    made = bake(f"[part hair]\nsoft-mask=@m.png\n{NAVY}", hair=art)["v"]
    assert_same(made[:, 3:], draw("324f9a " * 3 + "c0c0c0 " * 9))


def test_several_sprites_are_told_how_to_share_an_anchor(spritedye, tmp_path):
    for name, color in (("walk", "de9e41"), ("run", "7a4841")):
        save(tmp_path / f"{name}.png", draw(color))
    (tmp_path / "r.dye").write_text("[part hair]\n" + NAVY)
    done = spritedye("bake", "walk.png", "run.png", "-r", "r.dye", "-o", "out")
    assert done.stderr.count("anchor=") == 1 and "anchor=#de9e41" in done.stderr


def test_the_anchor_follows_the_ramp_under_the_dye(bake):
    recipe = f"[part hair]\n{BASE}ramp.grey=#cccccc #888888 #444444\n"
    made = bake(recipe + NAVY.replace("dye", "grey | dye"), hair=ART)["v"]
    assert list(made[0, 1]) == rgba("324f9a")


def test_a_variant_can_dye_the_whole_picture(bake):
    made = bake('[variant v]\neffects=dye("#324f9a")\n', hair=f"{ART} {SHADES[1]} {SHADES[1]}")
    assert list(made["v"][0, 1]) == rgba("324f9a")


@pytest.mark.parametrize("palette", ["{colors}", "@project.hex"])
@pytest.mark.parametrize("keys", [BASE, ""])
def test_dye_stays_inside_the_palette(bake, tmp_path, palette, keys):
    colors = "#ff0000 #8090d0 #3050a0 #00ff00 #101840"
    (tmp_path / "project.hex").write_text(colors.replace(" ", "\n"))
    head = f"[spritedye]\npalette={palette.format(colors=colors)}\n"
    made = bake(f"{head}[part hair]\n{keys}anchor=#de9e41\n{NAVY}", hair=f"{ART} de9e4180")
    assert_same(made["v"], draw("8090d0 3050a0 101840 3050a080"))


def test_the_palette_leaves_other_effects_and_ramps_alone(bake):
    recipe = "[spritedye]\npalette=#000000\n[part hair]\nbase=#ff0000\nramp.r=#123456\n"
    made = bake(recipe + "[variant v]\npart.hair=r | InvertMatrix()\n", hair="ff0000")
    assert_same(made["v"], draw("edcba9"))


def test_painted_art_takes_a_colour_of_the_palette_and_keeps_its_shading(spritedye, tmp_path):
    save(tmp_path / "hair.png", [[(222 + step, 158 + step, 65, 255) for step in range(0, 30, 3)]])
    save(tmp_path / "m.png", draw("ffffff " * 10))
    part = "[part hair]\nsoft-mask=@m.png\nanchor=#de9e41\n"
    (tmp_path / "r.dye").write_text(f"[spritedye]\npalette=#ff0000 #3050a0\n{part}{NAVY}")
    spritedye("bake", "hair.png", "-r", "r.dye", "-o", ".")
    made = load(tmp_path / "hair-v.png")[0]
    assert list(made[0]) == rgba("3050a0") and len(np.unique(made, axis=0)) == 10
