// {{signature}}
if (keyboard_check_pressed(vk_space)) {
    var _names = {{id}}_data().variant_names;
    variant = (variant + 1) % array_length(_names);
    left_sprite.set_variant(_names[variant]);
}
{{#swap}}
if (keyboard_check_pressed(ord("H"))) {
    swapped = !swapped;
    left_sprite.show({{=worn}}, !swapped);
    left_sprite.show({{=spare}}, swapped);
}
{{/swap}}
{{#sample_part}}

var _parts = {{id}}_data().part_names;
if (keyboard_check_pressed(vk_tab)) part = (part + 1) % array_length(_parts);
if (mouse_check_button(mb_left) && point_in_rectangle(mouse_x, mouse_y, 660, 100, 1260, 260)) {
    left_sprite.dye(_parts[part], field_colour((mouse_x - 660) / 600, (mouse_y - 100) / 160));
}
{{/sample_part}}

left_sprite.update(delta_time / 1000000);
for (var _i = 0; _i < array_length(crowd); _i++) crowd[_i].update(delta_time / 1000000);
