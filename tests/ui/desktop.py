"""A screen of 1366 x 768 with a window manager, a keyboard and a mouse."""

import os
import struct
import subprocess
import time

import numpy as np

from widgets import Bus

PATIENCE = 60  # seconds; only a failing test waits this long


def wait_for(condition, what=""):
    """Returns the first true value that condition() gives."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what or condition}"
        time.sleep(0.03)
    return value


class Desktop:
    def __init__(self, folder, scale=1):
        self.scale = scale
        self.processes = []
        self.env = {"HOME": str(folder), "GSETTINGS_BACKEND": "memory", "GIO_USE_VFS": "local"}
        size = f"{1366 * scale}x{768 * scale}x24"
        self.framebuffer = folder / "Xvfb_screen0"
        number = self.start(
            "Xvfb",
            "-displayfd",
            "1",
            "-screen",
            "0",
            size,
            "-noreset",
            "-fbdir",
            folder,
            "-nocursor",
        )
        self.env["DISPLAY"] = f":{number.stdout.readline().strip()}"
        bus = self.start("dbus-daemon", "--session", "--nofork", "--print-address")
        self.env["AT_SPI_BUS_ADDRESS"] = bus.stdout.readline().strip()
        self.env |= {"DBUS_SESSION_BUS_ADDRESS": "disabled:", "GDK_SCALE": str(scale)}
        self.start("/usr/libexec/at-spi2-registryd")
        self.start("openbox", "--sm-disable")
        self.bus = Bus(self.env["AT_SPI_BUS_ADDRESS"])
        wait_for(lambda: self.run("xdotool", "get_num_desktops"), "the window manager")

    def start(self, *words):
        process = subprocess.Popen(
            words,
            env=os.environ | self.env,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        self.processes.append(process)
        return process

    def close(self):
        for process in reversed(self.processes):
            process.terminate()
            process.communicate()

    def run(self, *words):
        """What a program prints, or nothing if it fails."""
        done = subprocess.run([*map(str, words)], env=os.environ | self.env, capture_output=True)
        return done.stdout if done.returncode == 0 else b""

    def xdotool(self, *words):
        return self.run("xdotool", *words).decode().strip()

    def key(self, *keys):
        self.xdotool("key", *keys)

    def type(self, text):
        self.xdotool("type", "--", text)

    def click(self, x, y, button=1):
        self.xdotool("mousemove", int(x), int(y), "click", button)

    def drag(self, *points):
        """Presses the left button at the first point, and lets go at the last."""
        first, *moves = (("mousemove", int(x), int(y)) for x, y in points)
        self.xdotool(*first, "mousedown", 1, *(word for move in moves for word in move))
        self.xdotool("mouseup", 1)

    def windows(self, *criteria):
        return set(self.xdotool("search", "--onlyvisible", *criteria).split())

    def wait_for_focus(self, title):
        """Returns the window that has the keyboard, once its title holds this text."""
        wait_for(lambda: title in self.xdotool("getwindowfocus", "getwindowname"), title)
        return self.xdotool("getwindowfocus")

    def screenshot(self):
        """The server keeps its screen in a file: an XWD header, a colour map, and BGRX rows."""
        dump = self.framebuffer.read_bytes()
        width, height = struct.unpack_from(">II", dump, 16)
        rows = np.frombuffer(dump, np.uint8, offset=len(dump) - 4 * width * height)
        pixels = rows.reshape(height, width, 4)[..., [2, 1, 0, 3]]
        pixels[..., 3] = 255
        return pixels
