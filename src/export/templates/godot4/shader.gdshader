// {{signature}} {{id}}.gd sets the uniforms.
shader_type canvas_item;

// With HDR 2D, Godot turns this colour linear, and the sprite's texture too. Leave it as it is.
uniform vec4 mid_grey : source_color = vec4(0.5, 0.5, 0.5, 1.0);
{{#indexed}}
uniform sampler2D palette : filter_nearest, repeat_disable;
{{/indexed}}
{{#planes}}
uniform sampler2D plane{{plane}} : hint_default_black, filter_nearest, repeat_disable;
{{/planes}}
{{>godot/functions.glsl}}

vec4 dye_to_bytes(vec4 pixel, bool is_linear) {
    vec3 curve = 1.055 * pow(pixel.rgb, vec3(1.0 / 2.4)) - vec3(0.055);
    vec3 encoded = mix(pixel.rgb * 12.92, curve, step(vec3(0.0031308), pixel.rgb));
    return is_linear ? vec4(round(encoded * 255.0) / 255.0, pixel.a) : pixel;
}

vec3 dye_to_linear(vec3 rgb) {
    vec3 curve = pow((rgb + vec3(0.055)) / 1.055, vec3(2.4));
    return mix(rgb / 12.92, curve, step(vec3(0.04045), rgb));
}

// In fragment(), COLOR already has the texture multiplied in.
varying vec4 tint;
{{#batch}}
varying vec2 place;
varying flat float look;
{{/batch}}

void vertex() {
    tint = COLOR;
{{#batch}}
    // Each sprite asks for a region that lies whole pairs of atlases away, which says whose it is.
    vec2 square = floor(UV * 0.5 + vec2(0.25));
    look = square.x + 128.0 * square.y;
    place = round(2.0 * (UV - 2.0 * square) / TEXTURE_PIXEL_SIZE) * 0.5 * TEXTURE_PIXEL_SIZE;
{{/batch}}
}

void fragment() {
    bool is_linear = mid_grey.r < 0.4;
    vec2 sheet_size = vec2(textureSize(TEXTURE, 0));
{{#soft}}
    vec2 uv = UV;
    vec4 pixel;
{{/soft}}
{{^soft}}
    // texelFetch reads one whole pixel, whichever texture filter the node has. At half-pixel
    // positions, the nudge makes all pixels round the same way.
    vec2 texel = floor({{#batch}}place{{/batch}}{{^batch}}UV{{/batch}} * sheet_size + vec2(0.01));
    texel = clamp(texel, vec2(0.0), sheet_size - vec2(1.0));
{{#has_planes}}
    vec2 uv = (texel + vec2(0.5)) / sheet_size;
{{/has_planes}}
    vec4 pixel = dye_to_bytes(texelFetch(TEXTURE, ivec2(texel), 0), is_linear);
{{/soft}}
    {{>common/steps.glsl}}
    if (is_linear) { pixel.rgb = dye_to_linear(pixel.rgb); }
    COLOR = pixel * tint;
}
