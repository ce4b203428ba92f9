// {{signature}} Exporting again replaces this file.

/// A sprite with colours of its own. The name may be left out for the first one.
function {{id}}_sprite(_name = {{=sample_sprite}}) constructor {
    static find = function(_table, _key, _kind) {
        if (!variable_struct_exists(_table, _key)) {
            show_error("There is no " + _kind + " called " + _key + ".", true);
        }
        return _table[$ _key];
    };

    /// Picks every part's colours, and the sheets that the variant shows.
    static set_variant = function(_variant) {
        var _rows = find(data.variants, _variant, "variant");
        for (var _page = 0; _page < array_length(_rows); _page++) {
            set_rows(_page, _rows[_page], _rows[_page], 0);
        }
        own = {};
        var _sheets = outfit.shown[$ _variant] ?? outfit.shown.base;
        shown = {};
        for (var _i = 0; _i < array_length(_sheets); _i++) {
            show(_sheets[_i], true);
        }
    };

    static set_rows = function(_page, _first, _second, _amount) {
        rows[4 * _page] = _first;
        rows[4 * _page + 1] = _second;
        rows[4 * _page + 2] = _amount;
{{#soft}}
        rows[4 * _page + 3] = outfit.page_anchors[_page];
{{/soft}}
        look = undefined;
    };
{{#has_parts}}

    /// Gives one part another ramp.
    static set_ramp = function(_part, _ramp) {
        fade(_part, _ramp, _ramp, 0);
    };

    /// Mixes two ramps of a part. The amount runs from 0 to 1.
    static fade = function(_part, _from, _to, _amount) {
        var _found = find(data.parts, _part, "part");
        var _first = find(_found.ramps, _from, "ramp");
        var _second = find(_found.ramps, _to, "ramp");
        for (var _i = 0; _i < array_length(_found.pages); _i++) {
            set_rows(_found.pages[_i], _first[_i], _second[_i], _amount);
        }
        if (variable_struct_exists(own, _part)) variable_struct_remove(own, _part);
    };

    /// Goes round a list of ramps, one further for each whole position. Fractions fade.
    static cycle = function(_part, _ramps, _position) {
        var _count = array_length(_ramps);
        var _step = (floor(_position) % _count + _count) % _count;
        fade(_part, _ramps[_step], _ramps[(_step + 1) % _count], _position - floor(_position));
    };

    {{>gamemaker/colors.gml}}
{{/has_parts}}

    /// Shows or hides one sheet, such as a hat.
    static show = function(_sheet, _visible) {
        find(data.sheets, _sheet, "sheet");
        shown[$ _sheet] = _visible;
    };

    /// Stops at one frame. They count from 0.
    static set_frame = function(_number) {
        if (_number < 0 || _number >= array_length(outfit.frames)) {
            show_error("There is no frame called " + string(_number) + ".", true);
        }
        frame = _number;
        run = undefined;
    };

    /// Plays a tag, or without one all frames. What is playing already goes on.
    static play = function(_tag = undefined) {
        var _run = is_undefined(_tag) ? outfit[$ "all"] : find(outfit.tags, _tag, "tag");
        if (_run == run) return;
        run = _run;
        time = 0;
        update(0);
    };

    /// False once a tag that does not loop has come to its end.
    static is_playing = function() {
        return !is_undefined(run);
    };

    /// Lets time pass, for frames and for colours that cycle.
    static update = function(_seconds) {
        // Sums of fractions may fall just short of the moment that they stand for.
        var _slack = 0.0001;
{{#has_cycles}}
        for (var _i = 0; _i < array_length(data.cycles); _i++) {
            var _each = data.cycles[_i].seconds;
            if (floor((clock + _slack) / _each) != floor((clock + _seconds + _slack) / _each)) look = undefined;
        }
        clock += _seconds;
{{/has_cycles}}
        if (is_undefined(run)) return;
        var _run = run;
        time += _seconds;
        var _left = (time + _slack) % _run.seconds;
        if (_run.repeats > 0 && time + _slack >= _run.repeats * _run.seconds) {
            _left = _run.seconds;
            run = undefined;
        }
        for (var _i = 0; _i < array_length(_run.frames) && _left >= 0; _i++) {
            frame = _run.frames[_i];
            _left -= outfit.frames[frame].seconds;
        }
    };
{{#has_effects}}

    /// Sets a live effect's value to a number, or an array of them.
    static set_effect = function(_key, _value) {
        find(data.effects, _key, "effect value");
        effects[$ _key] = is_array(_value) ? _value : [_value];
    };
{{/has_effects}}
{{#has_parts}}

    static bind_texture = function(_sampler, _texture) {
        var _stage = shader_get_sampler_index(shd_{{id}}, _sampler);
        texture_set_stage(_stage, _texture);
        gpu_set_texfilter_ext(_stage, false);
    };

    static bind = function(_sampler, _file) {
        bind_texture(_sampler, sprite_get_texture({{id}}_image(_file), 0));
    };
{{/has_parts}}

    static send = function(_uniform, _numbers) {
        shader_set_uniform_f_array(shader_get_uniform(shd_{{id}}, _uniform), _numbers);
    };

    /// Turns the shader on with this sprite's colours, for drawing sprite assets of your own.
    static begin_draw = function() {
        gpu_push_state();
        gpu_set_texfilter(false);
        gpu_set_tex_mip_enable(mip_off);
        shader_set(shd_{{id}});
{{#indexed}}
        var _uvs = sprite_get_uvs({{id}}_image(data.palette), 0);
        send("palette_uvs", [_uvs[0], _uvs[1], _uvs[2], _uvs[3]]);
        if (variable_struct_names_count(own) + array_length(data.cycles) > 0) {
            // A row of -1 tells the shader that the palette is a look.
            send("rows", [{{#pages}}-1, {{start}}, {{look_height}}, 0{{^@last}}, {{/@last}}{{/pages}}]);
            bind_texture("palette", {{id}}_look_texture(get_look()));
        } else {
            send("rows", rows);
            bind("palette", data.palette);
        }
{{/indexed}}
{{#soft}}
        send("rows", rows);
{{/soft}}
{{#planes}}
        bind("plane{{plane}}", data.empty);
{{/planes}}
{{#uniforms}}
        send("{{name}}", effects[$ "{{name}}"] ?? data.effects.{{name}});
{{/uniforms}}
    };

    static end_draw = function() {
        shader_reset();
        gpu_pop_state();
    };

    /// Draws the shown sheets at the current frame, or at [left, top, width, height] in the sheet.
    static draw = function(_x, _y, _scale = 1, _colour = c_white, _alpha = 1, _frame = undefined) {
        var _part = _frame ?? [0, 0, outfit.size[0], outfit.size[1]];
        if (is_undefined(_frame) && frame >= 0) {
            _part = outfit.frames[frame].rect;
            _x += _scale * outfit.frames[frame].offset[0];
            _y += _scale * outfit.frames[frame].offset[1];
        }
        for (var _i = 0; _i < array_length(outfit.sheets); _i++) {
            if (!(shown[$ outfit.sheets[_i]] ?? false)) continue;
            var _files = data.sheets[$ outfit.sheets[_i]];
            begin_draw();
{{#planes}}
            if (array_length(_files) > {{index}}) bind("plane{{plane}}", _files[{{index}}]);
{{/planes}}
{{#soft}}
            var _page = sprite_get_texture({{id}}_image(_files[0]), 0);
            send("sheet_size", [1 / texture_get_texel_width(_page), 1 / texture_get_texel_height(_page)]);
{{/soft}}
            draw_sprite_part_ext({{id}}_image(_files[0]), 0, _part[0], _part[1], _part[2], _part[3],
                _x, _y, _scale, _scale, _colour, _alpha);
            end_draw();
        }
    };

    data = {{id}}_data();
    outfit = find(data.sprites, _name, "sprite");
    rows = array_create(4 * {{page_count}}, 0);
    shown = {};
    effects = {};
    own = {};
    look = undefined;
    frame = outfit.first_frame;
    run = undefined;
    time = 0;
    clock = 0;
    set_variant("base");
}

/// All sprites share these. An included file gets a texture page of its own, which is never cropped.
function {{id}}_image(_file) {
    static _images = {};
    if (!variable_struct_exists(_images, _file)) {
        // A build for Linux turns the spaces in an included file's name into underscores.
        var _path = file_exists(_file) ? _file : string_replace_all(_file, " ", "_");
        // In a browser, an image that is only bound gets no texture unless it is prefetched.
        _images[$ _file] = os_browser == browser_not_a_browser
            ? sprite_add(_path, 1, false, false, 0, 0)
            : sprite_add_ext(_file, 1, 0, 0, true);
    }
    return _images[$ _file];
}

{{#indexed}}
/// Puts a look on the one surface that all sprites take turns to use.
function {{id}}_look_texture(_look) {
    static _surface = -1;
    static _buffer = buffer_create(4 * {{look_width}} * {{look_height}}, buffer_fixed, 1);
    if (!surface_exists(_surface)) _surface = surface_create({{look_width}}, {{look_height}});
    for (var _i = 0; _i < array_length(_look); _i++) buffer_poke(_buffer, _i, buffer_u8, _look[_i]);
    buffer_set_surface(_buffer, _surface, 0);
    return surface_get_texture(_surface);
}

{{/indexed}}
function {{id}}_data() {
    static _data = json_parse(@'{{json}}');
    return _data;
}
