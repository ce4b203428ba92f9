"""Soft parts, against the rule P + the sum of w (recoloured P - P) worked out here."""

import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from pictures import assert_same, draw, load, save

INVERT = "InvertMatrix()"
TWO_PARTS = f"""[part dress]
soft-mask=@dress.png
[part trim]
soft-mask=@trim.png
[variant v]
part.dress={INVERT}
part.trim=TintMatrix("#00ff00")
"""


def grey(levels, alpha=255):
    levels = np.asarray(levels)
    return np.dstack([levels, levels, levels, np.broadcast_to(alpha, levels.shape)])


def test_weights_are_grey_times_alpha_and_add_up_to_one_at_most(spritedye, tmp_path):
    random = np.random.default_rng(15)
    art = random.integers(0, 256, (9, 2500, 4))
    levels = random.integers(0, 256, (4, 9, 2500)) * (random.random((4, 9, 2500)) < 0.8)
    save(tmp_path / "art.png", art)
    save(tmp_path / "dress.png", grey(levels[0], levels[1]))
    save(tmp_path / "trim.png", grey(levels[2], levels[3]))
    (tmp_path / "r.dye").write_text(TWO_PARTS)
    spritedye("bake", "art.png", "-r", "r.dye", "-o", ".")
    spritedye("recolor", "art.png", "-r", "r.dye", "-o", "one.png")

    dress, trim = levels[0] * levels[1] / 255**2, levels[2] * levels[3] / 255**2
    scale = np.maximum(dress + trim, 1)
    assert (scale > 1).sum() > 100
    rgb = art[..., :3]
    exact = rgb + (dress / scale)[..., None] * (255 - 2 * rgb)
    exact += (trim / scale)[..., None] * (rgb * [0, 1, 0] - rgb)
    baked = load(tmp_path / "art-v.png")
    assert np.abs(baked[..., :3] - exact)[art[..., 3] > 0].max() < 0.51
    assert (baked[..., 3] == art[..., 3]).all()
    assert_same(tmp_path / "one.png", baked)


@pytest.mark.parametrize(
    "effects",
    [
        "colorize(300, 39)",
        "lightness()",
        'gradient("#102", "#a33", "#fda")',
        'outline("#f00", fill=(1.3, 0.3, 0.3))',
        "HueMatrix(90) * OpacityMatrix(0.5)",
        'dye("#1a2050") | ContrastMatrix(1.2)',
    ],
)
def test_every_effect_fades_with_the_weight(bake, tmp_path, effects):
    art = "de9e41 7a4841 808080 00ff00 fbe3b080"
    recipe = f"[part a]\nsoft-mask=@m.png\nanchor=#de9e41\n[variant v]\npart.a={effects}\n"
    save(tmp_path / "m.png", draw(*(f"{level * 3} " * 5 for level in ("ff", "33", "00"))))
    whole, fifth, none = bake(recipe, a=[art] * 3)["v"].astype(int)
    assert (none == draw(art)[0]).all() and np.abs(whole - none).max() > 50
    assert np.abs(fifth - (none + (whole - none) / 5)).max() <= 0.5


def test_a_soft_part_with_a_base_takes_only_its_colours(bake, tmp_path):
    save(tmp_path / "m.png", draw("ffffff 333333 ffffff 000000"))
    made = bake(
        "[part art]\nsoft-mask=@m.png\nbase=#ff0000\nramp.blue=#0000ff\n",
        art="ff0000 ff0000 00ff00 ff0000",
    )
    assert_same(made["blue"], draw("0000ff cc0033 00ff00 ff0000"))


def test_what_soft_parts_leave_goes_to_the_other_parts(bake, tmp_path):
    save(tmp_path / "m.png", draw("ffffff 333333 000000"))
    made = bake(
        "[part a]\nsoft-mask=@m.png\n[part b]\nbase=#ff0000\nramp.blue=#0000ff\n"
        f"[variant v]\npart.a={INVERT}\npart.b=blue\n",
        art="ff0000 ff0000 ff0000",
    )
    assert_same(made["v"], draw("00ffff 0033ff 0000ff"))


def test_a_layer_can_be_the_mask_and_is_then_no_art(bake):
    made = bake(
        f"[part art]\nsoft-mask=team\n[variant v]\npart.art={INVERT}\n",
        art="000000 000000 000000",
        team="ffffff ffffff33 -",
    )
    assert_same(made["v"], draw("ffffff 333333 000000"))


def write_16_bits(path, pixels):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = struct.pack(">IIBBBBB", len(pixels), 1, 16, 6, 0, 0, 0)
    row = zlib.compress(b"\0" + np.array(pixels, ">u2").tobytes())
    chunks = chunk(b"IHDR", header) + chunk(b"IDAT", row) + chunk(b"IEND", b"")
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + chunks)


def read_one_pixel_of_16_bits(path):
    """With nothing above it or to its left, a pixel is stored as it is under every filter."""
    data = path.read_bytes()
    assert data[24:26] == bytes([16, 6])
    packed, at = b"", 8
    while at < len(data):
        length, kind = struct.unpack(">I4s", data[at : at + 8])
        packed += data[at + 8 : at + 8 + length] * (kind == b"IDAT")
        at += length + 12
    return np.frombuffer(zlib.decompress(packed)[1:9], ">u2").astype(int)


@pytest.mark.parametrize("words", ["recolor -o art-v.png", "bake -o .", "bake --atlas -o ."])
def test_art_and_masks_of_16_bits_keep_their_precision(spritedye, tmp_path, words):
    write_16_bits(tmp_path / "art.png", [[1000, 20001, 40002, 65535]])
    write_16_bits(tmp_path / "m.png", [[12345, 12345, 12345, 65535]])
    (tmp_path / "r.dye").write_text(f"[part art]\nsoft-mask=@m.png\n[variant v]\npart.art={INVERT}")
    spritedye(*words.split(), "art.png", "-r", "r.dye")
    rgb = np.array([1000, 20001, 40002])
    exact = rgb + 12345 / 65535 * (65535 - 2 * rgb)
    assert np.abs(read_one_pixel_of_16_bits(tmp_path / "art-v.png")[:3] - exact).max() < 1


@pytest.mark.parametrize("team", ["0202c6", "ff2900", "ffe800", "ffffff"])
def test_the_masks_of_widelands_work_as_they_are(spritedye, tmp_path, shared, team):
    folder = shared / "painted/widelands"
    (tmp_path / "r.dye").write_text(
        "[part team]\nsoft-mask=@{folder}/{name}_pc.png\n[variant v]\n"
        f'part.team=TintMatrix("#{team}") * SaturationMatrix(0, desat=(0.299, 0.587, 0.114))\n'
    )
    spritedye("bake", folder, "-r", "r.dye", "-o", "out")
    made = sorted(path.name for path in (tmp_path / "out").iterdir())
    assert made == ["player_position_menu-v.png", "walk_e_2-v.png"]
    for name in ("player_position_menu", "walk_e_2"):
        art, mask = load(folder / f"{name}.png") * 1.0, load(folder / f"{name}_pc.png") / 255
        luma = art[..., :3] @ [0.299, 0.587, 0.114] / 255
        colored = luma[..., None] * list(bytes.fromhex(team))
        art[..., :3] += (mask[..., 0] * mask[..., 3])[..., None] * (colored - art[..., :3])
        assert_same(tmp_path / f"out/{name}-v.png", art.round(), within=1)


@pytest.fixture
def expressions(tmp_path):
    """Two pictures of one character, each with a mask of its own."""
    for name, mask in (("smile", "ffffff 000000"), ("frown", "000000 ffffff")):
        save(tmp_path / f"art/{name}.png", draw("000000 000000"))
        save(tmp_path / f"recipes/masks/{name}.png", draw(mask))
    (tmp_path / "recipes/r.dye").write_text(
        f"[part hair]\nsoft-mask=@masks/{{name}}.png\n[variant v]\npart.hair={INVERT}\n"
    )
    return ["bake", "art", "-r", "recipes/r.dye", "-o", "out"]


def test_each_expression_has_its_own_mask(spritedye, tmp_path, expressions):
    spritedye(*expressions)
    assert_same(tmp_path / "out/smile-v.png", draw("ffffff 000000"))
    assert_same(tmp_path / "out/frown-v.png", draw("000000 ffffff"))


def test_a_sprite_without_its_mask_is_unmatched(spritedye, tmp_path, expressions):
    (tmp_path / "recipes/masks/smile.png").unlink()
    assert 'has no mask for part "hair"' in spritedye(*expressions, status=1).stderr
    spritedye(*expressions, "--unmatched", "copy")
    assert_same(tmp_path / "out/smile-v.png", draw("000000 000000"))


def test_a_mask_of_the_wrong_size_is_refused(bake, tmp_path):
    save(tmp_path / "m.png", draw("ffffff ffffff ffffff"))
    assert not bake(
        f"[part a]\nsoft-mask=@m.png\n[variant v]\npart.a={INVERT}", status=1, a="ff0000"
    )
    assert 'mask of part "a" is 3 x 1 pixels, but the sprite is 1 x 1' in bake.done.stderr


def test_an_empty_mask_matches_nothing(bake, tmp_path):
    save(tmp_path / "m.png", draw("000000"))
    assert not bake(
        f"[part a]\nsoft-mask=@m.png\n[variant v]\npart.a={INVERT}", status=1, a="ff0000"
    )
    assert "No part matches" in bake.done.stderr


def test_a_mask_of_one_frame_serves_every_frame(bake, tmp_path):
    save(tmp_path / "m.png", draw("ffffff 000000"))
    recipe = f"[part art]\nsoft-mask=@m.png\n[variant v]\npart.art={INVERT}\n"
    made = bake(recipe, "--frame", "2x1", art="000000 000000 0000ff 0000ff")
    assert_same(made["v"], draw("ffffff 000000 ffff00 0000ff"))


@pytest.mark.parametrize("key", ["mask", "soft-mask"])
def test_layers_that_are_frames_take_a_row_of_masks(bake, tmp_path, key):
    Image.fromarray(np.uint8([[255, 0, 0, 255]])).save(tmp_path / "m.png")
    recipe = f"[part p]\nlayers=*\n{key}=@m.png\n[variant v]\npart.p={INVERT}\n"
    made = bake(recipe, "--layers-as-frames", "--strip", a="000000 000000", b="0000ff 0000ff")
    assert_same(made["v"], draw("ffffff 000000 0000ff ffff00"))
