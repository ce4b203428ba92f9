"""A crowd of recoloured sprites in LÖVE, beside ordinary sprites in a SpriteBatch."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from measure import Bench, Row, Side, Unavailable, run

WITCH = Path(__file__).resolve().parents[1] / "examples/witch"
LAYERS = ["cape", "skin", "boots", "robe", "hair", "staff", "hat"]

# A graphics card would fill the pixels in no time, where Mesa's software spends most of a frame on
# them. So the crowd is also drawn too small to see, which leaves the work of the game's own thread.
SCALES = {"5,000 sprites in LÖVE, a frame": 1.0, "The same, without filling pixels": 0.01}


def export_witch(bench: Bench, target: str) -> None:
    """Writes the export "art" and the baked picture "plain.png" into the scratch folder."""
    game = bench.scratch
    art = ["--stack", "--name", "witch", *(str(WITCH / f"layers/{name}.png") for name in LAYERS)]
    (game / "parts.dye").write_text((WITCH / "witch.dye").read_text().split("[variant")[0])
    art += ["-r", str(game / "parts.dye")]
    run([bench.program, "export", *art, "-t", target, "-o", game / "art"])
    run([bench.program, "recolor", *art, "--variant", "ember", "-o", game / "plain.png"])


def love(bench: Bench) -> Iterator[Row]:
    if shutil.which("love") is None:
        raise Unavailable("LÖVE is not installed")
    export_witch(bench, "love")
    game = bench.scratch
    shutil.copy(Path(__file__).with_name("love-crowd.lua"), game / "main.lua")
    (game / "conf.lua").write_text("function love.conf(t) t.modules.audio = false end")

    for work, scale in SCALES.items():
        sides = {"dyed": Side("Spritedye"), "plain": Side("A SpriteBatch of one picture")}
        words = ["xvfb-run", "--auto-servernum", "love", str(game), str(scale), str(bench.rounds)]
        for line in run(words, os.environ | {"HOME": str(game)}).splitlines():
            name, _, seconds = line.partition("\t")
            if name in sides:
                sides[name].times.append(float(seconds))
        yield Row(work, sides["dyed"], sides["plain"], times_as_long=2)


PAIRS = {"love": love}
