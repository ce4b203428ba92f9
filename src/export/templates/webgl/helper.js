// {{signature}} Exporting again replaces this file.
// Load it with a <script> tag, or with `import "./{{id}}.js"`.
globalThis.{{id}} = (() => {
  "use strict";

  {{>web/core.js}}

  {{>web/load-image.js}}

  {{>webgl/renderer.js}}

  {{>webgl/batch.js}}

  /** Takes a new export into the running game. Batches follow when they are next filled. */
  async function reload() {
    const fresh = await fetchModule();
    const images = await loadFiles(fresh, (file) => loadImage(file, true));
    takeExport(fresh);
    for (const renderer of renderers) renderer.renew(images);
  }

  /** Draws many sprites, each in its own colours, in one call: by default with the last renderer. */
  const newBatch = (renderer = renderers.at(-1)) => new Batch(renderer);

  Object.assign(module, { Sprite: Costume, Renderer, newBatch });
  {{>web/exported.js}}
})();
