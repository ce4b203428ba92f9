"""A PNG comes out as it went in: indices, depth, table, chunks and colours under alpha 0."""

import numpy as np
import pytest
from PIL import Image

from animations import SWAP, header, packed, png, png_chunks, table, write_ramps
from pictures import assert_same, draw, load, save


def without_table(path):
    return [chunk for chunk in png_chunks(path) if chunk[0] != "PLTE"]


def jasc(path):
    return bytes(int(number) for number in path.read_text().split()[3:])


def test_indices_depth_and_order_stay(spritedye, tmp_path, fault):
    fault("index-order")
    palettes = ("-p", "normal.pal", "-p", "shiny.pal")
    spritedye("bake", "order.png", "full.png", *palettes, "-o", "out")
    spritedye("recolor", "order.png", *palettes, "-o", "one.png")

    for name, made in [("order", "out/order-shiny"), ("full", "out/full-shiny"), ("order", "one")]:
        assert without_table(tmp_path / f"{made}.png") == without_table(tmp_path / f"{name}.png")
        assert dict(png_chunks(tmp_path / f"{made}.png"))["PLTE"] == jasc(tmp_path / "shiny.pal")


@pytest.mark.parametrize(
    "name, base, ramp, expected",
    [
        ("dup", "dn", "ds", "70a080 101010 f0f0f0 303040"),
        ("pad", "pn", "ps", "70a080 201030 40e040 70a080"),
        ("zero", "zn", "zs", "- 000000 40e040 -"),
    ],
)
@pytest.mark.parametrize("more", [(), ("--rgba",), ("--format", "gif")])
def test_the_index_decides(spritedye, tmp_path, fault, name, base, ramp, expected, more):
    fault("duplicate-indices")
    spritedye("bake", f"{name}.png", "-p", f"{base}.pal", "-p", f"{ramp}.pal", *more, "-o", "out")
    (made,) = (tmp_path / "out").iterdir()
    assert_same(made, draw(expected))
    if "--rgba" not in more:
        assert Image.open(made).tobytes() == Image.open(tmp_path / f"{name}.png").tobytes()


def indexed(colors, *chunks):
    """Four pixels of two bits."""
    pixels = ("IDAT", packed([[0b00_01_01_10]]))
    return png(header(4, 1, 2, 3), ("PLTE", table(colors)), ("tRNS", b"\0"), *chunks, pixels)


def test_a_table_that_matches_nothing_suggests_by_index(spritedye, tmp_path):
    (tmp_path / "art.png").write_bytes(indexed("000000 111111 222222"))
    write_ramps(tmp_path, normal="ff00ff e04040 222222", shiny="ff00ff 40e040 208020")
    words = ("bake", "art.png", "-p", "normal.hex", "-p", "shiny.hex", "-o", "out")

    assert "--by-index" in spritedye(*words).stderr
    assert spritedye(*words, "--by-index").stderr == ""
    assert_same(tmp_path / "out/art-shiny.png", draw("- 40e040 40e040 208020"))


def test_a_mask_that_splits_an_index_moves_only_its_pixels(spritedye, tmp_path):
    (tmp_path / "art.png").write_bytes(indexed("000000 e04040 802020 123456"))
    save(tmp_path / "mask.png", draw("- ffffff - ffffff"))
    recipe = "[part a]\nlayers=*\nmask=@mask.png\nbase=#e04040 #802020\nramp.b=#40e040 #208020\n"
    (tmp_path / "art.dye").write_text("[spritedye]\nversion=1\n" + recipe)

    spritedye("bake", "art.png", "-r", "art.dye", "-o", ".")

    assert_same(tmp_path / "art-b.png", draw("- 40e040 e04040 208020"))
    indices = list(Image.open(tmp_path / "art-b.png").tobytes())
    assert indices in ([0, 1, 4, 2], [0, 4, 1, 2])


def test_an_effect_keeps_the_indices(spritedye, tmp_path):
    (tmp_path / "art.png").write_bytes(indexed("000000 e04040 802020"))
    spritedye("matrix", "art.png", "-e", "InvertMatrix(1.0)", "-o", "out.png")
    assert without_table(tmp_path / "out.png") == without_table(tmp_path / "art.png")
    assert_same(tmp_path / "out.png", draw("- 1fbfbf 1fbfbf 7fdfdf"))


def test_the_key_stays_in_the_table(spritedye, tmp_path):
    data = png(header(2, 1, 8, 3), ("PLTE", table("ff00ff e04040")), ("IDAT", packed([[0, 1]])))
    (tmp_path / "art.png").write_bytes(data)
    write_ramps(tmp_path, red="ff00ff e04040", green="000000 40e040")
    spritedye("bake", "art.png", *SWAP, "--key", "#ff00ff", "-o", ".")
    assert without_table(tmp_path / "art-green.png") == without_table(tmp_path / "art.png")
    assert_same(tmp_path / "art-green.png", draw("ff00ff 40e040"))


def notes(path):
    pixels = ("IHDR", "PLTE", "tRNS", "IDAT", "IEND")
    return [chunk for chunk in png_chunks(path) if chunk[0] not in pixels]


@pytest.mark.parametrize("more", [(), ("--rgba",)])
def test_offsets_and_states_are_kept(spritedye, tmp_path, fault, more):
    fault("png-chunks")
    spritedye("bake", "grab.png", "icon.dmi", *SWAP, *more, "-o", "out")
    spritedye("bake", "icon.dmi", *SWAP, *more, "--format", "same", "-o", "out")
    spritedye("snap", "grab.png", *SWAP, "-o", "snapped.png")
    spritedye("snap", "icon.dmi", *SWAP, "-o", "snapped.dmi")
    spritedye("snap", "grab.png", *SWAP, "-o", "snapped.dmi", status=2)

    assert [name for name, _ in notes(tmp_path / "grab.png")] == ["pHYs", "grAb"]
    for made in ("out/grab-green.png", "snapped.png"):
        assert notes(tmp_path / made) == notes(tmp_path / "grab.png")
    for made in ("out/icon-green.png", "out/icon-green.dmi", "snapped.dmi"):
        assert notes(tmp_path / made) == notes(tmp_path / "icon.dmi") != []


def test_only_safe_chunks_go_along_and_only_at_the_same_size(spritedye, tmp_path, swap):
    pixels = ("IDAT", packed(draw("e04040 802020")))
    chunks = [("saFe", b"1"), ("unSF", b"2"), pixels, ("tEXt", b"a\0b")]
    (tmp_path / "art.png").write_bytes(png(header(2, 1), *chunks))

    spritedye("bake", "art.png", *SWAP, "--rgba", "-o", ".")
    spritedye("bake", "art.png", *SWAP, "--frame", "1x1", "--format", "apng", "-o", "cut")

    kept = [name for name, _ in png_chunks(tmp_path / "art-green.png")]
    assert kept == ["IHDR", "saFe", "IDAT", "tEXt", "IEND"]
    assert not {"saFe", "tEXt"} & set(dict(png_chunks(tmp_path / "cut/art-green.png")))


@pytest.mark.parametrize("more", [(), ("--rgba",)])
def test_colour_under_alpha_0_is_recoloured_too(spritedye, tmp_path, fault, more):
    fault("hidden-colour")
    spritedye("bake", "bleed.png", *SWAP, *more, "-o", ".")
    spritedye("recolor", "bleed.png", *SWAP, "-o", "one.png")
    spritedye("matrix", "bleed.png", "-e", "IdentityMatrix()", "-o", "same.png")

    expected = draw("40e04000 40e040ff f0f0f0ff f0f0f000").tolist()
    assert load(tmp_path / "bleed-green.png").tolist() == expected
    assert load(tmp_path / "one.png").tolist() == expected
    assert load(tmp_path / "same.png").tolist() == load(tmp_path / "bleed.png").tolist()


def test_more_hidden_colours_than_a_table_holds_are_kept(spritedye, tmp_path, swap):
    pixels = np.random.default_rng(0).integers(1, 100, (20, 20, 4)) * [1, 1, 1, 0]
    pixels[0, 0] = draw("e04040")
    save(tmp_path / "art.png", pixels)
    spritedye("bake", "art.png", *SWAP, "-o", ".")
    pixels[0, 0] = draw("40e040")
    assert (load(tmp_path / "art-green.png") == pixels).all()


def test_a_picture_that_is_decoded_meanwhile_gives_the_same_bytes(spritedye, tmp_path):
    rows = np.random.default_rng(0).integers(0, 256, (1030, 8, 4))
    save(tmp_path / "large.png", rows.repeat(128, axis=1))
    for jobs in (1, 3):
        spritedye(
            "matrix", "large.png", "-e", "IdentityMatrix()", "--jobs", jobs, "-o", f"{jobs}.png"
        )
    assert (tmp_path / "1.png").read_bytes() == (tmp_path / "3.png").read_bytes()
    assert_same(tmp_path / "3.png", tmp_path / "large.png")
