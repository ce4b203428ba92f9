{{#soft}}
vec2 uv = {{texture_place}};
{{/soft}}
{{^soft}}
// At half-pixel positions, the nudge makes all pixels round the same way.
vec2 uv = {{texture_place}} + vec2(0.00001);
{{/soft}}
