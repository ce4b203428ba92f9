const VERTEX = `
  attribute vec4 corner; // on the screen, and in the sheet
  attribute vec4 color;
  attribute float number;
  uniform vec2 uResolution;
  varying vec3 place_and_look;
  varying vec4 tint;

  void main() {
      vec2 point = corner.xy / uResolution;
      gl_Position = vec4(2.0 * point.x - 1.0, 1.0 - 2.0 * point.y, 0.0, 1.0);
      ${NUDGE}
      place_and_look = vec3(corner.zw, number);
      tint = color;
  }`;

const fragment = () => `
  precision highp float;
  varying vec3 place_and_look;
  varying vec4 tint;
  ${shader}
  void main() {
      vec4 pixel = dye_pixel(place_and_look.xy, place_and_look.z) * tint;
      gl_FragColor = vec4(pixel.rgb * pixel.a, pixel.a);
  }`;

const ATTRIBUTES = [["corner", 4, 0], ["color", 4, 4], ["number", 1, 8]];
const FLOATS = 9; // of one vertex
const CORNERS = [0, 0, 1, 0, 0, 1, 0, 1, 1, 0, 1, 1];
const WHITE = [1, 1, 1, 1];
const renderers = [];

function link(gl) {
  const program = gl.createProgram();
  for (const [type, source] of [[gl.VERTEX_SHADER, VERTEX], [gl.FRAGMENT_SHADER, fragment()]]) {
    const stage = gl.createShader(type);
    gl.shaderSource(stage, source);
    gl.compileShader(stage);
    if (!gl.getShaderParameter(stage, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(stage));
    gl.attachShader(program, stage);
    gl.deleteShader(stage);
  }
  ATTRIBUTES.forEach(([name], i) => gl.bindAttribLocation(program, i, name));
  gl.linkProgram(program);
  return program;
}

/** Binds a texture for uploads, by which the bytes arrive as they are in the file. */
function bindForUpload(gl, texture) {
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
  gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
}

/** Draws sprites into a WebGL 1 or 2 context. They all share its textures. */
class Renderer {
  #atlases = [];
  #uploaded;
  #single = new Batch(this);

  /** `url` is that of the images with its last "/", or a function from a file to its URL. */
  static async load(gl, url = "") {
    folder = url;
    return new Renderer(gl, await loadFiles(module, loadImage));
  }

  constructor(gl, images) {
    Object.assign(this, { gl, images, program: link(gl) });
    Object.assign(this, { buffer: gl.createBuffer(), looks: gl.createTexture() });
    renderers.push(this);
  }

  /** Takes the images of a new export, by their files. */
  renew(images) {
    const gl = this.gl;
    this.#atlases.splice(0).flat().forEach((plane) => gl.deleteTexture(plane));
    gl.deleteProgram(this.program);
    Object.assign(this, { images, program: link(gl) });
  }

  /** The texture for one plane of an atlas. One that none of its sheets has is a clear pixel. */
  #paste(atlas, plane) {
    const gl = this.gl;
    const [width, height] = plane < atlas.planes ? atlas.size : [1, 1];
    if (Math.max(width, height) > gl.getParameter(gl.MAX_TEXTURE_SIZE)) {
      throw new Error(`A sheet of ${width} x ${height} pixels is more than this device can hold.`);
    }
    const texture = gl.createTexture();
    bindForUpload(gl, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
    for (const [sheet, [left, top]] of Object.entries(atlas.places)) {
      const image = this.images.get(data.sheets[sheet][plane]);
      if (!image) continue;
{{#soft}}
      // Copies that stick out by a pixel give smooth scaling the sheet's own edge to reach into.
      for (const x of [left - 1, left + 1, left]) {
        for (const y of [top - 1, top + 1, top]) {
          if (x < 0 || y < 0 || x + image.width > width || y + image.height > height) continue;
          gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, gl.RGBA, gl.UNSIGNED_BYTE, image);
        }
      }
{{/soft}}
{{^soft}}
      gl.texSubImage2D(gl.TEXTURE_2D, 0, left, top, gl.RGBA, gl.UNSIGNED_BYTE, image);
{{/soft}}
    }
    return texture;
  }

  /**
   * x and y count pixels from the top left. The options are `scale`, `tint` and `frame`, which is
   * [x, y, width, height] in the sheet and stands in for the sprite's own frame.
   */
  draw(sprite, x, y, options) {
    this.#single.add(sprite, x, y, options);
    this.#single.draw();
    this.#single.clear();
  }

  drawVertices(vertices, atlas) {
    const gl = this.gl;
    this.#atlases[atlas] ??= data.samplers.map((_, i) => this.#paste(data.atlases[atlas], i));
    const planes = this.#atlases[atlas];
    const uniform = (name) => gl.getUniformLocation(this.program, name);
    gl.useProgram(this.program);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.uniform2f(uniform("uResolution"), gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.uniform1f(uniform("looks_height"), looks.height);
    gl.uniform2fv(uniform("sheet_size"), data.atlases[atlas].size);

    gl.activeTexture(gl.TEXTURE0 + planes.length);
    gl.uniform1i(uniform("palette"), planes.length);
    gl.bindTexture(gl.TEXTURE_2D, this.looks);
    if (this.#uploaded !== looks.version) {
      const { width, height, bytes } = looks;
      bindForUpload(gl, this.looks);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
      this.#uploaded = looks.version;
    }
    for (let i = planes.length - 1; i >= 0; i--) {
      gl.activeTexture(gl.TEXTURE0 + i);
      gl.uniform1i(uniform(data.samplers[i]), i);
      gl.bindTexture(gl.TEXTURE_2D, planes[i]);
    }

    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffer);
    gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.STREAM_DRAW);
    ATTRIBUTES.forEach(([, size, start], i) => {
      gl.enableVertexAttribArray(i);
      gl.vertexAttribPointer(i, size, gl.FLOAT, false, 4 * FLOATS, 4 * start);
    });
    gl.drawArrays(gl.TRIANGLES, 0, vertices.length / FLOATS);
    for (let i = 1; i < ATTRIBUTES.length; i++) gl.disableVertexAttribArray(i);
  }
}
