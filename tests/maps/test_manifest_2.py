"""What a manifest says for the game to work with: frames, anchors, cycles and soft parts."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from map_scene import Scene
from map_shader import IndexMap, visible_steps
from pictures import assert_same, draw, load, save

SAMPLE = Path(__file__).parent / "version-2"
HAIR = "[part hair]\nlayers=*\nbase=#aa0000 #bb0000 #cc0000\nramp.raven=#111111 #222222 #333333\n"
SOFT = """[spritedye]
version=2
[part coat]
layers=*
soft-mask=@coat.png
[part hat]
layers=*
soft-mask=@hat.png
[variant negative]
part.coat=InvertMatrix(1)
[variant night]
part.hat=dye("#203080")
effects=SaturationMatrix(0.5)
"""


def read(path):
    return json.loads(path.read_text())


@pytest.fixture
def index(spritedye, tmp_path):
    def run(*words, recipe=HAIR, status=0):
        (tmp_path / "s.dye").write_text("[spritedye]\nversion=2\n" + recipe)
        done = spritedye("index-map", *words, "-r", "s.dye", "-o", "map/s.png", status=status)
        return done.stderr if status else IndexMap(tmp_path / "map/s.json")

    save(tmp_path / "s.png", draw("aa0000 bb0000 cc0000 010101"))
    return run


def test_version_1_is_written_while_nothing_needs_more(index):
    made = index("s.png", recipe=HAIR + "anchor=#cc0000\n")
    assert made["version"] == 1 and made["parts"]["hair"]["anchor"] == "cc0000"
    assert "anchor" not in index("s.png")["parts"]["hair"]


def test_the_files_are_listed_as_they_were_named(spritedye, tmp_path):
    save(tmp_path / "s.png", draw("aa0000"))
    listed = spritedye("index-map", "s.png", "-o", "map.png").stdout.split()
    assert listed == ["map.png", "map.palette.png", "map.json"]


def test_entries_and_cycles_follow_a_base_that_was_reordered(index):
    index("s.png")
    made = index("s.png", recipe="[part hair]\nlayers=*\nbase=#c00 #a00 #b00\ncycle=3-2 80ms\n")
    assert made["version"] == 2
    assert made["parts"]["hair"]["entries"] == [2, 0, 1]
    assert made["parts"]["hair"]["cycle"] == {"columns": [1, 0], "duration": 80}


def test_a_grid_gives_frames(index):
    (sprite,) = index("s.png", "--frame", "2x1", "--fps", "20")["sprites"].values()
    assert sprite["timeline"] == [{"rect": [x, 0, 2, 1], "duration": 50} for x in (0, 2)]


@pytest.mark.parametrize("options", [[], ["--layers-as-frames", "--strip"]])
def test_an_animated_file_keeps_its_timing(index, tmp_path, options):
    frames = [Image.fromarray(draw(art)) for art in ("aa0000 -", "- bb0000")]
    frames[0].save(
        tmp_path / "a.png", save_all=True, append_images=frames[1:], duration=[70, 300], loop=2
    )
    made = index("a.png", *options)
    sprite = made["sprites"]["a"]
    assert made["version"] == (1 if options else 2) and sprite["repeats"] == 2
    assert [frame["duration"] for frame in sprite["timeline"]] == [70, 300]
    for frame, art in zip(sprite["timeline"], ("111111 -", "- 222222")):
        x, y, width, height = frame["rect"]
        assert_same(made.draw("raven")[y : y + height, x : x + width], draw(art))


def test_layers_that_combine_give_whole_frames(spritedye, tmp_path):
    layers = {"one (40ms)": "aa0000 -", "two (combine)": "- bb0000"}
    made = Scene(spritedye, tmp_path, HAIR, **layers).index("--layers-as-frames", "--strip")
    assert_same(made.draw("raven"), draw("111111 - 111111 222222"))


def test_aseprite_tags(spritedye, shared, tmp_path):
    spritedye("index-map", shared / "aseprite/layers_and_tags.aseprite", "-o", "s.png")
    made = IndexMap(tmp_path / "s.json")
    (sprite,) = made["sprites"].values()
    assert [tag["frames"] for tag in sprite["tags"].values()] == [[0, 1], [1, 2, 3], [3]]
    for number, frame in enumerate(sprite["timeline"], 1):
        x, y, width, height = frame["rect"]
        wanted = shared / f"aseprite/layers_and_tags_{number:02}.png"
        assert visible_steps(made.draw("base")[y : y + height, x : x + width], wanted) <= 2


def packed_frame(x, width, **more):
    return {"frame": {"x": x, "y": 0, "w": width, "h": 1}} | more


FRAMES = {
    "a": packed_frame(0, 1, duration=30),
    "b": packed_frame(1, 2, spriteSourceSize={"x": 4, "y": 5}, sourceSize={"w": 8, "h": 9}),
    "c": packed_frame(3, 1),
}
LISTED = [frame | {"filename": name} for name, frame in FRAMES.items()]
PING_PONG = {"name": "go", "from": 0, "to": 2, "direction": "pingpong"}


@pytest.mark.parametrize(
    "atlas",
    [
        {"frames": FRAMES, "meta": {"frameTags": [PING_PONG]}},
        {"frames": LISTED, "animations": {"go": list("abcb")}},
        {"textures": [{"frames": LISTED}], "animations": {"go": list("abcb")}},
    ],
)
def test_frames_from_the_games_atlas(index, tmp_path, atlas):
    (tmp_path / "s.json").write_bytes(json.dumps(atlas).encode("utf-8-sig"))
    sprite = index("s.png", "--frames-from", "{folder}/{name}.json")["sprites"]["s"]
    assert sprite["tags"] == {"go": {"frames": [0, 1, 2, 1]}}
    assert sprite["timeline"] == [
        {"rect": [0, 0, 1, 1], "duration": 30},
        {"rect": [1, 0, 2, 1], "offset": [4, 5], "size": [8, 9], "duration": 100},
        {"rect": [3, 0, 1, 1], "duration": 100},
    ]


@pytest.mark.parametrize(
    "atlas, cause",
    [
        ({"frames": {"a": packed_frame(3, 2)}}, "does not lie within the 4 x 1"),
        ({"frames": {"a": packed_frame(0, 1, rotated=True)}}, "rotated"),
        ({"frames": FRAMES, "animations": {"go": ["z"]}}, '"go" names a frame'),
        ({"frames": FRAMES, "meta": {"frameTags": [PING_PONG | {"to": 3}]}}, '"go" names a frame'),
        ([], "not an atlas"),
    ],
)
def test_a_wrong_atlas_is_refused(index, tmp_path, atlas, cause):
    (tmp_path / "atlas.json").write_text(json.dumps(atlas))
    message = index("s.png", "--frames-from", "atlas.json", status=1)
    assert cause in message and "atlas.json" in message


def test_a_mask_parts_one_colour_between_two_parts(index, tmp_path):
    save(tmp_path / "s.png", draw("aa0000 aa0000"))
    save(tmp_path / "left.png", draw("ffffff 000000"))
    part = "[part {}]\nlayers=*\nbase=#aa0000\nramp.new={}\n"
    recipe = part.format("legs", "#010101") + "mask=@left.png\n" + part.format("feet", "#020202")
    assert_same(index("s.png", recipe=recipe).draw("new"), draw("010101 020202"))


@pytest.fixture
def painted(spritedye, tmp_path):
    save(tmp_path / "art/s.png", draw("806040 a0402080 204060 406020 - - - -"))
    save(tmp_path / "coat.png", draw("ffffff 808080 ffffff 000000 - - - -"))
    save(tmp_path / "hat.png", draw("000000 000000 ffffff 404040 - - - -"))
    (tmp_path / "s.dye").write_text(SOFT)

    def run(*words, target="love", status=0):
        words = ["-r", "s.dye", "-t", target, "-o", "out", *(words or ["art/s.png"])]
        return spritedye("export", *words, status=status).stderr

    return run


def test_soft_parts_are_a_picture_and_weights(painted, spritedye, tmp_path):
    painted()
    manifest = read(tmp_path / "out/s.json")
    assert (manifest["version"], manifest["encoding"]) == (2, "soft")
    assert manifest["parts"]["coat"]["effects"].keys() == {"negative"}
    picture, weights = (load(tmp_path / "out" / file) for file in manifest["sheets"]["s"])
    assert_same(picture, tmp_path / "art/s.png")

    # Two full weights are scaled to one, and the last pixel's go on past the edge of the art.
    wanted = draw("ff0000 800000 808000 004000 004000 004000 000000 000000")
    assert np.abs(weights.astype(int) - wanted).max() <= 1
    assert picture[0, 4].tolist() == [0x40, 0x60, 0x20, 0]

    # An effect on the whole picture is more than the shader does, so that variant has a sheet.
    spritedye("bake", "art/s.png", "-r", "s.dye", "-o", "baked")
    assert manifest["sprites"]["s"]["shown"]["night"] == ["s-night"]
    assert "effects" not in manifest["parts"]["hat"]
    assert_same(tmp_path / "out/s-night.png", tmp_path / "baked/s-night.png")


def test_soft_parts_that_blend_with_another_layer_ask_for_split(painted, tmp_path):
    save(tmp_path / "under.png", draw("ffffff " * 8))
    (tmp_path / "s.dye").write_text(SOFT.replace("layers=*", "layers=s"))
    words = ["--stack", "under.png", "art/s.png"]
    assert "--split" in painted(*words)
    assert "--split" not in painted(*words, "--split", "--renumber")


def test_soft_parts_are_refused_where_they_cannot_be_drawn(painted, spritedye, tmp_path):
    assert "soft parts" in painted(target="strip", status=1)
    done = spritedye("index-map", "art/s.png", "-r", "s.dye", "-o", "map.png", status=1)
    assert "soft parts" in done.stderr
    painted()
    assert "holds soft parts" in painted("art/s.png", "--plain", status=1)


@pytest.mark.parametrize("kind", ["packed", "soft"])
def test_files_of_version_2_can_be_added_to(spritedye, tmp_path, kind):
    """The samples stand for files that users already have, so they are never made again."""
    shutil.copytree(SAMPLE / kind, tmp_path / "out")
    old = read(tmp_path / "out/s.json")
    save(tmp_path / "new.png", draw("010101"))
    (tmp_path / "s.dye").write_text("[spritedye]\nversion=2\npalette=#000000 #ffffff\n")
    spritedye("export", "new.png", "-r", "s.dye", "-t", "love", "--helper", "s", "-o", "out")

    new = read(tmp_path / "out/s.json")
    assert old["version"] == 2 and "new" in new["sprites"]
    assert new["sprites"]["s"] == old["sprites"]["s"] and new["parts"] == old["parts"]
