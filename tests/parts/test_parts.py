"""The parts command, on the project's own art."""

import colorsys
import itertools
import re

import numpy as np
import pytest
from PIL import Image, ImageDraw

from pictures import assert_same, draw, load, rgba, save
from places import HERO_LAYERS, ROOT, WITCH
from scoring import bake_labels, read_sections

SCOUT = ROOT / "examples" / "scout" / "scout.png"

# Colours that the scout has in one part only. Its outline is in all of them.
OWN_COLORS = {
    "skin": "fbd3ac eba97c",
    "hair": "e8924c c26232 8f3f2a",
    "top": "93c460 5f9c4e 3e7048",
    "legs": "7486b4 51608f",
    "feet": "a8794e",
    "yellow": "ffe9a0 efbc4c",
}
EYES = "ffffff 2f6fb0"
OUTLINE = "281c2c"


def where(picture, colors):
    return (load(picture)[..., None, :] == [rgba(c) for c in colors.split()]).all(3).any(2)


def assert_is_scout(picture, names, labels):
    assert names == list(OWN_COLORS)
    for name, colors in OWN_COLORS.items():
        assert (labels[where(picture, colors)] == names.index(name)).mean() > 0.99, name
    assert (labels[where(picture, EYES)] == -1).all()


def variants(recipe):
    """For each variant the colour of each part."""
    sections = re.findall(r"\[variant (.*)\]\n((?:.+\n)*)", recipe.read_text())
    return {name: dict(re.findall(r'part\.(.*)=dye\("#(.*)"\)', keys)) for name, keys in sections}


def frames_of_scout():
    return [load(SCOUT)[:36, x : x + 24] for x in range(0, 96, 24)]


def test_the_scout_needs_no_clicks(spritedye, find, tmp_path):
    assert_is_scout(SCOUT, *find(SCOUT))
    spritedye("check", SCOUT, "-r", "a.dye")
    baked = spritedye("bake", SCOUT, "-r", "a.dye", "-o", "out").stdout.split()
    assert len(baked) == 3
    for path in baked:
        assert (where(tmp_path / path, EYES) >= where(SCOUT, EYES)).all()
        assert not where(tmp_path / path, " ".join(OWN_COLORS.values())).any()


def test_masks_hold_only_shared_colors(spritedye, tmp_path):
    spritedye("parts", SCOUT, "-o", "a.dye")
    parts = read_sections((tmp_path / "a.dye").read_text())
    listed = [color for keys in parts.values() for color in keys["base"].split()]
    shared = " ".join(color for color in listed if listed.count(color) > 1)
    assert OUTLINE in shared
    for name in parts:
        mask = tmp_path / f"a.{name}.png"
        assert (where(mask, shared) == (load(mask)[..., 3] > 0)).all()


def test_enlarged_art(find, tmp_path):
    """The grid of its pixels does not even start at the corner."""
    names, labels = find(SCOUT)
    large = save(tmp_path / "large.png", load(SCOUT).repeat(4, 0).repeat(4, 1)[1:, 3:])
    large_names, large_labels = find(large)
    assert large_names == names
    assert (large_labels == labels.repeat(4, 0).repeat(4, 1)[1:, 3:]).all()


@pytest.mark.parametrize("color", ["ff00ff", "808080", "000000"])
def test_a_background_stays(find, tmp_path, color):
    is_empty = load(SCOUT)[..., 3] == 0
    picture = save(tmp_path / "solid.png", np.where(is_empty[..., None], rgba(color), load(SCOUT)))
    names, labels = find(picture)
    assert_is_scout(picture, names, labels)
    assert (labels[is_empty] == -1).all()


def test_one_frame(find, tmp_path):
    picture = save(tmp_path / "one.png", frames_of_scout()[0])
    assert_is_scout(picture, *find(picture))


def shade(ramp, light):
    colors = np.array([rgba(color) for color in ramp.split()])
    return colors[(light * len(colors)).astype(int).clip(0, len(colors) - 1)]


def test_a_creature_is_no_person(find, tmp_path):
    y, x = np.mgrid[:24, :32]
    slime = shade("a8f080 60c850 389048 1c5838", np.hypot(x - 12, y - 8) / 17)
    slime[np.hypot((x - 16) / 14, (y - 14) / 9) > 1] = 0
    slime[12:14, [12, 19]] = rgba("301030")
    names, labels = find(save(tmp_path / "slime.png", slime))
    assert names == ["green"]
    assert ((labels == 0) == (slime[..., 3] > 0) & ~where(slime.astype("u1"), "301030")).all()


WOOD, CREAM = "e0b080 c89060 a06840 704428", "fce8c8 f0d0a0 d8a878 b08058"
STEEL, RED = "e0e8f0 a8b4c8 707c98 485068", "f07060 d03838 982030 601828"
GREEN = "a8e070 60b048 388040 205030"
ITEMS = {
    "torch": [(WOOD, 11, 10, 16, 33), (RED, 8, 2, 19, 13), (STEEL, 10, 19, 17, 22)],
    "candle": [(CREAM, 10, 10, 17, 29), (RED, 11, 2, 16, 10), (STEEL, 4, 27, 23, 33)],
    "mushroom": [(CREAM, 9, 10, 18, 31), (RED, 2, 2, 25, 14), (GREEN, 4, 29, 23, 34)],
    "tree": [(WOOD, 11, 8, 16, 32), (GREEN, 4, 2, 23, 14), (STEEL, 6, 30, 21, 34)],
}


@pytest.mark.parametrize("item", ITEMS)
def test_an_item_in_a_skin_tone_is_no_person(find, tmp_path, item):
    y, x = np.mgrid[:36, :28]
    picture = np.zeros((36, 28, 4), int)
    for ramp, left, top, right, bottom in ITEMS[item]:
        shape = Image.new("1", (28, 36))
        ImageDraw.Draw(shape).rounded_rectangle((left, top, right, bottom), 2, fill=1)
        light = 0.65 * (x - left) / (right - left) + 0.35 * (y - top) / (bottom - top)
        picture = np.where(np.array(shape)[..., None], shade(ramp, light), picture)
    names, _ = find(save(tmp_path / "item.png", picture))
    assert len(names) >= 3 and not {"skin", "hair", "top", "legs", "feet"} & set(names)


@pytest.mark.parametrize("extras", [[], ["circlet"]])
def test_the_flattened_witch_is_named_by_her_layers(find, tmp_path, extras):
    """Her hat moves her face halfway down, and her hair, staff and gold all have skin tones."""
    order = ["cape", "skin", "boots", "robe", "hair", "staff", "hat", *extras]
    flat, shown = np.zeros((64, 48, 4), int), np.full((64, 48), "", object)
    for name in order:
        layer = load(WITCH / "layers" / f"{name}.png")
        flat[layer[..., 3] > 0], shown[layer[..., 3] > 0] = layer[layer[..., 3] > 0], name
    names, labels = find(save(tmp_path / "witch.png", flat))
    for name in "skin", "hair":
        assert (shown[labels == names.index(name)] == name).mean() > 0.9
    assert not {"top", "legs"} & set(names), "her robe is in the greys of her hat and cape"


def test_a_tileset_gets_a_part_for_each_material(find, tmp_path):
    ramps = {"green": "88c858 58a040 387030", "blue": "70b8f0 4080d0 2858a8"}
    ramps |= {"brown": "b08050 885830 603820"}
    random = np.random.default_rng(0)
    layout = random.permutation(np.arange(24) % 3).reshape(4, 6).repeat(16, 0).repeat(16, 1)
    light = random.random((32, 48)).repeat(2, 0).repeat(2, 1)
    tiles = np.choose(layout[..., None], [shade(ramp, light) for ramp in ramps.values()])
    names, labels = find(save(tmp_path / "tiles.png", tiles))
    assert sorted(names) == sorted(ramps)
    assert (np.array(names)[labels] == np.array(list(ramps))[layout]).mean() > 0.99
    assert not list(tmp_path.glob("a.*.png"))


def test_picks_and_skips(find, tmp_path):
    names, labels = find(SCOUT, "--pick", "Schal ä=11,17", "--skip", "8,28")
    assert names[0] == "Schal ä" and {"skin", "hair", "top", "legs"} <= set(names)
    assert (labels[where(SCOUT, OWN_COLORS["yellow"])] == 0).all()
    assert "feet" not in names and "brown" not in names
    assert (labels[where(SCOUT, OWN_COLORS["feet"])] == -1).all()
    assert "skips=8,28" in (tmp_path / "a.dye").read_text()
    assert read_sections((tmp_path / "a.dye").read_text())["Schal ä"]["picks"] == "11,17"


def test_two_picks_make_one_part(find):
    names, labels = find(SCOUT, "--pick=suit=9,23", "--pick=Suit=8,26")
    assert (labels[where(SCOUT, f"{OWN_COLORS['top']} {OWN_COLORS['legs']}")] == 0).all()
    assert names[0] == "suit" and "Suit" not in names


def test_several_sheets_get_the_same_parts(spritedye, find, tmp_path):
    names, labels = find(SCOUT)
    halves = {"walk": np.s_[:72], "away": np.s_[72:]}
    for name, half in halves.items():
        save(tmp_path / f"{name}.png", load(SCOUT)[half])
    spritedye("parts", "walk.png", "away.png", "-o", "recipes/b.dye")
    done = spritedye("bake", "away.png", "-r", "recipes/b.dye", "-o", "out")
    assert "neighbours" not in done.stderr
    for name, half in halves.items():
        found = bake_labels(spritedye, f"{name}.png", tmp_path / "recipes" / "b.dye")
        assert found[0] == names and (found[1] == labels[half]).all()

    save(tmp_path / "old" / "walk.png", load(SCOUT))
    done = spritedye("parts", "walk.png", "old/walk.png", "-o", "c.dye", status=1)
    assert 'two sheets are called "walk"' in done.stderr and not list(tmp_path.glob("c.*"))


@pytest.mark.parametrize("form", ["gif", "layers"])
def test_frames_share_their_parts(spritedye, tmp_path, form):
    frames = [save(tmp_path / f"{i}.png", frame) for i, frame in enumerate(frames_of_scout())]
    table, indices = np.unique(np.array(frames_of_scout()).view("u4"), return_inverse=True)
    images = [Image.fromarray(each, "P") for each in indices.astype("u1").reshape(4, 36, 24)]
    for image in images:
        image.putpalette(table.view("u1").reshape(-1, 4)[:, :3].tobytes())
    options = {"append_images": images[1:], "disposal": 2, "transparency": 0, "optimize": False}
    images[0].save(tmp_path / "walk.gif", save_all=True, **options)
    art = ["walk.gif"] if form == "gif" else ["--stack", *frames, "--layers-as-frames"]
    spritedye("parts", *art, "--variants", 1, "-o", "a.dye")
    assert list(read_sections((tmp_path / "a.dye").read_text())) == list(OWN_COLORS)

    done = spritedye("bake", *art, "-r", "a.dye", "--strip", "-o", "out")
    strip, drawn = load(tmp_path / done.stdout.strip()), load(SCOUT)[:36]
    assert "neighbours" not in done.stderr
    for color in OWN_COLORS["top"].split():
        assert len(np.unique(strip[where(drawn, color)], axis=0)) == 1
        assert not where(strip, color).any()


def test_layers_in_one_ramp_share_a_part(spritedye, shared):
    stack = [shared / "lpc" / f"{name}.png" for name in HERO_LAYERS]
    parts = read_sections(spritedye("parts", "--stack", *stack).stdout)
    assert {name: keys.get("layers", name) for name, keys in parts.items()} == {
        "skin": "body;head",
        **{name: name for name in ["legs", "feet", "torso", "hair"]},
    }


def test_a_pick_names_a_layers_part(spritedye):
    stack = [WITCH / "layers" / f"{name}.png" for name in ["robe", "skin", "hair"]]
    y, x = np.argwhere(load(stack[2])[..., 3] > 0)[0]
    parts = read_sections(spritedye("parts", "--stack", *stack, f"--pick=mane={x},{y}").stdout)
    assert list(parts) == ["robe", "skin", "mane"] and parts["mane"]["layers"] == "hair"


def test_variants_are_different_people(spritedye, tmp_path):
    spritedye("parts", SCOUT, "--variants", 9, "-o", "a.dye")
    people = list(variants(tmp_path / "a.dye").values())
    assert len(people) == 9 and len({person["top"] for person in people}) >= 8
    skins = [colorsys.rgb_to_hsv(*bytes.fromhex(person["skin"])) for person in people]
    assert all(10 < hue * 360 < 40 and 0.15 < saturation < 0.65 for hue, saturation, _ in skins)
    assert np.ptp([value for *_, value in skins]) > 100
    for first, second in itertools.combinations(people, 2):
        assert sum(first[part] != second[part] for part in first) >= 3


def test_the_seed_decides(spritedye):
    first, again, other = (spritedye("parts", SCOUT, "--seed", n).stdout for n in (7, 7, 8))
    assert first == again != other
    assert first.split("[variant")[0] == other.split("[variant")[0]
    assert "[variant" not in spritedye("parts", SCOUT, "--variants", 0).stdout


def test_variants_stay_in_the_projects_palette(spritedye, find, tmp_path):
    palette = "1a1c2c 5d275d b13e53 ef7d57 ffcd75 a7f070 38b764 257179 3b5dc9 f4f4f4 8f563b e0a878"
    (tmp_path / "game.hex").write_text(palette.replace(" ", "\n"))
    _, labels = find(SCOUT, "--project-palette", "game.hex")
    for path in spritedye("bake", SCOUT, "-r", "a.dye", "-o", "out").stdout.split():
        assert where(tmp_path / path, palette)[labels >= 0].all()


def test_the_recipe_makes_an_index_map(spritedye, tmp_path):
    spritedye("parts", SCOUT, "-o", "a.dye")
    report = spritedye("check", SCOUT, "-r", "a.dye").stdout
    assert "The largest difference from the bake is 0 steps" in report
    spritedye("export", SCOUT, "-r", "a.dye", "--target", "love", "-o", "game")
    assert (tmp_path / "game" / "scout.index.png").exists()


def test_without_a_file_the_masks_are_in_the_recipe(spritedye, tmp_path):
    spritedye("parts", SCOUT, "-o", "a.dye")
    (tmp_path / "b.dye").write_text(spritedye("parts", SCOUT).stdout)
    for name in "ab":
        spritedye("recolor", SCOUT, "-r", f"{name}.dye", "-o", f"{name}.png")
    assert_same(tmp_path / "a.png", tmp_path / "b.png")


def test_the_kind_of_art(spritedye, tmp_path):
    noise = np.random.default_rng(0).integers(-3, 4, (144, 96, 4)) * [1, 1, 1, 0]
    save(tmp_path / "noisy.png", (load(SCOUT) + noise).clip(0, 255))
    assert "--pick" in spritedye("parts", "noisy.png", status=1).stderr
    assert "[part hair]" in spritedye("parts", "noisy.png", "--kind", "pixel").stdout
    assert "soft-mask=" in spritedye("parts", "noisy.png", "--pick", "hair=10,6").stdout
    assert "soft-mask=" in spritedye("parts", SCOUT, "--pick=a=10,6", "--kind=painted").stdout


@pytest.mark.parametrize(
    "words, status, cause",
    [
        (["empty.png"], 1, '"empty" is empty'),
        (["solid.png"], 1, "only one colour"),
        ([SCOUT, "--pick", "hair=96,0"], 1, 'outside "scout", which is 96 x 144'),
        ([SCOUT, "--pick", "hair=0,0"], 1, "is empty at 0, 0"),
        ([SCOUT, "--pick", "hair=10,6", "--skip", "10,6"], 1, "both picked and skipped"),
        ([SCOUT, "--pick", "a=10,6", "--pick", "b=10,6"], 1, 'both "a" and "b"'),
        ([SCOUT, "--pick", 'a"b=10,6'], 1, "double quote"),
        ([SCOUT, "--pick", "10,6"], 2, "hair=12,5"),
        ([SCOUT, "--pick", "hair=-1,6"], 2, "counted from 0"),
        ([SCOUT, "--skip", "10"], 2, "12,5"),
        ([SCOUT, "--skip", "hair=10,6"], 1, "Only in painted art"),
    ],
)
def test_refusals(spritedye, tmp_path, words, status, cause):
    save(tmp_path / "empty.png", draw("- -"))
    save(tmp_path / "solid.png", draw("aa0000 aa0000"))
    assert cause in spritedye("parts", *words, "-o", "a.dye", status=status).stderr
    assert not list(tmp_path.glob("a.*"))


@pytest.mark.parametrize("color", ["aa0000", "000000"])
def test_a_silhouette_is_one_part(spritedye, tmp_path, color):
    save(tmp_path / "shape.png", np.where(load(SCOUT)[..., 3:] > 0, rgba(color), 0))
    done = spritedye("parts", "shape.png")
    assert "only one colour" in done.stderr
    assert [keys["base"] for keys in read_sections(done.stdout).values()] == [f"#{color}"]


@pytest.mark.parametrize("seed", range(12))
def test_any_picture_gives_a_recipe_that_bakes(spritedye, tmp_path, seed):
    """Noise of any size and alpha, with picks anywhere. Each pick ends up in its part."""
    random = np.random.default_rng(seed)
    colors = random.integers(0, 256, (random.choice([2, 5, 40, 200]), 4))
    colors[:, 3] = random.choice([0, 90, 255, 255, 255], len(colors))
    colors[:2, 3] = 255
    picture = colors[random.integers(0, len(colors), random.integers(2, 40, 2))]
    picture[0, :2] = colors[:2]
    spots = random.permutation(np.argwhere(picture[..., 3] == 255))[: 1 + seed % 4]
    picks = [f"--pick=p{i}={x},{y}" for i, (y, x) in enumerate(spots)]
    spritedye("parts", save(tmp_path / "noise.png", picture), *picks, "-o", "a.dye")
    _, labels = bake_labels(spritedye, "noise.png", tmp_path / "a.dye")
    assert labels[tuple(spots.T)].tolist() == list(range(len(spots)))


def test_the_procedure_stores_the_recipe(spritedye, gimp, tmp_path):
    for number, frame in enumerate(frames_of_scout()[:2]):
        save(tmp_path / f"{number}.png", frame)
    save(tmp_path / "scout.png", load(SCOUT))
    said = gimp(
        """
        (define image (load-image "scout.png"))
        (say "report" (dye "parts" image (top image) "--variants 2 --seed 5"))
        (say "stored" (stored-recipe image))
        (save-layer (dye "recolor" image (top image) "" "") "in-gimp.png")
        (say "outside" (dye-error "parts" image (top image) "--pick hair=500,0"))
        (define walk (new-image 24 36))
        (add-layer walk "0.png" "Background (100ms)")
        (add-layer walk "1.png" "Frame 2 (100ms) (replace)")
        (say "walk" (dye "parts" walk (top walk) ""))
        """
    )
    assert said["report"] == said["walk"] and "skin, hair, top, legs, feet" in said["report"]
    assert said["stored"].count("[variant") == 2 and "outside" in said["outside"]
    spritedye("parts", SCOUT, "--variants", 2, "--seed", 5, "-o", "a.dye")
    spritedye("recolor", SCOUT, "-r", "a.dye", "-o", "in-program.png")
    assert_same(tmp_path / "in-gimp.png", tmp_path / "in-program.png")


def test_palette_layers_keep_their_parts(spritedye, shared, tmp_path):
    hero = shared / "lpc" / "hero.xcf"
    spritedye("parts", hero, "--variants", 1, "-o", "a.dye")
    done = spritedye("bake", hero, "-r", "a.dye", "-o", "out")
    assert len(done.stdout.split()) == 1 and "warning" not in done.stderr
    assert list(variants(tmp_path / "a.dye").values())[0].keys() >= {"skin", "hair", "legs"}
