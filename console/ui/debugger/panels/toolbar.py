"""The buttons and keys that move through time, and the status line."""

from imgui_bundle import imgui

from console.debug import Debugger
from console.debug.queries.stepping import StepKind
from console.ui.debugger import style, widgets
from console.ui.debugger.context import PanelContext

_BACK, _PLAY, _PAUSE = "\uf0d9", "\uf04b", "\uf04c"
_CTRL, _SHIFT = int(imgui.Key.mod_ctrl), int(imgui.Key.mod_shift)
_STEPS: tuple[tuple[StepKind, str, str, int, str], ...] = (
    ("over", "Over", "F10", imgui.Key.f10, "one source line, skipping calls"),
    ("line", "Into", "F11", imgui.Key.f11, "one source line, entering calls"),
    ("out", "Out", "Shift+F11", imgui.Key.f11 | _SHIFT, "out of this routine"),
    ("instruction", "Instruction", "F3", imgui.Key.f3, "one instruction"),
)
_BAR = imgui.WindowFlags_.no_scrollbar | imgui.WindowFlags_.no_saved_settings


def draw_toolbar(context: PanelContext) -> bool:
    """True if the first layout is asked for."""
    begin_bar("toolbar", imgui.Dir.up, imgui.get_frame_height())
    game, session = context.game, context.session
    keys = game.stage.controls.bindings.keys_for
    name = f"{_PLAY} Run  " if session.paused else f"{_PAUSE} Pause"
    way = _two_way(name, "F5", imgui.Key.f5, "Run", "to the last breakpoint")
    if way < 0:
        context.attempt(lambda: session.move(Debugger.continue_back))
    elif way:
        context.error = ""
        game.press("player", "pause")
    way = _two_way("Frame", keys("player", "frame_step"), 0, "Step", "one frame", "N")
    if way < 0 or _pressed(imgui.Key.n | _CTRL):
        context.step("frame", backwards=True)
    elif way:
        session.pause()
        game.press("player", "frame_step")
    for kind, name, key_name, chord, meaning in _STEPS:
        if way := _two_way(name, key_name, chord, "Step", meaning):
            context.step(kind, backwards=way < 0)
    _line_keys(context)

    leave_key = keys("player", "debugger")
    width = (len("Reset layout" + "Play " + leave_key) + 6) * widgets.column_width()
    imgui.same_line(max(imgui.get_window_width() - width, imgui.get_cursor_pos_x()))
    reset = imgui.button("Reset layout")
    imgui.same_line()
    if _button("Play", leave_key):
        context.leaving = True
    end_bar()
    return reset


def draw_status(context: PanelContext) -> None:
    begin_bar("status", imgui.Dir.down, imgui.get_text_line_height() - 2)
    session, (frame, t_state) = context.session, context.debugger.position
    place = (
        f"frame {frame}, T-state {t_state:,}"
        if context.machine.in_frame
        else f"before frame {frame}"
    )
    if context.error:
        news = context.error, style.RED
    elif session.stop and session.stop.text:
        fault = session.stop.reason in ("assertion", "rom_write", "fault")
        news = session.stop.text, style.RED if fault else style.GOLD
    elif session.run_error:
        error = session.run_error.diagnostics[0]
        news = (
            ": ".join(map(str, filter(None, (error.where, error.message, error.detail)))),
            style.RED,
        )
    elif session.paused:
        news = context.debugger.names.where(context.debugger.pc), style.DIM
    else:
        colour = style.RED if context.game.builds.error else style.GREEN
        news = context.game.badge().capitalize() or "Running", colour
    past = "" if context.debugger.is_at_end else "in the past"
    imgui.set_cursor_pos_y(3)
    widgets.line((place, style.TEXT), (past, style.VIOLET), news)
    end_bar()


def _line_keys(context: PanelContext) -> None:
    place = context.debugger.pc if context.cursor is None else context.cursor
    if _pressed(imgui.Key.f9, repeat=False):
        context.toggle_breakpoint(place)
    for backwards in (False, True):
        if _pressed(imgui.Key.f9 | _SHIFT | _CTRL * backwards):
            context.run_to(place, backwards)


def _pressed(chord: int, repeat: bool = True) -> bool:
    flags = imgui.InputFlags_.route_always | imgui.InputFlags_.repeat * repeat
    return bool(chord) and imgui.shortcut(chord, flags)


def _two_way(name: str, key: str, chord: int, verb: str, meaning: str, back_key: str = "") -> int:
    """A button with a backwards half: 1 for forwards, -1 for backwards, or 0."""
    repeat = verb == "Step"
    imgui.push_style_color(imgui.Col_.text, style.VIOLET)
    back = imgui.button(f"{_BACK}##{meaning}", (22, 0))
    imgui.pop_style_color()
    widgets.tip(f"{verb} back {meaning} (Ctrl+{back_key or key})")
    imgui.same_line(0, 1)
    forward = _button(name, key)
    widgets.tip(f"{verb} {meaning}" if repeat else "")
    imgui.same_line(0, 12)
    if back or (chord and _pressed(chord | _CTRL, repeat)):
        return -1
    return int(forward or _pressed(chord, repeat))


def _button(name: str, key: str) -> bool:
    """With its key, dimly."""
    corner, padding = imgui.get_cursor_screen_pos(), imgui.get_style().frame_padding
    pressed = imgui.button(f"{name} {' ' * len(key)}###{key}{name[-1:]}")
    end = imgui.get_item_rect_max().x - padding.x - len(key) * widgets.column_width()
    imgui.get_window_draw_list().add_text((end, corner.y + padding.y), style.DIM, key)
    return pressed


def begin_bar(name: str, side: imgui.Dir, height: float) -> None:
    imgui.push_style_color(imgui.Col_.window_bg, style.NIGHT)
    imgui.internal.begin_viewport_side_bar(name, imgui.get_main_viewport(), side, height + 10, _BAR)


def end_bar() -> None:
    imgui.end()
    imgui.pop_style_color()
