import collections, functools, struct, zlib
from math import exp, floor
from store import Color, im

def parse(color):
    """Gives four bytes for whatever Ren'Py takes as a colour."""
    try:
        if isinstance(color, str) and len(color) <= 4 and color[0] != "#":
            raise ValueError(color)
        return tuple(bytes(tuple(Color(color))))
    except Exception:
        raise Exception('{!r} is not a colour such as "#3366cc".'.format(color))
{{#needs_oklab}}

Oklab = collections.namedtuple("Oklab", "l a b")

def oklab(color):
    red, green, blue = color[:3]
    {{%common/oklab.formula}}
    return Oklab(lab_l, lab_a, lab_b)
{{/needs_oklab}}
{{#has_project_colors}}

def confine(color):
    """The nearest of the project's colours."""
    def apart(other):
        steps = [(one - two) ** 2 for one, two in zip(oklab(color), oklab(other))]
        return steps[0] + {{tint_weight}} * (steps[1] + steps[2])

    return min(map(parse, data["project_colors"]), key=apart)[:3] + color[3:]
{{/has_project_colors}}
{{#indexed}}

def dye_color(color, anchor, target, folds):
    """What the recipe's dye makes of one colour of the art."""
    lab, base, goal = oklab(color), oklab(anchor), oklab(target)
    {{%common/dye.formula}}
    return red, green, blue, floor(color[3] * target[3] / 255.0 + 0.5)

@functools.lru_cache(maxsize=1024)
def dye_part(name, anchor, target):
    part = data["parts"][name]
{{#has_project_colors}}
    target = confine(target) if part["folds"] else target
{{/has_project_colors}}
    colors = [dye_color(parse(old), parse(anchor), target, part["folds"]) for old in part["base"]]
    return colors{{#has_project_colors}} if part["folds"] else [confine(color) for color in colors]{{/has_project_colors}}

def to_image(look):
    """Ren'Py caches images by their bytes, so a look is handed over as a PNG file."""
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    line = 4 * {{look_width}}
    look = look.ljust(line * {{look_height}}, b"\0")
    lines = b"".join(b"\0" + look[at:at + line] for at in range(0, len(look), line))
    head = b"IHDR" + struct.pack(">IIBBBBB", {{look_width}}, {{look_height}}, 8, 6, 0, 0, 0)
    chunks = map(chunk, [head, b"IDAT" + zlib.compress(lines), b"IEND"])
    return im.Data(b"\x89PNG\r\n\x1a\n" + b"".join(chunks), "look.png", optimize_bounds=False)

def draw_look(sprite, rows, own, seconds):
    """A look is all the colours that a sprite has now."""
    cells = []
    for first, second, amount in rows:
        pairs = zip(bytes.fromhex(data["colors"][first]), bytes.fromhex(data["colors"][second]))
        mixed = bytes(floor(one + (other - one) * amount + 0.5) for one, other in pairs)
        cells += [mixed[at:at + 4] for at in range(0, len(mixed), 4)]
    for name, (kind, given) in own.items():
        part = data["parts"][name]
        if kind == "dye":
            given = dye_part(name, sprite["anchors"].get(name, part["anchor"]), given)
        for cell, color in zip(part["cells"], given):
            cells[cell] = bytes(color)
    for cycle in data["cycles"]:
        step, before = int(seconds / cycle["seconds"]), [cells[i] for i in cycle["cells"]]
        for i, cell in enumerate(cycle["cells"]):
            cells[cell] = before[(i - step) % len(before)]
    return to_image(b"".join(cells))
{{/indexed}}
