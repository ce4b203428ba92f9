"""The dialogs of the other commands."""

import shutil

import pytest

from desktop import wait_for
from driving import Dialog
from pictures import assert_same, load, save
from places import WITCH

# A word of the title, and the procedure's own arguments.
COMMANDS = {
    "apply": ("Apply", '""'),
    "bake": ("Bake", '""'),
    "check": ("Check",),
    "colorize": ("Colorize", "0", "0"),
    "export": ("Export", '""', '""'),
    "extrude": ("Extrude", '""', "2"),
    "fit": ("Fit", '""'),
    "index-map": ("Index",),
    "learn": ("Learn", "(top image)"),
    "lightness": ("Lightness",),
    "matrix": ("Matrix", '""'),
    "outline": ("Outline", '""'),
    "palette-export": ("Export", '""'),
    "palette-import": ("Import", '""'),
    "parts": ("Find Parts",),
    "recolor": ("Studio", '""'),
    "snap": ("Snap", "5"),
}

# The mnemonics of their groups and entries in the menu.
LETTERS = dict(zip(COMMANDS, "ea b pk ec ge gx pf gi rs el em eo pt pp rp s pn".split()))


def open_dialog(live, command, **options):
    return live.dialog(command, *COMMANDS[command], **options)


def test_the_studio_heads_the_menu(live):
    live.open(WITCH / "witch.xcf")
    live.pick_menu_entry("Return")
    Dialog(live.desktop, "Colour Studio").close("Cancel")


@pytest.mark.parametrize("command", COMMANDS)
def test_fits_a_laptop_stays_above_gimp_and_cancels(live, command):
    live.open(WITCH / "witch.xcf")
    image_window = live.desktop.wait_for_focus("witch.xcf")
    live.pick_menu_entry(*LETTERS[command])
    dialog = Dialog(live.desktop, COMMANDS[command][0])
    left, top, width, height = dialog.root.extents
    assert left >= 0 and top >= 0 and left + width <= 1366 and top + height <= 768
    owner = live.desktop.run("xprop", "-id", dialog.window, "WM_TRANSIENT_FOR").split()[-1]
    assert int(owner, 16) == int(image_window)

    live.desktop.key("Escape")
    wait_for(lambda: not dialog.is_open(), "the dialog to close")
    assert not live.ask('(say "dirty" (dirty? image))')["dirty"]


def test_values_are_remembered_and_repeat_works(live, shared, tmp_path):
    water = save(tmp_path / "water.png", load(shared / "spacedust/water-lightness.png"))
    expected = next((shared / "spacedust").glob("*300*.png"))
    live.open(water)
    dialog = open_dialog(live, "colorize")
    live.desktop.key("alt+h")
    live.desktop.type("300\t39")
    live.desktop.key("Return")
    live.finish()
    assert_same(live.pixels(live.tree()[0][0]), expected, within=1)

    live.open(water)
    live.pick_menu_entry(*LETTERS["colorize"])
    dialog = Dialog(live.desktop, "Colorize")
    assert (dialog.find("Hue").text, dialog.find("Saturation").text) == ("300", "39")
    dialog.close("OK")
    wait_for(lambda: len(live.tree()) == 2)

    live.open(water)
    live.press("ctrl+f")
    wait_for(lambda: len(live.tree()) == 2)
    assert_same(live.pixels(live.tree()[0][0]), expected, within=1)


def test_matrix_shows_numbers_and_mistakes_and_makes_frames(live, shared):
    def numbers():
        return sorted(float(label) for label in dialog.labels() if label[-4:-3] == ".")

    live.open(shared / "kobewi/Orb.png")
    dialog = open_dialog(live, "matrix")
    dialog.fill("Expression", "InvertMatrix(1")
    dialog.wait_for_text("^")
    dialog.click("OK")
    dialog.wait_for_text("The expression has a mistake")
    dialog.fill("Expression", "BrightnessMatrix(0.5)")
    wait_for(lambda: numbers() == [0] * 9 + [0.5] * 3 + [1] * 4, "the matrix")

    dialog.toggle("Animate")
    live.desktop.key("alt+t", "Home", "Page_Down")
    wait_for(lambda: numbers() == [0] * 9 + [0.05] * 3 + [1] * 4, "a tenth of the way")
    dialog.toggle("Make frames")
    dialog.close("OK")
    live.finish()
    layers = [name for name, _ in live.tree()]
    assert len(layers) == 9
    assert_same(live.pixels(layers[-2]), shared / "kobewi/Orb.png")
    brightened = load(shared / "kobewi/Orb.png").astype(int) + [128, 128, 128, 0]
    assert_same(live.pixels(layers[0]), brightened.clip(0, 255), within=1)


def test_errors_and_reports_stay_in_the_dialog(live, tmp_path):
    live.open(shutil.copy(WITCH / "witch.xcf", tmp_path / "witch.xcf"))
    dialog = open_dialog(live, "palette-import")
    dialog.click("OK")
    dialog.wait_for_text("Fill in “File” first.")
    dialog.fill("File", "missing.gpl")
    dialog.click("OK")
    dialog.wait_for_text(str(tmp_path / "missing.gpl"))
    dialog.close("Cancel")
    live.finish()

    dialog = open_dialog(live, "palette-export")
    dialog.click("OK")
    wait_for(lambda: "witch.gpl" in dialog.find("Report").text)
    dialog.close("Close")
    assert (tmp_path / "witch.gpl").read_text().startswith("GIMP Palette")
