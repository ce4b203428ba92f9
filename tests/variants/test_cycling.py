"""Entries that rotate, as baked frames."""

import json

import pytest
from PIL import Image, ImageSequence

from pictures import assert_same, draw, load, save

A, B, C, D = "0000a0", "0000b0", "0000c0", "0000d0"
WATER = f"[part water]\nlayers=*\nbase={A} {B} {C} {D}\n"
AS_DRAWN = "[variant v]\n"


def play(path):
    """For each frame of a file, its row of colours and its duration."""
    with Image.open(path) as image:
        return [
            (frame.convert("RGB").tobytes().hex(" ", 3), frame.info.get("duration"))
            for frame in ImageSequence.Iterator(image)
        ]


@pytest.fixture
def bake(spritedye, tmp_path):
    """Bakes art.png, or another sprite, into the test's folder."""

    def run(recipe, *options, sprite="art.png", status=0):
        (tmp_path / "r.dye").write_text(recipe)
        return spritedye("bake", sprite, "-r", "r.dye", "-o", ".", *options, status=status)

    save(tmp_path / "art.png", draw(f"{A} {B} {C} {D}"))
    return run


@pytest.mark.parametrize(
    "cycle, rows, duration",
    [
        ("2-4 120ms", ["A B C D", "A D B C", "A C D B"], 120),
        ("4-2 120ms", ["A B C D", "A C D B", "A D B C"], 120),
        ("1 - 2, 50 MS", ["A B C D", "B A C D"], 50),
        ("3-4", ["A B C D", "A B D C"], 100),
        ("80ms", ["A B C D", "D A B C", "C D A B", "B C D A"], 80),
    ],
)
def test_a_still_picture_becomes_one_round(bake, tmp_path, cycle, rows, duration):
    bake(f"{WATER}cycle={cycle}\n{AS_DRAWN}")
    colors = str.maketrans({"A": A, "B": B, "C": C, "D": D})
    assert play(tmp_path / "art-v.png") == [(row.translate(colors), duration) for row in rows]


@pytest.mark.parametrize("indexed", [False, True])
@pytest.mark.parametrize("kind", ["apng", "gif"])
def test_the_colours_of_a_variant_rotate(bake, tmp_path, indexed, kind):
    if indexed:
        Image.fromarray(load(tmp_path / "art.png")[..., :3]).quantize(4).save(tmp_path / "art.png")
    bake(f"{WATER}ramp.lava=ff0000 ff8000 - -\ncycle=1-2\n", "--format", kind)
    assert play(tmp_path / f"art-lava.{kind.removeprefix('a')}") == [
        (f"ff0000 ff8000 {C} {D}", 100),
        (f"ff8000 ff0000 {C} {D}", 100),
    ]


def test_two_cycles_run_until_they_start_together(bake, tmp_path):
    slow = f"[part slow]\nlayers=*\nbase={A} {B}\ncycle=150ms\n"
    quick = f"[part quick]\nlayers=*\nbase={C} {D}\ncycle=50ms\n"
    bake(slow + quick + AS_DRAWN)
    slow_rows, quick_rows = [f"{A} {B}"] * 3 + [f"{B} {A}"] * 3, [f"{C} {D}", f"{D} {C}"] * 3
    assert play(tmp_path / "art-v.png") == [(f"{s} {q}", 50) for s, q in zip(slow_rows, quick_rows)]


def test_a_strip_an_atlas_and_a_contact_sheet_have_the_frames(bake, tmp_path):
    recipe = f"{WATER}cycle=1-2 70ms\n{AS_DRAWN}"
    bake(recipe, "--strip", "--contact-sheet", "all.png")
    assert_same(tmp_path / "art-v.png", draw(f"{A} {B} {C} {D} {B} {A} {C} {D}"))
    shown = play(tmp_path / "all.png")
    assert [duration for _, duration in shown] == [70, 70] and shown[0] != shown[1]

    bake(recipe, "--atlas")
    frames = json.loads((tmp_path / "art-v.json").read_text())["frames"].values()
    assert [(frame["frame"]["x"], frame["duration"]) for frame in frames] == [(0, 70), (4, 70)]


@pytest.mark.parametrize("last, jumps", [(100, False), (40, True)])
def test_an_animation_keeps_its_frames(bake, tmp_path, last, jumps):
    rows = [f"{A} {B} {mark}" for mark in ("111111", "222222", "333333")]
    first, *others = [Image.fromarray(draw(row)) for row in rows]
    first.save(tmp_path / "art.png", save_all=True, append_images=others, duration=[60, 40, last])
    done = bake(f"{WATER}cycle=1-2 100ms\n{AS_DRAWN}")
    assert play(tmp_path / "art-v.png") == [(rows[0], 60), (rows[1], 40), (f"{B} {A} 333333", last)]
    assert ("jump" in done.stderr) == jumps


@pytest.mark.parametrize(
    "recipe, message",
    [
        (f"{WATER}cycle=2-5\n", "cycles up to entry 5, but its base has only 4"),
        (f"{WATER}cycle=0-2\n", "is not a cycle"),
        (f"{WATER}cycle=fast\n", "is not a cycle"),
        (f"{WATER}cycle=60001ms\n", "limit of 60000ms"),
        ("[part water]\ncycle=100ms\n", "no entries to cycle"),
        (f"{WATER}cycle=997ms\n[part b]\nlayers=*\nbase=#111 #222\ncycle=991ms\n", "1,024 frames"),
    ],
)
def test_mistakes_are_named(bake, tmp_path, recipe, message):
    assert message in bake(recipe + AS_DRAWN, status=1).stderr
    assert not (tmp_path / "art-v.png").exists()
