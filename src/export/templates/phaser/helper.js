// {{signature}} Exporting again replaces this file.
// Load it with a <script> tag, or with `import "./{{id}}.js"`.
globalThis.{{id}} = (() => {
  "use strict";

  {{>web/core.js}}

  {{>web/forward.js}}

  {{>web/load-image.js}}

  const NAME = "{{id}}";
  const handlers = new Map(); // by game
  const keyOf = (file) => `${NAME}/${file}`;
  let Phaser, Handler;

  // Phaser keeps textures, animations and shaders by name. After a reload, those that have changed
  // need new names, so each name has a number for what it stands for.
  const numbers = new Map();
  const numberOf = (text) => numbers.get(text) ?? numbers.set(text, numbers.size).get(text);

  {{>phaser/handler.js}}

  /** Queues the images in a scene's loader. Call it in preload, with the URL of this folder. */
  function preload(scene, url = "") {
    folder = url;
    if (handlers.has(scene.game)) return;
    for (const file of listFiles(data)) scene.load.image(keyOf(file), locate(file));
  }

  /** A game's batch. It takes the images over from Phaser when the first sprite is made. */
  function handlerOf({ game, textures }) {
    if (!handlers.has(game)) {
      if (!game.renderer.gl) throw new Error("This needs a game of the type Phaser.WEBGL.");
      const files = listFiles(data);
      if (!files.every((file) => textures.exists(keyOf(file)))) {
        throw new Error(`The images of ${NAME} are not loaded. Call ${NAME}.preload in the scene's preload.`);
      }
      const images = files.map((file) => [file, textures.get(keyOf(file)).getSourceImage()]);
      handlers.set(game, new Handler(game.renderer.renderNodes));
      handlers.get(game).take(new Map(images));
      files.forEach((file) => textures.remove(keyOf(file)));
      game.events.once("destroy", () => handlers.delete(game));
    }
    return handlers.get(game);
  }

  /** The key of a texture with a sprite's frames. It has no pixels, and only says where to look. */
  function textureOf(scene, name) {
    const sprite = find(data.sprites, name, "sprite");
    const layout = () => JSON.stringify([sprite.size, sprite.frames, sprite.tags, sprite.all]);
    const key = (sprite.texture_key ??= `${NAME}/${numberOf(layout())}/${name}`);
    if (!scene.textures.exists(key)) {
      const texture = scene.textures.addUint8Array(key, new Uint8Array(4), 1, 1);
      texture.source[0].updateSize(...sprite.size);
      texture.get("__BASE").setSize(...sprite.size);
      sprite.frames.forEach(({ rect, offset, size }, number) => {
        texture.add(number, 0, ...rect).setTrim(...size, ...offset, rect[2], rect[3]);
      });
      texture.firstFrame = sprite.first_frame < 0 ? "__BASE" : sprite.first_frame;
    }
    return key;
  }

  /** The key of one of the game's animations that plays a tag, or without one all frames. */
  function animation(scene, tag, name = data.first_sprite) {
    const [sprite, texture] = [find(data.sprites, name, "sprite"), textureOf(scene, name)];
    const run = findRun(sprite, tag);
    const key = tag === undefined ? texture : `${texture}/${tag}`;
    if (!scene.anims.exists(key)) {
      const frames = run.frames.map((frame) => {
        return { key: texture, frame, duration: Math.round(1000 * sprite.frames[frame].seconds) };
      });
      scene.anims.create({ key, frames, repeat: run.repeats - 1 });
    }
    return key;
  }

  function defineSprite() {
    /** The sprite's name may be left out for the first one. Its frames count from 0. */
    class Sprite extends Phaser.GameObjects.Sprite {
      #own; // the key of the helper's texture
      #tag;

      constructor(scene, x, y, name) {
        const [costume, handler] = [new Costume(name), handlerOf(scene)];
        super(scene, x, y, textureOf(scene, costume.name));
        [this.costume, this.#own] = [costume, this.texture.key];
        this.setRenderNodeRole("BatchHandler", handler);
        costume.onChange = () => this.#followReload();
        this.once("destroy", () => Object.assign(costume, { onChange: null }).dropLook());
      }

      #followReload() {
        const [old, { tags, frames }] = [this.#own, this.costume.sprite];
        this.#own = textureOf(this.scene, this.costume.name);
        if (this.#own === old || this.texture.key !== old) return;
        const wasPlaying = this.anims.isPlaying;
        this.setTexture(this.#own, this.frame.name < frames.length ? this.frame.name : undefined);
        if (wasPlaying) this.play(Object.hasOwn(tags, this.#tag) ? this.#tag : undefined);
      }

      /** Stops at one of the sprite's frames. With another texture it is Phaser's own method. */
      setFrame(frame, ...more) {
        if (Number.isInteger(frame) && this.costume && this.texture.key === this.#own) {
          checkFrame(this.costume.sprite, frame);
          this.anims.stop();
        }
        return super.setFrame(frame, ...more);
      }

      /** Plays a tag, all frames, or any animation of the game. A tag that is playing goes on. */
      play(key, ignoreIfPlaying) {
        const isTag = key === undefined || Object.hasOwn(this.costume.sprite.tags, key);
        const isOther = typeof key === "object" || this.anims.exists(key) || this.scene.anims.exists(key);
        if (isOther && !isTag) return super.play(key, ignoreIfPlaying);
        const own = animation(this.scene, key, this.costume.name);
        this.#tag = key;
        return super.play(own, ignoreIfPlaying ?? true);
      }

      isPlaying() {
        return this.anims.isPlaying;
      }

      preUpdate(time, delta) {
        super.preUpdate(time, delta);
        this.costume.update(delta / 1000);
      }

      // Phaser calls this without a `this`.
      renderWebGL(renderer, sprite, ...more) {
        sprite.customRenderNodes.BatchHandler.sprite = sprite;
        Phaser.GameObjects.Sprite.prototype.renderWebGL(renderer, sprite, ...more);
      }
    }
    forward(Sprite);
    return Sprite;
  }

  /** Takes the Phaser module, and returns this one with its Sprite. */
  function use(phaser) {
    if (!phaser?.Renderer?.WebGL?.RenderNodes) throw new Error("This needs Phaser 4.");
    Phaser = phaser;
    Handler ??= defineHandler();
    module.Sprite ??= defineSprite();
    return module;
  }

  /** Makes a sprite and adds it to the scene. */
  const add = (scene, x, y, name) => scene.add.existing(new module.Sprite(scene, x, y, name));

  /** Takes a new export into the running game. */
  async function reload() {
    const fresh = await fetchModule();
    const images = await loadFiles(fresh, (file) => loadImage(file, true));
    takeExport(fresh);
    for (const handler of handlers.values()) handler.take(images);
  }

  Object.assign(module, { use, preload, add, animation });
  {{>web/exported.js}}
})();
