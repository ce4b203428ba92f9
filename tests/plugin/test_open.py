"""Aseprite files in GIMP's File > Open."""

import shutil

import numpy as np
import pytest
from PIL import Image

from gimp_runner import quote
from pictures import assert_same, load, steps

PICTURES = {
    "background": 0,
    "basic-16x16": 0,
    "grayscale": 0,
    "tilemap": 0,
    "blend_normal": 2,
}


def as_seen(pixels):
    """Colours times alpha, since Aseprite rounds faint pixels coarsely and GIMP does not."""
    return np.dstack([pixels[..., :3] * (pixels[..., 3:] / 255), pixels[..., 3]]).round()


def test_gimp_shows_what_aseprite_shows(gimp, shared, tmp_path):
    files = {name: quote(shared / f"aseprite/{name}.aseprite") for name in PICTURES}
    gimp("".join(f'(save-visible (load-image {files[name]}) "{name}.png")' for name in files))
    for name, within in PICTURES.items():
        made, right = load(tmp_path / f"{name}.png"), load(shared / f"aseprite/{name}.png")
        assert np.abs(as_seen(made) - as_seen(right)).max() <= within, name


@pytest.mark.parametrize("mode", ["multiply", "overlay"])
def test_blend_modes_agree_over_opaque_pixels(gimp, shared, tmp_path, mode):
    gimp(
        f"""(define image (load-image {quote(shared / f"aseprite/blend_{mode}.aseprite")}))
        (save-visible image "shown.png")
        (save-layer (cadr (layers image)) "under.png")"""
    )
    is_opaque = load(tmp_path / "under.png")[..., 3] == 255
    apart = steps(tmp_path / "shown.png", shared / f"aseprite/blend_{mode}.png")
    assert is_opaque.sum() > 100 and apart[is_opaque].max() <= 2


def test_a_blend_mode_that_gimp_draws_differently_is_named(gimp, shared):
    said = gimp(f"(load-image {quote(shared / 'aseprite/blend_addition.aseprite')})")
    assert "GIMP lacks the blend mode of the layer" in said.log


def test_an_animation_is_a_sheet_that_keeps_its_frames(gimp, spritedye, shared, tmp_path):
    shutil.copy(shared / "aseprite/layers_and_tags.aseprite", tmp_path / "walk.ase")
    said = gimp(
        """(define image (load-image "walk.ase"))
        (say "size" (image-size image))
        (say "groups" (map length (tree image)))
        (save-xcf image "walk.xcf")"""
    )
    assert said["size"] == [4 * 16, 16] and 3 in said["groups"]

    spritedye("matrix", "walk.xcf", "-e", "IdentityMatrix()", "-o", "out.png")
    with Image.open(tmp_path / "out.png") as animation:
        assert animation.n_frames == 4
        for frame in range(4):
            animation.seek(frame)
            animation.convert("RGBA").save(tmp_path / "frame.png")
            right = load(shared / f"aseprite/layers_and_tags_0{frame + 1}.png")
            assert_same(tmp_path / "frame.png", right)


def test_a_file_that_is_cut_short_is_refused_by_name(gimp, shared, tmp_path):
    whole = (shared / "aseprite/basic-16x16.aseprite").read_bytes()
    (tmp_path / "cut.aseprite").write_bytes(whole[:200])
    said = gimp("""(say "error" (error-of (lambda () (load-image "cut.aseprite"))))""")
    assert "cut.aseprite" in said["error"]
