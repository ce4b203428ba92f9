"""Finding parts, beside baking one variant and beside a sixteenth of the same work."""

from collections.abc import Iterator
from pathlib import Path

import art
import numpy as np
from measure import Bench, Command, Row, race, run
from PIL import Image

SCOUT = Path(__file__).parent.parent / "examples/scout/scout.png"


def crowd(bench: Bench, width: int, height: int) -> Path:
    """A sheet that is filled with the scout's frames, all of whose six parts need a mask."""
    scout = art.visible_pixels(SCOUT)
    tiled = np.tile(scout, (height // scout.shape[0] + 1, width // scout.shape[1] + 1, 1))
    tiled[height // 36 * 36 :] = tiled[:, width // 24 * 24 :] = 0
    path = bench.scratch / f"crowd-{width}.png"
    Image.fromarray(tiled[:height, :width]).save(path, compress_level=3)
    return path


def find(bench: Bench, name: str, sheet: Path) -> Command:
    out = bench.scratch / f"{sheet.stem}-parts"
    return Command(name, [bench.program, "parts", sheet, "-o", out / "sheet.dye"], out)


def parts(bench: Bench) -> Iterator[Row]:
    sheet, recipe, out = crowd(bench, 512, 256), bench.scratch / "one.dye", bench.scratch / "baked"
    run([bench.program, "parts", sheet, "--variants", "1", "-o", recipe])
    bake = Command(
        "`bake` of one variant", [bench.program, "bake", sheet, "-r", recipe, "-o", out], out
    )
    yield Row(
        "`parts`: a 512 x 256 sheet",
        *race([find(bench, "ours", sheet), bake], bench.rounds),
        times_as_long=5,
    )

    large = find(bench, "ours", crowd(bench, 4096, 4096))
    small = find(bench, "1024 x 1024", crowd(bench, 1024, 1024))
    yield Row(
        "`parts`: a 4096 x 4096 sheet", *race([large, small], bench.slow_rounds), times_as_long=20
    )


PAIRS = {"parts": parts}
