"""An export of thousands of sheets, beside a tenth of the same work."""

from collections.abc import Iterator

import art
from measure import Bench, Command, Row, Words, race


def export_sheets(bench: Bench, name: str, count: int) -> Command:
    sheets = [f"s{number}={bench.sheet(64)}" for number in range(count)]
    recipe = art.write_recipe(bench.scratch / "three.dye", 3)
    out = bench.scratch / f"out-{count}"
    words: Words = [bench.program, "export", *sheets, "-r", recipe, "--target", "love"]
    return Command(name, [*words, "--quiet", "-o", out], out)


def exports(bench: Bench) -> Iterator[Row]:
    commands = [export_sheets(bench, "ours", 4000), export_sheets(bench, "400 sheets", 400)]
    yield Row("`export`: 4,000 sheets", *race(commands, bench.slow_rounds), times_as_long=12)


PAIRS = {"export": exports}
