"""Endless labelled sheets from a few: other colours, other styles of shading, other proportions.

Nets that only ever saw one artist's ramps and figures would learn those by heart."""

import colorsys
from dataclasses import dataclass

import numpy as np

from pictures import load
from scoring import load_truth

SKIN, HAIR, TORSO, LEGS, FEET, DETAILS = range(1, 7)
LUMA = np.array([0.3, 0.59, 0.11])


@dataclass
class Source:
    """A sheet as frames of *shades*: a shade is one colour of one true part."""

    path: object
    frames: np.ndarray  # the shade of each pixel; shade 0 is empty
    colors: np.ndarray  # RGBA by shade
    parts: np.ndarray  # the true part by shade; 0 is not scored

    def shades(self, part):
        """The darkest first."""
        own = np.flatnonzero(self.parts == part)
        return own[np.argsort(self.colors[own, :3] @ LUMA)]


def read_source(path):
    pixels, truth = load(path), load_truth(path) + 1
    keys = np.where(pixels[..., 3] > 0, pixels.view("<u4")[..., 0].astype(int) * 8 + truth, 0)
    keys, shades = np.unique(keys, return_inverse=True)
    colors, parts = (keys // 8).astype("<u4").view(np.uint8).reshape(-1, 4), keys % 8

    # What is not scored, and has a colour that no part has, is mostly eyes.
    parts[~np.isin(keys // 8, keys[parts > 0] // 8) & (colors[:, 3] == 255)] = DETAILS
    height, width = pixels.shape[0] // 4, 64 if pixels.shape[1] > 256 else 32
    frames = shades.reshape(4, height, -1, width).swapaxes(1, 2).reshape(-1, height, width)
    return Source(path, frames[frames.any(axis=(1, 2))], colors, parts)


def turn(ramp, random):
    """The ramp in another hue, and somewhat lighter or darker and duller or brighter."""
    hue, vividness, gamma = random.random(), random.uniform(0.2, 1.3), random.lognormal(0, 0.3)
    hsv = [colorsys.rgb_to_hsv(*color) for color in ramp / 255]
    return 255 * np.array(
        [colorsys.hsv_to_rgb((h + hue) % 1, min(s * vividness, 1), v**gamma) for h, s, v in hsv]
    )


def invent(length, random):
    """A ramp as a beginner makes it: one hue, from dark to light."""
    hue, vividness, drift = random.random(), random.random() ** 1.3, random.normal(0, 0.03)
    top = random.uniform(0.3, 1)
    values = np.linspace(top * random.uniform(0.2, 0.7), top, length)
    return 255 * np.array(
        [colorsys.hsv_to_rgb((hue + drift * v) % 1, vividness, v) for v in values]
    )


def stretch(ramp, length):
    places = np.linspace(0, len(ramp) - 1, length)
    if length <= len(ramp):
        return ramp[places.round().astype(int)]
    return np.stack([np.interp(places, range(len(ramp)), channel) for channel in ramp.T], 1)


def borrow(part, length, kin, sources, random):
    """The ramp of some part of another sheet, mostly one by the same artist."""
    donor = random.choice(kin if random.random() < 0.7 else sources)
    worn = part if part == SKIN or random.random() < 0.6 else random.integers(HAIR, FEET + 1)
    ramp = donor.colors[donor.shades(worn), :3].astype(float)
    if not 2 <= len(ramp) <= 8 or (part != SKIN and random.random() < 0.12):
        return invent(length, random)
    is_turned = random.random() < (0.12 if part == SKIN else 0.3)
    return stretch(turn(ramp, random) if is_turned else ramp, length)


def redress(source, kin, sources, random):
    """New colours and true parts for the shades of the source."""
    colors, parts = source.colors.copy(), source.parts.copy()
    for part in range(SKIN, FEET + 1):
        own = source.shades(part)
        if len(own) > 8:
            colors[own, :3] = turn(colors[own, :3], random)
        elif len(own) > 0 and random.random() < 0.85:
            colors[own, :3] = borrow(part, len(own), kin, sources, random)

    # A dress, bare feet and a bald head are one part, but boots that only match are not.
    for part, like, chance, is_one in [
        (LEGS, TORSO, 0.08, True),
        (FEET, SKIN, 0.06, True),
        (HAIR, SKIN, 0.03, True),
        (FEET, LEGS, 0.04, False),
        (FEET, HAIR, 0.05, False),
        (HAIR, SKIN, 0.02, False),
        (FEET, TORSO, 0.04, False),
    ]:
        own, model = source.shades(part), source.shades(like)
        if random.random() < chance and len(own) > 0 and len(model) > 0:
            colors[own, :3] = stretch(colors[model, :3], len(own))
            parts[own] = like if is_one and (parts == like).any() else parts[own]
    return colors, parts


def restyle(source, colors, sources, random):
    """Fewer shades, one colour for all lines, or a small palette."""
    has_few, has_ink = random.random() < 0.25, random.random() < 0.25
    ink = random.integers(0, 45, 3) * (random.random() < 0.7)
    for own in map(source.shades, range(SKIN, FEET + 1)):
        if has_few and len(own) > 4:
            colors[own[1:]] = colors[own[1:][np.arange(len(own) - 1) // 2 * 2]]
        if has_ink and len(own) > 2:
            colors[own[0], :3] = ink
    if random.random() < 0.1:
        palette = np.concatenate([each.colors[1:, :3] for each in random.choice(sources, 8)])
        palette = palette[random.choice(len(palette), 48)].astype(int)
        apart = ((colors[:, None, :3] - palette) ** 2).sum(axis=2)
        colors[:, :3] = palette[apart.argmin(axis=1)]


def reshape(frames, random):
    """Some of the frames as one sheet, in other proportions, smaller, or lying on their side."""
    frames = frames[random.permutation(len(frames))[: random.choice([1, 1, 4, 4, 8, 8, 12])]]
    height, width = frames.shape[1:]
    if random.random() < 0.5:
        steps = np.repeat(random.lognormal(0, 0.3, 4), height // 4)
        frames = frames[:, np.searchsorted(np.cumsum(steps), np.arange(0, steps.sum(), 1.0))]
    if random.random() < 0.15:
        frames = frames[:, 1::2, 1::2]
    if random.random() < 0.12:
        frames = np.rot90(frames, random.integers(1, 4), axes=(1, 2))
    return np.concatenate(np.pad(frames, ((0, 0), (1, 1), (1, 1))), axis=1)


def make_creature(colors, parts, kin, sources, random):
    """Most of the figure, or all of it, becomes one material."""
    worn = random.permutation(range(SKIN, FEET + 1))[: random.integers(3, 6)]
    own = np.flatnonzero(np.isin(parts, worn))
    ramp = borrow(TORSO, random.integers(3, 10), kin, sources, random)
    lightness = colors[own, :3] @ LUMA
    steps = (lightness - lightness.min()) / (np.ptp(lightness) + 1)
    colors[own, :3], parts[own] = ramp[(steps**0.7 * len(ramp)).astype(int)], worn[0]


def neighbors(array):
    return [np.roll(array, shift, (0, 1)) for shift in [(1, 0), (-1, 0), (0, 1), (0, -1)]]


def soften(pixels, truth, random):
    """Dozens of shades for each part, as a soft brush leaves them."""
    sums, counts = pixels[..., :3] * 2.0, np.full(truth.shape, 2)
    for color, part in zip(neighbors(pixels), neighbors(truth)):
        is_own = (part == truth) & (color[..., 3] > 0)
        sums, counts = sums + color[..., :3] * is_own[..., None], counts + is_own
    glow = np.linspace(*random.uniform(0.75, 1.1, 2), len(truth))[:, None, None]
    step = random.integers(10, 26)
    pixels[..., :3] = ((sums / counts[..., None] * glow / step).round() * step).clip(0, 255)


def make_tiles(sources, random):
    """An opaque tileset of a few materials, in squares and in patches."""

    def noise(grain):
        field = np.kron(random.random((96 // grain, 96 // grain)), np.ones((grain, grain)))
        return ((field + sum(neighbors(field))) / 5)[:height]

    height, count = random.choice([16, 32, 64]), random.integers(1, 6)
    truth = 1 + (np.kron(random.random((6, 6)), np.ones((16, 16)))[:height] * count).astype(
        np.uint8
    )
    truth[noise(random.choice([4, 8])) > random.uniform(0.6, 1.1)] = 1
    pixels = np.full((*truth.shape, 4), 255, np.uint8)
    for part in range(1, count + 1):
        ramp = borrow(TORSO, random.integers(2, 9), sources, sources, random)
        light = noise(random.choice([1, 2, 4])) * 0.8 + noise(16) * 0.2
        shades = ((light - 0.2) * 1.6 * len(ramp)).astype(int).clip(0, len(ramp) - 1)
        pixels[truth == part, :3] = ramp[shades[truth == part]]
    return pixels, truth


def make_figures(source, sources, random):
    kin = [each for each in sources if each.path.name[:3] == source.path.name[:3]]
    colors, parts = redress(source, kin, sources, random)
    restyle(source, colors, sources, random)

    # An item or a creature has few parts, and they are no head, body and feet.
    lot = random.random()
    is_alone = lot < 0.2 and random.random() < 0.4
    if lot < 0.08:
        colors[~np.isin(parts, random.choice(range(SKIN, FEET), random.integers(1, 3)))] = 0
    elif lot < 0.2:
        make_creature(colors, parts, kin, sources, random)
    shades = reshape(random.permutation(source.frames)[:1] if is_alone else source.frames, random)
    return colors[shades], np.where(colors[shades][..., 3] > 0, parts[shades], 0).astype(np.uint8)


def disguise(source, sources, random):
    """Pixels and true parts."""
    is_tiles = random.random() < 0.06
    pixels, truth = (
        make_tiles(sources, random) if is_tiles else make_figures(source, sources, random)
    )
    if random.random() < (0.5 if len(np.unique(truth)) < 6 else 0.05):
        soften(pixels, truth, random)
    return pixels, truth


def choose_picks(truth, random):
    """(label, x, y) for none of the true parts, for all, or for some."""
    present = [part for part in range(SKIN, FEET + 1) if (truth == part).any()]
    count = random.choice([0, len(present), random.integers(1, 4)], p=[0.48, 0.4, 0.12])
    picks = []
    for label, part in enumerate(random.permutation(present)[:count], 1):
        inside = truth == part
        for _ in range(random.choice([1, 2, 5, 5])):
            core = inside & np.all(neighbors(inside), axis=0)
            inside = core if core.any() else inside
        y, x = random.choice(np.argwhere(inside))
        picks.append((label, x, y))
    return picks
