"""What a run leaves in a GIMP image, and that it loses nothing that was there."""

import shutil

import pytest
from PIL import Image

from gimp_runner import quote
from pictures import assert_same, draw, save
from places import WITCH

RECIPE = "[part cloth]\nlayers=robe\nbase=#00ff00\nramp.red=#ff0000\nramp.blue=#0000ff\n"
ROBE = f"""(define image (new-image 2 1))
    (define robe (add-layer image "robe.png" "robe"))
    (define hat (add-layer image "hat.png" "hat"))
    (define (recolor variant)
      (dye "recolor" image robe variant {quote(f"--recipe-text '{RECIPE}'")}))
    (define (paint-on layer) (gimp-drawable-fill layer FILL-WHITE))
    (select-layer image robe)"""


@pytest.fixture(autouse=True)
def art(tmp_path):
    save(tmp_path / "robe.png", draw("00ff00 -"))
    save(tmp_path / "hat.png", draw("- 808080"))


@pytest.mark.parametrize("precision", ["U8", "U16"])
def test_a_result_replaces_its_earlier_one_and_the_art_stays_selected(gimp, precision):
    said = gimp(
        f"""{ROBE}
        (if (equal? "{precision}" "U16")
            (gimp-image-convert-precision image PRECISION-U16-NON-LINEAR))
        (recolor "red") (recolor "blue")
        (save-xcf image "made.xcf")
        (set! image (load-image "made.xcf"))
        (set! robe (layer-named image "robe"))
        (recolor "red")
        (say "results" (caddr (car (tree image))))
        (say "selected" (map name-of (selected-layers image)))"""
    )
    assert said["results"] == [["red", True], ["blue", False]]
    assert said["selected"] == ["robe"]
    assert "painted on" not in said.log


def test_a_result_that_was_painted_on_is_kept_and_named(gimp, tmp_path):
    said = gimp(
        f"""{ROBE}
        (paint-on (recolor "red"))
        (recolor "red")
        (say "results" (caddr (car (tree image))))
        (save-layer (layer-named image "red (painted on)") "kept.png")"""
    )
    assert said["results"] == [["red", True], ["red (painted on)", False]]
    assert_same(tmp_path / "kept.png", draw("ffffff ffffff"))
    assert '"red" has been painted on' in said.log


def test_results_that_the_artist_renamed_or_an_older_release_made_are_kept(gimp):
    said = gimp(
        f"""{ROBE}
        (gimp-item-set-name (recolor "red") "red to keep")
        (gimp-item-attach-parasite (recolor "red") (list "spritedye-result" 1 "1"))
        (select-layer image (recolor "red"))
        (recolor "red")
        (say "results" (map car (caddr (car (tree image)))))
        (say "selected" (map name-of (selected-layers image)))"""
    )
    assert said["results"] == ["red", "red (earlier)", "red to keep"]
    assert said["selected"] == ["hat"]


def test_the_result_of_an_indexed_image_is_indexed_when_it_can_be(gimp, tmp_path):
    said = gimp(
        f"""{ROBE}
        (gimp-image-convert-indexed image 0 0 255 FALSE FALSE "")
        (define red (recolor "red"))
        (define faint (dye "matrix" image robe "OpacityMatrix(0.5)" ""))
        (say "indexed" (map (lambda (layer) (= (car (base-type (image-of layer))) INDEXED))
                            (list red faint)))
        (save-visible (image-of red) "red.png")"""
    )
    assert said["indexed"] == [True, False]
    assert_same(tmp_path / "red.png", draw("ff0000 808080"))


@pytest.mark.parametrize("saved", ["image", "(car (gimp-image-duplicate image))"])
def test_a_stored_recipe_follows_a_layer_through_renames(gimp, spritedye, tmp_path, saved):
    save(tmp_path / "hat.png", draw("- 00ff00"))
    save(tmp_path / "red.png", draw("ff0000 -"))
    gimp(
        f"""{ROBE}
        (define copy (add-layer image "red.png" "red"))
        (gimp-item-set-visible copy FALSE)
        (dye "learn" image robe copy "")
        (gimp-item-set-name robe "gown")
        (gimp-item-set-name hat "robe")
        (save-xcf {saved} "renamed.xcf")"""
    )
    spritedye("recolor", "renamed.xcf", "--variant", "red", "-o", "out.png")
    assert_same(tmp_path / "out.png", draw("ff0000 00ff00"))


def test_saving_an_xcf_keeps_its_selection_and_ignores_it(gimp, spritedye, tmp_path):
    gimp(
        f"""{ROBE}
        (gimp-image-select-rectangle image CHANNEL-OP-REPLACE 1 0 1 1)
        (save-xcf image "in.xcf")"""
    )
    words = ["--layer", "robe", "--in-place", "-e", "InvertMatrix(1)"]
    spritedye("matrix", "in.xcf", *words, "-o", "out.xcf")
    said = gimp(
        """(define image (load-image "out.xcf"))
        (say "bounds" (cdr (gimp-selection-bounds image)))
        (say "channels" (length (channels image)))
        (save-visible image "out.png")"""
    )
    assert said == {"bounds": [1, 0, 2, 1], "channels": 0}
    assert_same(tmp_path / "out.png", draw("ff00ff 808080"))


@pytest.mark.parametrize("options", [[], ["--new-image"], ["--all-variants"]])
def test_an_input_is_not_replaced_by_a_new_image(spritedye, shared, tmp_path, options):
    original = WITCH / "witch.xcf" if options else shared.parent / "faults/indexed-xcf/idx.xcf"
    shutil.copy(original, tmp_path / "in.xcf")
    words = ["in.xcf", "-r", WITCH / "witch.dye", *options, "-o", "in.xcf", "--overwrite"]
    assert "in.xcf" in spritedye("recolor", *words, status=1).stderr
    assert (tmp_path / "in.xcf").read_bytes() == original.read_bytes()


def test_the_colormap_of_an_indexed_image_is_its_table(gimp, spritedye, tmp_path):
    twice_green = Image.frombytes("P", (3, 1), bytes([2, 0, 1]))
    twice_green.putpalette(bytes.fromhex("00ff00 808080 00ff00"))
    twice_green.save(tmp_path / "in.png")
    (tmp_path / "new.hex").write_text("ff0000\n0000ff\nffffff\n")
    gimp('(save-xcf (load-image "in.png") "in.xcf")')
    spritedye("recolor", "in.xcf", "--by-index", "-p", "new.hex", "-o", "out.png")
    assert_same(tmp_path / "out.png", draw("ffffff ff0000 0000ff"))
