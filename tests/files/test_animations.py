"""GIF and APNG, in and out. Pillow reads what is written."""

import numpy as np
import pytest
from PIL import Image

from animations import SWAP, apng, assert_plays, gif, gif_frame, packed, play, png_chunks, table
from pictures import assert_same, draw, save

R, G, B, W = "ff0000", "00ff00", "0000ff", "ffffff"
KEEP, CLEAR, UNDO = 0, 1, 2
REPLACE, OVER = 0, 1
TENTH = (1, 10)

WALK = [draw("40e040 - -"), draw("- 208020 -"), draw("- - 40e040")]


def test_an_apng_keeps_its_frames(spritedye, tmp_path, fault):
    fault("apng")
    spritedye("bake", "anim.png", *SWAP, "-o", "out")
    assert_plays(tmp_path / "out/anim-green.png", WALK)
    assert play(tmp_path / "out/anim-green.png")[1:] == ([100] * 3, 0)

    before = play(tmp_path / "anim.png")[0]
    spritedye("snap", "anim.png", *SWAP, "-o", "anim.png", "--overwrite")
    assert_plays(tmp_path / "anim.png", before)


def test_a_gif_gives_whole_frames(spritedye, tmp_path, fault):
    fault("gif-frames")
    spritedye("bake", "opt.gif", *SWAP, "--layers-as-frames", "-o", "out")
    rows = ["40e040 . . .", ". 208020 . .", ". . 40e040 ."]
    for number, row in enumerate(rows, 1):
        assert_same(tmp_path / f"out/opt-green-00{number}.png", draw(row.replace(".", "f0f0f0")))
    spritedye("bake", "walk.gif", *SWAP, "-o", "out")
    assert_plays(tmp_path / "out/walk-green.png", WALK)


@pytest.mark.parametrize("name", ["opt", "walk"])
def test_a_gif_changes_only_in_its_tables(spritedye, tmp_path, fault, name):
    fault("gif-frames")
    spritedye("bake", f"{name}.gif", *SWAP, "--format", "same", "-o", "out")
    expected = (tmp_path / f"{name}.gif").read_bytes()
    expected = expected.replace(table("e04040"), table("40e040"))
    expected = expected.replace(table("802020"), table("208020"))
    assert (tmp_path / f"out/{name}-green.gif").read_bytes() == expected


def test_apng_disposal_and_blending(show):
    patches = [
        (draw(f"{R} {R} {R}"), 0, 0, (1, 12), KEEP, REPLACE),
        (draw(f"{G} -"), 0, 0, (7, 0), UNDO, OVER),
        (draw(f"- {B}80"), 1, 0, (1, 60), CLEAR, OVER),
        (draw(f"- {W}"), 0, 0, (90, 1), KEEP, REPLACE),
    ]
    path = show(apng((3, 1), *patches, plays=3))
    rows = [f"{R} {R} {R}", f"{G} {R} {R}", f"{R} {R} 7f0080", f"- {W} -"]
    assert_plays(path, [draw(row) for row in rows])
    assert play(path)[1:] == (pytest.approx([1000 / 12, 70, 1000 / 60, 90000]), 3)


def test_an_apngs_picture_for_old_viewers_is_no_frame(show):
    patches = [(draw(color), 0, 0, TENTH, KEEP, REPLACE) for color in (G, B)]
    data = apng((1, 1), *patches, before=[("IDAT", packed(draw(R)))])
    assert_plays(show(data), [draw(G), draw(B)])


def test_gif_disposal_local_tables_and_interlacing(show):
    frames = [
        gif_frame([[0, 0, 0]]),
        gif_frame([[1, 3]], clear=3, disposal=3, delay=0),
        gif_frame([[0, 0, 0]], x=1, disposal=2, colors=f"{B} {B} {B} {B}"),
        gif_frame([[3]], x=2, delay=250),
    ]
    path = show(gif((3, 1), f"{R} {G} {B} {W}", *frames))
    rows = [f"{R} {R} {R}", f"{G} {R} {R}", f"{R} {B} {B}", f"{R} - {W}"]
    assert_plays(path, [draw(row) for row in rows])
    assert play(path)[1] == [100, 100, 100, 2500]

    column = [[0], [1], [2], [3], [3], [2], [0], [1], [1]]
    path = show(gif((1, 9), f"{R} {G} {B} {W}", gif_frame(column, interlaced=True)))
    assert_same(path, draw(*((R, G, B, W)[index] for index, in column)))


@pytest.mark.parametrize("repeats, plays", [(None, 1), (0, 0), (2, 3)])
def test_looping_survives_both_ways(spritedye, tmp_path, show, repeats, plays):
    """A GIF counts the repeats after the first run, and an APNG all runs."""
    frames = [gif_frame([[0]], delay=7), gif_frame([[1]], delay=30)]
    assert play(show(gif((1, 1), f"{R} {G} {B} {W}", *frames, repeats=repeats)))[2] == plays
    spritedye("matrix", "shown.png", "-e", "IdentityMatrix()", "-o", "again.gif")
    assert play(tmp_path / "again.gif")[1:] == ([70, 300], repeats)


@pytest.mark.parametrize("kind, ending", [("gif", "gif"), ("apng", "png")])
@pytest.mark.parametrize("more", [(), ("--rgba",)])
def test_frames_of_a_sheet_or_of_layers_play(spritedye, tmp_path, swap, kind, ending, more):
    """The middle frame is opaque, the last two are equal, and the first has a hole."""
    rows = ["e04040 -", "802020 101010", "- e04040", "- e04040"]
    expected = [draw(row.replace("e04040", "40e040").replace("802020", "208020")) for row in rows]
    save(tmp_path / "sheet.png", draw(*rows))
    names = [save(tmp_path / f"{i}.png", draw(row)).name for i, row in enumerate(rows)]
    words = (*SWAP, "--format", kind, "--fps", 20, "-o", "out", *more)

    spritedye("bake", "sheet.png", "--frame", "2x1", *words)
    spritedye("bake", "--stack", "--name", "layers", *names, "--layers-as-frames", *words)

    for name in ("sheet", "layers"):
        assert_plays(tmp_path / f"out/{name}-green.{ending}", expected)
        assert play(tmp_path / f"out/{name}-green.{ending}")[1:] == ([50] * 4, 0)


def test_a_long_animation_is_right_in_every_layout(spritedye, tmp_path, swap):
    """Its frames take more than one row of the sheet, and leave the last one unfilled."""
    frames = [np.full((1, 900), 0, np.uint8) for _ in range(3)]
    for number, frame in enumerate(frames):
        frame[0, number] = 1
    patches = [(frame, 0, 0, TENTH, KEEP, REPLACE) for frame in frames]
    colors = [("PLTE", table("101010 e04040"))]
    (tmp_path / "run.png").write_bytes(apng((900, 1), *patches, before=colors, kind=3))
    expected = [draw("101010 40e040")[0][frame] for frame in frames]

    for out, words in {"gif": ["--format", "gif"], "strip": ["--strip"], "plain": []}.items():
        spritedye("bake", "run.png", *SWAP, *words, "-o", out)
    spritedye("bake", "run.png", *SWAP, "--format", "png", "-o", "stills")

    assert_plays(tmp_path / "gif/run-green.gif", expected)
    assert_plays(tmp_path / "plain/run-green.png", expected)
    assert_plays(tmp_path / "strip/run-green.png", [np.hstack(expected)])
    assert_plays(tmp_path / "stills/run-green-003.png", expected[2:])
    assert dict(png_chunks(tmp_path / "strip/run-green.png"))["PLTE"] == table("101010 40e040")


def test_a_variant_that_makes_holes_in_a_gif_is_written_anew(spritedye, tmp_path):
    frames = [gif_frame([[0, 1]]), gif_frame([[1, 0]])]
    (tmp_path / "art.gif").write_bytes(gif((2, 1), f"{R} {G} {B} {W}", *frames))
    recipe = f"[spritedye]\nversion=1\n[part all]\nlayers=*\nbase=#{R}\nramp.solid=#{B}\n"
    (tmp_path / "art.dye").write_text(recipe + "[variant gone]\npart.all=OpacityMatrix(0)\n")
    for variant, color in (("solid", B), ("gone", "-")):
        words = ("-r", "art.dye", "--variant", variant, "--format", "gif", "-o", ".")
        spritedye("bake", "art.gif", *words)
        assert_plays(tmp_path / f"art-{variant}.gif", [draw(f"{color} {G}"), draw(f"{G} {color}")])


def test_each_frame_of_a_gif_may_have_256_colours(spritedye, tmp_path):
    pixels = np.full((2, 256, 4), 255)
    pixels[..., 0], pixels[0, :, 1] = range(256), 0
    save(tmp_path / "rich.png", pixels)
    words = ("matrix", "rich.png", "-e", "IdentityMatrix()", "-o", "out.gif")

    assert "APNG" in spritedye(*words, status=1).stderr
    assert not (tmp_path / "out.gif").exists()
    spritedye(*words, "--frame", "256x1")
    assert_plays(tmp_path / "out.gif", [pixels[:1], pixels[1:]])


def test_half_transparency_is_refused_for_a_gif(spritedye, tmp_path, swap):
    save(tmp_path / "soft.png", draw("e04040 e0404080"))
    done = spritedye("bake", "soft.png", *SWAP, "--format", "gif", "-o", "out", status=1)
    assert "soft-green.gif" in done.stderr and "APNG" in done.stderr


def test_an_effects_frames_make_one_animation(spritedye, tmp_path):
    save(tmp_path / "dot.png", draw("000000"))
    words = ("--from", "BrightnessMatrix(0)", "-e", "BrightnessMatrix(1)", "--frames", 2)
    spritedye("matrix", "dot.png", *words, "-o", "flash.gif")
    assert_plays(tmp_path / "flash.gif", [draw("000000"), draw(W)])


def test_what_pillow_optimised_is_read_as_pillow_reads_it(tmp_path, show):
    random = np.random.default_rng(3)
    pixels = random.integers(0, 6, (40, 50), np.uint8) * 50
    frames = []
    for step in range(6):
        pixels[step * 5 : step * 5 + 9, step * 7 : step * 7 + 9] = 10 + step
        frames.append(Image.fromarray(pixels.copy()).convert("RGB"))
    for name in ("moving.gif", "moving.png"):
        frames[0].save(tmp_path / name, save_all=True, append_images=frames[1:], duration=40)
        assert_plays(show((tmp_path / name).read_bytes()), play(tmp_path / name)[0])


def test_a_gif_keeps_its_table_when_each_frame_has_another_transparent_index(spritedye, tmp_path):
    frames = [gif_frame([[1, 2]], clear=2, disposal=2), gif_frame([[3, 0]], clear=3)]
    (tmp_path / "art.gif").write_bytes(gif((2, 1), f"{R} {G} {B} {W}", *frames))
    (tmp_path / "new.hex").write_text("111111\n222222\n333333\n444444\n")
    spritedye("recolor", "art.gif", "--by-index", "-p", "new.hex", "-o", "out.png")
    assert_plays(tmp_path / "out.png", [draw("222222 -"), draw("- 111111")])
    assert dict(png_chunks(tmp_path / "out.png"))["PLTE"] == table("111111 222222 333333 444444")
