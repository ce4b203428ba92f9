"""export --watch."""

import signal
import subprocess

from map_shader import IndexMap
from pictures import assert_same, draw, save
from places import PROGRAM

RECIPE = "[part hair]\nlayers=*\nbase=#aa0000\nramp.raven=@raven.hex\n"


def test_each_save_is_exported_and_a_bad_one_waited_out(tmp_path):
    save(tmp_path / "art/a.png", draw("aa0000 010101"))
    (tmp_path / "raven.hex").write_text("111111\n")
    (tmp_path / "s.dye").write_text(RECIPE)
    words = ["art", "-r", "s.dye", "-t", "love", "--helper", "s", "-o", "out", "--watch", "-q"]

    def drawn(sprite):
        return IndexMap(tmp_path / "out/s.json").draw("raven", sprite)

    with subprocess.Popen(
        ["timeout", "120", PROGRAM, "export", *words],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        text=True,
        env={"LC_ALL": "C", "PATH": "/usr/bin:/bin"},
    ) as process:
        try:
            assert "Watching" in process.stderr.readline()
            save(tmp_path / "art/a.png", draw("020202 aa0000 aa0000"))
            assert "Exported again" in process.stderr.readline()
            assert_same(drawn("a"), draw("020202 111111 111111"))

            (tmp_path / "raven.hex").write_text("no colour\n")
            assert "raven.hex" in process.stderr.readline()
            (tmp_path / "raven.hex").write_text("222222\n")
            assert "Exported again" in process.stderr.readline()

            save(tmp_path / "art/b.png", draw("aa0000"))
            assert "Exported again" in process.stderr.readline()
            assert_same(drawn("b"), draw("222222"))
        finally:
            process.send_signal(signal.SIGTERM)
