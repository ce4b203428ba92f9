"""The plug-in in real GIMP, beside GIMP's own tools and a plug-in that only copies."""

import configparser
import shlex
from collections.abc import Iterator, Mapping
from pathlib import Path

import art
from art import Color
from gimp import Call, Gimp, load, quote
from measure import Bench, Command, Row, Unavailable, race

HERO = Path(__file__).resolve().parents[2] / "shared/data/lpc"
SPARE = (1, 2, 3)

COPY = Call(
    "a plug-in that only copies",
    "(plug-in-copy-layer RUN-NONINTERACTIVE image layer) layer",
    is_plug_in=True,
)

INDEXED_ROUND_TRIP = """
(gimp-image-convert-indexed image CONVERT-DITHER-NONE CONVERT-PALETTE-GENERATE 256 FALSE FALSE "")
(let* ((colormap (gimp-image-get-colormap image)) (bytes (cadr colormap)))
  (do ((at 0 (+ at 3))) ((= at (car colormap)))
    (let* ((places (list at (+ at 1) (+ at 2)))
           (swap (assoc (map (lambda (place) (vector-ref bytes place)) places) '({swaps}))))
      (if swap (map (lambda (place value) (vector-set! bytes place value)) places (cdr swap)))))
  (gimp-image-set-colormap image (car colormap) bytes))
(gimp-image-convert-rgb image)
layer
"""


def spritedye(name: str, command: str, arguments: str, save_as: Path | None = None) -> Call:
    scheme = f"(car (plug-in-spritedye-{command} RUN-NONINTERACTIVE image layer {arguments}))"
    return Call(name, scheme, is_plug_in=True, save_as=save_as)


def recipe_option(recipe: Path) -> str:
    return quote(shlex.join(["--recipe", str(recipe)]))


def numbers(color: Color) -> str:
    return " ".join(map(str, color))


def exchanges(layer: str, swaps: Mapping[Color, Color]) -> Iterator[str]:
    """As few Color Exchanges as will do, in an order that swaps no new colour again."""
    waiting = {old: new for old, new in swaps.items() if old != new}
    while waiting:
        old = next((old for old, new in waiting.items() if new not in waiting), next(iter(waiting)))
        new = waiting.pop(old)
        if new in waiting:
            waiting[SPARE], new = new, SPARE
        colors = f"{numbers(old)} {numbers(new)}"
        yield f"(plug-in-exchange RUN-NONINTERACTIVE image {layer} {colors} 0 0 0)"


def read_colors(text: str) -> list[Color]:
    return [(red, green, blue) for red, green, blue in map(bytes.fromhex, text.split("#")[1:])]


def exchange_script(out: Path) -> Iterator[str]:
    recipe = configparser.ConfigParser()
    recipe.read(HERO / "hero.dye")
    yield f"(define original {load(HERO / 'hero.xcf')})"
    yield '(gimp-item-set-visible (car (gimp-image-get-layer-by-name original "palettes")) FALSE)'
    for section in (name for name in recipe if name.startswith("variant ")):
        yield "(define image (car (gimp-image-duplicate original))) (gimp-image-undo-disable image)"
        for key, ramp in recipe[section].items():
            part = recipe[key.replace(".", " ")]
            swaps = dict(zip(read_colors(part["base"]), read_colors(part[f"ramp.{ramp}"])))
            for name in part["layers"].split(";"):
                layer = f"(car (gimp-image-get-layer-by-name image {quote(name)}))"
                yield from exchanges(layer, swaps)
        path = quote(out / f"hero-{section.removeprefix('variant ')}.png")
        merged = "(car (gimp-image-merge-visible-layers image CLIP-TO-IMAGE))"
        yield f"(file-png-save2 RUN-NONINTERACTIVE image {merged} {path} {path} 0 6 0 0 0 0 0 0 0)"
        yield "(gimp-image-delete image)"


def hero(bench: Bench) -> Iterator[Row]:
    if not HERO.is_dir():
        raise Unavailable(f"its art is not in {HERO}.")
    gimp = Gimp(bench)

    def command(name: str, out: Path, scheme: str) -> Command:
        return Command(name, gimp.words(out.name, scheme), out, gimp.environment)

    baked, exchanged = bench.scratch / "baked", bench.scratch / "exchanged"
    opened = f"(define image {load(HERO / 'hero.xcf')})"
    bake = spritedye("ours", "bake", f"{quote(baked)} {recipe_option(HERO / 'hero.dye')}")
    layer = "(define layer (car (gimp-image-get-active-layer image)))"
    script = command("a Color Exchange script", exchanged, "\n".join(exchange_script(exchanged)))
    script.most_rounds = bench.slow_rounds

    ours, idle, peer = race(
        [
            command("ours", baked, opened + layer + bake.scheme),
            command("starting GIMP and loading the file", bench.scratch / "idle", opened),
            script,
        ],
        2 * bench.rounds,
    )
    art.check_same_folders(baked, HERO / "expected")
    art.check_same_folders(exchanged, HERO / "expected")
    work = "The hero's 8 variants through `gimp -b`"
    yield Row(work, ours, idle, times_as_long=1.3)
    yield Row(work, ours, peer)


def swap_call(bench: Bench, save_as: Path | None = None) -> Call:
    recipe = art.write_recipe(bench.scratch / "swap.dye", 1)
    return spritedye("ours", "recolor", f'"1" {recipe_option(recipe)}', save_as)


def swap_table() -> str:
    """The swap as the items of an association list in Scheme."""
    pairs = zip(art.palette(0), art.palette(1))
    return " ".join(f"(({numbers(old)}) {numbers(new)})" for old, new in pairs)


def swap(bench: Bench) -> Iterator[Row]:
    gimp = Gimp(bench)
    swaps = dict(zip(art.palette(0), art.palette(1)))
    outs = [bench.scratch / f"{name}.png" for name in ("ours", "exchanged", "indexed")]
    calls = [
        swap_call(bench, outs[0]),
        COPY,
        Call(
            "32 Color Exchanges", " ".join([*exchanges("layer", swaps), "layer"]), save_as=outs[1]
        ),
        Call(
            "the indexed round trip", INDEXED_ROUND_TRIP.format(swaps=swap_table()), save_as=outs[2]
        ),
    ]

    ours, copy, exchanged, indexed = gimp.race(bench.sheet(4096), calls, bench.rounds)
    for out in outs[1:]:
        art.check_same(outs[0], out)
    work = "In GIMP, 4096 x 4096: 32 colours swapped"
    yield Row(work, ours, copy, times_as_long=1.3)
    yield Row(work, ours, indexed)
    yield Row(work, ours, exchanged)


def effects(bench: Bench) -> Iterator[Row]:
    calls = [
        spritedye("colorize", "colorize", '300 39 ""'),
        spritedye("lightness", "lightness", '""'),
        spritedye("gradient", "apply", quote("gradient('#102', '#a33', '#fda')") + ' ""'),
        spritedye("outline", "outline", '"#f00" "--fill 1.3,0.3,0.3"'),
        spritedye("matrix", "matrix", f'{quote(art.MATRIX)} ""'),
    ]
    copy, *sides = Gimp(bench).race(bench.painting(), [COPY, *calls], bench.rounds)
    for side in sides:
        yield Row(f"In GIMP, 4096 x 4096: {side.name}", side, copy, times_as_long=1.3)


def memory(bench: Bench) -> Iterator[Row]:
    recipe = art.write_recipe(bench.scratch / "eight.dye", 8)
    calls = [
        swap_call(bench),
        spritedye("ours", "colorize", '300 39 ""'),
        spritedye("ours", "bake", f"{quote(bench.scratch / 'out')} {recipe_option(recipe)}"),
    ]
    copy, *sides = Gimp(bench).race(bench.sheet(8192), [COPY, *calls], 1)
    for work, side in zip(("32 colours swapped", "colorize", "8 variants baked"), sides):
        yield Row(f"In GIMP, 8192 x 8192: {work}", side, copy, most_bytes=200_000_000)


PAIRS = {"hero": hero, "swap": swap, "effects": effects, "memory": memory}
