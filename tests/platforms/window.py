"""Opens the real window, and reads back from OpenGL the game and then the debugger.

Without imgui-bundle, asking for the debugger must say so and do no harm.
"""

import faulthandler
import sys
from importlib.util import find_spec
from tempfile import TemporaryDirectory

import numpy as np
import pyglet

from cart.build.cache import cache_folder
from console.session.options import RunOptions
from console.ui.launch import play
from tests.user_folders import use_private_folders

faulthandler.dump_traceback_later(600, exit=True)  # a window that stops drawing would never close
pyglet.options.shadow_window = False
flips, has_widgets = [], find_spec("imgui_bundle")


def back_buffer(window):
    width, height = window.get_framebuffer_size()
    pixels, gl = np.zeros((height, width, 4), np.uint8), pyglet.gl
    gl.glReadPixels(0, 0, width, height, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels.ctypes.data)
    return pixels[::-1, :, :3]


def watch(host):
    """Looks at each picture just before it is shown, and works the keys."""
    window, key = host._window, pyglet.window.key
    flip = window.flip

    def look():
        flips.append(seen := back_buffer(window))
        if len(flips) == 5:
            at = host.game.layout(window.get_framebuffer_size())
            drawn = host.game.session.machine.render()[:180, :, :3]  # above the notices
            shown = seen[at.y :: at.zoom, at.x :: at.zoom][:180, :320]
            assert drawn.any() and np.array_equal(shown, drawn)
            if sys.platform == "win32":
                assert pyglet.gl.wglext_arb.wglGetSwapIntervalEXT() == 1
                window.draw(0)  # as pyglet does while the window is dragged
                assert len(flips) == 5
            pyglet.clock.schedule_once(
                lambda _: window.dispatch_event("on_key_press", key.F12, 0), 0
            )
        elif host._error and not has_widgets:
            assert not host.game.debugging and "imgui-bundle" in host._error
            window.dispatch_event("on_close")
        elif len(flips) == 10:
            assert host.game.debugging and len(np.unique(seen[:30].reshape(-1, 3), axis=0)) > 10
            window.dispatch_event("on_close")
        flip()

    window.flip = look


with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
    use_private_folders(folder)
    from console.ui.window import Window

    run = Window.run
    Window.run = lambda host, debug: (watch(host), run(host, debug))
    assert play(RunOptions(cart="spin")) == 0 and len(flips) >= (10 if has_widgets else 6)
    assert not list(cache_folder().glob("*")), "the wheel should carry the game already built"
print("The window and the debugger draw." if has_widgets else "It runs without the widgets.")
