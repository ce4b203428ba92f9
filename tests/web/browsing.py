"""One Chromium, driven through chromium.js."""

import base64
import contextlib
import io
import json
import subprocess
from pathlib import Path

from pictures import load

HERE = Path(__file__).parent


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

    def start(self, folder, stage):
        self.open(folder, stage, HERE / "stages.js")
        self.call("start", stage)

    def photograph(self):
        """The stage's picture, and how many draw calls it took."""
        taken = self.call("photograph")
        return load(io.BytesIO(base64.b64decode(taken["png"]))), taken["calls"]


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
