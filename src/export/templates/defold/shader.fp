#version 140
// {{signature}} {{id}}.lua sets the constants.
precision highp float;

in highp vec2 place;
{{#attributes}}
in highp vec4 var_{{name}};
{{/attributes}}
out vec4 out_color;

uniform highp sampler2D texture_sampler;
{{#indexed}}
uniform highp sampler2D palette;
{{/indexed}}
{{#soft}}
uniform highp sampler2D colors; // the sheet without its alpha
{{/soft}}
{{#planes}}
uniform highp sampler2D plane{{plane}};
{{/planes}}

uniform fs_uniforms
{
    vec4 tint;
{{#has_frames}}
    vec4 frame; // moves and scales the texture coordinates from the whole sheet to one frame
    vec4 frame_edges; // a frame that an atlas has trimmed is empty outside these
{{/has_frames}}
{{#soft}}
    vec4 texture_size; // in pixels
{{/soft}}
{{#has_parts}}
    // For each page: two {{#indexed}}rows of the palette{{/indexed}}{{#soft}}paints{{/soft}}, and how far to fade from the first to the second.
{{#pages}}
    vec4 page{{page}};
{{/pages}}
{{/has_parts}}
{{#constants}}
    vec4 {{name}};
{{/constants}}
};
{{#indexed}}

// Defold puts a tile source at the top left of a larger texture, and v runs upward.
vec3 dye_palette(vec2 texel) {
    return texture(palette, vec2(texel.x / {{texture_width}}.0, 1.0 - texel.y / {{texture_height}}.0)).rgb;
}
{{/indexed}}
{{#has_parts}}

{{>common/rows-each.glsl}}
{{/has_parts}}
{{>common/functions.glsl}}
{{^indexed}}

// Defold's textures are premultiplied.
vec4 dye_straight(vec4 pixel) {
    return vec4(pixel.rgb / max(pixel.a, 0.00001), pixel.a);
}
{{/indexed}}

void main()
{
{{#uniforms}}
    {{type}} given_{{name}} = {{#is_attribute}}var_{{/is_attribute}}{{name}}.{{swizzle}};
{{/uniforms}}
    vec2 uv = {{#has_frames}}frame.xy + frame.zw * {{/has_frames}}place;
{{^soft}}
    // At half-pixel positions, the nudge makes all pixels round the same way.
    uv += vec2(0.00001, -0.00001);
{{/soft}}
    vec4 pixel = texture(texture_sampler, uv);
{{^indexed}}
    pixel = dye_straight(pixel);
{{/indexed}}
{{#soft}}
    vec2 sheet_size = texture_size.xy;
{{/soft}}
    {{>common/steps.glsl}}
{{#has_frames}}
    vec2 inside = step(frame_edges.xy, uv) * step(uv, frame_edges.zw);
    pixel.a *= inside.x * inside.y;
{{/has_frames}}
    pixel *= tint;
    out_color = vec4(pixel.rgb * pixel.a, pixel.a);
}
