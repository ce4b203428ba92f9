"""The studio, worked with the mouse and keyboard in real GIMP."""

import shutil

import numpy as np
import pytest

from desktop import wait_for
from driving import Dialog
from gimp_runner import quote
from pictures import assert_same, load, rgba
from places import WITCH
from viewing import Preview
from widgets import SELECTED, SENSITIVE

WITCH_LAYERS = ["cape", "skin", "boots", "robe", "hair", "staff", "hat"]


def first_pixel(pixels, color):
    y, x = np.argwhere((pixels == rgba(color)).all(axis=2))[0]
    return x, y


def stack(names):
    """The witch's layers, which are opaque or empty, one over the other."""
    picture = np.zeros((64, 48, 4), np.uint8)
    for layer in (load(WITCH / f"layers/{name}.png") for name in names):
        picture[layer[..., 3] > 0] = layer[layer[..., 3] > 0]
    return picture


@pytest.fixture
def witch(live, tmp_path):
    """The studio on a copy of the witch, who has no recipe."""
    live.open(shutil.copy(WITCH / "witch.xcf", tmp_path / "witch.xcf"))
    return live.studio()


def test_changing_a_ramp_from_the_menu_to_the_saved_file(live, shared, tmp_path):
    hair = (load(shared / "lpc/hair.png") == rgba("d19428")).all(axis=2)
    expected = load(shared / "lpc/expected/hero-mage.png")
    expected[hair] = rgba("12c4a0")
    live.open(shared / "lpc/hero.xcf")
    before, palette_before = live.tree(), live.pixels("palette: hair")

    live.pick_menu_entry("s")
    studio = Dialog(live.desktop, "– hero")
    studio.select("Variants", "3")
    studio.toggle("Show the whole sheet")
    preview = Preview(studio, 512, 256)
    preview.wait_to_show(load(shared / "lpc/expected/hero-mage.png"))
    preview.click(*np.argwhere(hair)[0][::-1])
    wait_for(lambda: studio.find("Hex").text == "#c4b59f", "the entry that was clicked")
    assert studio.rows("Parts")["hair"].has(SELECTED)
    studio.fill("Hex", "#12c4a0")
    studio.click("Rename the variant")
    studio.fill("Name", "sea mage")
    live.desktop.key("Return")
    studio.wait_for_rows("Variants", ["1", "2", "sea mage", *"45678"])
    studio.close("OK")

    after = wait_for(lambda: (tree := live.tree()) != before and tree)
    assert after[0] == ["Spritedye", True, [["sea mage", True]]]
    assert_same(live.pixels("sea mage"), expected)

    # The colour went back to its palette layer, and lives only there.
    saved = tmp_path / "saved.xcf"
    live.ask(f"(save-xcf (car (gimp-image-duplicate image)) {quote(saved)})")
    said = live.ask('(say "recipe" (stored-recipe image))')
    assert "12c4a0" not in said["recipe"]

    live.press("ctrl+z")
    assert wait_for(lambda: (tree := live.tree()) != after and tree) == before
    assert_same(live.pixels("palette: hair"), palette_before)
    parasites = live.ask('(say "all" (gimp-image-get-parasite-list image))')["all"]
    assert "spritedye-recipe" not in str(parasites)

    live.open(saved)
    studio = live.studio()
    studio.wait_for_rows("Variants", ["1", "2", "sea mage", *"45678"])
    assert studio.rows("Variants")["sea mage"].has(SELECTED)
    studio.toggle("Show the whole sheet")
    Preview(studio, 512, 256).wait_to_show(expected)
    studio.close("Cancel")


def test_undo_and_redo_inside_and_cancel_changes_nothing(live, shared):
    guard = load(shared / "lpc/expected/hero-guard.png")
    live.open(shared / "lpc/hero.xcf")
    before = live.tree()
    studio = live.studio()
    studio.select("Variants", "1")
    studio.toggle("Show the whole sheet")
    preview = Preview(studio, 512, 256)
    assert not studio.find("Undo (Ctrl+Z)").has(SENSITIVE)

    studio.toggle("Whole Part")
    studio.fill("Hex", "#40a040")
    wait_for(lambda: preview.difference(preview.grab(), guard) > 1, "green skin")
    studio.click("Delete the part")
    studio.wait_for_rows("Parts", ["legs", "feet", "torso", "hair"])
    live.desktop.key("ctrl+z", "ctrl+z")
    preview.wait_to_show(guard)
    live.desktop.key("ctrl+y")
    wait_for(lambda: studio.find("Hex").text == "#40a040", "redo")

    # Escape closes a popover alone, and after that asks, as closing the window does.
    studio.click("Options")
    studio.toggle("Keep ramps on palette layers")
    live.desktop.key("Escape")
    wait_for(lambda: "Tolerance" not in studio.labels(), "the popover to close")
    assert len(list(live.desktop.bus.windows())) == 1
    live.desktop.key("Escape")
    studio.answer("Keep Editing")
    assert studio.find("Hex").text == "#40a040"
    live.desktop.wait_for_focus("– hero")
    live.desktop.key("alt+F4")
    studio.answer("Discard")
    live.finish()
    assert live.tree() == before
    assert not live.ask('(say "dirty" (dirty? image))')["dirty"]


def test_three_variants_without_reading_anything(live, witch, tmp_path):
    # The cape, the robe and the hat are drawn in one ramp, so they share a part.
    witch.wait_for_rows("Parts", ["cape", "skin", "boots", "hair", "staff"])
    variants = list(witch.rows("Variants"))
    assert len(variants) == 3

    witch.click("Bake…")
    bake = Dialog(live.desktop, "Bake")
    bake.click("OK")
    bake.wait_for_text("Wrote 3 files.")
    bake.close("Close")
    baked = [load(tmp_path / f"witch-bake/witch-{name}.png") for name in variants]
    assert len({picture.tobytes() for picture in [*baked, stack(WITCH_LAYERS)]}) == 4

    witch.click("All in New Image")
    witch.wait_for_text("new image")
    live.desktop.xdotool("windowactivate", "--sync", witch.window)
    witch.select("Variants", variants[1])
    witch.click("Make a new ramp of the part's present colours")
    witch.click("Options")
    witch.toggle("Keep ramps on palette layers")
    live.desktop.key("Escape")
    witch.close("OK")
    live.finish()
    assert_same(live.pixels(variants[1]), baked[1])
    assert f"palette: cape ({variants[1]})" in [name for name, *_ in live.tree()]

    said = live.ask(
        f"""(say "all" (tree (car (images))))
        (dye "bake" image (top image) {quote(tmp_path / "again")} "")"""
    )
    assert sorted(name for name, _ in said["all"]) == sorted(variants)
    for name, picture in zip(variants, baked):
        assert_same(tmp_path / f"again/witch-{name}.png", picture)


def test_coming_back_after_renaming_and_painting(live, witch):
    variant = witch.selected("Variants")
    made = live.accept(witch)
    live.ask(
        f"""(gimp-item-set-name (layer-named image "hair") "locks")
        (gimp-drawable-fill (layer-named image {quote(variant)}) FILL-WHITE)"""
    )
    studio = live.studio()
    studio.wait_for_text(f"“{variant}” is a result, and has been painted on")
    Preview(studio, 48, 64).wait_to_show(made)
    studio.close("Cancel")


def test_loading_editing_and_saving_a_recipe(live, witch, spritedye, tmp_path):
    (tmp_path / "bad.dye").write_text("[part hair]\nbase=#fff\nramp.red=#f00 #800\n")
    (tmp_path / "cape.dye").write_text("[part cape]\nbase=#808080\nramp.red=#c00000\n")
    witch.click("Load…")
    witch.choose_file("Load a Recipe", tmp_path / "bad.dye")
    witch.wait_for_text("has a length of 2, but its base has 1")
    witch.click("Load…")
    witch.choose_file("Load a Recipe", tmp_path / "cape.dye")
    witch.wait_for_rows("Parts", ["cape"])

    # The hat comes off, and a colour that is in no part starts one.
    hatless = stack(WITCH_LAYERS[:-1])
    expected = hatless.copy()
    is_cape = stack(WITCH_LAYERS[1:-1])[..., 3] == 0
    expected[is_cape & (hatless == rgba("808080")).all(axis=2)] = rgba("c00000")
    cells = witch.find("Layers", "tree table").children()
    witch.click_on(cells[[cell.name for cell in cells].index("hat") + 1])
    preview = Preview(witch, 48, 64)
    preview.wait_to_show(expected)
    preview.click(*first_pixel(hatless, "dca470"))
    witch.click_item("This Colour Everywhere", "Start a New Part with It")
    wait_for(lambda: len(witch.rows("Parts")) == 2, "a second part")
    witch.fill("Hex", "#2040ff")
    expected[(hatless == rgba("dca470")).all(axis=2)] = rgba("2040ff")
    preview.wait_to_show(expected)

    witch.click("Rename the part")
    witch.fill("Name", "CAPE")
    live.desktop.key("Return")
    witch.wait_for_text("The name “CAPE” is taken.")
    live.desktop.key("Escape")
    witch.click("Shuffle")
    wait_for(lambda: len(witch.rows("Variants")) == 2, "a second variant")

    witch.click("Save…")
    witch.choose_file("Save the Recipe", tmp_path / "mine")
    witch.wait_for_text("mine.dye")
    witch.close("Cancel")
    layers = [WITCH / f"layers/{name}.png" for name in WITCH_LAYERS]
    spritedye("bake", "--stack", "--name", "w", *layers, "-r", "mine.dye", "-o", "out")
    assert_same(tmp_path / "out/w-red.png", expected)
