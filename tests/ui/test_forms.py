"""What the dialogs of the commands say and show, besides the studio's."""

import shutil

import pytest
from PIL import Image

from desktop import wait_for
from gimp_runner import quote
from pictures import assert_same, draw, load, rgba, save
from viewing import Preview

RED = draw("e04040 802020 101010 -", "802020 e04040 - 101010").repeat(2, 0).repeat(2, 1)
GREEN = RED[..., [1, 0, 2, 3]]


@pytest.fixture
def slime(live, tmp_path):
    """A red sprite is open, and its green copy lies beside it."""
    save(tmp_path / "green.png", GREEN)
    live.open(save(tmp_path / "slime.png", RED))


def preview_of(dialog):
    return Preview(dialog, RED.shape[1], RED.shape[0])


def wait_for_swatches(dialog, name, *colors):
    def has_them():
        shown = dialog.picture(dialog.find(name))[..., :3].reshape(-1, 3)
        return all((shown == rgba(color)[:3]).all(axis=1).any() for color in colors)

    wait_for(has_them, f"the swatches of {name}")


def cancel(live, dialog):
    dialog.close("Cancel")
    live.finish()


def test_learn_shows_and_keeps_the_ramp_of_a_file(live, slime):
    ((layer, _),) = live.tree()
    dialog = live.dialog("learn", "Learn", "(top image)")
    dialog.click("OK")
    dialog.wait_for_text("with “Recoloured layer”, “Or an open image” or “Or files”.")
    dialog.fill("Or files", "green.png")
    preview_of(dialog).wait_to_show(GREEN)
    wait_for_swatches(dialog, f"{layer}: green", "40e040", "208020")
    dialog.click("OK")
    dialog.close("Close")
    live.finish()
    assert "40e040" in live.stored_recipe()


def test_learn_from_an_open_image_names_the_box_to_tick_and_leaves_it_in_sight(
    live, slime, tmp_path
):
    smudged = GREEN.copy()
    smudged[0, 0] = rgba("0000ff")
    path = quote(save(tmp_path / "smudged.png", smudged))
    other = live.ask(f'(say "image" (load-image {path}))')["image"]
    dialog = live.dialog("learn", "Learn", "(top image)")
    live.desktop.key("alt+n", "End")
    dialog.wait_for_text("add “Go by the majority” to take the most common")
    assert not any("--" in label for label in dialog.labels())
    dialog.toggle("Go by the majority")
    preview_of(dialog).wait_to_show(GREEN)
    cancel(live, dialog)
    live.ask(f"(gimp-image-delete {other})")


def test_fit_shows_the_palette_and_the_result_that_ok_gives(live, slime, tmp_path):
    (tmp_path / "near.hex").write_text("f05050\n702828\n000000\n0000ff\n")
    fitted = draw("f05050 702828 000000 -", "702828 f05050 - 000000").repeat(2, 0).repeat(2, 1)
    dialog = live.dialog("fit", "Fit", '""')
    live.desktop.type("near.hex")
    preview_of(dialog).wait_to_show(fitted)
    wait_for_swatches(dialog, "4 colours", "f05050", "0000ff")
    dialog.close("OK")
    live.finish()
    assert_same(live.pixels(live.tree()[0][0]), fitted)


def test_import_and_snap_show_their_ramps_on_the_art(live, slime, tmp_path):
    stray = RED.copy()
    stray[0, 0] = rgba("e44242")
    live.open(save(tmp_path / "stray.png", stray))
    save(tmp_path / "ramps.png", draw("e04040 802020", "40e040 208020"))
    dialog = live.dialog("palette-import", "Import", '""')
    dialog.fill("File", "ramps.png")
    expected = GREEN.copy()
    expected[0, 0] = stray[0, 0]
    preview_of(dialog).wait_to_show(expected)
    dialog.close("OK")
    live.finish()

    dialog = live.dialog("snap", "Snap", "5")
    preview_of(dialog).wait_to_show(RED)
    wait_for_swatches(dialog, "palette: as drawn", "e04040", "802020")
    cancel(live, dialog)


def test_bake_runs_the_recipe_over_a_folder(live, slime, tmp_path):
    (tmp_path / "more/bats").mkdir(parents=True)
    shutil.copy(tmp_path / "slime.png", tmp_path / "more/bats/bat.png")
    dialog = live.dialog("learn", "Learn", "(top image)")
    dialog.fill("Or files", "green.png")
    dialog.click("OK")
    dialog.close("Close")
    live.finish()

    dialog = live.dialog("bake", "Bake", '""')
    dialog.fill("Save in folder", "out")
    dialog.fill("Recolour a whole folder", "more")
    dialog.click("OK")
    dialog.close("Close")
    live.finish()
    assert_same(tmp_path / "out/bats/bat-green.png", GREEN)


def test_an_indexed_image_is_told_of_its_new_image_before_ok(live, tmp_path):
    Image.fromarray(RED[..., :3]).quantize(4).save(tmp_path / "indexed.png")
    live.open(tmp_path / "indexed.png")
    dialog = live.dialog("colorize", "Colorize", "0", "0")
    dialog.wait_for_text("OK opens the result as a new image")
    cancel(live, dialog)


def test_a_preset_is_a_step_and_no_step_is_listed_twice(live, slime, spritedye, tmp_path):
    spritedye("matrix", "slime.png", "--preset", "dusk", "-o", "dusk.png")
    dialog = live.dialog("apply", "Apply", '""')
    dialog.click("Add Step")

    def items():
        menus = [window for window in live.desktop.bus.windows() if window.role == "window"]
        return [item.name for menu in menus for item in menu.walk() if item.role == "menu item"]

    names = wait_for(items, "the menu")
    assert "Colorize" in names and len(set(names)) == len(names)
    dialog.click_item("Presets", "Dusk")
    preview_of(dialog).wait_to_show(load(tmp_path / "dusk.png"))
    cancel(live, dialog)


def test_engines_have_their_own_names(live, slime):
    dialog = live.dialog("export", "Export", '""', '""')
    names = {item.name for item in dialog.find("Engine").children()[0].children()}
    assert {"LÖVE", "Ren'Py"} <= names and "love" not in names
    cancel(live, dialog)
