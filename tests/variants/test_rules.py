"""What a recipe does to pixels. Every right answer here follows from the manual's rules."""

import numpy as np
import pytest

from pictures import assert_same, draw, save

RED_TO_BLUE = "base=#ff0000\nramp.x=#0000ff\n"


def test_entries_swap_at_once(bake):
    made = bake(
        "[part a]\nbase=#ff0000 #00ff00 #0000ff\nramp.x=#00ff00 #0000ff #ff0000",
        a="ff0000 00ff00 0000ff 123456 -",
    )
    assert_same(made["x"], draw("00ff00 0000ff ff0000 123456 -"))


def test_a_part_changes_only_its_own_layers(bake):
    made = bake(
        "[part shirt]\nbase=#808080\nramp.x=#ff0000\n[part legs]\nbase=#808080\nramp.x=#0000ff",
        skin="808080 808080 808080",
        legs="- 808080 808080",
        shirt="- - 808080",
    )
    assert_same(made["x"], draw("808080 0000ff ff0000"))


@pytest.mark.parametrize("head", ["[part walk.png]\n", "[part coat]\nlayers=walk.png\n"])
def test_a_recipe_for_one_single_layer_fits_another(bake, head):
    belt = "[part belt]\nlayers=walk.png\nbase=#00ff00\nramp.x=#ffffff\n"
    made = bake(head + RED_TO_BLUE + belt, run="ff0000 00ff00 123456")
    assert_same(made["x"], draw("0000ff ffffff 123456"))
    assert "walk.png" not in bake.done.stderr


def test_a_recipe_for_several_layers_does_not_spill_onto_a_single_one(bake):
    recipe = f"[part a]\nlayers=hair\n{RED_TO_BLUE}[part b]\nlayers=coat\n{RED_TO_BLUE}"
    bake(recipe, boots="ff0000", status=1)
    assert 'is called "hair"' in bake.done.stderr


def test_alpha_of_opaque_and_translucent_entries(bake):
    made = bake(
        "[part a]\nbase=#ff0000 #ff000040 #00ff00\nramp.x=#0000ff #11223344 #ffffff80",
        a="ff0000 ff000080 ff000040 00ff00 00ff0080",
    )
    assert_same(made["x"], draw("0000ff 0000ff80 11223344 ffffff80 ffffff40"))


def test_stacked_files_blend_as_engines_do(bake):
    made = bake("[part b]\nbase=#ff0000\nramp.x=#00000080", a="ffffff -", b="ff0000 ff0000")
    assert_same(made["x"], draw("7f7f7f 00000080"))


def test_a_clear_entry_uncovers_the_layer_below(bake):
    made = bake("[part b]\nbase=#ff0000\nramp.x=#00000000", a="123456 -", b="ff0000 ff0000")
    assert_same(made["x"], draw("123456 -"))


def test_ramps_lie_over_each_other(bake):
    made = bake(
        """
        [part a]
        base=#010101 #020202 #030303
        ramp.dark=#100000 #200000 -
        ramp.streak=#ffffff - -
        [variant both]
        part.a=dark+streak
        [variant reversed]
        part.a=streak + dark
        [variant plain]
        """,
        a="010101 020202 030303",
    )
    assert_same(made["both"], draw("ffffff 200000 030303"))
    assert_same(made["reversed"], draw("100000 200000 030303"))
    assert_same(made["plain"], draw("010101 020202 030303"))


def test_tolerance_takes_the_nearest_entry_but_not_a_fixed_colour(bake):
    recipe = "[part a]\nbase=#404040 #464646\nramp.x=#ff0000 #00ff00\nfixed=#414141"
    art = "404040 424240 444546 3d4040 3c4040 414141"
    assert_same(bake(recipe, a=art)["x"], draw("ff0000 424240 444546 3d4040 3c4040 414141"))
    made = bake(recipe, "--tolerance", 3, a=art)
    assert_same(made["x"], draw("ff0000 ff0000 00ff00 ff0000 3c4040 414141"))


def test_part_effects_act_before_blending_and_variant_effects_after(bake):
    made = bake(
        "[part b]\n[variant part]\npart.b=InvertMatrix(1)\n[variant all]\neffects=InvertMatrix(1)",
        a="ff0000 ff0000",
        b="- 00000080",
    )
    assert_same(made["part"], draw("ff0000 ff8080"))
    assert_same(made["all"], draw("00ffff 80ffff"))


@pytest.mark.parametrize("mask", ["ffffff 000000 000000", "102030 - -"])
def test_masks_tell_parts_of_a_flat_sheet_apart(bake, tmp_path, mask):
    save(tmp_path / "left.png", draw(mask))
    made = bake(
        f"[part shirt]\nmask=@left.png\n{RED_TO_BLUE}[part legs]\nbase=#ff0000\nramp.x=#00ff00",
        sheet="ff0000 ff0000 123456",
    )
    assert_same(made["x"], draw("0000ff 00ff00 123456"))


def test_a_layer_that_is_a_mask_is_not_art(bake):
    made = bake(f"[part a]\nmask=Area\n{RED_TO_BLUE}", a="ff0000 ff0000", area="- ffffff")
    assert_same(made["x"], draw("ff0000 0000ff"))


@pytest.mark.parametrize("layers", ["hair;beard*", "HAIR ; b?ard1;", "hair, beard1", '"hair";b*1'])
def test_lists_of_layers(bake, layers):
    made = bake(
        f"[part p]\nlayers={layers}\n{RED_TO_BLUE}",
        body="ff0000 - -",
        hair="- ff0000 -",
        beard1="- - ff0000",
    )
    assert_same(made["x"], draw("ff0000 0000ff 0000ff"))
    assert bake.done.stderr == ""


def test_a_star_takes_what_no_other_part_names(bake):
    made = bake(
        f"[part rest]\nlayers=*\n{RED_TO_BLUE}[part b]\nbase=#ff0000\nramp.x=#00ff00",
        a="ff0000 - -",
        b="- ff0000 -",
        c="- - ff0000",
    )
    assert_same(made["x"], draw("0000ff 00ff00 0000ff"))


def test_a_whole_name_beats_a_glob_in_show_and_hide(bake):
    made = bake(
        "[variant bare]\nhide=hat*\n[variant one]\nhide=hat*\nshow=hat1",
        head="111111 111111",
        hat1="222222 -",
        hat2="333333 333333",
    )
    assert_same(made["bare"], draw("111111 111111"))
    assert_same(made["one"], draw("222222 111111"))


def test_a_variant_may_hide_the_only_part(bake, spritedye, tmp_path):
    bake(f"[part hat]\n{RED_TO_BLUE}[variant bare]\nhide=hat", head="111111", hat="ff0000")
    done = spritedye("recolor", "--stack", "head.png", "hat.png", "-r", "r.dye", "-o", "bare.png")
    assert_same(tmp_path / "bare.png", draw("111111"))
    assert done.stderr == ""


TWO_PARTS = """
[part a]
base=#000001
ramp.red=#ff0000
ramp.green=#00ff00
[part b]
base=#000001
ramp.Red=#800000
ramp.blue=#0000ff
"""


def test_ramp_names_are_the_variants(bake):
    made = bake(TWO_PARTS, a="000001 -", b="- 000001")
    assert sorted(made) == ["blue", "green", "red"]
    assert_same(made["red"], draw("ff0000 800000"))
    assert_same(made["blue"], draw("000001 0000ff"))


def test_combinations(bake):
    made = bake(TWO_PARTS, "--combinations", a="000001 -", b="- 000001")
    assert sorted(made) == ["green_Red", "green_blue", "red_Red", "red_blue"]
    assert_same(made["green_blue"], draw("00ff00 0000ff"))


def test_variants_can_be_picked_and_joined(bake):
    made = bake(TWO_PARTS, "--variant", "green+blue", "--variant=base", a="000001 -", b="- 000001")
    assert sorted(made) == ["base", "green+blue"]
    assert_same(made["green+blue"], draw("00ff00 0000ff"))
    assert_same(made["base"], draw("000001 000001"))


def test_a_colour_listed_twice_with_one_result_is_fine(bake):
    made = bake("[part a]\nbase=#ff0000 #ff0000\nramp.x=#0000ff #0000ff", a="ff0000")
    assert_same(made["x"], draw("0000ff"))


def test_parts_that_find_nothing_are_warned_of(bake):
    made = bake(
        f"[part a]\n{RED_TO_BLUE}[part b]\n{RED_TO_BLUE}[part hat]\n{RED_TO_BLUE}",
        a="ff0000 -",
        b="- 00ff00",
    )
    assert_same(made["x"], draw("0000ff 00ff00"))
    assert 'warning: Part "b" matches no' in bake.done.stderr
    assert 'is called "hat"' in bake.done.stderr


@pytest.mark.parametrize("seed", range(6))
def test_random_opaque_art_matches_a_table_lookup(spritedye, tmp_path, seed):
    random = np.random.default_rng(seed)
    n_entries = [1, 3, 17, 100, 256, 256][seed]
    colors = random.choice(1 << 24, n_entries + 40, replace=False).astype("<u4") | 0xFF000000
    shape = random.integers(1, 300, 2)
    expected = np.zeros(shape, "<u4")
    recipe = ""
    for layer in "abc":
        ramp = random.permutation(colors)[:n_entries]
        picks = random.integers(len(colors), size=shape)
        is_drawn = random.random(shape) < 0.5
        art = (colors[picks] * is_drawn).astype("<u4")
        save(tmp_path / f"{layer}.png", art.view(np.uint8).reshape(*shape, 4))
        expected[is_drawn] = np.concatenate([ramp, colors[n_entries:]])[picks][is_drawn]
        recipe += f"[part {layer}]\n"
        for key, entries in [("base", colors[:n_entries]), ("ramp.x", ramp)]:
            recipe += f"{key}={' '.join('#' + entry.tobytes().hex() for entry in entries)}\n"
    (tmp_path / "r.dye").write_text(recipe)

    words = ["--stack", "a.png", "b.png", "c.png", "-r", "r.dye", "-o"]
    spritedye("bake", *words, ".")
    spritedye("recolor", *words, "x.png")
    for name in ["sprite-x.png", "x.png"]:
        assert_same(tmp_path / name, expected.view(np.uint8).reshape(*shape, 4))
