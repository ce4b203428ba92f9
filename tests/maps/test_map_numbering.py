"""A manifest in the folder is input: its numbers stay, and a bad one is left alone."""

import json
import shutil
from pathlib import Path

import pytest

from map_scene import Scene
from map_shader import IndexMap
from pictures import assert_same, draw, save

SAMPLE = Path(__file__).parent / "version-1"

FIRST = """
[part hair]
base=#aa0000 #bb0000
ramp.raven=#111111 #222222
ramp.gone=#333333 #444444
[variant dark]
part.hair=raven
[variant odd]
part.hair=gone | InvertMatrix(1)
"""

# A new part, entry, ramp and variant each come before the old ones.
SECOND = """
[part boots]
base=#0000aa
ramp.tan=#ccaa77
[part hair]
base=#990000 #bb0000 #aa0000
ramp.gold=#ffee00 #ffdd00 #ffcc00
ramp.raven=#000000 #222222 #111111
[variant rich]
part.hair=gold
part.boots=tan
[variant dark]
part.hair=raven
"""


@pytest.fixture
def sprite(spritedye, tmp_path):
    return Scene(spritedye, tmp_path, FIRST, hair="aa0000 bb0000 123456")


def grow(sprite):
    sprite.change(SECOND, boots="- - - - 0000aa", hair="654321 990000 aa0000 123456 -")


def assert_extends(new, old):
    """Every number of the old manifest means the same in the new."""
    for key in ["rows", "pages"]:
        assert len(new[key]) >= len(old[key])
    assert new["rows"][: len(old["rows"])] == old["rows"]
    for page, before in zip(new["pages"], old["pages"]):
        assert page[: len(before)] == before
    for name, part in old["parts"].items():
        assert new["parts"][name]["pages"] == part["pages"]
        assert part["ramps"].items() <= new["parts"][name]["ramps"].items()
    assert list(new["variants"])[: len(old["variants"])] == list(old["variants"])
    for name, rows in old["variants"].items():
        assert new["variants"][name][: len(rows)] == rows


@pytest.mark.parametrize("options", [[], ["--encoding", "grey", "--width", 16]])
def test_old_planes_draw_the_same_with_the_new_palette(sprite, options):
    old = sprite.index(*options)
    grow(sprite)
    new = sprite.index(*options[:2])

    assert_extends(new, old)
    assert_same(new.draw("rich"), draw("654321 ffee00 ffcc00 123456 ccaa77"))
    assert_same(new.draw("dark"), draw("654321 000000 111111 123456 0000aa"))

    new.planes, new.manifest["sprites"] = old.planes, old["sprites"]
    assert_same(new.draw("dark"), draw("111111 222222 123456"))
    assert_same(new.draw("odd"), draw("cccccc bbbbbb 123456"))
    assert_same(new.draw("rich"), draw("ffcc00 ffdd00 123456"))


def test_running_again_writes_the_same_bytes(sprite):
    for options in [[], ["--encoding", "grey"], ["--split"]]:
        sprite.index(*options)
        files = sprite.files()
        sprite.index(*options)
        assert sprite.files() == files


def test_renumber_gives_what_an_empty_folder_gives(sprite, tmp_path):
    sprite.index()
    grow(sprite)
    sprite.index("--renumber")
    files = sprite.files()

    shutil.rmtree(tmp_path / "map")
    assert "gone" not in sprite.index()["parts"]["hair"]["ramps"]
    assert sprite.files() == files


def test_edited_ramps_and_effects_keep_their_rows(sprite):
    old = sprite.index()
    sprite.change(
        FIRST.replace("#111111", "#0000ff").replace("Invert", "Identity").replace("(1", "(")
    )
    new = sprite.index()

    assert new.manifest == old.manifest
    assert_same(new.draw("dark"), draw("0000ff 222222 123456"))
    assert_same(new.draw("odd"), draw("333333 444444 123456"))


def test_a_variant_that_gains_effects_leaves_the_ramps_row_alone(sprite):
    sprite.index()
    sprite.change(FIRST.replace("=raven\n", "=raven\neffects=InvertMatrix(1)\n"))
    new = sprite.index()

    assert_same(new.draw("dark"), draw("eeeeee dddddd edcba9"))
    assert_same(new.draw("base", hair="raven"), draw("111111 222222 123456"))


def test_a_part_spills_onto_a_further_page(sprite):
    old = sprite.index()
    base = [f"00{number:02x}01" for number in range(256)]
    ramp = [f"ff{number:02x}02" for number in range(256)]
    recipe = f"[part hair]\nbase={' '.join(base)}\nramp.raven={' '.join(ramp)}\n"
    sprite.change(recipe, hair=" ".join(base))
    new = sprite.index()

    assert new["parts"]["hair"]["pages"] == [0, 2]
    assert new["pages"][0][:2] == old["pages"][0]
    assert_same(new.draw("base", hair="raven"), draw(" ".join(ramp)))
    assert_same(new.draw("base", hair="gone"), draw(" ".join(base)))


def test_a_manifest_as_an_editor_saves_it_reads_the_same(sprite, tmp_path):
    sprite.index()
    files = sprite.files()
    manifest = json.loads(files["s.json"]) | {"note": {"by": ["a tool"]}}
    for optional in ["encoding", "columns", "rows", "sprites"]:
        del manifest[optional]
    manifest["pages"] = [[color.upper() for color in page] for page in manifest["pages"]]
    text = json.dumps(manifest, indent="\t").replace("\n", "\r\n")
    (tmp_path / "map/s.json").write_bytes(text.encode("utf-8-sig"))

    sprite.index()
    assert sprite.files() == files


@pytest.mark.parametrize(
    "change, cause",
    [
        ({"version": 3}, "version 3"),
        ({"version": None}, "not a manifest"),
        ({"encoding": "jpeg"}, '"encoding"'),
        ({"encoding": "grey"}, '"strip"'),
        ({"palette": "../s.palette.png"}, '"palette"'),
        ({"pages": [["aa0000ff", "red"], []]}, '"pages"'),
        ({"pages": [["aa0000ff"] * 257, []]}, '"pages"'),
        ({"rows": [0, 0, 0, 2, 0]}, '"rows"'),
        ({"parts": {"hair": {"pages": [0, 0], "ramps": {"base": [0, 0]}}}}, '"parts"'),
        ({"parts": {"hair": {"pages": [0], "ramps": {"base": [-1]}}}}, '"parts"'),
        ({"variants": {"base": [0]}}, '"variants"'),
        ({"variants": {"base": [3, 0]}}, '"variants"'),
        ({"variants": {"dark": [1, 3]}}, '"variants"'),
        ({"sheets": {"s": ["/tmp/s.png"]}}, '"sheets"'),
        ({"sheets": {}}, '"sprites"'),
        ({"colors": ["red"]}, '"colors"'),
        ("", "not a manifest"),
        ('{"version": 1, "pages": [[', "JSON at line 1"),
        ('{"version": 1}\n{"version": 1}', "more text"),
        ("[" * 100000, "nested"),
        ("[/*]*/" * 100000, "nested"),
        ('[ // "\n' + "[" * 100000, "nested"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_manifest_is_named_and_left_alone(sprite, tmp_path, change, cause):
    manifest = sprite.index().manifest
    text = change if isinstance(change, str) else json.dumps(manifest | change)
    (tmp_path / "map/s.json").write_text(text)

    message = sprite.refuse()
    assert cause in message and "map/s.json" in message and "--renumber" in message
    assert sprite.index("--renumber").manifest == manifest


def test_a_wrong_palette_is_refused_and_a_missing_one_made_anew(sprite, tmp_path):
    sprite.index()
    files = sprite.files()
    save(tmp_path / "map/s.palette.png", draw("000000"))
    assert "should be 4 x 5" in sprite.refuse()

    (tmp_path / "map/s.palette.png").unlink()
    sprite.index()
    assert "s.palette.png is missing" in sprite.done.stderr
    assert sprite.files() == files


@pytest.mark.parametrize("encoding", ["packed", "grey"])
def test_files_of_version_1_can_be_added_to(spritedye, tmp_path, encoding):
    """The samples stand for files that users already have, so they are never made again."""
    shutil.copytree(SAMPLE / encoding, tmp_path / "map")
    old = IndexMap(tmp_path / "map/s.json")
    assert_same(old.draw("frost"), SAMPLE / "frost.png", within=1)

    recipe = "[part hair]\nbase=#010101\nramp.new=#020202\n[part veil]\nbase=#030303\n"
    sprite = Scene(spritedye, tmp_path, recipe, hair="010101 -", veil="- 030303")
    new = sprite.index("--encoding", encoding)
    assert_extends(new, old)
    assert_same(new.draw("new"), draw("020202 030303"))

    new.planes, new.manifest["sprites"] = old.planes, old["sprites"]
    assert_same(new.draw("frost"), SAMPLE / "frost.png", within=1)
