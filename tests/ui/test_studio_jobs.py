"""Whole jobs in the studio, on art that was not drawn for it."""

import re

import numpy as np
import pytest
from PIL import Image, ImageSequence

from desktop import wait_for
from driving import Dialog
from gimp_runner import MAJOR, quote
from pictures import assert_same, load, rgba, save
from viewing import Preview, cut_sheet
from widgets import CHECKED, SENSITIVE

HERO_LAYERS = ["body", "head", "legs", "feet", "torso", "hair"]

# DawnBringer's palette of 32 colours.
DB32 = """000000 222034 45283c 663931 8f563b df7126 d9a066 eec39a fbf236 99e550 6abe30 37946e 4b692f
524b24 323c39 3f3f74 306082 5b6ee1 639bff 5fcde4 cbdbfc ffffff 9badb7 847e87 696a6a 595652 76428a
ac3232 d95763 d77bba 8f974a 8a6f30""".split()


def visible_in(shared, name):
    """Where a layer of the hero shows in the flat picture."""
    opaque = [load(shared / f"lpc/{layer}.png")[..., 3] > 0 for layer in HERO_LAYERS]
    at = HERO_LAYERS.index(name)
    return opaque[at] & ~np.any(opaque[at:][1:], axis=0)


def middle_of(area):
    """The pixel of an area that is nearest to its centre."""
    places = np.argwhere(area)
    y, x = places[np.argmin(np.abs(places - places.mean(axis=0)).sum(axis=1))]
    return x, y


def changes(before, after, steps=0):
    return (np.abs(after.astype(int) - before) > steps).any(axis=2) & (before[..., 3] > 0)


def undo_to(live, studio, parts):
    live.desktop.key("ctrl+z")
    studio.wait_for_rows("Parts", parts)


@pytest.fixture
def ranger(live, shared, tmp_path):
    """The pixels of the flat ranger, who is open in GIMP."""
    pixels = load(shared / "lpc/expected/hero-ranger.png")
    live.open(save(tmp_path / "ranger.png", pixels))
    return pixels


@pytest.fixture
def sylvie(live, shared, tmp_path):
    """The pixels of a painted head and shoulders, which are open in GIMP."""
    pixels = load(shared / "painted/sylvie/normal.png")[:300]
    live.open(save(tmp_path / "sylvie.png", pixels))
    return pixels


@pytest.fixture
def water(live, tmp_path):
    """The pixels of a tile of three blue stripes, which is open in GIMP with one part."""
    pixels = np.array([[rgba(c) for c in ("80c0ff", "4080e0", "204090")]] * 3, np.uint8)
    live.open(save(tmp_path / "water.png", pixels))
    recipe = "[part water]\nlayers=*\nbase=#80c0ff #4080e0 #204090\n[variant day]\n"
    live.ask(f"(store-recipe image {quote(recipe)})")
    return pixels


def test_trousers_but_not_boots_in_six_clicks(live, ranger, shared):
    """Four clicks dye the trousers, and two give the boots back a pixel that was dyed too."""
    legs, feet = visible_in(shared, "legs"), visible_in(shared, "feet")
    assert {bytes(c) for c in ranger[legs]} & {bytes(c) for c in ranger[feet]}
    studio = live.studio()
    assert len(studio.rows("Variants")) == 3
    preview = Preview(studio, 64, 64)

    studio.click("Add a variant")
    (frame,) = preview.wait_for_frames(cut_sheet(ranger))
    preview.click(*middle_of(cut_sheet(legs)[frame]))
    wait_for(lambda: studio.selected("Parts") == "legs", "the trousers")
    studio.fill("Hex", "#2040d0")

    def find_dyed():
        shown, zoom = preview.grab()
        drawn = cut_sheet(ranger)[frame][..., :3].astype(int)
        return (np.abs(shown[::zoom, ::zoom] - drawn) > 1).any(axis=2)

    wait_for(lambda: find_dyed()[cut_sheet(legs)[frame]].mean() > 0.6, "blue trousers")
    y, x = np.argwhere(find_dyed() & cut_sheet(feet)[frame])[0]
    preview.click(x, y, 3)
    studio.click_item("Give It to “feet”")
    wait_for(lambda: not find_dyed()[y, x], "a mended boot")
    made = live.accept(studio)

    is_blue = made[..., 2].astype(int) > made[..., :2].max(axis=2)
    changed = changes(ranger, made)
    is_outline = (ranger[..., :3] == 0).all(axis=2)
    assert (changed & is_blue)[legs & ~is_outline].mean() > 0.99

    # Only a colour that both have can be wrong.
    assert changed[feet].mean() < 0.0135
    assert {bytes(c) for c in ranger[feet & changed]} <= {bytes(c) for c in ranger[legs]}
    assert changed[~legs & ~feet & (ranger[..., 3] > 0)].mean() < 0.01


def test_correcting_flat_parts(live, ranger, shared):
    hair, top = visible_in(shared, "hair"), visible_in(shared, "torso")
    live.ask("(gimp-image-select-rectangle image CHANNEL-OP-REPLACE 0 0 512 30)")
    studio = live.studio()
    parts = list(studio.rows("Parts"))
    preview = Preview(studio, 64, 64)
    studio.click("Add a variant")
    (frame,) = preview.wait_for_frames(cut_sheet(ranger))

    # Each correction is one step.
    studio.select("Parts", "top")
    studio.click("Split, merge and more")
    studio.click_item("Merge with “legs”")
    studio.wait_for_rows("Parts", [name for name in parts if name != "legs"])
    studio.click("Split, merge and more")
    studio.click_item("Split in Two")
    wait_for(lambda: len(studio.rows("Parts")) == len(parts), "two halves")
    assert studio.find("Show Parts").has(CHECKED)
    undo_to(live, studio, [name for name in parts if name != "legs"])
    undo_to(live, studio, parts)
    studio.click("Add a part")
    studio.click_item("From the Selection")
    wait_for(lambda: len(studio.rows("Parts")) == len(parts) + 1, "a part of the selection")
    undo_to(live, studio, parts)

    # A stripe drawn on the hair of one frame becomes a part in the others too.
    x, y = middle_of(cut_sheet(hair)[frame])
    studio.click("Add a part")
    studio.click_item("From a Click")
    studio.wait_for_text("where the new part is")
    preview.drag((x - 3, y - 3), (x, y - 3), (x + 3, y - 3))
    wait_for(lambda: len(studio.rows("Parts")) == len(parts) + 1, "a part of the stroke")
    studio.fill("Hex", "#00ff00")
    changed = changes(ranger, live.accept(studio))
    assert np.argwhere(cut_sheet(changed)[frame]).tolist() == [[y - 3, x + i] for i in range(-3, 4)]
    assert all(other.any() for other in cut_sheet(changed)[frame // 8 * 8 :][:8])  # noqa: E203
    assert not changed[top].any()


def test_four_variants_inside_db32(live, ranger, tmp_path, spritedye):
    (tmp_path / "project.hex").write_text("\r\n".join(DB32))
    studio = live.studio()
    studio.click("Palette…")
    studio.click_item("From a File…")
    studio.choose_file("Choose a Palette", tmp_path / "project.hex")
    wait_for(lambda: studio.find("Stay inside the palette").has(CHECKED), "the lock")
    studio.click("Shuffle")
    wait_for(lambda: len(studio.rows("Variants")) == 4, "a fourth variant")
    studio.click("Fit All")
    studio.click("Save…")
    studio.choose_file("Save the Recipe", tmp_path / "ranger.dye")
    studio.wait_for_text("ranger.dye")
    studio.close("Cancel")

    spritedye("bake", "ranger.png", "-r", "ranger.dye", "-o", "out")
    baked = [load(path) for path in (tmp_path / "out").iterdir()]
    assert len({picture.tobytes() for picture in baked}) == 4
    for picture in baked:
        assert {bytes(color).hex() for color in picture[picture[..., 3] > 0, :3]} <= set(DB32)


def test_painted_hair_in_three_colors(live, sylvie, tmp_path):
    face, dress = np.s_[115:135, 170:200], np.s_[240:260, 260:270]
    studio = live.studio()
    preview = Preview(studio, *sylvie.shape[1::-1])
    studio.wait_for_text("Click what you want to recolour")
    preview.wait_to_show(sylvie)
    assert studio.rows("Parts") == {}

    preview.click(190, 30)
    wait_for(lambda: preview.difference(preview.grab(), sylvie) > 1, "the part to show")
    for x, y, button in (280, 150, 1), (255, 175, 1), (180, 125, 3), (130, 235, 3):
        preview.click(x, y, button)

    # The window manager keeps a plain Alt+click for itself.
    live.desktop.xdotool("keydown", "alt+shift")
    preview.click(201, 240)
    live.desktop.xdotool("keyup", "alt+shift")
    for i, color in enumerate(["#d02020", "#20a040", "#2040d0"]):
        if i > 0:
            studio.click("Add a variant")
            wait_for(lambda: len(studio.rows("Variants")) == i + 1, "another variant")
        studio.fill("Hex", color)
    (part,), variants = studio.rows("Parts"), list(studio.rows("Variants"))
    made = live.accept(studio)
    assert "skips=180,125;130,235;201,240" in live.stored_recipe()

    live.ask(f'(dye "bake" image (top image) {quote(tmp_path / "out")} "")')
    for channel, variant in enumerate(variants):
        baked = load(tmp_path / f"out/sylvie-{variant}.png")
        assert baked[30, 190, :3].argmax() == channel
        assert not changes(sylvie, baked, steps=2)[face].any()
        assert not changes(sylvie, baked, steps=2)[dress].any()
    assert_same(baked, made)

    # The part is a channel now, and what is painted out of it stays as it is drawn.
    live.ask(
        """(gimp-image-select-rectangle image CHANNEL-OP-REPLACE 0 0 456 50)
        (gimp-context-set-foreground '(0 0 0))
        (gimp-drawable-edit-fill (car (channels image)) FILL-FOREGROUND)
        (gimp-selection-none image)"""
    )
    studio = live.studio()
    studio.wait_for_rows("Parts", [part])
    again = live.accept(studio)
    assert_same(again[:50], sylvie[:50])
    assert_same(again[50:], made[50:])


def test_a_feathered_selection_becomes_a_part_and_a_channel(live, sylvie):
    def weights(channel):
        """The values of a channel, read off the hole that it cuts in a copy of the image."""
        live.ask(
            f"""(let* ((copy (car (gimp-image-duplicate image))) (layer (top copy)))
              (gimp-image-select-item copy CHANNEL-OP-REPLACE {channel})
              (gimp-drawable-fill layer FILL-WHITE)
              (gimp-drawable-edit-clear layer)
              (gimp-selection-none copy)
              (save-layer layer {quote(live.home / "weights.png")})
              (gimp-image-delete copy))"""
        )
        return 255 - load(live.home / "weights.png")[..., 3].astype(int)

    live.ask(
        """(gimp-image-select-rectangle image CHANNEL-OP-REPLACE 150 20 80 80)
        (gimp-selection-feather image 30)"""
    )
    selected = weights("(car (gimp-selection-save copy))")
    assert len(np.unique(selected)) > 100
    before = live.tree()

    studio = live.studio()
    studio.click("Add a part")
    studio.click_item("From the Selection")
    studio.click("Split, merge and more")
    studio.click_item("Close, and Paint It as a Channel")
    assert "error" not in live.finish()
    assert live.tree() == before
    assert np.abs(weights("(car (channels copy))") - selected).max() <= 1


def test_a_gif_plays_and_makes_a_contact_sheet(live, shared, tmp_path):
    ranger = cut_sheet(load(shared / "lpc/expected/hero-ranger.png"))
    durations = [120, 80, 200]
    first, *others = map(Image.fromarray, ranger[16:22:2])
    first.save(
        tmp_path / "walk.gif", save_all=True, append_images=others, duration=durations, disposal=2
    )
    with Image.open(tmp_path / "walk.gif") as gif:
        frames = [np.array(frame.convert("RGBA")) for frame in ImageSequence.Iterator(gif)]
    live.open(tmp_path / "walk.gif")
    studio = live.studio()
    studio.wait_for_text("These layers are frames")
    assert {"skin", "hair"} <= set(studio.rows("Parts"))
    studio.click("Add a variant")
    studio.toggle("Play")
    Preview(studio, 64, 64).wait_for_frames(frames, count=3)

    studio.click("Contact Sheet…")
    studio.choose_file("Save a Contact Sheet", tmp_path / "all")
    studio.wait_for_text("all.gif")
    with Image.open(tmp_path / "all.gif") as sheet:
        assert [frame.info["duration"] for frame in ImageSequence.Iterator(sheet)] == durations
        assert sheet.height >= 3 * 64, "small frames are enlarged"
    studio.close("OK")
    assert "error" not in live.finish()

    # That its layers are frames is known of this image alone.
    live.open(shared / "lpc/hero.xcf")
    studio = live.studio()
    studio.select("Variants", "2")
    Preview(studio, 64, 64).wait_for_frames(ranger)
    studio.close("Cancel")


def test_night_and_autumn_for_a_tileset(live, tmp_path):
    grass, earth = ["2f6b34", "3f8a3c", "5aa846"], ["5a3a22", "7a5230", "9c7044"]
    shades = np.random.default_rng(0).integers(3, size=(2, 16, 16))
    tiles = [np.array([*map(rgba, ramp)], np.uint8)[at] for ramp, at in zip([grass, earth], shades)]
    day = np.hstack(tiles * 2)
    live.open(save(tmp_path / "tiles.png", day))
    studio = live.studio()
    for preset in "Night", "Autumn":
        studio.click("Preset…")
        studio.click_item(preset)
        wait_for(lambda: studio.selected("Variants") == preset.lower(), preset)
    autumn = live.accept(studio).astype(int)
    assert (autumn[..., 0] > autumn[..., 1]).all()

    studio = live.studio()
    studio.select("Variants", "night")
    night = live.accept(studio).astype(int)
    assert (night[..., :3].sum(axis=2) < day[..., :3].sum(axis=2)).all()
    assert (night[..., 2] > night[..., 0]).all()


def test_ramps_travel(live, water, tmp_path):
    (tmp_path / "other.dye").write_text(
        "[part lava]\nbase=#eee #888 #222\nramp.hot=#ffe080 #e06020 #601010\n"
    )
    lava = np.array([[rgba(c) for c in ("ffe080", "e06020", "601010")]] * 3, np.uint8)
    studio = live.studio()
    preview = Preview(studio, 3, 3)

    def from_menu(item):
        studio.click("Copy, paste, load and favourites")
        studio.click_item(item)

    from_menu("Load from a File…")
    studio.choose_file("Load a Ramp", tmp_path / "other.dye")
    Dialog(live.desktop, "Choose a Ramp").click("hot lava", "list item")
    preview.wait_to_show(lava)
    from_menu("Copy the Ramp")
    from_menu("Keep as a Favourite")
    studio.click("Cancel")
    studio.answer("Discard")
    live.finish()

    studio = live.studio()
    preview = Preview(studio, 3, 3)
    for item in "Paste a Ramp", "hot lava":
        preview.wait_to_show(water)
        from_menu(item)
        preview.wait_to_show(lava)
        live.desktop.key("ctrl+z")
    wait_for(lambda: not studio.find("Undo (Ctrl+Z)").has(SENSITIVE), "the last undo")
    studio.close("Cancel")


def test_cycling_and_a_preset(live, water):
    studio = live.studio()
    studio.click("Effects")
    studio.toggle("Cycle the part's shades")
    Preview(studio, 3, 3).wait_for_frames([np.roll(water, i, axis=1) for i in range(3)], count=3)
    studio.toggle("Cycle the part's shades")

    studio.click_on([w for w in studio.root.walk() if w.name == "Add Step"][-1])
    studio.click_item("Presets", "Night")
    made = live.accept(studio)
    assert (made[..., :3].astype(int).sum(axis=2) < water[..., :3].astype(int).sum(axis=2)).all()
    assert re.search(r"\[variant day\]\neffects=", live.stored_recipe())


def test_a_locked_part_and_one_of_gimps_palettes(live, ranger, shared):
    hair = visible_in(shared, "hair")
    studio = live.studio()
    studio.click("Add a variant")
    left, top, _, height = studio.place(studio.rows("Parts")["hair"])
    live.desktop.click(left - 12, top + height / 2)
    studio.click("Palette…")
    studio.click_item("GIMP's Palettes", "Ega")
    studio.click("Shuffle")
    wait_for(lambda: len(studio.rows("Variants")) == 5, "a fifth variant")
    made = live.accept(studio)

    changed = changes(ranger, made)
    palette = live.ask('(say "colors" (palette-colors "Ega"))')["colors"]
    assert changed[hair].mean() < 0.02 and changed[visible_in(shared, "torso")].mean() > 0.5
    assert {tuple(color) for color in made[changed, :3]} <= {tuple(c[:3]) for c in palette}


def test_the_image_keeps_its_locks(live, ranger, shared):
    hair = visible_in(shared, "hair")

    def click_lock(studio):
        left, top, _, height = studio.place(studio.rows("Parts")["hair"])
        live.desktop.click(left - 12, top + height / 2)

    def shuffle(studio):
        count = len(studio.rows("Variants"))
        studio.click("Shuffle")
        wait_for(lambda: len(studio.rows("Variants")) == count + 1, "another variant")
        return live.accept(studio)

    studio = live.studio()
    click_lock(studio)
    first = live.accept(studio)
    changed = changes(first, shuffle(live.studio()))
    assert changed[hair].mean() < 0.02 and changed[visible_in(shared, "torso")].mean() > 0.5

    studio = live.studio()
    click_lock(studio)
    live.accept(studio)
    assert changes(first, shuffle(live.studio()))[hair].mean() > 0.5


def test_the_image_keeps_its_kind_of_art(live, water):
    for is_painted in False, True, False:
        studio = live.studio()
        studio.click("Options")
        assert studio.find("This is painted art, with soft edges").has(CHECKED) == is_painted
        studio.toggle("This is painted art, with soft edges")
        live.desktop.key("Escape")
        live.accept(studio)


def test_a_tag_plays_alone(live, shared):
    live.open(shared / "aseprite/layers_and_tags.aseprite")
    studio = live.studio()
    studio.click("Add a variant")
    studio.click("Frames to play")
    studio.click_item("T2")
    Preview(studio, 16, 16).wait_to_show(load(shared / "aseprite/layers_and_tags_04.png"))
    studio.click("Cancel")
    studio.answer("Discard")


def test_an_indexed_image_says_where_the_result_goes(live, water):
    live.ask('(gimp-image-convert-indexed image 0 CONVERT-PALETTE-GENERATE 8 FALSE FALSE "")')
    studio = live.studio()
    studio.wait_for_text("is indexed, so OK opens the variant as a new image")
    studio.fill("Hex", "#e04020")
    studio.close("OK")
    assert "error" not in live.finish()
    said = live.ask(
        """(let ((new (apply max (images))))
          (say "new" (list (tree new) (true? (car (gimp-drawable-is-indexed (top new)))))))"""
    )
    assert said["new"] == [[["day", True]], True]


def test_live_on_the_canvas(live, water, tmp_path):
    studio = live.studio()
    studio.fill("Hex", "#e04020")
    if MAJOR == "2":
        assert "Live on Canvas" not in [widget.name for widget in studio.root.walk()]
        live.accept(studio)
        return

    studio.close("Live on Canvas")
    assert "error" not in live.finish()
    live.ask(f"(save-visible image {quote(tmp_path / 'seen.png')})")
    seen = load(tmp_path / "seen.png")
    assert len(live.tree()) == 1
    assert (seen[..., 0] > seen[..., 2]).all()
