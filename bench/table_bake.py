"""The strongest peer of `spritedye bake`: table_bake.py RECIPE OUT INDEXED.png...

It never decodes a pixel. Each variant is the sheet's own bytes with another colour table, so it
cannot tell whether the art is in the recipe's colours at all.
"""

import sys
import zlib


def main(recipe: str, out: str, *sheets: str) -> None:
    tables = {}
    with open(recipe) as lines:
        for line in lines:
            if line.startswith("ramp."):
                name, colors = line.removeprefix("ramp.").split("=")
                chunk = b"PLTE" + bytes(3) + bytes.fromhex(colors.replace("#", ""))
                length, checksum = len(chunk) - 4, zlib.crc32(chunk)
                tables[name] = length.to_bytes(4, "big") + chunk + checksum.to_bytes(4, "big")

    for sheet in sheets:
        with open(sheet, "rb") as source:
            data = source.read()
        start = data.index(b"PLTE") - 4
        head, tail = (
            data[:start],
            data[start + 12 + int.from_bytes(data[start : start + 4], "big") :],
        )
        stem = sheet.rpartition("/")[2].removesuffix(".png")
        for name, table in tables.items():
            with open(f"{out}/{stem}-{name}.png", "wb") as file:
                file.write(head + table + tail)


if __name__ == "__main__":
    main(*sys.argv[1:])
