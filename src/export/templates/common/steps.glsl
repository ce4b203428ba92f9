{{#indexed}}
pixel = dye_color(pixel{{#batch}}, look{{/batch}});
{{#planes}}
pixel = dye_over(pixel, dye_color({{read_texture}}(plane{{plane}}, uv){{#batch}}, look{{/batch}}));
{{/planes}}
{{/indexed}}
{{#soft}}
// Dyeing a blend of pixels would leave a fringe of the old colour. So the four nearest pixels are
// dyed first, and blended afterwards.
vec2 corner = uv * sheet_size - vec2(0.5);
pixel = vec4(0.0);
for (int i = 0; i < 4; i++) {
    vec2 texel = floor(corner) + vec2(mod(float(i), 2.0), floor(float(i) * 0.5));
    vec2 at = (texel + vec2(0.5)) / sheet_size;
    vec4 art = {{read_sheet}};
    float share = (1.0 - abs(corner.x - texel.x)) * (1.0 - abs(corner.y - texel.y));
    float is_seen = step(0.001, share * art.a);
{{#planes}}
    vec3 weights{{plane}} = is_seen * {{read_texture}}(plane{{plane}}, at).rgb;
{{/planes}}
    vec4 painted = art;
{{#pages}}
    painted += dye_change(art, weights{{plane}}.{{channel}}, dye_rows({{page}}.0{{#batch}}, look{{/batch}}), {{folds}}.0);
{{/pages}}
    pixel += share * vec4(painted.rgb * painted.a, painted.a);
}
pixel.rgb /= max(pixel.a, 0.00001);
{{/soft}}
{{#has_effects}}
pixel = floor(pixel * 255.0 + vec4(0.5)) / 255.0; // phones read textures coarsely
{{effect_calls}}
{{/has_effects}}
