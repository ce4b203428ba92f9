-- Stands in for the few Defold functions that the helper calls, and prints a line of JSON for each
-- shot: what was set on each component. With a script's name, it plays that as the example.
-- luacheck: globals hash vmath go msg buffer resource factory init on_input update
local components, textures, atlases = {}, {}, {}

local function set(url, name, value)
    components[url] = components[url] or {}
    components[url][name] = value
end

local function vector(...)
    return "[" .. table.concat({ ... }, ", ") .. "]"
end

function hash(text) return text end
vmath = { vector3 = vector, vector4 = vector }
go = {
    get_id = function(name) return "/" .. name end,
    set_position = function(place, id) set(id, "position", place) end,
    set = function(url, name, value, options)
        if name == "image" then return set(url, options.key, assert(textures[atlases[value]])) end
        set(url, name, value)
    end,
}
msg = {
    url = function(_, id, fragment) return id .. "#" .. fragment end,
    post = function(url, message) set(url, "enabled", ({ enable = 1, disable = 0 })[message]) end,
}
buffer = { create = function() return {} end, get_stream = function(pixels) return pixels end }
resource = {
    create_texture = function(path, format)
        assert(not textures[path], "a resource's path must be new")
        textures[path] = { width = format.width, height = format.height }
        return path
    end,
    create_atlas = function(path, atlas)
        atlases[path] = atlas.texture
        return path
    end,
    set_texture = function(path, _, pixels) textures[path].bytes = vector(table.concat(pixels, ", ")) end,
}

local function to_json(value)
    if type(value) ~= "table" then
        return value
    end
    local members = {}
    for name, member in pairs(value) do
        members[#members + 1] = ('"%s": %s'):format(name, to_json(member))
    end
    return "{" .. table.concat(members, ", ") .. "}"
end

local function play_example(script)
    local self, count = {}, 0
    factory = { create = function()
        count = count + 1
        return "/copy" .. count
    end }
    dofile(script)
    init(self)
    for _, action in ipairs({ "key_space", "key_tab", "mouse_button_left", "key_h" }) do
        on_input(self, action, { pressed = true, x = 850, y = 360 })
        update(self, 0.1)
        print(to_json(components))
    end
end

local function perform(sprite, name, first, ...)
    sprite[name](sprite, name == "set_frame" and first + 1 or first, ...)
end

if arg[1] then return play_example(arg[1]) end
for _, shot in ipairs(require("shots")) do
    components = {}
    local dye = require(shot.export .. "." .. shot.id)
    local sprite = dye.attach("/left", shot.sprite ~= "" and shot.sprite or nil)
    for _, call in ipairs(shot.calls) do perform(sprite, unpack(call)) end
    for _, call in ipairs(shot.mistakes) do
        print("refused: " .. select(2, pcall(perform, sprite, unpack(call))))
    end
    sprite:set_tint(unpack(shot.tint))
    print(to_json(components))
end
