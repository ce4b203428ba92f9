# {{signature}} Exporting again replaces this file.

init -10 python in {{id}}:
    from store import Image, Model, Transform{{#soft}}, im{{/soft}}

    data = {{=data}}

    # Images are looked up from the game folder, and lie beside this file.
    steps = renpy.get_filename_line()[0].split("/")[:-1]
    folder = "".join(step + "/" for step in (steps[1:] if steps[:1] == ["game"] else steps))
    images = {}

    def image(file):
        """All sprites share these."""
        if file not in images:
{{#has_parts}}
            # From Ren'Py 8.6 on, a zoomed Model fills only part of a texture that is a Transform.
            images[file] = Image(folder + file, optimize_bounds=False)
{{/has_parts}}
{{^has_parts}}
            images[file] = Transform(Image(folder + file), nearest=True)
{{/has_parts}}
        return images[file]

    def find(table, name, kind):
        if name not in table:
            raise Exception("There is no {} called {!r}.".format(kind, name))
        return table[name]
{{#has_parts}}

    {{>renpy/colors.rpy}}

    def to_model(files, palettes, rows):
        model = Model().shader("{{id}}.palette").texture(image(files[0]), fit=True)
        planes = files[1:]{{#has_planes}} + [data["empty"]] * ({{plane_count}} - len(files)){{/has_planes}}
        for texture in palettes + [image(file) for file in planes]:
            model.texture(texture)
{{#soft}}
        # Premultiplying rounds the colours of a soft edge, so they come from an opaque copy.
        opaque = (1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1)
        model.texture(im.MatrixColor(image(files[0]), opaque, optimize_bounds=False))
{{/soft}}
        for page, numbers in enumerate(rows):
            model.uniform("u_dye_page{}".format(page), numbers)
        # The shader needs each pixel as it is, so nothing may blend them.
        model.property("texture_scaling", "nearest")
        for name in ("drawable_resolution", "mipmap", "anisotropic"):
            model.property(name, False)
        return model
{{#soft}}

    def flatten(child):
        """Dyes the art once, at its own size. Ren'Py then zooms and smooths it as any image."""
        result = renpy.Render(*child.get_size())
        result.blit(child, (0, 0))
        result.mesh = True
        result.add_shader("renpy.texture")
        result.add_property("drawable_resolution", False)
        # From Ren'Py 8.6 on, the texture would otherwise grow with the zoom.
        result.add_property("mesh_oversample", False)
        return result
{{/soft}}
{{/has_parts}}

    class Sprite(renpy.Displayable, object):
        """A displayable with colours of its own. The name may be left out for the first one.

        With `like`, the name of a variable that holds another Sprite, it always has that one's
        colours. So all expressions of a character can follow one choice.

        It holds names and no numbers, so that saved games outlive a new export. The store's
        "object" makes it roll back.
        """

        # How fast frames and cycling colours go by themselves.
        pace = 1.0

        # A game that was saved with an older helper has none of these.
        own = {}
        frame = tag = started = like = None
        clock = skipped = 0.0

        def __init__(self, name={{=sample_sprite}}, variant="base", like=None, **properties):
            super(Sprite, self).__init__(**properties)
            find(data["sprites"], name, "sprite")
            self.sprite, self.like = name, like
            self.set_variant(variant)

        def set_variant(self, name):
            """Picks every part's colours, and the sheets that the variant shows."""
            find(data["variants"], name, "variant")
            self.variant = name
            self.cycles, self.own, self.sheets = {}, {}, {}
            renpy.redraw(self, 0)
{{#has_parts}}

        def set_ramp(self, part, ramp):
            """Gives one part another ramp."""
            self.cycle(part, [ramp])

        def fade(self, part, start, end, amount):
            """Mixes two ramps of a part. The amount runs from 0 to 1."""
            self.cycle(part, [start, end], amount)

        def cycle(self, part, ramps, position=0.0, speed=0.0):
            """Goes round a list of ramps, from `position` on, at `speed` ramps a second."""
            for ramp in ramps:
                find(find(data["parts"], part, "part")["ramps"], ramp, "ramp")
            self.cycles[part] = (ramps, position, speed)
            self.own.pop(part, None)
            renpy.redraw(self, 0)

        def set_colors(self, part, colors):
            """Gives a part any colours, one for each of its entries{{#soft}}; a painted part has one{{/soft}}."""
            count = len(find(data["parts"], part, "part")["base"]){{#soft}} or 1{{/soft}}
            if len(colors) != count:
                wanted = "1 colour" if count == 1 else "{} colours".format(count)
                raise Exception("Part {!r} takes {}, not {}.".format(part, wanted, len(colors)))
{{#soft}}
            self.dye(part, colors[0])
{{/soft}}
{{#indexed}}
            self.choose(part, ("colors", [parse(color) for color in colors]))
{{/indexed}}

        def dye(self, part, color):
            """Turns a part into one colour, and keeps its shading."""
            find(data["parts"], part, "part")
            self.choose(part, ("dye", parse(color)))

        def choose(self, part, choice):
            self.own = dict(self.own)
            self.own[part] = choice
            renpy.redraw(self, 0)
{{/has_parts}}

        def show(self, sheet, visible):
            """Shows or hides one sheet, such as a hat."""
            find(data["sheets"], sheet, "sheet")
            self.sheets[sheet] = visible
            renpy.redraw(self, 0)

        def set_frame(self, number):
            """Stops at one frame. They count from 0."""
            find(dict(enumerate(data["sprites"][self.sprite]["frames"])), number, "frame")
            self.frame, self.tag = number, None
            renpy.redraw(self, 0)

        def play(self, tag=""):
            """Plays a tag from its start, or without one all frames. A loop that plays goes on."""
            sprite = data["sprites"][self.sprite]
            run = find(sprite["tags"], tag, "tag") if tag else sprite["all"]
            if tag != self.tag or run["repeats"]:
                self.tag, self.started, self.skipped = tag, None, 0.0
                renpy.redraw(self, 0)

        def update(self, seconds):
            """Skips ahead in the frames and the cycling colours."""
            self.clock += seconds
            self.skipped += seconds
            renpy.redraw(self, 0)

        def current_frame(self, sprite, st):
            if self.tag is None:
                return sprite["first_frame"] if self.frame is None else self.frame
            if self.started is None or st < self.started:
                self.started = st
            run = sprite["tags"].get(self.tag, sprite["all"])
            # Sums of fractions may fall just short of the moment that they stand for.
            time = self.skipped + (st - self.started) * self.pace + 1e-6
            if run["repeats"] and time >= run["repeats"] * run["seconds"]:
                return run["frames"][-1]
            left = time % run["seconds"]
            for number in run["frames"]:
                left -= sprite["frames"][number]["seconds"]
                if left < 0:
                    break
            if self.pace and len(run["frames"]) > 1:
                renpy.redraw(self, max(-left, 0) / self.pace)
            return number
{{#has_parts}}

        def rows(self, wearer, seconds):
            """For each page, two rows and how far to fade between them. A saved game may name
            what a new export has lost, and that is passed over."""
            variants = data["variants"]
            rows = [(row, row, 0.0) for row in variants.get(wearer.variant, variants["base"])]
            for name, part in data["parts"].items():
                ramps, position, speed = wearer.cycles.get(name, ([None], 0.0, 0.0))
                step, amount = divmod(position + seconds * speed, 1.0)
                first, second = (part["ramps"].get(ramps[int(step + i) % len(ramps)]) for i in (0, 1))
                for page, one, other in zip(part["pages"], first or [], second or []):
                    rows[page] = (one, other, amount)
                if speed:
                    renpy.redraw(self, 0)
            return rows

        def colors(self, wearer, seconds):
            """What the shader needs: further textures, and the numbers of each page."""
            sprite, rows = data["sprites"][self.sprite], self.rows(wearer, seconds)
            own = {name: wearer.own[name] for name in data["parts"] if name in wearer.own}
{{#soft}}
            for name, (_, color) in own.items():
{{#has_project_colors}}
                color = confine(color)
{{/has_project_colors}}
                paint = color[0] * 65536 + color[1] * 256 + color[2]
                rows[data["parts"][name]["pages"][0]] = (paint, paint, 0.0)
            return [], [row + (anchor,) for row, anchor in zip(rows, sprite["page_anchors"])]
{{/soft}}
{{#indexed}}
            if not own and not data["cycles"]:
                return [image(data["palette"])], rows
            time = self.clock + seconds * self.pace + 1e-6
            for cycle in data["cycles"] if self.pace else []:
                renpy.redraw(self, (cycle["seconds"] - time % cycle["seconds"]) / self.pace)
            # A row of -1 tells the shader that the palette is a look.
            look_rows = [(-1, start, {{look_height}}) for start in data["starts"]]
            return [draw_look(sprite, rows, own, time)], look_rows
{{/indexed}}
{{/has_parts}}

        def render(self, width, height, st, at):
            wearer = getattr(renpy.store, self.like) if self.like else self
            sprite = data["sprites"][self.sprite]
            shown = sprite["shown"].get(wearer.variant, sprite["shown"]["base"])
{{#has_parts}}
            colors = self.colors(wearer, st)
{{/has_parts}}
            whole = renpy.Render(*sprite["size"])
            for sheet in sprite["sheets"]:
                if self.sheets.get(sheet, sheet in shown):
{{#has_parts}}
                    child = to_model(data["sheets"][sheet], *colors)
{{/has_parts}}
{{^has_parts}}
                    child = image(data["sheets"][sheet][0])
{{/has_parts}}
                    whole.blit(renpy.render(child, width, height, st, at), (0, 0))
{{#soft}}
            whole = flatten(whole)
{{/soft}}

            number = self.current_frame(sprite, st)
            if not 0 <= number < len(sprite["frames"]):
                return whole
            frame = sprite["frames"][number]
            result = renpy.Render(*frame["size"])
            result.blit(whole.subsurface(tuple(frame["rect"])), tuple(frame["offset"]))
            return result

        def visit(self):
            sheets = data["sprites"][self.sprite]["sheets"]
            return [image(file) for sheet in sheets for file in data["sheets"][sheet]]

        def per_interact(self):
            # A rollback may have changed the colours.
            renpy.redraw(self, 0)
{{#indexed}}

    {{>renpy/palette-shader.rpy}}
{{/indexed}}
{{#soft}}

    {{>renpy/soft-shader.rpy}}
{{/soft}}
{{#steps}}

{{>renpy/effect.rpy}}
{{/steps}}
{{#has_effects}}

# All the effects in order, for "at".
define {{id}}.effects = [{{#steps}}{{id}}_{{transform}}{{^@last}}, {{/@last}}{{/steps}}]
{{/has_effects}}
