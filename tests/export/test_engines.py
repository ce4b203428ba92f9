"""The exported files, unedited, in the engines themselves."""

import os
import re
import shutil
from dataclasses import replace

import numpy as np
import pytest

from engines import (
    DRIVERS,
    godot_errors,
    needs_godot4,
    refusals,
    run_godot3,
    run_godot4,
    run_love,
    run_renpy,
    to_lua,
    write_lua_shots,
)
from gallery import AWKWARD_TAG, PORTRAIT_PARTS, WARDROBE_RECIPE, paint
from places import PROGRAM
from shots import Shot, to_gamma

# The witch has eight sheets, of which each of the crowd hides one.
SHEETS_IN_CROWD = 500 * 7


def screenshots(gallery, folder, kind="shot"):
    return [folder / f"{kind}-{i}.png" for i in range(len(gallery.shots))]


def draw_calls(log):
    return [int(count) for count in re.findall(r"draw calls: (\d+)", log)]


def test_the_gallery_has_other_peoples_art(gallery, shared):
    assert "hero" in gallery.exports


def play_love(gallery, folder, env, linear=False):
    shutil.copy(DRIVERS / "love.lua", folder / "main.lua")
    write_lua_shots(gallery, folder)
    log = run_love(folder, env, f"t.gammacorrect = {to_lua(linear)}")
    for kind in "shot", "batch":
        gallery.check(screenshots(gallery, folder, kind), linear)
    return log


@pytest.mark.parametrize("mode", ["plain", "gammacorrect", "opengles"])
def test_love(gallery, desktop, tmp_path, mode):
    gallery.export("love", tmp_path)
    env = desktop | {"LOVE_GRAPHICS_USE_OPENGLES": str(int(mode == "opengles"))}
    log = play_love(gallery, tmp_path, env, linear=mode == "gammacorrect")

    assert ("OpenGL ES" in log) == (mode == "opengles")
    assert ("gamma-correct true" in log) == (mode == "gammacorrect")
    gallery.check_mistakes(refusals(log))


def test_love_draws_a_crowd_in_one_call(gallery, crowd, desktop, tmp_path):
    gallery.run("export", *gallery.exports["crowd"], "-t", "love", "-o", tmp_path / "crowd")
    log = play_love(gallery.with_shots([crowd]), tmp_path, desktop)
    assert draw_calls(log) == [SHEETS_IN_CROWD, 1]


def test_love_loads_32000_ramps(gallery, desktop, tmp_path):
    ramps = "".join(f"ramp.r{i}=#{i:04x}00 #00{i:04x}\n" for i in range(32000))
    recipe = gallery.recipe("many.dye", f"[part hat]\nlayers=*\nbase=#c04020 #802010\n{ramps}")
    gallery.run("export", "many=wardrobe/hat.png", *recipe, "-t", "love", "-o", tmp_path / "many")
    picture = paint(["7cff00", "007cff"], (2, 0, 34, 9))
    shot = Shot("the last ramp", "many", picture, [["set_variant", "r31999"]], within=0)
    play_love(gallery.with_shots([shot]), tmp_path, desktop)


def test_love_runs_the_code_of_its_readme(gallery, desktop, tmp_path):
    gallery.run("export", *gallery.exports["reel"], "--split", "-t", "love", "-o", tmp_path / "art")
    readme = (tmp_path / "art/README.md").read_text(encoding="utf-8")
    frame = "units = { { sprite = sprite, x = 0, y = 0 } } love.update(0.1) love.draw()\n"
    code = [block + frame for block in re.findall(r"```lua\n(.*?)```", readme, re.DOTALL)]
    start = "function love.errorhandler(message) print(message) os.exit(1) end\n"
    end = 'print("draw calls: " .. love.graphics.getStats().drawcalls) os.exit(0)'
    (tmp_path / "main.lua").write_text(start + "".join(code) + end, encoding="utf-8")
    # The README hides one of the three sheets. The sprite draws the others, and then the batch.
    assert draw_calls(run_love(tmp_path, desktop)) == [2 + 1]


def own_nodes(gallery, *stages):
    """Shots of a Godot game's own nodes, which have the material and the script."""
    variant = ["set_variant", "blue"]
    shots = [replace(gallery.find("planes blue"), name=stage, stage=stage) for stage in stages]
    moments = [("sway", 0.38, 1), ("sway", 0.42, 2), ("default", 0.46, 3), (AWKWARD_TAG, 0.12, 2)]
    for tag, seconds, frame in moments:
        calls = [variant, [tag, seconds]]
        shots.append(Shot(f"{tag} {seconds}", "reel", gallery.reel[frame], calls, stage="animated"))
    return shots


def read_floats(path, shot):
    light = np.fromfile(path, np.float32).reshape(*shot.size[::-1], 3)
    return np.round(255 * to_gamma(light))


def check_godot(gallery, project, linear=False):
    paths = screenshots(gallery, project)
    gallery.check(map(read_floats, paths, gallery.shots) if linear else paths, linear)
    for path in paths:
        path.unlink()


def test_godot3(gallery, crowd, desktop, tmp_path):
    project = tmp_path / "project"
    gallery = gallery.with_shots([*gallery.shots, *own_nodes(gallery, "control"), crowd])
    gallery.export("godot3", project)
    for driver in "GLES3", "GLES2":
        log = run_godot3(project, DRIVERS / "godot3.gd", desktop, driver)
        gallery.check_mistakes(godot_errors(log))
        check_godot(gallery, project)
        assert draw_calls(log) == [SHEETS_IN_CROWD]


@needs_godot4
def test_godot4(gallery, crowd, desktop, tmp_path):
    project = tmp_path / "project"
    more = own_nodes(gallery, "control", "late_child", "tiles")
    more += [crowd, replace(crowd, name="unshared crowd", stage="unshared")]
    gallery = gallery.with_shots(gallery.shots + more)
    gallery.export("godot4", project)
    for renderer, *words in ["gl_compatibility"], ["mobile"], ["forward_plus", "hdr"]:
        log = run_godot4(project, DRIVERS / "godot4.gd", desktop, renderer, *words)
        gallery.check_mistakes(godot_errors(log))
        check_godot(gallery, project, linear=bool(words))
        assert draw_calls(log) == [1, SHEETS_IN_CROWD]


def test_renpy(gallery, desktop, tmp_path):
    game = tmp_path / "project" / "game"
    follower = replace(gallery.find("painted in another expression"), name="like", stage="like")
    gallery = gallery.with_shots([*gallery.shots, follower])
    gallery.export("renpy", game)
    assert "linear 0.001 matrixcolor Tint" in (game / "matrix/matrix_dye.rpy").read_text()
    log = run_renpy(game, DRIVERS / "renpy.rpy", desktop)
    gallery.check(screenshots(gallery, game))
    gallery.check_mistakes(refusals(log))


def prepare_reloads(gallery, target, folder):
    """Exports art, and returns shots whose commands export it again after an artist's changes.

    Those move pixels, add colours, a part and ramps, and show the helmet in the variant that hid
    it. The game's own choices must stay.
    """
    layers = [gallery.folder / f"wardrobe/{name}.png" for name in ("body", "hat", "helmet")]
    new_layers = gallery.layers(
        "redrawn",
        body=paint(["ffe0c0", "d0a080", "102030"], (3, 4, 33, 22)),
        hat=paint(["802010", "c04020", "00ffff"], (5, 1, 30, 12)),
        helmet=paint(["a0a0b0"], (0, 0, 9, 9)),
    )[3:]
    text = WARDROBE_RECIPE.replace("ramp.green=#20c040", "ramp.ash=#444 #222\nramp.green=#e0e040")
    text = text.replace("[part hat]", "[part helmet]\nbase=#a0a0b0\n[part hat]")
    text = text.replace("hide=helmet", "")
    gallery.recipe("redrawn.dye", text)

    # Only without a live effect do Godot's sprites share a material. With it, the hat is off.
    shots = []
    for name, effects in ("split", []), ("shaded", ["-e", "SaturationMatrix(1)"]):
        words = ["export", "--stack", "--name", name, "--split", *effects]
        words += ["-t", target, "-o", folder / name]
        gallery.run(*words, *layers, "-r", "wardrobe.dye")
        again = [PROGRAM, *words, *new_layers, "-r", gallery.folder / "redrawn.dye"]

        choices = ["part.hat=green", 'part.body=dye("#48c")', "hide=hat" if effects else ""]
        picture = gallery.bake_with(["--stack", *new_layers], text, *choices)
        calls = [["set_variant", "witch"], ["dye", "body", "#48c"]]
        calls.append(["show", f"{name}-hat", not effects])
        shots.append(Shot(name, name, picture, calls, command=list(map(str, again))))

    # Only the picture changes here, so the helper and the manifest stay as they are.
    anchors = "".join(
        f"[part {name}]\nlayers=*\nanchor=#a06040\nsoft-mask=@{name}.png\n"
        for name in PORTRAIT_PARTS[:2]
    )
    text = "[spritedye]\nversion=2\n" + anchors
    words = ["export", "-r", gallery.folder / "anchored.dye", "-t", target, "-o", folder / "face"]
    gallery.recipe("anchored.dye", text)
    gallery.run(*words, "face=portrait.png")
    again = list(map(str, [PROGRAM, *words, f"face={gallery.folder}/frown.png"]))
    picture = gallery.bake_with(["frown.png"], text, 'part.hair=dye("#48c")')
    shots.append(Shot("painted", "face", picture, [["dye", "hair", "#48c"]], 2, command=again))

    # The engines tell times to the second only.
    for path in folder.rglob("*"):
        os.utime(path, (path.stat().st_atime, path.stat().st_mtime - 60))
    return gallery.with_shots(shots)


def test_love_reloads(gallery, desktop, tmp_path):
    play_love(prepare_reloads(gallery, "love", tmp_path), tmp_path, desktop)


@needs_godot4
def test_godot4_reloads(gallery, desktop, tmp_path):
    project = tmp_path / "project"
    gallery = prepare_reloads(gallery, "godot4", project)
    gallery.write_shots(project)
    assert not godot_errors(run_godot4(project, DRIVERS / "godot4.gd", desktop))
    check_godot(gallery, project)
