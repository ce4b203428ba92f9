"""Each form of Color, Matrix and the warpers, against the classes of an installed Ren'Py."""

import ast
import importlib.util
import os
import sys
import textwrap
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import numpy as np
import pytest

SOURCES = Path("/usr/share/games/renpy/renpy")
MODULES = Path("/usr/lib/python3/dist-packages/renpy")
ORANGE = 'Color("#e08040c0")'
COLORS = [
    "Color(rgb=(0.5, 0.25, 0.8))",
    "Color(rgb=[1.3, -0.1, 1], alpha=0.8)",
    "Color(hls=(0.63, 0.78, 0.82))",
    "Color(hls=(-0.2, 0.3, 0.5), alpha=0.3)",
    *(f"Color(hsv=({sixth} / 6 + 0.03, 0.6, 0.9))" for sixth in range(-2, 7)),
    "Color(None, None, (0.1, 0.5, 0.5), (1, 0, 0), 0.5)",
    "Color(hsv=(0.1, 1, 1), hls=(0.5, 0.5, 0.5))",
    "Color('f80', alpha=0.5)",
    "Color(color='#f804', alpha=0.5)",
    "Color((300, 20.5, 30), alpha=0.1)",
    "Color((10, 20, 30, 40), alpha=0.1)",
    "Color(Color(rgb=(0.3, 0.3, 0.3)), alpha=0.1)",
    "Color(rgb=Color('#48c').hsv)",
    "Color(rgb=(0.3, 0.6, 0.9), alpha=0.7).hexcode",
    "Color(hls=(0.4, 0.5, 0.0)).replace_hls_saturation(0.5)",
    "(Color('#804020') - (16, 8, 4, 0) + '#00102000').shade(0.9).tint(fraction=0.7)",
    "((2, 1, 3, 1) * Color('#a04020')).normalize()",
    "('#f80')",
    f"{ORANGE}.interpolate('#04f', 0.3)",
    f"{ORANGE}.interpolate(fraction=0.6, other=Color(rgb=(0.1, 0.2, 0.3)))",
    *(
        f"{ORANGE}.interpolate_{space}({other}, 0.3)"
        for space in ("hls", "hsv")
        for other in ("'#04f'", "(0.5, 0.4, 0.3)", "Color('#04f8')")
    ),
    *(
        f"{ORANGE}.{method}({number})"
        for number in (0.35, 1.9)
        for method in """tint shade opacity replace_opacity rotate_hue replace_hue replace_value
            replace_lightness replace_hls_saturation replace_hsv_saturation multiply_value
            multiply_hls_saturation multiply_hsv_saturation""".split()
    ),
]
MATRICES = [
    "Matrix([1, 2, 3, 4])",
    "Matrix((1, 2, 3, 4, 5, 6, 7, 8, 9))",
    "Matrix(None)",
    "Matrix.identity()",
    "Matrix.offset(0.1, 0.2, -0.3) * Matrix.scale(1.1, 0.9, 2)",
    "Matrix.rotate(20, -50, 110)",
    "IdentityMatrix(0.0)",
    "IdentityMatrix(value=3)",
    "OffsetMatrix(0.1, 0.2, 0.3) * RotateMatrix(10, 20, 30) * ScaleMatrix(1, 2, 3)",
    "ColorizeMatrix(Color(rgb=(0.1, 0, 0.2)), Color(hsv=(0.1, 0.3, 1.2)))",
    "SepiaMatrix(Color(hls=(0.1, 0.8, 1.0)))",
]


def python_block(name):
    """The Python of one of Ren'Py's own scripts, which is all that is indented there."""
    lines = (SOURCES / "common" / name).read_text("utf-8-sig").splitlines()
    return textwrap.dedent("\n".join(line for line in lines if line.startswith("    ")))


def as_rows(matrix):
    return np.array([[getattr(matrix, f"{row}d{column}") for column in "xyzw"] for row in "xyzw"])


@pytest.fixture(scope="module")
def renpy():
    """The names that a script has, with no game running."""
    if not SOURCES.is_dir():
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("Ren'Py is not installed")
    engine = mock.MagicMock()
    engine.display.im.matrix = type("OldMatrix", (), {})
    engine.atl_warper = lambda warper: warper
    compat = dict(str=str, basestring=str, range=range, round=round, open=open, chr=chr)
    engine.compat.configure_mock(**compat)
    stubs = {"renpy": engine, "renpy.compat": engine.compat, "renpy.atl": engine.atl}
    names = {"DictEquality": type("DictEquality", (), {})}
    with mock.patch.dict(sys.modules, stubs | {"renpy.display": engine.display}):
        (library,) = (MODULES / "display").glob("matrix.*.so")
        spec = importlib.util.spec_from_file_location("renpy.display.matrix", library)
        matrix = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(matrix)
        names["Matrix"] = matrix.Matrix
        exec((SOURCES / "color.py").read_text(), names)
        for script in "00matrixcolor.rpy", "00matrixtransform.rpy", "000atl.rpy":
            exec(python_block(script), names)
    engine.easy.color = names["Color"]

    # Built with Cython 3, as in Debian 13, these functions would be taken for methods.
    for kind in "Offset", "Rotate", "Scale":
        names[f"{kind}Matrix"].function = staticmethod(getattr(matrix.Matrix, kind.lower()))

    curves = {"renpy": engine, "position_or_none": None, "position": None}
    for node in ast.parse((SOURCES / "atl.py").read_text()).body:
        if getattr(node, "name", "") in ("interpolate_spline", "get_catmull_rom_value"):
            exec(ast.unparse(node), curves)
    engine.atl.configure_mock(interpolate_spline=curves.get("interpolate_spline"))
    names["renpy"] = engine
    return SimpleNamespace(evaluate=lambda text: eval(text, names), names=names)


@pytest.mark.parametrize("form", [f"TintMatrix({color})" for color in COLORS] + MATRICES)
def test_a_form_gives_the_numbers_that_renpy_computes(numbers, renpy, form):
    matrix = renpy.evaluate(form)
    matrix = matrix(None, 1.0) if callable(matrix) else matrix

    # Up to 8.0 a tint fades the picture too. Later ones keep its alpha out of the last row.
    version = "8.0" if renpy.evaluate("TintMatrix('#fff0')(None, 1).wdw") == 0 else "8.1"
    assert numbers("-e", form, "--renpy-version", version) == pytest.approx(
        as_rows(matrix), abs=1e-5
    )


def test_a_tint_is_neither_rounded_nor_clamped(numbers):
    tint = numbers("-e", "TintMatrix(Color(rgb=(0.5, 0.25, 1.3)))")
    assert tint == pytest.approx(np.diag([0.5, 0.25, 1.3, 1]))


def test_a_pasted_line_brings_any_of_renpys_warpers(numbers, renpy):
    warpers = [name for name in renpy.names if name.startswith("ease")]
    assert len(warpers) == 30
    for name in warpers:
        line = f"{name} 2.0 matrixcolor BrightnessMatrix(1)"
        made = numbers("--from", "BrightnessMatrix(0)", "-e", line, "--frames", 24)[:, 0, 3]
        expected = [renpy.names[name](frame / 23) for frame in range(24)]
        assert made == pytest.approx(expected, abs=1e-5), name


@pytest.mark.parametrize(
    "knots, path",
    [
        ([0, 1, 0], [0, 0.375, 0.5, 0.375, 0]),
        ([0, 1, 1, 0.5], [0, 0.5703125, 0.8125, 0.7734375, 0.5]),
        ([0, -1, 0.8, 2, 0.4], [0, 0.4875, 0.8, 0.55, 0.4]),
    ],
)
def test_a_spline_paces_the_matrix_within_it(numbers, knots, path):
    """The paths are the Bernstein and Catmull-Rom sums that Ren'Py's manual names."""
    spline = f"SplineMatrix(BrightnessMatrix(1.0), {knots})"
    made = numbers("--from", "BrightnessMatrix(0.0)", "-e", spline, "--frames", 5)
    assert made[:, 0, 3] == pytest.approx(path, abs=1e-6)
    assert numbers("-e", spline)[0, 3] == 1
    assert numbers("--from", spline, "-e", "BrightnessMatrix(0)", "--at", 0.25)[0, 3] == 0.75


@pytest.mark.parametrize(
    "knots", [[0.0, 1.0, 0.0], [0.0, 1.0, 1.0, 0.5], [0.1, -1.0, 0.8, 0.3, 0.6, 2.0, 0.4]]
)
def test_a_spline_follows_renpy_even_when_a_warper_overshoots(numbers, renpy, knots):
    if "SplineMatrix" not in renpy.names:
        pytest.skip("this Ren'Py has no SplineMatrix: ./dev test --gimp3 has a later one")
    start, spline = "HueMatrix(10)", f"SplineMatrix(HueMatrix(90), {knots})"
    made = numbers("--from", start, "-e", f"ease_back 1 matrixcolor {spline}", "--frames", 24)
    for frame, numbers_made in enumerate(made):
        matrix = renpy.evaluate(f"{spline}({start}, ease_back({frame} / 23))")
        assert numbers_made == pytest.approx(as_rows(matrix), abs=1e-5), frame
