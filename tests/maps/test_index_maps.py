"""index-map through the program: what the files hold, and that a shader gets bake's pictures."""

import math

import numpy as np
import pytest

from map_scene import Scene
from map_shader import IndexMap, visible_steps
from pictures import assert_same, draw, load, rgba, save
from places import HERO_LAYERS, HERO_VARIANTS, WITCH

HAIR = "[part hair]\nbase=#aa0000 #bb0000\nramp.raven=#111111 #222222\n"
WITCH_LAYERS = ["cape", "staff", "boots", "robe", "skin", "hair", "circlet", "hat"]


@pytest.fixture
def scene(spritedye, tmp_path):
    return lambda recipe, **layers: Scene(spritedye, tmp_path, recipe, **layers)


def hexes(colors):
    return " ".join("#" + bytes(map(int, color)).hex() for color in colors)


def many_colors(count, width=256):
    """A picture of so many different opaque colours, with empty pixels after them."""
    numbers = np.arange(math.ceil(count / width) * width)
    channels = [numbers % 256, numbers // 256 % 256, numbers // 65536, 255 * (numbers < count)]
    return np.stack(channels, axis=1).reshape(-1, width, 4)


def assert_like_bake(sprite, index_map, *options, within=0):
    baked = sprite.bake(*options)
    assert set(index_map["variants"]) == {"base", *baked}
    for name, picture in baked.items():
        assert visible_steps(index_map.draw(name), picture) <= within, name


@pytest.mark.parametrize("options", [[], ["--encoding", "grey"], ["--split"]])
def test_hero_decodes_to_the_artists_sheets(spritedye, shared, tmp_path, options):
    sheets = [shared / f"lpc/{layer}.png" for layer in HERO_LAYERS]
    recipe = ["--name", "hero", "-r", shared / "lpc/hero.dye"]
    done = spritedye("index-map", "--stack", *sheets, *recipe, *options, "-o", "hero.png")
    hero = IndexMap(tmp_path / "hero.json")

    assert done.stderr == ""
    assert [len(planes) for planes in hero.planes.values()] == [1] * len(hero.planes)
    for variant in HERO_VARIANTS:
        assert_same(hero.draw(variant), shared / f"lpc/expected/hero-{variant}.png")


def test_files_hold_the_documented_bytes(scene):
    recipe = "[part hair]\nbase=#aa0000 #bb0000 #00000040\nramp.raven=#111111 #22222280 -\n"
    sprite = scene(recipe, hair="bb0000 aa000033 - 123456 00000040 12345610")
    made = sprite.index()

    assert sorted(sprite.files()) == ["s.json", "s.palette.png", "s.png"]
    assert made.planes["s"][0].tolist() == [
        [rgba(pixel) for pixel in "0100ff 000033 - 0001ff 0200ff 000110".split()]
    ]
    assert made.palette.tolist() == (
        draw(
            "aa0000 bb0000 000000 ffffff ffffff 404040",
            "111111 222222 000000 ffffff 808080 404040",
            "123456 000000 000000 ffffff 000000 000000",
        ).tolist()
    )
    assert made.manifest == {
        "version": 1,
        "encoding": "packed",
        "palette": "s.palette.png",
        "columns": 3,
        "sheets": {"s": ["s.png"]},
        "sprites": {"s": {"size": [6, 1], "sheets": ["s"], "shown": {"base": ["s"]}}},
        "pages": [["aa0000ff", "bb0000ff", "00000040"], ["123456ff"]],
        "rows": [0, 0, 1],
        "parts": {"hair": {"pages": [0], "ramps": {"base": [0], "raven": [1]}}},
        "variants": {"base": [0, 2], "raven": [1, 2]},
    }


@pytest.mark.parametrize(
    "entries, given, width",
    [(1, 0, 1), (3, 0, 4), (64, 0, 64), (65, 0, 128), (128, 0, 128), (3, 100, 100), (254, 254, 254)]
    + [(255, 255, 255)],
)
def test_greys_find_their_entry(scene, entries, given, width):
    art = many_colors(entries, entries)
    recipe = f"[part p]\nbase={hexes(art[0])}\nramp.x={hexes(art[0, :, [2, 1, 0, 3]].T)}\n"
    art[0, 0, 3] = 77
    sprite = scene(recipe, p=art)
    made = sprite.index("--encoding", "grey", "--width", given)

    greys = [-(-255 * entry // width) for entry in range(entries)]
    assert made.planes["s"][0].tolist() == [[[g, g, g, a] for g, a in zip(greys, art[0, :, 3])]]
    assert made.strips.shape == (2, width, 4)
    assert_like_bake(sprite, made)


def test_grey_refuses_what_a_strip_cannot_hold(scene):
    assert "--width from 129 to 255" in scene("", p=many_colors(129)).refuse("--encoding", "grey")
    assert "limit of 255" in scene("", p=many_colors(256)).refuse("--encoding", "grey")
    assert "8 wide" in scene("", p=many_colors(9)).refuse("--encoding", "grey", "--width", 8)


@pytest.mark.parametrize(
    "extra, top, planes",
    [
        ("", "aa0000 -", 1),
        ("", "- aa000080", 1),
        ("", "aa000080 -", 2),
        ("ramp.ghost=#11111180 -\n", "aa0000 -", 2),
        ("ramp.ghost=#11111180 -\n", "bb0000 aa0000", 1),
        ("ramp.bald=#11111100 -\n", "aa0000 -", 2),
        ("[variant v]\npart.hair=colorize(10, 50, alpha=0.5)\n", "aa0000 -", 2),
        ("[variant v]\npart.hair=raven | colorize(10, 50)\n", "aa0000 -", 1),
        ("[variant v]\neffects=OpacityMatrix(0.5)\n", "aa0000 -", 1),
    ],
)
def test_as_few_planes_as_will_do(scene, extra, top, planes):
    sprite = scene(HAIR + extra, skin="ffccaa -", hair=top)
    made = sprite.index()

    assert made["sheets"]["s"] == ["s.png", "s.2.png"][:planes]
    assert_like_bake(sprite, made, within=planes - 1)


def test_planes_fill_from_the_bottom_and_leave_out_what_is_covered(scene):
    layers = dict(a="010101 020202 030303", b="- 0a0a0a80 0b0b0b", c="- 0c0c0c80 0d0d0d80")
    made = scene("", **layers).index()
    (page,) = made["pages"]

    colors = [[page[r][:2] if a else "" for r, _, _, a in plane[0]] for plane in made.planes["s"]]
    assert colors == [["01", "02", "0b"], ["", "0a", "0d"], ["", "0c", ""]]
    assert "030303ff" not in page


def test_parts_in_the_same_greys_stay_apart_at_run_time(scene):
    recipe = "".join(f"[part {p}]\nbase=#808080\nramp.a=#ff0000\nramp.b=#0000ff\n" for p in "xy")
    made = scene(recipe, x="808080 - 010203", y="- 808080 -").index()

    assert_same(made.draw("base", x="a", y="b"), draw("ff0000 0000ff 010203"))
    assert_same(made.draw("a", y="base"), draw("ff0000 808080 010203"))


def test_tolerance_combinations_and_masks(scene, tmp_path):
    save(tmp_path / "left.png", draw("ffffff ffffff - -"))
    recipe = (
        "[part l]\nlayers=art\nmask=@left.png\nbase=#808080\nramp.a=#ff0000\nramp.b=#00ff00\n"
        "[part r]\nlayers=art\nbase=#808080\nfixed=#818181\nramp.c=#0000ff\nramp.d=#ffff00\n"
    )
    sprite = scene(recipe, art="808080 828280 7e8080 818181")
    made = sprite.index("--tolerance", 2, "--combinations")

    assert list(made["variants"]) == ["base", "a_c", "a_d", "b_c", "b_d"]
    assert len(made["rows"]) == 7
    assert_same(made.draw("b_c"), draw("00ff00 00ff00 0000ff 818181"))
    assert_like_bake(sprite, made, "--tolerance", 2, "--combinations")


def test_a_part_without_a_base_takes_as_many_pages_as_it_needs(scene):
    recipe = (
        "[part cloak]\nfixed=#050000\n"
        "[variant v]\npart.cloak=colorize(200, 60)\neffects=InvertMatrix(1)\n"
    )
    sprite = scene(recipe, cloak=many_colors(600))
    made = sprite.index()

    assert [len(made["pages"][page]) for page in made["parts"]["cloak"]["pages"]] == [256, 256, 87]
    assert ["050000ff"] in made["pages"]
    assert_like_bake(sprite, made)
    assert_same(made.draw("base"), many_colors(600).astype(np.uint8))


def test_limits_of_entries_and_pages(scene):
    ramp = many_colors(256)
    sprite = scene(f"[part p]\nbase={hexes(ramp[0])}\nramp.x={hexes(ramp[0, ::-1])}\n", p=ramp)
    assert_same(sprite.index().draw("x"), ramp[:, ::-1].astype(np.uint8))

    sprite.change(p=many_colors(65536))
    made = sprite.index()
    assert len(made["pages"]) == 256
    assert_like_bake(sprite, made)

    sprite.change(p=many_colors(65537))
    assert "limit of 256 pages" in sprite.refuse()


def test_an_empty_sprite_without_a_recipe_still_decodes(scene):
    sprite = scene("", p="- -")
    assert_same(sprite.index().draw("base"), draw("- -"))
    assert "no parts" in sprite.done.stderr


@pytest.mark.parametrize(
    "effects, top, options, cause",
    [
        ("SaturationMatrix(0)", "aa000080 -", [], "show through each other"),
        ("OpacityMatrix(0.5)", "aa0000 -", ["--split"], "show through each other"),
        ("Matrix([1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,2])", "- aa000040", [], "translucent pixels"),
    ],
)
def test_effects_that_rows_cannot_hold_are_refused(scene, effects, top, options, cause):
    sprite = scene(HAIR + f"[variant night]\neffects={effects}\n", skin="ffccaa -", hair=top)
    message = sprite.refuse(*options)
    assert cause in message and '"night"' in message and "s.dye:" in message


def test_a_variants_effects_are_kept_where_its_own_planes_do_not_mix(scene):
    variants = "[variant a]\npart.hair=ghost\n[variant b]\neffects=InvertMatrix(1)\n"
    sprite = scene(HAIR + "ramp.ghost=#11111180 -\n" + variants, skin="ffccaa", hair="aa0000")
    made = sprite.index()

    assert len(made.planes["s"]) == 2
    assert_same(made.draw("b"), draw("55ffff"))


def test_a_recipe_may_say_what_base_is(scene):
    variants = "[variant bare]\n[variant Base]\npart.hair=raven\nhide=hat\n"
    made = scene(HAIR + variants, hair="aa0000 bb0000", hat="- 00ff00").index()

    assert_same(made.draw("base"), draw("111111 222222"))
    assert_same(made.draw("bare"), draw("aa0000 00ff00"))


@pytest.mark.parametrize("split", [False, True])
def test_variants_that_show_other_layers_get_sheets(spritedye, tmp_path, split):
    layers = {name: load(WITCH / f"layers/{name}.png") for name in WITCH_LAYERS}
    recipe = (WITCH / "witch.dye").read_text().partition("version=1")[2]
    sprite = Scene(spritedye, tmp_path, recipe, **layers)
    made = sprite.index(*["--split"] * split)

    sheets = [f"s-{name}" for name in WITCH_LAYERS] if split else ["s", "s-ember", "s-dawn"]
    assert made["sprites"]["s"]["sheets"] == sheets
    assert list(made["sprites"]["s"]["shown"]) == list(made["variants"])
    assert_like_bake(sprite, made, within=1)


def test_frames_are_numbered_or_stand_in_a_strip(scene):
    recipe = HAIR + "layers=*\n"
    sprite = scene(recipe, **{"one (100ms)": "aa0000 -", "two": "010203 bb000080"})
    made = sprite.index("--layers-as-frames")

    assert made["sheets"] == {"s-001": ["s-001.png"], "s-002": ["s-002.png"]}
    assert made["sprites"]["s-001"]["frames"] == ["one (100ms)"]
    assert_same(made.draw("raven", "s-002"), draw("010203 22222280"))

    made = sprite.index("--layers-as-frames", "--strip")
    assert made["sheets"] == {"s": ["s.png"]}
    assert made["sprites"]["s"]["frames"] == ["one (100ms)", "two"]
    assert_same(made.draw("raven"), draw("111111 - 010203 22222280"))


def test_names_stay_text(scene):
    odd = "../a\\b'é {x}"
    variants = f"[variant {odd}]\npart.hair=raven\nhide=hat\n"
    sprite = scene(HAIR + variants, hair="aa0000", hat="00ff00")
    made = sprite.index()

    assert made["sheets"][f"s-{odd}"] == ["s-.._a_b'é {x}.png"]
    assert_same(made.draw(odd), draw("111111"))
    assert sprite.index().manifest == made.manifest


def test_the_output_is_named_as_given(scene, spritedye, tmp_path):
    sprite = scene(HAIR, skin="ffccaa", hair="aa000080")
    spritedye("index-map", *sprite.inputs, "-o", "map/a:b.v2.PNG")
    assert set(sprite.files()) == {
        "a:b.v2" + e for e in [".PNG", ".2.PNG", ".palette.png", ".json"]
    }


@pytest.mark.posix
def test_wrong_calls_are_refused(scene, spritedye):
    sprite = scene(HAIR, hair="aa0000")
    assert "either --split" in sprite.refuse("--split", "--layers-as-frames", status=2)
    assert "--strip goes with" in sprite.refuse("--strip", status=2)
    assert "--width goes with" in sprite.refuse("--width", 8, status=2)
    assert "hair.png" in spritedye("index-map", "hair.png", "-o", "hair.png", status=1).stderr

    sprite.change(hair="123456")
    assert "No part matches" in sprite.refuse()
    sprite.change("", **{"a?": "010101", "A*": "020202"})
    assert "Two sheets" in sprite.refuse("--split")


def random_sprite(random):
    """A recipe and layers with translucent art, bases and ramps, overlays, effects and hiding."""

    def colors(count, translucent):
        alpha = np.where(random.random(count) < translucent, random.integers(1, 255, count), 255)
        return np.column_stack([random.integers(0, 256, (count, 3)), alpha])

    effects = ["colorize(120, 40)", "colorize(9, 90, alpha=0.6)", "lightness()", "HueMatrix(70)"]
    recipe, layers, choices = "", {}, {}
    for name in "abcd"[: random.integers(1, 5)]:
        base = colors(random.integers(1, 7), 0.15)
        base[0, 3] = 255
        choices[name] = [""]
        recipe += f"[part {name}]\n"
        if random.random() < 0.8:
            recipe += f"base={hexes(base)}\n"
            for ramp in "xy":
                entries = hexes(colors(len(base), 0.2)).split()
                kept = ["-" if random.random() < 0.2 else entry for entry in entries]
                recipe += f"ramp.{ramp}={' '.join(kept)}\n"
            choices[name] += ["x", "y", "x+y", "y+x"]
        art = random.choice(np.concatenate([base, colors(3, 0)]), (135, 9))
        faint = random.random(art.shape[:2]) < 0.2
        art[faint, 3] = random.integers(1, 255, faint.sum())
        art[random.random(art.shape[:2]) < 0.4] = 0
        layers[name] = art

    for number in range(5):
        recipe += f"[variant v{number}]\n"
        for name, ramps in choices.items():
            steps = [random.choice(ramps), random.choice(effects + [""] * 6)]
            recipe += f"part.{name}={' | '.join(filter(None, steps)) or 'base'}\n"
        if len(layers) == 1:
            recipe += f"effects={random.choice(effects)}\n"
        elif random.random() < 0.3:
            recipe += f"hide={random.choice(list(layers))}\n"
    return recipe, layers


@pytest.mark.parametrize("seed", range(24))
def test_random_sprites_decode_to_what_bake_gives(scene, seed):
    recipe, layers = random_sprite(np.random.default_rng(seed))
    sprite = scene(recipe, **layers)
    options = [[], ["--split"], ["--encoding", "grey"]][seed % 3]

    # Bake rounds to bytes after each layer, and a shader only at the end.
    assert_like_bake(sprite, sprite.index(*options), within=1 if len(layers) < 2 else 2)
