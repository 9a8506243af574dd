import errno
import random
import shutil
import subprocess
import sys
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import count
from pathlib import Path

import pytest

from asm.diagnostics import Failure
from cart.cart import Cart
from console.session.saves import backups, folders
from console.session.saves.backups import Cause
from console.session.saves.file import SaveFile
from console.session.saves.folders import game_folder
from console.session.saves.format import SAVE_RAM_BYTES, encode_save, read_save
from console.session.saves.lock import Lock
from tests.commands import run_koma

CLOCK = count(100, 10)


def ram(number):
    return bytes([number]) * SAVE_RAM_BYTES


def save(file, number):
    file.changed(ram(number), 0)
    file.flush()


def kept(folder):
    return [read_save(backup.path)[0] for backup in backups.backups(folder)]


def played(cart, number=None):
    """The number that the game starts with. It then saves another."""
    file = SaveFile(cart)
    found = file.save_ram and file.save_ram[0]
    if number is not None:
        save(file, number)
    file.close()
    return found


def take_over(file, other):
    file.ask_to_take_over()
    return True in [each.poll(next(CLOCK)) for each in (file, other, file)]


def at(cart, name, **changes):
    return replace(cart, origin=cart.origin.with_name(name), **changes)


@pytest.fixture(autouse=True)
def games(tmp_path, monkeypatch):
    monkeypatch.setattr(folders, "games_folder", lambda: tmp_path / "data" / "games")
    return tmp_path / "data" / "games"


@pytest.fixture
def cart(tmp_path):
    return Cart(b"rom", "Rocket", "rocket", origin=tmp_path / "game.koma")


@pytest.fixture
def file(cart):
    file = SaveFile(cart)
    yield file
    file.close()


def test_a_save_comes_back_in_the_next_run(file):
    file.changed(ram(7), 0)
    file.close()
    again = SaveFile(file.cart)
    assert (again.save_ram, again.take_news()) == (ram(7), "")
    again.close()


def test_a_game_that_never_saves_leaves_no_file(file):
    file.time_jumped()
    file.close()
    assert not file.path.exists()


def test_a_change_is_written_once_the_game_falls_quiet(file):
    file.changed(ram(1), 10.0)
    file.poll(10.02)
    assert not file.path.exists()
    file.poll(10.2)
    assert read_save(file.path) == ram(1)


def test_a_game_that_writes_every_frame_is_saved_within_a_second(file):
    for frame in range(61):
        file.changed(ram(frame), frame / 60)
        file.poll(frame / 60)
    assert read_save(file.path) == ram(60)


def test_plain_play_keeps_no_backups(file):
    save(file, 1)
    save(file, 2)
    assert kept(file.folder) == []


def test_only_the_first_write_after_a_jump_keeps_a_backup(file):
    file.changed(ram(1), 0)  # not yet on disk when the jump comes
    file.time_jumped()
    save(file, 2)
    save(file, 3)
    assert (kept(file.folder), read_save(file.path)) == ([1], ram(3))


def test_the_same_contents_are_backed_up_once(file):
    for number in (1, 2, 1, 3):
        save(file, number)
        file.time_jumped()
    assert kept(file.folder) == [2, 1]


def test_a_file_put_there_during_play_is_kept(file):
    save(file, 1)
    file.path.write_bytes(encode_save(ram(9)))
    save(file, 2)
    assert kept(file.folder) == [9]


@pytest.mark.skipif(sys.platform == "win32", reason="a link needs an administrator")
def test_the_key_is_the_id_and_the_place(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "a")
    ours = game_folder("rocket", tmp_path / "a")
    assert ours == game_folder("rocket", tmp_path / "link")
    assert ours != game_folder("rocket", tmp_path / "b")
    assert ours != game_folder("Rocket", tmp_path / "a")
    assert ours.parent == game_folder("../../x\0/", tmp_path / "a").parent


def test_any_damage_is_refused(tmp_path):
    chance, path = random.Random(1), tmp_path / "game.sav"
    for _ in range(100):
        data = bytearray(encode_save(ram(5)))
        data[chance.choice([chance.randrange(16), chance.randrange(len(data))])] ^= 1
        path.write_bytes(chance.choice([data, data[: chance.randrange(len(data))]]))
        with pytest.raises(Failure, match=r"damaged|version"):
            read_save(path)


def test_a_newer_save_is_refused_by_name(cart):
    (folder := game_folder(cart.id, cart.origin)).mkdir(parents=True)
    (folder / "game.sav").write_bytes(b"koma-80 save 2\nsomething else")
    with pytest.raises(Failure, match=r"game\.sav: error: save file is version 2"):
        SaveFile(cart)


def test_another_build_keeps_the_save_that_it_displaces(cart):
    for number, rom in enumerate([b"old", b"old", b"new", b"new"]):
        played(replace(cart, rom=rom), number)
    assert kept(game_folder(cart.id, cart.origin)) == [1]


def test_a_rebuild_writes_what_the_old_build_saved_and_keeps_it(file):
    file.changed(ram(1), 0)
    file.rebuilt(replace(file.cart, rom=b"new"))
    save(file, 2)
    assert kept(file.folder) == [1]


def test_many_rebuilds_leave_few_backups_and_never_crowd_out_others(file):
    (file.folder / "backup-20200101-120000-0123456789ab.sav").write_bytes(encode_save(ram(200)))
    save(file, 100)
    file.state_loaded(ram(0))
    for number in range(30):
        save(file, number)
        file.rebuilt(replace(file.cart, rom=bytes([number])))
    assert kept(file.folder) == [200, 100, 0, 24, 25, 26, 27, 28]


def test_thinning_keeps_the_first_of_recent_days_and_months(file):
    for day in range(100):
        time = datetime(2020, 1, 1) + timedelta(day)
        path = file.folder / f"backup-{time:%Y%m%d-%H%M%S-%f}-build-{day}.sav"
        path.write_bytes(encode_save(ram(day)))
    backups.back_up(file.folder, encode_save(ram(100)), Cause.BUILD)
    assert kept(file.folder) == [0, 31, 60, 91, *range(94, 101)]


def test_each_rollback_can_be_undone_in_turn(file):
    save(file, 9)
    assert not file.state_loaded(ram(9))
    for number in (2, 3):
        assert file.state_loaded(ram(1))
        save(file, number)
    for number in (2, 9):
        file.undo_rollback(0)
        file.flush()
        assert read_save(file.path) == ram(number)
    assert 3 in kept(file.folder)
    with pytest.raises(Failure, match="no state has rolled"):
        file.undo_rollback(0)


def test_windows_hand_the_save_back_and_forth_with_all_its_progress(file):
    second = SaveFile(file.cart)
    assert second.is_held_elsewhere and not file.is_held_elsewhere
    file.changed(ram(1), 1e9)  # not due yet
    assert take_over(second, file) and second.save_ram == ram(1)
    assert file.is_held_elsewhere and not second.is_held_elsewhere
    assert not take_over(file, second), "nothing has changed, so it plays on where it was"
    assert not take_over(second, file)
    save(second, 2)
    second.close()
    assert take_over(file, second) and file.save_ram == ram(2)


def test_a_window_that_takes_over_backs_up_what_it_had_not_written(file):
    save(file, 1)
    second = SaveFile(file.cart)
    second.changed(ram(2), 1e9)  # not due yet
    assert take_over(second, file)
    second.close()
    assert (read_save(file.path), kept(file.folder)) == (ram(1), [2])


def test_taking_over_a_damaged_save_lets_go_of_it(file):
    second = SaveFile(file.cart)
    file.close()
    file.path.write_bytes(b"junk")
    assert not take_over(second, second) and "damaged" in second.take_news()
    lock = Lock(file.folder)
    assert lock.take()
    lock.release()


def test_what_a_second_window_saves_is_kept_as_a_backup(file):
    save(file, 1)
    played(file.cart, 2)
    assert (read_save(file.path), kept(file.folder)) == (ram(1), [2])


def test_a_killed_window_leaves_no_lock(tmp_path):
    script = (
        "import os, pathlib, sys; from console.session.saves.lock import Lock;"
        "held = Lock(pathlib.Path(sys.argv[1])); assert held.take(); os.kill(os.getpid(), 9)"
    )
    assert subprocess.run([sys.executable, "-c", script, tmp_path]).returncode in (-9, 9)
    lock = Lock(tmp_path)
    assert lock.take()
    lock.release()


@pytest.mark.skipif(sys.platform == "win32", reason="an open lock keeps its folder there")
def test_a_removed_folder_is_made_again_with_its_save_and_lock(file, games):
    save(file, 1)
    shutil.rmtree(games.parent)
    file.poll(0)
    second = SaveFile(file.cart)
    assert (second.save_ram, second.is_held_elsewhere, file.take_news()) == (ram(1), True, "")
    assert folders.read_about(file.folder).title == "Rocket"


def test_a_removed_save_is_written_again(file):
    save(file, 1)
    file.path.unlink()
    file.poll(0)
    assert read_save(file.path) == ram(1)


def test_a_save_that_cannot_be_written_at_closing_is_an_error(file):
    file.path.mkdir()
    file.changed(ram(1), 0)
    with pytest.raises(Failure, match=r"game\.sav"):
        file.close()
    file.path.rmdir()


def test_a_failed_write_is_not_tried_again_at_once(file):
    file.path.mkdir()
    file.changed(ram(1), 0)
    file.poll(0.5)
    file.path.rmdir()
    file.poll(0.6)
    assert not file.path.exists()


def test_a_failed_write_is_told_once_and_tried_again(file):
    file.path.mkdir()
    file.changed(ram(1), 0)
    file.poll(0.5)
    assert "not saved yet" in file.take_news()
    file.poll(1.6)
    assert file.take_news() == ""
    file.path.rmdir()
    file.poll(2.7)
    assert read_save(file.path) == ram(1)


def test_an_update_elsewhere_starts_from_the_newest_save_and_its_state(cart):
    played(cart, 1)
    (game_folder(cart.id, cart.origin) / "quick.state").write_bytes(b"state")
    assert played(at(cart, "game (1).koma", rom=b"2"), 2) == 1
    assert played(third := at(cart, "game (2).koma", rom=b"3")) == 2
    assert (game_folder(cart.id, third.origin) / "quick.state").read_bytes() == b"state"


def test_another_cart_with_the_same_names_cannot_change_a_save(cart):
    played(cart, 1)
    played(at(cart, "impostor.koma", rom=b"other"), 2)
    assert played(cart) == 1


def test_another_id_or_title_is_another_game(cart):
    played(cart, 1)
    assert played(at(cart, "a", id="other")) is played(at(cart, "b", title="Other")) is None


def test_a_cart_that_moves_back_brings_its_newer_save(cart):
    played(cart, 1)
    played(at(cart, "away.koma"), 2)
    assert (played(cart), kept(game_folder(cart.id, cart.origin))) == (2, [1])


def test_an_update_that_takes_a_name_used_before_carries_on_from_the_newest_save(cart):
    played(cart, 1)
    played(at(cart, "game (1).koma", rom=b"second"), 2)
    assert played(replace(cart, rom=b"third")) == 2
    assert kept(game_folder(cart.id, cart.origin)) == [1]


@pytest.mark.parametrize(("name", "rom"), [("renamed", b"rom"), ("game (1)", b"update")])
def test_a_cart_that_is_named_only_by_its_file_is_still_found(cart, name, rom):
    played(at(cart, "game.bin", id="game", title="game"), 1)
    assert played(at(cart, f"{name}.bin", id=name, title=name, rom=rom)) == 1


def test_loose_files_of_one_name_are_different_games_unless_one_has_moved(cart, tmp_path):
    (tmp_path / "main.asm").touch()
    played(first := at(cart, "main.asm", id="main", title="main"), 1)
    other = replace(first, origin=tmp_path / "other/main.asm")
    assert played(other) is None
    first.origin.unlink()
    assert played(other) == 1


def test_a_released_save_is_found_after_a_move(cart, games):
    stored = Path(__file__).parents[2] / "stored/1/game.sav"
    (folder := games / "rocket-0123456789abcdef").mkdir(parents=True)
    shutil.copy(stored, folder)
    file = SaveFile(cart)
    assert file.save_ram == read_save(stored) and "Carrying on" in file.take_news()
    file.close()


def test_koma_saves_lists_and_restores_even_over_a_damaged_save(tmp_path):
    def run(*arguments):
        return run_koma("saves", *arguments).output

    assert "none yet" in run()
    (path := tmp_path / "game.bin").write_bytes(b"rom")
    file = SaveFile(Cart(b"rom", "game", "game", origin=path))
    save(file, 1)
    file.state_loaded(ram(0))
    save(file, 2)
    assert "this game is open" in run(path, "--restore", 1)
    file.close()
    file.path.write_bytes(b"junk")
    assert f"game, at {path}" in run() and "damaged" in run()
    assert str(file.folder) in run(path) and Cause.STATE.value in run(path)
    assert "there is no backup 2" in run(path, "--restore", 2)
    assert "nothing was restored" in run(path, "--restore", path)
    run(path, "--restore", 1)
    assert read_save(file.path) == ram(1)
    assert backups.backups(file.folder)[-1].path.read_bytes() == b"junk"


@pytest.mark.skipif(sys.platform == "win32", reason="it has no flock")
def test_a_game_saves_on_a_file_system_that_has_no_locks(file, monkeypatch):
    def flock(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    file.close()
    monkeypatch.setattr("fcntl.flock", flock)
    played(file.cart, 1)
    assert read_save(file.path) == ram(1)
