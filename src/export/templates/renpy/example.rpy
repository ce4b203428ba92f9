# {{signature}} Delete this line to keep your own changes.
# A small character creator, above a crowd.

define config.name = "{{id}}"
define config.screen_width = 1280
define config.screen_height = 720
define config.gl2 = True
define config.quit_action = Quit(confirm=False)

init python:
    data = {{id}}.data

    def field_color(column, row):
        """Hues run across the field and lightness down it."""
        return Color(hls=((column - 1) / 29.0, 0.92 - 0.16 * row, 0.65 if column else 0.0))

    def new_sprite(variant="base"):
        sprite = {{id}}.Sprite(variant=variant)
        sprite.play({{#sample_tag}}{{=sample_tag}}{{/sample_tag}})
        return sprite

    def new_passer_by():
        """One of the variants, with one part in a colour of its own."""
        sprite = new_sprite(renpy.random.choice(data["variant_names"]))
{{#sample_part}}
        sprite.dye({{=sample_part}}, field_color(renpy.random.randrange(30), renpy.random.randrange(1, 5)))
{{/sample_part}}
        sprite.update(renpy.random.random())
        return sprite

    def is_worn(sheet):
        shown = data["sprites"][hero.sprite]["shown"]
        return hero.sheets.get(sheet, sheet in shown.get(hero.variant, shown["base"]))

default hero = new_sprite()
default crowd = [new_passer_by() for _ in range(18)]
default variant = 0
default part = (data["part_names"] or [None])[0]
{{#swap}}
default swapped = False
{{/swap}}

transform hop(delay):
    pause delay
    block:
        easein 0.4 yoffset -6
        easeout 0.4 yoffset 0
        repeat

screen choices(top, caption, labels, is_on, action):
    text caption pos (605, top + 4) size 15
    for i, label in enumerate(labels[:12]):
        button pos (660 + i % 6 * 101, top + i // 6 * 30) xysize (95, 26):
            action action(label)
            selected is_on(label)
            background "#4d4d5c"
            selected_background "#4d80d9"
            text label.replace(hero.sprite + "-", "").replace("{", "{" * 2):
                substitute False
                size 15
                align (0.5, 0.5)

screen example():
    add "#333340"
    text "{{help}}{{#sample_part}}  Click a part, then a colour.{{/sample_part}}" pos (20, 20) size 18
    add At(hero{{#has_effects}}, *{{id}}.effects{{/has_effects}}) pos (20, 60) zoom {{zoom}}
{{#swap}}
    use choices(60, "Wear", data["sprites"][hero.sprite]["sheets"], is_worn,
        lambda sheet: Function(hero.show, sheet, not is_worn(sheet)))
{{/swap}}
{{#sample_part}}
    use choices(134, "Dye", data["part_names"], lambda name: name == part, lambda name: SetVariable("part", name))
    for row in range(6):
        for column in range(30):
            button pos (660 + 20 * column, 200 + 18 * row) xysize (20, 18):
                background field_color(column, row)
                action Function(hero.dye, part, field_color(column, row))
{{/sample_part}}
    for i, sprite in enumerate(crowd):
        add At(sprite, hop(i % 5 * 0.15)) pos (660 + i % 6 * 100, 340 + i // 6 * 115) zoom {{crowd_zoom}}
    key "K_SPACE" action Return("next")
{{#swap}}
    key "K_h" action Return("swap")
{{/swap}}

label main_menu:
    return

label start:
    while True:
        call screen example
        if _return == "next":
            $ variant = (variant + 1) % len(data["variant_names"])
            $ hero.set_variant(data["variant_names"][variant])
{{#swap}}
        else:
            $ swapped = not swapped
            $ hero.show({{=worn}}, not swapped)
            $ hero.show({{=spare}}, swapped)
{{/swap}}
