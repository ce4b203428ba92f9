"""Ramps that go by key or by index, and the files that lie beside each sprite."""

import json

import pytest
from PIL import Image

from pictures import assert_same, draw, load, rgba, save

RED, DARK, BLACK = "e04040", "802020", "000000"


@pytest.fixture
def bake(spritedye, tmp_path):
    """Bakes art.png. Returns each variant's row of colours, and keeps the process as bake.done."""

    def run(*options, status=0):
        run.done = spritedye("bake", "art.png", *options, "-o", "out", status=status)
        made = {}
        for path in (tmp_path / "out").glob("*"):
            made[path.stem[4:]] = " ".join(
                bytes(pixel[:3]).hex() if pixel[3] else "-" for pixel in load(path)[0]
            )
            path.unlink()
        return made

    save(tmp_path / "art.png", draw(f"{RED} {DARK} {BLACK}"))
    return run


@pytest.fixture
def write(tmp_path):
    """Writes a .json file from an object, or a .hex file from a row of colours."""

    def run(name, content):
        (tmp_path / name).parent.mkdir(exist_ok=True, parents=True)
        is_json = name.endswith(".json")
        (tmp_path / name).write_text(json.dumps(content) if is_json else content.replace(" ", "\n"))
        return name

    return run


@pytest.mark.parametrize(
    "second, result",
    [
        ({DARK: "202080", RED: "4040e0"}, "4040e0 202080 000000"),
        ({DARK: "202080", BLACK: "111111"}, "e04040 202080 111111"),
        ({RED: "4040e0", DARK: "202080", BLACK: "111111"}, "4040e0 202080 111111"),
    ],
)
def test_maps_go_by_key(bake, write, spritedye, tmp_path, second, result):
    first = {RED: "40e040", DARK: "208020"}
    expected = {"1": "40e040 208020 000000", "2": result}
    assert bake("-p", write("both.json", {"1": first, "2": second})) == expected
    assert bake("-p", write("a.json", first), "-p", write("2.json", second)) == expected

    spritedye("recolor", "art.png", "-p", "both.json", "-o", "first.png")
    assert_same(tmp_path / "first.png", draw(expected["1"]))


@pytest.mark.parametrize("line", ["ramps=@m.json", "ramp.blue=@m.json#blue"])
def test_a_map_follows_the_base_of_a_part(bake, write, line):
    write("m.json", {"blue": {RED: "4040e0", BLACK: "111111", DARK: "202080"}})
    made = bake("--recipe-text", f"[part art]\nbase={DARK} {RED}\n{line}")
    assert made == {"blue": "4040e0 202080 000000"}


def test_maps_and_lists_go_together(bake, write):
    files = [write("n.hex", RED), write("l.hex", "0000ff"), write("m.json", {BLACK: "ffffff"})]
    assert bake(*(f"--palette={name}" for name in files)) == {
        "l": "0000ff 802020 000000",
        "m": "e04040 802020 ffffff",
    }


def test_art_may_be_drawn_in_the_new_colours_of_a_map(bake, write):
    write("m.json", {"red": {"111111": RED, "222222": DARK}, "blue": {"222222": "202080"}})
    assert bake("-p", "m.json", "--base", "red")["blue"] == "111111 202080 000000"


def test_a_map_cannot_have_one_colour_twice(bake, write):
    assert not bake("-p", write("m.json", {RED: "111111", "#E04040": "222222"}), status=1)
    assert "#e04040" in bake.done.stderr and "twice" in bake.done.stderr


def test_a_short_ramp_matters_only_to_who_uses_it(bake, write):
    write("r.json", {"base": [RED, DARK], "blue": ["4040e0", "202080"], "short": ["ffffff"]})
    in_recipe = "[part art]\nramps=@r.json\n[variant blue]\npart.art=blue"
    for options in (["-p", "r.json", "--variant", "blue"], ["--recipe-text", in_recipe]):
        assert bake(*options) == {"blue": "4040e0 202080 000000"}
        assert "warning" in bake.done.stderr and '"short"' in bake.done.stderr
    assert not bake("-p", "r.json", "--variant", "short", status=1)
    assert not bake("-p", "r.json", status=1)


def save_indexed(path, table, indices, **options):
    image = Image.new("P", (len(indices), 1))
    image.putpalette(bytes.fromhex(table))
    image.putdata(indices)
    image.save(path, **options)


@pytest.mark.parametrize("kind", [[], ["--rgba"]])
@pytest.mark.parametrize(
    "table, ramp, clear, result",
    [
        ("101010 f0f0f0 f0f0f0", "101010 f0f0f0 303040", {}, "101010 f0f0f0 303040"),
        ("000000 000000 e04040", "ff00ff 000000 40e040", {"transparency": 0}, "- 000000 40e040"),
    ],
)
def test_the_index_decides_between_equal_entries(
    bake, write, tmp_path, kind, table, ramp, clear, result
):
    save_indexed(tmp_path / "art.png", table, [0, 1, 2], **clear)
    assert bake("-p", write("n.hex", table), "-p", write("s.hex", ramp), *kind) == {"s": result}


def test_equal_entries_are_refused_when_the_table_is_another(bake, write, tmp_path):
    save_indexed(tmp_path / "art.png", "f0f0f0 101010 f0f0f0", [0, 1, 2])
    files = [
        "-p",
        write("n.hex", "101010 f0f0f0 f0f0f0"),
        "-p",
        write("s.hex", "111111 222222 333333"),
    ]
    assert not bake(*files, status=1)
    assert "lists #f0f0f0 twice" in bake.done.stderr


@pytest.mark.parametrize("kind", [[], ["--rgba"]])
@pytest.mark.parametrize(
    "ramp, result",
    [
        ("111111 222222 333333", "333333 111111 222222"),
        ("111111 222222", "c00000 111111 222222"),
        ("111111 222222 333333 444444", "333333 111111 222222"),
    ],
)
def test_by_index_ignores_what_the_table_holds(bake, write, tmp_path, kind, ramp, result):
    save_indexed(tmp_path / "art.png", "a00000 a00000 c00000", [2, 0, 1])
    write("s.hex", ramp)
    assert bake("--by-index", "-p", "s.hex", *kind) == {"s": result}
    recipe = "[part art]\nbase=#fff\nramp.s=@s.hex"
    assert bake("--by-index", "--recipe-text", recipe, *kind) == {"s": result}


def test_by_index_needs_a_table(bake, write):
    assert not bake("--by-index", "-p", write("s.hex", RED), status=1)
    assert "not an indexed picture" in bake.done.stderr


@pytest.mark.parametrize(
    "table, status, suggested",
    [
        ("010000 b00000 c00000", 0, True),
        ("a00000 b00000 c00000", 1, True),
        ("010000 020000 c00000", 0, False),
        ("010000 b00000 c00000 d00000", 0, False),
    ],
)
def test_by_index_is_suggested_where_it_would_help(bake, write, tmp_path, table, status, suggested):
    save_indexed(tmp_path / "art.png", table, [0, 1, 2])
    files = [
        "-p",
        write("n.hex", "010000 020000 030000"),
        "-p",
        write("s.hex", "111111 222222 333333"),
    ]
    bake(*files, status=status)
    assert ("--by-index" in bake.done.stderr) == suggested


@pytest.mark.parametrize("name", ["art.png", "art.gif"])
def test_the_table_is_read_in_its_own_order(spritedye, tmp_path, name):
    table = ["c00000", "a00000", "c00000", "123456"]
    save_indexed(tmp_path / name, "".join(table), [1, 0, 2, 3], optimize=False)
    assert spritedye("palette", name, "--table").stdout.split() == [f"{rgb}ff" for rgb in table]


def test_true_colour_has_no_table(bake, spritedye):
    assert "art.png" in spritedye("palette", "art.png", "--table", status=1).stderr


def test_each_sprite_has_the_files_beside_it(spritedye, write, tmp_path):
    for folder, color in (("cat", "0000ff"), ("{name} #1", "00ff00")):
        save(tmp_path / f"mons/{folder}/front.png", draw(RED))
        save(tmp_path / f"mons/{folder}/normal.png", draw(RED))
        write(f"mons/{folder}/front.hex", color)
    files = ["-p", "{folder}/normal.png", "-p", "{folder}/{name}.hex"]
    spritedye("bake", "mons", *files, "-o", "out")
    made = {path.parent.name: list(load(path)[0, 0]) for path in tmp_path.glob("out/*/*")}
    assert made == {"cat": rgba("0000ff"), "{name} #1": rgba("00ff00")}
    assert len(list(tmp_path.glob("out/*/*"))) == 2


def test_a_recipe_can_be_named_after_the_sprite(bake, tmp_path):
    (tmp_path / "art.dye").write_text(f"[part art]\nbase={RED}\nramp.x=#00f")
    assert bake("-r", "{folder}/{name}.dye") == {"x": "0000ff 802020 000000"}


def test_a_file_that_has_braces_in_its_name_is_still_found(bake, write):
    write("art.hex", "ffffff")
    made = bake("-p", write("n.hex", RED), "-p", write("{name}.hex", "0000ff"))
    assert made == {"{name}": "0000ff 802020 000000"}
