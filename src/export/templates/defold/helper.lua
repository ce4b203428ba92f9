-- {{signature}} Exporting again replaces this file.

local Sprite = {}
Sprite.__index = Sprite

local data -- the names and numbers, at the end of this file
{{>lua/sprite.lua}}

local function send(self, name, x, y, z, w)
    for _, url in pairs(self.urls) do
        go.set(url, name, vmath.vector4(x, y or 0, z or 0, w or 0))
    end
end
{{#indexed}}

local look_count = 0

-- A sprite component takes a texture only through an atlas, so each look gets one of each.
local function make_palette(self, format)
    look_count = look_count + 1
    local path = "/{{id}}_look_" .. look_count
    local box = { 0, 0, 0, format.height, format.width, format.height, format.width, 0 }
    self.texture = resource.create_texture(path .. ".texturec", format)
    self.atlas = resource.create_atlas(path .. ".texturesetc", {
        texture = path .. ".texturec",
        animations = {
            { id = "anim", width = format.width, height = format.height, frame_start = 1, frame_end = 2 },
        },
        geometries = { { id = "anim", vertices = box, uvs = box, indices = { 0, 1, 2, 0, 2, 3 } } },
    })
    for _, url in pairs(self.urls) do go.set(url, "image", self.atlas, { key = "palette" }) end
end

local function upload(self, look)
    local names = graphics and graphics.TEXTURE_TYPE_2D and graphics or resource
    local format = {
        width = {{look_width}},
        height = {{look_height}},
        type = names.TEXTURE_TYPE_2D,
        format = names.TEXTURE_FORMAT_RGBA,
    }
    local pixels = buffer.create(format.width * format.height, {
        { name = hash("rgba"), type = buffer.VALUE_TYPE_UINT8, count = 4 },
    })
    local stream = buffer.get_stream(pixels, hash("rgba"))
    for i = 1, #look do stream[i] = look:byte(i) end
    if not self.texture then make_palette(self, format) end
    resource.set_texture(self.texture, format, pixels)
end

--- Frees the texture of a sprite that has colours of its own. Call it from final().
function Sprite:release()
    if self.texture then
        resource.release(self.atlas)
        resource.release(self.texture)
        self.texture, self.uploaded = nil, nil
    end
end
{{/indexed}}

-- A sheet lies at the top left of a texture whose sides are powers of two, and v runs upward.
local function texture_size(self)
    local across, down = 1, 1
    while across < self.sprite.size[1] do across = 2 * across end
    while down < self.sprite.size[2] do down = 2 * down end
    return across, down
end
{{#has_frames}}

-- The components shrink to the frame's size, and stay centred on the game object.
local function show_frame(self, frame)
    local across, down = texture_size(self)
    local left, top, width, height = unpack(frame.rect)
    local scale_x, scale_y = frame.size[1] / self.sprite.size[1], frame.size[2] / self.sprite.size[2]
    local x, y = left - frame.offset[1], top - frame.offset[2]
    send(self, "frame", x / across, 1 - y / down - scale_y, scale_x, scale_y)
    send(self, "frame_edges", left / across, 1 - (top + height) / down, (left + width) / across, 1 - top / down)
    for _, url in pairs(self.urls) do go.set(url, "scale", vmath.vector3(scale_x, scale_y, 1)) end
end
{{/has_frames}}

-- Tells the components what has changed since they were last told.
local function present(self)
    local rows = self.rows
{{#indexed}}
    if next(self.own) or data.cycles[1] or self.texture then
        if self.uploaded ~= get_look(self) then upload(self, self.look) end
        self.uploaded, rows = self.look, look_rows
    end
{{/indexed}}
    for page, row in ipairs(rows) do
        if self.sent[page] ~= row then send(self, "page" .. (page - 1), unpack(row)) end
        self.sent[page] = row
    end
    if self.is_wrapped then return end
    for sheet, url in pairs(self.urls) do
        local message = self.shown[sheet] and "enable" or "disable"
        if self.sent[sheet] ~= message then msg.post(url, message) end
        self.sent[sheet] = message
    end
{{#has_frames}}
    if self.frame > 0 and self.frame ~= self.sent_frame then
        show_frame(self, self.sprite.frames[self.frame])
        self.sent_frame = self.frame
    end
{{/has_frames}}
end

--- Takes charge of a game object made from an exported .go file, and shows its base variant.
--- The sprite's name may be left out for the first one.
local function attach(id, name)
    local self = new_sprite(name)
    self.urls, self.sent, self.present = {}, {}, present
    for _, sheet in ipairs(self.sprite.sheets) do
        self.urls[sheet] = msg.url(nil, id, data.nodes[sheet])
    end
{{#soft}}
    send(self, "texture_size", texture_size(self))
{{/soft}}
    present(self)
    return self
end

--- Takes charge of the colours of a sprite component of your own that has the material.
local function wrap(url, name)
    local self = new_sprite(name)
    self.urls, self.sent, self.present = { msg.url(url) }, { unpack(self.rows) }, present
    self.is_wrapped = true
{{#soft}}
    self.sent = {}
    send(self, "texture_size", texture_size(self))
{{/soft}}
    return self
end

--- Tints and fades every sheet.
function Sprite:set_tint(red, green, blue, alpha)
    send(self, "tint", red, green, blue, alpha or 1)
end
{{#has_effects}}

--- Sets a live effect's value to one number or several.
function Sprite:set_effect(name, ...)
    find(data.effects, name, "effect value")
    send(self, name, ...)
end
{{/has_effects}}

data = {{=data}}

return { attach = attach, wrap = wrap, data = data }
