"""Colours that several parts of a flat sheet list, and the masks that settle them."""

import numpy as np
import pytest

from pictures import assert_same, draw, load, save

# Trousers and boots have one colour each, and share their outline.
LEGS, BOOTS, LINE = "4040c0", "804020", "101010"
RECIPE = f"""[part legs]
base=#{LEGS} #{LINE}
ramp.new=#ff0000 #110000
shared-mask=@legs.png
[part boots]
base=#{BOOTS} #{LINE}
ramp.new=#00ff00 #001100
shared-mask=@boots.png
"""


@pytest.fixture(autouse=True)
def masks(tmp_path):
    """Each part has the outline pixel that lies next to the other, so only a mask can tell."""
    save(tmp_path / "legs.png", draw(f"- - {LINE} -"))
    save(tmp_path / "boots.png", draw(f"- {LINE} - -"))


def test_masks_settle_shared_colours(bake):
    made = bake(RECIPE, art=f"{LEGS} {LINE} {LINE} {BOOTS}")
    assert_same(made["new"], draw("ff0000 001100 110000 00ff00"))
    assert bake.done.stderr == ""


def test_what_the_artist_adds_goes_with_its_neighbours(bake):
    made = bake(RECIPE, art=f"{LEGS} {LINE} {LINE} {BOOTS} - {LINE} {LINE} {BOOTS} - {LEGS} {LINE}")
    assert_same(
        made["new"], draw("ff0000 001100 110000 00ff00 - 001100 001100 00ff00 - ff0000 110000")
    )
    assert "its surroundings decide (pixels: 3)" in bake.done.stderr


def test_a_mask_does_not_hold_where_the_art_has_changed(bake):
    made = bake(RECIPE, art=f"{LEGS} {LEGS} {LINE} {BOOTS}")
    assert_same(made["new"], draw("ff0000 ff0000 110000 00ff00"))


def test_the_mask_of_another_pose_is_left_out(bake, tmp_path):
    save(tmp_path / "legs.png", draw(f"{LINE} {LINE} {LINE} -"))
    save(tmp_path / "boots.png", draw("- - - -"))
    made = bake(RECIPE, art=f"{BOOTS} {BOOTS} {LINE} {BOOTS}")
    assert_same(made["new"], draw("00ff00 00ff00 001100 00ff00"))


def test_parts_in_one_ramp_are_told_apart_by_how_high_they_lie(bake, tmp_path):
    """The figure has moved and grown, and has no colour that only one part lists."""
    save(tmp_path / "legs.png", draw(f"{LINE} -", f"{LINE} -", "- -", "- -"))
    save(tmp_path / "boots.png", draw("- -", "- -", f"{LINE} -", "- -"))
    made = bake(RECIPE, art=[f"- {LINE}"] * 4)
    assert_same(made["new"], draw("- 110000", "- 110000", "- 110000", "- 001100"))


def test_a_sheet_needs_no_mask_file_of_its_own(bake):
    made = bake(RECIPE.replace("@", "@{name}."), art=f"{LEGS} {LINE} {LINE} {BOOTS}")
    assert_same(made["new"], draw("ff0000 110000 001100 00ff00"))


def test_a_part_may_have_no_colour_of_its_own(bake):
    made = bake(RECIPE.replace(f"#{BOOTS} ", "").replace("#00ff00 ", ""), art=f"{LEGS} {LINE}")
    assert_same(made["new"], draw("ff0000 001100"))
    assert bake.done.stderr == ""


def test_without_any_mask_a_shared_colour_is_still_refused(bake):
    assert not bake(RECIPE.replace("shared-mask", "#"), status=1, art=f"{LEGS} {LINE}")
    assert f"both claim the colour #{LINE}" in bake.done.stderr


def flatten_hero(shared):
    """The flat hero, for each pixel the layer that it shows, and each layer's colours."""
    names = ["body", "head", "legs", "feet", "torso", "hair"]
    layers = [load(shared / f"lpc/{name}.png") for name in names]
    flat, owners = np.zeros_like(layers[0]), np.full(layers[0].shape[:2], -1)
    for number, layer in enumerate(layers):
        is_painted = layer[..., 3] == 255
        flat[is_painted], owners[is_painted] = layer[is_painted], max(number - 1, 0)
    return flat, owners


@pytest.mark.parametrize("shift, least", [(0, 1.0), (64, 0.85)])
def test_a_real_sheet_and_its_other_poses(spritedye, tmp_path, shared, shift, least):
    """Trousers and boots are drawn in one ramp, so on other poses little tells them apart."""
    flat, owners = flatten_hero(shared)
    recipe = ""
    for part in range(5):
        colors = np.unique(flat[owners == part], axis=0)
        save(tmp_path / f"{part}.png", flat * (owners == part)[..., None])
        recipe += f"[part p{part}]\nshared-mask=@{part}.png\n"
        recipe += "base=" + " ".join(bytes(color).hex() for color in colors)
        recipe += "\nramp.owner=" + f"#0{part}0000 " * len(colors) + "\n"
    (tmp_path / "r.dye").write_text(recipe)
    save(tmp_path / "hero.png", np.roll(flat, shift, axis=0))
    spritedye("bake", "hero.png", "-r", "r.dye", "-o", ".")

    found = np.roll(load(tmp_path / "hero-owner.png")[..., 0], -shift, axis=0)
    assert (found == owners)[owners >= 0].mean() >= least
