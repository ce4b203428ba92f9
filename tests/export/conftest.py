import os
import subprocess

import pytest

from crowd import make_crowd
from gallery import Gallery


@pytest.fixture(scope="session")
def gallery(tmp_path_factory):
    return Gallery(tmp_path_factory.mktemp("gallery"))


@pytest.fixture(scope="session")
def crowd(gallery):
    return make_crowd(gallery)


@pytest.fixture
def desktop(tmp_path):
    """The environment for a game: an X server and a home of its own, and no sound."""
    with subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp", "-noreset"],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as server:
        yield os.environ | {
            "DISPLAY": ":" + server.stdout.readline().strip(),
            "HOME": str(tmp_path),
            "PATH": "/usr/bin:/usr/games:" + os.environ["PATH"],
            "LC_ALL": "C.UTF-8",
            "SDL_AUDIODRIVER": "dummy",
            # Through GLX, Mesa 25 offers Xvfb no sRGB screen.
            "SDL_VIDEO_X11_FORCE_EGL": "1",
            "RENPY_SIMPLE_EXCEPTIONS": "1",
            # Mesa's software renderer blurs under anisotropic filtering, even at the actual size.
            "MESA_EXTENSION_OVERRIDE": "-GL_EXT_texture_filter_anisotropic "
            "-GL_ARB_texture_filter_anisotropic",
        }
        server.terminate()
