"""What every engine is asked to draw, and what it must then show.

The right pictures are the artist's own for the hero, and otherwise what bake and apply give. The
hero, the paintings and the potion are other people's art, and are left out where that is absent.
"""

import copy
import json
import re
import subprocess
from collections import defaultdict
from pathlib import Path

import numpy as np

from pictures import load, save, steps
from places import HERO_LAYERS, HERO_VARIANTS, PROGRAM, SHARED, WITCH
from shots import BACKGROUND, Shot, to_linear  # noqa: F401

LPC = SHARED / "lpc"
HERO = ["--stack", *(LPC / f"{name}.png" for name in HERO_LAYERS)]

LAMP_RECIPE = """
[part body]
base=#c04020 #802010 #00ff00 #808080
ramp.blue=#2040c0 #102080 #00ff00 #a0a0a0
ramp.ghost=#ffffff80 #c0c0ff40 - #00000000
[part glass]
base=#e0f0ff #90b0d0
ramp.blue=#ffd040 #ff8000
[variant blue]
part.body=blue
part.glass=blue
[variant ghost]
part.body=ghost
"""

WARDROBE_RECIPE = """
[part body]
base=#ffe0c0 #d0a080
[part hat]
base=#c04020 #802010
ramp.green=#20c040 #108020
[variant witch]
part.hat=green
hide=helmet
[variant knight]
hide=hat
"""

WITCH_LAYERS = ["cape", "skin", "boots", "robe", "hair", "staff", "hat", "circlet"]

POND_RECIPE = """
[spritedye]
version=2
[part body]
base=#c04020 #802010 #00ff00 #808080
ramp.blue=#2040c0 #102080 #00ffff #a0a0a0
"""

PROJECT = "#101018 #303060 #4060c0 #80a0e0 #f0f0f0 #a03030 #e09060 #306030"

PORTRAIT_PARTS = ["dress", "hair", "sash", "flag"]
PORTRAIT_VARIANTS = """
[variant navy]
part.dress=dye("#1a2050")
part.hair=dye("#ffffff")
[variant team]
part.sash=colorize(140, 70) | BrightnessMatrix(0.1)
part.flag=gradient("#000", "#f80")
"""

SYLVIE_CLICKS = """
--pick dress=130,560 --pick dress=390,550 --pick dress=265,250 --pick dress=212,430
--pick hair=190,30 --pick hair=280,150 --pick hair=255,175
--skip 200,350 --skip 175,265 --skip 180,125 --skip 130,235 --skip 201,240
"""

WORKER_RECIPE = f"""
[part team]
soft-mask=@{SHARED}/painted/widelands/walk_e_2_pc.png
[variant red]
part.team=TintMatrix("#ff2929") * SaturationMatrix(0, desat=(0.299, 0.587, 0.114))
"""

AWKWARD_TAG = 'it\'s "a\\b" ??/ __é </script>'

# The frames of the lamp's sheet, as a game's own atlas would list them. The last is trimmed.
ATLAS = {
    "frames": [
        {"frame": {"x": 0, "y": 0, "w": 12, "h": 20}, "duration": 100},
        {"frame": {"x": 12, "y": 2, "w": 12, "h": 20}, "duration": 300},
        {"frame": {"x": 24, "y": 3, "w": 12, "h": 20}, "duration": 50},
        {
            "frame": {"x": 9, "y": 5, "w": 7, "h": 15},
            "spriteSourceSize": {"x": 3, "y": 2},
            "sourceSize": {"w": 12, "h": 20},
        },
    ],
    "meta": {
        "frameTags": [
            {"name": "sway", "from": 0, "to": 2, "direction": "pingpong"},
            {"name": "fall", "from": 1, "to": 2, "direction": "forward", "repeat": "1"},
            {"name": AWKWARD_TAG, "from": 2, "to": 3, "direction": "reverse"},
        ]
    },
}

# Calls that a helper must refuse, and what its message must then say.
MISTAKES = [
    (["dye", "tail", "#102030"], "no part called .?tail"),
    (["set_colors", "hair", ["#102030", "#405060"]], "hair.? takes 5 colours, not 2"),
    (["set_colors", "hair", ["#102030"] * 4 + ["#12345"]], "#12345.? is not a colour"),
    (["dye", "hair", "#gg0000"], "#gg0000.? is not a colour"),
    (["dye", "hair", "bad"], "bad.? is not a colour"),
    (["play", "dance"], "no tag called .?dance"),
    (["set_frame", 7], "no frame called"),
]

# Keywords of the targets, their quotes and comment marks, and what their tables already hold.
AWKWARD_NAMES = [
    "end", "class", "2nd go", "it's", 'a"b', "Zoé 赤", "back\\slash", "a__b", "__proto__",
    "constructor", "</script>", "??/ */", "%s {0} $x", "a, b: c", "@'", "{{id}}",
]  # fmt: skip

START = 'TintMatrix("#f00") * SaturationMatrix(1.0) * OpacityMatrix(0.1)'
EFFECTS = {
    "colorize": "colorize(300, 39, 0.8)",
    "lightness": "lightness()",
    "gradient": 'gradient("#102", "#a33", "#fda")',
    "outline": 'outline("#f80", fill=(1.3, 0.3, 0.3))',
    "matrix": 'TintMatrix("#ccf") * SaturationMatrix(0.3) * OpacityMatrix(0.9)',
    "chain": "colorize(90, 50) | BrightnessMatrix(0.5) | InvertMatrix(1.0) | colorize(10, 20)",
}


def mix(first, second, amount):
    return np.round(first * (1 - amount) + second * amount).astype(np.uint8)


def paint(colors, box, alpha=255):
    """A 37 x 23 layer with stripes of `colors` in the box (left, top, right, bottom)."""
    left, top, right, bottom = box
    layer = np.zeros((23, 37, 4), np.uint8)
    for y in range(top, bottom):
        for x in range(left, right):
            layer[y, x, :3] = list(bytes.fromhex(colors[(x + 2 * y) % len(colors)]))
    layer[top:bottom, left:right, 3] = alpha
    return layer


class Gallery:
    def __init__(self, folder: Path):
        self.folder = folder
        self.exports = {}
        self.exports_for = defaultdict(dict)  # further words, by target and export
        self.shots = []
        if SHARED.is_dir():
            self.hero()
            self.paintings()
        for add in (self.witch_in_colors, self.lamp, self.ramp, self.effects, self.wardrobe):
            add()
        for add in (
            self.baseless,
            self.names,
            self.pond,
            self.frames,
            self.portrait,
            self.cut_pictures,
        ):
            add()

    def run(self, *words):
        done = subprocess.run(
            [PROGRAM, *map(str, words)], cwd=self.folder, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr

    def recipe(self, name, text):
        (self.folder / name).write_text(text, encoding="utf-8")
        return ["-r", name]

    def layers(self, folder, **layers):
        paths = [save(self.folder / folder / f"{name}.png", layers[name]) for name in layers]
        return ["--stack", "--name", folder, *paths]

    def bake(self, inputs, variant, effects=None):
        self.run("recolor", *inputs, "--variant", variant, "-o", "baked.png")
        return self.apply("baked.png", effects) if effects else load(self.folder / "baked.png")

    def apply(self, picture, effects):
        self.run("apply", picture, "--effects", effects, "-o", "applied.png")
        return load(self.folder / "applied.png")

    def bake_with(self, inputs, recipe, *choices):
        """The sprite in a variant that is made of `choices` and added to a recipe's text."""
        text = "\n".join([recipe, "[variant own]", *choices])
        return self.bake([*inputs, *self.recipe("own.dye", text)], "own")

    def add(self, *arguments, **options):
        self.shots.append(Shot(*arguments, **options))

    def hero(self):
        self.exports["hero"] = [*HERO, "--name", "hero", "-r", LPC / "hero.dye"]
        for name in HERO_VARIANTS:
            picture, calls = load(LPC / "expected" / f"hero-{name}.png"), [["set_variant", name]]
            self.add(name, "hero", picture, calls, within=0)
            self.add(f"{name} at 3x", "hero", picture, calls, within=0, scale=3)
            self.add(f"{name} between pixels", "hero", picture, calls, within=0, offset=0.5)
        self.add("tint", "hero", picture, calls, tint=(1, 0.6, 0.2, 0.6))

        text = (LPC / "hero.dye").read_text()
        guard = text.split("[variant guard]")[1].split("[")[0]
        text += "\n[variant own]" + guard.replace("part.torso=red", "part.torso=ice")
        ice = self.bake(HERO + self.recipe("own.dye", text), "own")
        red = load(LPC / "expected" / "hero-guard.png")
        assert steps(ice, red).max() > 100
        for picture, *call in [
            (ice, "set_ramp", "torso", "ice"),
            (mix(red, ice, 0.25), "fade", "torso", "red", "ice", 0.25),
            (mix(ice, red, 0.75), "cycle", "torso", ["red", "forest", "ice"], 5.75),
            (mix(ice, red, 0.5), "cycle", "torso", ["red", "forest", "ice"], -0.5),
        ]:
            self.add(f"{call[0]} {call[-1]}", "hero", picture, [["set_variant", "guard"], call])

    def paintings(self):
        """A visual novel's character with masks that `parts` finds, and a game's team colours."""
        art = [f"sylvie={SHARED}/painted/sylvie/smile.png"]
        self.run("parts", *art, *SYLVIE_CLICKS.split(), "-o", "sylvie.dye")
        self.exports["sylvie"] = [*art, "-r", "sylvie.dye"]
        text = (self.folder / "sylvie.dye").read_text()
        picture = self.bake_with(art, text, 'part.dress=dye("#1a2050")', 'part.hair=dye("#fff")')
        calls = [["dye", "dress", "#1a2050"], ["dye", "hair", "#fff"]]
        self.add("Sylvie", "sylvie", picture, calls, within=2)

        art = [f"worker={SHARED}/painted/widelands/walk_e_2.png"]
        self.exports["worker"] = inputs = art + self.recipe("worker.dye", WORKER_RECIPE)
        self.add("a team", "worker", self.bake(inputs, "red"), [["set_variant", "red"]], within=2)

    def witch_in_colors(self):
        layers = ["--stack", "--name", "witch"]
        layers += [WITCH / f"layers/{name}.png" for name in WITCH_LAYERS]
        text = (WITCH / "witch.dye").read_text()
        self.exports["witch"] = inputs = [*layers, "-r", WITCH / "witch.dye"]
        self.exports["crowd"] = ["crowd" if word == "witch" else word for word in inputs]
        self.exports["crowd"] += ["--split"]
        for name, options in [("ember", {}), ("dawn", {"scale": 3}), ("moss", {"offset": 0.5})]:
            calls = [["set_variant", name]]
            self.add(f"witch {name}", "witch", self.bake(inputs, name), calls, 0, **options)

        def add(name, picture, *calls, **options):
            self.add(name, "witch", picture, list(calls), **options)

        ember, frost = (self.bake_with(layers, text, f"part.robe={x}") for x in ("ember", "frost"))
        colors = ["#FFF", "e0f0fc", "#A8C8EC", "#7490ccff", "#3c4888"]
        add("any colours", frost, ["set_colors", "robe", colors], within=0)
        add("a ramp after colours", ember, ["dye", "robe", "#00f"], ["set_ramp", "robe", "ember"])
        add("a fade", mix(ember, frost, 0.25), ["fade", "robe", "ember", "frost", 0.25])

        dyes = {"hair": "#1a2050", "robe": "#ffffff", "cape": "#c01818", "hat": "#000000"}
        dyes |= {"skin": "#70402f", "gem": "#f0e020"}
        picture = self.bake_with(layers, text, *(f'part.{k}=dye("{v}")' for k, v in dyes.items()))
        calls = [["dye", *choice] for choice in dyes.items()]
        add("dye", picture, *calls, mistakes=[call for call, _ in MISTAKES])

        ends = [
            self.bake_with(layers, text, 'part.hair=dye("#20a060")', f"part.robe={ramp}")
            for ramp in ("ember", "frost")
        ]
        fade = ["cycle", "robe", ["ember", "frost"], 2.75]
        add("dye beside a fade", mix(*ends, 0.75), ["dye", "hair", "#20a060"], fade, scale=2)

        text = text.replace("version=1", f"version=2\npalette={PROJECT}")
        picture = self.bake_with(layers, text, 'part.hair=dye("#3050b0")', 'part.robe=dye("#c44")')
        self.exports["project"] = ["project" if word == "witch" else word for word in layers]
        self.exports["project"] += self.recipe("project.dye", text)
        calls = [["dye", "hair", "#3050b0"], ["dye", "robe", "#c44"]]
        self.add("dye in a project's palette", "project", picture, calls, within=0)

    def lamp(self):
        """A shadow alone, and translucent layers that need two planes and three."""
        layers = self.layers(
            "lamp",
            shadow=paint(["000000", "201040"], (1, 10, 36, 22), np.arange(35) * 6 + 20),
            body=paint(["c04020", "802010", "00ff00", "808080", "123456"], (6, 2, 24, 16)),
            glass=paint(["e0f0ff", "90b0d0"], (16, 0, 33, 14), np.arange(17) * 14 + 10),
        )
        self.lamp_layers = layers[3:]
        inputs = layers + self.recipe("lamp.dye", LAMP_RECIPE)
        self.exports["lamp"] = inputs
        for name in ("base", "blue", "ghost"):
            self.add(f"planes {name}", "lamp", self.bake(inputs, name), [["set_variant", name]])
        self.add("planes tint", "lamp", self.bake(inputs, "base"), tint=(0.2, 1, 0.6, 0.4))

        ghost = ["#ffffff80", "#c0c0ff40", "#00ff00", "#00000000"]
        picture = self.bake_with(layers, LAMP_RECIPE, "part.body=ghost", 'part.glass=dye("#a04")')
        calls = [["set_colors", "body", ghost], ["dye", "glass", "#a04"]]
        self.add("planes in own colours", "lamp", picture, calls)

        effects = 'outline("#f0f", fill=(1, 0.5, 0)) | SaturationMatrix(0.5)'
        self.exports["lit"] = [word if word != "lamp" else "lit" for word in inputs]
        self.exports["lit"] += ["-e", effects]
        picture = self.bake(inputs, "blue", effects)
        self.add("planes and effects", "lit", picture, [["set_variant", "blue"]])

    def baseless(self):
        """A part without a base has all colours of its layers, and an anchor in each sprite."""
        recipe = "[spritedye]\nversion=2\n[part all]\nlayers=*\n"
        art = [f"loose={self.lamp_layers[1]}", self.lamp_layers[2]]
        self.exports["loose"] = art + self.recipe("loose.dye", recipe)
        for sprite, source in zip(["loose", "glass"], art):
            picture = self.bake_with([source], recipe, 'part.all=dye("#7030a0")')
            calls = [["dye", "all", "#7030a0"]]
            self.add(f"dye without a base: {sprite}", "loose", picture, calls, sprite=sprite)

    def ramp(self):
        """256 entries, and 600 fixed colours, in two sprites that share a palette."""
        base = [f"{i:02x}{i:02x}80" for i in range(256)]
        other = [f"{i * 7 % 256:02x}{255 - i:02x}{i * 31 % 256:02x}" for i in range(256)]
        fixed = [f"{i % 256:02x}{i // 256:02x}01" for i in range(600)]
        recipe = self.recipe(
            "long.dye", f"[part all]\nlayers=*\nbase={' '.join(base)}\nramp.new={' '.join(other)}"
        )
        for name, colors in ("long", base), ("more", base[::-5] + fixed[:588]):
            pixels = [list(bytes.fromhex(color + "ff")) for color in colors]
            save(self.folder / f"{name}.png", np.reshape(pixels, (-1, 32, 4)))
            picture = self.bake([f"{name}.png", *recipe], "new")
            calls = [["set_variant", "new"]]
            self.add(f"256 entries {name}", "long", picture, calls, within=0, sprite=name)
        self.add("256 own colours", "long", picture, [["set_colors", "all", other]], 0, "more")
        self.exports["long"] = ["long.png", "more.png", *recipe]

    def effects(self):
        potion = SHARED / "defold" / "potion.png"
        if not SHARED.is_dir():
            colors = ["00ff00", "404040", "909090", "e0e0e0", "c08040", "2050a0"]
            potion = save(self.folder / "potion.png", paint(colors, (2, 2, 35, 21)))
        for name, effects in EFFECTS.items():
            self.exports[name] = [f"{name}={potion}", "--effects", effects]
            self.add(name, name, self.apply(potion, effects))
        for name, effects, *values in [
            ("colorize", "colorize(100, 39, 0.8)", ["colorize_hue", 100]),
            ("gradient", 'gradient("#102", "#0f0", "#fda")', ["gradient_color2", 0, 1, 0]),
            ("outline", "outline(none, fill=(1.3, 0.3, 0.3))", ["outline_visible", 0]),
            (
                "outline",
                'outline("#00f")',
                ["outline_color", 0, 0, 1, 1],
                ["outline_fill", 1, 1, 1],
            ),
        ]:
            calls = [["set_effect", *value] for value in values]
            self.add(f"set {values[0][0]}", name, self.apply(potion, effects), calls)

        # By the time of the screenshot, Ren'Py's animation has come to its end.
        self.exports_for["renpy"]["matrix"] = ["--from", START, "--duration", 0.001]

    def wardrobe(self):
        inputs = self.layers(
            "wardrobe",
            body=paint(["ffe0c0", "d0a080"], (8, 6, 28, 23)),
            hat=paint(["c04020", "802010"], (2, 0, 34, 9)),
            helmet=paint(["a0a0b0", "606070", "303040"], (6, 2, 30, 14)),
        )
        inputs += self.recipe("wardrobe.dye", WARDROBE_RECIPE)
        self.exports["wardrobe"] = [*inputs, "--split"]
        self.all_worn = self.bake(inputs, "base")
        self.witch, self.knight = self.bake(inputs, "witch"), self.bake(inputs, "knight")
        swap = [["show", "wardrobe-hat", False], ["show", "wardrobe-helmet", True]]
        self.add("hat", "wardrobe", self.witch, [["set_variant", "witch"]], within=0)
        self.add("helmet", "wardrobe", self.knight, [["set_variant", "witch"], *swap], within=0)
        self.add("helmet by variant", "wardrobe", self.knight, [["set_variant", "knight"]], 0)

    def names(self):
        """Each awkward name is a part with one pixel, its ramp, and the variant that picks it."""
        base = np.array([[[i, 0, 0, 255] for i in range(len(AWKWARD_NAMES))]], np.uint8)
        text = "".join(
            f"[part {name}]\nlayers=*\nbase=#{i:02x}0000\nramp.{name}=#{i:02x}ff00\n"
            for i, name in enumerate(AWKWARD_NAMES)
        )
        save(self.folder / "names.png", base)
        self.exports["sprite_1_it_s_e"] = ["1 it's é=names.png", *self.recipe("names.dye", text)]
        for i in range(0, len(AWKWARD_NAMES), 2):
            picture = base.copy()
            picture[0, i : i + 2, 1] = 255
            for first, second in AWKWARD_NAMES[i : i + 2], AWKWARD_NAMES[i : i + 2][::-1]:
                calls = [["set_variant", first], ["set_ramp", second, second]]
                self.add(f"name {first}", "sprite_1_it_s_e", picture, calls, within=0)

    def pond(self):
        """Three of four entries rotate. The right pictures come from ramps that are rotated."""
        art = [f"pond={self.lamp_layers[1]}"]
        recipe = POND_RECIPE.replace("[part body]", "[part body]\nlayers=*")
        self.exports["pond"] = art + self.recipe("pond.dye", recipe + "cycle=1-3 100ms\n")
        for name, ramp, *calls in [
            ("at rest", "#c04020 #802010 #00ff00 #808080"),
            ("one step", "#00ff00 #c04020 #802010 #808080", ["update", 0.1]),
            (
                "of a ramp",
                "#102080 #00ffff #2040c0 #a0a0a0",
                ["set_variant", "blue"],
                ["update", 0.55],
            ),
        ]:
            picture = self.bake(art + self.recipe("own.dye", f"{recipe}ramp.own={ramp}"), "own")
            self.add(f"cycling {name}", "pond", picture, calls, within=0)

    def frames(self):
        (self.folder / "atlas.json").write_text(json.dumps(ATLAS))
        inputs = ["--stack", "--name", "reel", *self.lamp_layers, "-r", "lamp.dye"]
        self.exports["reel"] = [*inputs, "--frames-from", "atlas.json"]
        sheet = self.bake(inputs, "blue")
        self.reel = []
        for frame in ATLAS["frames"]:
            x, y, width, height = frame["frame"].values()
            left, top = frame.get("spriteSourceSize", {"x": 0, "y": 0}).values()
            margins = [(top, 20 - top - height), (left, 12 - left - width), (0, 0)]
            self.reel.append(np.pad(sheet[y : y + height, x : x + width], margins))

        sway, fall = ["play", "sway"], ["play", "fall"]
        for name, number, *calls in [
            ("the first", 0),
            ("a chosen one", 2, sway, ["set_frame", 2], ["update", 0.2]),
            ("of a tag", 2, sway, ["update", 0.3], sway, ["update", 0.1]),
            ("on the way back", 1, sway, ["update", 0.75 + 0.5]),
            ("the last of a tag that ends", 2, fall, ["update", 7.1]),
            ("of an awkward tag", 2, ["play", AWKWARD_TAG], ["update", 0.12]),
            ("trimmed", 3, ["play"], ["update", 0.5]),
        ]:
            calls = [["set_variant", "blue"], *calls]
            self.add(f"frame: {name}", "reel", self.reel[number], calls, scale=2)

    def portrait(self):
        """Painted art with line art and a soft edge, and a darker expression. Of its four soft
        parts two overlap, and one ends sharply."""
        y, x = np.mgrid[0:40, 0:48]
        shade = np.where((x + y) % 17 == 0, 0.15, 0.55 + 0.4 * np.sin(x / 4) * np.cos(y / 7))
        hue = np.stack([200 - 2 * x, 90 + 2 * y, 60 + 3 * x], axis=2)
        alpha = np.clip(60 * (19 - np.hypot(0.85 * (x - 24), y - 20)), 0, 255)
        text = "[spritedye]\nversion=2\n"
        for name, centre in zip(PORTRAIT_PARTS, [(16, 26), (24, 8), (26, 26), (38, 20)]):
            weight = np.clip(50 * (10 - np.hypot(x - centre[0], y - centre[1])), 0, 255)
            if name == "hair":
                weight = 255 * (weight > 0)
                hue[weight > 0] = 240, 30, 20
            save(self.folder / f"{name}.png", np.dstack([weight] * 3 + [np.full_like(x, 255)]))
            text += f"[part {name}]\nlayers=*\nsoft-mask=@{name}.png\n"
        art, frown = (
            [save(self.folder / f"{name}.png", np.dstack([light * hue * shade[..., None], alpha]))]
            for name, light in [("portrait", 1), ("frown", 0.7)]
        )
        recipe = self.recipe("portrait.dye", text + PORTRAIT_VARIANTS)
        self.exports["portrait"] = art + frown + recipe

        def add(name, picture, *calls, **options):
            self.add(f"painted {name}", "portrait", picture, list(calls), within=2, **options)

        navy, team = self.bake(art + recipe, "navy"), self.bake(art + recipe, "team")
        add("as drawn", load(art[0]))
        add("in a variant", navy, ["set_variant", "navy"])
        add("and enlarged", navy, ["set_variant", "navy"], scale=2.5, smooth=True)
        add("and shrunk", navy, ["set_variant", "navy"], scale=0.75, smooth=True)
        add("with other effects", team, ["set_variant", "team"])
        dyes = 'part.dress=dye("#c01818")', 'part.flag=dye("#000")'
        calls = ["dye", "dress", "#c01818"], ["set_colors", "flag", ["#000"]]
        add("and dyed", self.bake_with(art, text, *dyes), *calls)
        add("in another expression", self.bake_with(frown, text, *dyes), *calls, sprite="frown")
        dress = self.bake_with(art, text, 'part.dress=dye("#1a2050")')
        add("in a fade", mix(load(art[0]), dress, 0.5), ["fade", "dress", "base", "navy", 0.5])

    def cut_pictures(self):
        """Frames without an index map: painted with a palette and a live effect, and plain."""
        art, effects = ["mural=portrait.png"], "SaturationMatrix(0.5)"
        text = f"[spritedye]\nversion=2\npalette={PROJECT}\n[part sash]\nlayers=*\n"
        text += "soft-mask=@sash.png\n"
        self.bake_with(art, text, 'part.sash=dye("#3050b0")')
        calls = [["dye", "sash", "#3050b0"], ["set_frame", 1]]
        self.add("painted frame", "mural", self.apply("baked.png", effects)[:, 24:], calls, 2)
        self.exports["mural"] = [*art, *self.recipe("mural.dye", text), "-e", effects]

        picture = load(self.lamp_layers[1])
        save(self.folder / "film.png", np.hstack([picture[:, ::-1], picture]))
        self.add("plain frame", "film", picture, [["play"], ["update", 0.1]], within=0)
        self.exports["mural"] += ["--frame", "24x40"]
        self.exports["film"] = ["film.png", "--plain", "--frame", "37x23"]

    def find(self, name):
        return next(shot for shot in self.shots if shot.name == name)

    def with_shots(self, shots):
        """The same art and exports, for another list of shots."""
        other = copy.copy(self)
        other.shots = shots
        return other

    def export(self, target, folder):
        """Writes every export into a folder of its own under `folder`, and the shots' list."""
        for name, words in self.exports.items():
            more = self.exports_for[target].get(name, [])
            self.run("export", *words, *more, "--target", target, "-o", folder / name)
        self.write_shots(folder)

    def write_shots(self, folder):
        shots = [shot.describe() for shot in self.shots]
        (folder / "shots.json").write_text(json.dumps(shots, ensure_ascii=False), encoding="utf-8")

    def check(self, screens, linear=False):
        complaints = [
            shot.complain(screen, linear) for shot, screen in zip(self.shots, screens, strict=True)
        ]
        assert not any(complaints), "\n".join(filter(None, complaints))

    @staticmethod
    def check_mistakes(messages):
        """Takes the helper's own words for each of MISTAKES."""
        for (_, wanted), message in zip(MISTAKES, messages, strict=True):
            assert re.search(wanted, message), message
