# Shows each shot, and saves a screenshot. It is not cropped, since Ren'Py would resample it.
define config.screen_width = 1560
define config.screen_height = 792
define config.gl2 = True
define config.performance_test = False

init python:
    import json, os
    from renpy.compat import pickle

    def stage(shot):
        dye = getattr(store, shot["id"])
        sprite = dye.Sprite(shot["sprite"]) if shot["sprite"] else dye.Sprite()
        sprite.pace = 0
        values = {}
        for method, *words in shot["calls"]:
            if method == "set_effect":
                effect, member = words[0].split("_")
                values[member] = tuple(words[1:]) if len(words) > 2 else float(words[1])
            else:
                getattr(sprite, method)(*words)
        for method, *words in shot["mistakes"]:
            try:
                getattr(sprite, method)(*words)
            except Exception as error:
                print("refused:", error)

        # From Ren'Py 8.6 on, a zoomed Model needs plain images as its textures.
        if dye.data["parts"]:
            assert all(isinstance(texture, im.ImageBase) for texture in sprite.visit())

        # The sprite is shown as a saved game would bring it back.
        sprite = pickle.loads(pickle.dumps(sprite))
        if shot["stage"] == "like":
            store.wearer = dye.Sprite()
            store.wearer.own = sprite.own
            sprite = dye.Sprite(shot["sprite"], like="wearer")

        if values:
            sprite = At(sprite, getattr(store, shot["id"] + "_" + effect)(**values))
        elif hasattr(dye, "effects"):
            sprite = At(sprite, *dye.effects)
        if shot["tint"][3] < 1:
            tint = TintMatrix(Color(rgb=tuple(shot["tint"][:3])))
            sprite = Transform(sprite, matrixcolor=tint, alpha=shot["tint"][3])
        place = absolute(shot["place"])
        return Transform(sprite, zoom=shot["scale"], pos=(place, place), subpixel=True)

label main_menu:
    return

label start:
    scene expression "#336699"
    python:
        for i, shot in enumerate(json.load(renpy.file("shots.json"))):
            renpy.show("shot", what=stage(shot))
            # An animation has ended by the second frame.
            for _ in range(2 if shot["export"] == "matrix" else 1):
                renpy.pause(0.01, hard=True)
            renpy.screenshot(os.path.join(config.gamedir, "shot-{}.png".format(i)))
            renpy.hide("shot")
        renpy.quit()
