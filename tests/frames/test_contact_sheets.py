"""All the variants of a bake in one picture."""

import numpy as np
import pytest
from flipbook import BLUE, GREEN, RED, assert_plays, play, walk, write_animation, write_palettes

from pictures import assert_same, draw, save


@pytest.fixture
def palettes(tmp_path):
    return write_palettes(tmp_path, red=RED, green=GREEN, blue=BLUE)


def side_by_side(left, right):
    return np.hstack([left, np.zeros((len(left), 2, 4), np.uint8), right])


BOTH = [side_by_side(*pair) for pair in zip(walk(GREEN), walk(BLUE))]


def test_a_row_for_each_sprite(spritedye, tmp_path, palettes):
    save(tmp_path / "a.png", draw(f"{RED} {RED}"))
    save(tmp_path / "b.png", draw(RED))
    done = spritedye("bake", "a.png", "b.png", *palettes, "--contact-sheet", "all.png", "-o", "out")
    assert done.stdout.split()[4:] == ["all.png"]
    rows = [f"{GREEN} {GREEN} - - {BLUE} {BLUE}", *["- " * 10] * 2, f"- {GREEN} - - - - {BLUE} -"]
    assert_same(tmp_path / "all.png", draw(*rows))


@pytest.mark.parametrize("name", ["all.gif", "all.png"])
def test_it_plays_if_the_sprite_does(spritedye, tmp_path, palettes, name):
    write_animation(tmp_path / "walk.gif", walk(RED))
    done = spritedye("bake", "walk.gif", *palettes, "--contact-sheet", name, "--zoom", 3)
    assert done.stdout.split() == [name]
    assert_plays(tmp_path / name, [frame.repeat(3, 0).repeat(3, 1) for frame in BOTH])


def test_empty_cells_of_a_sheet_are_left_out(spritedye, tmp_path, palettes):
    save(tmp_path / "sheet.png", np.vstack([*walk(RED), draw("- - -")]))
    spritedye("bake", "sheet.png", "--frame", "3x1", *palettes, "--contact-sheet", "all.gif")
    assert_plays(tmp_path / "all.gif", BOTH, [100] * 3)


def test_a_tag_picks_the_frames(spritedye, tmp_path, shared):
    recipe = "[spritedye]\nversion=1\n[variant same]\neffects=IdentityMatrix()\n"
    words = ["bake", shared / "aseprite/layers_and_tags.aseprite", "--recipe-text", recipe]
    spritedye(*words, "--contact-sheet", "all.png", "--tag", "t1")
    for number, frame in zip((1, 2), play(tmp_path / "all.png")[0], strict=True):
        assert_same(frame, shared / f"aseprite/layers_and_tags_0{number}.png")
    assert "T1" in spritedye(*words, "--contact-sheet", "all.png", "--tag", "run", status=1).stderr


@pytest.mark.parametrize("words", [["--contact-sheet", "all.bmp"], ["--zoom", 2, "-o", "out"], []])
def test_wrong_options_are_refused_first(spritedye, words):
    spritedye("bake", "missing.png", *words, status=2)
