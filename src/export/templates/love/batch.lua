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
        self.drawn = love.graphics.newSpriteBatch(atlas(1), 256, "stream")
        self.quads, self.spare_quads, self.looks = {}, {}, nil
    end
    -- Looks stay on the graphics card from frame to frame, until most of them have gone unused.
    if not self.looks or #self.looks > 2 * #self.corners + 64 then
        self.looks, self.marks, self.sent_looks = {}, {}, 0
    end
    self.drawn:clear()
    self.corners, self.sent_corners = {}, 0
end

--- Tints the sprites that are added from now on, as a SpriteBatch does.
function Batch:setColor(...)
    self.drawn:setColor(...)
end

-- Gives `quads` the place in the atlas that one rectangle has in each of a sprite's sheets.
local function locate(quads, sprite, left, top, width, height)
    for i, sheet in ipairs(sprite.sprite.sheets) do
        local place = data.atlas.places[sheet]
        quads[i] = quads[i] or love.graphics.newQuad(0, 0, 1, 1, unpack(data.atlas.size))
        quads[i]:setViewport(place[1] + left, place[2] + top, width, height)
    end
    return quads
end

local function add_sheets(self, sprite, quads, ...)
{{#has_parts}}
    -- A mark is the attribute that tells the four corners of a quad the number of their look.
    local look = sprite.look or get_look(sprite)
    local mark = self.marks[look]
    if not mark then
        mark = love.data.pack("string", "f", #self.looks):rep(4)
        self.marks[look], self.looks[#self.looks + 1] = mark, look
    end
{{/has_parts}}
    local sheets, shown = sprite.sprite.sheets, sprite.shown
    for i = 1, #sheets do
        if shown[sheets[i]] then {{#has_parts}}self.corners[self.drawn:add(quads[i], ...)] = mark{{/has_parts}}{{^has_parts}}self.drawn:add(quads[i], ...){{/has_parts}} end
    end
end

--- Adds a sprite as it looks now. The other arguments are those of sprite:draw.
function Batch:add(sprite, first, ...)
    if self.data ~= data then self:clear() end
    if is_quad(first) then
        return add_sheets(self, sprite, locate(self.spare_quads, sprite, first:getViewport()), ...)
    end
    local frame = sprite.sprite.frames[sprite.frame]
    local quads = self.quads[frame or sprite.sprite]
    if not quads then
        quads = locate({}, sprite, unpack(frame and frame.rect or { 0, 0, unpack(sprite.sprite.size) }))
        self.quads[frame or sprite.sprite] = quads
    end
    if frame then return add_sheets(self, sprite, quads, shift(frame.offset, first, ...)) end
    return add_sheets(self, sprite, quads, first, ...)
end

--- Takes the arguments of love.graphics.draw that follow a SpriteBatch.
function Batch:draw(...)
    local count, previous = self.drawn:getCount(), love.graphics.getShader()
    if count == 0 then return end
{{#has_parts}}
    if self.sent_corners ~= count then
        if not self.mesh or self.mesh:getVertexCount() < 4 * count then
            self.mesh = love.graphics.newMesh({ { "VertexLook", "float", 1 } }, 8 * count, nil, "stream")
            self.drawn:attachAttribute("VertexLook", self.mesh)
        end
        self.mesh:setVertices(love.data.newByteData(table.concat(self.corners)))
    end
    if self.sent_looks ~= #self.looks then upload(self, table.concat(self.looks), 1) end
    self.sent_corners, self.sent_looks = count, #self.looks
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
    love.graphics.draw(self.drawn, ...)
    love.graphics.setShader(previous)
end
