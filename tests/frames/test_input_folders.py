"""Folders and wildcards as inputs, and how a bake names its files."""

import os
import resource
import subprocess
from pathlib import Path

import pytest
from flipbook import BLUE, GREEN, RED, assert_plays, walk, write_animation, write_palettes

from pictures import assert_same, draw, save
from places import PROGRAM

OWN_PALETTES = ["-p", "{folder}/normal.hex", "-p", "{folder}/shiny.hex"]


@pytest.fixture
def art(tmp_path):
    """A tree of red sprites, and the options that make them green."""
    for name in ("top", "knight/front", "knight/back", "mage/old/front"):
        save(tmp_path / f"art/{name}.png", draw(RED))
    return ["art", *write_palettes(tmp_path, red=RED, green=GREEN)]


def files_in(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.*"))


BAKED = [f"{name}-green.png" for name in ("knight/back", "knight/front", "mage/old/front", "top")]


def test_a_folder_stands_for_the_pictures_below_it(spritedye, tmp_path, art):
    write_animation(tmp_path / "art/walk.gif", walk(RED))
    picture = (tmp_path / "art/top.png").read_bytes()
    (tmp_path / "art/.git").mkdir()
    for name in ("icon.dmi", "top.png~", "top.bak", ".hidden.png", ".git/x.png"):
        (tmp_path / "art" / name).write_bytes(picture)
    for name in ("notes.txt", "top.json", "sketch.kra"):
        (tmp_path / "art" / name).write_text("no picture")

    done = spritedye("bake", *art, "-o", "out")
    assert files_in(tmp_path / "out") == ["icon-green.png", *BAKED, "walk-green.png"]
    assert "sketch.kra is left out" in done.stderr
    assert_same(tmp_path / "out/mage/old/front-green.png", draw(GREEN))
    assert_plays(tmp_path / "out/walk-green.png", walk(GREEN))


@pytest.mark.parametrize(
    "pattern, names",
    [
        ("{dir}/{variant}/{name}", ["green/top.png", "knight/green/back.png"]),
        (r"{Variant}\{dir}\{name}.png", ["green/top.png", "green/knight/back.png"]),
        ("{dir}/{name}", ["top.png", "knight/back.png"]),
    ],
)
def test_pattern(spritedye, tmp_path, art, pattern, names):
    spritedye("bake", *art, "--pattern", pattern, "-o", "out")
    assert len(files_in(tmp_path / "out")) == 4
    for name in names:
        assert_same(tmp_path / "out" / name, draw(GREEN))


@pytest.mark.parametrize(
    "pattern, status, message",
    [
        ("{name}-{variant}", 1, "same names"),
        ("{dir}/{nmae}", 2, "{name}"),
        ("../{name}", 2, "inside the output folder"),
        ("{dir}/", 2, "inside the output folder"),
    ],
)
def test_bad_pattern_writes_nothing(spritedye, tmp_path, art, pattern, status, message):
    assert message in spritedye("bake", *art, "--pattern", pattern, "-o", "o", status=status).stderr
    assert not (tmp_path / "o").exists()


def test_names_stay_text_in_a_pattern(spritedye, tmp_path):
    save(tmp_path / "{variant} 剣.png", draw(RED))
    recipe = "[spritedye]\nversion=1\n[variant ..]\neffects=InvertMatrix()\n"
    words = ["{variant} 剣.png", "--recipe-text", recipe, "--pattern", "{variant}/{name}"]
    spritedye("bake", *words, "-o", "out")
    assert files_in(tmp_path / "out") == ["__/{variant} 剣.png"]


def test_each_sprite_has_the_palettes_beside_it(spritedye, tmp_path):
    for name, (normal, shiny) in {"bat": (RED, GREEN), "cat": (GREEN, BLUE)}.items():
        save(tmp_path / f"art/{name}/front.png", draw(normal))
        write_palettes(tmp_path / "art" / name, normal=normal, shiny=shiny)
    spritedye("bake", "art", *OWN_PALETTES, "-o", "out", "--depfile", "deps")
    assert_same(tmp_path / "out/bat/front-shiny.png", draw(GREEN))
    assert_same(tmp_path / "out/cat/front-shiny.png", draw(BLUE))

    read = (tmp_path / "deps").read_text().split(":")[1].replace("\\\n", "").split()
    assert {"art", "art/cat", "art/cat/front.png", "art/bat/shiny.hex"} <= set(read)


@pytest.mark.parametrize("inputs", [["art"], ["art/*.png"], ["art/a.png", "art/a_ramps.png"]])
def test_a_file_that_serves_another_is_no_input(spritedye, tmp_path, inputs):
    save(tmp_path / "art/a.png", draw(RED))
    save(tmp_path / "art/a_ramps.png", draw(RED, GREEN))
    spritedye("bake", *inputs, "-p", "{folder}/{name}_ramps.png", "-o", "out")
    (name,) = files_in(tmp_path / "out")
    assert_same(tmp_path / "out" / name, draw(GREEN))


@pytest.mark.posix
def test_make_sees_a_new_sprite(tmp_path, art):
    command = " ".join(
        map(str, [PROGRAM, "bake", *art, "-o out --depfile d --depfile-target done"])
    )
    (tmp_path / "Makefile").write_text(f"done:\n\t{command}\n\ttouch done\n-include d\n")
    subprocess.run(["make", "-s"], cwd=tmp_path, check=True, capture_output=True)
    assert subprocess.run(["make", "-q"], cwd=tmp_path).returncode == 0
    save(tmp_path / "art/knight/side.png", draw(RED))
    os.utime(tmp_path / "art/knight", (later := (tmp_path / "done").stat().st_mtime + 1, later))
    assert subprocess.run(["make", "-q"], cwd=tmp_path, capture_output=True).returncode == 1


@pytest.mark.parametrize(
    "globs, left",
    [
        (["front.png"], [0, 3]),
        (["MAGE/"], [0, 1, 3]),
        (["knight/b*", "*/old/*"], [1, 3]),
        (["art/top.png"], [0, 1, 2]),
        (["./art/knight", "**/old/**"], [3]),
        (["mage/*.png"], [0, 1, 3]),
    ],
)
def test_exclude(spritedye, tmp_path, art, globs, left):
    spritedye("bake", *art, *(f"--exclude={glob}" for glob in globs), "-o", "out")
    assert files_in(tmp_path / "out") == [BAKED[i] for i in left]


def test_exclude_does_not_look_above_the_folder(spritedye, tmp_path, art):
    (tmp_path / "harold").mkdir()
    folder = (tmp_path / "art").rename(tmp_path / "harold/art")
    spritedye("bake", folder, *art[1:], "--exclude", "*old*", "-o", "out")
    assert files_in(tmp_path / "out") == [BAKED[i] for i in (0, 1, 3)]


def test_files_of_one_stem_clash_unless_each_keeps_its_format(spritedye, tmp_path, art):
    write_animation(tmp_path / "art/top.gif", walk(RED))
    assert "top.gif" in spritedye("bake", *art, "-o", "out", status=1).stderr
    spritedye("bake", *art, "--format", "same", "-o", "out")
    assert files_in(tmp_path / "out") == sorted([*BAKED, "top-green.gif"])


@pytest.mark.parametrize("choice, status", [("fail", 1), ("skip", 0), ("copy", 0)])
def test_unmatched(spritedye, tmp_path, art, choice, status):
    save(tmp_path / "art/water.png", draw(BLUE))
    done = spritedye("bake", *art, "--unmatched", choice, "-o", "out", status=status)
    assert files_in(tmp_path / "out") == BAKED + ["water-green.png"] * (choice == "copy")
    assert ("water" if choice == "fail" else "1 of 5") in done.stderr
    if choice == "copy":
        assert_same(tmp_path / "out/water-green.png", draw(BLUE))


@pytest.mark.native
@pytest.mark.parametrize("most, status", [(6, 1), (32, 0)])
def test_a_tree_needs_few_open_files(spritedye, tmp_path, art, most, status):
    for number in range(100):
        save(tmp_path / f"art/many/{number}/front.png", draw(RED))
    done = spritedye(
        *("bake", *art, "-j", 2, "-o", "out"),
        status=status,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (most, most)),
    )
    assert ("Too many open files" in done.stderr) == (status == 1)


def test_a_sprite_without_its_soft_mask_is_unmatched(spritedye, tmp_path):
    for name in ("flag", "tree"):
        save(tmp_path / f"art/{name}.png", draw(RED))
    save(tmp_path / "art/flag_pc.png", draw("ffffff 000000"))
    (tmp_path / "team.dye").write_text(
        "[spritedye]\nversion=2\n[part team]\nsoft-mask=@{folder}/{name}_pc.png\n"
        "[variant odd]\npart.team=InvertMatrix()\n"
    )
    spritedye("bake", "art", "-r", "team.dye", "--unmatched", "copy", "-o", "out")
    assert files_in(tmp_path / "out") == ["flag-odd.png", "tree-odd.png"]
    assert_same(tmp_path / "out/flag-odd.png", draw("1fbfbf 802020"))
    assert_same(tmp_path / "out/tree-odd.png", draw(RED))


@pytest.mark.posix
def test_links_are_followed_but_not_round(spritedye, tmp_path, art):
    save(tmp_path / "elsewhere/extra.png", draw(RED))
    save(tmp_path / "not-art.png", draw(RED))
    links = {"knight/up": "..", "out-of": "..", "a": "knight", "more": "../elsewhere", "me": "me"}
    for name, target in links.items():
        (tmp_path / "art" / name).symlink_to(target)
    spritedye("bake", *art, "-o", "out")
    assert files_in(tmp_path / "out") == sorted([*BAKED, "more/extra-green.png"])


def test_an_output_folder_inside_the_input_is_no_input(spritedye, tmp_path, art):
    for _ in range(2):
        spritedye("bake", *art, "-o", "art/knight/../out")
        assert files_in(tmp_path / "art/out") == BAKED


def test_results_beside_their_sprites_are_not_baked_again(spritedye, tmp_path, art):
    spritedye("bake", *art, "-o", "art")
    before = files_in(tmp_path / "art")
    assert "--overwrite" in spritedye("bake", *art, "-o", "art", status=1).stderr
    spritedye("bake", *art, "-o", "art", "--overwrite")
    assert files_in(tmp_path / "art") == before


def test_wildcards_that_the_shell_has_left(spritedye, tmp_path, art):
    listed = spritedye("bake", "art/k*/*.PNG", "art/t?p.png", *art[1:], "-o", "out").stdout
    names = [Path(line.replace("\\", "/")).name for line in listed.splitlines()]
    assert names == ["back-green.png", "front-green.png", "top-green.png"]
    assert "x*.png" in spritedye("bake", "x*.png", *art[1:], "-o", "out", status=1).stderr


def test_other_commands_name_sprites_after_their_folders(spritedye, tmp_path, art):
    spritedye("export", *art, "--target", "love", "-o", "game")
    assert {"knight-front.index.png", "mage-old-front.index.png"} <= set(
        files_in(tmp_path / "game")
    )


@pytest.mark.parametrize("name, advice", [("a.kra", "Krita"), ("a.json", "PNG sheet")])
def test_a_format_that_nothing_opens_gets_advice(spritedye, tmp_path, name, advice):
    (tmp_path / name).write_text("{}")
    assert advice in spritedye("lightness", name, "-o", "out.png", status=1).stderr


def test_the_procedure_runs_the_recipe_of_its_image_over_a_folder(gimp, tmp_path, art):
    recipe = f"[spritedye]\\nversion=1\\n[part all]\\nlayers=*\\nbase={RED}\\nramp.green={GREEN}\\n"
    gimp(
        f"""(let ((image (load-image "art/top.png")))
              (store-recipe image "{recipe}")
              (dye "bake" image (top image) "out" "--apply-to art"))"""
    )
    assert files_in(tmp_path / "out") == BAKED
    assert_same(tmp_path / "out/knight/back-green.png", draw(GREEN))


def test_a_bake_warns_that_strokes_on_a_result_are_missing(gimp, tmp_path, art):
    palettes = "-p red.hex -p green.hex"
    said = gimp(
        f"""(define image (load-image "art/top.png"))
        (define drawn (top image))
        (gimp-drawable-fill (dye "recolor" image drawn "green" "{palettes}") FILL-WHITE)
        (dye "bake" image drawn "out" "{palettes}")"""
    )
    assert said.log.count('"green" has been painted on') == 1
    assert_same(tmp_path / "out/top-green.png", draw(GREEN))
