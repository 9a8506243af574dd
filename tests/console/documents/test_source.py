import pytest

from console.documents.project import Project
from console.documents.source import SourceDocument, numbers_in


@pytest.mark.parametrize(
    ("line", "steps", "wanted"),
    [
        (" ld a, 9 ; 5 lives", 3, " ld a, 12 ; 5 lives"),
        (" wander 0.6", -8, " wander -0.2"),
        (" speed 1.25", 5, " speed 1.30"),
        (" ld a, -1", 2, " ld a, 1"),
        (" dw size-1", 1, " dw size+0"),
        (" db $0f", 1, " db $10"),
        (" db 0x00", -1, " db 0x00"),
        (" db 9Fh", 1, " db 0A0h"),
        (" db %0011", 1, " db %0100"),
    ],
)
def test_a_nudged_number_keeps_its_spelling(line, steps, wanted):
    (number,) = numbers_in(line)
    assert number.nudged(steps) == wanted


def test_labels_and_text_hold_no_numbers():
    assert not numbers_in('1: db "12", wave2 : jr 2F')


def test_new_lines_end_as_their_neighbour_does(tmp_path):
    (tmp_path / "cart.toml").write_text("")
    (tmp_path / "a.asm").write_bytes(b"a\r\nb\nc")
    document = Project(tmp_path).open(tmp_path / "a.asm", SourceDocument)
    document.replace_line(1, ["x", "y"], "Edit")
    document.replace_line(3, [], "Delete")
    assert document.buffer.data == b"x\r\ny\r\nc"
