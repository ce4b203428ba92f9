"""Reading the preview off the screen."""

import re

import numpy as np

from desktop import wait_for

MOST_ZOOM = 64
CHECKS = {False: (0xF8, 0xE8), True: (0x58, 0x4C)}


class Preview:
    """A preview that is fitted to its window, of a sprite that is no larger."""

    def __init__(self, dialog, width, height, dark=False):
        self.dialog, self.size, self.dark = dialog, (width, height), dark
        self.widget = dialog.find("Preview")

    def layout(self):
        """The corner of the sprite on the screen, and the zoom."""
        left, top, width, height = self.dialog.place(self.widget)
        zoom = min(width // self.size[0], height // self.size[1], MOST_ZOOM)
        across, down = width - zoom * self.size[0], height - zoom * self.size[1]
        return left + across // 2, top + down // 2, zoom

    def zoom_label(self):
        return next(label for label in self.dialog.labels() if re.fullmatch(r"\d+:\d+", label))

    def on_screen(self, *pixels):
        left, top, zoom = self.layout()
        return [(left + (x + 0.5) * zoom, top + (y + 0.5) * zoom) for x, y in pixels]

    def click(self, x, y, button=1):
        self.dialog.desktop.click(*self.on_screen((x, y))[0], button)

    def drag(self, *pixels):
        self.dialog.desktop.drag(*self.on_screen(*pixels))

    def grab(self):
        left, top, zoom = self.layout()
        screen = self.dialog.desktop.screenshot()
        return screen[top:, left:][: zoom * self.size[1], : zoom * self.size[0], :3], zoom

    def difference(self, grabbed, pixels):
        """The most that a channel on the screen is from these pixels over the checks."""
        shown, zoom = grabbed
        large = pixels.repeat(zoom, 0).repeat(zoom, 1).astype(float)
        y, x = np.indices(large.shape[:2]) // (8 * self.dialog.desktop.scale)
        checks = np.array(CHECKS[self.dark])[(x + y) % 2][..., None]
        alpha = large[..., 3:] / 255
        return np.abs(np.rint(large[..., :3] * alpha + checks * (1 - alpha)) - shown).max()

    def wait_to_show(self, pixels):
        """Returns what is on the screen, once that is these pixels to within 1/255."""

        def matching():
            grabbed = self.grab()
            return self.difference(grabbed, pixels) <= 1 and grabbed

        self.dialog.desktop.xdotool("mousemove", 0, 0)
        return wait_for(matching, "the preview to show the right pixels")

    def wait_for_frames(self, frames, count=1):
        """Returns the positions of so many of these frames, once each has been on the screen."""
        seen = set()

        def has_seen_them():
            grabbed = self.grab()
            shown = grabbed[0][:: grabbed[1], :: grabbed[1]]
            for i, frame in enumerate(frames):
                is_near = np.abs(frame[..., :3].astype(int) - shown)[frame[..., 3] == 255] <= 1
                if is_near.all() and self.difference(grabbed, frame) <= 1:
                    seen.add(i)
                    break
            return len(seen) >= count

        wait_for(has_seen_them, f"{count} of the frames")
        return sorted(seen)


def cut_sheet(sheet, side=64):
    """The frames of a sheet, in reading order."""
    rows = np.split(sheet, sheet.shape[0] // side)
    return [frame for row in rows for frame in np.split(row, sheet.shape[1] // side, axis=1)]
