"""Recipes as people really write them, and as they get them wrong."""

import shutil

import pytest

from pictures import assert_same, draw
from places import ROOT

CLEAN = """[spritedye]
version=1

# a comment
[part hair]
base=#ff0000 #aabbcc
ramp.raven=#0000ff #11223380

[variant night]
part.hair=raven
"""
ART = "ff0000 aabbcc"

SAVED = {
    "bom": lambda text: "\ufeff" + text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\t\n"),
    "no last line break": str.rstrip,
    "upper case": lambda text: text.upper().replace("NIGHT", "night"),
    "indented": lambda text: text.replace("\n", " \n\t  "),
    "spaces round signs": lambda text: text.replace("=", " = ").replace("[part", "[ part "),
    "tabs": lambda text: text.replace(" ", "\t"),
    "no-break spaces": lambda text: text.replace(" #", "\u00a0#"),
    "commas": lambda text: text.replace(" #", ", #"),
    "semicolons": lambda text: text.replace(" #", ";#"),
    "bare hex": lambda text: text.replace("=#", "=").replace(" #", " "),
    "short hex": lambda text: text.replace("#aabbcc", "#abc"),
    "no header": lambda text: text[text.index("#") :],
}


@pytest.mark.parametrize("way", SAVED)
def test_ways_of_saving_give_one_result(bake, way):
    made = bake(SAVED[way](CLEAN), hair=ART)
    assert list(made) == ["night"]
    assert_same(made["night"], draw("0000ff 11223380"))


MISTAKES = [
    (CLEAN, "# nothing yet", ["r.dye is empty"]),
    ("base=", "bsae=", ["r.dye:6", '"bsae"', 'Did you mean "base"?']),
    ("ramp.raven", "rmap.raven", ["r.dye:7", 'Did you mean "ramp.NAME"?']),
    ("[variant", "[varient", ["r.dye:9", 'Did you mean "variant NAME"?']),
    ("hair=raven", "hair=ravne", ["r.dye:10", '"ravne"', 'Did you mean "raven"?']),
    ("part.hair", "part.hiar", ["r.dye:10", 'Did you mean "hair"?']),
    (" #11223380", "", ['"raven"', "length of 1", "base has 2"]),
    ("#aabbcc", "#aabbcg", ["r.dye:6", '"#aabbcg" is not a colour']),
    ("#aabbcc", "-", ["hole at entry 2"]),
    ("#aabbcc", "#ff0000", ["#ff0000 twice", '"raven"']),
    ("base=#ff0000 #aabbcc", "base=#000001 #000002", ["No part matches"]),
    ("base=#ff0000 #aabbcc", "base=" + "#000001 " * 257, ["257", "limit of 256"]),
    ("base=#ff0000 #aabbcc", "", ["no base"]),
    ("version=1", "version=3\nfuture=yes", ["version 3", "newer"]),
    ("# a comment", "[part HAIR]", ["line 4", "line 5"]),
    ("\n\n[variant", "\nBase=#000\n[variant", ["line 6", "line 8"]),
    ("# a comment", "[part cap]\nlayers=hair\nbase=#f00", ['"cap"', '"hair"', "#ff0000"]),
    ("[part hair]", "[part hair", ["r.dye:5", '"]"']),
    ("hair=raven", "hair=raven | colorise(1, 2)", ["r.dye:10", '"colorize"']),
    ("#0000ff #11223380", "@gone.gpl", ["r.dye:7", "gone.gpl"]),
    ("\n\n[variant", "\nanchor=#f00 #0f0\n[variant", ["r.dye:8", "one colour"]),
    ("\n\n[variant", "\npicks=1,2;3\n[variant", ["r.dye:8", '"1,2;3"', "X,Y"]),
    ("\n\n[variant", "\nsoftmask=m\n[variant", ["r.dye:8", 'Did you mean "soft-mask"?']),
    ("\n\n[variant", "\nmask=m\nsoft-mask=m\n[variant", ["r.dye:9", "two masks"]),
    ("\n\n[variant", "\nsoft-mask=@gone.png\n[variant", ["r.dye:8", "gone.png"]),
    ("version=1", "palette=", ["r.dye:2", "lists no colour"]),
    ("[variant night]", "[variant Night]\n[variant a/b]\n[variant A:B]", ["s-A_B.png"]),
]


@pytest.mark.parametrize("old, new, words", MISTAKES, ids=[case[1][:24] for case in MISTAKES])
def test_mistakes_are_named_and_nothing_is_written(bake, tmp_path, old, new, words):
    bake(CLEAN.replace(old, new), hair=ART, status=1)
    for word in words:
        assert word in bake.done.stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("encoding", ["utf-16", "latin-1"])
def test_other_encodings_are_named(bake, encoding):
    bake(CLEAN.replace("night", "nächt").encode(encoding), hair=ART, status=1)
    assert "r.dye" in bake.done.stderr and "UTF-8" in bake.done.stderr


def test_names_stay_text(bake, tmp_path):
    names = ["../up", 'a"b', "été 100%s", "C:\\new", '"x+y=(z)"']
    recipe = '[part hair]\nbase=#ff0000\nramp."a+b"=#0000ff\n' + "".join(
        f'[variant {name}]\npart.hair="a+b"\n' for name in names
    )
    made = bake(recipe, hair="ff0000")
    assert sorted(made) == sorted([".._up", "a_b", "été 100%s", "C__new", "x+y=(z)"])
    assert all((picture == draw("0000ff")).all() for picture in made.values())
    assert sorted(path.name for path in tmp_path.iterdir()) == ["hair.png", "out", "r.dye"]


@pytest.mark.parametrize("source", ["stored.xcf", "plain.xcf"])
def test_what_version_1_stored_still_opens(spritedye, tmp_path, source):
    frozen = ROOT / "tests/variants/version-1"
    recipe = ["--recipe", frozen / "every-key.dye"] if source == "plain.xcf" else []
    spritedye("bake", f"s={frozen / source}", *recipe, "-o", ".")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["s-day.png", "s-night.png"]
    assert_same(tmp_path / "s-day.png", draw("ffffff 200000 808080 00ffff 999999"))
    assert_same(tmp_path / "s-night.png", draw("efffff dfffff 00ff00 555555 7f7f7f"))


VERSION_2 = ROOT / "tests/variants/version-2"


def assert_is_the_night_of_version_2(path):
    """The cloak has a weight of a fifth, and the two frames differ in the water."""
    frame = "3050a0 101840 008000 c00000 800000 {} 46596d ffffff "
    assert_same(path, draw(frame.format("0000f0 0000a0") + frame.format("0000a0 0000f0")))


@pytest.mark.parametrize("source", ["stored.xcf", "art.png"])
def test_what_version_2_stored_still_opens(spritedye, tmp_path, source):
    recipe = ["--recipe", VERSION_2 / "every-key.dye"] if source == "art.png" else []
    done = spritedye("bake", f"s={VERSION_2 / source}", *recipe, "--strip", "-o", ".")
    assert "warning" not in done.stderr
    assert_is_the_night_of_version_2(tmp_path / "s-night.png")


@pytest.mark.parametrize(
    "way", ["bom", "crlf", "cr", "indented", "spaces round signs", "tabs", "commas", "bare hex"]
)
def test_ways_of_saving_version_2_give_one_result(spritedye, tmp_path, way):
    shutil.copytree(VERSION_2, tmp_path, dirs_exist_ok=True)
    text = (VERSION_2 / "every-key.dye").read_text()
    (tmp_path / "r.dye").write_bytes(SAVED[way](text).encode())
    spritedye("bake", "art.png", "-r", "r.dye", "--strip", "-o", ".")
    assert_is_the_night_of_version_2(tmp_path / "art-night.png")
