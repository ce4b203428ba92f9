"""Whole folders and long animations, each beside a tenth of the same work."""

from collections.abc import Iterator
from pathlib import Path

import art
from measure import Bench, Command, Row, Words, race


def write_palette(path: Path, seed: int) -> None:
    path.write_text("".join(bytes(color).hex() + "\n" for color in art.palette(seed)))


def bake_tree(bench: Bench, name: str, count: int) -> Command:
    """Each folder has a sheet called front.png, and palettes of its own."""
    tree = bench.scratch / f"tree-{count}"
    sheets = [art.sheet(128, 64, seed).convert("RGBA") for seed in range(8)]
    for number in range(count):
        folder = tree / f"family{number // 50}" / f"monster{number}"
        folder.mkdir(parents=True)
        sheets[number % len(sheets)].save(folder / "front.png", compress_level=1)
        write_palette(folder / "normal.hex", 0)
        write_palette(folder / "shiny.hex", number + 1)

    out = bench.scratch / f"out-{count}"
    palettes = ["-p", "{folder}/normal.hex", "-p", "{folder}/shiny.hex"]
    return Command(name, [bench.program, "bake", tree, *palettes, "--quiet", "-o", out], out)


def folders(bench: Bench) -> Iterator[Row]:
    commands = [bake_tree(bench, "ours", 5000), bake_tree(bench, "500 sheets", 500)]
    yield Row(
        "`bake`: a tree of 5,000 sheets, each with its own palettes",
        *race(commands, bench.slow_rounds),
        times_as_long=12,
        most_bytes=100_000_000,
    )


def bake_layers(bench: Bench, name: str, count: int) -> Command:
    """Each layer is a frame, and has a part of its own."""
    picture = bench.scratch / "frame.png"
    art.sheet(64, 64).convert("RGBA").save(picture)
    ramps = art.write_recipe(bench.scratch / "one.dye", 1).read_text().split("layers=*\n")[1]
    recipe = bench.scratch / f"{count}.dye"
    parts = "".join(f"[part f{number}]\n{ramps}" for number in range(count))
    recipe.write_text("[spritedye]\nversion=1\n" + parts)

    out = bench.scratch / f"out-{count}"
    layers = [f"f{number}={picture}" for number in range(count)]
    words: Words = [bench.program, "bake", "--stack", *layers, "--layers-as-frames", "-r", recipe]
    return Command(name, [*words, "--quiet", "-o", out], out)


def layers(bench: Bench) -> Iterator[Row]:
    commands = [bake_layers(bench, "ours", 1000), bake_layers(bench, "100 layers", 100)]
    yield Row(
        "`bake --layers-as-frames`: 1,000 layers, each with its own part",
        *race(commands, bench.rounds),
        times_as_long=12,
    )


PAIRS = {"folders": folders, "layers": layers}
