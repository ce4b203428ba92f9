"""What is particular to Windows, under Wine, whose drive Z: is this system's root."""

import pytest

from pictures import assert_same, draw, save

RED = draw("ff0000 800000 -")


@pytest.fixture(autouse=True)
def slime(tmp_path):
    save(tmp_path / "art/slime.png", draw("00ff00 008000 -"))
    save(tmp_path / "rows.png", draw("00ff00 008000", "ff0000 800000"))


def on_drive(path):
    return "Z:" + str(path).replace("/", "\\")


@pytest.mark.parametrize("name", ["sorcière", "魔女", "ведьма 🧙", "ساحرة"])
def test_names_in_any_script(spritedye, tmp_path, name):
    (tmp_path / "art/slime.png").rename(tmp_path / f"{name}.png")
    (tmp_path / f"{name}.dye").write_text(
        f"[part a]\nbase=#00ff00 #008000\nramp.{name}=#ff0000 #800000"
    )
    done = spritedye("bake", f"{name}.png", "-r", f"{name}.dye", "-o", name)
    assert done.stdout == f"{name}/{name}-{name}.png\n"
    assert_same(tmp_path / name / f"{name}-{name}.png", RED)


def test_backslashes_and_drive_letters(spritedye, tmp_path):
    words = ["-p", on_drive(tmp_path / "rows.png"), "-o", on_drive(tmp_path / "out/deep")]
    spritedye("bake", "art\\slime.png", "boss=" + on_drive(tmp_path / "art/slime.png"), *words)
    spritedye("bake", on_drive(tmp_path / "art") + "\\", *words, "--pattern", "{variant}\\{name}")
    for name in ["slime-1", "boss-1", "1/slime"]:
        assert_same(tmp_path / f"out/deep/{name}.png", RED)


def test_a_recipe_finds_its_files_with_either_slash(spritedye, tmp_path):
    (tmp_path / "art/r.dye").write_text("[part a]\r\nramps=@..\\rows.png\r\n")
    spritedye("recolor", "art/slime.png", "-r", "art\\r.dye", "-o", "red.png")
    assert_same(tmp_path / "red.png", RED)


def test_wildcards_that_no_shell_expanded(spritedye, tmp_path):
    save(tmp_path / "art/Blob.PNG", draw("00ff00 008000 -"))
    spritedye("bake", "art\\*.png", "-p", "rows.png", "-o", "out")
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == [
        "Blob-1.png",
        "slime-1.png",
    ]


def test_a_file_is_replaced_and_an_input_is_known_by_any_spelling(spritedye, tmp_path):
    words = ["recolor", "art/slime.png", "-p", "rows.png", "-o"]
    assert "--overwrite" in spritedye(*words, "ART\\Slime.png", status=1).stderr
    save(tmp_path / "old.png", draw("123456"))
    spritedye(*words, "old.png")
    spritedye(*words, "art\\slime.png", "--overwrite")
    assert_same(tmp_path / "old.png", RED)
    assert_same(tmp_path / "art/slime.png", RED)
    assert sorted(path.name for path in tmp_path.rglob("*")) == [
        "art",
        "old.png",
        "rows.png",
        "slime.png",
    ]


def test_a_file_named_as_a_device_is_refused(spritedye, tmp_path):
    (tmp_path / "r.dye").write_text("[part a]\nbase=#00ff00 #008000\nramp.con=#ff0000 #800000")
    words = ["art/slime.png", "-r", "r.dye", "--pattern", "{variant}", "-o", "out"]
    assert "out/con.png" in spritedye("bake", *words, status=1).stderr
    assert not list(tmp_path.glob("out/*"))
