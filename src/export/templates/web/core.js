{{#has_parts}}
const { min, max, sqrt, exp, pow, floor } = Math;

{{/has_parts}}
// At a half-pixel position, every pixel of pixel art would fall on the edge between two texels, and
// round its own way. The vertex shader avoids that by a step of a twenty-fifth of a pixel.
const NUDGE = "{{^soft}}gl_Position.xy += 0.08 / uResolution;{{/soft}}";

// takeExport() sets these, at the end of this file and in a reload. `places` says for each sheet
// which atlas it lies in and where, and how large that atlas is.
let data, shader, places, looks{{#indexed}}, paletteRows{{/indexed}};

// The files' URL with its last "/", or a function from a file to its URL, as the game last gave it.
let folder = "";

function find(table, name, kind) {
  if (!Object.hasOwn(table, name)) throw new Error(`There is no ${kind} called "${name}".`);
  return table[name];
}

function checkFrame({ frames }, number) {
  if (!Number.isInteger(number) || !frames[number]) {
    throw new Error(`There is no frame called ${number}. They count from 0 to ${frames.length - 1}.`);
  }
}

const findRun = (sprite, tag) => (tag === undefined ? sprite.all : find(sprite.tags, tag, "tag"));
{{#has_parts}}

function checkLength(part, colors, wanted) {
  if (!Array.isArray(colors)) throw new Error(`Part "${part}" takes a list of colours.`);
  if (colors.length !== wanted) {
    const takes = wanted === 1 ? "1 colour" : `${wanted} colours`;
    throw new Error(`Part "${part}" takes ${takes}, not ${colors.length}.`);
  }
}

{{>web/colors.js}}
{{/has_parts}}

{{>web/looks.js}}

{{>web/costume.js}}

/** The URL of a file. A fresh one gets past the browser's cache. */
function locate(file, isFresh) {
  const url = typeof folder === "function" ? folder(file) : folder + encodeURIComponent(file);
  if (!isFresh || /^(data|blob):/.test(url)) return url;
  return `${url}${url.includes("?") ? "&" : "?"}fresh=${Math.random()}`;
}

/** Runs the newest version of this file, and returns the module that it makes. */
async function fetchModule() {
  const src = locate("{{id}}.js", true);
  const script = Object.assign(document.createElement("script"), { src });
  try {
    await new Promise((resolve, reject) => {
      script.onload = resolve;
      script.onerror = () => reject(new Error(`${src} cannot be loaded.`));
      document.head.append(script);
    });
    const fresh = globalThis.{{id}};
    if (fresh.encoding !== module.encoding) {
      throw new Error("The new export has another kind of parts. Load the page again.");
    }
    return fresh;
  } finally {
    script.remove();
    globalThis.{{id}} = module;
  }
}

/** The images that this helper loads: an atlas's own files, or else those of its sheets. */
function listFiles({ atlases, sheets }) {
  const filesOf = (atlas) => atlas.files ?? Object.keys(atlas.places).flatMap((name) => sheets[name]);
  return [...new Set(atlases.flatMap(filesOf))];
}

/** Loads each image of an export, and returns them by their files. */
async function loadFiles(exported, load) {
  const loading = listFiles(exported.data).map(async (file) => [file, await load(file)]);
  return new Map(await Promise.all(loading));
}

let stamps; // what the server last said of the files

/** Reloads if the server says that a file has changed since the last call. Returns whether it did. */
async function reloadIfChanged() {
  const ask = async (file) => {
    const { headers } = await fetch(locate(file), { method: "HEAD", cache: "no-store" });
    return ["etag", "last-modified", "content-length"].map((name) => headers.get(name));
  };
  const now = (await Promise.all(["{{id}}.js", ...listFiles(data)].map(ask))).join();
  const hasChanged = now !== (stamps ?? now);
  stamps = now;
  if (hasChanged) await reload();
  return hasChanged;
}

/** Makes an export the one that all sprites show. */
function takeExport(exported) {
  ({ data, shader } = Object.assign(module, { data: exported.data, shader: exported.shader }));
  places = new Map();
  data.atlases.forEach(({ size, places: corners }, atlas) => {
    for (const [sheet, [left, top]] of Object.entries(corners)) {
      places.set(sheet, { atlas, left, top, width: size[0], height: size[1] });
    }
  });
  looks = new Looks();
{{#indexed}}
  paletteRows = [];
{{/indexed}}
  for (const record of costumes) record.costume.deref()?.renew();
}

const module = {
  encoding: "{{#indexed}}packed{{/indexed}}{{#soft}}soft{{/soft}}{{^has_parts}}plain{{/has_parts}}",
  reload,
  reloadIfChanged,
};
