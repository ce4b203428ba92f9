"""Finding a soft part, beside only reading and rewriting the painting."""

from collections.abc import Iterator

import art
from measure import Bench, Command, Row, Words, race

MOST_BYTES_A_PIXEL = 64


def first_click(bench: Bench) -> Iterator[Row]:
    for side, name in (1415, "2 megapixels"), (4096, "4096 x 4096"):
        picture = bench.scratch / f"painting-{side}.png"
        art.painting(side).convert("RGB").save(picture, compress_level=3)
        ours, floor = bench.scratch / "ours", bench.scratch / "floor"
        picking: Words = [bench.program, "parts", picture, f"--pick=cloth={side // 2},{side // 2}"]
        commands = [
            Command("ours", [*picking, "--quiet", "-o", ours / "found.dye"], ours),
            Command("rewriting the PNG", [bench.build / "bench/rewrite", picture, floor], floor),
        ]
        yield Row(
            f"`parts`: the first click on a painting of {name}",
            *race(commands, bench.rounds),
            times_as_long=5,
            most_bytes=MOST_BYTES_A_PIXEL * side * side,
        )


PAIRS = {"first-click": first_click}
