{{^batch}}
// The palette's left half holds colours, and its right half their opacities.
vec4 dye_entry(float column, float row) {
    vec2 centre = vec2(column + 0.5, row + 0.5);
    return vec4(dye_palette(centre), dye_palette(centre + vec2({{columns}}.0, 0.0)).r);
}

{{/batch}}
{{>common/cell.glsl}}

// An index pixel's red is a column, its green a page and its blue the alpha.
vec4 dye_color(vec4 index{{#batch}}, float look{{/batch}}) {
    vec3 bytes = floor(index.rgb * 255.0 + vec3(0.5));
{{#batch}}
    float start = 0.0;
{{#pages}}
    if (bytes.g == {{page}}.0) { start = {{start}}.0; }
{{/pages}}
    vec4 entry = dye_cell(look * {{cell_count}}.0 + start + bytes.r, looks_height);
{{/batch}}
{{^batch}}
    vec3 pair = dye_rows(bytes.g);
    vec4 entry = vec4(0.0);
    if (pair.x < 0.0) {
        // The helper has bound a look, and gives the page's first cell and the texture's height.
        entry = dye_cell(pair.y + bytes.r, pair.z);
    } else {
        entry = mix(dye_entry(bytes.r, pair.x), dye_entry(bytes.r, pair.y), pair.z);
    }
{{/batch}}
    return vec4(entry.rgb, floor(entry.a * bytes.b + 0.5) / 255.0);
}
{{#has_planes}}

// Blends one plane over another, and rounds as Spritedye does.
vec4 dye_over(vec4 below, vec4 above) {
    float through = below.a * (1.0 - above.a);
    vec3 blend = (above.rgb * above.a + below.rgb * through) / max(above.a + through, 0.001);
    return floor(vec4(blend, above.a + through) * 255.0 + vec4(0.5)) / 255.0;
}
{{/has_planes}}
