import pytest

from console.session.build_thread import BuildThread
from tests.carts import write_source
from tests.console.ui.desktop import Desktop
from tests.console.ui.stage import SCORER, Stage


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write_source(tmp_path, SCORER)


@pytest.fixture
def stage(monkeypatch):
    """Each build, and each check of one, is waited for by the tick that asks after it."""
    monkeypatch.setattr(BuildThread, "is_finished", property(BuildThread.finishes_soon))
    monkeypatch.setattr("console.session.build_thread.WAIT_SECONDS", None)
    stage = Stage()
    yield stage
    stage.close()


@pytest.fixture(scope="module")
def x_server():
    """It remembers where the pointer is and what is held, so each file has its own."""
    desktop = Desktop()
    yield desktop
    desktop.close()


@pytest.fixture
def desktop(x_server):
    yield x_server
    x_server.end_program()
