"""How well parts are found, and colours fitted, on other people's sheets."""

import numpy as np
import pytest

from pictures import load, save
from scoring import TRUE_PARTS, bake_labels, is_held_out, load_truth, pick_options, score

# These are slow in an emulator, and test_parts.py runs the same code there.
pytestmark = pytest.mark.native

ROLES = ["skin", "hair", "top", "legs", "feet"]
TRUE_LAYERS = ["legs", "feet", "torso"]


@pytest.mark.parametrize(
    "artist, alone, picked",
    [("lpc", 94, 97.5), ("universal", 97.6, 98.3), ("openpixels", 95.8, 96.9)],
)
def test_scores(find, shared, artist, alone, picked):
    """Run with -s to see the figures of docs/parts.md."""
    pictures = sorted(shared.glob(f"flat/{artist}-??.png"))
    scores, named, misnamed = [], [], []
    for picture in pictures:
        truth = load_truth(picture)
        names, labels = find(picture)
        picked_names, picked_labels = find(picture, *pick_options(picture))
        assert picked_names[: len(TRUE_PARTS)] == TRUE_PARTS
        scores.append([score(labels, truth), score(picked_labels, truth)])
        roles = np.array([ROLES.index(name) if name in ROLES else -2 for name in [*names, ""]])
        named.append(100 * (roles[labels] == truth)[truth >= 0].mean())
        misnamed.append(100 * ((roles[labels] != truth) & (roles[labels] >= 0))[truth >= 0].mean())

    scores, held_out = np.array(scores), [is_held_out(picture) for picture in pictures]
    print(f"\n{artist}: mean {scores.mean(axis=0).round(1)}, worst {scores.min(axis=0).round(1)}")
    print(f"held out {scores[held_out].mean(axis=0).round(1)}")
    print(f"rightly named {np.mean(named):.1f}, in a wrong role {np.mean(misnamed):.1f}")
    assert (scores.mean(axis=0) >= [alone, picked]).all()
    assert (scores[held_out].mean(axis=0) >= [alone, picked]).all()
    assert np.median(named) >= 90 and np.mean(misnamed) < 3


def test_a_single_frame(find, shared, tmp_path):
    scores = []
    for picture in filter(is_held_out, sorted(shared.glob("flat/lpc-??.png"))):
        frame = np.s_[128:192, :64]
        _, labels = find(save(tmp_path / "frame.png", load(picture)[frame]))
        scores.append(score(labels, load_truth(picture)[frame]))
    print(f"\none frame: {np.mean(scores):.1f}")
    assert np.mean(scores) >= 90


def test_a_recipe_serves_another_sheet(spritedye, shared, tmp_path):
    """The parts are found in four poses, and baked on the other four."""
    scores = []
    for picture in filter(is_held_out, sorted(shared.glob("flat/lpc-??.png"))):
        spritedye("parts", save(tmp_path / "a.png", load(picture)[:, :256]), "-o", "a.dye")
        other = save(tmp_path / "b.png", load(picture)[:, 256:])
        _, labels = bake_labels(spritedye, other, tmp_path / "a.dye")
        scores.append(score(labels, load_truth(picture)[:, 256:]))
    print(f"\nanother sheet: {np.mean(scores):.1f}")
    assert np.mean(scores) >= 94


def test_the_ranger(find, shared):
    """Its trousers and boots share colours. Its true parts are the layers that it was made of."""
    names, labels = find(shared / "lpc" / "expected" / "hero-ranger.png")
    legs, feet, torso = (load(shared / "lpc" / f"{n}.png")[..., 3] > 0 for n in TRUE_LAYERS)
    assert names[:5] == ROLES
    assert (labels[feet] == names.index("feet")).mean() > 0.98
    assert (labels[legs & ~feet & ~torso] == names.index("legs")).mean() > 0.9


def oklab(colors):
    unit = colors / 255
    linear = np.where(unit <= 0.04045, unit / 12.92, ((unit + 0.055) / 1.055) ** 2.4)
    cones = [[0.41222, 0.53633, 0.05145], [0.2119, 0.6807, 0.1074], [0.0883, 0.28172, 0.62998]]
    axes = [[0.21045, 0.79362, -0.00407], [1.978, -2.42859, 0.45059], [0.0259, 0.78277, -0.80868]]
    return np.cbrt(linear @ np.transpose(cones)) @ np.transpose(axes)


def rate_fit(picture, colors, places, fitted):
    """The edges that are lost, and the mean error."""
    old = np.full(picture.shape[:2], -1)
    old[picture[..., 3] > 0] = places
    new = (fitted @ [65536, 256, 1])[old]
    lost = sum(
        ((old[a] != old[b]) & (old[a] >= 0) & (old[b] >= 0) & (new[a] == new[b])).sum()
        for a, b in [(np.s_[1:], np.s_[:-1]), (np.s_[:, 1:], np.s_[:, :-1])]
    )
    return lost, np.linalg.norm(oklab(colors) - oklab(fitted), axis=1)[places].mean()


def test_fit_keeps_edges(spritedye, shared, tmp_path):
    db32 = shared / "palettes" / "cyotek" / "db32.gpl"
    rows = [line.split()[:3] for line in db32.read_text().splitlines()]
    palette = np.array([row for row in rows if row and row[0].isdigit()], int)
    ours, nearest = [], []
    for path in sorted(shared.glob("flat/lpc-??.png")):
        spritedye("fit", path, "--to", db32, "-o", "fitted.png")
        picture, result = load(path), load(tmp_path / "fitted.png")
        art = picture[..., 3] > 0
        _, first, places = np.unique(picture.view("u4")[art].ravel(), True, True)
        colors, fitted = picture[art][first, :3], result[art][first, :3].astype(int)
        assert (result[art][:, :3] == fitted[places]).all()
        assert (fitted[:, None] == palette).all(axis=2).any(axis=1).all()
        apart = np.linalg.norm(oklab(colors)[:, None] - oklab(palette), axis=2)
        ours.append(rate_fit(picture, colors, places, fitted))
        nearest.append(rate_fit(picture, colors, places, palette[apart.argmin(axis=1)]))

    lost, error = np.sum(ours, axis=0) / np.sum(nearest, axis=0)
    print(f"\nfit loses {lost:.2f} times the edges, at {error:.3f} times the error")
    assert lost <= 1 / 3 and error <= 1.15
