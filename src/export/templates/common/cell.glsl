// A look is a sprite's own colours. It takes the palette's place, as lines of cells.
vec4 dye_cell(float cell, float lines) {
    float line_number = floor(cell / {{look_width}}.0);
    vec2 centre = vec2(cell - line_number * {{look_width}}.0, line_number) + vec2(0.5);
    return {{read_texture}}(palette, centre / vec2({{look_width}}.0, lines));
}
