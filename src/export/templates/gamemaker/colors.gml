static to_bytes = function(_digits) {
    var _bytes = array_create(string_length(_digits) / 2, 0);
    for (var _i = 0; _i < string_length(_digits); _i++) {
        var _digit = string_pos(string_char_at(_digits, _i + 1), "0123456789abcdef") - 1;
        if (_digit < 0) return [];
        _bytes[floor(_i / 2)] = 16 * _bytes[floor(_i / 2)] + _digit;
    }
    return _bytes;
};

// Gives [red, green, blue, alpha] for text such as "#3366cc", or for one of GameMaker's colours.
static parse = function(_colour) {
    if (is_numeric(_colour)) {
        return [colour_get_red(_colour), colour_get_green(_colour), colour_get_blue(_colour), 255];
    }
    var _given = string_lower(string(_colour)), _digits = "";
    var _is_marked = string_char_at(_given, 1) == "#", _length = string_length(_given);
    for (var _i = _is_marked ? 2 : 1; _i <= _length; _i++) {
        _digits += string_repeat(string_char_at(_given, _i), _is_marked && _length <= 5 ? 2 : 1);
    }
    if (string_length(_digits) == 6) _digits += "ff";
    if (string_length(_digits) != 8 || array_length(to_bytes(_digits)) == 0) {
        show_error("\"" + string(_colour) + "\" is not a colour such as \"#3366cc\".", true);
    }
    return to_bytes(_digits);
};

/// Gives a part any colours: one for each entry of its base. A painted part has one entry.
static set_colors = function(_part, _colours) {
    var _found = find(data.parts, _part, "part");
    var _count = {{#soft}}1{{/soft}}{{#indexed}}array_length(_found.base){{/indexed}};
    if (array_length(_colours) != _count) {
        show_error("Part \"" + _part + "\" takes " + string(_count)
            + (_count == 1 ? " colour, not " : " colours, not ") + string(array_length(_colours)) + ".", true);
    }
{{#soft}}
    dye(_part, _colours[0]);
{{/soft}}
{{#indexed}}
    var _parsed = array_create(_count, 0);
    for (var _i = 0; _i < _count; _i++) _parsed[_i] = parse(_colours[_i]);
    own[$ _part] = _parsed;
    look = undefined;
{{/indexed}}
};

/// Turns a part into one colour, and keeps its shading.
static dye = function(_part, _colour) {
    var _found = find(data.parts, _part, "part");
    var _target = parse(_colour);
{{#has_project_colors}}
    {{#indexed}}if (_found.folds) {{/indexed}}_target = confine(_target);
{{/has_project_colors}}
{{#soft}}
    var _paint = _target[0] * 65536 + _target[1] * 256 + _target[2];
    set_rows(_found.pages[0], _paint, _paint, 0);
{{/soft}}
{{#indexed}}
    var _anchor = parse(outfit.anchors[$ _part] ?? _found.anchor);
    var _dyed = array_create(array_length(_found.base), 0);
    for (var _i = 0; _i < array_length(_dyed); _i++) {
        _dyed[_i] = dyed(parse(_found.base[_i]), _anchor, _target, _found.folds);
{{#has_project_colors}}
        if (!_found.folds) _dyed[_i] = confine(_dyed[_i]);
{{/has_project_colors}}
    }
    own[$ _part] = _dyed;
    look = undefined;
{{/indexed}}
};
{{#needs_oklab}}

static oklab = function(_colour) {
    var _red = _colour[0], _green = _colour[1], _blue = _colour[2];
    {{%common/oklab.formula}}
    return { l: _lab_l, a: _lab_a, b: _lab_b };
};
{{/needs_oklab}}
{{#has_project_colors}}

// The nearest of the project's colours. Distances are scaled up, since GameMaker takes numbers that
// differ very little as equal.
static confine = function(_colour) {
    var _lab = oklab(_colour), _least = infinity, _nearest = _colour;
    for (var _i = 0; _i < array_length(data.project_colors); _i++) {
        var _other = oklab(parse(data.project_colors[_i]));
        var _tint = sqr(_lab.a - _other.a) + sqr(_lab.b - _other.b);
        var _apart = 1000000 * (sqr(_lab.l - _other.l) + {{tint_weight}} * _tint);
        if (_apart < _least) {
            _least = _apart;
            _nearest = parse(data.project_colors[_i]);
        }
    }
    return [_nearest[0], _nearest[1], _nearest[2], _colour[3]];
};
{{/has_project_colors}}
{{#indexed}}

// What the recipe's dye makes of one colour of the art.
static dyed = function(_colour, _anchor, _target, _folds) {
    var _lab = oklab(_colour), _base = oklab(_anchor), _goal = oklab(_target);
    {{%common/dye.formula}}
    return [_red, _green, _blue, floor(_colour[3] * _target[3] / 255 + 0.5)];
};

// A look is all the colours that a sprite has now, as bytes. It is kept until they change.
static get_look = function() {
    if (!is_undefined(look)) return look;
    look = [];
    for (var _page = 0; _page < {{page_count}}; _page++) {
        var _first = to_bytes(data.colors[rows[4 * _page]]);
        var _second = to_bytes(data.colors[rows[4 * _page + 1]]);
        for (var _i = 0; _i < array_length(_first); _i++) {
            array_push(look, clamp(floor(lerp(_first[_i], _second[_i], rows[4 * _page + 2]) + 0.5), 0, 255));
        }
    }
    var _parts = variable_struct_get_names(own);
    for (var _i = 0; _i < array_length(_parts); _i++) {
        var _cells = data.parts[$ _parts[_i]].cells, _colours = own[$ _parts[_i]];
        for (var _j = 0; _j < array_length(_cells); _j++) array_copy(look, 4 * _cells[_j], _colours[_j], 0, 4);
    }
{{#has_cycles}}
    var _before = [];
    array_copy(_before, 0, look, 0, array_length(look));
    for (var _i = 0; _i < array_length(data.cycles); _i++) {
        var _round = data.cycles[_i].cells, _step = floor((clock + 0.0001) / data.cycles[_i].seconds);
        for (var _j = 0; _j < array_length(_round); _j++) {
            array_copy(look, 4 * _round[(_j + _step) % array_length(_round)], _before, 4 * _round[_j], 4);
        }
    }
{{/has_cycles}}
    return look;
};
{{/indexed}}
