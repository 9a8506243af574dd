"""Which instruction last wrote to a place."""

from console import Machine, Pad
from console.debug import Debugger
from console.debug.queries.last_write import SearchTooLong
from tests.console.debug.toy import START, debug, line_of, tag_at


def test_the_last_write_is_found_however_old_and_nothing_moves():
    debugger = debug(frames=400)
    state = debugger.machine.save_state()
    write = debugger.last_write("once")
    assert (write.position.frame, write.line.line) == (0, line_of("once"))
    assert (write.by, write.before, write.after) == ("cpu", 0, 7)
    assert debugger.machine.save_state() == state
    debugger.go_to(write.position)
    assert (debugger.pc, debugger.evaluate("once")) == (write.pc, 0)
    assert debugger.last_write("once") is None


def test_a_write_of_a_word_gives_the_byte_that_changed_and_the_whole():
    debugger = debug()
    debugger.run(3, 2)
    write = debugger.last_write("total")
    assert (debugger.names.place(write.address), write.before, write.after) == ("total", 4, 6)
    assert (write.old, write.new) == (b"\4\0", b"\6\0")


def test_a_write_of_the_same_value_counts():
    assert debug(frames=9).last_write("total").position.frame == 8


def test_an_edit_is_a_write_until_the_cart_writes_again():
    debugger = debug(frames=3)
    debugger.write_memory("held", b"\x05")
    assert debugger.last_write("held").by == "edit"
    debugger.run_frame()
    assert debugger.last_write("held").by == "cpu"


def test_a_coprocessors_write_is_traced_to_its_out():
    source = START + "  ld a,6\n  ld (MATH_A),a\n  ld (MATH_B),a\n  ld a,MATH_MULTIPLY\n"
    debugger = debug(source + "  out (PORT_MATH),a ; @out\n  halt", 2)
    write = debugger.last_write("MATH_PRODUCT")
    assert (write.by, write.after, tag_at(debugger, write.pc)) == ("coprocessor", 36, "out")


def test_a_copy_is_seen_though_it_changes_nothing_and_names_its_source():
    debugger = debug(frames=5)
    assert debugger.names.place(debugger.last_write("buffer + 1").copied_from) == "held"
    assert debugger.last_write("held").copied_from is None

    debugger = Debugger(Machine("starter"))
    debugger.run(30, Pad.A)
    table = debugger.evaluate("VIDEO_SPRITES")
    for address in range(table, table + 48):
        write = debugger.last_write(address)
        assert (write.by, write.position.frame) == ("coprocessor", 29)
        assert "main" in [call.routine for call in debugger.call_stack(write.position)]
        debugger.go_to(write.position)
        assert debugger.machine.bus[write.copied_from] == write.after
        debugger.go_to(30)


def test_a_search_that_runs_out_of_patience_can_be_taken_up_again():
    debugger = debug(frames=50)
    debugger.patience_seconds, before, tries = 0, None, 0
    while True:
        tries += 1
        try:
            write = debugger.last_write("once", before=before)
            break
        except SearchTooLong as error:
            before = error.reached
    assert (tries > 1, write.position.frame) == (True, 0)


def test_a_pixel_says_how_far_back_an_impatient_search_got():
    debugger = debug(frames=50)
    debugger.patience_seconds = 0
    (origin,) = debugger.explain_pixel(0, 0)
    assert origin.write is None
    assert debugger.history.start < origin.searched_to < debugger.position
