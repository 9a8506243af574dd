"""Opens the window for `koma run`, `koma debug` and `koma edit`."""

import signal
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from asm.diagnostics import failure
from cart.progress import Progress
from cart.shell import shell_word
from console.session.options import RunOptions
from console.session.remote import Remote
from console.ui.player.game import Game

if TYPE_CHECKING:
    from console.ui.editors.window import Templates
    from console.ui.window import Window

ProgressBar = Callable[[str], AbstractContextManager[Progress | None]]


def play(
    options: RunOptions,
    debug: bool = False,
    progress_bar: ProgressBar = lambda _: nullcontext(),
    remote: Remote | None = None,
) -> int:
    """Returns the exit status. `progress_bar` shows a build that comes before the window."""
    cart = shell_word(options.cart or "CART")
    _find_display(f"run without one: koma run {cart} --headless --frames 600 --screenshot out.png")
    with progress_bar("Building") as progress:
        game = Game(options.cart, options, progress, remote) if options.cart else None
    if remote and game:
        game.check_playable()

    def make_window() -> "Window":
        from console.ui.window import Window

        return Window(options, game, is_fixed=remote is not None)

    game = _show(make_window, game, debug)
    return game.status if game else 0


def edit(
    project: Path | None, templates: "Templates", options: RunOptions, progress_bar: ProgressBar
) -> None:
    """With no project, the window offers the templates."""
    from console.ui.editors.game import EditedGame

    if not find_spec("imgui_bundle"):
        help = 'with a C++ compiler, pip install "koma80[debugger]" builds it'
        raise failure("the editors need imgui-bundle, which has no wheel here", help=help)
    _find_display("")
    with progress_bar("Building") as progress:
        game = EditedGame(project, options, progress) if project else None

    def make_window() -> "Window":
        from console.ui.editors.window import EditorWindow

        return EditorWindow(options, game, templates)

    _show(make_window, game, debug=False)


def _find_display(help: str) -> None:
    import pyglet

    pyglet.options.debug_gl = False
    pyglet.options.shadow_window = False
    try:
        pyglet.display.get_display()
    except Exception as error:  # each platform has its own, and X11's cannot be imported elsewhere
        raise failure(f"there is no display to open a window on ({error})", help=help) from None


def _show(make_window: Callable[[], "Window"], game: Game | None, debug: bool) -> Game | None:
    """Until the window is closed. Returns the last game that was in it."""
    import pyglet

    window = None
    try:
        try:
            window = make_window()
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
    return game


def _no_opengl(error: BaseException) -> Exception:
    reason = str(error).strip().partition("\n")[0]
    return failure(
        f"cannot open an OpenGL 3.3 window: {reason}",
        help="update the graphics driver (on Debian, libgl1-mesa-dri), or run with --headless",
    )
