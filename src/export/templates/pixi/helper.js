// {{signature}} Exporting again replaces this file.
// Load it with a <script> tag, or with `import "./{{id}}.js"`.
globalThis.{{id}} = (() => {
  "use strict";

  {{>web/core.js}}

  {{>web/forward.js}}

  let PIXI;
  let assets; // by file, each { src, source }
  const textures = new Map();

  {{>pixi/batcher.js}}

  /**
   * Loads an image with its bytes as they are, where PixiJS would premultiply them. The mark after
   * the URL keeps it apart from any copy that was loaded before.
   */
  async function loadAsset(file, isFresh) {
    const src = `${locate(file, isFresh)}#${NAME}${isFresh ? Math.random() : ""}`;
    const exact = { alphaMode: "premultiplied-alpha", resolution: 1, scaleMode: "nearest" };
    const { source } = await PIXI.Assets.load({ src, parser: "texture", data: exact });
    return { src, source };
  }

  /** A sprite's frames, and at -1 its whole sheet. They have no pixels, and only say where to look. */
  function texturesOf(name) {
    if (!textures.has(name)) {
      const { size: [width, height], frames } = find(data.sprites, name, "sprite");
      const source = new PIXI.TextureSource({ width, height, resolution: 1 });
      const cut = frames.map(({ rect, offset, size }) => new PIXI.Texture({
        source,
        frame: new PIXI.Rectangle(...rect),
        orig: new PIXI.Rectangle(0, 0, ...size),
        trim: new PIXI.Rectangle(...offset, rect[2], rect[3]),
      }));
      textures.set(name, Object.assign(cut, { [-1]: new PIXI.Texture({ source }) }));
    }
    return textures.get(name);
  }

  /** The frames of a tag, or without one all frames, as an AnimatedSprite takes them. */
  function animation(tag, name = data.first_sprite) {
    const sprite = find(data.sprites, name, "sprite");
    return findRun(sprite, tag).frames.map((number) => ({
      texture: texturesOf(name)[number],
      time: 1000 * sprite.frames[number].seconds,
    }));
  }

  function dress(sprite, costume, onChange) {
    Object.assign(sprite, { costume, renderPipeId: NAME, quads: [] });
    costume.onChange = onChange;
    sprite.once("destroyed", () => Object.assign(costume, { onChange: null }).dropLook());
  }

  function defineSprites() {
    /** Takes a sprite's name, which may be left out for the first, and any options of a Sprite. */
    class Sprite extends PIXI.Sprite {
      constructor(name, options) {
        const costume = new Costume(name);
        let own = texturesOf(costume.name)[costume.frame];
        super({ texture: own, ...options });

        // A texture that the game has set stays until the helper moves to another frame.
        let frame = costume.frame;
        dress(this, costume, () => {
          const next = texturesOf(costume.name)[costume.frame];
          if (frame !== costume.frame || this.texture === own) this.texture = next;
          [own, frame] = [next, costume.frame];
          this.onViewUpdate();
        });
      }
    }
    forward(Sprite, "setFrame", "play", "isPlaying", "update");

    /** The same for an AnimatedSprite, which by default has all of the sprite's frames. */
    class AnimatedSprite extends PIXI.AnimatedSprite {
      constructor(name, options) {
        const costume = new Costume(name);
        super({ ...options, textures: options?.textures ?? animation(undefined, costume.name) });
        dress(this, costume, () => this.onViewUpdate());
      }

      update(ticker) {
        this.costume.update(ticker.deltaMS / 1000);
        super.update(ticker);
      }
    }
    forward(AnimatedSprite);
    return { Sprite, AnimatedSprite };
  }

  /** Takes the PixiJS module, the application's renderer, and the URL of this folder. */
  async function load(pixi, renderer, url = "") {
    if (!pixi?.Batcher || renderer?.type !== pixi.RendererType.WEBGL) {
      throw new Error('This needs PixiJS 8, and the renderer of an application with preference: "webgl".');
    }
    [PIXI, folder] = [pixi, url];
    assets ??= await loadFiles(module, loadAsset);
    if (!module.Sprite) Object.assign(module, defineSprites());
    renderer.renderPipes[NAME] = new Pipe(renderer);
    return module;
  }

  /** Takes a new export into the running game. */
  async function reload() {
    const fresh = await fetchModule();
    const loaded = await loadFiles(fresh, (file) => loadAsset(file, true));
    const old = [...assets.values()].map(({ src }) => src);
    assets = loaded;
    textures.clear();
    takeExport(fresh);
    await PIXI.Assets.unload(old);
  }

  Object.assign(module, { load, animation });
  {{>web/exported.js}}
})();
