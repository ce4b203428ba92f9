"""The short cuts of large bakes give the right files, in memory that does not grow."""

import subprocess

import numpy as np
import pytest
from PIL import Image

from pictures import assert_same, save
from places import PROGRAM
from sheets import assert_all_whole, draw_sheet, write_recipe, write_sheets


def with_fixed_colors(pixels, count):
    """Adds colours that no ramp has, to the first pixels."""
    fixed = np.arange(count, dtype="<u4") | 0xFF800000
    pixels.reshape(-1, 4)[:count] = fixed.view(np.uint8).reshape(-1, 4)
    return pixels


@pytest.mark.parametrize(
    "n_fixed, options, mode",
    [(235, [], "P"), (235, ["--rgba"], "RGBA"), (236, [], "RGBA"), (70000, [], "RGBA")],
)
def test_indexed_while_256_colors_hold_the_picture(spritedye, tmp_path, n_fixed, options, mode):
    save(tmp_path / "s.png", with_fixed_colors(draw_sheet(0, side=300), n_fixed))
    spritedye("bake", "s.png", "-r", write_recipe(tmp_path / "r.dye", 2), "-o", "out", *options)
    for variant in (1, 2):
        path = tmp_path / f"out/s-{variant}.png"
        with Image.open(path) as image:
            assert image.mode == mode
        assert_same(path, with_fixed_colors(draw_sheet(0, variant, side=300), n_fixed))


@pytest.mark.parametrize("n_fixed", [0, 300, 70000])
def test_strips(spritedye, tmp_path, n_fixed):
    def frames(variant):
        sheets = [draw_sheet(seed, variant, side=300) for seed in range(3)]
        return [sheets[0], with_fixed_colors(sheets[1], n_fixed), sheets[2]]

    paths = [save(tmp_path / f"f{i}.png", frame) for i, frame in enumerate(frames(0))]
    options = ["--stack", "--name", "walk", "--layers-as-frames", "--strip", "-o", "out"]
    spritedye("bake", *paths, "-r", write_recipe(tmp_path / "r.dye", 2), *options)
    for variant in (1, 2):
        assert_same(tmp_path / f"out/walk-{variant}.png", np.hstack(frames(variant)))


def test_variants_that_take_turns_to_hide_a_layer(spritedye, tmp_path):
    recipe = write_recipe(tmp_path / "r.dye", 4)
    sections = [f"[variant {n}]\npart.all={n}\n" + n % 2 * "hide=s1\n" for n in range(1, 5)]
    recipe.write_text(recipe.read_text() + "".join(sections))
    spritedye(
        "bake", *write_sheets(tmp_path, 2), "--stack", "--name", "x", "-r", recipe, "-o", "out"
    )
    for n in range(1, 5):
        bottom, top = draw_sheet(0, n), draw_sheet(1, n)
        expected = bottom if n % 2 else np.where(top[..., 3:] > 0, top, bottom)
        assert_same(tmp_path / f"out/x-{n}.png", expected)


def test_any_number_of_jobs_gives_the_same_bytes(spritedye, tmp_path):
    sheets = write_sheets(tmp_path, 12)
    recipe = write_recipe(tmp_path / "r.dye", 10)
    results = []
    for jobs in (1, 2, 9):
        folder = tmp_path / f"jobs{jobs}"
        folder.mkdir()
        words = ["bake", *sheets, "-r", recipe, "-o", "out", "--depfile", "deps", "--jobs", jobs]
        listed = spritedye(*words, cwd=folder).stdout
        results.append([(folder / name).read_bytes() for name in [*listed.split(), "deps"]])
    assert results[0] == results[1] == results[2]
    assert assert_all_whole(tmp_path / "jobs9/out") == 120


def peak_bytes(folder, sheets, n_variants, *options):
    """A child of Python would inherit its peak memory, so GNU time is the one to ask."""
    recipe = write_recipe(folder / "r.dye", n_variants)
    words = [PROGRAM, "bake", *sheets, "-r", recipe, "-o", folder / "out", "--jobs=2", *options]
    done = subprocess.run(["time", "--format=%M", *words], check=True, capture_output=True)
    return int(done.stderr) * 1024


@pytest.mark.native
@pytest.mark.parametrize("options", [[], ["--rgba"]])
def test_memory_holds_no_more_pictures_for_more_files(tmp_path, options):
    """Keeping even the indices of each sheet, or each variant's file, would take 10 MB more."""
    sheet = save(tmp_path / "s.png", np.tile(draw_sheet(0, side=128), (4, 4, 1)))
    copies = [f"copy{number}={sheet}" for number in range(60)]
    few = peak_bytes(tmp_path, copies[:6], 6, *options)
    assert peak_bytes(tmp_path, copies, 1, *options) < few + 4e6
    assert peak_bytes(tmp_path, copies[:1], 60 if options else 1000, *options) < few + 4e6
