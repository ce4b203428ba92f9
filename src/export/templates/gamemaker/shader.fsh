// {{signature}} The script {{id}} sets the uniforms.
precision highp float;

varying vec2 v_vTexcoord;
varying vec4 v_vColour;

{{>common/uniforms.glsl}}
{{#indexed}}
uniform vec4 palette_uvs; // where the palette lies on its texture page: left, top, right, bottom

vec3 dye_palette(vec2 texel) {
    vec2 inside = texel / vec2({{palette_width}}.0, {{palette_height}}.0);
    return texture2D(palette, mix(palette_uvs.xy, palette_uvs.zw, inside)).rgb;
}
{{/indexed}}
{{#lone_row}}

// HTML5 builds cannot find a uniform that is an array of one.
{{page_type}} dye_rows(float page) {
    return {{page_type}}(rows);
}
{{/lone_row}}
{{^lone_row}}
{{#has_parts}}

{{>common/rows-array.glsl}}
{{/has_parts}}
{{/lone_row}}
{{>common/functions.glsl}}

void main() {
    {{>common/place.glsl}}
    vec4 pixel = texture2D(gm_BaseTexture, uv);
    {{>common/steps.glsl}}
    gl_FragColor = pixel * v_vColour;
}
