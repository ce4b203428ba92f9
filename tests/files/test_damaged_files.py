"""Files that are cut short or lie about their sizes are refused by name, in little memory."""

import resource
import struct
import zlib

import pytest

import aseprite_files as ase
from animations import apng, gif, gif_frame, header, packed, png
from pictures import draw

DOT = draw("e04040")
COLORS = "000000 111111 222222 333333"
PATCH = (DOT, 0, 0, (1, 10), 0, 0)
LAYER = ase.layer("art")
BOMB = zlib.compress(bytes(1 << 24))

WHOLE = {
    "PNG": apng((1, 1), PATCH, PATCH),
    "GIF": gif((1, 1), COLORS, gif_frame([[1]]), gif_frame([[2]])),
    "Aseprite": ase.build((1, 1), [LAYER, ase.cel(0, DOT)], [ase.link(0, 0)]),
}


def patched(data, at, layout, *values):
    return data[:at] + struct.pack(layout, *values) + data[at + struct.calcsize(layout) :]


def with_cel(width, height, data):
    body = ase.cel_head(0, 2) + struct.pack("<HH", width, height) + data
    return ase.build((1, 1), [LAYER, (ase.CEL, body)])


LIES = {
    "png bomb": (png(header(1, 1), ("IDAT", BOMB)), "too many pixels"),
    "large png, few rows": (png(header(2048, 4096), ("IDAT", BOMB), ("tEXt", bytes(40000))), "PNG"),
    "apng count": (apng((1, 1), PATCH, count=2**31 - 1), "number of frames"),
    "apng place": (apng((1, 1), PATCH, (DOT, 2**32 - 1, 0, (1, 10), 0, 0)), "does not fit"),
    "apng size": (apng((16000, 16000), PATCH), "too few pixels"),
    "apng bomb": (
        png(
            header(1, 1),
            ("acTL", struct.pack(">II", 1, 0)),
            ("IDAT", packed(DOT)),
            ("fcTL", struct.pack(">5I6x", 0, 1, 1, 0, 0)),
            ("fdAT", bytes(4) + BOMB),
        ),
        "too many pixels",
    ),
    "gif screen": (gif((65535, 65535), COLORS, gif_frame([[1]])), "32,768"),
    "gif frame": (patched(WHOLE["GIF"], 38, "<HH", 16000, 16000), "too few pixels"),
    "gif frames": (gif((16000, 16000), COLORS, *[gif_frame([[1]])] * 9), "268 million"),
    "gif without frames": (gif((1, 1), COLORS), "too few pixels"),
    "aseprite size": (ase.build((65535, 65535), [LAYER]), "32,768"),
    "aseprite frames": (patched(WHOLE["Aseprite"], 6, "<H", 65535), "cut short"),
    "aseprite chunks": (patched(WHOLE["Aseprite"], 140, "<I", 2**32 - 1), "damaged"),
    "aseprite chunk size": (patched(WHOLE["Aseprite"], 144, "<I", 0), "damaged"),
    "aseprite cel size": (with_cel(65535, 65535, zlib.compress(bytes(4))), "too few pixels"),
    "aseprite bomb": (with_cel(1, 1, BOMB), "too many pixels"),
    "aseprite link": (ase.build((1, 1), [LAYER, ase.link(0, 0)]), "damaged"),
    "aseprite layer": (ase.build((1, 1), [LAYER, ase.cel(1, DOT)]), "damaged"),
    "aseprite level": (ase.build((1, 1), [LAYER, ase.layer("lost", level=1)]), "damaged"),
    "aseprite mode": (ase.build((1, 1), [ase.layer("odd", blend=19)]), '"odd"'),
    "aseprite tiles": (
        ase.build((1, 1), [ase.layer("map", tileset=1), ase.tilemap(0, [[1]])]),
        "not in this file",
    ),
    "aseprite palette": (
        ase.build(
            (1, 1), [LAYER, (ase.PALETTE, struct.pack("<3I8x", 2**32 - 1, 0, 2**32 - 2))]
        ),
        "damaged",
    ),
}


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))


@pytest.mark.parametrize("cap", [None, pytest.param(cap_memory, marks=pytest.mark.native)])
@pytest.mark.parametrize("lie", LIES)
def test_lies_are_refused(show, tmp_path, lie, cap):
    data, cause = LIES[lie]
    message = show(data, status=1, preexec_fn=cap).stderr
    assert "art: " in message and cause in message
    assert not (tmp_path / "shown.png").exists()


@pytest.mark.parametrize("kind", WHOLE)
def test_a_file_cut_anywhere_is_refused(show, kind):
    assert show(WHOLE[kind]).exists()
    for length in [*range(8, len(WHOLE[kind]), 7), len(WHOLE[kind]) - 1]:
        assert f"This {kind} file is cut short" in show(WHOLE[kind][:length], status=1).stderr


@pytest.mark.parametrize("name, advice", [("art.kra", "Krita"), ("sheet.json", "PNG sheet")])
def test_other_formats_say_what_to_save_instead(spritedye, tmp_path, name, advice):
    (tmp_path / name).write_bytes(b'{"frames": {}}' if "json" in name else b"PK\3\4" + bytes(60))
    assert advice in spritedye("lightness", name, "-o", "out.png", status=1).stderr
