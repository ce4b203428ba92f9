{{>common/cell.glsl}}

// A cell holds a number in its three colours, and the sign in its alpha.
float dye_number(float cell) {
    vec4 bytes = floor(dye_cell(cell, looks_height) * 255.0 + vec4(0.5));
    return dot(bytes.rgb, vec3(65536.0, 256.0, 1.0)) * sign(bytes.a - 1.0);
}

vec4 dye_rows(float page, float look) {
    float cell = look * {{cell_count}}.0 + 4.0 * page;
    return vec4(dye_number(cell), dye_number(cell + 1.0), dye_number(cell + 2.0) / 65536.0,
                dye_number(cell + 3.0));
}
