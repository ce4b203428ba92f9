// Made by Spritedye, for GameMaker 2.3 or later. Paste this into a script, and add the .vbuff files
// and the texture to Included Files. In the mesh x is right, y is up and the front faces +z.
//
//   Create:    mesh = mesh_@NAME@_load("");
//   Draw:      mesh_@NAME@_draw(mesh, current_time / 1000);
//   Clean Up:  mesh_@NAME@_free(mesh);

/// @param {string} _folder  Where the files are: "", or a path that ends in "/".
function mesh_@NAME@_load(_folder) {
@FILES@

    vertex_format_begin();
    vertex_format_add_position_3d();
    vertex_format_add_normal();
    vertex_format_add_colour();
    vertex_format_add_texcoord();
    var _format = vertex_format_end();

    var _seconds = 0;
    for (var _i = 0; _i < array_length(_frames); _i++) {
        _frames[_i].data = buffer_load(_folder + _frames[_i].file);
        _seconds += _frames[_i].seconds;
    }

    var _sprite = sprite_add(_folder + _texture_file, 1, false, false, 0, 0);
    var _mesh = { frames: _frames, seconds: _seconds, sprite: _sprite, format: _format, ready: false };
    mesh_@NAME@_prepare(_mesh);
    return _mesh;
}

/// Makes the vertex buffers once the texture is there. In HTML5 it arrives some time after loading.
/// @param {struct} _mesh
function mesh_@NAME@_prepare(_mesh) {
    if (_mesh.ready || sprite_get_width(_mesh.sprite) <= 0) return _mesh.ready;

    sprite_prefetch(_mesh.sprite);
    var _uvs = sprite_get_uvs(_mesh.sprite, 0);
    for (var _i = 0; _i < array_length(_mesh.frames); _i++) {
        var _data = _mesh.frames[_i].data;

        // The texture may fill only part of its page. A vertex is 36 bytes, and ends in u and v.
        for (var _at = 28; _at < buffer_get_size(_data); _at += 36) {
            var _u = buffer_peek(_data, _at, buffer_f32);
            var _v = buffer_peek(_data, _at + 4, buffer_f32);
            buffer_poke(_data, _at, buffer_f32, lerp(_uvs[0], _uvs[2], _u));
            buffer_poke(_data, _at + 4, buffer_f32, lerp(_uvs[1], _uvs[3], _v));
        }
        _mesh.frames[_i].vertices = vertex_create_buffer_from_buffer(_data, _mesh.format);
        vertex_freeze(_mesh.frames[_i].vertices);
        buffer_delete(_data);
    }
    _mesh.ready = true;
    return true;
}

/// @param {struct} _mesh
/// @param {real} _time  Seconds into the animation, which loops.
function mesh_@NAME@_draw(_mesh, _time) {
    if (!mesh_@NAME@_prepare(_mesh)) return;

    var _left = _time % _mesh.seconds;
    var _i = 0;
    while (_i + 1 < array_length(_mesh.frames) && _left >= _mesh.frames[_i].seconds) {
        _left -= _mesh.frames[_i].seconds;
        _i++;
    }

    gpu_push_state();
    gpu_set_texfilter(false);
    gpu_set_ztestenable(true);
    gpu_set_zwriteenable(true);
    vertex_submit(_mesh.frames[_i].vertices, pr_trianglelist, sprite_get_texture(_mesh.sprite, 0));
    gpu_pop_state();
}

/// @param {struct} _mesh
function mesh_@NAME@_free(_mesh) {
    for (var _i = 0; _i < array_length(_mesh.frames); _i++) {
        if (_mesh.ready) vertex_delete_buffer(_mesh.frames[_i].vertices);
        else buffer_delete(_mesh.frames[_i].data);
    }
    vertex_format_delete(_mesh.format);
    sprite_delete(_mesh.sprite);
}
