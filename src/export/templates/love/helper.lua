-- {{signature}} Exporting again replaces this file.

-- reload() runs this file again, and hands it what the running game already holds.
local module_name, kept = ...
if type(kept) ~= "table" then
    kept = { module = {}, Sprite = {}, Batch = {}, sprites = setmetatable({}, { __mode = "k" }) }
end
local module, Sprite, Batch = kept.module, kept.Sprite, kept.Batch
Sprite.__index, Batch.__index = Sprite, Batch

local folder = module_name:gsub("%.", "/"):match("^(.*/)") or ""
local data -- the names and numbers, at the end of this file
{{>lua/sprite.lua}}

local function new_image(source)
{{#has_parts}}
    -- The shader needs the bytes as they are, so gamma correction must leave them alone.
{{/has_parts}}
    local made = love.graphics.newImage(source{{#has_parts}}, { linear = true }{{/has_parts}})
    made:setFilter("nearest", "nearest")
    return made
end

-- All sprites share their images and shaders.
local loaded = {}

local function image(file)
    loaded[file] = loaded[file] or new_image(folder .. file)
    return loaded[file]
end

local function shader(file)
    loaded[file] = loaded[file] or love.graphics.newShader(folder .. file)
    return loaded[file]
end
{{#has_parts}}

-- Puts looks into the owner's texture, which is made anew when it is too small.
local function upload(owner, looks, least_height)
    local height = least_height
    while 4 * {{look_width}} * height < #looks do height = 2 * height end
    local padded = looks .. ("\0"):rep(4 * {{look_width}} * height - #looks)
    local pixels = love.image.newImageData({{look_width}}, height, "rgba8", padded)
    if owner.texture and owner.texture:getHeight() == height then
        owner.texture:replacePixels(pixels)
    else
        owner.texture = new_image(pixels)
    end
    pixels:release()
end
{{/has_parts}}
{{#has_effects}}

local function send_effects(to, defaults, values)
    for name, default in pairs(defaults) do
        local value = values[name] or default
        to:send(name, #default == 1 and value[1] or value)
    end
end

--- Sets a live effect's value to one number or several. A batch has values of its own.
function Sprite:setEffect(name, ...)
    find(data.effects, name, "effect value")
    self.effects[name] = { ... }
end
Batch.setEffect = Sprite.setEffect
{{/has_effects}}

--- A sprite with colours of its own. The name may be left out for the first one.
function module.new(name)
    local self = new_sprite(name)
    kept.sprites[self] = true
    return self
end
{{#indexed}}

local palette_fits

local function needs_look(self)
    palette_fits = palette_fits or #data.colors <= love.graphics.getSystemLimits().texturesize
    return next(self.own) or data.cycles[1] or not palette_fits
end
{{/indexed}}

--- Turns the shader on with this sprite's colours, for drawing a SpriteBatch or Mesh.
function Sprite:apply()
    local program = shader("{{id}}.glsl")
    love.graphics.setShader(program)
{{#indexed}}
    if needs_look(self) then
        if self.uploaded ~= get_look(self) then upload(self, self.look, {{look_height}}) end
        self.uploaded = self.look
        program:send("palette", self.texture)
        program:send("rows", unpack(look_rows))
    else
        program:send("palette", image(data.palette))
        program:send("rows", unpack(self.rows))
    end
{{/indexed}}
{{#soft}}
    program:send("rows", unpack(self.rows))
    program:send("sheet_size", self.sprite.size)
{{/soft}}
{{#planes}}
    program:send("plane{{plane}}", image({{#soft}}data.sheets[self.sprite.sheets[1]][{{plane}}] or {{/soft}}data.empty))
{{/planes}}
{{#has_effects}}
    send_effects(program, data.effects, self.effects)
{{/has_effects}}
end

--- A sheet's Image, to make quads or a SpriteBatch from.
function Sprite:getImage(sheet)
    return image(find(data.sheets, sheet or self.sprite.sheets[1], "sheet")[1])
end

local function is_quad(value)
    return type(value) == "userdata" and value:typeOf("Quad")
end

-- Moves the arguments of love.graphics.draw by the margin that an atlas has trimmed off a frame.
local function shift(offset, x, y, angle, scale_x, scale_y, origin_x, origin_y, shear_x, shear_y)
    if type(x) == "userdata" then return x:clone():translate(offset[1], offset[2]) end
    origin_x, origin_y = (origin_x or 0) - offset[1], (origin_y or 0) - offset[2]
    return x, y, angle, scale_x, scale_y, origin_x, origin_y, shear_x, shear_y
end

--- Takes the arguments of love.graphics.draw that follow the image: a quad, x, y and so on.
--- Without a quad it draws the current frame.
function Sprite:draw(...)
    local frame, previous = self.sprite.frames[self.frame], love.graphics.getShader()
    if frame and not is_quad(...) then
        local rect, size = frame.rect, self.sprite.size
        loaded[frame] = loaded[frame]
            or love.graphics.newQuad(rect[1], rect[2], rect[3], rect[4], size[1], size[2])
        return self:draw(loaded[frame], shift(frame.offset, ...))
    end
    self:apply()
    for _, sheet in ipairs(self.sprite.sheets) do
        if self.shown[sheet] then
            local files = data.sheets[sheet]
{{#planes}}
            shader("{{id}}.glsl"):send("plane{{plane}}", image(files[{{plane}}] or data.empty))
{{/planes}}
            love.graphics.draw(image(files[1]), ...)
        end
    end
    love.graphics.setShader(previous)
end

{{>love/batch.lua}}

--- Takes a new export into the running game. A batch follows when it is next filled.
function module.reload()
    assert(love.filesystem.load(folder .. "{{id}}.lua"))(module_name, kept)
end

-- A number that changes whenever one of the export's files does.
local function stamp()
    local sum = 0
    local function add(files)
        for _, file in pairs(files) do
            local info = love.filesystem.getInfo(folder .. file)
            sum = sum + (info and (info.modtime or 0) + 1e6 * (info.size or 0) or 0)
        end
    end
    add({ "{{id}}.lua", "{{id}}.glsl", data.palette })
    for _, files in pairs(data.sheets) do add(files) end
    return sum
end

--- Reloads if there is a new export, and says whether it did. Call it in love.update: it looks at
--- the files four times a second.
function module.reloadIfChanged()
    local now, before = love.timer.getTime(), kept.stamp
    if now < (kept.next_look or 0) then return false end
    kept.stamp, kept.next_look = stamp(), now + 0.25
    if before == nil or before == kept.stamp then return false end
    module.reload()
    return true
end

data = {{=data}}

-- After a reload, each sprite gets again what the game chose for it, as far as that still exists.
for sprite in pairs(kept.sprites) do
    local choices, shown, old, usual = sprite.choices, sprite.shown, sprite.sprite, {}
    for _, sheet in ipairs(old.shown[sprite.variant] or old.shown.base) do usual[sheet] = true end

    local new = data.sprites[sprite.name] or data.sprites[{{=sample_sprite}}]
    sprite.sprite, sprite.rows, sprite.uploaded = new, {}, nil
    sprite.frame = min(max(sprite.frame, new.first_frame + 1), #new.frames)
    sprite.run = sprite.run and (new.tags[sprite.tag] or new.all)
    sprite:setVariant(data.variants[sprite.variant] and sprite.variant or "base")
    for part, call in pairs(choices) do pcall(sprite[call[1]], sprite, part, unpack(call, 2)) end
    for _, sheet in ipairs(old.sheets) do
        if not shown[sheet] ~= not usual[sheet] then sprite.shown[sheet] = shown[sheet] end
    end
end

kept.stamp = kept.stamp and stamp()
module.data = data
return module
