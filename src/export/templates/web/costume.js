// Every costume is known here, so that reload() can renew it, until the game lets go of it.
const costumes = new Set();
const undertaker = new FinalizationRegistry((record) => {
  costumes.delete(record);
  Looks.release(record.look);
});

/** What one sprite shows: its colours, its sheets and its frame. */
class Costume {
  #record = { costume: new WeakRef(this), look: null };
  #choices = new Map(); // by part, the call that last coloured it
  #chosenEffects = new Map();
  #sheets = null;
  #clock = 0;
  #time = 0;
  #run = null;
  #tag;
  steps = [];
  effects = { ...data.effects };
  onChange = null;

  /** The name may be left out for the first sprite. */
  constructor(name = data.first_sprite) {
    this.name = name;
    this.sprite = find(data.sprites, name, "sprite");
    this.frame = this.sprite.first_frame;
    this.setVariant("base");
    costumes.add(this.#record);
    undertaker.register(this, this.#record);
  }

  get look() {
    return (this.#record.look ??= makeLook(this));
  }

  /** The names of the sheets that are drawn, bottom first. */
  get sheets() {
    return (this.#sheets ??= this.sprite.sheets.filter((sheet) => this.shown.has(sheet)));
  }

  /** Lets the look be worked out anew when it is next needed. */
  dropLook() {
    Looks.release(this.#record.look);
    this.#record.look = null;
    this.onChange?.();
  }

  #setRows(page, first, second, amount) {
{{#soft}}
    this.rows.set([first, second, amount, this.sprite.page_anchors[page]], 4 * page);
{{/soft}}
{{^soft}}
    this.rows.set([first, second, amount], 3 * page);
{{/soft}}
  }

  /** Picks every part's colours, and the sheets that the variant shows. */
  setVariant(name) {
    const rows = find(data.variants, name, "variant");
    const shown = this.sprite.shown;
    this.rows = new Float32Array({{page_size}} * rows.length);
    rows.forEach((row, page) => this.#setRows(page, row, row, 0));
    this.variant = name;
    this.own = new Map();
    this.shown = new Set(Object.hasOwn(shown, name) ? shown[name] : shown.base);
    this.#choices = new Map();
    this.#sheets = null;
    this.dropLook();
  }
{{#has_parts}}

  #choose(part, colors, call) {
    if (colors) this.own.set(part, colors);
    else this.own.delete(part);
    this.#choices.set(part, call);
    this.dropLook();
  }

  /** Gives one part another ramp. */
  setRamp(part, ramp) {
    this.fade(part, ramp, ramp, 0);
  }

  /** Mixes two ramps of a part. The amount runs from 0 to 1. */
  fade(part, from, to, amount) {
    const { pages, ramps } = find(data.parts, part, "part");
    const [first, second] = [find(ramps, from, "ramp"), find(ramps, to, "ramp")];
    pages.forEach((page, i) => this.#setRows(page, first[i], second[i], amount));
    this.#choose(part, null, () => this.fade(part, from, to, amount));
  }

  /** Goes round a list of ramps, one further for each whole position. Fractions fade. */
  cycle(part, ramps, position) {
    const step = Math.floor(position);
    const ramp = (index) => ramps.at(index % ramps.length);
    this.fade(part, ramp(step), ramp(step + 1), position - step);
  }
{{/has_parts}}
{{#indexed}}

  /** Gives a part any colours, such as "#3366cc": one for each entry of data.parts[part].base. */
  setColors(part, colors) {
    checkLength(part, colors, find(data.parts, part, "part").base.length);
    const given = [...colors];
    this.#choose(part, given.map(parse), () => this.setColors(part, given));
  }

  /** Turns a part into one colour, and keeps its shading. */
  dye(part, color) {
    const found = find(data.parts, part, "part");
    const { anchors } = this.sprite;
    const anchor = parse(Object.hasOwn(anchors, part) ? anchors[part] : found.anchor);
    this.#choose(part, dyeEntries(found, anchor, parse(color)), () => this.dye(part, color));
  }
{{/indexed}}
{{#soft}}

  /** A painted part has one entry, which is the colour that it is dyed. */
  setColors(part, colors) {
    find(data.parts, part, "part");
    checkLength(part, colors, 1);
    this.dye(part, colors[0]);
  }

  /** Turns a part into one colour, and keeps its shading. */
  dye(part, color) {
    const [page] = find(data.parts, part, "part").pages;
    const [red, green, blue] = confine(parse(color));
    const paint = (red << 16) | (green << 8) | blue;
    this.#setRows(page, paint, paint, 0);
    this.#choose(part, null, () => this.dye(part, color));
  }
{{/soft}}

  /** Shows or hides one sheet, such as a hat. */
  show(sheet, visible) {
    find(data.sheets, sheet, "sheet");
    if (visible) this.shown.add(sheet);
    else this.shown.delete(sheet);
    this.#sheets = null;
    this.onChange?.();
  }

  /** Sets a live effect's value to one number or several. */
  setEffect(name, ...numbers) {
    const { length } = find(data.effects, name, "effect value");
    if (numbers.length !== length) {
      throw new Error(`"${name}" takes ${length} numbers, not ${numbers.length}.`);
    }
    this.effects[name] = numbers;
    this.#chosenEffects.set(name, () => this.setEffect(name, ...numbers));
    this.dropLook();
  }

  /** Stops at one frame. They count from 0. */
  setFrame(number) {
    checkFrame(this.sprite, number);
    [this.frame, this.#run] = [number, null];
    this.onChange?.();
  }

  /** Plays a tag, or without one all frames. What is playing already goes on. */
  play(tag) {
    const run = findRun(this.sprite, tag);
    if (run === this.#run) return;
    [this.#tag, this.#run, this.#time] = [tag, run, 0];
    this.update(0);
  }

  /** Whether frames are being played. A tag with a number of repeats comes to an end. */
  isPlaying() {
    return this.#run !== null;
  }

  /** Lets time pass, for frames and for colours that cycle. */
  update(seconds) {
    // Sums of fractions may fall just short of the moment that they stand for.
    const slack = 1e-6;
    this.#clock += seconds;
    for (let i = 0; i < data.cycles.length; i++) {
      const step = Math.floor((this.#clock + slack) / data.cycles[i].seconds);
      if (step === this.steps[i]) continue;
      this.steps[i] = step;
      this.dropLook();
    }

    const [run, before] = [this.#run, this.frame];
    if (!run) return;
    this.#time += seconds;
    let left = (this.#time + slack) % run.seconds;
    if (run.repeats > 0 && this.#time + slack >= run.repeats * run.seconds) {
      [left, this.#run] = [run.seconds, null];
    }
    for (let i = 0; i < run.frames.length && (i === 0 || left >= 0); i++) {
      this.frame = run.frames[i];
      left -= this.sprite.frames[this.frame].seconds;
    }
    if (this.frame !== before) this.onChange?.();
  }

  /** After a reload, chooses again what the game chose, as far as that still exists. */
  renew() {
    const [old, shown, choices] = [this.sprite, this.shown, this.#choices];
    if (!Object.hasOwn(data.sprites, this.name)) this.name = data.first_sprite;
    this.sprite = data.sprites[this.name];
    this.effects = { ...data.effects };
    this.frame = Math.min(this.frame, this.sprite.frames.length - 1);
    this.#run &&= Object.hasOwn(this.sprite.tags, this.#tag)
      ? this.sprite.tags[this.#tag]
      : this.sprite.all;

    const usual = Object.hasOwn(old.shown, this.variant) ? old.shown[this.variant] : old.shown.base;
    const calls = [...choices.values(), ...this.#chosenEffects.values()];
    for (const sheet of old.sheets) {
      const isShown = shown.has(sheet);
      if (isShown !== usual.includes(sheet)) calls.push(() => this.show(sheet, isShown));
    }
    this.setVariant(Object.hasOwn(data.variants, this.variant) ? this.variant : "base");
    for (const call of calls) {
      try {
        call();
      } catch (error) {
        console.warn(error.message);
      }
    }
  }
}
