uniform sampler2D sheet;
{{#planes}}
uniform sampler2D plane{{plane}};
{{/planes}}
uniform sampler2D palette; // the looks of all sprites, end to end
uniform float looks_height;
uniform vec2 sheet_size; // in pixels, of the atlas
{{#soft}}

{{>common/rows-batch.glsl}}
{{/soft}}
{{^has_parts}}

{{>common/cell.glsl}}
{{/has_parts}}
{{>common/functions.glsl}}
{{#has_effects}}

// A look ends with the values of the live effects, four cells for each, as fixed-point numbers.
float dye_value(float cell) {
    vec4 bytes = floor(dye_cell(cell, looks_height) * 255.0 + vec4(0.5));
    return (bytes.r - 128.0) * 256.0 + bytes.g + (bytes.b + bytes.a / 256.0) / 256.0;
}

vec4 dye_values(float cell) {
    return vec4(dye_value(cell), dye_value(cell + 1.0), dye_value(cell + 2.0), dye_value(cell + 3.0));
}
{{/has_effects}}

// The colour at a place in the sheet, with straight alpha.
vec4 dye_pixel(vec2 place, float look_number) {
{{#soft}}
    vec2 uv = place;
{{/soft}}
{{^soft}}
    vec2 uv = (floor(place * sheet_size) + 0.5) / sheet_size;
{{/soft}}
    float look = floor(look_number + 0.5);
    vec4 pixel = texture2D(sheet, uv);
{{#uniforms}}
    {{type}} {{name}} = {{type}}(dye_values(look * {{cell_count}}.0 + {{cell}}.0));
{{/uniforms}}
    {{>common/steps.glsl}}
    return pixel;
}
