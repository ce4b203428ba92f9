// node gamemaker.js FOLDER PAGE_WIDTH PAGE_HEIGHT LEFT TOP
// Runs the exported GML, which is near enough to JavaScript, against stand-ins for GameMaker's
// functions. Prints a line of JSON for each shot: its draw calls, with the state of each.
const fs = require("fs");
const path = require("path");

const folder = process.argv[2];
const [pageWidth, pageHeight, left, top] = process.argv.slice(3).map(Number);
const struct = (members) => Object.assign(Object.create(null), members);
let shot, calls, state;

// A struct's methods see its variables by their bare names, as in `with`.
// eslint-disable-next-line no-unused-vars -- the translated GML calls it
function construct(body) {
  const members = struct();
  const isOutside = (name) => /^_|^struct$|_dye_(data|image|look_texture)$/.test(name) || name in globalThis;
  body(new Proxy(members, { has: (_, name) => !isOutside(name) }));
  return members;
}

// Included files are named as in a build for Linux, with underscores for spaces.
function findIncluded(name) {
  return fs.readdirSync(path.join(folder, shot.export)).find((file) => file.replaceAll(" ", "_") === name);
}

function translate(gml) {
  return gml
    .replace(/@'([^']*)'/, (_, text) => JSON.stringify(text))
    .replace(/\) constructor \{\n([^]*?)\n\}\n/, ") { return construct((_self) => { with (_self) {\n$1\n}}); }\n")
    .replace(/static (_\w+) =/g, "var $1 =")
    .replace(/^ {4}static /gm, "")
    .replace(/= \{\};/g, "= struct();")
    .replace(/\[\$ /g, "[");
}

Object.assign(globalThis, {
  c_white: [1, 1, 1],
  mip_off: 0,
  infinity: Infinity,
  browser_not_a_browser: -1,
  ...Object.fromEntries(["floor", "min", "max", "exp"].map((name) => [name, Math[name]])),
  power: Math.pow,
  sqr: (value) => value * value,
  lerp: (from, to, amount) => from + (to - from) * amount,
  clamp: (value, least, most) => Math.min(Math.max(value, least), most),
  is_numeric: (value) => typeof value === "number",
  is_undefined: (value) => value === undefined,
  is_array: Array.isArray,
  array_length: (array) => array.length,
  array_create: (length, value) => Array(length).fill(value),
  array_push: (array, value) => array.push(value),
  array_copy: (to, at, from, start, count) => to.splice(at, count, ...from.slice(start, start + count)),
  variable_struct_exists: Object.hasOwn,
  variable_struct_remove: (members, name) => delete members[name],
  variable_struct_get_names: Object.keys,
  variable_struct_names_count: (members) => Object.keys(members).length,
  json_parse: (text) =>
    JSON.parse(text, (_, value) => (typeof value === "object" && !Array.isArray(value) ? struct(value) : value)),
  show_error(message) {
    throw new Error(message);
  },

  // GameMaker counts a string's characters from 1.
  string: String,
  string_length: (text) => text.length,
  string_lower: (text) => text.toLowerCase(),
  string_repeat: (text, count) => text.repeat(count),
  string_char_at: (text, place) => text.charAt(place - 1),
  string_pos: (part, text) => text.indexOf(part) + 1,
  string_replace_all: (text, before, after) => text.replaceAll(before, after),
  file_exists: (name) => findIncluded(name) !== undefined,
  // In a browser, an image that is never drawn has a texture only if it was prefetched.
  sprite_add: (name) => (os_browser === browser_not_a_browser ? findIncluded(name) : null),
  sprite_add_ext: (name, count, x, y, prefetch) => (prefetch ? findIncluded(name.replaceAll(" ", "_")) : null),
  sprite_get_texture: (file) => file,
  sprite_get_uvs(file) {
    const png = fs.readFileSync(path.join(folder, shot.export, file));
    const [right, bottom] = [left + png.readUInt32BE(16), top + png.readUInt32BE(20)];
    return [left / pageWidth, top / pageHeight, right / pageWidth, bottom / pageHeight, 0, 0, 1, 1];
  },

  texture_get_texel_width: () => 1 / pageWidth,
  texture_get_texel_height: () => 1 / pageHeight,

  buffer_fixed: 0,
  buffer_u8: 1,
  buffer_create: () => [],
  buffer_poke: (bytes, at, _, value) => (bytes[at] = value),
  buffer_set_surface: (bytes, surface) => (surface.bytes = [...bytes]),
  surface_exists: (surface) => surface !== -1,
  surface_create: (width, height) => ({ width, height }),
  surface_get_texture: (surface) => surface,

  gpu_push_state: () => (state = { uniforms: {}, textures: {}, smooth: {} }),
  gpu_pop_state: () => (state = null),
  gpu_set_texfilter: (smooth) => (state.smooth.gm_BaseTexture = smooth),
  gpu_set_texfilter_ext: (stage, smooth) => (state.smooth[stage] = smooth),
  gpu_set_tex_mip_enable() {},
  shader_set() {},
  shader_reset() {},
  shader_get_uniform: (_, name) => name,
  shader_get_sampler_index: (_, name) => name,
  shader_set_uniform_f_array: (name, numbers) => (state.uniforms[name] = [...numbers]),
  texture_set_stage: (stage, file) => (state.textures[stage] = file),
  draw_sprite_part_ext(file, _, across, down, width, height, x, y, xScale, yScale, colour, alpha) {
    state.textures.gm_BaseTexture = file;
    const target = [x, y, width * xScale, height * yScale];
    calls.push({ ...state, source: [across, down, width, height], target, tint: [...colour, alpha] });
  },
});

for (shot of JSON.parse(fs.readFileSync(path.join(folder, "shots.json")))) {
  globalThis.os_browser = globalThis.os_browser === -1 ? 0 : -1; // by turns, a browser
  globalThis[`shd_${shot.id}`] = shot.id;
  const gml = fs.readFileSync(path.join(folder, shot.export, `${shot.id}.gml`), "utf8");
  const sprite = eval(`${translate(gml)}; ${shot.id}_sprite`)(shot.sprite || undefined);
  for (const [method, name, ...rest] of shot.calls) {
    sprite[method](name, ...(method === "set_effect" && rest.length > 1 ? [rest] : rest));
  }
  for (const [method, ...words] of shot.mistakes) {
    try {
      sprite[method](...words);
    } catch (error) {
      console.log(`refused: ${error.message}`);
    }
  }
  calls = [];
  sprite.draw(shot.place, shot.place, shot.scale, shot.tint.slice(0, 3), shot.tint[3]);
  console.log(JSON.stringify(calls));
}
