"""The target for an engine of one's own: its header in C and C++, and its shader in EGL."""

import json
import re

import numpy as np

from engines import run
from pictures import load
from software_gl import CORNERS, Screen, read_look

VERTEX = """
attribute vec2 point, source;
attribute vec4 color;
uniform mat4 projection;
varying vec2 place;
varying vec4 tint;
void main() { gl_Position = projection * vec4(point, 0.0, 1.0); place = source; tint = color; }
"""

PRELUDE = r"""
#include <assert.h>
#include <stdio.h>

#define REPORT(key, numbers, count) \
    printf("\"%s\": [", key); \
    for (int i = 0; i < (count); i++) printf("%s%.9g", i ? ", " : "", (double) (numbers)[i]); \
    printf("], ");
"""


def to_c(value):
    if isinstance(value, str):
        return '"' + "".join(f"\\{byte:03o}" for byte in value.encode()) + '"'
    return f"{value}f"


def write_call(name, target, method, words, outcome=""):
    """A statement that makes a call. A list among `words` becomes an array and its length."""
    arrays = [", ".join(map(to_c, word)) for word in words if isinstance(word, list)]
    words = [f"list, {len(word)}" if isinstance(word, list) else to_c(word) for word in words]
    declared = "".join(f"const char *list[] = {{ {array} }};" for array in arrays)
    return f"{{ {declared} assert({outcome}{name}_{method}({target}, {', '.join(words)})); }}"


def follow_time(shot):
    """The header keeps no state, so a game keeps the tag that plays and the seconds itself."""
    tag, seconds, chosen = None, 0, 0
    for method, *words in shot.calls:
        if method == "play" and (words or [""])[0] != tag:
            tag, seconds = (words or [""])[0], 0
        elif method == "set_frame":
            tag, chosen = None, words[0]
        elif method == "update":
            seconds += words[0]
    return tag, seconds, chosen


def write_colors(shot, name, header):
    """Statements that report the rows, and the look if the shot needs one."""
    has_looks = f"{name}_look_rows" in header
    lines = [f"{name}_rows rows;", write_call(name, "rows", "set_variant", ["base"])]
    lines.append(write_call(name, "rows", "set_variant", ["no such"], "!"))
    own = {}
    for method, *words in shot.calls:
        if has_looks and method == "dye" and shot.sprite:
            own[words[0]] = write_call(name, "look", "dye_sprite", [shot.sprite, *words])
        elif has_looks and method in ("dye", "set_colors"):
            own[words[0]] = write_call(name, "look", method, words)
        elif method in ("set_variant", "set_ramp", "fade", "cycle", "dye", "set_colors"):
            own.pop(words[0], None)
            lines.append(write_call(name, "rows", method, words))
    if shot.sprite and not has_looks:
        lines.append(write_call(name, "rows", "set_sprite", [shot.sprite]))
    if not own and f"{name}_rotate" not in header:
        return [*lines, 'REPORT("rows", (float *) rows, (int) (sizeof rows / sizeof **rows))']

    lines += [f"static {name}_look look, shown;", f"{name}_fill_look(look, rows);", *own.values()]
    for method, *words in shot.mistakes:
        if method in ("dye", "set_colors"):
            lines.append(write_call(name, "look", method, words, "!"))
    lines.append("memcpy(shown, look, sizeof look);")
    if f"{name}_rotate" in header:
        lines.append(f"{name}_rotate(shown, look, {follow_time(shot)[1]});")
    return lines + [
        f'REPORT("rows", (const float *) {name}_look_rows, 3 * {name}_page_count)',
        f'printf("\\"look_size\\": [%d, %d], ", {name}_look_width, {name}_look_height);',
        'REPORT("look", (unsigned char *) shown, (int) sizeof shown)',
    ]


def write_frame(shot, name):
    tag, seconds, chosen = follow_time(shot)
    found = f"{name}_frame_at({to_c(shot.export)}, {to_c(tag or '')}, {seconds})"
    return [
        f'assert(!{name}_frame_at({to_c(shot.export)}, "no such", 0));',
        f"const {name}_frame *at = {f'{name}_frames + {chosen}' if tag is None else found};",
        "const int frame[] = { at->x, at->y, at->width, at->height, at->left, at->top };",
        'REPORT("frame", frame, 6)',
    ]


def run_headers(shots, folder):
    """For each shot, what its header gives: some of rows, look, look_size and frame."""
    source, blocks = PRELUDE, []
    for shot in shots:
        name, lines = f"{shot.export}_dye", []
        if (path := folder / shot.export / f"{name}.h").exists():
            source += f'#include "{shot.export}/{name}.h"\n'
            header = path.read_text(encoding="utf-8")
            lines += write_colors(shot, name, header) if f"{name}_rows rows," in header else []
            lines += write_frame(shot, name) if f"{name}_frame_at" in header else []
        blocks += ['{ printf("{");', *lines, 'puts("\\"end\\": 0}"); }']
    (folder / "main.c").write_text(source + "int main(void) {\n" + "\n".join(blocks) + "\n}\n")

    strict = ["-Wall", "-Wextra", "-Wpedantic", "-Werror", "main.c"]
    run(["g++", "-fsyntax-only", *strict], cwd=folder)
    run(["cc", "-std=c99", *strict, "-lm", "-o", "main"], cwd=folder)
    return [json.loads(line) for line in run([folder / "main"]).splitlines()]


def draw(screen, shot, folder, told):
    manifest = json.loads(next(folder.glob("*.json")).read_text(encoding="utf-8"))
    is_soft = manifest["encoding"] == "soft"
    screen.clear(shot.size)
    screen.use(VERTEX, (folder / f"{shot.export}_dye.frag").read_text())
    screen.send_projection("projection")
    if "rows" in told:
        screen.send("rows", told["rows"], 4 if is_soft else 3)
    if "look" in told:
        screen.bind("palette", read_look(*told["look_size"], told["look"]))
    elif "rows" in told and not is_soft:
        screen.bind("palette", load(folder / manifest["palette"]))

    # The README is where a user finds the effects' values.
    readme = (folder / "README.md").read_text(encoding="utf-8")
    for name, numbers in re.findall(r'glUniform\df\(.*"(\w+)"\), ([-\d., ]*)\);', readme):
        screen.send(name, json.loads(f"[{numbers}]"))
    for name, numbers in shot.effects().items():
        screen.send(name, numbers)

    for sheet in shot.sheets(manifest["sprites"]):
        for i, file in enumerate(manifest["sheets"][sheet]):
            screen.bind(f"plane{i + 1}" if i else "sheet", pixels := load(folder / file))
        for i in range(i + 1, max(map(len, manifest["sheets"].values()))):
            screen.bind(f"plane{i + 1}", load(folder / f"{shot.export}_dye_empty.png"))
        whole = pixels.shape[1::-1]
        if is_soft:
            screen.send("sheet_size", whole)
        corner, size, offset = np.reshape(told.get("frame", [0, 0, *whole, 0, 0]), (3, 2))
        point = (offset + CORNERS * size) * shot.scale + shot.place
        screen.draw(True, point=point, source=(corner + CORNERS * size) / whole, color=shot.tint)
    return screen.read()


def test_glsl(gallery, tmp_path):
    gallery.export("glsl", tmp_path)
    reports, screen = run_headers(gallery.shots, tmp_path), Screen()
    gallery.check(
        draw(screen, shot, tmp_path / shot.export, told)
        for shot, told in zip(gallery.shots, reports, strict=True)
    )
