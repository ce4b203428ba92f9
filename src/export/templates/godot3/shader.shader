// {{signature}} {{id}}.gd sets the uniforms.
shader_type canvas_item;

{{#indexed}}
uniform sampler2D palette;
{{/indexed}}
{{#planes}}
uniform sampler2D plane{{plane}} : hint_black;
{{/planes}}
{{>godot/functions.glsl}}

void fragment() {
    {{>common/place.glsl}}
    vec4 pixel = texture(TEXTURE, uv);
{{#soft}}
    vec2 sheet_size = vec2(1.0) / TEXTURE_PIXEL_SIZE;
{{/soft}}
    {{>common/steps.glsl}}
    COLOR *= pixel;
}
