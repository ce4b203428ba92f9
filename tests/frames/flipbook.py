"""Animations as Pillow writes and plays them, and palettes to recolour them with."""

import numpy as np
from PIL import Image, ImageSequence

from pictures import assert_same, draw

RED = "e04040 802020"
GREEN = "40e040 208020"
BLUE = "4040e0 202080"
TIMES = [80, 250, 120]


def walk(ramp):
    """Three frames in the two colours of a ramp."""
    light, dark = ramp.split()
    return [draw(f"{light} - -"), draw(f"- {dark} -"), draw(f"- - {light}")]


def write_palettes(folder, **ramps):
    """Returns the options that name them."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, ramp in ramps.items():
        (folder / f"{name}.hex").write_text("\n".join(ramp.split()) + "\n")
    return [word for name in ramps for word in ("-p", folder / f"{name}.hex")]


def index_frames(frames):
    """Pillow's own way to a GIF leaves some frames without their transparent entry."""
    colors, indices = np.unique(np.reshape(frames, (-1, 4)), axis=0, return_inverse=True)
    for frame in indices.astype(np.uint8).reshape(np.shape(frames)[:3]):
        image = Image.fromarray(frame, "P")
        image.putpalette(colors[:, :3].tobytes())
        yield image


def write_animation(path, frames, times=TIMES):
    if path.suffix == ".gif":
        first, *others = index_frames(frames)
        options = {"disposal": 2, "transparency": 0, "optimize": False}
    else:
        first, *others = (Image.fromarray(frame, "RGBA") for frame in frames)
        options = {}
    first.save(path, save_all=True, append_images=others, duration=times, loop=0, **options)
    return path


def play(path):
    """The whole picture of each frame, and how long each lasts."""
    with Image.open(path) as image:
        shown = [
            (np.array(frame.convert("RGBA")), frame.info.get("duration"))
            for frame in ImageSequence.Iterator(image)
        ]
    return [pixels for pixels, _ in shown], [time for _, time in shown]


def assert_plays(path, frames, times=TIMES):
    played, durations = play(path)
    assert durations == times
    for pixels, expected in zip(played, frames, strict=True):
        assert_same(pixels, expected)
