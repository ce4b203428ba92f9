"""Long bakes that are watched, stopped, starved or given bad sheets."""

import os
import pty
import resource
import signal
import subprocess
import time
from contextlib import contextmanager

import pytest

from pictures import save
from places import PROGRAM
from sheets import assert_all_whole, draw_sheet, write_recipe, write_sheets

SIDE = 256
N_VARIANTS = 3000


def heed_signals():
    """Whatever started the tests may have had these ignored."""
    for number in signal.SIGINT, signal.SIGHUP:
        signal.signal(number, signal.SIG_DFL)


@contextmanager
def long_bake(folder, n_sheets, stderr=subprocess.PIPE):
    """A bake that would take a minute, once it has written its first files."""
    sheets = write_sheets(folder, n_sheets, SIDE)
    recipe = write_recipe(folder / "many.dye", N_VARIANTS)
    with subprocess.Popen(
        [PROGRAM, "bake", *sheets, "-r", recipe, "--rgba", "--quiet", "-o", folder / "out"],
        stderr=stderr,
        env=os.environ | {"LC_ALL": "C.UTF-8", "LANGUAGE": ""},
        preexec_fn=heed_signals,
    ) as process:
        try:
            wait_for_more_files(process, folder / "out")
            yield process
        finally:
            process.kill()


def wait_for_more_files(process, folder):
    wanted = len(list(folder.glob("*"))) + 4
    while len(list(folder.glob("*"))) < wanted:
        assert process.poll() is None
        time.sleep(0.002)


def outlast_the_quiet_start(process, folder):
    process.send_signal(signal.SIGSTOP)
    time.sleep(0.4)
    process.send_signal(signal.SIGCONT)
    wait_for_more_files(process, folder)


@pytest.mark.parametrize("n_sheets", [1, 3])
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
@pytest.mark.posix
def test_stopped_bake_leaves_only_whole_files(spritedye, tmp_path, n_sheets, stop):
    with long_bake(tmp_path, n_sheets) as process:
        process.send_signal(stop)
        said = process.stderr.read()
        assert process.wait() == -stop
    assert said == (b"" if stop == signal.SIGKILL else b"spritedye: Cancelled.\n")
    if stop == signal.SIGKILL:
        (tmp_path / "out/s0-1.png").unlink(missing_ok=True)
        spritedye("bake", "s0.png", "-r", "many.dye", "--variant", "1", "-o", "out")
    assert 0 < assert_all_whole(tmp_path / "out", SIDE) < N_VARIANTS


@pytest.mark.parametrize("n_sheets", [1, 3])
def test_progress_shows_on_a_terminal(tmp_path, n_sheets):
    screen, terminal = pty.openpty()
    with long_bake(tmp_path, n_sheets, terminal) as process:
        os.close(terminal)
        outlast_the_quiet_start(process, tmp_path / "out")
        shown = os.read(screen, 4096)
    os.close(screen)
    assert shown.startswith(b"\r[") and b"%" in shown


def test_no_progress_in_a_pipe(tmp_path):
    with long_bake(tmp_path, 1) as process:
        outlast_the_quiet_start(process, tmp_path / "out")
        process.kill()
        assert process.stderr.read() == b""


@pytest.mark.parametrize("kind", [[], ["--rgba"]])
@pytest.mark.posix
def test_full_disk_keeps_old_files_and_leaves_no_part(spritedye, tmp_path, kind):
    """A limit on file size fails a write half-way, as a full disk does."""
    write_sheets(tmp_path, 2)
    save(tmp_path / "s2.png", draw_sheet(2, side=SIDE))
    write_recipe(tmp_path / "r.dye", 3)
    (tmp_path / "out").mkdir()
    (tmp_path / "out/s2-1.png").write_text("old")

    done = spritedye(
        *["bake", "s0.png", "s2.png", "s1.png", "-r", "r.dye", "-o", "out", *kind],
        status=1,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (8192, 8192)),
    )
    assert "Cannot write out/s2-1.png" in done.stderr
    assert (tmp_path / "out/s2-1.png").read_text() == "old"
    (tmp_path / "out/s2-1.png").unlink()
    assert assert_all_whole(tmp_path / "out") == 6


def test_bad_sheets_are_reported_and_the_rest_made(spritedye, tmp_path):
    sheets = write_sheets(tmp_path, 8)
    sheets[1].write_bytes(sheets[1].read_bytes()[:200])
    sheets[3].write_bytes(b"")
    sheets[4].unlink()
    save(sheets[6], draw_sheet(6, variant=9))

    done = spritedye(
        "bake", *sheets, "-r", write_recipe(tmp_path / "r.dye", 3), "-o", "out", status=1
    )
    *problems, hint, summary = done.stderr.splitlines()
    assert len(problems) == 4 and "--unmatched" in hint and "4 of the 8" in summary
    for seed, problem in zip((1, 3, 4, 6), problems):
        assert f"s{seed}.png" in problem
    assert done.stdout.split() == [f"out/s{s}-{v}.png" for s in (0, 2, 5, 7) for v in (1, 2, 3)]
    assert assert_all_whole(tmp_path / "out") == 12


def test_bad_recipe_is_reported_once(spritedye, tmp_path):
    (tmp_path / "r.dye").write_text("[spritedye]\nversion=1\n[part all]\nbsae=#000\n")
    done = spritedye("bake", *write_sheets(tmp_path, 5), "-r", "r.dye", "-o", "out", status=1)
    assert len(done.stderr.splitlines()) == 1 and "r.dye:4" in done.stderr


@pytest.mark.parametrize(
    "second, cause",
    [("walk-left", "letter case"), ("Walk-left", "both be"), ("out/Walk-red", "input")],
)
def test_clash_between_sheets_is_refused_before_any_file(spritedye, tmp_path, second, cause):
    """Walk in the variant left-red is Walk-left in the variant red."""
    sheets = write_sheets(tmp_path, 6)
    sheets += [save(tmp_path / f"{name}.png", draw_sheet(0)) for name in ("Walk", second)]
    (tmp_path / "r.dye").write_text(
        "[spritedye]\nversion=1\n[part all]\nbase=#000\nramp.red=#f00\nramp.left-red=#f00\n"
    )
    before = set(tmp_path.rglob("*"))
    assert cause in spritedye("bake", *sheets, "-r", "r.dye", "-o", "out", status=1).stderr
    assert set(tmp_path.rglob("*")) == before


def test_names_that_only_start_alike_are_baked(spritedye, tmp_path):
    sheets = [
        save(tmp_path / f"{name}.png", draw_sheet(0)) for name in ("walk-left", "run", "walk")
    ]
    done = spritedye("bake", *sheets, "-r", write_recipe(tmp_path / "r.dye", 1), "-o", "out")
    assert done.stdout.split() == ["out/walk-left-1.png", "out/run-1.png", "out/walk-1.png"]


@pytest.mark.parametrize("stop", [signal.SIGHUP, signal.SIGKILL])
@pytest.mark.native
def test_stopped_export_leaves_nothing_for_long(spritedye, tmp_path, stop):
    sheets = write_sheets(tmp_path, 1)
    names = [f"copy{number}={sheets[0]}" for number in range(3000)]
    words = ["-r", write_recipe(tmp_path / "r.dye", 1), "-t", "love", "-o", "new/out"]
    before = set(tmp_path.iterdir())
    with subprocess.Popen(
        [PROGRAM, "export", *names, *words], cwd=tmp_path, preexec_fn=heed_signals
    ) as process:
        while not any(tmp_path.glob("new/out/.spritedye-scratch-*/9")):
            assert process.poll() is None
        process.send_signal(stop)
        assert process.wait() == -stop

    if stop == signal.SIGHUP:
        assert set(tmp_path.iterdir()) == before
    spritedye("export", sheets[0], *words)
    assert not list(tmp_path.rglob(".*")) and not list(tmp_path.rglob("copy*"))


def test_export_of_more_sheets_than_files_may_be_open(spritedye, tmp_path):
    (sheet,) = write_sheets(tmp_path, 1)
    spritedye(
        *["export", *(f"copy{number}={sheet}" for number in range(300))],
        *["-r", write_recipe(tmp_path / "r.dye", 1), "-t", "love", "-o", "out"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (32, 32)),
    )
    assert len(list(tmp_path.glob("out/*.index.png"))) == 300
