const app = new PIXI.Application();
await app.init({ width: 1280, height: 720, background: "#333340", preference: "webgl" });
document.body.append(app.canvas);
await dye.load(PIXI, app.renderer, folder);

const hero = new dye.Sprite(name, { x: 20, y: 60, scale: {{zoom}} });
const crowd = Array.from({ length: 48 }, () => new dye.Sprite(name, { scale: {{crowd_zoom}} }));
app.stage.addChild(hero, ...crowd);
for (const sprite of [hero, ...crowd]) sprite.play(tag);
crowd.forEach(dressAtRandom);
crowd.forEach((sprite) => sprite.update(3 * Math.random()));
addControls(hero, hero.costume);

app.ticker.add((ticker) => {
  for (const sprite of [hero, ...crowd]) sprite.update(ticker.deltaMS / 1000);
  crowd.forEach((sprite, i) => {
    const [x, y] = crowdPlace(i);
    sprite.position.set(x, y + hop(i));
  });
});
