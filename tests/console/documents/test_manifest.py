import pytest

from console.documents.project import Project

TEXT = """\
title = "Comet"  # shown on the shelf

# Things that move.
[sprites]
ship = 'art/ship.png'  # ours
rock = { file = "rock.png", size = 0x10 }  # theirs

# Slowly.
[animations.gem]
file = "gem.png"
hold = 4  # frames
"""


@pytest.fixture(params=[("", "\n"), ("\ufeff", "\r\n")])
def changes(request, tmp_path):
    """Checks that a command makes just one replacement in the file."""

    def saved(text):
        return (request.param[0] + text.replace("\n", request.param[1])).encode()

    def check(command, old, new):
        (tmp_path / "cart.toml").write_bytes(saved(TEXT))
        manifest = Project(tmp_path).manifest
        command(manifest)
        assert manifest.buffer.data == saved(TEXT.replace(old, new))

    return check


def test_setting_a_key_changes_nothing_else(changes):
    def setting(kind, name, **keys):
        return lambda manifest: manifest.set(kind, name, "Set", **keys)

    long = "{ file = 'art/ship.png', pivot = [1, 2] }"
    changes(setting("sprites", "ship", pivot=[1, 2]), "'art/ship.png'", long)
    changes(setting("sprites", "rock", count=2), "0x10", "0x10, count = 2")
    changes(setting("sprites", "rock", size=8), "0x10", "8")
    changes(
        setting("sprites", "rock", size=None), '{ file = "rock.png", size = 0x10 }', '"rock.png"'
    )
    changes(setting("animations", "gem", hold=[1, 2]), "hold = 4", "hold = [1, 2]")


def test_a_new_entry_joins_its_table(changes):
    line = 'star = { file = "a.png", size = 8 }\n'
    changes(lambda m: m.add("sprites", "star", file="a.png", size=8), "theirs\n", f"theirs\n{line}")
    table = '\n[music]\nsong = "a.mml"\n'
    changes(lambda m: m.add("music", "song", file="a.mml"), "frames\n", f"frames\n{table}")


def test_renaming_changes_only_the_name(changes):
    changes(lambda m: m.rename("sprites", "rock", "stone"), "rock =", "stone =")
    changes(lambda m: m.rename("animations", "gem", "coin"), "s.gem]", "s.coin]")
