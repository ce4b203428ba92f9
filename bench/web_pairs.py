"""A crowd of recoloured sprites in PixiJS, beside that framework's ordinary sprites."""

import json
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from engine_pairs import export_witch
from measure import Bench, Row, Side, Unavailable

WEB = Path(__file__).resolve().parents[1] / "tests/web"

# As in LÖVE, the crowd is also drawn too small to see, since software is slow to fill pixels.
SCALES = {"5,000 sprites in PixiJS, a frame": 1.0, "The same, without filling pixels": 0.01}


def race_in_chromium(folder: Path, scale: float, rounds: int) -> dict[str, list[float]]:
    requests = [
        ["open", ".", "pixi", [str(Path(__file__).with_name("pixi-crowd.js"))]],
        ["call", "raceCrowds", scale, rounds],
    ]
    lines = subprocess.check_output(
        ["node", WEB / "chromium.js", folder], input="\n".join(map(json.dumps, requests)), text=True
    )
    answers = [json.loads(line) for line in lines.splitlines()]
    if any("error" in answer for answer in answers):
        raise SystemExit(f"The crowd failed in Chromium:\n{lines}")
    times: dict[str, list[float]] = answers[-1]["value"]
    return times


def pixi(bench: Bench) -> Iterator[Row]:
    if shutil.which("chromium") is None or not (WEB / "node_modules").is_dir():
        raise Unavailable("it needs the Chromium and npm packages of ./dev test")
    export_witch(bench, "pixi")
    for work, scale in SCALES.items():
        times = race_in_chromium(bench.scratch, scale, bench.rounds)
        plain = Side("Sprites of one picture", times["plain"])
        yield Row(work, Side("Spritedye", times["dyed"]), plain, times_as_long=2)


PAIRS = {"pixi": pixi}
