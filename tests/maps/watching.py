"""An export --watch that runs beside a test."""

import contextlib
import os
import queue
import subprocess
import threading

from places import PROGRAM


class Watcher:
    def __init__(self, process):
        self.process, self.lines = process, queue.Queue()
        self.reader = threading.Thread(target=lambda: list(map(self.lines.put, process.stderr)))
        self.reader.start()

    def wait_for(self, text):
        """Passes over messages until one holds `text`."""
        while text not in self.lines.get(timeout=120):
            pass


@contextlib.contextmanager
def watching(folder, *words):
    """Yields once the first export has been written."""
    with subprocess.Popen(
        [PROGRAM, "export", *words, "--watch", "--quiet"],
        cwd=folder,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        env=os.environ | {"HOME": str(folder.parent), "LC_ALL": "C.UTF-8", "LANGUAGE": ""},
    ) as process:
        watcher = Watcher(process)
        try:
            watcher.wait_for("Watching")
            yield watcher
        finally:
            process.terminate()
            watcher.reader.join()
