-- One plane of all sheets in one texture, so that a batch can draw any of them.
local function atlas(plane)
    if not loaded[plane] then
        local side, most = max(unpack(data.atlas.size)), love.graphics.getSystemLimits().texturesize
        if side > most then
            fail("a batch needs all sheets in one texture of %d pixels a side, and this graphics "
                .. "card takes %d: export fewer sprites together", side, most)
        end
        local pixels = love.image.newImageData(unpack(data.atlas.size))
        for sheet, place in pairs(data.atlas.places) do
            local file = data.sheets[sheet][plane]
            if file then pixels:paste(love.image.newImageData(folder .. file), place[1], place[2]) end
        end
        loaded[plane] = new_image(pixels)
    end
    return loaded[plane]
end
{{#soft}}

-- A look holds the numbers of a sprite's rows, as the batch's shader reads them.
local function get_look(self)
    if self.look then return self.look end
    local cells = {}
    for _, row in ipairs(self.rows) do
        for _, number in ipairs({ row[1], row[2], floor(row[3] * 65536), row[4] }) do
            cells[#cells + 1] = love.data.pack("string", ">I3B", math.abs(number), number < 0 and 0 or 255)
        end
    end
    self.look = table.concat(cells)
    return self.look
end
{{/soft}}
{{#has_parts}}

-- The attribute of the four corners of a quad that has the look of that number.
local corners = setmetatable({}, { __index = function(known, number)
    known[number] = love.data.pack("string", "f", number):rep(4)
    return known[number]
end })
{{/has_parts}}

--- Draws many sprites, each in its own colours, in one draw call.
function module.newBatch()
    local self = setmetatable({ effects = {} }, Batch)
    self:clear()
    return self
end

function Batch:clear()
    if self.data ~= data then
        self.data, self.shader, self.mesh = data, shader("{{id}}_batch.glsl"), nil
        self.planes = { {{#planes}}plane{{plane}} = atlas({{plane}}), {{/planes}}}
        self.quads = love.graphics.newSpriteBatch(atlas(1), 256, "stream")
        self.quad = love.graphics.newQuad(0, 0, 1, 1, unpack(data.atlas.size))
    end
    self.quads:clear()
    self.looks, self.numbers, self.corners, self.sent = {}, {}, {}, 0
end

--- Tints the sprites that are added from now on, as a SpriteBatch does.
function Batch:setColor(...)
    self.quads:setColor(...)
end

local function add_sheets(self, sprite, left, top, width, height, ...)
{{#has_parts}}
    local look = sprite.look or get_look(sprite)
    local number = self.numbers[look]
    if not number then
        number = #self.looks
        self.numbers[look], self.looks[number + 1] = number, look
    end
{{/has_parts}}
    local sheets, shown, places = sprite.sprite.sheets, sprite.shown, data.atlas.places
    for i = 1, #sheets do
        if shown[sheets[i]] then
            local place = places[sheets[i]]
            self.quad:setViewport(place[1] + left, place[2] + top, width, height)
{{#has_parts}}
            self.corners[self.quads:add(self.quad, ...)] = corners[number]
{{/has_parts}}
{{^has_parts}}
            self.quads:add(self.quad, ...)
{{/has_parts}}
        end
    end
end

--- Adds a sprite as it looks now. The other arguments are those of sprite:draw.
function Batch:add(sprite, ...)
    if self.data ~= data then self:clear() end
    local frame, size = sprite.sprite.frames[sprite.frame], sprite.sprite.size
    if is_quad(...) then
        local left, top, width, height = (...):getViewport()
        add_sheets(self, sprite, left, top, width, height, select(2, ...))
    elseif frame then
        local rect = frame.rect
        add_sheets(self, sprite, rect[1], rect[2], rect[3], rect[4], shift(frame.offset, ...))
    else
        add_sheets(self, sprite, 0, 0, size[1], size[2], ...)
    end
end

--- Takes the arguments of love.graphics.draw that follow a SpriteBatch.
function Batch:draw(...)
    local count, previous = self.quads:getCount(), love.graphics.getShader()
    if count == 0 then return end
{{#has_parts}}
    if self.sent ~= count then
        if not self.mesh or self.mesh:getVertexCount() < 4 * count then
            self.mesh = love.graphics.newMesh({ { "VertexLook", "float", 1 } }, 8 * count, nil, "stream")
            self.quads:attachAttribute("VertexLook", self.mesh)
        end
        self.mesh:setVertices(love.data.newByteData(table.concat(self.corners)))
        upload(self, table.concat(self.looks), 1)
        self.sent = count
    end
    self.shader:send("palette", self.texture)
    self.shader:send("looks_height", self.texture:getHeight())
{{/has_parts}}
{{#soft}}
    self.shader:send("sheet_size", self.data.atlas.size)
{{/soft}}
    for name, plane in pairs(self.planes) do self.shader:send(name, plane) end
{{#has_effects}}
    send_effects(self.shader, self.data.effects, self.effects)
{{/has_effects}}
    love.graphics.setShader(self.shader)
    love.graphics.draw(self.quads, ...)
    love.graphics.setShader(previous)
end
