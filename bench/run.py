"""Measures Spritedye beside its peers, and prints the table of docs/performance.md."""

import argparse
import sys
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from measure import Bench, Row, Side, Unavailable

# Each NAME_pairs.py beside this file has a table of its own.
PAIRS: dict[str, Callable[[Bench], Iterator[Row]]] = {
    name: pair
    for path in sorted(Path(__file__).parent.glob("*_pairs.py"))
    for name, pair in import_module(path.stem).PAIRS.items()
}

HEADINGS = ("Work", "Spritedye", "Beside", "Its time", "Result", "Target")


def describe(side: Side) -> str:
    time = f"{side.median:.2f} s" if side.median >= 1 else f"{side.median * 1000:.3g} ms"
    return f"{time}, {side.peak / 1e6:.0f} MB" if side.peak else time


def time_ratio(row: Row) -> float:
    return row.ours.median / row.peer.median


def result(row: Row) -> str:
    ratio = time_ratio(row)
    is_slower = row.times_as_long or ratio > 1
    text = f"{ratio:.2f}x its time" if is_slower else f"{1 / ratio:.1f}x faster"
    if row.times_as_large:
        text += f", files {row.ours.written / row.peer.written:.2f}x"
    return text


def target(row: Row) -> str:
    parts = [
        row.times_faster and f"{row.times_faster:g}x faster",
        row.times_as_long and f"at most {row.times_as_long:g}x",
        row.times_as_large and f"files at most {row.times_as_large:g}x",
        row.most_bytes and f"under {row.most_bytes / 1e6:g} MB",
        row.most_seconds and f"within {row.most_seconds * 1000:g} ms",
    ]
    return ", ".join(str(part) for part in parts if part) + ("" if row.is_met else ": **missed**")


def print_line(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def run_pair(name: str, build: Path, pictures: Path, rounds: int) -> list[Row]:
    with TemporaryDirectory(dir=pictures) as scratch:
        return list(PAIRS[name](Bench(build, Path(scratch), pictures, rounds)))


def print_typical(runs: list[list[Row]]) -> None:
    """Prints each row from the run in which its ratio was the median one."""
    for rows in zip(*runs):
        row = sorted(rows, key=time_ratio)[len(rows) // 2]
        ours, peer = describe(row.ours), describe(row.peer)
        print_line(row.work, ours, row.peer.name, peer, result(row), target(row))


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("build", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("pairs", nargs="*", help=f"some of: {' '.join(PAIRS)} (default: all)")
    parser.add_argument("--rounds", type=int, default=5, help="turns of each side (default: 5)")
    parser.add_argument("--runs", type=int, default=1, help="times to do all that (default: 1)")
    options = parser.parse_intermixed_args()
    if unknown := set(options.pairs) - set(PAIRS):
        parser.error(f"there is no pair {min(unknown)}; choose from {', '.join(PAIRS)}")
    if min(options.rounds, options.runs) < 1:
        parser.error("--rounds and --runs must be at least 1")

    print_line(*HEADINGS)
    print_line(*["---"] * len(HEADINGS))
    with TemporaryDirectory(prefix="spritedye-bench-") as pictures:
        for name in options.pairs or PAIRS:
            setting = (name, options.build.resolve(), Path(pictures), options.rounds)
            try:
                print_typical([run_pair(*setting) for _ in range(options.runs)])
            except Unavailable as reason:
                print(f"Skipped {name}: {reason}", file=sys.stderr)


if __name__ == "__main__":
    main()
