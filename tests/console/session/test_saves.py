import random
import subprocess
import sys

import pytest

from asm.diagnostics import Failure
from console.session.saves import SAVE_RAM_BYTES, SaveFile, encode_save, game_folder, read_save


def ram(number):
    return bytes([number]) * SAVE_RAM_BYTES


def save(file, number):
    file.changed(ram(number), 0)
    file.flush()


def backups(folder):
    return sorted(read_save(path)[0] for path in folder.glob("backup-*"))


@pytest.fixture
def file(tmp_path):
    file = SaveFile(tmp_path)
    yield file
    file.close()


def test_a_save_comes_back_in_the_next_run(file):
    file.changed(ram(7), 0)
    file.close()
    again = SaveFile(file.folder)
    assert (again.save_ram, again.take_trouble()) == (ram(7), "")
    again.close()


def test_another_build_keeps_the_save_that_it_displaces(tmp_path):
    for number, build in enumerate(["old", "old", "new", "new"]):
        file = SaveFile(tmp_path, build)
        save(file, number)
        file.close()
    assert backups(tmp_path) == [1]


def test_a_game_that_never_saves_leaves_no_file(file):
    file.time_jumped()
    file.close()
    assert not file.path.exists()


def test_a_change_is_written_once_the_game_falls_quiet(file):
    file.changed(ram(1), 10.0)
    file.write_if_due(10.02)
    assert not file.path.exists()
    file.write_if_due(10.2)
    assert read_save(file.path) == ram(1)


def test_a_game_that_writes_every_frame_is_saved_within_a_second(file):
    for frame in range(61):
        file.changed(ram(frame), frame / 60)
        file.write_if_due(frame / 60)
    assert read_save(file.path) == ram(60)


def test_plain_play_keeps_no_backups(file):
    save(file, 1)
    save(file, 2)
    assert backups(file.folder) == []


def test_only_the_first_write_after_a_jump_keeps_a_backup(file):
    file.changed(ram(1), 0)  # not yet on disk when the jump comes
    file.time_jumped()
    save(file, 2)
    save(file, 3)
    assert (backups(file.folder), read_save(file.path)) == ([1], ram(3))


def test_a_later_backup_never_replaces_an_earlier(file):
    for number in (1, 2, 1, 3):
        save(file, number)
        file.time_jumped()
    assert backups(file.folder) == [1, 2]


def test_a_file_put_there_during_play_is_kept(file):
    save(file, 1)
    file.path.write_bytes(encode_save(ram(9)))
    save(file, 2)
    assert backups(file.folder) == [9]


def test_a_second_window_reads_the_save_but_writes_its_own(file):
    save(file, 1)
    second = SaveFile(file.folder)
    assert second.save_ram == ram(1) and "Another window" in second.take_trouble()
    file.close()
    save(second, 2)
    assert (read_save(file.path), read_save(second.path)) == (ram(1), ram(2))


def test_a_killed_window_leaves_no_lock(tmp_path):
    script = (
        "import os, pathlib, sys; from console.session.saves import SaveFile;"
        "held = SaveFile(pathlib.Path(sys.argv[1])); os.kill(os.getpid(), 9)"
    )
    assert subprocess.run([sys.executable, "-c", script, tmp_path]).returncode == -9
    file = SaveFile(tmp_path)
    assert file.take_trouble() == ""
    file.close()


def test_a_failed_write_is_tried_again(file):
    file.path.mkdir()
    file.changed(ram(1), 0)
    file.write_if_due(0.5)
    assert "not saved yet" in file.take_trouble()
    file.write_if_due(0.6)
    assert file.take_trouble() == ""
    file.path.rmdir()
    file.write_if_due(1.6)
    assert read_save(file.path) == ram(1)


def test_the_key_is_the_id_and_the_place(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "a")
    ours = game_folder("rocket", tmp_path / "a")
    assert ours == game_folder("rocket", tmp_path / "link")
    assert ours != game_folder("rocket", tmp_path / "b")
    assert ours != game_folder("Rocket", tmp_path / "a")
    assert ours.parent == game_folder("../../x\0/", tmp_path / "a").parent


def test_a_newer_save_is_refused_by_name(tmp_path):
    (tmp_path / "game.sav").write_bytes(b"koma-80 save 2\nsomething else")
    with pytest.raises(Failure, match=r"game\.sav: error: save file is version 2"):
        SaveFile(tmp_path)


def test_any_damage_is_refused(tmp_path):
    chance, path = random.Random(1), tmp_path / "game.sav"
    for _ in range(100):
        data = bytearray(encode_save(ram(5)))
        data[chance.choice([chance.randrange(16), chance.randrange(len(data))])] ^= 1
        path.write_bytes(chance.choice([data, data[: chance.randrange(len(data))]]))
        with pytest.raises(Failure, match=r"damaged|version"):
            read_save(path)
