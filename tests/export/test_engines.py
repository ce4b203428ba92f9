"""The exported files, unedited, in the engines themselves."""

import re
import shutil

import pytest

from engines import (
    DRIVERS,
    godot_errors,
    needs_godot4,
    run_godot3,
    run_godot4,
    run_love,
    run_renpy,
    to_lua,
)


def screenshots(gallery, folder, kind="shot"):
    return [folder / f"{kind}-{i}.png" for i in range(len(gallery.shots))]


def refusals(log):
    return re.findall("refused: (.*)", log)


def test_the_gallery_has_other_peoples_art(gallery, shared):
    assert "hero" in gallery.exports


@pytest.mark.parametrize("mode", ["plain", "gammacorrect", "opengles"])
def test_love(gallery, desktop, tmp_path, mode):
    gallery.export("love", tmp_path)
    shutil.copy(DRIVERS / "love.lua", tmp_path / "main.lua")
    shots = [shot.describe() for shot in gallery.shots]
    (tmp_path / "shots.lua").write_text("return " + to_lua(shots), encoding="utf-8")
    env = desktop | {"LOVE_GRAPHICS_USE_OPENGLES": str(int(mode == "opengles"))}
    log = run_love(tmp_path, env, f"t.gammacorrect = {to_lua(mode == 'gammacorrect')}")

    assert ("OpenGL ES" in log) == (mode == "opengles")
    assert ("gamma-correct true" in log) == (mode == "gammacorrect")
    for kind in "shot", "batch":
        gallery.check(screenshots(gallery, tmp_path, kind), linear=mode == "gammacorrect")
    gallery.check_mistakes(refusals(log))


def check_godot(gallery, project, log, linear=False):
    gallery.check_mistakes(godot_errors(log))
    gallery.check(screenshots(gallery, project), linear)
    for screenshot in screenshots(gallery, project):
        screenshot.unlink()


def test_godot3(gallery, desktop, tmp_path):
    project = tmp_path / "project"
    gallery.export("godot3", project)
    for driver in "GLES3", "GLES2":
        check_godot(gallery, project, run_godot3(project, DRIVERS / "godot3.gd", desktop, driver))


@needs_godot4
def test_godot4(gallery, desktop, tmp_path):
    project = tmp_path / "project"
    gallery.export("godot4", project)
    for renderer, *words in ["gl_compatibility"], ["mobile"], ["forward_plus", "hdr"]:
        log = run_godot4(project, DRIVERS / "godot4.gd", desktop, renderer, *words)
        check_godot(gallery, project, log, linear=bool(words))


def test_renpy(gallery, desktop, tmp_path):
    game = tmp_path / "project" / "game"
    gallery.export("renpy", game)
    assert "linear 0.001 matrixcolor Tint" in (game / "matrix/matrix_dye.rpy").read_text()
    log = run_renpy(game, DRIVERS / "renpy.rpy", desktop)
    gallery.check(screenshots(gallery, game))
    gallery.check_mistakes(refusals(log))
