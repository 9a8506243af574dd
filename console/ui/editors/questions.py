"""What the editors ask, in a box over everything else."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from imgui_bundle import imgui

from console.ui.debugger import style, widgets
from console.ui.editors.context import EditorContext


@contextmanager
def dialog(heading: str) -> Iterator[None]:
    """Draw it at each redraw until it is answered, and then close the current popup."""
    if not imgui.is_popup_open(heading):
        imgui.open_popup(heading)
    imgui.set_next_window_pos(imgui.get_main_viewport().get_center(), pivot=(0.5, 0.5))
    imgui.set_next_window_size((460, 0))
    imgui.push_style_var(imgui.StyleVar_.window_padding, (18, 16))
    imgui.push_style_var(imgui.StyleVar_.window_rounding, 6)
    imgui.push_style_color(imgui.Col_.modal_window_dim_bg, style.packed((0, 0, 0), 150))
    is_open = imgui.begin_popup_modal(heading, flags=imgui.WindowFlags_.no_decoration)[0]
    widgets.text(heading, style.GOLD)
    yield
    if is_open:
        imgui.end_popup()
    imgui.pop_style_color()
    imgui.pop_style_var(2)


def answers(choices: Sequence[str]) -> str:
    """A row of buttons. Returns the one that is pressed, and Escape presses Cancel."""
    answer = "Cancel" * ("Cancel" in choices and imgui.is_key_pressed(imgui.Key.escape))
    for each in choices:
        answer = each if imgui.button(each, (136, 26)) else answer
        imgui.same_line()
    return answer


def ask(heading: str, words: str, choices: Sequence[str]) -> str:
    """Call it at each redraw until it returns an answer."""
    with dialog(heading):
        widgets.text(words, wrap=True)
        imgui.dummy((0, 6))
        if answer := answers(choices):
            imgui.close_current_popup()
    return answer


def ask_about_conflict(context: EditorContext) -> None:
    project = context.project
    buffer = project.conflicts[0]
    words = (
        f"Another program has changed {buffer.name}, and you have unsaved changes to it. If you "
        "keep yours, theirs is copied to a file beside it. If you take theirs, Undo brings "
        "yours back."
    )
    if partners := ", ".join(each.name for each in project.partners(buffer)):
        words += f" Your unsaved changes to {partners} belong with these, and would go too."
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
