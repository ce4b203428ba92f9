"""Builds Aseprite files, and takes them apart, from the format's description alone."""

import struct
import zlib

import numpy as np

from pictures import rgba

LAYER, CEL, TAGS, PALETTE, OLD_PALETTE, TILESET = 0x2004, 0x2005, 0x2018, 0x2019, 0x0004, 0x2023
VISIBLE, BACKGROUND, REFERENCE = 1, 8, 64
FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29


def text(name):
    return struct.pack("<H", len(name.encode())) + name.encode()


def layer(name, flags=VISIBLE, level=0, blend=0, opacity=255, group=False, tileset=None):
    kind = 1 if group else 0 if tileset is None else 2
    body = struct.pack("<3H4xHB3x", flags, kind, level, blend, opacity) + text(name)
    return LAYER, body + (b"" if tileset is None else struct.pack("<I", tileset))


def cel_head(number, kind, x=0, y=0, opacity=255, z=0):
    return struct.pack("<HhhBHh5x", number, x, y, opacity, kind, z)


def cel(number, pixels, raw=False, **place):
    pixels = np.asarray(pixels, np.uint8)
    data = pixels.tobytes() if raw else zlib.compress(pixels.tobytes())
    size = struct.pack("<HH", pixels.shape[1], pixels.shape[0])
    return CEL, cel_head(number, 0 if raw else 2, **place) + size + data


def link(number, frame, **place):
    return CEL, cel_head(number, 1, **place) + struct.pack("<H", frame)


def tilemap(number, tiles, **place):
    tiles = np.asarray(tiles, "<u4")
    masks = (FLIP_DIAGONAL - 1, FLIP_X, FLIP_Y, FLIP_DIAGONAL)
    body = struct.pack("<3H4I10x", tiles.shape[1], tiles.shape[0], 32, *masks)
    return CEL, cel_head(number, 3, **place) + body + zlib.compress(tiles.tobytes())


def tileset(number, *tiles):
    """Tile 0 is the empty one, and `tiles` follow it."""
    data = zlib.compress(np.array([np.zeros_like(tiles[0]), *tiles], np.uint8).tobytes())
    height, width = tiles[0].shape[:2]
    head = struct.pack("<3I2Hh14x", number, 6, len(tiles) + 1, width, height, 1) + text("tiles")
    return TILESET, head + struct.pack("<I", len(data)) + data


def palette(colors):
    entries = [bytes([0, 0, *rgba(color)]) for color in colors.split()]
    return PALETTE, struct.pack("<3I8x", len(entries), 0, len(entries) - 1) + b"".join(entries)


def old_palette(colors):
    entries = [bytes(rgba(color)[:3]) for color in colors.split()]
    return OLD_PALETTE, struct.pack("<HBB", 1, 0, len(entries) % 256) + b"".join(entries)


def tags(*runs):
    """Each run is a name, its first and last frame, its direction and how often it plays."""
    entries = [struct.pack("<HHBH10x", *numbers) + text(name) for name, *numbers in runs]
    return TAGS, struct.pack("<H8x", len(runs)) + b"".join(entries)


def build(size, *frames, depth=32, flags=1, clear=0, durations=None):
    """Each frame is a list of chunks."""
    body = b""
    for chunks, duration in zip(frames, durations or [100] * len(frames)):
        data = b"".join(struct.pack("<IH", len(part) + 6, kind) + part for kind, part in chunks)
        body += struct.pack("<I3H2xI", len(data) + 16, 0xF1FA, len(chunks), duration, len(chunks))
        body += data
    fields = (128 + len(body), 0xA5E0, len(frames), *size, depth, flags, 100, clear)
    return struct.pack("<I5HIH8xB", *fields).ljust(128, b"\0") + body


def take_apart(data):
    """The colour depth, and for each frame its duration and its chunks."""
    size, _, count, _, _, depth = struct.unpack_from("<I5H", data)
    assert size == len(data)
    frames, at = [], 128
    for _ in range(count):
        length, magic, n_chunks, duration = struct.unpack_from("<I3H", data, at)
        assert magic == 0xF1FA
        end, at, chunks = at + length, at + 16, []
        for _ in range(n_chunks):
            length, kind = struct.unpack_from("<IH", data, at)
            chunks.append((kind, data[at + 6 : at + length]))
            at += length
        assert at == end
        frames.append((duration, chunks))
    return depth, frames


def chunks_of(data, *kinds):
    return [body for _, chunks in take_apart(data)[1] for kind, body in chunks if kind in kinds]


def cel_bytes(body):
    return zlib.decompress(body[20:])


def palette_colors(body):
    return [body[at + 2 : at + 6].hex() for at in range(20, len(body), 6)]
