class Batch {
  #vertices = new Float32Array(6 * FLOATS);
  #length = 0;
  #runs = []; // of vertices that share an atlas
  #held = [];
  #renderer;

  constructor(renderer) {
    if (!renderer) throw new Error("A batch needs a renderer. Wait for Renderer.load first.");
    this.#renderer = renderer;
  }

  // What was added before a reload names looks and places that are gone.
  #isStale() {
    return this.#held.length > 0 && this.#held[0].looks !== looks;
  }

  /** Adds a sprite as it looks now. The other arguments are those of Renderer's draw. */
  add(sprite, x, y, { scale = 1, tint = WHITE, frame } = {}) {
    if (this.#isStale()) this.clear();
    const { frames, size } = sprite.sprite;
    const own = frame ? null : frames[sprite.frame];
    const [left, top, width, height] = frame ?? own?.rect ?? [0, 0, ...size];
    const [trimmedLeft, trimmedTop] = own?.offset ?? [0, 0];
    const { look } = sprite;
    look.holders++;
    this.#held.push(look);

    for (const sheet of sprite.sheets) {
      const place = places.get(sheet);
      const { atlas } = place;
      if (this.#runs.at(-1)?.atlas !== atlas) this.#runs.push({ atlas, start: this.#length });
      if (this.#length === this.#vertices.length) {
        const old = this.#vertices;
        this.#vertices = new Float32Array(2 * old.length);
        this.#vertices.set(old);
      }
      for (let i = 0; i < CORNERS.length; i += 2, this.#length += FLOATS) {
        const [vertices, at] = [this.#vertices, this.#length];
        // A frame that reaches past its sheet must not show the next one in the atlas.
        const across = Math.max(0, Math.min(left + CORNERS[i] * width, size[0]));
        const down = Math.max(0, Math.min(top + CORNERS[i + 1] * height, size[1]));
        vertices[at] = x + (trimmedLeft + across - left) * scale;
        vertices[at + 1] = y + (trimmedTop + down - top) * scale;
        vertices[at + 2] = (place.left + across) / place.width;
        vertices[at + 3] = (place.top + down) / place.height;
        for (let channel = 0; channel < 4; channel++) vertices[at + 4 + channel] = tint[channel];
        vertices[at + 8] = look.number;
      }
    }
  }

  draw() {
    if (this.#isStale()) this.clear();
    this.#runs.forEach(({ atlas, start }, i) => {
      const end = this.#runs[i + 1]?.start ?? this.#length;
      this.#renderer.drawVertices(this.#vertices.subarray(start, end), atlas);
    });
  }

  clear() {
    this.#held.forEach(Looks.release);
    [this.#length, this.#runs, this.#held] = [0, [], []];
  }
}
