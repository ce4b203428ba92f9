"""A user who keeps clicking deepest inside the largest mistake, and the score of their result."""

from dataclasses import dataclass

import numpy as np

MOST_CLICKS = 8


def depths(area):
    """How far each pixel of a boolean picture is from the nearest one outside it, squared."""
    padded = np.pad(area, 1)
    rows = np.arange(len(padded), dtype=np.int32)[:, None]
    above = rows - np.maximum.accumulate(np.where(padded, 0, rows))
    below = np.minimum.accumulate(np.where(padded, rows[-1], rows)[::-1])[::-1] - rows
    upright = np.minimum(above, below) ** 2
    squares = upright.copy()
    step = 1
    while step * step < squares.max():
        np.minimum(squares[:, step:], upright[:, :-step] + step * step, out=squares[:, step:])
        np.minimum(squares[:, :-step], upright[:, step:] + step * step, out=squares[:, :-step])
        step += 1
    return squares[1:-1, 1:-1]


def colorize(rgb):
    """HSL at hue 140 and saturation 70, on Rec. 601 luma."""
    luma = rgb @ [0.299, 0.587, 0.114]
    return luma[..., None] + (1 - abs(2 * luma - 1))[..., None] * 0.7 * np.array([-3, 3, -1]) / 6


@dataclass
class Case:
    """A painting, and one part's true colour and share. Both are RGBA from 0 to 1."""

    flat: np.ndarray
    part: np.ndarray

    def click(self, find):
        """The weights that find(picks, skips) gives after the user's last click."""
        visible, wanted = self.flat[..., 3] > 0.5, self.part[..., 3] > 0.5
        weights = np.zeros(visible.shape)
        picks, skips = [], []
        for _ in range(MOST_CLICKS):
            found = weights > 0.5
            mistakes = np.maximum(
                depths(visible & wanted & ~found), depths(visible & found & ~wanted)
            )
            y, x = np.unravel_index(mistakes.argmax(), mistakes.shape)
            if mistakes[y, x] == 0:
                break
            (picks if wanted[y, x] else skips).append((int(x), int(y)))
            weights = find(picks, skips)
        return weights

    def score(self, weights):
        """The PSNR of the part recoloured, and the percentage of other pixels that change."""
        rgb, alpha = self.flat[..., :3], self.flat[..., 3]
        own, share = self.part[..., :3], self.part[..., 3]
        truth = (rgb + share[..., None] * (colorize(own) - own)).clip(0, 1)
        result = rgb + weights[..., None] * (colorize(rgb) - rgb)
        error = ((result - truth) * alpha[..., None])[alpha > 0]
        changed = abs(result - rgb).max(axis=2) > 2 / 255
        return -10 * np.log10((error**2).mean()), 100 * changed[(alpha > 0) & (share == 0)].mean()
