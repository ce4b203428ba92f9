"""Builds PNG, APNG and GIF files byte by byte, and plays files through Pillow."""

import struct
import zlib

import numpy as np
from PIL import Image, ImageSequence

from pictures import assert_same, rgba

RED, GREEN = "e04040 802020", "40e040 208020"
SWAP = ("-p", "red.hex", "-p", "green.hex")


def write_ramps(folder, **ramps):
    for name, colors in (ramps or {"red": RED, "green": GREEN}).items():
        (folder / f"{name}.hex").write_text("\n".join(colors.split()) + "\n")


def play(path):
    """The whole frames of a file, their durations, and its loop count if it has one."""
    with Image.open(path) as image:
        loop = image.info.get("loop")
        shown = [
            (np.array(frame.convert("RGBA")), frame.info.get("duration"))
            for frame in ImageSequence.Iterator(image)
        ]
    return [pixels for pixels, _ in shown], [duration for _, duration in shown], loop


def assert_plays(path, expected, within=0):
    frames = play(path)[0]
    assert len(frames) == len(expected)
    for frame, picture in zip(frames, expected):
        assert_same(frame, picture, within)


def png(*chunks):
    def seal(kind, data):
        body = kind.encode() + data
        return struct.pack(">I", len(data)) + body + struct.pack(">I", zlib.crc32(body))

    return b"\x89PNG\r\n\x1a\n" + b"".join(seal(*chunk) for chunk in [*chunks, ("IEND", b"")])


def png_chunks(path):
    data, at, chunks = path.read_bytes(), 8, []
    while at < len(data):
        length, kind = struct.unpack_from(">I4s", data, at)
        chunks.append((kind.decode(), data[at + 8 : at + 8 + length]))
        at += length + 12
    return chunks


def header(width, height, depth=8, kind=6):
    return "IHDR", struct.pack(">IIBB3x", width, height, depth, kind)


def packed(pixels):
    return zlib.compress(b"".join(b"\0" + bytes(np.ravel(row).astype(np.uint8)) for row in pixels))


def table(colors):
    return b"".join(bytes(rgba(color)[:3]) for color in colors.split())


def apng(size, *patches, plays=0, count=None, before=(), kind=6):
    """Each patch is its pixels, x, y, delay as a fraction, disposal and blending."""
    animation = ("acTL", struct.pack(">II", count or len(patches), plays))
    chunks, number = [header(*size, kind=kind), animation, *before], 0
    for pixels, x, y, delay, disposal, blend in patches:
        place = (len(pixels[0]), len(pixels), x, y)
        chunks.append(("fcTL", struct.pack(">5I2H2B", number, *place, *delay, disposal, blend)))
        if any(name == "IDAT" for name, _ in chunks):
            number += 1
            chunks.append(("fdAT", struct.pack(">I", number) + packed(pixels)))
        else:
            chunks.append(("IDAT", packed(pixels)))
        number += 1
    return png(*chunks)


def gif_frame(indices, x=0, y=0, delay=10, disposal=1, clear=None, colors=None, interlaced=False):
    """Tables have four colours. Each pixel is a code of eight bits after one that resets LZW."""
    flags = disposal << 2 | (clear is not None)
    control = b"\x21\xf9\x04" + struct.pack("<BHBx", flags, delay, clear or 0)
    kind = (0x81 if colors else 0) | (0x40 if interlaced else 0)
    place = b"," + struct.pack("<4HB", x, y, len(indices[0]), len(indices), kind)
    if interlaced:
        indices = indices[::8] + indices[4::8] + indices[2::4] + indices[1::2]
    codes = b"".join(bytes([2, 128, index]) for row in indices for index in row)
    return control + place + table(colors or "") + b"\x07" + codes + b"\x01\x81\x00"


def gif(size, colors, *frames, repeats=None):
    screen = b"GIF89a" + struct.pack("<HHBxx", *size, 0x81) + table(colors)
    if repeats is not None:
        screen += b"\x21\xff\x0bNETSCAPE2.0\x03\x01" + struct.pack("<Hx", repeats)
    return screen + b"".join(frames) + b";"
