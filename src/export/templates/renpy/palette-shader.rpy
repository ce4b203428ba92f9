renpy.register_shader("{{id}}.palette", variables="""
    uniform sampler2D tex0;
    uniform sampler2D tex1;
{{#planes}}
    uniform sampler2D tex{{plane}};
{{/planes}}
{{#pages}}
    uniform vec3 u_dye_page{{page}};
{{/pages}}
    attribute vec2 a_tex_coord;
    varying vec2 v_dye_uv;
""", vertex_200="""
    // At half-pixel positions, the nudge makes all pixels round the same way.
    v_dye_uv = a_tex_coord + vec2(0.00001, -0.00001);
""", fragment_functions="""
    #ifdef GL_ES
    precision highp float;
    #endif

    // The palette's left half holds colours, and its right half their opacities.
    vec4 dye_entry(sampler2D palette, float column, float row) {
        vec2 centre = vec2(column + 0.5, row + 0.5) / vec2({{palette_width}}.0, {{palette_height}}.0);
        float opacity = texture2D(palette, centre + vec2(0.5, 0.0)).r;
        return vec4(texture2D(palette, centre).rgb, 1.0) * opacity;
    }

    // A look is a sprite's own colours. It takes the palette's place, as lines of cells.
    vec4 dye_cell(sampler2D look, float cell, float lines) {
        vec2 centre = vec2(mod(cell, {{look_width}}.0), floor(cell / {{look_width}}.0)) + 0.5;
        return texture2D(look, centre / vec2({{look_width}}.0, lines));
    }
""", fragment_200="""
    // An index pixel's red is a column, its green a page and its blue the alpha. A page
    // has two rows of the palette, and how far to fade from the first to the second.
    gl_FragColor = vec4(0.0);
    for (int plane = 1; plane <= {{plane_count}}; plane++) {
        vec4 index = texture2D(tex0, v_dye_uv);
{{#planes}}
        if (plane == {{plane}}) index = texture2D(tex{{plane}}, v_dye_uv);
{{/planes}}
        vec2 place = floor(index.rg * 255.0 + 0.5);
        vec3 pair = vec3(0.0);
{{#pages}}
        if (place.y == {{page}}.0) pair = u_dye_page{{page}};
{{/pages}}
        vec4 first = dye_entry(tex1, place.x, pair.x);
        vec4 above = mix(first, dye_entry(tex1, place.x, pair.y), pair.z);
        if (pair.x < 0.0) above = dye_cell(tex1, pair.y + place.x, pair.z);
        above *= index.b;
        gl_FragColor = above + gl_FragColor * (1.0 - above.a);
    }
""")
