// {{signature}} {{id}}.lua sets the uniforms.
#ifdef GL_ES
precision highp float;
#endif

{{#batch}}
{{#has_parts}}
varying float look_number;

#ifdef VERTEX
attribute float VertexLook;

vec4 position(mat4 to_screen, vec4 point) {
    look_number = VertexLook;
    return to_screen * point;
}
#endif

{{/has_parts}}
{{/batch}}
#ifdef PIXEL
{{>common/uniforms.glsl}}
{{#has_parts}}
{{^batch}}
{{#indexed}}

vec3 dye_palette(vec2 texel) {
    return Texel(palette, texel / vec2({{palette_width}}.0, {{palette_height}}.0)).rgb;
}
{{/indexed}}

{{>common/rows-array.glsl}}
{{/batch}}
{{#batch}}
{{#soft}}

{{>common/rows-batch.glsl}}
{{/soft}}
{{/batch}}
{{/has_parts}}
{{>common/functions.glsl}}

// On phones LÖVE declares this function with mediump, which is too coarse for a large sheet.
mediump vec4 effect(mediump vec4 tint, Image sheet, mediump vec2 coarse_uv, mediump vec2 screen) {
    {{>common/place.glsl}}
    vec4 pixel = Texel(sheet, uv);
{{#batch}}
{{#has_parts}}
    float look = floor(look_number + 0.5);
{{/has_parts}}
{{/batch}}
{{^has_parts}}
    pixel = unGammaCorrectColorPrecise(pixel);
{{/has_parts}}
    {{>common/steps.glsl}}
    return gammaCorrectColorPrecise(pixel) * tint;
}
#endif
