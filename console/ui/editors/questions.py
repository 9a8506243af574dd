"""What the editors ask before work could be lost."""

from collections.abc import Sequence

from imgui_bundle import imgui

from console.ui.debugger import style, widgets
from console.ui.editors.context import EditorContext


def ask(heading: str, words: str, answers: Sequence[str]) -> str:
    """Call it at each redraw until it returns an answer."""
    if not imgui.is_popup_open(heading):
        imgui.open_popup(heading)
    imgui.set_next_window_pos(imgui.get_main_viewport().get_center(), pivot=(0.5, 0.5))
    imgui.set_next_window_size((460, 0))
    imgui.push_style_var(imgui.StyleVar_.window_padding, (18, 16))
    imgui.push_style_var(imgui.StyleVar_.window_rounding, 6)
    imgui.push_style_color(imgui.Col_.modal_window_dim_bg, style.packed((0, 0, 0), 150))
    answer = ""
    if imgui.begin_popup_modal(heading, flags=imgui.WindowFlags_.no_decoration)[0]:
        widgets.text(heading, style.GOLD)
        widgets.text(words, wrap=True)
        imgui.dummy((0, 6))
        for each in answers:
            answer = each if imgui.button(each, (136, 26)) else answer
            imgui.same_line()
        if answer:
            imgui.close_current_popup()
        imgui.end_popup()
    imgui.pop_style_color()
    imgui.pop_style_var(2)
    return answer


def ask_about_conflict(context: EditorContext) -> None:
    project = context.project
    buffer = project.conflicts[0]
    words = (
        f"Another program has changed {buffer.name}, and you have unsaved changes to it. If you "
        "keep yours, theirs is copied to a file beside it. If you take theirs, Undo brings "
        "yours back."
    )
    answer = ask("Two versions", words, ("Keep mine", "Take theirs"))
    if answer == "Take theirs":
        project.take_theirs(buffer)
    elif answer:
        context.attempt(lambda: context.say(f"Theirs is in {project.keep_mine(buffer)}"))


def ask_before_closing(context: EditorContext) -> bool | None:
    """Whether to close, or None until the user has answered."""
    project = context.project
    names = ", ".join(buffer.name for buffer in project.unsaved)
    answer = ask("Save before closing?", f"Not saved: {names}.", ("Save", "Discard", "Cancel"))
    if answer in ("Save", "Discard"):
        return context.attempt(project.save if answer == "Save" else project.discard)
    return False if answer else None
