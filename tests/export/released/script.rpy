# A game written against the first release. It must never be edited: it shows that such games run.
define config.screen_width = 400
define config.screen_height = 300
define config.gl2 = True
define config.performance_test = False

init python:
    import os

    def witch():
        return wardrobe_dye.Sprite("wardrobe", variant=wardrobe_dye.data["variant_names"][1])

    def bare_hat():
        """The shader and its uniforms, without the helper."""
        model = Model().shader("wardrobe_dye.palette")
        model.texture("art/wardrobe-hat.index.png", fit=True).texture("art/wardrobe.palette.png")
        for page, row in enumerate(wardrobe_dye.data["variants"]["witch"]):
            model.uniform("u_dye_page{}".format(page), (row, row, 0.0))
        model.property("texture_scaling", "nearest")
        for name in ("drawable_resolution", "mipmap", "anisotropic"):
            model.property(name, False)
        return model

default first = witch()
default knight = wardrobe_dye.Sprite()
default faded = witch()
default cycled = witch()
default plain = witch()
default hat = witch()

screen row():
    add "#336699"
    for i, sprite in enumerate([first, knight, faded, cycled, plain, hat, bare_hat()]):
        add sprite xpos 40 * i
    add At(tinted_dye.Sprite(), tinted_dye_colorize(hue=100.0)) xpos 280
    add strip_dye.Sprite() xpos 320

label main_menu:
    return

label start:
    python:
        knight.show("wardrobe-hat", False)
        faded.fade("hat", "base", "green", 0.25)
        cycled.cycle("hat", ["base", "green"], position=1.75, speed=0.0)
        plain.set_ramp("hat", "base")
        hat.show("wardrobe-body", False)
    show screen row
    python:
        renpy.pause(0.01, hard=True)
        renpy.screenshot(os.path.join(config.gamedir, "shot.png"))
        renpy.quit()
