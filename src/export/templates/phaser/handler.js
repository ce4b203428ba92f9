/** Phaser's own batch of quads, with a look's number where its vertices have a texture's. */
function defineHandler() {
  const { BatchHandlerQuad } = Phaser.Renderer.WebGL.RenderNodes;
  const usual = BatchHandlerQuad.prototype.defaultConfig.shaderAdditions;
  const shaderAdditions = usual.filter(({ tags }) => /TINT|ALPHA_DISCARD/.test(tags?.join()));
  const options = { multiTexturing: false, lighting: null, smoothPixelArt: false };

  return class extends BatchHandlerQuad {
    atlases = []; // for each, the textures of its planes
    atlas = 0; // the one that the waiting quads are from
    sprite = null; // the one that is being drawn

    constructor(manager) {
      super(manager, { name: NAME, shaderName: NAME, shaderAdditions });
      this.looks = this.#upload(null, looks.bytes, looks);
    }

    // The bytes must arrive as they are, and Phaser's own textures are premultiplied and flipped.
    #upload(texture, pixels, { width, height }) {
      const { renderer } = this.manager;
      const { CLAMP_TO_EDGE: edge, RGBA, NEAREST: filter } = renderer.gl;
      texture?.update(pixels, width, height, false, edge, edge, filter, filter, RGBA);
      return texture ?? renderer.createTexture2D(
        0, filter, filter, edge, edge, RGBA, pixels, width, height, false, false, false);
    }

    /** Takes an export's images by their files, and the shader that goes with them. */
    take(images) {
      const { programManager, manager } = this;
      const upload = (image) => this.#upload(null, image, image);
      this.atlases.flat().forEach((plane) => manager.renderer.deleteTexture(plane));
      this.atlases = data.atlases.map(({ files }) => files.map((file) => upload(images.get(file))));

      const fragmentProcess = `
        vec4 fragColor = dye_pixel(outTexCoord, outTexDatum);
        fragColor.rgb *= fragColor.a;`;
      programManager.removeAddition(this.addition?.name);
      const additions = { vertexProcess: NUDGE, fragmentHeader: shader, fragmentProcess };
      this.addition = { name: `Dye${numberOf(shader)}`, additions };
      programManager.addAddition(this.addition, 0);
      [...data.samplers, "palette"].forEach((name, unit) => programManager.setUniform(name, unit));
    }

    // The sprite's frame may be any that is cut from a picture laid out as the sheets are.
    batch(context, _, x0, y0, x1, y1, x2, y2, x3, y3, u, v, across, down, mode, a, b, c, d, __, ...tints) {
      const { costume, frame: { source } } = this.sprite;
      for (const sheet of costume.sheets) {
        const { atlas, left, top, width, height } = places.get(sheet);
        if (atlas !== this.atlas) this.run(context);
        this.atlas = atlas;
        super.batch(context, null, x0, y0, x1, y1, x2, y2, x3, y3,
          (left + u * source.width) / width, (top + (1 - v) * source.height) / height,
          (across * source.width) / width, (-down * source.height) / height,
          mode, a, b, c, d, options, ...tints);
      }
    }

    batchTextures() {
      const entry = this.currentBatchEntry;
      if (entry.unit === 0) entry.unit = entry.texture.push(...this.atlases[this.atlas], this.looks);
      return this.sprite.costume.look.number;
    }

    // Phaser would put its own way to read that many textures into the shader.
    finalizeTextureCount() {}

    setupUniforms(context) {
      super.setupUniforms(context);
      if (this.uploaded !== looks.version) this.#upload(this.looks, looks.bytes, looks);
      this.uploaded = looks.version;
      this.programManager.setUniform("looks_height", looks.height);
      this.programManager.setUniform("sheet_size", data.atlases[this.atlas].size);
    }
  };
}
