"""export --watch."""

import shutil
import signal

import pytest

from map_shader import IndexMap
from pictures import assert_same, draw, save
from places import WITCH
from watching import watching

pytestmark = pytest.mark.posix

RECIPE = "[part hair]\nlayers=*\nbase=#aa0000\nramp.raven=@raven.hex\n"
FLIP = """
(define image (load-image "witch.xcf"))
(gimp-image-flip image ORIENTATION-HORIZONTAL)
(save-xcf image "witch.xcf")
"""


def test_each_save_is_exported_and_a_bad_one_waited_out(tmp_path):
    def drawn(sprite):
        watcher.wait_for("Exported again")
        return IndexMap(tmp_path / "out/s.json").draw("raven", sprite)

    save(tmp_path / "art/a.png", draw("aa0000 010101"))
    (tmp_path / "raven.hex").write_text("111111\n")
    (tmp_path / "s.dye").write_text(RECIPE)
    words = ["art", "-r", "s.dye", "-t", "love", "--helper", "s", "-o", "out"]
    with watching(tmp_path, *words) as watcher:
        save(tmp_path / "art/a.png", draw("020202 aa0000 aa0000"))
        assert_same(drawn("a"), draw("020202 111111 111111"))

        (tmp_path / "raven.hex").write_text("no colour\n")
        watcher.wait_for("raven.hex")

        # Many editors save under another name, and then rename.
        (tmp_path / "raven.new").write_text("222222\n")
        (tmp_path / "raven.new").rename(tmp_path / "raven.hex")
        assert_same(drawn("a"), draw("020202 222222 222222"))

        save(tmp_path / "art/b.png", draw("aa0000"))
        assert_same(drawn("b"), draw("222222"))

        watcher.process.terminate()
        assert watcher.process.wait() == -signal.SIGTERM
    assert not list(tmp_path.glob("out/.*"))


def test_a_save_in_gimp_is_exported(gimp, tmp_path):
    shutil.copy(WITCH / "witch.xcf", tmp_path)
    words = ["witch.xcf", "-r", WITCH / "witch.dye", "-t", "love", "-o", "out"]
    with watching(tmp_path, *words) as watcher:
        before = IndexMap(tmp_path / "out/witch.json").draw("base")
        gimp(FLIP)
        watcher.wait_for("Exported again")
        assert_same(IndexMap(tmp_path / "out/witch.json").draw("base"), before[:, ::-1])
