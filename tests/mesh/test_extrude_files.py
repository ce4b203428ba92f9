"""What extrude writes, read back from each format."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
from mesh_files import (
    Glb,
    assert_is_extrusion,
    exposed_area,
    random_sides,
    random_sprite,
    read_mesh,
    read_obj,
    read_vbuff,
    read_vox,
    save_picture,
    thickness_of,
)
from pictures import load

MESH_FORMATS = ["glb", "obj", "vbuff"]
RED, CLEAR = [200, 100, 0, 255], [0, 0, 0, 0]


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.mark.parametrize("extension", MESH_FORMATS)
def test_potion_has_few_triangles(extrude, shared, extension):
    potion = shared / "defold/potion.png"
    mesh = read_mesh(extrude(potion, f"potion.{extension}", "--depth", 2))
    thickness = thickness_of(load(potion), 2)
    assert len(mesh.positions) <= 316
    assert (mesh.volume(), mesh.area()) == (thickness.sum(), exposed_area(thickness))


@pytest.mark.parametrize("seed", range(12))
def test_random_sprite_is_enclosed_and_coloured(extrude, tmp_path, seed):
    random = np.random.default_rng(seed)
    width, height, depth = random.integers(1, 9, 3)
    sprite = random_sprite(random, width, height)
    heights = random.choice([0, 60, 130, 255], (height, width)) if seed & 1 else None
    sides = random_sides(random, width, height) if seed & 2 else None
    options = ["--depth", depth]
    if heights is not None:
        options += ["--heightmap", save_picture(tmp_path / "heights.png", heights)]
    if sides is not None:
        options += ["--sides", save_picture(tmp_path / "sides.png", sides)]

    mesh = read_mesh(extrude(sprite, f"mesh.{MESH_FORMATS[seed // 4]}", *options))
    assert_is_extrusion(mesh, sprite, thickness_of(sprite, depth, heights), sides)


def test_vox_holds_each_voxel(extrude, tmp_path):
    random = np.random.default_rng(1)
    sprite = random_sprite(random, 7, 5)
    heights = random.choice([85, 170, 255], (5, 7))
    heights[0, 0] = 255
    heightmap = save_picture(tmp_path / "heights.png", heights)
    model = read_vox(extrude(sprite, "mesh.vox", "--depth", 6, "--heightmap", heightmap))

    expected = np.zeros((7, 6, 5, 4))
    for (row, column), thickness in np.ndenumerate(thickness_of(sprite, 6, heights)):
        layers = np.abs(np.arange(6) - 2.5) < thickness / 2
        expected[column, layers, 4 - row] = [*sprite[row, column, :3], 255]
    assert (model == expected).all()


def test_heightmap_is_read_as_lightness(extrude, tmp_path):
    heightmap = save_picture(tmp_path / "h.png", [[[255, 0, 0, 255], [0, 0, 0, 255], CLEAR]])
    mesh = read_mesh(extrude([[RED] * 3], "mesh.glb", "--depth", 8, "--heightmap", heightmap))
    assert_is_extrusion(mesh, np.array([[RED] * 3]), np.array([[4, 1, 8]]))


@pytest.mark.parametrize(
    "options, least, most",
    [
        ([], [-2, -1, -1], [2, 1, 1]),
        (["--origin", "Centre", "--depth", 3], [-2, -1, -1.5], [2, 1, 1.5]),
        (["--origin", "bottom", "--scale", 0.25], [-0.5, 0, -0.25], [0.5, 0.5, 0.25]),
        (["--origin", "top-right"], [-4, -2, -1], [0, 0, 1]),
        (["--origin", "1.5, -1"], [-1.5, -3, -1], [2.5, -1, 1]),
    ],
)
def test_origin_and_scale(extrude, options, least, most):
    assert read_mesh(extrude([[RED] * 4] * 2, "mesh.obj", *options)).bounds() == (least, most)


def test_threshold(extrude):
    sprite = [[[9, 9, 9, alpha] for alpha in (0, 1, 128, 129, 255)]]
    for options, count in [([], 2), (["--threshold", 0], 4), (["--threshold", 254], 1)]:
        assert read_mesh(extrude(sprite, "mesh.glb", "--depth", 1, *options)).volume() == count


@pytest.mark.parametrize(
    "style, top, bottom, flank",
    [
        ("lit", [214, 139, 64], [120, 60, 0], RED[:3]),
        ("lit-tops", [214, 139, 64], RED[:3], RED[:3]),
        ("dark-bottoms", RED[:3], [120, 60, 0], RED[:3]),
        ("outline", [0, 0, 0], [0, 0, 0], [0, 0, 0]),
    ],
)
def test_side_shading(extrude, style, top, bottom, flank):
    """Tops go a quarter of the way to white, and bottoms two fifths of the way to black."""
    sprite = np.array([[RED, CLEAR, RED[:3] + [200]]])
    path = extrude(sprite, "mesh.glb", "--side-shading", style)
    sides = load(path.with_suffix(".sides.png"))
    middle = [flank, RED[:3], RED[:3], flank]
    assert sides[:, :4, :3].tolist() == [[top] * 4, middle, middle, [bottom] * 4]
    assert not sides[:, 4:8].any()
    assert_is_extrusion(read_mesh(path), sprite, thickness_of(sprite, 2), sides)


def test_painted_sides_are_kept(extrude, refuse):
    sprite = np.array([[RED]])
    file = extrude(sprite, "mesh.glb", "--side-shading", "lit").with_suffix(".sides.png")
    extrude(sprite, "mesh.glb", "--side-shading", "outline")
    sides = load(file)
    assert sides[0, 1].tolist() == [0, 0, 0, 255]

    sides[0] = [1, 2, 3, 255]
    save_picture(file, sides)
    assert "has been painted on" in refuse(sprite, "mesh.glb", "--side-shading", "lit")
    path = extrude(sprite, "mesh.glb", "--side-shading", "lit", "--sides", file)
    assert_is_extrusion(read_mesh(path), sprite, np.array([[2]]), sides)
    assert (load(file) == sides).all()


def test_sprite_or_shading_shows_where_sides_are_unpainted(extrude, tmp_path):
    sprite = np.array([[RED]])
    sides = np.zeros((4, 4, 4))
    sides[0] = [1, 2, 3, 255]
    options = ["--sides", save_picture(tmp_path / "tops.png", sides)]

    sides[1:] = RED
    assert_is_extrusion(
        read_mesh(extrude(sprite, "a.glb", *options)), sprite, np.array([[2]]), sides
    )
    sides[3] = [120, 60, 0, 255]
    mesh = read_mesh(extrude(sprite, "b.glb", *options, "--side-shading", "lit"))
    assert_is_extrusion(mesh, sprite, np.array([[2]]), sides)


@pytest.fixture
def frames():
    """Four frames: the second is empty, and the last has the shape of the first."""
    random = np.random.default_rng(5)
    first, third = random_sprite(random, 4, 3), random_sprite(random, 4, 3)
    return [first, first * 0, third, first ^ np.uint8([255, 255, 255, 0])]


def sheet_of(frames):
    return np.vstack([np.hstack(frames[:2]), np.hstack(frames[2:])])


def test_frames_play_in_gltf(extrude, frames):
    glb = Glb(extrude(sheet_of(frames), "walk.glb", "--frame", "4x3", "--fps", 4, "--name", "w"))
    for index, frame in enumerate([frames[0], frames[2], frames[3]]):
        assert_is_extrusion(glb.mesh(index), frame, thickness_of(frame, 2))

    positions = [mesh["primitives"][0]["attributes"]["POSITION"] for mesh in glb.json["meshes"]]
    assert positions[0] == positions[2] != positions[1]
    shown = [glb.shown_at(seconds) for seconds in (0, 0.24, 0.25, 0.49, 0.5, 0.75)]
    assert shown == [["w-001"]] * 2 + [["w-003"]] * 2 + [["w-004"]] * 2


def test_frames_are_numbered_files_elsewhere(extrude, frames, tmp_path):
    random = np.random.default_rng(6)
    heights = random.choice([0, 128, 255], (3, 4))
    sides = [random_sides(random, 4, 3) for _ in frames]
    options = ["--frame", "4x3", "--depth", 4]
    options += ["--heightmap", save_picture(tmp_path / "heights.png", heights)]
    options += ["--sides", save_picture(tmp_path / "sides.png", sheet_of(sides))]

    folder = extrude(sheet_of(frames), "walk.obj", *options).parent
    numbered = ["walk-001.obj", "walk-003.obj", "walk-004.obj"]
    assert names_in(folder) == numbered + ["walk.mtl", "walk.texture.png"]
    for name, i in zip(numbered, [0, 2, 3]):
        thickness = thickness_of(frames[i], 4, heights)
        assert_is_extrusion(read_obj(folder / name), frames[i], thickness, sides[i])


def test_layers_are_timed_frames(extrude, frames, tmp_path):
    names = ["a (500ms)", "b", "c", "d (50 MS)(replace)"]
    layers = [save_picture(tmp_path / f"{name}.png", frame) for name, frame in zip(names, frames)]
    options = [*layers[1:], "--stack", "--name", "w", "--layers-as-frames"]

    glb = Glb(extrude(layers[0], "timed.glb", *options))
    assert_is_extrusion(glb.mesh(1), frames[2], thickness_of(frames[2], 2))
    assert [glb.shown_at(seconds) for seconds in (0.49, 0.59, 0.61)] == [
        ["w-001"],
        ["w-003"],
        ["w-004"],
    ]
    last = glb.json["accessors"][glb.json["animations"][0]["samplers"][-1]["input"]]
    assert last["max"] == pytest.approx([0.65])
    assert Glb(extrude(layers[0], "even.glb", *options, "--fps", 5)).shown_at(0.21) == ["w-003"]


def test_wide_layers_wrap_in_the_texture(extrude, tmp_path):
    frames = np.zeros((3, 1, 1000, 4), np.uint8)
    for i in range(3):
        frames[i, 0, 999 - i] = [i, 50, 50, 255]
    layers = [save_picture(tmp_path / f"{i}.png", frame) for i, frame in enumerate(frames)]
    glb = Glb(extrude(layers[0], "w.glb", *layers[1:], "--stack", "--name=w", "--layers-as-frames"))
    assert glb.mesh().texture.shape == (2, 2000, 4)
    for i, frame in enumerate(frames):
        assert_is_extrusion(glb.mesh(i), frame, thickness_of(frame, 2))


def test_heightmap_layer_is_not_art(extrude, tmp_path):
    sprite = np.array([[RED, RED, CLEAR]])
    heightmap = save_picture(tmp_path / "bumps.png", [[255, 64, 255]])
    options = [heightmap, "--stack", "--name", "s", "--depth", 4, "--heightmap", "Bumps"]
    assert_is_extrusion(
        read_mesh(extrude(sprite, "s.glb", *options)), sprite, np.array([[4, 1, 0]])
    )


@pytest.mark.posix
def test_loader_draws_each_frame_in_turn(extrude, frames):
    folder = extrude(sheet_of(frames), '1 a"@NAME@.vbuff', "--frame", "4x3", "--fps", 4).parent
    (script,) = folder.glob("*.gml")
    command = ["node", Path(__file__).parent / "run-loader.js", script, "0.1", "0.3", "0.6", "0.8"]
    result = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)

    assert (len(result["drawn"]), result["leaked"]) == (4, 0)
    for drawn, i in zip(result["drawn"], [0, 2, 3, 0]):
        assert drawn["format"] == ["position", "normal", "colour", "texcoord"]
        assert drawn["kind"] == "triangles"
        (folder / "drawn").write_bytes(bytes.fromhex(drawn["hex"]))
        mesh = read_vbuff(folder / "drawn", drawn["texture"])
        mesh.texture = np.hstack([mesh.texture, mesh.texture * 0])
        assert_is_extrusion(mesh, frames[i], thickness_of(frames[i], 2))


def test_obj_beside_its_sprite_with_an_awkward_name(extrude, tmp_path):
    sprite = np.array([[RED]])
    (tmp_path / "out").mkdir()
    source = save_picture(tmp_path / "out/-my #1 épée.png", sprite)
    before = source.read_bytes()
    assert_is_extrusion(read_mesh(extrude(source, "-my #1 épée.OBJ")), sprite, np.array([[2]]))
    assert source.read_bytes() == before


@pytest.mark.parametrize("extension", MESH_FORMATS + ["vox"])
def test_threads_do_not_change_the_bytes(extrude, frames, extension):
    contents = []
    for jobs in (1, 4):
        path = extrude(sheet_of(frames), f"{jobs}/w.{extension}", "--frame", "4x3", "-j", jobs)
        contents.append({file.name: file.read_bytes() for file in path.parent.iterdir()})
    assert contents[0] == contents[1] != {}


def test_depfile_lists_the_textures(extrude, tmp_path):
    heightmap = save_picture(tmp_path / "heights.png", [[255]])
    sides = save_picture(tmp_path / "sides.png", np.zeros((4, 4)))
    depfile = tmp_path / "mesh.d"
    extrude([[RED]], "mesh.glb", "--heightmap", heightmap, "--sides", sides, "--depfile", depfile)
    assert {str(heightmap), str(sides)} <= set(depfile.read_text().split())
