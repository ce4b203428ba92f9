// {{signature}}
// GLSL ES 1.00, which also compiles as desktop GLSL 1.10. Its result is premultiplied.
#ifdef GL_ES
precision highp float;
#endif

varying vec2 place; // (0, 0) is the top left of the sheet
varying vec4 tint;  // straight alpha; white leaves the sprite as it is

uniform sampler2D sheet;
{{>common/uniforms.glsl}}
{{#indexed}}

vec3 dye_palette(vec2 texel) {
    return texture2D(palette, texel / vec2({{palette_width}}.0, {{palette_height}}.0)).rgb;
}
{{/indexed}}
{{#has_parts}}

{{>common/rows-array.glsl}}
{{/has_parts}}
{{>common/functions.glsl}}

void main() {
    {{>common/place.glsl}}
    vec4 pixel = texture2D(sheet, uv);
    {{>common/steps.glsl}}
    pixel *= tint;
    gl_FragColor = vec4(pixel.rgb * pixel.a, pixel.a);
}
