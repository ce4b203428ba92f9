-- {{signature}} Delete this line to keep your own changes.
-- A small character creator, above a crowd that takes one draw call.
local dye = require("{{id}}")

local FIELD = { x = 660, y = 200, width = 600, height = 110 }
local hero, batch, field, part
local crowd, buttons, variant = {}, {}, 1
{{#swap}}
local swapped = false
{{/swap}}

-- Hues run across the field and lightness down it. Both arguments go from 0 to 1.
local function field_color(across, down)
    local reach = across < 0.05 and 0 or 0.65 * math.min(down, 1 - down)
    local function channel(turn)
        return 1 - down + reach * math.max(-1, math.min(1, 2 * math.cos(2 * math.pi * (across - turn))))
    end
    return channel(0.05), channel(0.38), channel(0.72), 1
end

local function to_hex(red, green, blue)
    return ("#%02x%02x%02x"):format(255 * red, 255 * green, 255 * blue)
end

local function add_buttons(top, names, is_on, press)
    for i, name in ipairs({ unpack(names, 1, math.min(#names, 12)) }) do
        local x, y = 660 + (i - 1) % 6 * 101, top + math.floor((i - 1) / 6) * 30
        table.insert(buttons, { x = x, y = y, width = 95, height = 26, name = name, is_on = is_on, press = press })
    end
end

local function holds(box, x, y)
    return x >= box.x and x < box.x + box.width and y >= box.y and y < box.y + box.height
end

local function new_sprite()
    local sprite = dye.new()
    sprite:play({{#sample_tag}}{{=sample_tag}}{{/sample_tag}})
    return sprite
end

-- Each of the crowd is one of the variants, with one part in a colour of its own.
local function new_passer_by()
    local sprite, variants = new_sprite(), dye.data.variant_names
    sprite:setVariant(variants[love.math.random(#variants)])
{{#sample_part}}
    sprite:dye({{=sample_part}}, to_hex(field_color(love.math.random(), 0.3 + 0.4 * love.math.random())))
{{/sample_part}}
    sprite:update(love.math.random())
    return sprite
end

function love.load()
    love.graphics.setBackgroundColor(0.2, 0.2, 0.25)
    hero, batch, part = new_sprite(), dye.newBatch(), dye.data.part_names[1]
    for i = 1, 48 do crowd[i] = new_passer_by() end

    local pixels = love.image.newImageData(FIELD.width, FIELD.height)
    pixels:mapPixel(function(x, y) return field_color(x / FIELD.width, y / FIELD.height) end)
    field = love.graphics.newImage(pixels)

    add_buttons(134, dye.data.part_names, function(name) return name == part end, function(name) part = name end)
{{#swap}}
    add_buttons(60, hero.sprite.sheets, function(name) return hero.shown[name] end,
        function(name) hero:show(name, not hero.shown[name]) end)
{{/swap}}
end

function love.keypressed(key)
    if key == "space" then
        variant = variant % #dye.data.variant_names + 1
        hero:setVariant(dye.data.variant_names[variant])
{{#swap}}
    elseif key == "h" then
        swapped = not swapped
        hero:show({{=worn}}, not swapped)
        hero:show({{=spare}}, swapped)
{{/swap}}
    end
end

local function pick_color(x, y)
    if part and holds(FIELD, x, y) then
        hero:dye(part, to_hex(field_color((x - FIELD.x) / FIELD.width, (y - FIELD.y) / FIELD.height)))
    end
end

function love.mousepressed(x, y)
    for _, button in ipairs(buttons) do
        if holds(button, x, y) then button.press(button.name) end
    end
    pick_color(x, y)
end

function love.mousemoved(x, y)
    if love.mouse.isDown(1) then pick_color(x, y) end
end

function love.update(seconds)
    dye.reloadIfChanged()
    hero:update(seconds)
    for _, sprite in ipairs(crowd) do sprite:update(seconds) end
end

local function draw_button(button)
    love.graphics.setColor(button.is_on(button.name) and { 0.3, 0.5, 0.85 } or { 0.3, 0.3, 0.36 })
    love.graphics.rectangle("fill", button.x, button.y, button.width, button.height, 4)
    love.graphics.setColor(1, 1, 1)
    local label = button.name:sub(1, #hero.name + 1) == hero.name .. "-" and button.name:sub(#hero.name + 2)
    love.graphics.printf(label or button.name, button.x, button.y + 6, button.width, "center")
end

function love.draw()
    love.graphics.print("{{help}}{{#sample_part}}  Click a part, then a colour.{{/sample_part}}", 20, 20)
    hero:draw(20, 60, 0, {{zoom}})
    for _, button in ipairs(buttons) do draw_button(button) end
{{#swap}}
    love.graphics.print("Wear", 605, 66)
{{/swap}}
    if part then
        love.graphics.print("Dye", 605, 140)
        love.graphics.draw(field, FIELD.x, FIELD.y)
    end

    batch:clear()
    for i, sprite in ipairs(crowd) do
        local hop = 6 * math.abs(math.sin(3 * love.timer.getTime() + i))
        batch:add(sprite, 650 + (i - 1) % 8 * 74, math.floor(330 + math.floor((i - 1) / 8) * 56 - hop), 0, {{crowd_zoom}})
    end
    batch:draw()
end
