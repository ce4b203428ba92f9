/** Gives a framework's sprite class these methods of its costume. Those that set return the sprite. */
function forward(Class, ...more) {
  const names = ["setVariant", "setRamp", "fade", "cycle", "setColors", "dye", "show", "setEffect"];
  for (const name of [...names, ...more].filter((each) => each in Costume.prototype)) {
    Class.prototype[name] = function (...values) {
      return this.costume[name](...values) ?? this;
    };
  }
}
