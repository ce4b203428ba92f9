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
    var _given = string_lower(string_replace(string(_colour), "#", ""));
    var _length = string_length(_given), _digits = "";
    for (var _i = 1; _i <= _length; _i++) {
        _digits += string_repeat(string_char_at(_given, _i), _length <= 4 ? 2 : 1);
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
        show_error("Part \"" + _part + "\" takes " + string(_count) + " colours, not "
            + string(array_length(_colours)) + ".", true);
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
    {{#indexed}}if (_found.folds) {{/indexed}}_target = confine([_target], 0)[0];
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
    }
{{#has_project_colors}}
    if (!_found.folds) _dyed = confine(_dyed, _found.penalty);
{{/has_project_colors}}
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

// The nearest of the project's colours and its distance, to which the penalties add. Distances are
// scaled up, since GameMaker takes numbers that differ very little as equal.
static nearest = function(_colour, _penalties) {
    var _lab = oklab(_colour), _best = { apart: infinity, place: 0 };
    for (var _i = 0; _i < array_length(data.project_colors); _i++) {
        var _other = oklab(parse(data.project_colors[_i]));
        var _apart = sqr(_lab.l - _other.l) + sqr(_lab.a - _other.a) + sqr(_lab.b - _other.b);
        _apart = 1000000 * (_apart + _penalties[_i]);
        if (_apart < _best.apart) _best = { apart: _apart, place: _i };
    }
    return _best;
};

// Moves shades to the project's colours. Those that fit best choose first, and the others avoid
// what is taken.
static confine = function(_colours, _penalty) {
    var _count = array_length(_colours), _fits = [], _moved = array_create(_count, 0), _chosen = {};
    var _penalties = array_create(array_length(data.project_colors), 0);
    for (var _i = 0; _i < _count; _i++) array_push(_fits, nearest(_colours[_i], _penalties).apart);
    for (var _turn = 0; _turn < _count; _turn++) {
        var _next = 0;
        for (var _i = 1; _i < _count; _i++) if (_fits[_i] < _fits[_next]) _next = _i;
        var _old = _colours[_next], _shade = string(_old[0] * 65536 + _old[1] * 256 + _old[2]);
        var _place = _chosen[$ _shade] ?? nearest(_old, _penalties).place;
        var _new = parse(data.project_colors[_place]);
        _chosen[$ _shade] = _place;
        _penalties[_place] = _penalty;
        _moved[_next] = [_new[0], _new[1], _new[2], _old[3]];
        _fits[_next] = infinity;
    }
    return _moved;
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
