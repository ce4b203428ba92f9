const canvas = Object.assign(document.createElement("canvas"), { width: 1280, height: 720 });
const gl = document.body.appendChild(canvas).getContext("webgl", { antialias: false });
const renderer = await dye.Renderer.load(gl, folder);
const batch = dye.newBatch();
const [hero, ...crowd] = Array.from({ length: 49 }, () => new dye.Sprite());
for (const sprite of [hero, ...crowd]) sprite.play(tag);
crowd.forEach(dressAtRandom);
crowd.forEach((sprite) => sprite.update(3 * Math.random()));
addControls(hero, hero);

let before;
requestAnimationFrame(function draw(now) {
  for (const sprite of [hero, ...crowd]) sprite.update((now - (before ?? now)) / 1000);
  before = now;
  gl.clear(gl.COLOR_BUFFER_BIT);
  renderer.draw(hero, 20, 60, { scale: {{zoom}} });
  batch.clear();
  crowd.forEach((sprite, i) => {
    const [x, y] = crowdPlace(i);
    batch.add(sprite, x, y + hop(i), { scale: {{crowd_zoom}} });
  });
  batch.draw();
  requestAnimationFrame(draw);
});
