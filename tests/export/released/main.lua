-- A game written against the first release. It must never be edited: it shows that such games run.
local dye = require("art.wardrobe_dye")
local tinted = require("tinted.tinted_dye")
local strip = require("strip.strip_dye")

function love.errorhandler(message)
    print(debug.traceback(message))
    os.exit(1)
end

local function witch()
    local sprite = dye.new("wardrobe")
    sprite:setVariant(dye.data.variant_names[2])
    return sprite
end

local function image(file)
    local loaded = love.graphics.newImage("art/" .. file, { linear = true })
    loaded:setFilter("nearest", "nearest")
    return loaded
end

local function draw()
    love.graphics.clear(0.2, 0.4, 0.6, 1)
    witch():draw(0, 0)

    local knight = dye.new()
    knight:show("wardrobe-hat", false)
    knight:draw(love.graphics.newQuad(0, 0, 37, 23, 37, 23), 40, 0)

    local faded, cycled, plain = witch(), witch(), witch()
    faded:fade("hat", "base", "green", 0.25)
    faded:draw(80, 0)
    cycled:cycle("hat", { "base", "green" }, 1.75)
    cycled:draw(120, 0)
    plain:setRamp("hat", "base")
    plain:draw(160, 0)

    -- The game's own SpriteBatch.
    local hat = witch()
    local batch = love.graphics.newSpriteBatch(hat:getImage("wardrobe-hat"))
    batch:add(200, 0)
    hat:apply()
    love.graphics.draw(batch)

    -- The shader and its uniforms, without the helper.
    local shader = love.graphics.newShader("art/wardrobe_dye.glsl")
    local rows = {}
    for page, row in ipairs(dye.data.variants.witch) do
        rows[page] = { row, row, 0 }
    end
    shader:send("palette", image("wardrobe.palette.png"))
    shader:send("rows", unpack(rows))
    love.graphics.setShader(shader)
    love.graphics.draw(image("wardrobe-hat.index.png"), 240, 0)
    love.graphics.setShader()

    local effect = tinted.new()
    effect:setEffect("colorize_hue", 100)
    effect:draw(280, 0)
    strip.new():draw(320, 0)
end

function love.load()
    local canvas = love.graphics.newCanvas(400, 23)
    canvas:renderTo(draw)
    local file = assert(io.open("shot.png", "wb"))
    file:write(canvas:newImageData():encode("png"):getString())
    file:close()
    love.event.quit()
end
