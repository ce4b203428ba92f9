"""The preview shows what OK makes, with OpenGL and without, also on a HiDPI screen."""

import pytest

from desktop import wait_for
from gimp_runner import quote
from pictures import load, save
from places import WITCH
from viewing import Preview, cut_sheet

EFFECTS = 'colorize(280, 60, 0.7) | HueMatrix(40) | gradient("#102", "#a33", "#fda")'

pytestmark = pytest.mark.parametrize("live", ["gl", "cpu"], indirect=True)


def open_preview(live, dialog, width, height):
    uses_gl = "GDK_GL" not in live.env
    preview = Preview(dialog, width, height, dark=not uses_gl)
    path = "Drawn with OpenGL" if uses_gl else "Drawn without OpenGL"
    wait_for(lambda: preview.widget.description == path, path)
    return preview


def rehearse(live, command, *arguments):
    """The pixels that a command makes in a copy of the image."""
    path = live.home / "rehearsed.png"
    live.ask(
        f"""(let ((copy (car (gimp-image-duplicate image))))
              (save-layer (dye "{command}" copy (top copy) {" ".join(map(quote, arguments))})
                          {quote(path)})
              (gimp-image-delete copy))"""
    )
    return load(path)


def test_studio_with_effects_over_layers_that_gimp_blends(live):
    recipe = "[part robe]\nbase=#808080 #b0b0b0\nramp.r=#c00000 #ff804080\n[variant v]\npart.robe=r"
    live.open(WITCH / "witch.xcf")
    live.ask(
        f"""(gimp-layer-set-opacity (layer-named image "hat") 60)
        (gimp-layer-set-mode (layer-named image "hair") LAYER-MODE-HARDLIGHT)
        (store-recipe image {quote(recipe)})"""
    )
    plain = rehearse(live, "recolor", "v", "")
    tinted = rehearse(live, "recolor", "v", f"--recipe-text '{recipe}\neffects={EFFECTS}'")

    studio = live.studio()
    preview = open_preview(live, studio, 48, 64)
    preview.wait_to_show(plain)
    studio.click("Effects")
    wait_for(lambda: len([w for w in studio.root.walk() if w.name == "Expression"]) == 2)
    of_variant = [w for w in studio.root.walk() if w.name == "Expression"][1]
    studio.fill("Expression", EFFECTS, of_variant)
    shown = preview.wait_to_show(tinted)
    studio.close("OK")
    live.finish()
    assert preview.difference(shown, live.pixels("v")) <= 1


def test_sheet_is_shown_played_and_zoomed(live, shared):
    ranger = load(shared / "lpc/expected/hero-ranger.png")
    live.open(shared / "lpc/hero.xcf")
    studio = live.studio()
    studio.select("Variants", "2")

    # It opens on one frame, and plays the row that is chosen.
    frames = cut_sheet(ranger)
    player = open_preview(live, studio, 64, 64)
    player.wait_for_frames(frames)
    studio.click("Frames to play")
    studio.click_item("Row 3")
    player.wait_to_show(frames[16])
    studio.click("Next frame")
    player.wait_to_show(frames[17])
    studio.toggle("Play")
    player.wait_for_frames(frames[18:24], count=2)

    studio.toggle("Show the whole sheet")
    preview = Preview(studio, 512, 256, player.dark)
    _, zoom = preview.wait_to_show(ranger)
    assert preview.zoom_label() == f"{zoom}:1"
    assert (studio.picture()[..., :3].mean() < 128) == preview.dark

    studio.toggle("Show Parts")
    wait_for(lambda: preview.difference(preview.grab(), ranger) > 1, "false colours")
    studio.toggle("Show Parts")

    preview.wait_to_show(ranger)
    studio.click("Zoom in")
    wait_for(lambda: preview.zoom_label() == f"{zoom + 1}:1", "the zoom")
    studio.close("Cancel")


def test_effect_within_a_feathered_selection(live, shared, tmp_path):
    live.open(save(tmp_path / "potion.png", load(shared / "defold/potion.png")))
    live.ask(
        """(gimp-image-select-ellipse image CHANNEL-OP-REPLACE 10 20 90 90)
        (gimp-selection-feather image 20)"""
    )
    expected = rehearse(live, "apply", EFFECTS, "")
    dialog = live.dialog("apply", "Apply", '""')
    dialog.fill("Expression", EFFECTS)
    preview = open_preview(live, dialog, *expected.shape[1::-1])
    shown = preview.wait_to_show(expected)
    dialog.close("OK")
    live.finish()
    assert preview.difference(shown, live.pixels(live.tree()[0][0])) <= 1
