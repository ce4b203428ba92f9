local floor, min, max, exp, pow = math.floor, math.min, math.max, math.exp, math.pow

local function fail(message, ...)
    error(message:format(...), 0)
end

local function find(list, name, kind)
    return list[name] or fail("there is no %s called %q", kind, tostring(name))
end
{{#has_parts}}

{{>lua/colors.lua}}
{{/has_parts}}

local function changed(self)
    self.look = nil
    if self.present then self:present() end
end

local function set_rows(self, page, first, second, amount)
    self.rows[page] = { first, second, amount{{#soft}}, self.sprite.page_anchors[page]{{/soft}} }
end

local function new_sprite(name)
    local self = setmetatable({ rows = {}, effects = {}, steps = {}, clock = 0 }, Sprite)
    self.name = name or {{=sample_sprite}}
    self.sprite = find(data.sprites, self.name, "sprite")
    self.frame = self.sprite.first_frame + 1
    self:{{setVariant}}("base")
    return self
end

--- Picks every part's colours, and the sheets that the variant shows.
function Sprite:{{setVariant}}(name)
    for page, row in ipairs(find(data.variants, name, "variant")) do
        set_rows(self, page, row, row, 0)
    end
    self.variant, self.choices, self.own, self.shown = name, {}, {}, {}
    for _, sheet in ipairs(self.sprite.shown[name] or self.sprite.shown.base) do
        self.shown[sheet] = true
    end
    changed(self)
end
{{#has_parts}}

-- Notes the call that last coloured a part, and the colours if no row of the palette has them.
local function choose(self, part, colors, ...)
    self.own[part], self.choices[part] = colors, { ... }
    changed(self)
end

--- Gives one part another ramp.
function Sprite:{{setRamp}}(part, ramp)
    self:fade(part, ramp, ramp, 0)
end

--- Mixes two ramps of a part. The amount runs from 0 to 1.
function Sprite:fade(part, from, to, amount)
    local found = find(data.parts, part, "part")
    local first, second = find(found.ramps, from, "ramp"), find(found.ramps, to, "ramp")
    for i, page in ipairs(found.pages) do
        set_rows(self, page + 1, first[i], second[i], amount)
    end
    choose(self, part, nil, "fade", from, to, amount)
end

--- Goes round a list of ramps, one further for each whole position. Fractions fade.
function Sprite:cycle(part, ramps, position)
    local step = floor(position)
    self:fade(part, ramps[step % #ramps + 1], ramps[(step + 1) % #ramps + 1], position - step)
end

local function check_length(part, colors, wanted)
    if type(colors) ~= "table" then fail("part %q takes a list of colours", part) end
    if #colors ~= wanted then
        fail("part %q takes %d colour%s, not %d", part, wanted, wanted == 1 and "" or "s", #colors)
    end
end

{{#indexed}}
--- Gives a part any colours, such as "#3366cc": one for each entry of data.parts[part].base.
function Sprite:{{setColors}}(part, colors)
    check_length(part, colors, #find(data.parts, part, "part").base)
    local parsed, given = {}, {}
    for i = 1, #colors do parsed[i], given[i] = parse(colors[i]), colors[i] end
    choose(self, part, parsed, "{{setColors}}", given)
end

--- Turns a part into one colour, and keeps its shading.
function Sprite:dye(part, color)
    local found, target, colors = find(data.parts, part, "part"), parse(color), {}
    local anchor = parse(self.sprite.anchors[part] or found.anchor)
    for i, old in ipairs(found.base) do colors[i] = dyed(parse(old), anchor, target, found.folds) end
    choose(self, part, colors, "dye", color)
end
{{/indexed}}
{{#soft}}
--- A painted part has one entry, which is the colour that it is dyed.
function Sprite:{{setColors}}(part, colors)
    find(data.parts, part, "part")
    check_length(part, colors, 1)
    self:dye(part, colors[1])
end

--- Turns a part into one colour, and keeps its shading.
function Sprite:dye(part, color)
    local page = find(data.parts, part, "part").pages[1]
    local red, green, blue = {{#has_project_colors}}confine{{/has_project_colors}}(parse(color)):byte(1, 3)
    local paint = red * 65536 + green * 256 + blue
    set_rows(self, page + 1, paint, paint, 0)
    choose(self, part, nil, "dye", color)
end
{{/soft}}
{{/has_parts}}

--- Shows or hides one sheet, such as a hat.
function Sprite:show(sheet, visible)
    find(data.sheets, sheet, "sheet")
    self.shown[sheet] = visible
    if self.present then self:present() end
end

--- Stops at one frame. They count from 1.
function Sprite:{{setFrame}}(number)
    find(self.sprite.frames, number, "frame")
    self.frame, self.run = number, nil
    if self.present then self:present() end
end

--- Plays a tag, or without one all frames. What is playing already goes on.
function Sprite:play(tag)
    local run = tag and find(self.sprite.tags, tag, "tag") or self.sprite.all
    if run ~= self.run then
        self.tag, self.run, self.time = tag, run, 0
        self:update(0)
    end
end

--- False once a tag that does not loop has come to its end.
function Sprite:{{isPlaying}}()
    return self.run ~= nil
end

--- Lets time pass, for frames and for colours that cycle.
function Sprite:update(seconds)
    -- Sums of fractions may fall just short of the moment that they stand for.
    local slack, run = 1e-6, self.run
{{#has_cycles}}
    self.clock = self.clock + seconds
    for i, cycle in ipairs(data.cycles) do
        local step = floor((self.clock + slack) / cycle.seconds)
        if step ~= self.steps[i] then self.steps[i], self.look = step, nil end
    end
{{/has_cycles}}
    if run then
        self.time = self.time + seconds
        local left = (self.time + slack) % run.seconds
        if run.repeats > 0 and self.time + slack >= run.repeats * run.seconds then
            left, self.run = run.seconds, nil
        end
        for _, number in ipairs(run.frames) do
            self.frame, left = number + 1, left - self.sprite.frames[number + 1].seconds
            if left < 0 then break end
        end
    end
    if self.present then self:present() end
end
