"""`--format aseprite` changes nothing but colours."""

import json
import zlib

import numpy as np
import pytest

import aseprite_files as ase
from animations import SWAP, assert_plays, play
from pictures import assert_same, draw, load, save
from places import HERO_LAYERS

HEAD = "[spritedye]\nversion=1\n"


@pytest.fixture
def bake(spritedye, tmp_path):
    """Bakes the variant `new` of a recipe, and returns the bytes of its file."""

    def run(data, recipe, **options):
        (tmp_path / "art.aseprite").write_bytes(data)
        (tmp_path / "art.dye").write_text(HEAD + recipe)
        words = ("-r", "art.dye", "--variant", "new", "--format", "aseprite", "-o", "out")
        done = spritedye("bake", "art.aseprite", *words, **options)
        return done if options else (tmp_path / "out/art-new.aseprite").read_bytes()

    return run


def part(layers, base, ramp):
    return f"[part {layers.strip('*') or 'all'}]\nlayers={layers}\nbase={base}\nramp.new={ramp}\n"


def test_real_files_keep_all_but_their_colours(shared, bake, show):
    for path in sorted((shared / "aseprite").glob("*.aseprite")):
        before = path.read_bytes()
        if path.stem.startswith("blend_"):
            continue
        recipe = "[part all]\nlayers=*\n[variant new]\neffects=InvertMatrix(1.0)\n"
        expected = [frame ^ np.uint8([255, 255, 255, 0]) for frame in play(show(before))[0]]
        if not any(frame[..., 3].any() for frame in expected):
            continue

        after = bake(before, recipe)

        assert_plays(show(after), expected, within=1)
        assert after[4:128] == before[4:128]
        for old, new in zip(*(ase.take_apart(data)[1] for data in (before, after)), strict=True):
            assert old[0] == new[0]
            for (kind, body), (new_kind, new_body) in zip(old[1], new[1], strict=True):
                kept = {ase.CEL: 20, ase.TILESET: 32, ase.PALETTE: 20, ase.OLD_PALETTE: 4}.get(kind)
                assert (kind, body[:kept]) == (new_kind, new_body[:kept])


def test_layers_are_parts_and_the_palette_follows(bake):
    layers = [ase.palette("e04040 101010"), ase.layer("robe"), ase.layer("hair", flags=0)]
    layers += [ase.layer("skin")]
    cels = [ase.cel(number, draw("e04040 e04040"), x=-1) for number in range(3)]
    recipe = part("robe", "#e04040", "#0000ff") + part("hair", "#e04040", "#00ff00")

    after = bake(ase.build((1, 1), layers + cels, [ase.link(0, 0, x=-1)]), recipe)

    *pictures, link = ase.chunks_of(after, ase.CEL)
    assert [ase.cel_bytes(body).hex() for body in pictures] == [
        2 * color for color in ("0000ffff", "00ff00ff", "e04040ff")
    ]
    assert link == ase.link(0, 0, x=-1)[1]
    assert ase.palette_colors(ase.chunks_of(after, ase.PALETTE)[0]) == ["00ff00ff", "101010ff"]


def indexed(colors):
    layers = [ase.palette(colors), ase.layer("robe"), ase.layer("hair")]
    return ase.build((3, 1), [*layers, ase.cel(0, [[0, 1]]), ase.cel(1, [[1]], x=2)], depth=8)


def test_an_indexed_file_gets_only_a_new_palette(bake):
    before = indexed("000000 e04040 802020")
    after = bake(before, part("*", "#e04040 #802020", "#40e040 #208020"))
    assert after == indexed("000000 40e040 208020")


def test_an_index_that_two_parts_share_is_split(bake, show):
    after = bake(indexed("000000 e04040"), part("hair", "#e04040", "#40e040"))
    assert [ase.cel_bytes(body) for body in ase.chunks_of(after, ase.CEL)] == [b"\0\1", b"\2"]
    assert_same(show(after), draw("- e04040 40e040"))


def test_a_full_palette_or_a_grey_file_becomes_rgba(bake, show):
    after = bake(indexed("000000 e04040" + " 101010" * 254), part("hair", "#e04040", "#40e040"))
    assert ase.take_apart(after)[0] == 32
    assert_same(show(after), draw("- e04040 40e040"))

    grey = ase.build((2, 1), [ase.layer("art"), ase.cel(0, [[[16, 255], [32, 128]]])], depth=16)
    assert ase.take_apart(bake(grey, part("*", "#101010", "#303030")))[0] == 16
    assert_same(show(bake(grey, part("*", "#101010", "#40e040"))), draw("40e040 20202080"))


def test_tiles_are_recoloured_in_their_set_unless_a_mask_parts_them(bake, tmp_path):
    tiles = ase.tileset(0, draw("e04040"), draw("802020"))
    before = ase.build((2, 1), [tiles, ase.layer("map", tileset=0), ase.tilemap(0, [[1, 1]])])
    recipe = part("map", "#e04040 #802020", "#40e040 #208020")

    after = bake(before, recipe)

    (body,) = ase.chunks_of(after, ase.TILESET)
    assert int.from_bytes(body[39:43], "little") == len(body) - 43
    assert zlib.decompress(body[43:]) == draw("- 40e040 208020").tobytes()
    assert ase.chunks_of(after, ase.CEL) == ase.chunks_of(before, ase.CEL)
    save(tmp_path / "mask.png", draw("ffffff -"))
    assert "linked cels or tiles" in bake(before, recipe + "mask=@mask.png\n", status=1).stderr


def test_a_variant_shows_and_hides_layers(bake):
    layers = [ase.layer("body"), ase.layer("hat", flags=3), ase.layer("hood", flags=2)]
    before = ase.build((1, 1), layers + [ase.cel(number, draw("e04040")) for number in range(3)])
    recipe = part("body", "#e04040", "#40e040") + "[variant new]\nhide=hat\nshow=hood\n"
    assert [body[0] for body in ase.chunks_of(bake(before, recipe), ase.LAYER)] == [1, 2, 3]


def test_other_commands_keep_the_layers_or_refuse(spritedye, tmp_path, swap):
    (tmp_path / "art.ase").write_bytes(indexed("000000 e04040 802020"))

    spritedye("recolor", "art.ase", *SWAP, "-o", "green.ase")
    assert (tmp_path / "green.ase").read_bytes() == indexed("000000 40e040 208020")
    spritedye("matrix", "art.ase", "-e", "InvertMatrix(1.0)", "-o", "negative.aseprite")
    assert (tmp_path / "negative.aseprite").read_bytes() == indexed("ffffff 1fbfbf 7fdfdf")
    refusal = spritedye("outline", "art.ase", "--add", 1, "-o", "art.ase", "--overwrite", status=1)
    assert "layers" in refusal.stderr
    assert (tmp_path / "art.ase").read_bytes() == indexed("000000 e04040 802020")


def test_the_key_stays_and_a_new_speed_keeps_the_layers(spritedye, tmp_path):
    def art(ground, robe, key_entry, durations):
        first = [ase.palette(key_entry), ase.layer("ground"), ase.layer("robe")]
        first += [ase.cel(0, draw(ground)), ase.cel(1, draw(robe))]
        return ase.build((1, 1), first, [ase.link(1, 0)], durations=durations)

    (tmp_path / "art.ase").write_bytes(art("ff00ff", "00ff00", "ff00ff", [70, 90]))
    (tmp_path / "art.dye").write_text("[variant new]\neffects=InvertMatrix(1)\n")
    words = ("art.ase", "--key", "#ff00ff", "--fps", 5)

    spritedye("matrix", *words, "-e", "InvertMatrix(1)", "-o", "out.ase")
    spritedye("bake", *words, "-r", "art.dye", "--format", "same", "-o", ".")

    for name in "out.ase", "art-new.ase":
        made = (tmp_path / name).read_bytes()
        assert [time for time, _ in ase.take_apart(made)[1]] == [200, 200]
        cels = [ase.cel_bytes(body).hex() for body in ase.chunks_of(made, ase.CEL)[:2]]
        assert cels == ["ff00ffff", "ff00feff"]
        assert ase.palette_colors(ase.chunks_of(made, ase.PALETTE)[0]) == ["ff00ffff"]


def test_a_sheet_becomes_a_new_file_of_one_layer(spritedye, tmp_path, swap, show):
    save(tmp_path / "walk.png", draw("e04040 802020"))
    spritedye("bake", "walk.png", *SWAP, "--frame", "1x1", "--format", "aseprite", "-o", ".")
    made = (tmp_path / "walk-green.aseprite").read_bytes()
    assert len(ase.chunks_of(made, ase.LAYER)) == 1
    assert_plays(show(made), [draw("40e040"), draw("208020")])


def test_an_atlas_has_the_durations_and_tags(spritedye, tmp_path, swap):
    runs = ase.tags(('say "hi"', 0, 0, 0, 0), ("walk", 0, 2, 2, 3))
    first = [ase.layer("art"), runs, ase.cel(0, draw("e04040"))]
    frames = [first, [ase.cel(0, draw("802020"), x=1)], []]
    (tmp_path / "hero.ase").write_bytes(ase.build((2, 1), *frames, durations=[50, 60, 70]))

    done = spritedye("bake", "hero.ase", *SWAP, "--atlas", "-o", "out")

    assert done.stdout.split() == ["out/hero-green.png", "out/hero-green.json"]
    assert_plays(tmp_path / "out/hero-green.png", [draw("40e040 - - 208020 - -")])
    atlas = json.loads((tmp_path / "out/hero-green.json").read_text())
    assert list(atlas["frames"]) == ["0", "1", "2"]
    assert atlas["frames"]["1"] == {
        "frame": {"x": 2, "y": 0, "w": 2, "h": 1},
        "rotated": False,
        "trimmed": False,
        "spriteSourceSize": {"x": 0, "y": 0, "w": 2, "h": 1},
        "sourceSize": {"w": 2, "h": 1},
        "duration": 60,
    }
    assert (atlas["meta"]["image"], atlas["meta"]["size"]) == ("hero-green.png", {"w": 6, "h": 1})
    assert atlas["meta"]["frameTags"] == [
        {"name": 'say "hi"', "from": 0, "to": 0, "direction": "forward"},
        {"name": "walk", "from": 0, "to": 2, "direction": "pingpong", "repeat": "3"},
    ]
    assert atlas["animations"]["walk"] == ["0", "1", "2", "1"]
    spritedye("bake", "hero.ase", *SWAP, "--atlas", "--format", "gif", "-o", "out", status=2)


def test_the_hero_as_an_aseprite_file_gives_the_artists_own_variants(
    shared, spritedye, tmp_path, show
):
    def cells(path):
        return [cell for row in np.vsplit(load(path), 4) for cell in np.hsplit(row, 8)]

    sheets = [cells(shared / f"lpc/{name}.png") for name in HERO_LAYERS]
    frames = [[ase.cel(*numbered) for numbered in enumerate(cels)] for cels in zip(*sheets)]
    frames[0][:0] = map(ase.layer, HERO_LAYERS)
    (tmp_path / "hero.aseprite").write_bytes(ase.build((64, 64), *frames))
    words = ("bake", "hero.aseprite", "-r", shared / "lpc/hero.dye", "--variant", "mage", "-o", ".")

    for kind in ("apng", "gif", "aseprite"):
        spritedye(*words, "--format", kind)

    (expected,) = (shared / "lpc/expected").glob("*mage.png")
    layered = show((tmp_path / "hero-mage.aseprite").read_bytes())
    for path in (tmp_path / "hero-mage.png", tmp_path / "hero-mage.gif", layered):
        assert_plays(path, cells(expected))
