/**
 * A look is all the colours and effect values that a sprite has now. The looks in use lie end to
 * end in one texture, and each vertex has a look's number, so that any sprites can share a draw
 * call. Sprites that look alike share a look.
 */
class Looks {
  width = {{look_width}};
  height = 1;
  bytes = new Uint8Array(4 * this.width);
  version = Symbol(); // is replaced whenever the texture must be sent again
  #known = new Map();
  #unused = [];
  #decoder = new TextDecoder("latin1");

  hold(bytes) {
    const key = this.#decoder.decode(bytes);
    if (!this.#known.has(key)) {
      const number = this.#unused.pop() ?? this.#known.size;
      while ((number + 1) * bytes.length > this.bytes.length) {
        const old = this.bytes;
        this.height *= 2;
        this.bytes = new Uint8Array(4 * this.width * this.height);
        this.bytes.set(old);
      }
      this.bytes.set(bytes, number * bytes.length);
      this.version = Symbol();
      this.#known.set(key, { looks: this, key, number, holders: 0 });
    }
    const look = this.#known.get(key);
    look.holders++;
    return look;
  }

  static release(look) {
    if (!look || --look.holders > 0) return;
    look.looks.#known.delete(look.key);
    look.looks.#unused.push(look.number);
  }
}

/** The values of live effects follow the colours, each number in a cell and in 1/65536ths. */
function makeLook(costume) {
  const names = Object.keys(data.effects);
  const bytes = new Uint8ClampedArray(4 * (data.cells + 4 * names.length));
{{#has_parts}}
  writeColors(costume, bytes);
{{/has_parts}}
  const values = new DataView(bytes.buffer, 4 * data.cells);
  names.forEach((name, i) => {
    costume.effects[name].forEach((value, j) => {
      values.setUint32(16 * i + 4 * j, Math.round((value + 32768) * 65536));
    });
  });
  return looks.hold(bytes);
}
