renpy.register_shader("{{id}}.palette", variables="""
    uniform sampler2D tex0;
{{#planes}}
    uniform sampler2D tex{{index}};
{{/planes}}
    uniform sampler2D tex{{plane_count}};
{{#pages}}
    uniform vec4 u_dye_page{{page}};
{{/pages}}
    attribute vec2 a_tex_coord;
    varying vec2 v_dye_uv;
""", vertex_200="""
    v_dye_uv = a_tex_coord;
""", fragment_functions="""
    #ifdef GL_ES
    precision highp float;
    #endif
    {{>common/functions.glsl}}
""", fragment_200="""
    vec4 art = vec4(texture2D(tex{{plane_count}}, v_dye_uv).rgb, texture2D(tex0, v_dye_uv).a);
{{#planes}}
    vec4 weights{{plane}} = texture2D(tex{{index}}, v_dye_uv);
{{/planes}}
    vec4 painted = art;
{{#pages}}
    painted += dye_change(art, weights{{plane}}.{{channel}}, u_dye_page{{page}}, {{folds}}.0);
{{/pages}}
    gl_FragColor = vec4(painted.rgb * painted.a, painted.a);
""")
