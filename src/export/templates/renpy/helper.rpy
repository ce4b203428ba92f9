# {{signature}} Exporting again replaces this file.

init -10 python in {{id}}:
    from store import Image, Model, Transform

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
{{/has_parts}}

    class Sprite(renpy.Displayable, object):
        """A displayable with colours of its own. The name may be left out for the first one.

        It holds names and no numbers, so that saved games outlive a new export. The store's
        "object" makes it roll back.
        """

        # How fast frames and cycling colours go by themselves.
        pace = 1.0

        # A game that was saved with an older helper has none of these.
        own = {}
        frame = tag = started = None
        clock = skipped = 0.0

        def __init__(self, name={{=sample_sprite}}, variant="base", **properties):
            super(Sprite, self).__init__(**properties)
            find(data["sprites"], name, "sprite")
            self.sprite = name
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
                raise Exception("Part {!r} takes {} colours, not {}.".format(part, count, len(colors)))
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

        def rows(self, seconds):
            rows = [(row, row, 0.0) for row in data["variants"][self.variant]]
            for name, (ramps, position, speed) in self.cycles.items():
                part = data["parts"][name]
                step, amount = divmod(position + seconds * speed, 1.0)
                first = part["ramps"][ramps[int(step) % len(ramps)]]
                second = part["ramps"][ramps[int(step + 1) % len(ramps)]]
                for i, page in enumerate(part["pages"]):
                    rows[page] = (first[i], second[i], amount)
                if speed:
                    renpy.redraw(self, 0)
            return rows

        def model(self, files, seconds):
            sprite, rows = data["sprites"][self.sprite], self.rows(seconds)
            model = Model().shader("{{id}}.palette").texture(image(files[0]), fit=True)
{{#soft}}
            for name, (_, color) in self.own.items():
{{#has_project_colors}}
                color = confine([color])[0]
{{/has_project_colors}}
                paint = color[0] * 65536 + color[1] * 256 + color[2]
                rows[data["parts"][name]["pages"][0]] = (paint, paint, 0.0)
            rows = [row + (anchor,) for row, anchor in zip(rows, sprite["page_anchors"])]
{{/soft}}
{{#indexed}}
            if self.own or data["cycles"]:
                model.texture(draw_look(sprite, rows, self.own, self.clock + seconds * self.pace))
                # A row of -1 tells the shader that the palette is a look.
                rows = [(-1, start, {{look_height}}) for start in data["starts"]]
            else:
                model.texture(image(data["palette"]))
{{#has_cycles}}
            if self.pace:
                renpy.redraw(self, 0)
{{/has_cycles}}
            # The textures hold numbers, which nothing may blend.
            model.property("texture_scaling", "nearest")
            model.property("mipmap", False).property("anisotropic", False)
{{/indexed}}
{{#planes}}
            model.texture(image(files[{{index}}] if len(files) > {{index}} else data["empty"]))
{{/planes}}
            for page, numbers in enumerate(rows):
                model.uniform("u_dye_page{}".format(page), numbers)
            return model.property("drawable_resolution", False)
{{/has_parts}}

        def render(self, width, height, st, at):
            sprite = data["sprites"][self.sprite]
            shown = sprite["shown"].get(self.variant, sprite["shown"]["base"])
            whole = renpy.Render(*sprite["size"])
            for sheet in sprite["sheets"]:
                if self.sheets.get(sheet, sheet in shown):
{{#has_parts}}
                    child = self.model(data["sheets"][sheet], st)
{{/has_parts}}
{{^has_parts}}
                    child = image(data["sheets"][sheet][0])
{{/has_parts}}
                    whole.blit(renpy.render(child, width, height, st, at), (0, 0))

            number, frames = self.current_frame(sprite, st), sprite["frames"]
            if not 0 <= number < len(frames):
                return whole
            size = [max(each["offset"][i] + each["rect"][2 + i] for each in frames) for i in (0, 1)]
            result = renpy.Render(*size)
            result.blit(whole.subsurface(tuple(frames[number]["rect"])), tuple(frames[number]["offset"]))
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
