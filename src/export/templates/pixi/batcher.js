const NAME = "{{id}}";

// The vertices are those of PixiJS's own batches, with a look's number where they have a texture's.
const VERTEX = `
  attribute vec2 aPosition, aUV, aTextureIdAndRound;
  attribute vec4 aColor;
  uniform mat3 uProjectionMatrix, uWorldTransformMatrix;
  uniform vec4 uWorldColorAlpha;
  uniform vec2 uResolution;
  varying vec3 place_and_look;
  varying vec4 tint;

  void main() {
      vec2 point = (uProjectionMatrix * uWorldTransformMatrix * vec3(aPosition, 1.0)).xy;
      if (aTextureIdAndRound.x == 1.0) {
          point = floor((point * 0.5 + 0.5) * uResolution + 0.5) / uResolution * 2.0 - 1.0;
      }
      gl_Position = vec4(point, 0.0, 1.0);
      ${NUDGE}
      place_and_look = vec3(aUV, aTextureIdAndRound.y);
      tint = vec4(aColor.rgb * aColor.a, aColor.a) * uWorldColorAlpha;
  }`;

const fragment = () => `precision highp float;
  varying vec3 place_and_look;
  varying vec4 tint;
  ${shader}
  void main() {
      vec4 pixel = dye_pixel(place_and_look.xy, place_and_look.z);
      gl_FragColor = vec4(pixel.rgb * pixel.a, pixel.a) * tint;
  }`;

let looksSource, sentLooks;

/** The texture of all looks, as they are now. */
function updateLooks() {
  const { bytes: resource, width, height, version } = looks;
  const exact = { format: "rgba8unorm", alphaMode: "premultiplied-alpha", scaleMode: "nearest" };
  looksSource ??= new PIXI.BufferImageSource({ resource, width, height, ...exact });
  if (sentLooks !== version) {
    looksSource.resource = resource;
    looksSource.resize(width, height);
    looksSource.update();
    sentLooks = version;
  }
  return looksSource;
}

function newShader(atlas) {
  const uniforms = { looks_height: { value: looks.height, type: "f32" } };
  uniforms.sheet_size = { value: data.atlases[atlas].size, type: "vec2<f32>" };
  [...data.samplers, "palette"].forEach((name, unit) => (uniforms[name] = { value: unit, type: "i32" }));
  const glProgram = PIXI.GlProgram.from({ name: NAME, vertex: VERTEX, fragment: fragment() });
  return new PIXI.Shader({ glProgram, resources: { uniforms } });
}

const planesOf = (atlas) => data.atlases[atlas].files.map((file) => assets.get(file).source);
const firstPlane = ({ atlas }) => assets.get(data.atlases[atlas].files[0]).source;
const batcherNames = [];

/** Gives PixiJS a kind of batch for the sprites of one atlas, and returns its name. */
function addBatcher(atlas) {
  const name = `${NAME}/${atlas}`;
  let program, madeFor;

  PIXI.extensions.add(class extends PIXI.DefaultBatcher {
    static extension = { type: [PIXI.ExtensionType.Batcher], name };
    name = name;

    // This is asked for just before a batch is drawn, when all its looks are known. PixiJS sends
    // the uniforms of a batch's shader only once, so new values need a new shader.
    get shader() {
      updateLooks();
      if (madeFor !== looks.bytes) [program, madeFor] = [newShader(atlas), looks.bytes];
      return program;
    }

    set shader(_) {}

    packQuadAttributes(quad, floats, words, index) {
      super.packQuadAttributes(quad, floats, words, index, quad.look);
    }

    // Each batch has the first plane for its one texture. The others and the looks follow it.
    break(instructions) {
      const first = this.batchIndex;
      super.break(instructions);
      for (const { textures: bound } of this.batches.slice(first, this.batchIndex)) {
        for (const more of [...planesOf(atlas).slice(1), looksSource ?? updateLooks()]) {
          bound.textures[bound.count++] = more;
        }
      }
    }
  });
  return name;
}

/** Hands PixiJS a quad for each sheet that a sprite shows. */
class Pipe {
  constructor(renderer) {
    this.renderer = renderer;
  }

  #newQuad(sprite) {
    const quad = new PIXI.BatchableSprite();
    const texture = { _source: null, uvs: { ...sprite.texture.uvs } };
    return Object.assign(quad, { renderable: sprite, transform: sprite.groupTransform, texture, look: 0 });
  }

  // The sprite's texture may be any that cuts a frame from a picture laid out as the sheets are.
  #aim(sprite) {
    const { costume, quads, visualBounds } = sprite;
    const { uvs, source } = sprite.texture;
    quads.length = costume.sheets.length;
    for (let i = 0; i < quads.length; i++) {
      const quad = (quads[i] ??= this.#newQuad(sprite));
      const place = places.get(costume.sheets[i]);
      const [left, top, own] = [place.left / place.width, place.top / place.height, quad.texture.uvs];
      const [across, down] = [source.pixelWidth / place.width, source.pixelHeight / place.height];
      own.x0 = left + uvs.x0 * across;
      own.x1 = left + uvs.x1 * across;
      own.x2 = left + uvs.x2 * across;
      own.x3 = left + uvs.x3 * across;
      own.y0 = top + uvs.y0 * down;
      own.y1 = top + uvs.y1 * down;
      own.y2 = top + uvs.y2 * down;
      own.y3 = top + uvs.y3 * down;
      quad.texture._source = firstPlane(place);
      quad.batcherName = batcherNames[place.atlas] ??= addBatcher(place.atlas);
      quad.bounds = visualBounds;
      quad.look = costume.look.number;
      quad.roundPixels = this.renderer.roundPixels || sprite.roundPixels ? 1 : 0;
    }
  }

  addRenderable(sprite, instructions) {
    this.#aim(sprite);
    for (const quad of sprite.quads) this.renderer.renderPipes.batch.addToBatch(quad, instructions);
  }

  updateRenderable(sprite) {
    if (sprite.didViewUpdate) this.#aim(sprite);
    for (const quad of sprite.quads) quad._batcher.updateElement(quad);
  }

  /** Whether the batches must be built anew. */
  validateRenderable({ costume, quads }) {
    const hasMoved = (sheet, i) => quads[i].texture._source !== firstPlane(places.get(sheet));
    return quads.length !== costume.sheets.length || costume.sheets.some(hasMoved);
  }

  destroy() {}
}
