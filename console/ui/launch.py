"""Opens the window for `koma run` and `koma debug`."""

import signal
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

from asm.diagnostics import failure
from cart.progress import Progress
from cart.shell import shell_word
from console.session.options import RunOptions
from console.session.remote import Remote
from console.ui.player.game import Game


def play(
    options: RunOptions,
    debug: bool = False,
    progress_bar: Callable[[str], AbstractContextManager[Progress | None]] = lambda _: (
        nullcontext()
    ),
    remote: Remote | None = None,
) -> int:
    """Returns the exit status. `progress_bar` shows a build that comes before the window."""
    import pyglet

    pyglet.options.debug_gl = False
    pyglet.options.shadow_window = False
    try:
        pyglet.display.get_display()
    except Exception as error:  # each platform has its own, and X11's cannot be imported elsewhere
        cart = shell_word(options.cart or "CART")
        raise failure(
            f"there is no display to open a window on ({error})",
            help=f"run without one: koma run {cart} --headless --frames 600 --screenshot out.png",
        ) from None

    with progress_bar("Building") as progress:
        game = Game(options.cart, options, progress, remote) if options.cart else None
    if remote and game:
        game.check_playable()
    window = None
    try:
        try:
            from console.ui.window import Window

            window = Window(options, game, is_fixed=remote is not None)
        except ImportError as error:
            raise _no_opengl(error) from None
        except (
            pyglet.window.WindowException,
            pyglet.gl.ContextException,
            pyglet.gl.lib.MissingFunctionException,
            pyglet.graphics.shader.ShaderException,
        ) as error:
            raise _no_opengl(error) from None
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), window.quit)
        window.run(debug)
    finally:
        if game := window.game if window else game:
            game.close()
    return game.status if game else 0


def _no_opengl(error: BaseException) -> Exception:
    reason = str(error).strip().partition("\n")[0]
    return failure(
        f"cannot open an OpenGL 3.3 window: {reason}",
        help="update the graphics driver (on Debian, libgl1-mesa-dri), or run with --headless",
    )
