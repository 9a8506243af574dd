"""Puts pictures on the window with OpenGL, pixel for pixel."""

import ctypes
from collections.abc import Sequence

import numpy as np
from pyglet import gl
from pyglet.graphics.shader import Shader, ShaderProgram

from console.ui.host.theme import Picture, Placed, Size, changed_part

# A strip of two triangles that covers the viewport.
_VERTEX = """#version 330 core
out vec2 uv;
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    uv = vec2(corner.x, 1.0 - corner.y);
    gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
}"""
_FRAGMENT = """#version 330 core
in vec2 uv;
out vec4 colour;
uniform sampler2D picture;
void main() { colour = texture(picture, uv); }"""


class Texture:
    """A picture on the graphics card, which is sent only what differs in the next array."""

    def __init__(self) -> None:
        name = gl.GLuint()
        gl.glGenTextures(1, ctypes.byref(name))
        self.id = name.value
        self._picture: Picture | None = None
        gl.glBindTexture(gl.GL_TEXTURE_2D, self.id)
        for option in (gl.GL_TEXTURE_MIN_FILTER, gl.GL_TEXTURE_MAG_FILTER):
            gl.glTexParameteri(gl.GL_TEXTURE_2D, option, gl.GL_NEAREST)

    def bind(self, picture: Picture) -> None:
        gl.glBindTexture(gl.GL_TEXTURE_2D, self.id)
        if picture is self._picture:
            return
        old, self._picture = self._picture, picture
        if old is None or old.shape != picture.shape:
            (height, width), pixels = picture.shape[:2], np.ascontiguousarray(picture)
            source = gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels.ctypes.data
            gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, gl.GL_RGBA8, width, height, 0, *source)
        elif part := changed_part(old, picture):
            (height, width), pixels = picture[part].shape[:2], np.ascontiguousarray(picture[part])
            source = gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels.ctypes.data
            x, y = part[1].start, part[0].start
            gl.glTexSubImage2D(gl.GL_TEXTURE_2D, 0, x, y, width, height, *source)


class Compositor:
    def __init__(self) -> None:
        self._program = ShaderProgram(Shader(_VERTEX, "vertex"), Shader(_FRAGMENT, "fragment"))
        self._no_vertices = gl.GLuint()
        gl.glGenVertexArrays(1, ctypes.byref(self._no_vertices))
        self._textures: list[Texture] = []

    def draw(self, pictures: Sequence[Placed], window: Size) -> None:
        """Back to front."""
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFuncSeparate(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA, gl.GL_ZERO, gl.GL_ONE)
        gl.glBindVertexArray(self._no_vertices)
        self._program.use()
        self._textures += [Texture() for _ in pictures[len(self._textures) :]]
        for placed, texture in zip(pictures, self._textures, strict=False):
            height, width = (side * placed.zoom for side in placed.picture.shape[:2])
            texture.bind(placed.picture)
            gl.glViewport(placed.x, window[1] - placed.y - height, width, height)
            gl.glDrawArrays(gl.GL_TRIANGLE_STRIP, 0, 4)
        self._program.stop()
