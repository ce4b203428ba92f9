"""The eight variants of a real character, against the artist's own recoloured sheets."""

import pytest

from gimp_runner import quote
from pictures import assert_same
from places import HERO_LAYERS, HERO_VARIANTS


def assert_all_variants(folder, shared, names=HERO_VARIANTS):
    assert sorted(path.name for path in folder.iterdir()) == sorted(f"hero-{n}.png" for n in names)
    for name, variant in zip(names, HERO_VARIANTS):
        assert_same(folder / f"hero-{name}.png", shared / f"lpc/expected/hero-{variant}.png")


def test_procedure_bakes_from_palette_layers_and_from_a_recipe(gimp, shared, tmp_path):
    said = gimp(
        f"""
        (define image (load-image {quote(shared / "lpc/hero.xcf")}))
        (say "files" (dye "bake" image (top image) "out" ""))
        (dye "bake" image (top image) "named" {quote(f"--recipe '{shared}/lpc/hero.dye'")})
        (say "dirty" (dirty? image))
        """
    )
    assert_all_variants(tmp_path / "out", shared, range(1, 9))
    assert_all_variants(tmp_path / "named", shared)
    assert said["files"].split("\n") == [f"out/hero-{number}.png" for number in range(1, 9)]
    assert not said["dirty"]


def test_program_bakes_the_xcf(spritedye, shared, tmp_path):
    done = spritedye("bake", shared / "lpc/hero.xcf", "-o", "out")
    assert_all_variants(tmp_path / "out", shared, range(1, 9))
    assert done.stderr == ""

    spritedye("bake", shared / "lpc/hero.xcf", "--recipe", shared / "lpc/hero.dye", "-o", "named")
    assert_all_variants(tmp_path / "named", shared)


@pytest.mark.posix
def test_program_bakes_a_stack_without_gimp(spritedye, shared, tmp_path):
    sheets = [shared / f"lpc/{layer}.png" for layer in HERO_LAYERS]
    options = ["--name", "hero", "--recipe", shared / "lpc/hero.dye", "-o", "out"]
    spritedye("bake", "--stack", *sheets, *options, env={"PATH": ""})
    assert_all_variants(tmp_path / "out", shared)


def test_recolor_adds_a_layer_also_from_a_stored_recipe(gimp, shared, tmp_path):
    said = gimp(
        f"""
        (define image (load-image {quote(shared / "lpc/hero.xcf")}))
        (say "before" (tree image))
        (save-layer (dye "recolor" image (top image) "3" "") "3.png")
        (store-recipe image {quote((shared / "lpc/hero.dye").read_text())})
        (save-xcf image "stored.xcf")

        (define again (load-image "stored.xcf"))
        (save-layer (dye "recolor" again (top again) "Sailor" "") "sailor.png")
        (say "after" (tree again))
        """
    )
    assert_same(tmp_path / "3.png", shared / "lpc/expected/hero-mage.png")
    assert_same(tmp_path / "sailor.png", shared / "lpc/expected/hero-sailor.png")
    assert said["after"] == [["Spritedye", True, [["sailor", True], ["3", False]]]] + said["before"]
