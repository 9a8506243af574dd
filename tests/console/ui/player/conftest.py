import pytest


@pytest.fixture
def game(stage, source):
    game = stage.play(source)
    game.tick(2)
    return game
