"""Defold's helper in LuaJIT, and its shaders through Defold's own compilers into EGL.

The conventions are those of Defold's TextureSetLayout and comp_sprite.cpp: a tile source lies at
the top left of a texture whose sides are powers of two, premultiplied, and v runs upward.
"""

import ast
import functools
import json
import re
from dataclasses import replace

import numpy as np

from engines import DRIVERS, refusals, run, write_lua_shots
from pictures import load
from software_gl import CORNERS, Screen, read_look

TOKEN = re.compile(r'"(?:\\.|[^"])*"|[{}]|[^\s{}:]+')


def read_message(tokens):
    """Protobuf text, as lists of values by field."""
    fields = {}
    while (name := next(tokens, "}")) != "}":
        value = next(tokens)
        if value == "{":
            value = read_message(tokens)
        elif not value[0].isupper():
            value = ast.literal_eval(value)
        fields.setdefault(name, []).append(value)
    return fields


class Project:
    def __init__(self, root):
        self.root = root

    def path(self, resource):
        assert resource.startswith("/")
        return self.root / resource[1:]

    def read(self, resource):
        return read_message(iter(TOKEN.findall(self.path(resource).read_text("utf-8"))))

    @functools.cache
    def compile(self, resource, stage):
        binary = self.root / "shader.spv"
        source = self.path(resource)
        run(["glslangValidator", "-V", "--amb", "--aml", "-S", stage, source, "-o", binary])
        return run(["spirv-cross", "--es", "--version", "100", binary])

    def build_texture(self, resource):
        """The texture, and the width and height of the one tile in it."""
        source = self.read(resource)
        pixels = load(self.path(source["image"][0])).astype(int)
        size = np.array(pixels.shape[:2])
        assert [source["tile_height"], source["tile_width"]] == [[side] for side in size]
        assert source["extrude_borders"] == source["inner_padding"] == [0]

        pixels[..., :3] = (pixels[..., :3] * pixels[..., 3:] + 127) // 255
        whole = 2 ** np.ceil(np.log2(size)).astype(int)
        padded = np.pad(pixels, [(0, extra) for extra in whole - size] + [(0, 0)])
        return padded[::-1], size[::-1]

    def draw_sprite(self, screen, shot, sprite, changes):
        material = self.read(sprite["material"][0])
        vertex = self.compile(material["vertex_program"][0], "vert")
        fragment = self.compile(material["fragment_program"][0], "frag")
        blocks = dict(re.findall(r"uniform (\w+_uniforms) (\w+);", vertex + fragment))
        screen.use(vertex, fragment)
        screen.send_projection(blocks["vs_uniforms"] + ".view_proj")

        for constant in material["fragment_constants"]:
            name, default = constant["name"][0], constant["value"][0]
            value = changes.pop(name, [default[axis][0] for axis in "xyzw"])
            screen.send(f"{blocks['fs_uniforms']}.{name}", value)
        # Until attributes had a vector_type, one without a count had no elements.
        assert all(item["element_count"] == [4] for item in material.get("attributes", []))
        attributes = {
            item["name"][0]: changes.pop(item["name"][0], item["double_values"][0]["v"])
            for item in material.get("attributes", [])
        }
        look, scale = changes.pop("palette", None), changes.pop("scale", [1, 1])[:2]
        assert not changes, "go.set fails for a name that the material lacks"
        assert ("outline_fill" in attributes) == ("dye_outline" in fragment)

        for sampler, texture in zip(material["samplers"], sprite["textures"], strict=True):
            pixels, tile = self.build_texture(texture["texture"][0])
            assert sampler["name"] == texture["sampler"]
            if "texcoord0" not in attributes:
                attributes["texcoord0"] = CORNERS * tile / pixels.shape[1::-1] * [1, -1] + [0, 1]
                attributes["position"] = CORNERS * tile * scale * shot.scale + shot.place
            if look and sampler["name"] == ["palette"]:
                pixels = read_look(**look)
            is_smooth = sampler["filter_mag"] != ["FILTER_MODE_MAG_NEAREST"]
            screen.bind(sampler["name"][0], pixels, smooth=is_smooth)
        screen.draw(True, **attributes)

    def draw(self, screen, shot, told):
        folder = f"/{shot.export}" * bool(shot.export)
        components = self.read(f"{folder}/{shot.sprite or shot.export}_dye.go")["components"]
        screen.clear(shot.size)
        for component in sorted(components, key=lambda item: item["position"][0]["z"]):
            changes = told["/left#" + component["id"][0]]
            if changes.pop("enabled"):
                self.draw_sprite(screen, shot, self.read(component["component"][0]), changes)
        return screen.read()


def play(folder, *script):
    """Returns what the driver printed, and each of its reports on the components."""
    log = run(["luajit", DRIVERS / "defold.lua", *script], cwd=folder)
    return log, [json.loads(line) for line in log.splitlines() if line.startswith("{")]


def test_defold(gallery, tmp_path):
    (tmp_path / "game.project").touch()
    gallery.export("defold", tmp_path)
    write_lua_shots(gallery, tmp_path)
    log, reports = play(tmp_path)

    project, screen = Project(tmp_path), Screen()
    gallery.check(project.draw(screen, shot, told) for shot, told in zip(gallery.shots, reports))
    gallery.check_mistakes(refusals(log))


def test_defold_example(gallery, tmp_path):
    gallery.run("export", *gallery.exports["wardrobe"], "-t", "defold", "--example", "-o", tmp_path)
    witch, _, dyed, knight = play(tmp_path, "wardrobe_dye_example.script")[1]
    assert witch["/copy12"]["position"] != knight["/copy12"]["position"]

    def complain(name, told):
        shot = replace(gallery.find(name), export="", sprite="wardrobe")
        return shot.complain(Project(tmp_path).draw(Screen(), shot, told))

    assert complain("hat", witch) is None
    assert complain("hat", dyed).startswith(f"hat: {32 * 9} pixels")
    assert complain("helmet", knight) is None
