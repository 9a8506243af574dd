"""`koma edit` in a real window of 1,280 x 720, whose OpenGL is llvmpipe: the CPU draws it all."""

import json
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from console.documents.project import AssetName
from console.session.options import RunOptions
from tests.benchmarks import bench_edit, bench_edit_maps
from tests.benchmarks.harness import FRAME_MS, Row
from tests.console.ui.desktop import Desktop

MOVES = 30
WORK = {"sheet": "painting a 1,024 x 1,024 sheet", "crypt": "painting a 512 x 512 map"}


def rows():
    desktop = Desktop("1280x720")
    try:
        for name, work in WORK.items():
            command = [sys.executable, "-m", __name__, name]
            output = subprocess.check_output(command, env=desktop.environment, text=True)
            panels, calls, drawing, commands, sent = json.loads(output)
            yield Row(f"The window's frame, {work}", "ms", panels + calls, target=FRAME_MS)
            yield Row("Of that, its calls to OpenGL", "ms", calls)
            yield Row("Its draw calls", "", commands)
            yield Row("Its uploads, beside a still game", "KiB", sent / 1024)
            yield Row("The work of a graphics card, as llvmpipe does it", "ms", drawing)
    finally:
        desktop.close()


def measure(name, folder):
    """The means of a frame. llvmpipe's own threads stand for the graphics card."""
    import pyglet

    pyglet.options.debug_gl = pyglet.options.shadow_window = False
    from imgui_bundle import imgui
    from pyglet import gl

    from console.session import build_thread
    from console.ui.editors.game import EditedGame
    from console.ui.editors.window import EditorWindow

    build_thread.WAIT_SECONDS = None
    make = bench_edit.make_project if name == "sheet" else bench_edit_maps.with_large_map
    options = RunOptions(watch=True, is_edited=True, keeps_saves=False)
    game = EditedGame(make(folder), options)
    if name == "sheet":
        game.project.manifest.add("tiles", name, file="art/sheet.png", size=16)
    window = EditorWindow(options, game, {})
    window.open_debugger()
    window._window.set_visible()
    shell, sent, panels = window._shell, [], []
    draw, send_part, send_all = shell.draw, gl.glTexSubImage2D, gl.glTexImage2D
    gl.glTexSubImage2D = lambda *call: (sent.append(4 * call[4] * call[5]), send_part(*call))
    gl.glTexImage2D = lambda *call: (sent.append(4 * call[3] * call[4]), send_all(*call))

    def timed_draw():
        began = time.thread_time()
        draw()
        panels.append(time.thread_time() - began)

    def frame():
        window._window.dispatch_events()
        game.tick(1)
        sent.clear()
        began = time.thread_time(), time.process_time()
        window._debugger.draw()
        own = time.thread_time() - began[0]
        gl.glFinish()
        commands = sum(len(each.cmd_buffer) for each in imgui.get_draw_data().cmd_lists)
        drawing = time.process_time() - began[1] - own
        return panels[-1] * 1e3, (own - panels[-1]) * 1e3, drawing * 1e3, commands, sum(sent)

    shell.draw = timed_draw
    shell.context.open(AssetName("tiles" if name == "sheet" else "maps", name))
    imgui.get_io().add_mouse_pos_event(640, 300)
    for number in range(12):
        imgui.get_io().add_mouse_button_event(0, number > 8)
        frame()
    frames = []
    for move in range(MOVES):
        imgui.get_io().add_mouse_pos_event(640 + move * 9, 300 + move % 2 * 20)
        frames.append(frame())
    assert game.project.changes > MOVES / 2
    return [*map(statistics.mean, zip(*frames, strict=True))]


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        print(json.dumps(measure(sys.argv[1], Path(scratch))))
