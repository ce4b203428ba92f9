{{#indexed}}
pixel = dye_color(pixel{{#batch}}, look{{/batch}});
{{#planes}}
pixel = dye_over(pixel, dye_color({{read_texture}}(plane{{plane}}, uv){{#batch}}, look{{/batch}}));
{{/planes}}
{{/indexed}}
{{#soft}}
vec4 art = pixel;
{{#pages}}
pixel += dye_change(art, {{read_texture}}(plane{{plane}}, uv).{{channel}}, dye_rows({{page}}.0{{#batch}}, look{{/batch}}), {{folds}}.0);
{{/pages}}
{{/soft}}
{{#has_effects}}
pixel = floor(pixel * 255.0 + vec4(0.5)) / 255.0; // phones read textures coarsely
{{effect_calls}}
{{/has_effects}}
