"""A quad drawn through a pair of shaders, in OpenGL ES with no window."""

import os

import numpy as np

os.environ["PYOPENGL_PLATFORM"] = "egl"
os.environ["EGL_PLATFORM"] = "surfaceless"

from OpenGL import EGL  # noqa: E402
from OpenGL import GLES3 as gl  # noqa: E402

from gallery import BACKGROUND  # noqa: E402

CORNERS = np.array([[0, 0], [1, 0], [0, 1], [1, 1]], np.float32)


class Screen:
    """Row 0 of a texture is at v = 0, and row 0 of a screenshot at y = -1."""

    def __init__(self):
        display = EGL.eglGetDisplay(EGL.EGL_DEFAULT_DISPLAY)
        EGL.eglInitialize(display, None, None)
        version = (EGL.EGLint * 3)(EGL.EGL_CONTEXT_CLIENT_VERSION, 3, EGL.EGL_NONE)
        context = EGL.eglCreateContext(display, EGL.EGLConfig(), EGL.EGL_NO_CONTEXT, version)
        EGL.eglMakeCurrent(display, EGL.EGL_NO_SURFACE, EGL.EGL_NO_SURFACE, context)
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, gl.glGenFramebuffers(1))
        gl.glBindRenderbuffer(gl.GL_RENDERBUFFER, target := gl.glGenRenderbuffers(1))
        gl.glFramebufferRenderbuffer(
            gl.GL_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, gl.GL_RENDERBUFFER, target
        )
        gl.glEnable(gl.GL_BLEND)
        self.programs = {}

    def clear(self, size, color=np.array(BACKGROUND) / 255, srgb=False):
        self.size = size
        form = gl.GL_SRGB8_ALPHA8 if srgb else gl.GL_RGBA8
        gl.glRenderbufferStorage(gl.GL_RENDERBUFFER, form, *size)
        gl.glViewport(0, 0, *size)
        gl.glClearColor(*color, 1)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)

    def use(self, vertex, fragment):
        if (vertex, fragment) not in self.programs:
            program = self.programs[vertex, fragment] = gl.glCreateProgram()
            for kind, source in (gl.GL_VERTEX_SHADER, vertex), (gl.GL_FRAGMENT_SHADER, fragment):
                shader = gl.glCreateShader(kind)
                gl.glShaderSource(shader, [source])
                gl.glCompileShader(shader)
                gl.glAttachShader(program, shader)
                assert gl.glGetShaderiv(shader, gl.GL_COMPILE_STATUS), gl.glGetShaderInfoLog(shader)
            gl.glLinkProgram(program)
        self.program = self.programs[vertex, fragment]
        self.units = {}
        gl.glUseProgram(self.program)

    def locate(self, name):
        location = gl.glGetUniformLocation(self.program, name)
        assert location >= 0, f"the shader has no uniform {name}"
        return location

    def send(self, name, numbers, size=None):
        """`size` is that of an array's items."""
        numbers = np.array(numbers, np.float32).ravel()
        size = size or len(numbers)
        getattr(gl, f"glUniform{size}fv")(self.locate(name), len(numbers) // size, numbers)

    def send_projection(self, name):
        """From pixels to the screen."""
        matrix = np.diag(np.array([2 / self.size[0], 2 / self.size[1], 1, 1], np.float32))
        matrix[3, :2] = -1
        gl.glUniformMatrix4fv(self.locate(name), 1, False, matrix)

    def bind(self, name, pixels, smooth=False, srgb=False):
        unit = self.units.setdefault(name, len(self.units))
        height, width = pixels.shape[:2]
        form = gl.GL_SRGB8_ALPHA8 if srgb else gl.GL_RGBA8
        data = np.ascontiguousarray(pixels, np.uint8)
        flat = gl.GL_TEXTURE_2D

        gl.glActiveTexture(gl.GL_TEXTURE0 + unit)
        gl.glBindTexture(flat, unit + 1)
        gl.glTexImage2D(flat, 0, form, width, height, 0, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, data)
        for key in gl.GL_TEXTURE_MIN_FILTER, gl.GL_TEXTURE_MAG_FILTER:
            gl.glTexParameteri(flat, key, gl.GL_LINEAR if smooth else gl.GL_NEAREST)
        for key in gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T:
            gl.glTexParameteri(flat, key, gl.GL_CLAMP_TO_EDGE)
        gl.glUniform1i(self.locate(name), unit)

    def draw(self, premultiplied, **attributes):
        """An attribute has a row for each of CORNERS, or one value for all."""
        gl.glBlendFunc(gl.GL_ONE if premultiplied else gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA)
        arrays = {
            gl.glGetAttribLocation(self.program, name): np.ones((4, 1), np.float32)
            * np.array(value, np.float32)
            for name, value in attributes.items()
        }
        for location, array in arrays.items():
            gl.glEnableVertexAttribArray(location)
            gl.glVertexAttribPointer(location, array.shape[1], gl.GL_FLOAT, False, 0, array)
        gl.glDrawArrays(gl.GL_TRIANGLE_STRIP, 0, 4)
        for location in arrays:
            gl.glDisableVertexAttribArray(location)

    def read(self):
        pixels = np.zeros((self.size[1], self.size[0], 4), np.uint8)
        gl.glReadPixels(0, 0, *self.size, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels)
        return pixels


def read_look(width, height, bytes):
    """The texture that a helper has made of a sprite's own colours."""
    return np.pad(bytes, (0, 4 * width * height - len(bytes))).reshape(height, width, 4)
