"""Every command takes frames, wherever they come from, and a colour that stands for transparent."""

import json
import resource
import struct

import numpy as np
import pytest
from flipbook import GREEN, RED, TIMES, assert_plays, play, walk, write_animation, write_palettes
from PIL import Image

from pictures import assert_same, draw, load, save

INVERTED = "1fbfbf 7fdfdf"
KEY = "65ff00"


@pytest.fixture
def to_green(tmp_path):
    return write_palettes(tmp_path, red=RED, green=GREEN)


def keyed(rows):
    return draw(*(row.replace("k", KEY) for row in rows))


def read_gltf(path):
    data = path.read_bytes()
    return json.loads(data[20 : 20 + struct.unpack_from("<I", data, 12)[0]])


@pytest.mark.parametrize("source", ["walk.png", "walk.gif"])
@pytest.mark.parametrize("result", ["out.png", "out.gif"])
def test_an_animation_stays_one(spritedye, tmp_path, to_green, source, result):
    write_animation(tmp_path / source, walk(RED))
    assert spritedye("recolor", source, *to_green, "-o", result).stdout == result + "\n"
    assert_plays(tmp_path / result, walk(GREEN))
    spritedye("matrix", source, "-e", "InvertMatrix()", "-o", result)
    assert_plays(tmp_path / result, walk(INVERTED))


@pytest.mark.parametrize("source", ["walk.png", "walk.gif"])
def test_an_animation_becomes_a_strip(spritedye, tmp_path, to_green, source):
    write_animation(tmp_path / source, walk(RED))
    spritedye("recolor", source, *to_green, "--strip", "-o", "out.png")
    assert_same(tmp_path / "out.png", np.hstack(walk(GREEN)))
    spritedye("matrix", source, "-e", "InvertMatrix()", "--strip", "-o", "out.png")
    assert_same(tmp_path / "out.png", np.hstack(walk(INVERTED)))


def test_an_animation_that_replaces_itself_keeps_its_frames(spritedye, tmp_path):
    path = write_animation(tmp_path / "walk.png", walk(RED))
    spritedye("matrix", path, "-e", "InvertMatrix()", "-o", path, "--overwrite")
    assert_plays(path, walk(INVERTED))


def test_frames_of_a_gif_are_numbered_when_asked_for_as_layers(spritedye, tmp_path, to_green):
    write_animation(tmp_path / "walk.gif", walk(RED))
    frames = ["walk.gif", "--layers-as-frames"]
    listed = spritedye("bake", *frames, *to_green, "-o", "out").stdout.split()
    assert [name[4:] for name in listed] == [f"walk-green-00{n}.png" for n in (1, 2, 3)]
    spritedye("recolor", *frames, *to_green, "-o", "green.png")
    spritedye("matrix", *frames, "-e", "InvertMatrix()", "--strip", "-o", "strip.png")
    for i, frame in enumerate(walk(GREEN)):
        assert_same(tmp_path / listed[i], frame)
        assert_same(tmp_path / f"green-00{i + 1}.png", frame)
    assert_same(tmp_path / "strip.png", np.hstack(walk(INVERTED)))


def test_layer_names_time_and_combine_frames(spritedye, tmp_path, to_green):
    names = ["a (80ms)", "b (250ms) (combine)", "c (120ms) (replace)"]
    paths = [save(tmp_path / f"{name}.png", frame) for name, frame in zip(names, walk(RED))]
    spritedye("recolor", "--stack", *paths, "--layers-as-frames", *to_green, "-o", "out.gif")
    first, second, third = walk(GREEN)
    assert_plays(tmp_path / "out.gif", [first, first + second, third])


def test_a_sheet_becomes_an_animation_only_when_asked(spritedye, tmp_path, to_green):
    def sheet(ramp):
        gap = draw("-")
        first, second, third = walk(ramp)
        return np.pad(np.hstack([first, gap, second, gap, third]), ((2, 2), (2, 2), (0, 0)))

    save(tmp_path / "sheet.png", sheet(RED))
    grid = ["sheet.png", *to_green, "--frame", "3x1", "--margin", 2, "--spacing", 1]
    spritedye("recolor", *grid, "-o", "out.png")
    assert_same(tmp_path / "out.png", sheet(GREEN))
    spritedye("recolor", *grid, "--fps", 20, "-o", "out.gif")
    assert_plays(tmp_path / "out.gif", walk(GREEN), [50] * 3)


def test_the_grid_of_a_real_sheet_is_guessed(spritedye, tmp_path, shared):
    body = shared / "lpc/body.png"
    spritedye("lightness", body, "--frame", "auto", "-o", "out.apng")
    frames, _ = play(tmp_path / "out.apng")
    assert len(frames) == 32
    assert (frames[9][..., 3] == load(body)[64:128, 64:128, 3]).all()


def test_animated_files_stack(spritedye, tmp_path, to_green):
    write_animation(tmp_path / "body.gif", walk(RED))
    write_animation(tmp_path / "hat.png", [np.roll(frame, 1, 1) for frame in walk(RED)])
    spritedye("recolor", "--stack", "body.gif", "hat.png", *to_green, "-o", "out.png")
    assert_plays(tmp_path / "out.png", [frame + np.roll(frame, 1, 1) for frame in walk(GREEN)])

    save(tmp_path / "still.png", walk(RED)[0])
    done = spritedye("lightness", "--stack", "body.gif", "still.png", "-o", "x.png", status=1)
    assert "number of frames" in done.stderr


def test_an_outline_stays_inside_its_frame(spritedye, tmp_path):
    write_animation(tmp_path / "walk.png", walk(RED)[::-1])
    done = spritedye("outline", "walk.png", "--add", 1, "-o", "out.png")
    rows = ["- 00ff00 e04040", "00ff00 802020 00ff00", "e04040 00ff00 -"]
    assert_plays(tmp_path / "out.png", [draw(row) for row in rows])
    assert "cut off" in done.stderr


def test_dye_takes_one_anchor_for_all_frames(spritedye, tmp_path):
    frames = [draw("e04040 e04040 802020"), draw("802020 802020 e04040"), draw("e04040 " * 3)]
    paths = [save(tmp_path / f"{i}.png", frame) for i, frame in enumerate(frames)]
    dye = ["-e", 'dye("#3366cc")', "--layers-as-frames", "--strip"]
    spritedye("apply", "--stack", *paths, *dye, "-o", "out.png")
    (row,) = load(tmp_path / "out.png")
    assert bytes(row[0]).hex() == "3366ccff"
    assert len({bytes(pixel) for pixel in row}) == 2


def test_an_effect_keeps_indices_and_hidden_colours(spritedye, tmp_path):
    image = Image.fromarray(np.array([[3, 0, 1]], np.uint8), "P")
    image.putpalette(bytes.fromhex("e04040 802020 123456 e04040"))
    image.save(tmp_path / "indexed.png")
    spritedye("matrix", "indexed.png", "-e", "InvertMatrix()", "-o", "out.png")
    with Image.open(tmp_path / "out.png") as result:
        assert (result.mode, list(result.tobytes())) == ("P", [3, 0, 1])
        assert bytes(result.getpalette()).hex() == "1fbfbf7fdfdfedcba91fbfbf"

    bleed = save(tmp_path / "bleed.png", draw("e0404000 e04040 f0f0f0 f0f0f000"))
    spritedye("matrix", bleed, "-e", "IdentityMatrix()", "-o", "out.png")
    assert (load(tmp_path / "out.png") == load(bleed)).all()


def test_the_key_is_no_art_and_comes_back(spritedye, tmp_path):
    save(tmp_path / "key.png", keyed(["k k k", "k e04040 k", "k k k"]))
    words = ["key.png", "--key", "#" + KEY, "-o"]

    spritedye("matrix", "-e", "InvertMatrix()", *words, "out.png")
    assert_same(tmp_path / "out.png", keyed(["k k k", "k 1fbfbf k", "k k k"]))
    spritedye("outline", "--add", 1, "--color", "#000", *words, "out.png")
    assert_same(tmp_path / "out.png", keyed(["k 000000 k", "000000 e04040 000000", "k 000000 k"]))
    spritedye("extrude", "--depth", 1, *words, "out.glb")
    box = read_gltf(tmp_path / "out.glb")["accessors"][0]
    assert (box["min"], box["max"]) == ([-0.5] * 3, [0.5] * 3)


def test_art_never_turns_into_the_key(spritedye, tmp_path):
    save(tmp_path / "key.png", keyed(["k e04040 802020"]))
    palettes = write_palettes(tmp_path, red=RED, lime=f"{KEY} 208020")
    spritedye("bake", "key.png", *palettes, "--key", KEY, "-o", "out")
    assert_same(tmp_path / "out/key-lime.png", keyed(["k 65ff01 208020"]))


def test_outline_has_two_keys(spritedye, tmp_path):
    save(tmp_path / "clear.png", draw("- ff00ff e04040"))
    spritedye("outline", "clear.png", "--key", "#f0f", "--color", "#000", "-o", "out.png")
    assert_same(tmp_path / "out.png", draw("- 000000 e04040"))

    save(tmp_path / "key.png", keyed(["k ff00ff e04040"]))
    keys = ["--key", KEY, "--outline-key", "#f0f"]
    spritedye("outline", "key.png", *keys, "--color", "none", "-o", "out.png")
    assert_same(tmp_path / "out.png", keyed(["k k e04040"]))


def test_a_mesh_takes_the_times_of_an_animation(spritedye, tmp_path):
    write_animation(tmp_path / "walk.gif", walk(RED))
    spritedye("extrude", "walk.gif", "-o", "walk.glb")
    gltf = read_gltf(tmp_path / "walk.glb")
    ends = [
        gltf["accessors"][each["input"]]["max"][0] for each in gltf["animations"][0]["samplers"]
    ]
    assert ends == pytest.approx(np.cumsum(TIMES) / 1000)


def test_frames_with_gaps_share_a_heightmap(spritedye, tmp_path):
    save(tmp_path / "sheet.png", draw("e04040 e04040 - 802020 802020 - f0f0f0 f0f0f0"))
    save(tmp_path / "heights.png", draw("000000 ffffff"))
    words = ["extrude", "sheet.png", "--frame", "2x1", "--heightmap", "heights.png", "--depth", 4]
    assert "--spacing" in spritedye(*words, "--margin", 3, "-o", "x.obj", status=1).stderr
    spritedye(*words, "--spacing", 1, "-o", "out.obj")
    corners = [
        [
            line
            for line in (tmp_path / f"out-00{n}.obj").read_text().splitlines()
            if line[:2] == "v "
        ]
        for n in (1, 2, 3)
    ]
    assert corners[0] == corners[1] == corners[2]
    assert {"v -1 0.5 0.5", "v 1 0.5 2"} <= set(corners[0])


@pytest.mark.native
@pytest.mark.parametrize("name", ["out.obj", "out.vbuff"])
def test_a_rough_mesh_is_not_held_in_memory(spritedye, tmp_path, name):
    """Its text, or its vertices, would not fit under the cap."""
    noise = np.random.default_rng(0).integers(0, 256, (256, 256), np.uint8)
    Image.fromarray(noise).save(tmp_path / "noise.png")
    words = ["extrude", "noise.png", "--heightmap", "noise.png", "--depth", 64, "-j", 1, "-o", name]
    cap = 70 << 20
    spritedye(*words, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (cap, cap)))
    assert (tmp_path / name).stat().st_size > cap
    (tmp_path / name).unlink()


@pytest.mark.parametrize(
    "words, status, message",
    [
        (["--frame", "1x1"], 1, "frames of its own"),
        (["--frame", "1x1", "--layers-as-frames"], 2, "either --frame or --layers-as-frames"),
        (["--spacing", 1], 2, "go with --frame"),
        (["--from", "HueMatrix(9)", "--frames", 2], 1, "animation already"),
    ],
)
def test_frames_that_contradict_each_other(spritedye, tmp_path, words, status, message):
    write_animation(tmp_path / "walk.gif", walk(RED))
    done = spritedye(
        "matrix", "walk.gif", "-e", "HueMatrix(0)", *words, "-o", "o.png", status=status
    )
    assert message in done.stderr


def test_layers_are_not_lost_over_their_own_file(spritedye, tmp_path, shared):
    path = tmp_path / "a.aseprite"
    path.write_bytes(before := (shared / "aseprite/layers_and_tags.aseprite").read_bytes())
    spritedye("outline", path, "--add", 1, "-o", path, "--overwrite", status=1)
    assert path.read_bytes() == before

    spritedye("matrix", path, "-e", "InvertMatrix()", "-o", path, "--overwrite")
    spritedye("matrix", path, "-e", "IdentityMatrix()", "--layer", "Layer 1", "-o", "layer.png")
    spritedye("matrix", path, "-e", "IdentityMatrix()", "-o", "all.png")
    expected = load(shared / "aseprite/layers_and_tags_01.png")
    expected[..., :3] ^= 255
    assert_same(play(tmp_path / "all.png")[0][0], expected)
