"""The spritedye program beside scripts, libvips and ImageMagick, and the kernels beside memcpy."""

import sys
from collections.abc import Iterator
from pathlib import Path

import art
from measure import Bench, Command, Row, Side, Words, race, run


def write_sheets(folder: Path, count: int, size: tuple[int, int], mode: str) -> list[Path]:
    folder.mkdir(exist_ok=True)
    paths = [folder / f"sheet{seed}.png" for seed in range(count)]
    for seed, path in enumerate(paths):
        art.sheet(*size, seed).convert(mode).save(path)
    return paths


def bake_command(bench: Bench, name: str, sheets: list[Path], n_variants: int) -> Command:
    recipe = art.write_recipe(bench.scratch / f"{n_variants}.dye", n_variants)
    out = bench.scratch / name
    return Command(name, [bench.program, "bake", *sheets, "--recipe", recipe, "-o", out], out)


def beside_scripts(
    bench: Bench, work: str, n_sheets: int, size: tuple[int, int], n_variants: int, target: float
) -> Iterator[Row]:
    """The scripts can only take indexed files. Spritedye is also given the same art as RGBA."""
    indexed = write_sheets(bench.scratch / "indexed", n_sheets, size, "P")
    rgba = write_sheets(bench.scratch / "rgba", n_sheets, size, "RGBA")

    def script(name: str, file: str, *flags: str) -> Command:
        out, recipe = bench.scratch / Path(file).stem, bench.scratch / f"{n_variants}.dye"
        python: Words = [sys.executable, *flags, Path(__file__).with_name(file)]
        return Command(name, [*python, recipe, out, *indexed], out)

    # Without the site packages, Python starts in half the time.
    rewriting = script("a script that only rewrites the colour table", "table_bake.py", "-S")
    pillow = script("Pillow's `putpalette` and save", "pillow_bake.py")
    pillow.most_rounds = bench.slow_rounds
    from_indexed = bake_command(bench, "from-indexed", indexed, n_variants)
    from_rgba = bake_command(bench, "from-rgba", rgba, n_variants)
    copies = bench.scratch / "copies"
    copying = Command(
        "plain writing of those files",
        [bench.build / "bench/rewrite", "--copies", str(n_variants), copies, *indexed],
        copies,
    )

    commands = [from_indexed, from_rgba, rewriting, copying, pillow]
    ours, ours_rgba, peer, floor, slow_peer = race(commands, 3 * bench.rounds)
    for command in (from_indexed, from_rgba, pillow):
        art.check_same_folders(command.out, rewriting.out)
    yield Row(f"{work}, indexed", ours, peer, times_faster=target, times_as_large=1.1)
    yield Row(f"{work}, indexed", ours, floor)
    yield Row(f"{work}, RGBA", ours_rgba, peer, times_as_large=1.1)
    yield Row(f"{work}, RGBA", ours_rgba, slow_peer, times_faster=10, times_as_large=1.1)


def variants(bench: Bench) -> Iterator[Row]:
    return beside_scripts(bench, "`bake`: 256 variants of 1024 x 1024", 1, (1024, 1024), 256, 1.5)


def sheets(bench: Bench) -> Iterator[Row]:
    work = "`bake`: 200 sheets of 512 x 256 in 20 variants"
    return beside_scripts(bench, work, 200, (512, 256), 20, 1)


def matrix(bench: Bench) -> Iterator[Row]:
    source = bench.painting()
    command: Words = [bench.program, "matrix", "--expression", art.MATRIX]
    numbers = run([*command, "--print"]).split()
    rows = [" ".join(numbers[start : start + 4]) for start in range(0, 16, 4)]
    table = bench.scratch / "matrix.mat"
    table.write_text("\n".join(["4 4", *rows]) + "\n")
    colors_only = " ".join(numbers[0:3] + numbers[4:7] + numbers[8:11])

    outs = [bench.scratch / name / "out.png" for name in ("ours", "quick", "vips", "magick")]
    quickly = f"{outs[1]}[compression=1,filter=sub]"
    contenders: dict[str, Words] = {
        "ours": [*command, source, "-o", outs[0]],
        "libvips `recomb` at `[compression=1,filter=sub]`": [
            "vips",
            "recomb",
            source,
            quickly,
            table,
        ],
        "libvips at its defaults": ["vips", "recomb", source, outs[2], table],
        "ImageMagick `-color-matrix`": ["convert", source, "-color-matrix", colors_only, outs[3]],
    }
    commands = [
        Command(name, words, out.parent) for (name, words), out in zip(contenders.items(), outs)
    ]
    for slow in commands[2:]:
        slow.most_rounds = bench.slow_rounds
    ours, *peers = race(commands, bench.rounds)
    for peer, out in zip(peers, outs[1:]):
        # The peers truncate where Spritedye rounds.
        art.check_same(outs[0], out, steps=1)
        row = Row("`matrix`: painted 4096 x 4096", ours, peer)
        if peer is peers[0]:
            row.times_faster, row.times_as_large = 1.3, 1
        yield row


def extrude(bench: Bench) -> Iterator[Row]:
    sheet, ours, floor = bench.sheet(1024), bench.scratch / "ours", bench.scratch / "floor"
    extruding: Words = [bench.program, "extrude", sheet, "--frame", "64x64", "--depth", "2", "-o"]
    for name in ("sheet.glb", "sheet.obj"):
        made = bench.scratch / name
        run([*extruding, made / name])
        paths = [sheet, floor, *sorted(made.iterdir())]
        commands = [
            Command("ours", [*extruding, ours / name], ours),
            Command(
                "rewriting the PNG and the mesh", [bench.build / "bench/rewrite", *paths], floor
            ),
        ]
        work = f"`extrude`: 1024 x 1024 in 256 frames, to {Path(name).suffix}"
        yield Row(work, *race(commands, 3 * bench.rounds), times_as_long=2)


def kernels(bench: Bench) -> Iterator[Row]:
    inputs = [bench.painting(), bench.sheet(4096), art.write_recipe(bench.scratch / "swap.dye", 1)]

    sides: dict[str, tuple[Side, Side]] = {}
    for line in run([bench.build / "bench/kernels", *inputs, str(3 * bench.rounds)]).splitlines():
        name, *seconds = line.split("\t")
        for side, time in zip(sides.setdefault(name, (Side(name), Side("`memcpy`"))), seconds):
            side.times.append(float(time))
    for name, pair in sides.items():
        yield Row(f"Kernel on one thread: {name}", *pair, times_as_long=4)


def growth(bench: Bench) -> Iterator[Row]:
    """Ten times the pixels written may take ten times as long."""
    small = write_sheets(bench.scratch / "small", 200, (512, 256), "RGBA")
    copies = [path.with_stem(f"{path.stem}x{i}") for path in small for i in range(10)]
    for i, copy in enumerate(copies):
        copy.hardlink_to(small[i // 10])
    square = write_sheets(bench.scratch / "square", 1, (1024, 1024), "RGBA")
    wide = write_sheets(bench.scratch / "wide", 1, (5120, 2048), "RGBA")

    for work, large, peer, base in (
        ("`bake`: 2,560 variants", (square, 2560), "256 variants", (square, 256)),
        ("`bake`: 2,000 sheets", (copies, 20), "200 sheets", (small, 20)),
        ("`bake`: 256 variants of 5120 x 2048", (wide, 256), "1024 x 1024", (square, 256)),
    ):
        commands = [bake_command(bench, "large", *large), bake_command(bench, peer, *base)]
        yield Row(work, *race(commands, bench.slow_rounds), times_as_long=10)


PAIRS = {
    "variants": variants,
    "sheets": sheets,
    "matrix": matrix,
    "extrude": extrude,
    "kernels": kernels,
    "growth": growth,
}
