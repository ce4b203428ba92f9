"""The fit command. test_quality.py measures it on real sheets."""

import numpy as np
import pytest
from PIL import Image, ImageSequence

from pictures import assert_same, draw, load, save

# The second is nearest to the first grey too, but not by much.
SHADES = "808080 707070 "
FITTED = "888888 555555 "


@pytest.fixture
def greys(tmp_path):
    (tmp_path / "greys.hex").write_text("000000\n555555\n888888\nffffff\n")
    return "greys.hex"


def test_shades_that_touch_stay_apart(spritedye, greys, tmp_path):
    """Many pixels of another colour leave room for a little more error."""
    for row, fitted in [(SHADES, FITTED), ("808080 - 707070 ", "888888 - 888888 ")]:
        save(tmp_path / "art.png", draw(row + "- " + "e0e0e0 " * 8))
        spritedye("fit", "art.png", "--to", greys, "-o", "out.png")
        assert_same(tmp_path / "out.png", draw(fitted + "- " + "ffffff " * 8))


def test_alpha_and_the_key_stay(spritedye, greys, tmp_path):
    save(tmp_path / "art.png", draw("f0f0f080 - 101010 ff00ff"))
    spritedye("fit", "art.png", "--to", greys, "-o", "out.png")
    assert_same(load(tmp_path / "out.png")[:, :3], draw("ffffff80 - 000000"))
    save(tmp_path / "art.png", draw("f0f0f0 ff00ff"))
    spritedye("fit", "art.png", "--to", greys, "--key", "#ff00ff", "-o", "out.png")
    assert_same(tmp_path / "out.png", draw("ffffff ff00ff"))


def test_an_indexed_animation_keeps_its_form(spritedye, greys, tmp_path):
    frames = [Image.fromarray(np.array([row], np.uint8), "P") for row in ([1, 0], [0, 1])]
    for frame in frames:
        frame.putpalette([240, 240, 240, 16, 16, 16])
    frames[0].save(tmp_path / "a.gif", save_all=True, append_images=frames[1:], duration=[50, 200])
    spritedye("fit", "a.gif", "--to", greys, "-o", "out.gif")
    with Image.open(tmp_path / "out.gif") as image:
        assert np.array(image).tolist() == [[1, 0]]
        shown = [
            (np.array(frame.convert("L")).tolist(), frame.info["duration"])
            for frame in ImageSequence.Iterator(image)
        ]
    assert shown == [([[0, 255]], 50), ([[255, 0]], 200)]


def test_layers_as_frames(spritedye, greys, tmp_path):
    save(tmp_path / "a.png", draw("f0f0f0 -"))
    save(tmp_path / "b.png", draw("- 101010"))
    spritedye(
        "fit", "--stack", "a.png", "b.png", "--layers-as-frames", "--to", greys, "-o", "o.png"
    )
    assert_same(tmp_path / "o-001.png", draw("ffffff -"))
    assert_same(tmp_path / "o-002.png", draw("- 000000"))


def test_painted_art_takes_the_nearest_colors(spritedye, tmp_path):
    corners = np.array([[r, g, b, 255] for r in (0, 255) for g in (0, 255) for b in (0, 255)])[1:]
    (tmp_path / "p.hex").write_text("\n".join(bytes(c[:3].tolist()).hex() for c in corners))
    random = np.random.default_rng(0)
    clean = corners[random.integers(0, len(corners), (64, 64))]
    save(tmp_path / "art.png", abs(clean - random.integers(0, 16, clean.shape) * [1, 1, 1, 0]))
    spritedye("fit", "art.png", "--to", "p.hex", "-o", "out.png")
    assert_same(tmp_path / "out.png", clean)


def test_refusals(spritedye, tmp_path):
    save(tmp_path / "art.png", draw("808080"))
    assert "--to" in spritedye("fit", "art.png", "-o", "out.png", status=2).stderr
    done = spritedye("fit", "art.png", "--to", "lost.gpl", "-o", "out.png", status=1)
    assert "lost.gpl" in done.stderr and not (tmp_path / "out.png").exists()


def test_the_procedure_changes_the_layers_within_the_selection(gimp, greys, tmp_path):
    save(tmp_path / "under.png", draw("f0f0f0 f0f0f0 f0f0f0"))
    save(tmp_path / "over.png", draw("101010 - 101010"))
    gimp(
        """
        (define image (new-image 3 1))
        (define under (add-layer image "under.png" "under"))
        (define over (add-layer image "over.png" "over"))
        (gimp-image-select-rectangle image CHANNEL-OP-REPLACE 0 0 2 1)
        (dye "fit" image over "greys.hex" "")
        (save-layer under "under-fitted.png")
        (save-layer over "over-fitted.png")
        """
    )
    assert_same(tmp_path / "under-fitted.png", draw("ffffff ffffff f0f0f0"))
    assert_same(tmp_path / "over-fitted.png", draw("000000 - 101010"))
