"""Moving a slider in the real dialogs, on a large sprite beside a tiny one."""

import os
import shlex
from collections.abc import Iterator
from pathlib import Path

import art
from measure import Bench, Row, Side, Unavailable, run

BUDGET = 0.033


def sliders(bench: Bench) -> Iterator[Row]:
    program = bench.build / "bench/slider"
    if not program.exists():
        raise Unavailable("it needs the dialogs to be built.")
    recipe = art.write_recipe(bench.scratch / "eight.dye", 8)
    dialogs: dict[str, list[str]] = {
        "recolor": ["--recipe", str(recipe)],
        "colorize": [],
        "matrix": ["--expression", "HueMatrix(40) * SaturationMatrix(0.5)"],
    }

    def measure(name: str, command: str, picture: Path, gl: str) -> Side:
        words = [program, command, picture, shlex.join(dialogs[command]), str(10 * bench.rounds)]
        screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1366x768x24"]
        said = run([*screen, *map(str, words)], {**os.environ, "GDK_GL": gl, "NO_AT_BRIDGE": "1"})
        return Side(name, [float(line) for line in said.splitlines() if line[:1].isdigit()])

    for command in dialogs:
        for path, gl in ("software OpenGL", ""), ("no OpenGL", "disable"):
            large = measure("ours", command, bench.sheet(2048), gl)
            tiny = measure("the same on 64 x 64", command, bench.sheet(64), gl)
            work = f"A slider of `{command}` on 2048 x 2048, {path}"
            yield Row(work, large, tiny, most_seconds=BUDGET)


PAIRS = {"sliders": sliders}
