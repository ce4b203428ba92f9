"""Sliders and clicks in the real dialogs, on large art beside tiny art."""

import math
import os
import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path

import art
from measure import Bench, Row, Side, Unavailable, run

SLIDE_SECONDS, CORRECTION_SECONDS, PICK_SECONDS = 0.033, 0.1, 0.3
PAINTERS = {"software OpenGL": "", "no OpenGL": "disable"}
LEFT, RIGHT = 1, 3


def work(
    bench: Bench, words: Sequence[str | Path], moves: Sequence[str], painter: str
) -> list[float]:
    """The seconds that each move takes to show. The words are those of hand.c."""
    program = bench.build / "bench/hand"
    if not program.exists():
        raise Unavailable("it needs the dialogs to be built.")
    screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1366x768x24"]
    environment = {**os.environ, "GDK_GL": PAINTERS[painter], "NO_AT_BRIDGE": "1"}
    said = run([*screen, program, *words, *moves], environment)
    return [float(line) for line in said.splitlines() if line[:1].isdigit()]


def slides(bench: Bench) -> list[str]:
    return [f"slide {(i % 10 + 0.5) / 10}" for i in range(10 * bench.rounds)]


def sliders(bench: Bench) -> Iterator[Row]:
    recipe = art.write_recipe(bench.scratch / "eight.dye", 8)
    dialogs: dict[str, list[str]] = {
        "recolor": ["--recipe", str(recipe)],
        "colorize": [],
        "matrix": ["--expression", "HueMatrix(40) * SaturationMatrix(0.5)"],
    }
    for command, options in dialogs.items():
        for painter in PAINTERS:
            large, tiny = (
                work(
                    bench, [command, bench.sheet(side), shlex.join(options)], slides(bench), painter
                )
                for side in (2048, 64)
            )
            yield Row(
                f"A slider of `{command}` on 2048 x 2048, {painter}",
                Side("ours", large),
                Side("the same on 64 x 64", tiny),
                most_seconds=SLIDE_SECONDS,
            )


def corrections(bench: Bench) -> Iterator[Row]:
    """Gives the patch in the middle of a frame to a part and takes it out again, in turn."""
    moves = ["press Edit Parts", *[f"click {LEFT} 0 0", f"click {RIGHT} 0 0"] * bench.rounds]

    def measure(name: str, width: int, height: int) -> Side:
        picture = bench.scratch / "sheet.png"
        art.sheet(width, height).convert("RGBA").save(picture)
        return Side(name, work(bench, ["recolor", picture, ""], moves, "no OpenGL")[1:])

    yield Row(
        "A correction in the studio on 512 x 256",
        measure("ours", 512, 256),
        measure("the same on one frame", 64, 64),
        most_seconds=CORRECTION_SECONDS,
    )


def painting(bench: Bench) -> Iterator[Row]:
    """Clicks on a spiral, for and against one part in turn, and then slides that part's hue."""
    clicks = [
        f"click {RIGHT if i % 2 else LEFT} {20 * i * math.cos(i):.0f} {20 * i * math.sin(i):.0f}"
        for i in range(7)
    ]

    def measure(side: int) -> tuple[list[float], list[float]]:
        picture = bench.scratch / "painting.png"
        art.painting(side).convert("RGB").save(picture)
        times = work(bench, ["recolor", picture, ""], clicks + slides(bench), "no OpenGL")
        first_slide = len(clicks)
        return times[1:first_slide], times[first_slide:]

    moves = {"A further click": PICK_SECONDS, "A colour slider": SLIDE_SECONDS}
    for (move, budget), large, small in zip(moves.items(), measure(1415), measure(128)):
        yield Row(
            f"{move} in the studio on a painting of 2 megapixels",
            Side("ours", large),
            Side("the same on 128 x 128", small),
            most_seconds=budget,
        )


PAIRS = {"sliders": sliders, "corrections": corrections, "studio-painting": painting}
