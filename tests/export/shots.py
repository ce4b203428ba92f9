"""One picture that an engine is asked to draw, and how its screenshot is judged."""

from dataclasses import asdict, dataclass, field

import numpy as np

from pictures import load

BACKGROUND = (51, 102, 153)
MARGIN = 4


@dataclass
class Shot:
    """One sprite on the background, after some calls of its helper."""

    name: str
    export: str  # its folder; its code is called EXPORT_dye
    picture: np.ndarray
    calls: list = field(default_factory=list)
    within: int = 1
    sprite: str = ""  # of the export's several
    offset: float = 0
    scale: float = 1
    smooth: bool = False  # painted art is filtered when it is scaled
    tint: tuple = (1, 1, 1, 1)
    mistakes: list = field(default_factory=list)  # further calls, which must fail and do nothing
    stage: str = ""  # a way of drawing that only some drivers know, in place of the usual one
    crowd: list = field(default_factory=list)  # each [x, y, calls]: many sprites in place of one
    command: list = field(default_factory=list)  # exports again, for the game to reload

    @property
    def size(self):
        height, width = self.picture.shape[:2]
        return round((width + 2 * MARGIN) * self.scale), round((height + 2 * MARGIN) * self.scale)

    @property
    def place(self):
        return MARGIN * self.scale + self.offset

    def describe(self):
        """What an engine's driver needs."""
        told = {key: value for key, value in asdict(self).items() if key != "picture"}
        return told | {"size": self.size, "place": self.place, "id": f"{self.export}_dye"}

    def effects(self):
        """The values that the calls give to live effects."""
        return {words[0]: words[1:] for method, *words in self.calls if method == "set_effect"}

    def sheets(self, sprites):
        """Which sheets the calls leave shown, from a manifest's or a helper's table of sprites."""
        sprite = sprites[self.sprite or next(iter(sprites))]
        shown = set(sprite["shown"]["base"])
        for method, *words in self.calls:
            if method == "set_variant":
                shown = set(sprite["shown"].get(words[0], sprite["shown"]["base"]))
            elif method == "show":
                shown = shown | {words[0]} if words[1] else shown - {words[0]}
        return [sheet for sheet in sprite["sheets"] if sheet in shown]

    def expect(self, linear=False):
        """The screen; with `linear`, as an engine blends and tints in linear light."""
        decode, encode = (to_linear, to_gamma) if linear else (np.asarray, np.asarray)
        pixels = np.pad(self.picture / 255, [(MARGIN, MARGIN)] * 2 + [(0, 0)])
        pixels = resample(pixels, self.size, self.smooth)
        alpha = pixels[..., 3:] * self.tint[3]
        color = decode(pixels[..., :3]) * decode(np.array(self.tint[:3]))
        screen = encode(color * alpha + decode(np.array(BACKGROUND) / 255) * (1 - alpha))
        return np.round(screen * 255).astype(np.int16)

    def complain(self, screen, linear=False):
        """What is wrong with a screenshot, or None."""
        width, height = self.size
        screen, right = load(screen)[:height, :width, :3], self.expect(linear)

        # Half a pixel may round either way, but the whole sprite must go the same way.
        shifts = [(0, 0), (0, 1), (1, 0), (1, 1)] if self.offset else [(0, 0)]
        apart = min((abs(screen - np.roll(right, shift, (0, 1))) for shift in shifts), key=np.sum)
        if apart.max() <= self.within:
            return None
        return f"{self.name}: {(apart > self.within).any(2).sum()} pixels, by up to {apart.max()}"


def resample(pixels, size, smooth):
    """Takes the nearest pixel, or blends the nearest four with alpha premultiplied."""
    if smooth:
        pixels = np.dstack([pixels[..., :3] * pixels[..., 3:], pixels[..., 3]])
    for axis, length in enumerate(size[::-1]):
        centres = (np.arange(length) + 0.5) * pixels.shape[axis] / length
        if smooth:
            places = np.arange(pixels.shape[axis]) + 0.5
            pixels = np.apply_along_axis(
                lambda line: np.interp(centres, places, line), axis, pixels
            )
        else:
            pixels = pixels.take(centres.astype(int), axis)
    if smooth:
        pixels[..., :3] /= np.maximum(pixels[..., 3:], 1e-9)
    return pixels


def to_linear(value):
    return np.where(value <= 0.04045, value / 12.92, ((value + 0.055) / 1.055) ** 2.4)


def to_gamma(value):
    return np.where(value <= 0.0031308, value * 12.92, 1.055 * value ** (1 / 2.4) - 0.055)
