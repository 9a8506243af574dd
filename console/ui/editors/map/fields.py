"""Labelled boxes for panels and popups. Each returns a new value as it is typed, or else None."""

from collections.abc import Sequence

from imgui_bundle import imgui

from console.ui.debugger import style, widgets

_LABEL_COLUMNS = 9


def label(name: str) -> None:
    imgui.align_text_to_frame_padding()
    widgets.text(
        name if len(name) <= _LABEL_COLUMNS else name[: _LABEL_COLUMNS - 1] + "…", style.DIM
    )
    widgets.tip(name * (len(name) > _LABEL_COLUMNS))
    imgui.same_line(imgui.get_cursor_pos_x() + (_LABEL_COLUMNS + 1) * widgets.column_width())
    imgui.set_next_item_width(-1)


def words(name: str, value: str, prompt: str = "") -> str | None:
    label(name)
    flags = imgui.InputTextFlags_.auto_select_all
    changed, value = imgui.input_text_with_hint(f"##{name}", prompt, value, flags)
    return value if changed else None


def paragraph(name: str, value: str) -> str | None:
    widgets.text(name, style.DIM)
    size, flags = (-1, 4 * imgui.get_text_line_height() + 8), imgui.InputTextFlags_.word_wrap
    changed, value = imgui.input_text_multiline(f"##{name}", value, size, flags)
    return value if changed else None


def pair(
    name: str, values: Sequence[float], speed: float = 0.5, least: float = -32768
) -> list[float] | None:
    """Only a number that is changed is rounded to what the box shows."""
    label(name)
    flags = imgui.SliderFlags_.always_clamp
    shown = "%.2f" if speed < 0.1 else "%.0f"
    changed, new = imgui.drag_float2(f"##{name}", list(values), speed, least, 32768, shown, flags)
    if not changed:
        return None
    return [
        old if abs(now - old) < 0.004 else round(now, 2)
        for old, now in zip(values, new, strict=True)
    ]
