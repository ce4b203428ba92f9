"""Five hundred witches with split equipment, each in colours of its own, as one shot."""

import numpy as np

from gallery import WITCH_LAYERS
from pictures import load
from places import WITCH
from shots import Shot

COLUMNS, ROWS = 25, 20


def dress(number):
    """The lines of a witch's variant, and the calls that must give the same."""
    hair, robe = (f"#{number * factor % 2**24:06x}" for factor in (2654435761, 40503))
    hidden, worn = ["hat", "circlet"][:: 1 if number % 3 else -1]
    lines = [f'part.hair=dye("{hair}")', f'part.robe=dye("{robe}")', "part.cape=moss"]
    calls = [["dye", "hair", hair], ["dye", "robe", robe], ["set_ramp", "cape", "moss"]]
    calls += [["show", f"crowd-{hidden}", False], ["show", f"crowd-{worn}", True]]
    return [f"[variant w{number}]", *lines, f"hide={hidden}"], calls


def make_crowd(gallery):
    outfits = [dress(number) for number in range(COLUMNS * ROWS)]
    parts = (WITCH / "witch.dye").read_text().split("[variant")[0]
    recipe = gallery.recipe("crowd.dye", parts + "\n".join(sum((o[0] for o in outfits), [])))
    layers = [WITCH / f"layers/{name}.png" for name in WITCH_LAYERS]
    gallery.run("bake", "--stack", "--name", "crowd", *layers, *recipe, "-o", "crowd")

    baked = [load(gallery.folder / f"crowd/crowd-w{i}.png") for i in range(len(outfits))]
    assert len({picture.tobytes() for picture in baked}) == 500
    height, width = baked[0].shape[:2]
    picture = np.vstack([np.hstack(baked[i : i + COLUMNS]) for i in range(0, 500, COLUMNS)])
    places = [[width * (i % COLUMNS), height * (i // COLUMNS)] for i in range(500)]
    return Shot("crowd", "crowd", picture, crowd=[[*at, o[1]] for at, o in zip(places, outfits)])
