import os
import shutil
import subprocess

import pytest

from places import BUILD


@pytest.fixture
def gegl(tmp_path):
    """Runs one of the module's operations in the gegl program. Gives its file and its messages."""
    modules = tmp_path / "data/gegl-0.4/plug-ins"
    modules.mkdir(parents=True)
    shutil.copy(BUILD / "gegl/spritedye.so", modules)

    def run(source, operation, **properties):
        settings = [f"{name}={value}" for name, value in properties.items()]
        done = subprocess.run(
            ["gegl", source, "-o", "out.png", "--", operation, *settings],
            env=os.environ | {"XDG_DATA_HOME": str(tmp_path / "data"), "LC_ALL": "C.UTF-8"},
            cwd=tmp_path,
            check=True,
            capture_output=True,
            text=True,
        )
        return tmp_path / "out.png", done.stderr

    return run
