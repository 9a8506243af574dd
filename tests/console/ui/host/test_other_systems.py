"""The mends for Windows and macOS, on stand-ins. `.ci/platforms` runs the window under Wine."""

import os
import subprocess
import sys
from types import SimpleNamespace
from unittest.mock import Mock

import pyglet
import pytest

from console.ui.host import cocoa


def test_on_a_retina_screen_a_size_can_be_set_again(monkeypatch):
    window = SimpleNamespace(get_size=lambda: (1920, 1440), scale=2.0)
    monkeypatch.setattr(sys, "platform", "linux")
    assert cocoa.settable_size(window) == (1920, 1440)
    monkeypatch.setattr(sys, "platform", "darwin")
    assert cocoa.settable_size(window) == (960, 720)


def test_quit_on_a_mac_ends_the_game_in_the_usual_way(monkeypatch):
    methods, end = {}, Mock()
    delegate = SimpleNamespace(method=lambda types: lambda f: methods.update({f.__name__: f}))
    app = SimpleNamespace(_AppDelegate_Implementation=SimpleNamespace(_AppDelegate=delegate))
    monkeypatch.setitem(sys.modules, "pyglet.app.cocoa", app)
    monkeypatch.setitem(sys.modules, "pyglet.libs.darwin.cocoapy", Mock(NSUIntegerEncoding=b"L"))
    monkeypatch.setattr(sys, "platform", "darwin")
    cocoa.catch_quit(end)
    assert not end.called
    assert (methods["applicationShouldTerminate_"](None, None), end.call_count) == (0, 1)


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("app/cocoa.py", "class CocoaAlternateEventLoop("),
        ("app/cocoa.py", "class _AppDelegate_Implementation:\n    _AppDelegate = ObjCSubclass("),
        ("app/base.py", "window.draw(dt)"),
        ("libs/darwin/cocoapy/cocoatypes.py", "NSUIntegerEncoding = "),
        ("input/macos/darwin_hid.py", "has no controller mappings"),
        ("input/win32/directinput.py", "has no controller mappings"),
        ("input/win32/xinput.py", "XINPUTCONTROLLER"),
    ],
)
def test_pyglet_still_has_what_the_mends_rely_on(path, words):
    with open(os.path.join(pyglet.__path__[0], path), encoding="utf-8") as source:
        assert words in source.read()


def test_under_opengl_2_it_says_what_it_needs(desktop, source, monkeypatch):
    monkeypatch.setenv("MESA_GL_VERSION_OVERRIDE", "2.1")
    monkeypatch.setenv("MESA_GLSL_VERSION_OVERRIDE", "120")
    desktop.start("run", source, cwd=source.parent, stderr=subprocess.PIPE, text=True)
    said = desktop.process.communicate()[1]
    assert desktop.process.returncode == 1
    assert "OpenGL 3.3" in said and "Traceback" not in said
