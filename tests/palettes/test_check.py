"""check and snap, through the program."""

import json
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageCms

from pictures import assert_same, draw, load, rgba, save
from places import HERO_LAYERS

HAIR = "fdd082 f3c35f d19428 a16018 794117 442725"


@pytest.fixture
def check(spritedye):
    """The findings of one sprite by kind, each without its kind and message."""

    def run(*words, status=0):
        report = json.loads(spritedye("check", *words, "--json", status=status).stdout)
        assert report["passed"] == (status == 0)
        kinds = {}
        for finding in report["sprites"][0]["findings"]:
            finding.pop("message", None)
            kinds.setdefault(finding.pop("kind"), []).append(finding)
        return kinds

    return run


def place(layer, where):
    y, x = np.argwhere(where)[0]
    return {"layer": layer, "count": where.sum(), "x": x, "y": y}


def has_color(picture, color):
    return (load(picture) == rgba(color)).all(axis=2)


def test_the_hero(spritedye, check, shared, tmp_path):
    folder = shared / "lpc"
    stack = ["--stack", *[folder / f"{name}.png" for name in HERO_LAYERS]]
    stray = {"color": "#271920", "near": "#2a1722", "steps": 3}
    assert check(*stack, "-r", folder / "hero.dye", status=1)["stray"] == [
        stray | place(layer, has_color(folder / f"{layer}.png", "271920")) | {"part": part}
        for layer, part in [("body", "skin"), ("torso", "torso")]
    ]

    done = spritedye("check", folder / "hero.xcf", status=1)
    assert '#271920  Layer "body", 305 pixels, the first at 94, 97. It is 3 steps' in done.stdout
    assert "448 stray pixels" in done.stderr

    (tmp_path / "a.dye").write_text("[part skin]\nfixed=#271920\n[part torso]\nfixed=#271920\n")
    kinds = check(folder / "hero.xcf", "-r", "a.dye")
    assert "stray" not in kinds and "#271920" in [finding["color"] for finding in kinds["fixed"]]
    assert kinds["index-map"] == [{"difference": 0}]


def test_a_noisy_sheet_fails_until_it_is_snapped(spritedye, check, shared, tmp_path):
    clean = load(shared / "lpc" / "hair.png")
    random = np.random.default_rng(1)
    pushed = (random.random(clean.shape[:2]) < 0.01) & (clean[..., 3] > 0)
    noisy = clean.astype(int)
    noisy[pushed, :3] += random.integers(-5, 6, (pushed.sum(), 3))
    noisy = load(save(tmp_path / "hair.png", noisy.clip(0, 255)))
    (tmp_path / "base.hex").write_text(HAIR)

    strays = {"#" + bytes(color[:3]).hex() for color in noisy[(noisy != clean).any(axis=2)]}
    found = check("hair.png", "-p", "base.hex", status=1)["stray"]
    text = spritedye("check", "hair.png", "-p", "base.hex", status=1).stdout
    assert len(strays) > 50 and {finding["color"] for finding in found} == strays
    for finding in found:
        assert finding.items() >= place("hair", has_color(noisy, finding["color"])).items()
        assert finding["color"] in text

    spritedye("snap", "hair.png", "-p", "base.hex", "--tolerance", 5, "-o", "snapped.png")
    assert (load(tmp_path / "snapped.png") == clean).all()
    assert "stray" not in check("snapped.png", "-p", "base.hex")


def test_near_colors_in_different_frames(check, shared, tmp_path):
    pixels = load(shared / "lpc" / "hair.png")
    last_frame = has_color(pixels, "a16018")
    last_frame[:192] = last_frame[:, :448] = False
    pixels[last_frame] = rgba("a26117")
    save(tmp_path / "hair.png", pixels)
    expected = {"color": "#a26117", "near": "#a16018", "steps": 1} | place("hair", last_frame)

    assert check("hair.png")["near-duplicate"] == [expected]
    expected["part"] = "palette"
    (tmp_path / "one.hex").write_text(HAIR)
    assert check("hair.png", "-p", "one.hex", status=1)["stray"] == [expected]
    (tmp_path / "both.hex").write_text("a26117 " + HAIR)
    assert check("hair.png", "-p", "both.hex")["near-duplicate"] == [expected]


def test_information_does_not_fail(check, tmp_path):
    save(tmp_path / "shirt.png", draw("- 808080 -", "808080 00ff00 -"))
    save(tmp_path / "hat.png", draw("- - -", "- - 80808040"))
    (tmp_path / "a.dye").write_text("[part shirt]\nbase=#808080 #eee\n[part hat]\nbase=#808080\n")
    shirt = {"layer": "shirt", "count": 2, "x": 1, "y": 0, "part": "shirt"}
    hat = {"layer": "hat", "count": 1, "x": 2, "y": 1}
    assert check("--stack", "shirt.png", "hat.png", "-r", "a.dye") == {
        "unused": [{"color": "#eeeeee", "layer": "shirt", "count": 0, "part": "shirt"}],
        "fixed": [{"color": "#00ff00", "layer": "shirt", "count": 1, "x": 1, "y": 1}],
        "shared": [{"color": "#808080"} | shirt, {"color": "#808080", "part": "hat"} | hat],
        "partial-alpha": [hat],
        "index-map": [{"difference": 0}],
    }


def test_the_reach_of_strays(check, tmp_path):
    save(tmp_path / "art.png", draw("808080 858080 868080"))
    (tmp_path / "a.hex").write_text("808080")
    for options, strays in [([], ["#858080"]), (["--tolerance", 6], ["#858080", "#868080"])]:
        found = check("art.png", "-p", "a.hex", *options, status=1)["stray"]
        assert [finding["color"] for finding in found] == strays
    check("art.png", "-p", "a.hex", "--tolerance", 4)


@pytest.mark.parametrize(
    "recipe, cause",
    [
        ("[part art]\nbase=#111\nramp.x=#222 #333\n", "a.dye:"),
        ("[part art]\nbase=#111\n[part other]\nlayers=art\nbase=#111\n", "both claim"),
        ("[part art]\nbase=#999\n", "No part matches"),
    ],
)
def test_recipe_errors_fail(spritedye, tmp_path, recipe, cause):
    save(tmp_path / "art.png", draw("111111"))
    (tmp_path / "a.dye").write_text(recipe)
    done = spritedye("check", "art.png", "-r", "a.dye", "--json", status=1)
    first = json.loads(done.stdout)["sprites"][0]["findings"][0]
    assert first["kind"] == "error" and cause in first["message"] and cause in done.stderr


@pytest.mark.posix
def test_every_sprite_is_checked(spritedye, tmp_path):
    save(tmp_path / 'go"od.png', draw("808080"))
    save(tmp_path / "bad.png", draw("808080 818080"))
    (tmp_path / "a.hex").write_text("808080")
    done = spritedye("check", "bad.png", "none.png", 'go"od.png', "-p", "a.hex", "--json", status=1)
    verdicts = [(sprite["name"], sprite["passed"]) for sprite in json.loads(done.stdout)["sprites"]]
    assert verdicts == [("bad", False), ("none", False), ('go"od', True)]


def test_long_lists_are_cut(spritedye, tmp_path):
    save(tmp_path / "art.png", [[[10 * i, 0, 0, 255] for i in range(25)]])
    text = spritedye("check", "art.png").stdout
    assert text.count("1 pixel at") == 20 and "5 more" in text
    assert spritedye("check", "art.png", "--all").stdout.count("1 pixel at") == 25


def test_a_profile_is_told(spritedye, check, tmp_path):
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    renamed = profile.replace("sRGB".encode("utf-16-be"), "Wide".encode("utf-16-be"))
    Image.fromarray(draw("808080")).save(tmp_path / "wide.png", icc_profile=bytes(renamed))
    save(tmp_path / "plain.png", draw("808080"))
    assert "profile" in check("wide.png") and "profile" not in check("plain.png")
    assert "Games ignore it" in spritedye("check", "wide.png").stdout


def write_deep_png(path, *pixels):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    row = b"\0" + np.array(pixels, ">u2").tobytes()
    head = b"IHDR" + struct.pack(">IIBBBBB", len(pixels), 1, 16, 6, 0, 0, 0)
    chunks = [head, b"IDAT" + zlib.compress(row), b"IEND"]
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks)))


def test_sixteen_bits(spritedye, check, tmp_path):
    near, stray = [0x8080, 0x8080, 0x80C0, 0xFFFF], [0x8282, 0x8080, 0x8080, 0xFFFF]
    write_deep_png(tmp_path / "deep.png", stray, near)
    (tmp_path / "a.hex").write_text("808080")
    between = [{}, {"layer": "deep", "count": 1, "x": 1, "y": 0}]
    kinds = check("deep.png", "-p", "a.hex", status=1)
    assert sorted(kinds["precision"], key=len) == between

    spritedye("snap", "deep.png", "-p", "a.hex", "-o", "out.png")
    assert sorted(check("deep=out.png", "-p", "a.hex")["precision"], key=len) == between


def test_art_that_no_part_matches_is_a_finding(check, tmp_path):
    save(tmp_path / "art.png", draw("00ff00"))
    (tmp_path / "red.hex").write_text("aa0000\n")
    assert len(check("art.png", "-p", "red.hex", status=1)["error"]) == 1


def test_colors_that_just_miss_their_entry(spritedye, check, tmp_path):
    """Five bits were widened in two ways: times 8 in the art, and times 255 / 31 in the base."""
    save(tmp_path / "art.png", draw("000000 e04040 f8c0c0 40a0f0"))
    (tmp_path / "base.hex").write_text("000000\ne64141\nffc5c5\n20c020\n")
    missed = check("art.png", "-p", "base.hex")["missed"]
    assert [(each["color"], each["near"], each["steps"]) for each in missed] == [
        ("#e04040", "#e64141", 6),
        ("#f8c0c0", "#ffc5c5", 7),
    ]
    assert spritedye("check", "art.png", "-p", "base.hex").stdout.count("--tolerance 7 ") == 2
    spritedye("snap", "art.png", "-p", "base.hex", "--tolerance", 7, "-o", "art-2.png")
    assert "missed" not in check("art-2.png", "-p", "base.hex")


def test_colors_outside_the_projects_palette(check, tmp_path):
    save(tmp_path / "art.png", draw("aa0000 550000 0000c0 0000c0"))
    (tmp_path / "a.dye").write_text(
        "[spritedye]\nversion=2\npalette=#aa0000 #550000 #0000ff #00aa00\n"
        "[part art]\nbase=#aa0000 #550000\nramp.green=#00aa00 #008000\n"
    )
    in_art, in_ramp = check("art.png", "-r", "a.dye")["outside-palette"]
    place = {"layer": "art", "count": 2, "x": 2, "y": 0}
    assert in_art == {"color": "#0000c0", "near": "#0000ff", "steps": 63} | place
    assert in_ramp == {"color": "#008000", "near": "#00aa00", "steps": 42, "part": "art"}


def test_painted_art_is_sent_to_parts(spritedye, check, tmp_path):
    noise = np.random.default_rng(0).integers(-12, 13, (40, 40, 4)) * [1, 1, 1, 0]
    save(tmp_path / "art.png", noise + rgba("aa4040"))
    (tmp_path / "red.hex").write_text("aa4040\n")
    done = spritedye("check", "art.png", "-p", "red.hex", status=1)
    assert "parts command" in done.stderr and "snap" not in done.stderr
    assert "Painted art" in done.stdout and len(done.stdout.splitlines()) < 100

    spritedye("parts", "art.png", "--pick", "all=5,5", "-o", "a.dye")
    assert not {"painted", "fixed"} & check("art.png", "-r", "a.dye").keys()


@pytest.mark.native
def test_json_of_all_findings_has_a_limit(spritedye, tmp_path):
    colors = np.arange(512 * 512, dtype="<u4") * 61 | 0xFF000000
    save(tmp_path / "art.png", colors.astype("<u4").view(np.uint8).reshape(512, 512, 4))
    assert "limit of 250000" in spritedye("check", "art.png", "--all", "--json", status=1).stderr


def test_snap_touches_nothing_else(spritedye, tmp_path):
    before = "808080 83808040 848080 7d8080 208080 81808000 878181"
    after = "808080 80808040 868080 7d8080 208080 81808000 868080"
    save(tmp_path / "art.png", draw(before))
    (tmp_path / "a.dye").write_text("[part art]\nbase=#808080 #868080\nfixed=#7d8080\n")
    assert "3 pixels" in spritedye("snap", "art.png", "-r", "a.dye", "-o", "out.png").stderr
    assert (load(tmp_path / "out.png") == draw(after)).all()


def test_snap_keeps_to_each_parts_layers(spritedye, tmp_path):
    save(tmp_path / "shirt.png", draw("818080 -"))
    save(tmp_path / "hat.png", draw("- 818080"))
    (tmp_path / "a.dye").write_text("[part shirt]\nbase=#808080\n")
    done = spritedye("snap", "--stack", "shirt.png", "hat.png", "-r", "a.dye", "-o", "out.png")
    assert "flattened" in done.stderr
    assert_same(tmp_path / "out.png", draw("808080 818080"))


def test_snap_keeps_the_layers_of_an_xcf(spritedye, shared, tmp_path):
    spritedye("snap", shared / "lpc" / "hero.xcf", "-o", "clean.xcf")
    report = json.loads(spritedye("check", "clean.xcf", "--json").stdout)["sprites"][0]
    counts = {
        finding["layer"]: finding["count"]
        for finding in report["findings"]
        if finding.get("color") == "#2a1722"
    }
    for layer in ["body", "torso", "legs"]:
        path = shared / "lpc" / f"{layer}.png"
        assert counts[layer] == (has_color(path, "2a1722") | has_color(path, "271920")).sum()
