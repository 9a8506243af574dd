"""The mouse, in the window and in the debugger."""

from pathlib import Path

from console import Machine, Pointer
from console.ui.host.mouse import Mouse
from tests.carts import POINTED, write_source
from tests.console.ui.debugger.user import User
from tests.waiting import eventually

WINDOW = (1200, 720)  # with the picture at its top left, three times life size


def test_a_quick_click_has_two_frames_and_a_drag_stays_at_the_edge():
    mouse = Mouse()
    mouse.move(-5, 10)
    mouse.button("left", True)
    assert mouse.latch() is None
    mouse.move(10.9, 20)
    mouse.button("left", True)
    mouse.button("left", False)
    mouse.move(30, 40)
    mouse.button("right", True)
    mouse.move(999, -1)
    assert [mouse.latch() for _ in range(4)] == [
        Pointer(10, 20, left=True),
        Pointer(10, 20),
        Pointer(30, 40, right=True),
        Pointer(319, 0, right=True),
    ]
    mouse.release_all()
    assert mouse.latch() is None


def test_a_game_that_does_not_read_it_records_none_of_it(stage, source):
    game = stage.play(source)
    game.point(300, 300, WINDOW, click=False)
    game.tick(5)
    assert "@" not in game.session.run.recording().text()
    assert game.hides_cursor(is_full_screen=True) and not game.hides_cursor(is_full_screen=False)


def test_a_game_with_its_own_cursor_hides_the_hosts_over_the_picture(stage, tmp_path):
    game = stage.play(write_source(tmp_path, POINTED.replace("POINTER_ON", "POINTER_OWN_CURSOR")))
    game.tick(2)
    for x, is_hidden in ((959, True), (960, False)):
        game.point(x, 300, WINDOW, click=False)
        assert game.hides_cursor(is_full_screen=True) == is_hidden


def test_the_debugger_gives_clicks_to_a_game_that_is_playing(stage, tmp_path, monkeypatch):
    game = stage.play(write_source(tmp_path, POINTED))
    game.tick(2)
    user, history = User(game, monkeypatch), game.session.debugger.history
    try:
        user.click_pixel(50, 60)
        game.session.play_frame()
        assert user.context.pixel[:2] == (50, 60) and history.inputs(2)[2] == Pointer(50, 60)
        game.session.resume()
        user.click_pixel(70, 80)
        game.tick(2)
        assert history.inputs(3)[2] == Pointer(70, 80, left=True)
        assert history.inputs(4)[2] == Pointer(70, 80) and user.context.pixel[:2] == (50, 60)
    finally:
        user.close()


def test_a_real_mouse_reaches_the_game_and_its_recording(desktop, tmp_path):
    source = write_source(tmp_path, POINTED)
    desktop.start("run", source, "--record", "out.replay", cwd=tmp_path)
    desktop.focus()

    def shows(*colour):
        eventually(lambda: tuple(desktop.picture()[10, 10]) == colour)

    desktop.xdotool("mousemove", 302, 600)
    shows(100, 200, 0x80)
    desktop.xdotool("mousedown", 3, "mousemove", 1100, 30)
    shows(319 - 256, 10, 0x82)
    desktop.xdotool("mouseup", 3)
    shows(319 - 256, 10, 0)
    desktop.process.terminate()
    assert desktop.process.wait() == 0
    machine = Machine(source)
    machine.play(tmp_path / "out.replay")
    assert "@ 319,10 right" in Path(tmp_path / "out.replay").read_text()
    assert machine.render()[0, 0, :3].tolist() == [319 - 256, 10, 0]
