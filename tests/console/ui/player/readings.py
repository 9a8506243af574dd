"""What a game of the stage's SCORER shows, and what it has saved."""

from console.session.saves.format import read_save


def score(game):
    return int(game.picture[0, 0, 0])


def walked(game):
    return int(game.picture[0, 0, 1])


def frame(game):
    return game.session.machine.frame


def saved_scores(game):
    """In the save file, and then in its backups."""
    saves = game.session.run.saves
    saves.flush()
    return [read_save(path)[0] for path in (saves.path, *sorted(saves.folder.glob("backup-*")))]
