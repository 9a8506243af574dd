import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from console import Failure, Machine, Pad
from console.core._koma import lib
from console.replay.format import Replay, parse_replay, read_replay
from console.replay.recorder import Recorder
from tests.carts import COUNTER, cart_of


@pytest.fixture(scope="module")
def cart():
    return cart_of(COUNTER)


def test_buttons_are_held_from_their_frame_on():
    replay = parse_replay("120 right a\n150 -\n200 left | a\n")
    assert [replay.inputs(frame)[:2] for frame in (119, 120, 149, 150, 999)] == [
        (0, 0),
        (Pad.RIGHT | Pad.A, 0),
        (Pad.RIGHT | Pad.A, 0),
        (0, 0),
        (Pad.LEFT, Pad.A),
    ]
    assert replay.last_frame == 200


def test_a_replay_as_people_type_it(tmp_path):
    path = tmp_path / "typed.replay"
    path.write_bytes("\ufeffVersion 1\r\n\r\n# größe\r\n 010:\tRight, A|b # go\r\n20 -".encode())
    assert read_replay(path) == parse_replay("10 right a | b\n20 -")


def test_a_replay_saved_as_utf_16_is_refused_by_name(tmp_path):
    (tmp_path / "wide.replay").write_text("1 a", "utf-16")
    with pytest.raises(Failure, match=r"wide\.replay: error: this is not UTF-8"):
        read_replay(tmp_path / "wide.replay")


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("1 a\n5 rihgt", r"replay:2:3: error: no button(.|\n)*did you mean right"),
        ("9 a\n5 b", "frame 5 does not come after frame 9"),
        ("-1 a", "frame number"),
        ("99999999999 a", "frame number"),
        ("5", "no buttons"),
        ("5 a | b | x", "two pads"),
        ("5 expect", "needs a condition"),
        ("9999 expect lives ==", "value is missing"),
        ("# a\x0cb\u2028c\r5", "replay:2:1: error: no buttons"),
        ("version 3\nwhatever", "version 3"),
        ("version one", "expected the version's number"),
        ("save AAAA", "damaged"),
        ("save eJxLSi0uAQA=", "damaged"),  # "best", cut off before its checksum
    ],
)
def test_mistakes_are_named(text, error):
    with pytest.raises(Failure, match=error):
        parse_replay(text)


WORDS = ["0", "7", "²", "a", "|", "-", "#", "expect", "save", "state", "version", "lives", "é"]


@given(st.lists(st.sampled_from([*WORDS, " ", " ", "\n", "(", "==", "[", "/"])).map("".join))
def test_any_text_plays_or_is_refused(cart, text):
    with contextlib.suppress(Failure):
        replay = parse_replay(text)
        assert parse_replay(replay.text()).presses == replay.presses
        Machine(cart).play(replay, 8)


def test_a_false_expectation_shows_the_values(cart):
    machine = Machine(cart)
    with pytest.raises(Failure, match=r"replay:2:12: error: not true(.|\n)*lives is 3"):
        machine.play(parse_replay("300 expect ticks == 300\n301 expect lives == 2\n400 -"))
    assert machine.frame == 301


def test_an_expectation_of_the_first_frame_is_checked(cart):
    with pytest.raises(Failure, match="lives is 0"):
        Machine(cart).play(parse_replay("0 expect lives == 3\n5 -"))


def test_a_replay_cannot_begin_where_the_frame_count_would_wrap(cart):
    machine = Machine(cart)
    lib.koma_board(machine.core).frame = 2**32 - 1
    with pytest.raises(Failure, match="begins at frame 4294967295"):
        Machine(cart).play(Replay(state=machine.save_state()))


def test_an_expectation_after_the_cart_exits_fails():
    with pytest.raises(Failure, match="exited in frame 0"):
        Machine(cart_of(" out (PORT_EXIT),a")).play(parse_replay("5 expect 1"))


@pytest.mark.parametrize("start", [0, 7])
@given(pads=st.lists(st.tuples(st.sampled_from([0, 1, 0x3FF]), st.sampled_from([0, 16]))))
def test_a_recording_repeats_the_run(cart, start, pads):
    machine = Machine(cart, save_ram=b"best")
    machine.run_frames(start, Pad.B)
    recorder = Recorder(machine)
    recorder.record(start + 3, Pad.X)  # a future that is then abandoned
    for pad1, pad2 in [(0, 0), *pads]:
        recorder.record(machine.frame, pad1, pad2)
        machine.run_frames(1, pad1, pad2)
    again = Machine(cart)
    again.play(parse_replay(recorder.replay().text()))
    assert again.save_state() == machine.save_state()
