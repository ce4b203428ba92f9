import shutil

import pytest

from animations import write_ramps


@pytest.fixture
def swap(tmp_path):
    """Writes the two palette files that animations.SWAP names."""
    write_ramps(tmp_path)


@pytest.fixture
def fault(shared, tmp_path):
    """Copies the files of one reported fault into the test's folder."""
    return lambda name: shutil.copytree(
        shared.parent / "faults" / name, tmp_path, dirs_exist_ok=True, copy_function=shutil.copyfile
    )


@pytest.fixture
def show(spritedye, tmp_path):
    """Writes bytes as a file, and has the program draw its frames unchanged into an APNG."""

    def run(data, *words, **options):
        (tmp_path / "art").write_bytes(data)
        words = ("-e", "IdentityMatrix()", "-o", "shown.png", *words)
        done = spritedye("matrix", "art", *words, **options)
        return done if "status" in options else tmp_path / "shown.png"

    return run
