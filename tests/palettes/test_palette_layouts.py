"""Palettes that are laid out for the eye or for old hardware: wrapped, ruled, and of 6 bits."""

import numpy as np
import pytest

from pictures import assert_same, draw, rgba, save


def listed(done):
    return " ".join(line.removesuffix("ff") for line in done.stdout.split())


def test_a_wrapped_picture_is_one_list(spritedye, tmp_path):
    save(tmp_path / "old.png", draw("100000 200000 300000", "400000 - -"))
    save(tmp_path / "new.png", draw("001000 002000", "003000 004000").repeat(5, 0).repeat(5, 1))
    assert listed(spritedye("palette", "old.png", "--wrapped")) == "100000 200000 300000 400000"

    save(tmp_path / "art.png", draw("400000 300000 100000"))
    done = spritedye("bake", "art.png", "-p", "old.png", "-p", "new.png", "--wrapped", "-o", ".")
    assert len(done.stdout.split()) == 1
    assert_same(tmp_path / "art-new.png", draw("004000 003000 001000"))


def rule(cells, size, line, color, border):
    """Swatches of `size` pixels between lines that are `line` pixels thick."""
    pitch = size + line
    picture = np.full((len(cells) * pitch + line, len(cells[0]) * pitch + line, 4), rgba(color))
    for y, x in np.ndindex(cells.shape[:2]):
        picture[line + y * pitch :, line + x * pitch :][:size, :size] = cells[y, x]
    return picture if border else picture[line:-line, line:-line]


@pytest.mark.parametrize("size, line", [(8, 1), (3, 1), (16, 2)])
@pytest.mark.parametrize("border", [True, False])
@pytest.mark.parametrize(
    "rows",
    [
        ["e04040 802020", "40e040 208020"],
        ["e04040 e04040 802020"],
        ["000000 e04040 000000 000000 802020 ffffff"],
        ["000000 e04040 802020", "000000 40e040 000000"],
    ],
)
def test_grid_lines_are_no_swatches(spritedye, tmp_path, rows, size, line, border):
    save(tmp_path / "grid.png", rule(draw(*rows), size, line, "000000", border))
    assert listed(spritedye("palette", "grid.png")) == " ".join(rows)


def test_an_empty_row_between_grid_lines_is_dropped(spritedye, tmp_path):
    cells = draw("e04040 802020", "- -", "40e040 208020")
    save(tmp_path / "grid.png", rule(cells, 8, 1, "000000", True))
    assert listed(spritedye("palette", "grid.png")) == "e04040 802020 40e040 208020"


def test_a_stray_pixel_between_swatches_is_no_grid_line(spritedye, tmp_path):
    save(
        tmp_path / "stray.png",
        draw("e04040 " * 3 + "- - - -", "- - - 000000 - - -", "- " * 4 + "802020 " * 3),
    )
    assert "stray pixel" in spritedye("palette", "stray.png", status=1).stderr


def test_the_key_is_no_colour_of_the_art(spritedye, tmp_path):
    save(tmp_path / "art.png", draw("65ff00 802020 e04040"))
    assert listed(spritedye("palette", "art.png", "--art", "--key", "#65ff00")) == "e04040 802020"


VGA = bytes([0, 0, 0, 63, 63, 63, 63, 0, 0, 32, 16, 8]).ljust(768, b"\0")


def test_six_bits_are_suspected_but_never_assumed(spritedye, tmp_path):
    (tmp_path / "vga.pal").write_bytes(VGA)
    done = spritedye("palette", "vga.pal")
    assert listed(done).startswith("000000 3f3f3f")
    assert '"vga"' in done.stderr and "--input-format" in done.stderr

    done = spritedye("palette", "vga.pal", "--input-format", "vga")
    assert listed(done).startswith("000000 ffffff ff0000 824120") and done.stderr == ""


def test_six_bits_survive_a_round_trip_and_recolour(spritedye, tmp_path):
    (tmp_path / "vga.pal").write_bytes(VGA)
    spritedye("palette", "vga.pal", "--input-format", "vga", "-o", "wide.gpl")
    spritedye("palette", "wide.gpl", "--format", "vga", "-o", "again.pal")
    assert (tmp_path / "again.pal").read_bytes() == VGA

    (tmp_path / "blue.pal").write_bytes(VGA[:6] + bytes([0, 0, 63]) + VGA[9:])
    save(tmp_path / "art.png", draw("ff0000 824120"))
    spritedye("bake", "art.png", "-p", "vga.pal", "-p", "blue.pal", "--input-format=vga", "-o", ".")
    assert_same(tmp_path / "art-blue.png", draw("0000ff 824120"))


@pytest.mark.parametrize("data, message", [(b"\0\0\x40", "above 63"), (b"\0\0", "2 bytes")])
def test_what_is_no_vga_palette_is_refused(spritedye, tmp_path, data, message):
    (tmp_path / "x.pal").write_bytes(data)
    assert message in spritedye("palette", "x.pal", "--input-format=vga", status=1).stderr
