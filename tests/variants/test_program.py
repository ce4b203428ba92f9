"""The command line: its inputs, its help and its exit status."""

import os
import shlex
import shutil
import struct
import subprocess
import zlib

import numpy as np
import pytest
from PIL import Image

from gimp_runner import VERSION
from pictures import assert_same, draw, load, save
from places import PROGRAM, WITCH


@pytest.fixture
def slime(tmp_path):
    """A sheet, and a palette with the variants 1 and 2."""
    save(tmp_path / "slime.png", draw("00ff00 008000 -"))
    save(tmp_path / "rows.png", draw("00ff00 008000", "ff0000 800000", "0000ff -"))
    return ["--palette", "rows.png"]


def files_in(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())


def test_every_command_has_help_whose_examples_use_its_own_options(spritedye):
    overview = spritedye("--help").stdout
    listing = overview.split("Commands:\n")[1].split("\n\n")[0]
    commands = [line.split()[0] for line in listing.splitlines() if line[2] != " "]
    assert {"bake", "recolor", "index-map"} <= set(commands)
    for command in commands:
        text = spritedye(command, "--help").stdout
        assert text == spritedye("help", command).stdout
        examples, options = text.split("Examples:\n")[1].split("\n\nOptions:")
        assert f"  spritedye {command} " in examples
        for word in shlex.split(examples):
            assert not word.startswith("--") or word.split("=")[0] in options.split()


@pytest.mark.parametrize(
    "line, message",
    [
        ("", "Name a command"),
        ("baek", 'Did you mean "bake"?'),
        ("bake slime.png", "--output"),
        ("bake -o out", "needs a file"),
        ("bake slime.png -o out --recipie r.dye", 'Did you mean "recipe"?'),
        ("bake slime.png -o out --tolerance 300", "from 0 to 255"),
        ("bake slime.png -o out --tolerance", "--tolerance"),
        ("bake slime.png rows.png --name x -o out", "--stack"),
        ("recolor slime.png", "-o FILE.png"),
        ("recolor slime.png -o out.jpg", ".png"),
        ("recolor slime.png rows.png -o x.png", "--stack"),
    ],
)
def test_wrong_usage_is_status_2(spritedye, slime, tmp_path, line, message):
    done = spritedye(*line.split(), status=2)
    assert message in done.stderr and "--help" in done.stderr and done.stdout == ""
    assert files_in(tmp_path) == ["rows.png", "slime.png"]


@pytest.mark.posix
def test_inputs_are_named_by_stem_or_as_told(spritedye, slime, tmp_path):
    for name in ["a=b.PNG", "-dash.png", "no extension", os.fsdecode(b"caf\xe9.png")]:
        shutil.copy(tmp_path / "slime.png", tmp_path / name)
    names = ["boss=slime.png", "a=b.PNG", "no extension", os.fsdecode(b"caf\xe9.png"), "-dash.png"]
    spritedye("bake", *slime, "--variant", 2, "-o", "out", "--", *names)
    stems = ["-dash", "a=b", "boss", os.fsdecode(b"caf\xe9"), "no extension"]
    assert files_in(tmp_path / "out") == [f"{stem}-2.png" for stem in stems]
    assert_same(tmp_path / "out/boss-2.png", draw("0000ff 008000 -"))


def test_two_inputs_of_one_name_are_refused_before_any_file(spritedye, slime, tmp_path):
    save(tmp_path / "other/SLIME.png", draw("00ff00"))
    done = spritedye("bake", "slime.png", "other/SLIME.png", *slime, "-o", "out", status=1)
    assert "other/SLIME.png" in done.stderr and not (tmp_path / "out").exists()


def test_an_input_is_replaced_only_when_asked(spritedye, slime, tmp_path):
    done = spritedye("recolor", "slime.png", *slime, "-o", "./slime.png", status=1)
    assert "--overwrite" in done.stderr
    assert_same(tmp_path / "slime.png", draw("00ff00 008000 -"))
    spritedye("recolor", "slime.png", *slime, "-o", "slime.png", "--overwrite")
    assert_same(tmp_path / "slime.png", draw("ff0000 800000 -"))


def test_folders_stack_into_a_sheet_for_each_file_name(spritedye, tmp_path):
    save(tmp_path / "body/Walk.png", draw("808080 808080"))
    save(tmp_path / "body/Idle.png", draw("808080", "808080"))
    save(tmp_path / "hair/Walk.png", draw("808080 -"))
    save(tmp_path / "hair/idle.PNG", draw("-", "808080"))
    (tmp_path / "hair/credits.txt").write_text("not a sheet")
    (tmp_path / "r.dye").write_text(
        "[part body]\nbase=#808080\nramp.x=#ff0000\n[part hair]\nbase=#808080\nramp.x=#0000ff"
    )
    spritedye("bake", "--stack", "body", "hair/", "-r", "r.dye", "-o", "out")
    assert files_in(tmp_path / "out") == ["Idle-x.png", "Walk-x.png"]
    assert_same(tmp_path / "out/Walk-x.png", draw("0000ff ff0000"))
    assert_same(tmp_path / "out/Idle-x.png", draw("ff0000", "0000ff"))


def test_layers_of_a_stack_as_frames(spritedye, slime, tmp_path):
    save(tmp_path / "two.png", draw("- 00ff00 008000"))
    words = ["--stack", "slime.png", "two.png", *slime, "--layers-as-frames", "--variant", 1]
    spritedye("recolor", *words, "-o", "walk.png")
    spritedye("recolor", *words, "--strip", "-o", "strip.png")
    assert_same(tmp_path / "walk-001.png", draw("ff0000 800000 -"))
    assert_same(tmp_path / "walk-002.png", draw("- ff0000 800000"))
    assert_same(tmp_path / "strip.png", draw("ff0000 800000 - - ff0000 800000"))


def with_chunk(png, kind, data):
    chunk = struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
    return png[:33] + chunk + png[33:]


def test_kinds_of_png_and_gamma_chunks_give_one_result(spritedye, tmp_path):
    art = Image.fromarray(draw("ffffff 555555 000000"))
    for mode in ["RGBA", "RGB", "L", "LA"]:
        art.convert(mode).save(tmp_path / f"{mode}.png")
    art.convert("RGB").quantize(3).save(tmp_path / "indexed.png", bits=2)
    Image.fromarray(np.array([[65535, 0x5555, 0]], np.uint16)).save(tmp_path / "deep.png")
    gamma = with_chunk((tmp_path / "RGB.png").read_bytes(), b"gAMA", struct.pack(">I", 100000))
    (tmp_path / "gamma.png").write_bytes(gamma)
    sheets = files_in(tmp_path)
    save(tmp_path / "rows.png", draw("555555", "ff0000"))

    spritedye("bake", *sheets, "--palette", "rows.png", "-o", "out")
    assert len(files_in(tmp_path / "out")) == 7
    for path in (tmp_path / "out").iterdir():
        assert_same(path, draw("ffffff ff0000 000000"))


@pytest.mark.parametrize(
    "words, message",
    [
        (["gone.png"], "gone.png"),
        (["gone.xcf"], "gone.xcf"),
        (["cut.png"], "cut.png"),
        (["empty.png"], "empty.png"),
        (["folder"], "holds no pictures"),
        (["--stack", "folder"], "no PNG files"),
        (["--stack", "slime.png", "rows.png"], "one size"),
        (["slime.png", "--recipe", "gone.dye"], "gone.dye"),
        (["slime.png", "--recipe", "/dev/zero"], "16 MiB"),
        (["cut.xcf"], "cut.xcf"),
        (["notes.txt"], "notes.txt"),
    ],
)
def test_bad_inputs_are_status_1(spritedye, slime, tmp_path, words, message):
    (tmp_path / "cut.png").write_bytes((WITCH / "layers/robe.png").read_bytes()[:-40])
    whole = (WITCH / "witch.xcf").read_bytes()
    (tmp_path / "cut.xcf").write_bytes(whole[: len(whole) * 3 // 4])
    (tmp_path / "empty.png").touch()
    (tmp_path / "notes.txt").write_text("not a picture")
    (tmp_path / "folder").mkdir()
    save(tmp_path / "rows.png", draw("00ff00 e0e0e0", "ff0000 800000"))

    done = spritedye("bake", *words, *slime, "-o", "out", status=1)
    assert message in done.stderr and done.stdout == ""
    assert not (tmp_path / "out").exists()


def test_a_folder_that_cannot_be_written(spritedye, slime, tmp_path):
    done = spritedye("bake", "slime.png", *slime, "-o", "rows.png/out", status=1)
    assert "rows.png/out" in done.stderr and "Not a directory" in done.stderr
    assert files_in(tmp_path) == ["rows.png", "slime.png"]


@pytest.mark.posix
def test_gimp_starts_once_and_its_failures_count(spritedye, tmp_path):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    shutil.copy(WITCH / "witch.xcf", tmp_path / 'sorcière "1".xcf')
    (tmp_path / "bad.xcf").write_bytes(b"gimp xcf nonsense")
    spy = tmp_path / f"gimp-console-{VERSION}"
    spy.write_text(f'#!/bin/sh\necho >> "{tmp_path}/starts"\nexec {shutil.which(spy.name)} "$@"\n')
    spy.chmod(0o755)

    inputs = ['sorcière "1".xcf', "bad.xcf", WITCH / "witch.xcf"]
    options = ["-r", WITCH / "witch.dye", "--variant", "moss", "-o", "out"]
    env = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "LC_ALL": "C", "TMPDIR": str(scratch)}
    done = spritedye("bake", *inputs, *options, env=env, status=1)
    assert "bad.xcf" in done.stderr
    assert done.stdout.splitlines() == ["out/sorcière _1_-moss.png", "out/witch-moss.png"]
    assert files_in(tmp_path / "out") == ["sorcière _1_-moss.png", "witch-moss.png"]
    assert (tmp_path / "starts").read_text() == "\n"
    assert list(scratch.iterdir()) == []


@pytest.mark.posix
def test_a_gimp_that_dies_or_is_missing_is_a_failure(spritedye, tmp_path):
    words = ["bake", WITCH / "witch.xcf", "-r", WITCH / "witch.dye", "-o", "out"]
    nothing = {"PATH": "", "SPRITEDYE_GIMP": ""}
    assert "on the PATH" in spritedye(*words, env=nothing, status=1).stderr
    for version in ["2.10", "3.0"]:
        (tmp_path / f"gimp-console-{version}").write_text("#!/bin/sh\necho out of memory >&2\n")
        (tmp_path / f"gimp-console-{version}").chmod(0o755)
    assert "out of memory" in spritedye(*words, env={"PATH": str(tmp_path)}, status=1).stderr


def test_other_formats_go_through_gimp(spritedye, slime, tmp_path):
    Image.fromarray(load(tmp_path / "slime.png")).save(tmp_path / "slime.tga")
    spritedye("recolor", "slime.tga", *slime, "-o", "red.png")
    assert_same(tmp_path / "red.png", draw("ff0000 800000 -"))


def test_output_that_cannot_be_printed_is_a_failure():
    with open("/dev/full", "w") as full:
        assert subprocess.run([PROGRAM, "--help"], stdout=full, stderr=full).returncode == 1
