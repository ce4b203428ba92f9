// Runs in the page, after stages.js: what only a framework can do with a sprite.

/**
 * Loads the atlas NAME.json with the framework's own loader, and plays a tag or all its frames for a
 * time. With a helper the sprite is one of the helper's, and otherwise an ordinary one.
 */
globalThis.playAtlas = async ({ name, tag, seconds, size, folder, id, calls }) => {
  const dye = folder && (await loadHelper(folder, id));
  let sprite;
  if (stage instanceof PixiStage) {
    const sheet = await PIXI.Assets.load(`${name}.json`);
    const keys = tag ? sheet.data.animations[tag] : Object.keys(sheet.textures);
    const textures = keys.map((key) => ({ texture: sheet.textures[key], time: sheet.data.frames[key].duration }));
    const options = { textures, autoUpdate: false, autoPlay: true };
    sprite = dye ? new dye.AnimatedSprite(undefined, options) : new PIXI.AnimatedSprite(options);
    sprite.update({ deltaTime: 60 * seconds, deltaMS: 1000 * seconds });
  } else {
    if (!stage.scene.textures.exists(name)) {
      stage.scene.load.aseprite(name, `${name}.png`, `${name}.json`);
      await stage.runLoader();
      stage.scene.anims.createFromAseprite(name);
      const listed = Object.entries(stage.scene.cache.json.get(name).frames);
      const frames = listed.map(([frame, { duration }]) => ({ key: name, frame, duration }));
      stage.scene.anims.create({ key: "all", frames });
    }
    sprite = (dye ? stage.make(dye) : stage.scene.add.sprite(0, 0, name)).play({ key: tag ?? "all", repeat: -1 });
    stage.advance(sprite, seconds);
  }
  calls.forEach((call) => perform(sprite, call));
  current = { dye, size, placed: [{ sprite, x: 0, y: 0 }] };
};

const SCENE_SIZE = [320, 120];

/** Each function gives a sprite one of the framework's features, or puts it in a container that has one. */
const PIXI_FEATURES = [
  (sprite) => sprite.anchor.set(0.5, 1),
  (sprite) => sprite.scale.set(-2, 1),
  (sprite) => (sprite.angle = 90),
  (sprite) => (sprite.blendMode = "add"),
  (sprite) => (sprite.visible = false),
  (sprite) => (sprite.filters = [new PIXI.AlphaFilter({ alpha: 0.5 })]),
  (sprite) => sprite.setSize(24, 60),
  (sprite) => (sprite.mask = sprite.addChild(new PIXI.Graphics().rect(2, 3, 6, 12).fill())),
  (sprite) => new PIXI.Container({ children: [sprite], isRenderGroup: true, tint: 0x80ff40 }),
  (sprite) => new PIXI.Container({ children: [sprite] }).cacheAsTexture({ scaleMode: "nearest" }),
];

const PHASER_FEATURES = [
  (sprite) => sprite.setOrigin(0.5, 1),
  (sprite) => sprite.setFlip(true, true).setScale(2, 1),
  (sprite) => sprite.setAngle(90),
  (sprite) => sprite.setBlendMode(Phaser.BlendModes.ADD),
  (sprite) => sprite.setVisible(false),
  (sprite) => sprite.enableFilters().filters.external.addColorMatrix().colorMatrix.negative(),
  (sprite) => sprite.setDisplaySize(24, 60),
  (sprite) => sprite.setCrop(2, 3, 6, 12),
  (sprite) => sprite.setTint(0xff8080, 0xc0c080, 0xc080c0, 0xa0a0a0).setAlpha(0.7),
  (sprite) => sprite.setTint(0x80ff40).setTintMode(Phaser.TintModes.FILL),
];

/**
 * Draws a row of sprites, one for each feature, and under each a plain sprite that comes between
 * them in drawing order. With a helper they are its own. Otherwise all are the picture `baked`.
 */
globalThis.photographFeatures = async ({ baked, folder, id, calls }) => {
  const dye = folder && (await loadHelper(folder, id));
  const makeDyed = () => {
    const sprite = stage.make(dye);
    calls.forEach((call) => perform(sprite, call));
    return sprite;
  };

  if (stage instanceof PixiStage) {
    const texture = await PIXI.Assets.load({ src: baked, data: { scaleMode: "nearest" } });
    stage.app.stage.removeChildren();
    PIXI_FEATURES.forEach((give, i) => {
      const sprite = dye ? makeDyed() : new PIXI.Sprite(texture);
      sprite.position.set(20 + 30 * i, 30);
      give(sprite);
      stage.app.stage.addChild(sprite.parent ?? sprite, new PIXI.Sprite({ texture, x: 20 + 30 * i, y: 95 }));
    });
  } else {
    stage.scene.load.image(baked, baked);
    await stage.runLoader();
    stage.scene.children.removeAll();
    PHASER_FEATURES.forEach((give, i) => {
      const sprite = dye ? makeDyed() : stage.scene.add.sprite(0, 0, baked);
      give(sprite.setOrigin(0).setPosition(20 + 30 * i, 30));
      stage.scene.add.image(20 + 30 * i, 105, baked);
    });
  }
  return stage.render(SCENE_SIZE).toDataURL().split(",")[1];
};

/** What the framework takes for the last sprite's size. */
globalThis.measure = () => {
  const { width, height } = current.placed.at(-1).sprite;
  return [width, height];
};

/** The message with which a helper refuses this stage. */
globalThis.findRefusal = (folder, id) =>
  globalThis.arrange(folder, id, [1, 1], [{ calls: [] }]).catch((error) => error.message);
