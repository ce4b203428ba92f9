"""The GEGL operation beside GIMP's own filters. Only GIMP 3 lets a script run one by name."""

from collections.abc import Iterator

import art
from gimp import Call, Gimp, quote
from gimp_pairs import swap_table
from measure import Bench, Row, run

COLORIZE = "(gimp-drawable-colorize-hsl layer 300 39 0) layer"

INDEXED_ROUND_TRIP = """
(gimp-image-convert-indexed image CONVERT-DITHER-NONE CONVERT-PALETTE-GENERATE 256 FALSE FALSE "")
(let* ((palette (car (gimp-image-get-palette image)))
       (colors (car (gimp-palette-get-colors palette))))
  (do ((at 0 (+ at 1))) ((= at (vector-length colors)))
    (let* ((color (vector-ref colors at))
           (swap (assoc (list (car color) (cadr color) (caddr color)) '({swaps}))))
      (if swap (gimp-palette-set-entry-color palette at (cdr swap))))))
(gimp-image-convert-rgb image)
layer
"""


def merged(operation: str, settings: str) -> str:
    how = f'{quote(operation)} "" LAYER-MODE-REPLACE 1.0'
    return f"(gimp-drawable-merge-new-filter layer {how} {settings}) layer"


def operation(bench: Bench) -> Iterator[Row]:
    gimp = Gimp(bench, major=3)
    numbers = run([bench.program, "matrix", "--expression", art.MATRIX, "--print"]).split()
    gains = " ".join(
        f'"{made}{taken}-gain" {numbers[4 * row + column]}'
        for row, made in enumerate("rgb")
        for column, taken in enumerate("rgb")
    )
    pairs = [
        ("colorize", "colorize(300, 39)", "Colorize", COLORIZE),
        ("matrix", art.MATRIX, "Channel Mixer", merged("gegl:channel-mixer", gains)),
    ]
    made, expected = bench.scratch / "made.png", bench.scratch / "expected.png"
    for name, effects, tool, scheme in pairs:
        calls = [
            Call("ours", merged("spritedye:effects", f'"effects" {quote(effects)}'), save_as=made),
            Call(f"GIMP's {tool}", scheme),
        ]
        sides = gimp.race(bench.painting(), calls, bench.rounds)

        # GIMP's tools have formulas of their own, so the program is the one to agree with.
        run([bench.program, "apply", bench.painting(), "--effects", effects, "-o", expected])
        art.check_same(made, expected)
        yield Row(f"The operation in GIMP 3, 4096 x 4096: {name}", *sides, times_faster=1.5)


def live(bench: Bench) -> Iterator[Row]:
    recipe = art.write_recipe(bench.scratch / "swap.dye", 1).read_text()
    made, expected = bench.scratch / "made.png", bench.scratch / "expected.png"
    round_trip = INDEXED_ROUND_TRIP.format(swaps=swap_table())
    calls = [
        Call("ours", merged("spritedye:variant", f'"recipe" {quote(recipe)}'), save_as=made),
        Call("the indexed round trip", round_trip, save_as=expected),
        Call("GIMP's Invert", merged("gegl:invert-gamma", "")),
    ]
    ours, indexed, floor = Gimp(bench, major=3).race(bench.sheet(4096), calls, bench.rounds)
    art.check_same(made, expected)
    work = "The operation in GIMP 3, 4096 x 4096: 32 colours swapped"
    yield Row(work, ours, indexed, times_faster=5)
    yield Row(work, ours, floor)


PAIRS = {"operation": operation, "live": live}
