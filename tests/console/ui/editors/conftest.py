import pytest

from tests.console.ui.editors.editing import Author


@pytest.fixture
def edit(stage, monkeypatch):
    """Opens a project's folder in the editors, and returns its Author."""
    monkeypatch.setattr("console.ui.editors.shell.POLL_SECONDS", 0)
    authors = []
    yield lambda folder: authors.append(Author(folder, stage, monkeypatch)) or authors[-1]
    for author in authors:
        author.close()
