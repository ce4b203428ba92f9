// Runs in the page. A stage is one canvas of one target, used as its README says.

globalThis.drawCalls = 0;
for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
  for (const name of ["drawArrays", "drawElements"]) {
    const draw = prototype[name];
    prototype[name] = function (...values) {
      globalThis.drawCalls++;
      return draw.apply(this, values);
    };
  }
}

const toNumber = (tint) => tint.slice(0, 3).reduce((sum, each) => 256 * sum + Math.round(255 * each), 0);

class WebGLStage {
  static count = 0;
  gl = document.createElement("canvas").getContext(WebGLStage.count++ % 2 ? "webgl2" : "webgl", {
    antialias: false,
  });
  renderers = new Map();

  async start() {}

  async load(dye, folder) {
    this.renderers.set(dye, await dye.Renderer.load(this.gl, folder));
  }

  make(dye, name) {
    return new dye.Sprite(name);
  }

  advance(sprite, seconds) {
    sprite.update(seconds);
  }

  draw(dye, size, placed) {
    const { gl } = this;
    const batch = dye.newBatch(this.renderers.get(dye));
    [gl.canvas.width, gl.canvas.height] = size;
    gl.viewport(0, 0, ...size);
    gl.clearColor(0.2, 0.4, 0.6, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
    for (const { sprite, x, y, scale, tint } of placed) {
      if (placed.length > 1) batch.add(sprite, x, y, { scale, tint });
      else this.renderers.get(dye).draw(sprite, x, y, { scale, tint });
    }
    batch.draw();
    batch.clear();
    return gl.canvas;
  }
}

class PixiStage {
  app = new PIXI.Application();

  start(options) {
    return this.app.init({ background: "#336699", preference: "webgl", autoStart: false, ...options });
  }

  load(dye, folder) {
    return dye.load(PIXI, this.app.renderer, folder);
  }

  make(dye, name) {
    return new dye.Sprite(name);
  }

  advance(sprite, seconds) {
    sprite.update(seconds);
  }

  // The stage is only rebuilt for other sprites, so that PixiJS otherwise keeps its batches.
  draw(dye, size, placed) {
    const { stage } = this.app;
    if (placed.some(({ sprite }) => !sprite.parent)) {
      stage.removeChildren();
      for (const { sprite } of placed) stage.addChild(new PIXI.Container()).addChild(sprite);
    }
    for (const { sprite, x, y, scale = 1, tint = [1, 1, 1, 1] } of placed) {
      sprite.parent.position.set(x, y);
      Object.assign(sprite.parent, { scale, alpha: tint[3] });
      sprite.tint = toNumber(tint);
    }
    return this.render(size);
  }

  render(size) {
    this.app.renderer.resize(...size);
    this.app.render();
    return this.app.canvas;
  }
}

class PhaserStage {
  start(options) {
    return new Promise((resolve) => {
      const stage = this;
      const scene = {
        create() {
          stage.scene = this;
          this.game.events.once("postrender", () => resolve(this.game.loop.sleep()));
        },
      };
      const look = { backgroundColor: "#336699", antialiasGL: false, banner: false, ...options };
      this.game = new Phaser.Game({ type: Phaser.WEBGL, ...look, audio: { noAudio: true }, scene });
    });
  }

  runLoader() {
    return new Promise((resolve) => this.scene.load.once("complete", resolve).start());
  }

  load(dye, folder) {
    dye.use(Phaser).preload(this.scene, folder);
    return this.runLoader();
  }

  make(dye, name) {
    return dye.add(this.scene, 0, 0, name);
  }

  advance(sprite, seconds) {
    sprite.preUpdate(0, Math.round(1000 * seconds));
  }

  draw(dye, size, placed) {
    const { scene } = this;
    for (const { sprite } of placed) sprite.parentContainer?.remove(sprite);
    scene.children.removeAll();
    for (const { sprite, x, y, scale = 1, tint = [1, 1, 1, 1] } of placed) {
      sprite.setOrigin(0).setTint(toNumber(tint));
      scene.add.container(x, y, [sprite]).setScale(scale).setAlpha(tint[3]);
    }
    return this.render(size);
  }

  render(size) {
    const { game } = this;
    game.scale.resize(...size);
    game.renderer.preRender();
    game.scene.render(game.renderer);
    game.renderer.postRender();
    return game.canvas;
  }
}

const STAGES = { webgl: WebGLStage, pixi: PixiStage, phaser: PhaserStage };
const helpers = new Map();
let stage, current;

function perform(sprite, [method, ...values]) {
  if (method === "update") return stage.advance(sprite, ...values);
  const result = sprite[method.replace(/_./, (text) => text[1].toUpperCase())](...values);
  return result === sprite ? undefined : result;
}

async function loadHelper(folder, id) {
  if (!helpers.has(folder)) {
    await import(`${location.href}${folder}/${id}.js`);
    await stage.load(globalThis[id], `${folder}/`);
    helpers.set(folder, globalThis[id]);
  }
  return helpers.get(folder);
}

globalThis.start = (kind, options) => {
  helpers.clear();
  stage = new STAGES[kind]();
  return stage.start(options);
};

/** Makes a sprite for each of `items`, which are { name, calls, x, y, scale, tint }. */
globalThis.arrange = async (folder, id, size, items) => {
  const dye = await loadHelper(folder, id);
  const placed = items.map((item) => ({ ...item, sprite: stage.make(dye, item.name || undefined) }));
  current = { dye, size, placed };
  for (const { sprite, calls } of placed) calls.forEach((call) => perform(sprite, call));
};

/** Tries each call on the last sprite, and returns what each has given or thrown. */
globalThis.attempt = (calls) =>
  calls.map((call) => {
    try {
      return perform(current.placed.at(-1).sprite, call);
    } catch (error) {
      return error.message;
    }
  });

globalThis.reloadIfChanged = () => current.dye.reloadIfChanged();

globalThis.photograph = () => {
  globalThis.drawCalls = 0;
  const canvas = stage.draw(current.dye, current.size, current.placed);
  return { png: canvas.toDataURL().split(",")[1], calls: globalThis.drawCalls };
};
