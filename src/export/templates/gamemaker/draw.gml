// {{signature}}
draw_clear(make_colour_rgb(51, 51, 64));
draw_text(20, 20, "{{help}}");
left_sprite.draw(20, 60, {{zoom}});
{{#sample_part}}

draw_text(660, 60, "Tab: next part.  Click a colour for: " + {{id}}_data().part_names[part]);
for (var _cell = 0; _cell < 30 * 8; _cell++) {
    var _left = 660 + 20 * (_cell % 30), _top = 100 + 20 * (_cell div 30);
    var _colour = field_colour((_left - 650) / 600, (_top - 90) / 160);
    draw_rectangle_colour(_left, _top, _left + 19, _top + 19, _colour, _colour, _colour, _colour, false);
}
{{/sample_part}}

for (var _i = 0; _i < array_length(crowd); _i++) {
    var _hop = 6 * abs(sin(current_time / 300 + _i));
    crowd[_i].draw(660 + 96 * (_i % 6), floor(300 + 96 * (_i div 6) - _hop), {{crowd_zoom}});
}
