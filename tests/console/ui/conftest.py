import pytest

from tests.carts import write_source
from tests.console.ui.desktop import Desktop
from tests.console.ui.stage import SCORER, Stage


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write_source(tmp_path, SCORER)


@pytest.fixture
def stage(monkeypatch):
    monkeypatch.setattr("console.session.file_watcher.POLL_SECONDS", 0)
    monkeypatch.setattr("console.session.file_watcher.REST_RATIO", 0)
    monkeypatch.setattr("console.session.build_thread.WAIT_SECONDS", None)
    stage = Stage()
    yield stage
    stage.close()


@pytest.fixture(scope="session")
def x_server():
    desktop = Desktop()
    yield desktop
    desktop.close()


@pytest.fixture
def desktop(x_server):
    yield x_server
    x_server.end_program()
