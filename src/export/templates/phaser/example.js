class Creator extends Phaser.Scene {
  preload() {
    dye.use(Phaser).preload(this, folder);
  }

  create() {
    const add = (scale) => dye.add(this, 20, 60, name).play(tag).setOrigin(0).setScale(scale);
    const hero = add({{zoom}});
    this.crowd = Array.from({ length: 48 }, () => add({{crowd_zoom}}));
    this.crowd.forEach(dressAtRandom);
    this.crowd.forEach((sprite) => sprite.anims.setProgress(Math.random()));
    addControls(hero, hero.costume);
  }

  update() {
    this.crowd.forEach((sprite, i) => {
      const [x, y] = crowdPlace(i);
      sprite.setPosition(x, y + hop(i));
    });
  }
}

const look = { width: 1280, height: 720, backgroundColor: "#333340", antialiasGL: false };
new Phaser.Game({ type: Phaser.WEBGL, ...look, scene: Creator });
