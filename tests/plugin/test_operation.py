"""The GEGL operation, in the gegl program and as a filter in GIMP 3."""

import numpy as np
import pytest

from gimp_runner import MAJOR, quote
from pictures import assert_same, draw, load, save

OPERATION = "spritedye:effects"
EFFECTS = 'colorize(280, 60, 0.7) | HueMatrix(40) | gradient("#102", "#a33", "#fda")'

needs_gimp_3 = pytest.mark.skipif(MAJOR == "2", reason="only GIMP 3 has this: ./dev test --gimp3")


@pytest.fixture
def noise(tmp_path):
    return save(tmp_path / "noise.png", np.random.default_rng(1).integers(0, 256, (70, 300, 4)))


def test_gegl_gives_the_artists_picture(gegl, shared):
    made, _ = gegl(shared / "spacedust/water-lightness.png", OPERATION, effects="colorize(300, 39)")
    assert_same(made, shared / "spacedust/water-hue-300.png", within=1)


def test_gegl_gives_the_programs_pixels(gegl, spritedye, noise, tmp_path):
    spritedye("apply", noise, "--effects", EFFECTS, "-o", "right.png")
    assert_same(gegl(noise, OPERATION, effects=EFFECTS)[0], tmp_path / "right.png")


def test_a_mistake_is_told_and_changes_nothing(gegl, noise):
    made, said = gegl(noise, OPERATION, effects="colourise(1, 2)")
    assert "colorize" in said
    assert_same(made, noise)


@pytest.mark.skipif(MAJOR == "3", reason="only GIMP 2.10 lacks filters")
def test_gimp_2_refuses_a_filter(gimp, noise):
    said = gimp(
        """(define image (load-image "noise.png"))
        (say "error" (dye-error "lightness" image (top image) "--as-filter"))"""
    )
    assert "needs GIMP 3" in said["error"]


@needs_gimp_3
def test_a_filter_leaves_the_pixels_and_survives_saving(gimp, spritedye, noise, tmp_path):
    said = gimp(
        f"""(define image (load-image "noise.png"))
        (dye "apply" image (top image) {quote(EFFECTS)} "--as-filter")
        (save-xcf image "filtered.xcf")
        (set! image (load-image "filtered.xcf"))
        (say "layers" (length (layers image)))
        (save-visible image "shown.png")
        (for-each gimp-drawable-filter-delete
                  (vector->list (car (gimp-drawable-get-filters (top image)))))
        (save-visible image "bare.png")"""
    )
    spritedye("apply", noise, "--effects", EFFECTS, "-o", "right.png")
    assert said["layers"] == 1
    assert_same(tmp_path / "shown.png", tmp_path / "right.png", within=1)
    assert_same(tmp_path / "bare.png", noise)


@needs_gimp_3
@pytest.mark.parametrize("options", ["", "--in-place"])
def test_several_selected_layers(gimp, tmp_path, options):
    for name, row in {"a": "ff0000 - -", "b": "- 00ff00 -", "c": "- - 0000ff"}.items():
        save(tmp_path / f"{name}.png", draw(row))
    gimp(
        f"""(define image (new-image 3 1))
        (define (add name) (add-layer image (string-append name ".png") name))
        (define a (add "a")) (add "b") (define c (add "c"))
        (dye "matrix" image (vector a c) "InvertMatrix(1)" "{options}")
        (save-visible image "shown.png")"""
    )
    assert_same(load(tmp_path / "shown.png"), draw("00ffff 00ff00 ffff00"))
