from console import Machine, Pad
from roms.play_kit import Variables, write_replay
from tests.carts import COUNTER, cart_of


def test_a_variable_is_read_as_it_was_written():
    game = Variables(Machine(cart_of(COUNTER)))
    game.write("ticks", -2, 2)
    assert (game.read("ticks"), game.read("ticks", 2, signed=True)) == (254, -2)


def test_a_replay_holds_each_change_of_the_pad_and_ends_with_none_held(tmp_path):
    path = tmp_path / "a.replay"
    write_replay(path, "Up.", [0, Pad.UP, Pad.UP, Pad.A], [(3, "total == 2")])
    assert path.read_text() == "# Up.\nversion 1\n1 up\n3 a\n3 expect total == 2\n4 -\n"
