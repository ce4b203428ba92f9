-- Inside this file, a colour is a string of four bytes: red, green, blue and alpha.
local function to_bytes(digits)
    return (digits:gsub("..", function(pair) return string.char(tonumber(pair, 16)) end))
end

local function parse(color)
    local digits = type(color) == "string" and color:match("^#?(%x+)$") or ""
    digits = #digits <= 4 and digits:gsub(".", "%0%0") or digits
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

-- The nearest of the project's colours and its distance, to which `penalties` adds for some.
local function nearest(color, penalties)
    local lab, least, found = oklab(color), math.huge, nil
    for _, name in ipairs(data.project_colors) do
        local other = oklab(parse(name))
        local apart = (lab.l - other.l) ^ 2 + (lab.a - other.a) ^ 2 + (lab.b - other.b) ^ 2
        apart = apart + (penalties[name] or 0)
        if apart < least then least, found = apart, name end
    end
    return found, least
end

-- Moves shades to the project's colours. Those that fit best choose first, and the others avoid
-- what is taken.
local function confine(colors, penalty)
    local order, fits, penalties, chosen = {}, {}, {}, {}
    for i, color in ipairs(colors) do order[i], fits[i] = i, select(2, nearest(color, {})) end
    table.sort(order, function(i, j) return fits[i] < fits[j] or fits[i] == fits[j] and i < j end)
    for _, i in ipairs(order) do
        local shade = colors[i]:sub(1, 3)
        chosen[shade] = chosen[shade] or nearest(shade, penalties)
        penalties[chosen[shade]] = penalty
        colors[i] = parse(chosen[shade]):sub(1, 3) .. colors[i]:sub(4)
    end
    return colors
end
{{/has_project_colors}}
{{#indexed}}

-- What the recipe's dye makes of one colour of the art.
local function dyed(color, base, goal, folds)
    local lab = oklab(color)
    {{%common/dye.formula}}
    return string.char(red, green, blue)
end

local function dye_entries(part, anchor, target)
{{#has_project_colors}}
    if part.folds == 1 then target = confine({ target }, 0)[1] end
{{/has_project_colors}}
    local base, goal, colors = oklab(anchor), oklab(target), {}
    for i, name in ipairs(part.base) do
        local old = parse(name)
        local alpha = floor(old:byte(4) * target:byte(4) / 255 + 0.5)
        colors[i] = dyed(old, base, goal, part.folds) .. string.char(alpha)
    end
{{#has_project_colors}}
    if part.folds == 0 then confine(colors, part.penalty) end
{{/has_project_colors}}
    return colors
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
