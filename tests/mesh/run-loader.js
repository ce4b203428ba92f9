// Runs a GML loader, which keeps to what GML and JavaScript have in common, against stand-ins for
// GameMaker's functions. Prints what it draws at each of the times given. As in HTML5, the
// texture arrives late: after a first try to draw.
const fs = require("fs");
const path = require("path");
const vm = require("vm");

const [script, ...times] = process.argv.slice(2);
const drawn = [];
const live = new Set();
let format;
let arrived = false;

const made = (thing) => (live.add(thing), thing);
const release = (thing) => live.delete(thing);
const ignore = () => {};

const game = {
  buffer_f32: "f32",
  pr_trianglelist: "triangles",
  array_length: (array) => array.length,
  lerp: (a, b, amount) => a + (b - a) * amount,
  vertex_format_begin: () => (format = []),
  vertex_format_add_position_3d: () => format.push("position"),
  vertex_format_add_normal: () => format.push("normal"),
  vertex_format_add_colour: () => format.push("colour"),
  vertex_format_add_texcoord: () => format.push("texcoord"),
  vertex_format_end: () => made(format),
  vertex_format_delete: release,
  sprite_add: (file) => made({ file }),
  // As if the picture filled the left half of its texture page.
  sprite_get_uvs: () => (arrived ? [0, 0, 0.5, 1] : [0, 0, NaN, NaN]),
  sprite_get_width: () => (arrived ? 16 : -1),
  sprite_prefetch: (sprite) => (sprite.texture = arrived ? sprite.file : undefined),
  sprite_get_texture: (sprite) => sprite.texture,
  sprite_delete: release,
  buffer_load: (file) => made(fs.readFileSync(file)),
  buffer_get_size: (buffer) => buffer.length,
  buffer_peek: (buffer, at) => buffer.readFloatLE(at),
  buffer_poke: (buffer, at, type, value) => buffer.writeFloatLE(value, at),
  buffer_delete: release,
  vertex_create_buffer_from_buffer: (buffer, format) => made({ hex: buffer.toString("hex"), format }),
  vertex_freeze: ignore,
  vertex_submit: (vertices, kind, texture) => drawn.push({ ...vertices, kind, texture }),
  vertex_delete_buffer: release,
  gpu_push_state: ignore,
  gpu_pop_state: ignore,
  gpu_set_texfilter: ignore,
  gpu_set_ztestenable: ignore,
  gpu_set_zwriteenable: ignore,
};

vm.runInNewContext(fs.readFileSync(script, "utf8"), game);
const own = (ending) => game[Object.keys(game).find((name) => name.match(`^mesh_\\w+_${ending}$`))];
const mesh = own("load")(path.dirname(script) + "/");
own("draw")(mesh, 0);
arrived = true;
times.forEach((time) => own("draw")(mesh, Number(time)));
own("free")(mesh);
console.log(JSON.stringify({ drawn, leaked: live.size }));
