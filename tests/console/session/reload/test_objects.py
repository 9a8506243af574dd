"""Objects that are edited under a game that has no room."""

import pytest

from console import Machine
from console.documents.maps import objects
from console.session.file_watcher import FileWatcher
from console.session.reload.keeping import keep_state
from tests.console.documents.maps.tiled_projects import Edited

MAIN = """
    include "lib.asm"
    section home
main:
    show_map map_m_whole
    {begin} map_m_things, map_m_object_size
.loop:
    {each_frame}
    call frame_wait
    jr .loop
sign: actor 4, 4
    ret
spot: actor 4, 4
    ret
"""


def actors(machine):
    """The slot of each, by its kind and place."""
    symbols, memory = machine.symbols, machine.memory

    def word(at):
        return memory[at] | memory[at + 1] << 8

    names = {symbols[name]: name for name in ("sign", "spot")}
    slots = range(symbols["actors"], symbols["actors"] + 8 * symbols["Actor"], symbols["Actor"])
    fields = {x: [word(x + symbols[f"Actor.{name}"]) for name in ("kind", "x", "y")] for x in slots}
    alive = (slot for slot in slots if memory[slot + symbols["Actor.state"]])
    return sorted((names[fields[slot][0]], *fields[slot][1:], slot) for slot in alive)


@pytest.mark.parametrize(
    ("begin", "each_frame"), [("create_objects", ""), ("use_objects", "call objects_update")]
)
def test_an_edited_object_is_made_again_and_the_others_play_on(tmp_path, begin, each_frame):
    edited = Edited(tmp_path)
    (tmp_path / "main.asm").write_text(MAIN.format(begin=begin, each_frame=each_frame))
    edited.project.manifest.set("maps", "m", "", spawn="*")
    watcher, document = FileWatcher(tmp_path), edited.document

    def reloaded(machine):
        kept = keep_state(machine, watcher.build(None, edited.project.unsaved_contents()))
        assert not kept.scene
        kept.machine.run_frames(3)
        return kept.machine

    machine = Machine(watcher.build(None, edited.project.unsaved_contents()))
    machine.run_frames(9)
    spot = actors(machine)[1]
    for across in (3, 30):
        objects.move_objects(document, edited.layer("things"), [0], across, 1)
        machine = reloaded(machine)
    assert [actors(machine)[0][:3], *actors(machine)[1:]] == [("sign", 45, 14), spot]
    new = objects.new_object(edited.layer("things"), "spot", (0, 0, 4, 4))
    objects.add_objects(document, edited.layer("things"), [new], "")
    machine = reloaded(machine)
    assert [each[:3] for each in actors(machine)] == [("sign", 45, 14), ("spot", 2, 2), spot[:3]]
    objects.change_objects(document, edited.layer("things"), [0, 2], lambda _: None, "")
    assert actors(reloaded(machine)) == [spot]
