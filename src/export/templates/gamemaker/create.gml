// {{signature}}
left_sprite = new {{id}}_sprite();
left_sprite.play({{#sample_tag}}{{=sample_tag}}{{/sample_tag}});
variant = 0;
part = 0;

// Hues run across the field of colours, and lightness down it.
field_colour = function(_across, _down) {
    return make_colour_hsv(255 * _across, 200 * min(2 * _down, 1), 255 * min(2 - 2 * _down, 1));
};

crowd = [];
repeat (24) {
    var _sprite = new {{id}}_sprite();
{{#sample_part}}
    _sprite.dye({{=sample_part}}, field_colour(random(1), random_range(0.3, 0.7)));
{{/sample_part}}
    _sprite.play({{#sample_tag}}{{=sample_tag}}{{/sample_tag}});
    array_push(crowd, _sprite);
}
{{#swap}}
swapped = false;
{{/swap}}
