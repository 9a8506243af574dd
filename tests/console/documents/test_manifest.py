import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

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


SPELLINGS = [
    TEXT,
    '[sprites]  # 1\n  "a" = "a.png"  # 2\n\tb={file="b.png",size=[1,\n2]}  # 3',
    'sprites.a = "a.png"  # 1\nsprites.b.file = "b.png"  # 2\nsprites.b.size = 8  # 3\n',
    'sprites = { a = "a.png", b = { file = "b.png" } }  # 1\n',
    '[sprites.a]  # 1\nfile = "a.png"\n[data]\nb = "b"  # 2\n[sprites.b]\nfile = "b.png"  # 3\n',
    '[sprites]\na.file = "a.png"  # 1\nb = "b.png"  # 2\n[sprites.c]  # 3\nfile = "c.png"\n',
    "# nothing yet",
]
COMMANDS = st.tuples(
    st.sampled_from(["set", "add", "rename"]),
    st.integers(0, 5),
    st.sampled_from([None, 4, [1, 2]]),
)


@pytest.mark.parametrize("text", SPELLINGS)
@settings(max_examples=15)
@given(commands=st.lists(COMMANDS, max_size=4))
def test_commands_change_only_their_own_entry_and_keep_every_comment(
    tmp_path_factory, text, commands
):
    folder = tmp_path_factory.mktemp("manifest")
    (folder / "cart.toml").write_text(text)
    manifest = Project(folder).manifest
    tables = {kind: dict(table) for kind, table in manifest.parsed.tables.items()}
    for number, (command, which, size) in enumerate(commands):
        sprites, new = tables.setdefault("sprites", {}), f"new{number}"
        name = [*sprites][which % len(sprites)] if sprites else ""
        if command == "add" or not name:
            manifest.add("sprites", new, file="x.png")
            sprites[new] = {"file": "x.png"}
        elif command == "rename":
            manifest.rename("sprites", name, new)
            sprites[new] = sprites.pop(name)
        else:
            manifest.set("sprites", name, "Set", size=size)
            sprites[name] = {k: v for k, v in {**sprites[name], "size": size}.items() if v}
    assert manifest.parsed.tables == tables
    lost = {*re.findall("#.*", text)} - {*re.findall("#.*", manifest.value)}
    assert lost <= {"# 3"} if any(each[::2] == ("set", None) for each in commands) else not lost
