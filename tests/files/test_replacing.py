"""A result that replaces its input keeps all that the file had, or is refused."""

import numpy as np
import pytest
from PIL import Image

import aseprite_files as ase
from animations import SWAP, header, packed, png, png_chunks
from pictures import assert_same, draw, save

INVERT = ("-e", "InvertMatrix(1)")
IN_PLACE = ("--pattern", "{name}", "-o", ".", "--overwrite")
GREY, RGB, GREY_ALPHA, RGBA = 0, 2, 4, 6


def write_png(path, samples, depth, kind):
    path.write_bytes(png(header(1, 1, depth, kind), ("IDAT", packed([samples]))))


@pytest.mark.parametrize(
    "kind, samples, words, new_kind, expected",
    [
        (GREY, [0x10], INVERT, GREY, "efefef"),
        (GREY_ALPHA, [0x10, 0x80], INVERT, GREY_ALPHA, "efefef80"),
        (RGB, [0x10, 0x20, 0x30], INVERT, RGB, "efdfcf"),
        (RGBA, [0x10, 0x10, 0x10, 0xFF], INVERT, RGBA, "efefef"),
        (GREY, [0x10], ("-e", "TintMatrix('#f00')"), RGB, "100000"),
        (RGB, [0x10, 0x20, 0x30], ("-e", "OpacityMatrix(0.2)"), RGBA, "10203033"),
    ],
)
@pytest.mark.parametrize("depth", [8, 16])
def test_the_mode_widens_only_if_it_must(
    spritedye, tmp_path, kind, samples, words, new_kind, expected, depth
):
    path = tmp_path / "art.png"
    write_png(path, np.repeat(samples, depth // 8), depth, kind)
    spritedye("matrix", path, *words, "-o", path, "--overwrite")
    assert png_chunks(path)[0] == header(1, 1, depth, new_kind)
    if (depth, new_kind) == (16, GREY):
        assert np.array(Image.open(path)).tolist() == [[0xEFEF]]
    else:
        assert_same(path, draw(expected))


def assert_refused(spritedye, path, cause, *words):
    before = path.read_bytes()
    assert cause in spritedye(*words, status=1).stderr
    assert path.read_bytes() == before


def test_a_bake_does_not_drop_bits(spritedye, tmp_path, swap):
    write_png(tmp_path / "art.png", np.repeat([0xE0, 0x40, 0x40], 2), 16, RGB)
    assert_refused(spritedye, tmp_path / "art.png", "16 bits", "bake", "art.png", *SWAP, *IN_PLACE)


def test_a_full_table_is_given_up_only_when_asked(spritedye, tmp_path):
    image = Image.fromarray(np.uint8([[*range(256), 0]]), "P")
    image.putpalette(bytes(value for value in range(256) for _ in range(3)))
    image.save(tmp_path / "art.png")
    save(tmp_path / "mask.png", draw("000000 " * 256 + "ffffff"))
    recipe = "[part a]\nlayers=*\nmask=@mask.png\nbase=#000000\nramp.red=#ff0000\n"
    words = ("bake", "art.png", "--recipe-text", recipe, *IN_PLACE)

    assert_refused(spritedye, tmp_path / "art.png", "indexed", *words)
    spritedye(*words, "--rgba")
    assert Image.open(tmp_path / "art.png").getpixel((256, 0)) == (255, 0, 0, 255)


@pytest.mark.parametrize(
    "words",
    [
        ("bake", "art.ase", *SWAP, "--format", "same", "--strip", *IN_PLACE),
        ("outline", "art.ase", "--add", 1, "-o", "art.ase", "--overwrite"),
        ("recolor", "art.ase", *SWAP, "--layers-as-frames", "-o", "art.ase", "--overwrite"),
    ],
)
def test_an_aseprite_file_is_not_drawn_over(spritedye, tmp_path, swap, words):
    first = [ase.layer("art"), ase.cel(0, draw("e04040"))]
    (tmp_path / "art.ase").write_bytes(ase.build((1, 1), first, [ase.link(0, 0)]))
    assert_refused(spritedye, tmp_path / "art.ase", "layers", *words)


def test_an_earlier_result_is_no_source(spritedye, tmp_path, swap):
    (tmp_path / "art").mkdir()
    layers = [ase.layer("robe"), ase.layer("hat"), ase.cel(0, draw("e04040"))]
    (tmp_path / "art/hero.ase").write_bytes(ase.build((1, 1), layers))
    for _ in range(2):
        spritedye("bake", "art", *SWAP, "-o", "art", "--overwrite")
    assert_same(tmp_path / "art/hero-green.png", draw("40e040"))
