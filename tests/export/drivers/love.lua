-- Draws each shot into a canvas, and saves that. Then it does the same through a batch.

function love.errorhandler(message)
    print(debug.traceback(message))
    os.exit(1)
end

local function perform(sprite, name, first, ...)
    local method = sprite[name:gsub("_%l", function(start) return start:sub(2):upper() end)]
    method(sprite, name == "set_frame" and first + 1 or first, ...)
end

local function save(shot, path, draw)
    local canvas = love.graphics.newCanvas(unpack(shot.size))
    canvas:renderTo(function()
        love.graphics.clear(0.2, 0.4, 0.6, 1)
        love.graphics.setColor(shot.tint)
        draw()
    end)
    local file = assert(io.open(path, "wb"))
    file:write(canvas:newImageData():encode("png"):getString())
    file:close()
end

local function perform_all(sprite, calls)
    for _, call in ipairs(calls) do perform(sprite, unpack(call)) end
end

local function take_crowd(shot, number, dye)
    local batch, sprites = dye.newBatch(), {}
    for i, member in ipairs(shot.crowd) do
        sprites[i] = dye.new()
        perform_all(sprites[i], member[3])
    end
    local function count(kind, draw_one, finish)
        save(shot, ("%s-%d.png"):format(kind, number), function()
            local before = love.graphics.getStats().drawcalls
            for i, member in ipairs(shot.crowd) do
                draw_one(sprites[i], shot.place + member[1], shot.place + member[2])
            end
            finish()
            love.graphics.flushBatch()
            print("draw calls: " .. love.graphics.getStats().drawcalls - before)
        end)
    end
    count("shot", sprites[1].draw, function() end)

    -- The batch has drawn other frames before, whose colours it must keep or drop rightly.
    local other = dye.new()
    for frame = 1, 100 do
        other:dye("hair", ("#%06x"):format(frame))
        batch:add(other, -5000, 0)
        batch:add(sprites[frame], -5000, 0)
        batch:draw()
        batch:clear()
    end
    count("batch", function(...) batch:add(...) end, function() batch:draw() end)
end

-- The game has drawn its sprites already when the new export comes.
local function export_again(shot, dye)
    assert(not dye.reloadIfChanged())
    os.execute(shot.command[1] .. " '" .. table.concat(shot.command, "' '", 2) .. "'")
    love.timer.sleep(0.3)
    assert(dye.reloadIfChanged())
    love.timer.sleep(0.3)
    assert(not dye.reloadIfChanged())
end

local function take(shot, number)
    local dye = require(shot.export .. "." .. shot.id)
    if #shot.crowd > 0 then return take_crowd(shot, number, dye) end

    local sprite, batch = dye.new(shot.sprite ~= "" and shot.sprite or nil), dye.newBatch()
    perform_all(sprite, shot.calls)
    for _, call in ipairs(shot.calls) do
        if call[1] == "set_effect" then perform(batch, unpack(call)) end
    end
    for _, call in ipairs(shot.mistakes) do
        print("refused: " .. select(2, pcall(perform, sprite, unpack(call))))
    end
    if #shot.command > 0 then
        sprite:draw()
        batch:add(sprite)
        batch:draw()
        export_again(shot, dye)
        batch:clear()
    end

    -- A second sprite must not disturb the first one's colours.
    dye.new():draw()
    batch:add(dye.new(), -5000, 0)
    batch:add(sprite, shot.place, shot.place, 0, shot.scale)

    save(shot, ("shot-%d.png"):format(number), function() sprite:draw(shot.place, shot.place, 0, shot.scale) end)
    save(shot, ("batch-%d.png"):format(number), function() batch:draw() end)
end

function love.load()
    print(love.graphics.getRendererInfo())
    print("gamma-correct " .. tostring(love.graphics.isGammaCorrect()))
    for i, shot in ipairs(require("shots")) do
        take(shot, i - 1)
    end
    love.event.quit()
end
