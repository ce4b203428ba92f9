-- love FOLDER SCALE ROUNDS
-- Draws 5,000 moving sprites in two ways by turns, and prints the seconds that a frame takes.
local dye = require("art.witch_dye")

local COUNT = 5000

function love.errorhandler(message)
    print(debug.traceback(message))
    os.exit(1)
end

-- Returns the seconds for each frame. Reading a pixel back waits until all is drawn.
local function time_frames(canvas, batch, things, scale)
    local start, frames = love.timer.getTime(), 0
    repeat
        frames = frames + 1
        canvas:renderTo(function()
            love.graphics.clear(0.2, 0.2, 0.25)
            batch:clear()
            for i = 1, COUNT do
                batch:add(things[i], (i * 37 + frames) % 1230, i * 53 % 650, 0, scale)
            end
            if batch.draw then batch:draw() else love.graphics.draw(batch) end
        end)
        canvas:newImageData(1, 1, 0, 0, 1, 1):release()
    until love.timer.getTime() - start > 0.3
    return (love.timer.getTime() - start) / frames
end

function love.load(words)
    love.graphics.setDefaultFilter("nearest")
    local scale, canvas = tonumber(words[1]), love.graphics.newCanvas(1280, 720)
    local picture, quads, sprites = love.graphics.newImage("plain.png"), {}, {}
    for i = 1, COUNT do
        quads[i] = love.graphics.newQuad(0, 0, 48, 64, picture)
        sprites[i] = dye.new()
        sprites[i]:dye("hair", ("#%06x"):format(i * 2654435761 % 2 ^ 24))
        sprites[i]:dye("robe", ("#%06x"):format(i * 40503 % 2 ^ 24))
    end

    -- The first round compiles the shaders, and is not counted.
    local dyed, plain = dye.newBatch(), love.graphics.newSpriteBatch(picture, COUNT, "stream")
    for round = 0, tonumber(words[2]) do
        local ours, theirs = time_frames(canvas, dyed, sprites, scale), time_frames(canvas, plain, quads, scale)
        if round > 0 then print(("dyed\t%g\nplain\t%g"):format(ours, theirs)) end
    end
    love.event.quit()
end
