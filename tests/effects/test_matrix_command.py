"""The matrix command through the program: Ren'Py's numbers, animation and presets."""

import csv
import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import effect_formulas as formulas
from effect_formulas import to_bytes, unit
from pictures import assert_same, draw, load, save

PRESETS = "night dusk dawn spring summer autumn winter".split()
PRESETS += "sepia damage-flash poison frozen silhouette ghost".split()
COLOR_BLINDNESS = ["protanopia", "deuteranopia", "tritanopia"]
FADE_IN = ["--from", "InvertMatrix(0)", "-e", "InvertMatrix(1)"]


@pytest.fixture
def art(tmp_path):
    return save(tmp_path / "art.png", formulas.painted())


def test_every_row_of_renpys_table_as_numbers_and_pixels(numbers, shared, art, tmp_path):
    with open(shared / "renpy" / "matrices.tsv", newline="") as table:
        _, *rows = csv.reader(table, delimiter="\t", quoting=csv.QUOTE_NONE)
    assert len(rows) > 80
    for expression, start, time, entries in rows:
        expected = np.array(entries.split(), float).reshape(4, 4)
        moment = ["--from", start, "--at", time] if start else []
        printed = numbers("-e", expression, *moment, art, "-o", "out.png")
        assert np.abs(printed - expected).max() <= 1e-5, expression

        exact = formulas.matrix(unit(art), expected) * 255
        made = load(tmp_path / "out.png")
        apart = np.abs(made - exact)
        assert max(apart[made[..., 3] > 0].max(), apart[..., 3].max()) < 0.51, expression


@pytest.mark.parametrize(
    "line",
    [
        "matrixcolor TintMatrix('#f80') * OpacityMatrix(.5)",
        "    matrixcolor (TintMatrix(color=(255, 136, 0,),)\r\n  * OpacityMatrix(value=1/2))\r\n",
        'ease 0.25 zoom 0.9 matrixcolor TintMatrix("f80")*OpacityMatrix(0.5) xpos 0.5  # dim',
        'Transform("door.png", matrixcolor=TintMatrix(u"#FF8800") * OpacityMatrix(0.5), zoom=2)',
    ],
)
def test_pasted_lines(numbers, line):
    assert numbers("-e", line) == pytest.approx(np.diag([1, 8 / 15, 0, 1]) / 2, abs=1e-6)


def test_printing_keeps_its_points_in_german(spritedye, german):
    done = spritedye(
        "matrix", "-e", "OpacityMatrix(0.5)", "--print-expression", "--print", env=german
    )
    assert done.stdout.startswith("OpacityMatrix(0.5)\n0.500000 0.000000 ")


@pytest.mark.parametrize("version, alpha", [("7.5.3", 0.4), ("8.0", 0.4), ("7.6", 1), ("8.10", 1)])
def test_translucent_tints_follow_the_version(numbers, version, alpha):
    assert numbers("-e", "TintMatrix('#f006')", "--renpy-version", version)[3, 3] == alpha


@pytest.mark.parametrize(
    "warper, curve",
    [
        ("linear", lambda t: t),
        ("ease", lambda t: (1 - math.cos(math.pi * t)) / 2),
        ("easein", lambda t: math.sin(math.pi * t / 2)),
        ("easeout", lambda t: 1 - math.cos(math.pi * t / 2)),
    ],
)
def test_warpers(numbers, warper, curve):
    expected = pytest.approx([curve(frame / 5) for frame in range(6)], abs=1e-6)
    assert numbers(*FADE_IN, "--frames", 6, "--warper", warper)[:, 0, 3] == expected
    pasted = f"{warper} 2.0 matrixcolor InvertMatrix(1)"
    assert numbers("--from", "InvertMatrix(0)", "-e", pasted, "--frames", 6)[:, 0, 3] == expected
    at = numbers(*FADE_IN, "--at", 0.3, "--warper", warper)
    assert at[0, 3] == pytest.approx(curve(0.3), abs=1e-6)


def test_frames_as_files_and_as_a_strip(spritedye, art, tmp_path):
    frames = [to_bytes(formulas.invert(unit(art), frame / 3)) for frame in range(4)]
    assert spritedye("matrix", art, *FADE_IN, "--frames", 4, "-o", "fade/f.png").stderr == ""
    files = sorted((tmp_path / "fade").iterdir())
    assert [file.name for file in files] == [f"f-00{number}.png" for number in range(1, 5)]
    for file, frame in zip(files, frames):
        assert_same(file, frame)

    spritedye("matrix", art, *FADE_IN, "--frames", 4, "--strip", "-o", "strip.png")
    assert_same(tmp_path / "strip.png", np.hstack(frames))


def test_mismatch_warns_once_and_takes_the_target(spritedye, art, tmp_path):
    words = ["--from", "IdentityMatrix()", "-e", "InvertMatrix()", "--frames", 2, "--strip"]
    (warning,) = spritedye("matrix", art, *words, "-o", "out.png").stderr.splitlines()
    assert "does not match" in warning and warning.endswith("write: InvertMatrix(0)")
    assert_same(tmp_path / "out.png", np.hstack([to_bytes(formulas.invert(unit(art)))] * 2))


def test_each_preset_prints_as_an_expression_that_draws_the_same(spritedye, art, tmp_path):
    lines = spritedye("matrix", "--list-presets").stdout.splitlines()
    listed = dict(line.split(" = ") for line in lines)
    assert list(listed) == PRESETS + COLOR_BLINDNESS
    for name, expression in listed.items():
        done = spritedye("matrix", art, "--preset", name, "--print-expression", "-o", "a.png")
        assert done.stdout == expression + "\n"
        spritedye("matrix", art, "-e", expression, "-o", "b.png")
        assert_same(tmp_path / "a.png", tmp_path / "b.png")


def test_autumn_turns_grass_orange_and_winter_white_but_not_bark(spritedye, tmp_path):
    art = save(tmp_path / "art.png", draw("4c9a34 8c6038"))
    spritedye("matrix", art, "--preset", "autumn", "-o", "autumn.png")
    spritedye("matrix", art, "--preset", "winter", "-o", "winter.png")
    (leaf, bark), (frost, _) = (load(tmp_path / f"{n}.png")[0, :, :3] for n in ("autumn", "winter"))
    assert leaf[0] > 160 > leaf[1] > 2 * leaf[2]
    assert frost.min() > 180 and frost.argmax() == 2
    assert abs(bark - np.array([0x8C, 0x60, 0x38])).max() < 16


def test_presets_saved_at_once_are_all_kept(spritedye, tmp_path):
    def keep(number):
        words = ["-e", f"HueMatrix({number})", "--save-preset", f"hue{number}"]
        spritedye("matrix", *words, "--presets", "looks.txt")

    with ThreadPoolExecutor(12) as pool:
        list(pool.map(keep, range(12)))
    kept = (tmp_path / "looks.txt").read_text().splitlines()
    assert sorted(kept) == sorted(f"hue{number} = HueMatrix({number})" for number in range(12))


def test_color_blindness_keeps_greys_and_loses_one_dimension(numbers):
    for name in COLOR_BLINDNESS:
        colors = numbers("--preset", name)[:3, :3]
        assert colors.sum(axis=1) == pytest.approx(1, abs=1e-5)
        assert abs(np.linalg.det(colors)) < (0.25 if name == "tritanopia" else 1e-5)


def test_apply_ends_with_the_preset(spritedye, tmp_path):
    save(tmp_path / "dot.png", draw("000000"))
    spritedye("apply", "dot.png", "-e", "InvertMatrix()", "--preset", "Sepia", "-o", "out.png")
    assert_same(tmp_path / "out.png", draw("ffeec2"))


@pytest.mark.posix
def test_own_presets(spritedye, numbers, tmp_path):
    env = {"XDG_CONFIG_HOME": str(tmp_path / "config")}
    own = tmp_path / "config" / "spritedye" / "presets.txt"
    spritedye("matrix", "-e", "OpacityMatrix(.25)", "--save-preset", "faint", env=env)
    assert own.read_text() == "faint = OpacityMatrix(0.25)\n"
    assert numbers("--preset", "FAINT", env=env)[3, 3] == 0.25

    dotfile = own.rename(tmp_path / "dotfile")
    own.symlink_to(dotfile)
    spritedye("matrix", "-e", "OpacityMatrix(.5)", "--save-preset", "night", env=env)
    assert dotfile.read_text() == "faint = OpacityMatrix(0.25)\nnight = OpacityMatrix(0.5)\n"
    assert numbers("--preset", "night", env=env)[3, 3] == 0.5


def test_a_projects_presets_as_notepad_saves_them(spritedye, art, tmp_path):
    text = "\ufeff# ours\r\n\r\nDusk = InvertMatrix(\r\n  1.0,\r\n)\r\n"
    (tmp_path / "looks.txt").write_bytes(text.encode())
    words = ["matrix", art, "--presets", "looks.txt", "--preset", "dusk", "-o", "out.png"]
    spritedye(*words, "--depfile", "out.d")
    assert_same(tmp_path / "out.png", to_bytes(formulas.invert(unit(art))))
    assert "looks.txt" in (tmp_path / "out.d").read_text()

    (tmp_path / "looks.txt").write_text("\ndusk = InvertMatrix(0,5)\n")
    assert "looks.txt:2: At column 23" in spritedye(*words, status=1).stderr


@pytest.mark.parametrize(
    "words, status, message",
    [
        (["-e", "HueMatirx(1)"], 1, 'column 1: There is no matrix called "HueMatirx". Did you'),
        (["-e", "HueMatrix(1, 2)"], 1, "column 14: HueMatrix takes at most 1 argument"),
        (["-e", "HueMatrix(NaN)"], 1, "column 11: A finite number"),
        pytest.param(
            ["-e", "(" * 50000 + "HueMatrix()" + ")" * 50000],
            1,
            "limit of 64 levels",
            marks=pytest.mark.posix,
        ),
        (["-e", "HueMatrix()", "--from", "Hue", "--at", 0], 1, "--from: At column 1"),
        (["--preset", "nigth"], 1, 'Did you mean "night"?'),
        (["--preset", "night", "--presets", "lost.txt"], 1, "no presets file lost.txt"),
        (["--preset", "night", "-e", "HueMatrix()"], 2, "either --expression or --preset"),
        (["--preset", "night", "--renpy-version", "new"], 2, "such as 8.0"),
        (FADE_IN, 2, "either --at or --frames"),
        ([*FADE_IN, "--at", 0.5, "--frames", 2], 2, "either --at or --frames"),
        ([*FADE_IN, "--at", "nan"], 2, "--at takes a number"),
        ([*FADE_IN, "--at", 0.5, "--warper", "bounce"], 2, "bounce"),
        ([*FADE_IN, "--frames", 65537], 2, "65536"),
        ([*FADE_IN, "--frames", 2000, "--strip"], 1, "32,768"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_write_nothing(spritedye, art, tmp_path, words, status, message):
    assert message in spritedye("matrix", art, *words, "-o", "out.png", status=status).stderr
    assert list(tmp_path.iterdir()) == [art]
