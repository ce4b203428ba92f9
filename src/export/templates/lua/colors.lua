-- Inside this file, a colour is a string of four bytes: red, green, blue and alpha.
local function to_bytes(digits)
    return (digits:gsub("..", function(pair) return string.char(tonumber(pair, 16)) end))
end

local function parse(color)
    local text = type(color) == "string" and color or ""
    local short = text:match("^#(%x%x%x%x?)$")
    local digits = short and short:gsub(".", "%0%0") or text:match("^#?(%x+)$") or ""
    if #digits ~= 6 and #digits ~= 8 then
        fail('%q is not a colour such as "#3366cc"', tostring(color))
    end
    return to_bytes(digits .. "ff"):sub(1, 4)
end
{{#needs_oklab}}

local function oklab(color)
    local red, green, blue = color:byte(1, 3)
    {{%common/oklab.formula}}
    return { l = lab_l, a = lab_a, b = lab_b }
end
{{/needs_oklab}}
{{#has_project_colors}}

-- The nearest of the project's colours.
local function confine(color)
    local lab, least, nearest = oklab(color), math.huge, nil
    for _, name in ipairs(data.project_colors) do
        local other = oklab(parse(name))
        local tint = (lab.a - other.a) ^ 2 + (lab.b - other.b) ^ 2
        local apart = (lab.l - other.l) ^ 2 + {{tint_weight}} * tint
        if apart < least then least, nearest = apart, name end
    end
    return parse(nearest):sub(1, 3) .. color:sub(4)
end
{{/has_project_colors}}
{{#indexed}}

-- What the recipe's dye makes of one colour of the art.
local function dyed(color, anchor, target, folds)
{{#has_project_colors}}
    target = folds == 1 and confine(target) or target
{{/has_project_colors}}
    local lab, base, goal = oklab(color), oklab(anchor), oklab(target)
    {{%common/dye.formula}}
    color = string.char(red, green, blue, floor(color:byte(4) * target:byte(4) / 255 + 0.5))
    return {{#has_project_colors}}folds == 0 and confine(color) or {{/has_project_colors}}color
end

local palette_rows = {}

local function palette_row(number)
    if not palette_rows[number] then
        palette_rows[number] = {}
        for color in to_bytes(data.colors[number + 1]):gmatch("....") do
            table.insert(palette_rows[number], color)
        end
    end
    return palette_rows[number]
end

local function mix(first, second, amount)
    if amount == 0 then return first end
    local bytes = {}
    for i = 1, 4 do
        local value = first:byte(i) + (second:byte(i) - first:byte(i)) * amount
        bytes[i] = min(max(floor(value + 0.5), 0), 255)
    end
    return string.char(unpack(bytes))
end

-- A look is all the colours that a sprite has now, in one string. It is kept until they change.
local function get_look(self)
    if self.look then return self.look end
    local cells = {}
    for _, pair in ipairs(self.rows) do
        local second = palette_row(pair[2])
        for column, color in ipairs(palette_row(pair[1])) do
            cells[#cells + 1] = mix(color, second[column], pair[3])
        end
    end
    for part, colors in pairs(self.own) do
        for i, cell in ipairs(data.parts[part].cells) do cells[cell + 1] = colors[i] end
    end
{{#has_cycles}}
    for i, cycle in ipairs(data.cycles) do
        local before = {}
        for j, cell in ipairs(cycle.cells) do before[j] = cells[cell + 1] end
        for j, cell in ipairs(cycle.cells) do
            cells[cell + 1] = before[(j - 1 - (self.steps[i] or 0)) % #before + 1]
        end
    end
{{/has_cycles}}
    self.look = table.concat(cells)
    return self.look
end

-- A row of -1 tells the shader that the palette is a look.
local look_rows = {
{{#pages}}
    { -1, {{start}}, {{look_height}} },
{{/pages}}
}
{{/indexed}}
