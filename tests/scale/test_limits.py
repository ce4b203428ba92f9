"""Each limit is refused by name, within one second of the processor and 1 GB of memory."""

import resource
import struct
import zlib

import numpy as np
import pytest

from pictures import save
from sheets import write_recipe, write_sheets

pytestmark = pytest.mark.native

HEAD = "[spritedye]\nversion=1\n"


@pytest.fixture
def refusal(spritedye, tmp_path):
    """Gives the message of a run that must fail and write nothing."""
    write_sheets(tmp_path, 1)
    write_recipe(tmp_path / "one.dye", 1)

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
        resource.setrlimit(resource.RLIMIT_CPU, (1, 1))

    def run(*words, status=1):
        before = set(tmp_path.iterdir())
        done = spritedye(*words, status=status, preexec_fn=cap)
        assert set(tmp_path.iterdir()) == before
        return done.stderr

    return run


def write_png(path, width, height, rows, depth=8, color_type=6):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = struct.pack(">IIBBBBB", width, height, depth, color_type, 0, 0, 0)
    chunks = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows, 1)) + chunk(b"IEND", b"")
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + chunks)


@pytest.mark.parametrize(
    "width, height, cause",
    [
        (32769, 1, "32,768"),
        (1, 32769, "32,768"),
        (2**31 - 1, 2**31 - 1, "32,768"),
        (32768, 8193, "268 million"),
        (16384, 16384, "too few pixels"),
    ],
)
@pytest.mark.parametrize("role", [["huge.png", "-r", "one.dye"], ["s0.png", "-p", "huge.png"]])
def test_tiny_file_that_claims_a_huge_size(refusal, tmp_path, role, width, height, cause):
    write_png(tmp_path / "huge.png", width, height, bytes(100))
    message = refusal("bake", *role, "-o", "out")
    assert cause in message and "huge.png" in message


def test_picture_within_the_limits_but_not_the_memory(refusal, tmp_path):
    write_png(tmp_path / "huge.png", 16384, 16384, bytes(16384 * 2049), depth=1, color_type=0)
    assert "not enough memory" in refusal("bake", "huge.png", "-r", "one.dye", "-o", "out")


def test_strip_past_the_side(refusal):
    words = ["--expression", "HueMatrix(90)", "--from", "HueMatrix(0)", "--frames", 1025, "--strip"]
    assert "32,768" in refusal("matrix", "s0.png", *words, "-o", "out.png")


def test_baked_strip_past_the_side(refusal, tmp_path):
    for name in "ab":
        save(tmp_path / f"{name}.png", np.zeros((1, 16385, 4)))
    words = ["--stack", "--name", "x", "--layers-as-frames", "--strip", "-r", "one.dye"]
    assert "32,768" in refusal("bake", "a.png", "b.png", *words, "-o", "out")


def test_entries(refusal, tmp_path):
    colors = " ".join(f"#{number:06x}" for number in range(257))
    (tmp_path / "long.dye").write_text(f"{HEAD}[part all]\nbase={colors}\nramp.same={colors}\n")
    assert "limit of 256" in refusal("bake", "s0.png", "-r", "long.dye", "-o", "out")


def test_pages_limit_index_maps_but_not_baking(refusal, spritedye, tmp_path):
    numbers = np.arange(257 * 256, dtype="<u4") | 0xFF000000
    save(tmp_path / "many.png", numbers.view(np.uint8).reshape(257, 256, 4))
    assert "256" in refusal("index-map", "many.png", "-r", "one.dye", "-o", "out.png")
    spritedye("bake", "many.png", "-r", "one.dye", "-o", "out")


@pytest.mark.parametrize("n_parts", [17, 70])
def test_combinations(refusal, tmp_path, n_parts):
    parts = [f"[part {n}]\nbase=#0000{n:02x}\nramp.a=#f00\nramp.b=#0f0\n" for n in range(n_parts)]
    (tmp_path / "many.dye").write_text(HEAD + "".join(parts))
    assert "65,536" in refusal("bake", "s0.png", "-r", "many.dye", "--combinations", "-o", "out")


@pytest.mark.parametrize("line", ["ramp.{0}=#f00", "[variant {0}]\npart.all=base"])
def test_variants(refusal, tmp_path, line):
    lines = "\n".join(map(line.format, range(65537)))
    (tmp_path / "many.dye").write_text(f"{HEAD}[part all]\nbase=#000\n{lines}\n")
    assert "65,536" in refusal("bake", "s0.png", "-r", "many.dye", "-o", "out")


def test_frames(refusal):
    words = ["--expression", "HueMatrix(90)", "--from", "HueMatrix(0)", "--frames", 65537]
    message = refusal("matrix", "s0.png", *words, "-o", "out.png", status=2)
    assert "65536" in message.replace(",", "")


def test_frames_of_a_mesh(refusal, tmp_path):
    save(tmp_path / "dots.png", np.full((257, 256, 4), 255))
    assert "65,536" in refusal("extrude", "dots.png", "--frame", "1x1", "-o", "out.glb")


@pytest.mark.parametrize("option, name", [("--recipe", "big.dye"), ("--palette", "big.gpl")])
@pytest.mark.parametrize("size", [2**24 + 1, 2**32])
def test_file_size(refusal, tmp_path, option, name, size):
    with open(tmp_path / name, "wb") as sparse:
        sparse.truncate(size)
    message = refusal("bake", "s0.png", option, name, "-o", "out")
    assert "16 MiB" in message and name in message


@pytest.mark.parametrize("depth", [65, 10**6])
def test_nesting(refusal, tmp_path, depth):
    expression = "(" * depth + "HueMatrix(90)" + ")" * depth
    (tmp_path / "deep.dye").write_text(f"{HEAD}[variant deep]\neffects={expression}\n")
    assert "64" in refusal("bake", "s0.png", "-r", "deep.dye", "-o", "out")
