"""Events that have all come before the first of them is drawn."""

from imgui_bundle import imgui

from console.ui.debugger.input_queue import Button, InputQueue, KeyEvent, Move

Key = imgui.Key


def test_what_is_typed_ahead_of_a_click_is_text_and_a_shortcut_after_it_works():
    context = imgui.create_context()
    imgui.set_current_context(context)
    io, queue = imgui.get_io(), InputQueue()
    io.set_ini_filename("")
    io.display_size, io.config_mac_osx_behaviors = imgui.ImVec2(400, 300), False
    io.backend_flags |= imgui.BackendFlags_.renderer_has_textures
    events = [Move(30, 15), Button(0, True), Button(0, False)]
    for letter in "grab":
        events += [
            KeyEvent(getattr(Key, letter), True),
            letter,
            KeyEvent(getattr(Key, letter), False),
        ]
    events += [KeyEvent(Key.enter, True), KeyEvent(Key.enter, False), KeyEvent(Key.mod_ctrl, True)]
    events += [KeyEvent(Key.r, True), KeyEvent(Key.mod_ctrl, False), KeyEvent(Key.r, False)]
    words, is_open, commands = "", False, []
    for redraw in range(30):
        for event in events * (redraw == 2):
            queue.add(event)
        queue.feed(io)
        imgui.new_frame()
        imgui.set_next_window_pos((0, 0))
        imgui.begin("window", flags=imgui.WindowFlags_.no_decoration)
        if not is_open and (is_open := imgui.button("Rename")):
            imgui.set_keyboard_focus_here()
        if is_open:
            _, words = imgui.input_text("##name", words)
        commands += [io.key_ctrl] * (imgui.is_key_pressed(Key.r) and not io.want_text_input)
        imgui.end()
        imgui.render()
    imgui.destroy_context(context)
    assert (words, commands, queue.is_empty) == ("grab", [True], True)
