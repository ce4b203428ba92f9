"""Scoring found parts against the true ones of shared/data/flat, by baking the recipe."""

import itertools
import re

import numpy as np
from PIL import Image

from pictures import load

TRUE_PARTS = ["skin", "hair", "torso", "legs", "feet"]


def read_sections(recipe):
    """The keys of each [part] of a recipe's text, by the part's name."""
    sections = re.findall(r"^\[part (.*)\]\n((?:[^[\n].*\n|\n)*)", recipe, re.M)
    return {
        name: dict(line.split("=", 1) for line in body.splitlines() if "=" in line)
        for name, body in sections
    }


def bake_labels(spritedye, picture, recipe, *options):
    """The names of the parts, and for each pixel the position of its part among them, or -1.

    A variant is added that paints each part in a flat colour which no art has."""
    text = recipe.read_text()
    names = list(read_sections(text))
    steps = [
        f'part.{name}=gradient("#fe01{i:02x}", "#fe01{i:02x}")' for i, name in enumerate(names)
    ]
    probe, baked = recipe.with_name("probe.dye"), recipe.with_name("probe.png")
    probe.write_text("\n".join([text, "[variant probe]", *steps, ""]))
    spritedye("recolor", picture, "-r", probe, "--variant", "probe", "-o", baked, *options)
    pixels = load(baked).astype(int)
    is_painted = (pixels[..., 0] == 254) & (pixels[..., 1] == 1) & (pixels[..., 3] > 0)
    return names, np.where(is_painted, pixels[..., 2], -1)


def load_truth(picture):
    """For each pixel its position in TRUE_PARTS, or -1 where it is not scored."""
    with Image.open(picture.with_suffix(".parts.png")) as image:
        return np.array(image).astype(int) - 1


def pick_options(picture):
    return [f"--pick={pick}" for pick in picture.with_suffix(".picks").read_text().split()]


def score(labels, truth):
    """The percentage of scored pixels in the right part, under the best one-to-one matching."""
    both = (labels >= 0) & (truth >= 0)
    table = np.zeros((len(TRUE_PARTS), labels.max() + 1 + len(TRUE_PARTS)), int)
    np.add.at(table, (truth[both], labels[both]), 1)
    candidates = [np.argsort(-row)[: len(TRUE_PARTS)] for row in table]
    best = max(
        sum(row[label] for row, label in zip(table, choice))
        for choice in itertools.product(*candidates)
        if len(set(choice)) == len(choice)
    )
    return 100 * best / (truth >= 0).sum()


def is_held_out(picture):
    """Whether the sheet is one of those that training never sees."""
    return int(picture.stem[-2:]) % 3 == 0
