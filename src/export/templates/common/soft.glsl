vec3 dye_unpack(float bits) {
    vec3 shifted = floor(vec3(bits) * vec3(0.5 / 32768.0, 1.0 / 256.0, 1.0));
    return (shifted - 256.0 * vec3(0.0, shifted.x, shifted.y)) / 255.0;
}

// A paint is a colour to dye to, as 0xRRGGBB. Below 0, it stands for one of the recipe's effects.
vec4 dye_paint(vec4 art, float paint, float anchor, float folds) {
    vec4 pixel = art;
    if (paint >= 0.0) {
        pixel = dye_dye(pixel, vec4(dye_unpack(paint), 1.0), dye_unpack(anchor), folds);
    }
{{#paints}}
    if (paint == {{paint}}.0) {
{{#constants}}
        {{type}} {{name}} = {{type}}({{numbers}});
{{/constants}}
        {{calls}}
    }
{{/paints}}
    return pixel;
}

// What one part adds to a pixel. It has two paints, how far to fade between them, and its anchor.
vec4 dye_change(vec4 art, float weight, vec4 part, float folds) {
    vec4 painted = art;
    if (weight > 0.0) {
        painted = dye_paint(art, part.x, part.w, folds);
        if (part.z > 0.0) { painted = mix(painted, dye_paint(art, part.y, part.w, folds), part.z); }
    }
    return weight * (painted - art);
}
