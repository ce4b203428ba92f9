// A game that was written against the first release. It is never changed.
globalThis.playReleasedGame = async () => {
  await import(`${location.href}art/wardrobe_dye.js`);
  await import(`${location.href}tinted/tinted_dye.js`);
  await import(`${location.href}strip/strip_dye.js`);
  const canvas = Object.assign(document.createElement("canvas"), { width: 400, height: 23 });
  const gl = canvas.getContext("webgl", { antialias: false });
  const renderer = await wardrobe_dye.Renderer.load(gl, "art/");
  const tinter = await tinted_dye.Renderer.load(gl, (file) => `tinted/${file}`);
  const stripper = await strip_dye.Renderer.load(gl, "strip/");

  // The game's own renderer, with the exported fragment shader.
  const own = gl.createProgram();
  const vertex = `attribute vec2 corner; varying vec2 place; varying vec4 tint;
    void main() {
      place = corner;
      tint = vec4(1.0);
      gl_Position = vec4((240.0 + 37.0 * corner.x) / 200.0 - 1.0, 1.0 - 2.0 * corner.y, 0.0, 1.0);
    }`;
  const fragment = await (await fetch("art/wardrobe_dye.frag")).text();
  for (const [type, source] of [[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, fragment]]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(own, shader);
  }
  gl.linkProgram(own);
  const { data } = wardrobe_dye;
  const images = [data.sheets["wardrobe-hat"][0], data.palette].map((file) => {
    return Object.assign(new Image(), { src: `art/${file}` });
  });
  await Promise.all(images.map((image) => image.decode()));

  gl.clearColor(0.2, 0.4, 0.6, 1);
  gl.clear(gl.COLOR_BUFFER_BIT);
  const sprite = new wardrobe_dye.Sprite("wardrobe");
  sprite.setVariant(data.variant_names.find((name) => name === "witch"));
  renderer.draw(sprite, 0, 0);
  sprite.show("wardrobe-hat", false);
  sprite.show("wardrobe-helmet", true);
  renderer.draw(sprite, 40, 0, { scale: 1, tint: [1, 1, 1, 1] });
  sprite.setVariant("witch");
  sprite.fade("hat", "base", "green", 0.25);
  renderer.draw(sprite, 80, 0);
  sprite.cycle("hat", ["green", "base"], 3.25);
  renderer.draw(sprite, 120, 0);
  sprite.setRamp("hat", "base");
  renderer.draw(sprite, 160, 0);
  sprite.setRamp("hat", "green");
  sprite.show("wardrobe-body", false);
  renderer.draw(sprite, 200, 0, { frame: [0, 0, 37, 23] });

  const tinted = new tinted_dye.Sprite();
  tinted.setEffect("colorize_hue", 100);
  tinter.draw(tinted, 280, 0);
  stripper.draw(new strip_dye.Sprite(), 320, 0);

  gl.useProgram(own);
  images.forEach((image, unit) => {
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
    for (const name of ["MIN", "MAG"]) gl.texParameteri(gl.TEXTURE_2D, gl[`TEXTURE_${name}_FILTER`], gl.NEAREST);
    for (const name of ["S", "T"]) gl.texParameteri(gl.TEXTURE_2D, gl[`TEXTURE_WRAP_${name}`], gl.CLAMP_TO_EDGE);
    gl.uniform1i(gl.getUniformLocation(own, ["sheet", "palette"][unit]), unit);
  });
  gl.uniform3fv(gl.getUniformLocation(own, "rows"), sprite.rows);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([0, 0, 1, 0, 0, 1, 1, 1]), gl.STATIC_DRAW);
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  return canvas.toDataURL().split(",")[1];
};
