"""An export folder is shared by many runs, and no run may spoil what another has made."""

import json
import random
import resource
import subprocess

import numpy as np
import pytest

from map_scene import Scene
from map_shader import IndexMap
from pictures import assert_same, draw, load, save
from places import PROGRAM

RECIPE = "[part hair]\nlayers=*\nbase=#aa0000 #bb0000\nramp.raven=#111111 #222222\n"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def export(spritedye, tmp_path):
    """Exports into "out". A run that is to fail must change nothing there."""
    for name, art in dict(hair="aa0000 010101", robe="020202 bb0000 030303").items():
        save(tmp_path / f"{name}.png", draw(art))
    (tmp_path / "s.dye").write_text(RECIPE)

    def run(*words, target="love", status=0):
        before = contents(tmp_path / "out")
        done = spritedye("export", "-r", "s.dye", "-t", target, "-o", "out", *words, status=status)
        assert status == 0 or contents(tmp_path / "out") == before
        return done.stderr

    return run


@pytest.mark.parametrize("target", ["love", "strip", "swap-rows"])
def test_sprites_exported_apart_cannot_be_joined_over_each_other(export, tmp_path, target):
    export("hair.png", target=target)
    export("robe.png", target=target)
    save(tmp_path / "robe.png", draw("020202 bb0000 040404"))
    assert "belongs to robe." in export("hair.png", "robe.png", target=target, status=1)

    next(tmp_path.glob("out/robe.*json")).unlink()
    export("hair.png", "robe.png", target=target)


def test_a_sprite_cannot_take_the_sheet_of_a_variant(export, tmp_path):
    (tmp_path / "s.dye").write_text(RECIPE + "[variant boss]\nhide=hair\n")
    save(tmp_path / "robe.png", draw("bb0000 020202"))
    export("--stack", "robe.png", "hair.png", "--name", "hero")
    message = export("--stack", "hair.png", "--name", "hero-boss", status=1)
    assert "hero-boss.index.png belongs to hero.json" in message


def test_index_map_respects_the_files_of_an_export(export, spritedye):
    export("hair.png")
    done = spritedye("index-map", "robe.png", "-r", "s.dye", "-o", "out/hair.index.png", status=1)
    assert "belongs to hair.json" in done.stderr


def test_names_that_give_one_helper_are_refused(export, tmp_path):
    export("my hero=hair.png", target="godot4")
    assert "same helper, my_hero_dye" in export("my-hero=robe.png", status=1)

    # The scene of a sprite is named after the sprite, whatever the helper is called.
    words = ["my-hero=robe.png", "--helper", "second"]
    assert "my_hero_dye.tscn belongs to my hero.json" in export(*words, target="godot4", status=1)
    export(*words)
    assert (tmp_path / "out/second_dye.lua").exists()


def test_the_helper_of_a_folder_of_sheets_can_be_named(export, tmp_path):
    for name in "Walk", "Run":
        save(tmp_path / f"body/{name}.png", draw("aa0000"))
    words = ["--stack", "body", "--name", "hero"]
    assert "--helper" in export(*words)
    assert (tmp_path / "out/hero_run_dye.lua").exists()

    assert export(*words, "--helper", "hero", "-o", "named") == ""
    manifest = json.loads((tmp_path / "named/hero.json").read_text())
    assert list(manifest["sprites"]) == ["hero-Run", "hero-Walk"]
    assert (tmp_path / "named/hero_dye.lua").exists()


def test_a_helper_for_another_engine_that_falls_behind_is_named(export, tmp_path):
    export("hair.png")
    assert export("hair.png", target="pixi") == ""
    save(tmp_path / "hair.png", draw("aa0000 040404"))
    assert "hair_dye.lua is left from an earlier export" in export("hair.png", target="pixi")


@pytest.mark.native
@pytest.mark.parametrize("megabytes", range(32, 64, 6))
def test_an_export_that_runs_out_of_memory_is_refused(spritedye, export, tmp_path, megabytes):
    """Each cap stops the run at another allocation, most of them small ones."""
    done = spritedye(
        *["export", *(f"copy{number}=hair.png" for number in range(4000))],
        *["-r", "s.dye", "-t", "love", "-o", "out"],
        status=1,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20,) * 2),
    )
    assert "not enough memory" in done.stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.native
@pytest.mark.parametrize("descriptors", [4, 5])
def test_an_export_without_descriptors_is_refused(spritedye, export, tmp_path, descriptors):
    done = spritedye(
        *["export", "hair.png", "-r", "s.dye", "-t", "love", "-o", "out"],
        status=1,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (descriptors,) * 2),
    )
    assert "Too many open files" in done.stderr
    assert not (tmp_path / "out").exists()


def test_a_sprite_exported_again_keeps_its_place(export, tmp_path):
    (tmp_path / "s.dye").write_text(RECIPE + "anchor=#aa0000\n")
    export("hair.png", "robe.png")
    before = contents(tmp_path / "out")
    export("hair.png")
    assert contents(tmp_path / "out") == before


@pytest.mark.parametrize("options", [[], ["--split"], ["--encoding", "grey"]])
def test_a_renamed_variant_goes_on_showing_its_layers(spritedye, tmp_path, options):
    recipe = RECIPE + "[variant bald]\nhide=wig\n[variant monk]\nhide=wig\npart.hair=raven\n"
    sprite = Scene(spritedye, tmp_path, recipe, head="aa0000 010101", wig="- bb0000")
    sprite.index(*options)

    # The variant after which the shared sheet is named now means something else.
    sprite.change(RECIPE + "[variant bald]\nhide=head\n[variant friar]\nhide=wig\n")
    for _ in range(2):
        made = sprite.index(*options)
        assert_same(made.draw("monk"), draw("111111 010101"))
        assert_same(made.draw("bald"), draw("- bb0000"))
        assert_same(made.draw("friar"), draw("aa0000 010101"))

    sprite.change(RECIPE)
    assert_same(sprite.index(*options).draw("bald"), draw("- bb0000"))


def test_a_lost_variant_that_no_longer_fits_is_named(spritedye, tmp_path):
    sprite = Scene(spritedye, tmp_path, RECIPE + "[variant bald]\nhide=b\n", a="aa0000", b="bb0000")
    sprite.index()
    sprite.change(RECIPE, a="aa0000 -", b="bb0000 -")
    sprite.index()
    assert 'Variant "bald" is no longer in the recipe' in sprite.done.stderr
    assert "bald" not in sprite.index("--renumber")["variants"]


class History:
    """Random edits and exports of sprites of two layers, and what each export must show.

    A variant's colours never change here, since sprites that share a palette follow such an edit
    whether or not they are exported again.
    """

    NAMES = ["a", "b", "a-v0", "my hero", "my-hero"]

    def __init__(self, spritedye, folder, seed):
        self.spritedye, self.folder, self.random = spritedye, folder, random.Random(seed)
        self.variants = {"v0": "hide=top\n", "v1": "part.hair=raven\n"}
        self.options = ["-t", ["love", "godot4", "pixi"][seed % 3], *["--split"][: seed % 2]]
        self.count = 2
        self.wanted, self.right = {}, {}
        for name in self.NAMES:
            self.edit_art(name)

    def edit_art(self, name):
        colors = ["aa0000", "bb0000", "-", *(f"0000{self.random.randrange(99):02}" for _ in "ab")]
        for layer in "low", "top":
            art = " ".join(["aa0000", *self.random.choices(colors, k=5)])
            save(self.folder / layer / f"{name}.png", draw(art))

    def rename_variant(self):
        old = self.random.choice(sorted(self.variants))
        self.variants[f"v{self.count}"] = self.variants.pop(old)
        self.count += 1

    def rename_sprite(self):
        """Two sprites trade their names."""
        pair = self.random.sample(self.NAMES, 2)
        for layer in "low", "top":
            first, second = (self.folder / layer / f"{name}.png" for name in pair)
            pictures = load(first), load(second)
            save(first, pictures[1])
            save(second, pictures[0])

    def prepare(self, number, names):
        """The words for one run, which has a folder of its own with these sprites' layers."""
        place = self.folder / f"run{number}"
        for layer in "low", "top":
            for name in names:
                save(place / layer / f"{name}.png", load(self.folder / layer / f"{name}.png"))
        sections = "".join(f"[variant {name}]\n{text}" for name, text in self.variants.items())
        (place / "s.dye").write_text(RECIPE + sections)
        return ["--stack", place / "low", place / "top", "-r", place / "s.dye"]

    def export(self, step, groups):
        """Starts a run for each group of names at once."""
        before = contents(self.folder / "out")
        inputs = [self.prepare(f"{step}-{i}", names) for i, names in enumerate(groups)]
        command = [PROGRAM, "export", "-q", *self.options, "-o", self.folder / "out"]
        runs = [subprocess.Popen(command + words, stderr=subprocess.DEVNULL) for words in inputs]
        statuses = [run.wait() for run in runs]
        assert set(statuses) <= {0, 1}
        assert 0 in statuses or contents(self.folder / "out") == before

        for names, words, status in zip(groups, inputs, statuses):
            if status == 0:
                self.spritedye("bake", *words, "--pattern", "{name}/{variant}", "-o", f"bake{step}")
                for name in names:
                    self.note(name, self.folder / f"bake{step}" / name)
        return statuses

    def note(self, name, baked):
        """A name that the recipe has lost may show the art of any export since it came."""
        for variant in self.variants:
            self.wanted[name, variant] = [load(baked / f"{variant}.png")]
        for variant in (f"v{number}" for number in range(self.count)):
            if variant not in self.variants and (name, variant) in self.wanted:
                meaning = self.meanings[variant]
                heir = next(new for new, text in self.variants.items() if text == meaning)
                self.wanted[name, variant].append(self.wanted[name, heir][0])

    def check(self):
        """Some manifest has each picture that was exported, and one that had it once keeps it.

        A sprite may be in two manifests. One that it joined late never had its older variants.
        """
        manifests = {path: IndexMap(path) for path in self.folder.glob("out/*.json")}
        for (name, variant), pictures in self.wanted.items():
            right = {
                path
                for path, made in manifests.items()
                if name in made["sprites"] and variant in made["variants"]
                if any(np.array_equal(made.draw(variant, name), each) for each in pictures)
            }
            assert right and right >= self.right.get((name, variant), set()), (name, variant)
            self.right[name, variant] = right
        assert not list(self.folder.glob("out/.*"))

    def play(self, steps):
        self.meanings, statuses = dict(self.variants), []
        for step in range(steps):
            self.edit_art(self.random.choice(self.NAMES))
            if self.random.random() < 0.3:
                self.rename_variant()
                self.meanings |= self.variants
            if self.random.random() < 0.2:
                self.rename_sprite()
            names = self.random.sample(self.NAMES, self.random.randint(1, 3))
            at_once = self.random.random() < 0.5
            statuses += self.export(step, [[name] for name in names] if at_once else [names])
            self.check()
        return statuses


@pytest.mark.parametrize("seed", range(6))
def test_every_manifest_stays_right_whatever_happens(spritedye, tmp_path, seed):
    statuses = History(spritedye, tmp_path, seed).play(16)
    assert statuses.count(0) >= 5


def test_runs_at_once_take_turns(export, tmp_path):
    export("hair.png", "robe.png")
    command = [PROGRAM, "export", "-q", "-r", "s.dye", "-t", "love", "-o", "out"]
    for number in range(10):
        arts = {"hair": f"aa0000 10000{number}", "robe": f"bb0000 20000{number}"}
        for name, art in arts.items():
            save(tmp_path / f"{name}.png", draw(art))
        runs = [subprocess.Popen([*command, f"{name}.png"], cwd=tmp_path) for name in arts]
        assert [run.wait() for run in runs] == [0, 0]
        for name, art in arts.items():
            assert_same(IndexMap(tmp_path / "out/hair.json").draw("base", name), draw(art))
