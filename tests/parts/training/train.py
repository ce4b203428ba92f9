"""Fits the nets of src/analysis/parts/judge.h, and writes judge-weights.c.

    PYTHONPATH=tests/support:tests/parts python3 tests/parts/training/train.py

Each round finds the parts of disguised sheets with the nets as they stand, so that they learn from
the situations that they themselves lead to. Every third sheet is held out."""

import ctypes

import numpy as np

from disguises import choose_picks, disguise, read_source
from places import BUILD, ROOT, SHARED
from scoring import is_held_out

WIDTH, MAX_CLUES = 16, 40
ROUNDS, SHEETS, EPOCHS, BATCH = 9, 700, 4, 256
ARTISTS = {"lpc": 0.5, "universal": 0.17, "openpixels": 0.33}
WEIGHTS = ROOT / "src" / "analysis" / "parts" / "judge-weights.c"

module = ctypes.CDLL(str(BUILD / "tests" / "parts" / "libparts-examples.so"))


class Sheet(ctypes.Structure):
    _fields_ = [(name, ctypes.c_void_p) for name in ["pixels", "parts", "picks"]]
    _fields_ += [(name, ctypes.c_int) for name in ["width", "height", "n_picks"]]


class Examples(ctypes.Structure):
    _fields_ = [("list", ctypes.c_void_p), ("count", ctypes.c_int), ("room", ctypes.c_int)]

    def __init__(self, room=600_000):
        self.rows = np.zeros((room, 3 + MAX_CLUES), np.float32)
        super().__init__(self.rows.ctypes.data, 0, room)


def study(pixels, truth, picks, nets, pairs=None, dots=None):
    """The parts that are found, from 1."""
    pixels, parts, picks = np.array(pixels, order="C"), truth.copy("C"), np.array(picks, np.intc)
    height, width = truth.shape
    sheet = Sheet(*(each.ctypes.data for each in (pixels, parts, picks)), width, height, len(picks))
    examples = [each and ctypes.byref(each) for each in (pairs, dots)]
    module.study(ctypes.byref(sheet), ctypes.c_void_p(nets.ctypes.data), *examples)
    return parts


def purity(found, truth):
    """The share of scored pixels that are in a part which mostly holds their true one."""
    table = np.bincount(found[truth > 0].astype(int) * 8 + truth[truth > 0], minlength=256)
    table = table.reshape(-1, 8)
    return table.max(axis=1).sum() / max(table.sum(), 1)


def logistic_slopes(verdicts, rows):
    """For pairs: how the loss changes with each verdict."""
    return rows[:, 1] * (1 / (1 + np.exp(-verdicts.clip(-30, 30))) - rows[:, 0])


def choice_slopes(verdicts, rows):
    """The same for dots, whose parts compete."""
    question = np.cumsum(np.diff(rows[:, 2], prepend=rows[0, 2]) != 0)
    odds = np.exp(verdicts.clip(-30, 30)).astype(float)
    every, right = (np.bincount(question, each)[question] for each in (odds, odds * rows[:, 0]))
    return (odds / every - odds * rows[:, 0] / (right + 1e-30)) * ((right > 0) & (right < every))


class Learner:
    """One net, fitted by Adam on standardised clues. Its rows are laid out as in a DyeNet."""

    def __init__(self, slopes, random):
        self.slopes, self.random = slopes, random
        self.net = random.normal(0, 0.15, (2 + MAX_CLUES, WIDTH)).astype(np.float32)
        self.mean, self.spread = np.zeros(MAX_CLUES), np.ones(MAX_CLUES)
        self.momentum, self.energy = np.zeros_like(self.net), np.full_like(self.net, 1e-3)
        self.batches = []

    def add(self, examples):
        """The examples of the last few rounds are kept."""
        rows = examples.rows[: examples.count]
        if not self.batches:
            self.mean, self.spread = rows[:, 3:].mean(axis=0), rows[:, 3:].std(axis=0)
            self.spread[self.spread == 0] = np.inf
        rows[:, 3:] = (rows[:, 3:] - self.mean) / self.spread
        rows[:, 1] /= rows[:, 1].mean()
        questions = np.cumsum(np.diff(rows[:, 2], prepend=-1) != 0) if rows[:, 2].any() else None
        lots = self.random.random(len(rows) + 1)
        rows = rows[np.argsort(lots[:-1] if questions is None else lots[questions], kind="stable")]
        self.batches = [*self.batches[-3:], np.array_split(rows, len(rows) // BATCH)]

    def step(self, rows, rate):
        verdict, start, weights = self.net[0], self.net[1], self.net[2:]
        units = np.maximum(rows[:, 3:] @ weights + start, 0)
        slopes = (self.slopes(units @ verdict, rows) / len(rows)).astype(np.float32)
        back = np.outer(slopes, verdict) * (units > 0)
        gradient = np.vstack([slopes @ units, back.sum(axis=0), rows[:, 3:].T @ back])
        self.momentum += 0.1 * (gradient - self.momentum)
        self.energy += 0.002 * (gradient**2 - self.energy)
        self.net -= rate * (self.momentum / (np.sqrt(self.energy) + 1e-6) + 0.02 * self.net)

    def fit(self):
        batches = [batch for kept in self.batches for batch in kept]
        order = np.concatenate([self.random.permutation(len(batches)) for _ in range(EPOCHS)])
        for rate, index in zip(np.linspace(0.008, 0, len(order)), order):
            self.step(batches[index], np.float32(rate))

    def export(self):
        """The net for clues as they are, rounded as it is written."""
        weights = self.net[2:] / self.spread[:, None]
        return np.vstack([self.net[0], self.net[1] - self.mean @ weights, weights]).round(3)


def train(sources, random):
    learners = [Learner(logistic_slopes, random), Learner(choice_slopes, random)]
    artists = [each.path.stem.split("-")[0] for each in sources]
    chances = np.array([ARTISTS[artist] / artists.count(artist) for artist in artists])
    nets = np.zeros((2, 2 + MAX_CLUES, WIDTH), np.float32)
    nets[:] = [learner.export() for learner in learners]
    for turn in range(ROUNDS):
        examples = Examples(), Examples()
        for source in random.choice(sources, SHEETS, p=chances / chances.sum()):
            pixels, truth = disguise(source, sources, random)
            found = study(pixels, truth, choose_picks(truth, random), nets, *examples)

            # Most sheets are easy, so one that goes wrong is shown again with other picks.
            for _ in range(2 if turn > 1 and purity(found, truth) < 0.93 else 0):
                study(pixels, truth, choose_picks(truth, random), nets, *examples)
        for learner, new, net in zip(learners, examples, nets):
            if new.count >= BATCH:
                learner.add(new)
                learner.fit()
                net[:] = learner.export()
    return nets


def print_units(units, indent):
    halves = [", ".join(f"{value:7.3f}F" for value in half) for half in np.split(units, 2)]
    return f"{indent}{{ {{ {halves[0]},\n{indent}    {halves[1]} }} }},\n"


def print_net(name, net):
    clues = "".join(print_units(units, "    ") for units in net[2:] if units.any())
    return (
        f"  .{name}.verdict =\n{print_units(net[0], '    ')}"
        f"  .{name}.start =\n{print_units(net[1], '    ')}"
        f"  .{name}.clues = {{\n{clues}  }},\n"
    )


def write_weights(nets):
    WEIGHTS.write_text(
        "/* tests/parts/training/train.py writes this file. */\n"
        '#include "analysis/parts/judge.h"\n\n'
        "/* clang-format off */\n"
        "const DyeJudge dye_judge = {\n"
        f"{print_net('pairs', nets[0])}{print_net('dots', nets[1])}}};\n"
    )


if __name__ == "__main__":
    paths = [path for path in sorted(SHARED.glob("flat/*[0-9].png")) if not is_held_out(path)]
    write_weights(train([read_source(path) for path in paths], np.random.default_rng(1)))
