// Runs in a page that has PixiJS. Returns the seconds of each round's frames, for both crowds.
globalThis.raceCrowds = async (scale, rounds) => {
  const [COUNT, FRAMES] = [5000, scale < 1 ? 40 : 2];
  const app = new PIXI.Application();
  await app.init({ width: 1280, height: 720, preference: "webgl", autoStart: false });

  // PixiJS's own shader chooses among many textures, which in software would slow the peer down.
  app.renderer.limits.maxBatchableTextures = 1;
  await import(`${location.href}art/witch_dye.js`);
  const dye = await witch_dye.load(PIXI, app.renderer, "art/");
  const picture = await PIXI.Assets.load({ src: "plain.png", data: { scaleMode: "nearest" } });

  const makers = {
    dyed: (i) => new dye.Sprite().dye("hair", (i * 2654435761) % 2 ** 24).dye("robe", (i * 40503) % 2 ** 24),
    plain: () => new PIXI.Sprite(picture),
  };
  const crowds = Object.entries(makers).map(([name, make]) => {
    const children = Array.from({ length: COUNT }, (_, i) => Object.assign(make(i), { scale }));
    return { name, container: new PIXI.Container({ children }), times: [] };
  });

  // Every sprite moves in every frame. Reading a pixel waits until the frame has been drawn.
  const { gl } = app.renderer;
  let frame = 0;
  function draw(container) {
    frame++;
    container.children.forEach((sprite, i) => sprite.position.set((37 * i + frame) % 1232, (53 * i) % 656));
    app.renderer.render(container);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  }

  // The first round compiles the shaders, and is not counted.
  for (let round = 0; round <= rounds; round++) {
    for (const { container, times } of crowds) {
      const start = performance.now();
      for (let i = 0; i < FRAMES; i++) draw(container);
      if (round > 0) times.push((performance.now() - start) / 1000 / FRAMES);
    }
  }
  return Object.fromEntries(crowds.map(({ name, times }) => [name, times]));
};
