{{#batch}}
uniform float looks_height = 1.0;
{{/batch}}
{{^batch}}
{{#has_parts}}
// For each page: two {{#indexed}}rows of the palette{{/indexed}}{{#soft}}paints{{/soft}}, and how far to fade from the first to the second.
{{#pages}}
uniform {{page_type}} page{{page}} = {{page_type}}({{row}}.0, {{row}}.0, 0.0{{#soft}}, 0.0{{/soft}});
{{/pages}}
{{/has_parts}}
{{#uniforms}}
uniform {{type}} {{name}} = {{#is_vector}}{{type}}({{numbers}}){{/is_vector}}{{^is_vector}}{{numbers}}{{/is_vector}};
{{/uniforms}}
{{#indexed}}

vec3 dye_palette(vec2 texel) {
    return texture(palette, texel / vec2({{palette_width}}.0, {{palette_height}}.0)).rgb;
}
{{/indexed}}
{{#has_parts}}

{{>common/rows-each.glsl}}
{{/has_parts}}
{{/batch}}
{{>common/functions.glsl}}
