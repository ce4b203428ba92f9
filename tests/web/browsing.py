"""One Chromium, driven through chromium.js."""

import base64
import contextlib
import io
import json
import subprocess
import time
from pathlib import Path

import numpy as np
from PIL import Image

from pictures import load, steps
from shots import BACKGROUND

HERE = Path(__file__).parent
FRAMEWORKS = ["pixi", "phaser"]
TARGETS = ["webgl", *FRAMEWORKS]


def decode(text):
    """The pixels of a PNG file in base64."""
    return load(io.BytesIO(base64.b64decode(text)))


def on_background(picture):
    """How a picture looks on a stage."""
    backdrop = Image.new("RGBA", picture.shape[1::-1], BACKGROUND)
    return np.array(Image.alpha_composite(backdrop, Image.fromarray(picture)))


class Browser:
    def __init__(self, process, folder):
        self.process, self.folder = process, folder

    def ask(self, *request):
        print(json.dumps(request, default=str), file=self.process.stdin, flush=True)
        answer = json.loads(self.process.stdout.readline())
        assert "error" not in answer, answer["error"]
        return answer.get("value")

    def call(self, name, *values):
        """Calls a function of the page."""
        return self.ask("call", name, *values)

    def open(self, folder, target, *scripts):
        """An empty page in `folder`, with the target's framework and these scripts."""
        self.ask("open", folder.relative_to(self.folder), target, scripts)

    def start(self, folder, target, **options):
        """The same with a stage. The options are those of the framework's application or game."""
        self.open(folder, target, HERE / "stages.js", HERE / "frameworks.js")
        self.call("start", target, options)

    def photograph(self):
        """The stage's picture, and how many draw calls it took."""
        taken = self.call("photograph")
        return decode(taken["png"]), taken["calls"]

    def wait_to_show(self, picture, left, top, zoom):
        """Waits until a page that runs by itself shows `picture` there, on a plain background."""
        large = picture.repeat(zoom, 0).repeat(zoom, 1)
        for _ in range(100):
            shown = decode(self.ask("screenshot"))[top:, left:][: len(large), : large.shape[1]]
            if steps(shown, np.where(large[..., 3:] > 0, large, shown[-1, 0])).max() <= 1:
                return
            time.sleep(0.4)
        raise AssertionError("The page never showed the picture")


@contextlib.contextmanager
def browsing(folder):
    """A browser to which `folder` is served."""
    with subprocess.Popen(
        ["node", HERE / "chromium.js", folder],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        yield Browser(process, folder)
