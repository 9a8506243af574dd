"""The debug adapter, through its protocol."""

import base64
import os
import threading
from pathlib import Path

import pytest

from console.ide.dap.adapter import Adapter
from console.ide.dap.connection import Connection
from console.ide.dap.launch import run_options
from console.session.saves.folders import game_folder
from tests.carts import edit_file
from tests.commands import run_koma
from tests.console.ide.dap.client import Client, Refused, line_of, write_game
from tests.waiting import PATIENCE_SECONDS


class Editor(Client):
    def __init__(self, folder):
        self.folder = folder
        (from_us, self._to_it), (from_it, self._to_us) = (
            (open(read, "rb"), open(write, "wb"))  # noqa: SIM115
            for read, write in (os.pipe(), os.pipe())
        )
        self._from_us = from_us
        adapter = Adapter(Connection(from_us, self._to_us), None)
        self._thread = threading.Thread(target=adapter.serve, daemon=True)
        self._thread.start()
        super().__init__(from_it, self._to_it)
        self.ask("initialize", adapterID="koma")
        self.wait("initialized")

    def launch(self, **arguments):
        self.ask("launch", **{"program": str(self.folder), "headless": True, **arguments})

    def enter(self, **arguments):
        self.launch(stopOnEntry=True, **arguments)
        return self.go("configurationDone")

    def mark(self, file, *tags, **extras):
        path = self.folder / file
        points = [{"line": line_of(path, tag), **extras} for tag in tags]
        reply = self.ask("setBreakpoints", source={"path": str(path)}, breakpoints=points)
        return reply["breakpoints"]

    def tags(self):
        """Of each frame in the project's files."""
        frames = [f for f in self.stack() if f["source"]["path"].startswith(str(self.folder))]
        lines = (Path(f["source"]["path"]).read_text().split("\n")[f["line"] - 1] for f in frames)
        return [line.rpartition("@")[2] for line in lines]

    def save(self, file, old, new):
        path = self.folder / file
        edit_file(path, old, new)

    def hold_left_from(self, frame, more=""):
        (path := self.folder / "left.replay").write_text(f"{frame} left\n{more}9 -\n")
        return str(path)

    def close(self):
        self._to_it.close()
        self._thread.join(PATIENCE_SECONDS)
        assert not self._thread.is_alive()
        self._to_us.close()
        self._from_us.close()


@pytest.fixture
def editor(tmp_path):
    editor = Editor(write_game(tmp_path))
    yield editor
    editor.close()


def test_steps_go_both_ways_by_lines_calls_instructions_and_frames(editor):
    assert editor.enter()["reason"] == "entry"
    assert editor.tags() == ["main"]
    for command, tags in [
        ("next", ["bump"]),
        ("next", ["call"]),
        ("stepIn", ["load", "call"]),
        ("next", ["ten", "call"]),
        ("stepBack", ["load", "call"]),
        ("stepOut", ["after_call"]),
        ("stepBack", ["call"]),
    ]:
        assert (editor.go(command)["reason"], editor.tags()) == ("step", tags), command
    pc = editor.value("pc")
    editor.go("next", granularity="instruction")
    assert (editor.value("pc"), editor.value("score")) == (pc + 3, 10)
    editor.go("stepBack", granularity="instruction")
    assert [frame["name"] for frame in editor.stack()][:2] == ["add_score", "main"]
    for _ in range(3):
        editor.go("stepFrame")
    editor.go("stepFrame", backwards=True)
    assert (editor.value("frame"), editor.tags()) == (2, ["wait"])
    assert editor.stack()[0]["source"]["presentationHint"] == "deemphasize"


def test_breakpoints_asked_for_before_the_launch_stop_forwards_and_backwards(editor):
    (point,) = editor.mark("main.asm", "comment", condition="turns % 50 == 0")
    assert not point["verified"]
    editor.launch()
    placed = editor.wait("breakpoint")["breakpoint"]
    assert (placed["verified"], placed["line"]) == (
        True,
        line_of(editor.folder / "main.asm", "call"),
    )
    assert editor.go("configurationDone")["hitBreakpointIds"] == [point["id"]]
    assert (editor.go("continue")["reason"], editor.value("turns")) == ("breakpoint", 100)
    assert (editor.go("reverseContinue")["reason"], editor.value("score")) == ("breakpoint", 490)
    assert (editor.go("reverseContinue")["reason"], editor.value("frame")) == ("entry", 0)
    editor.mark("main.asm", "in_macro")
    editor.go("continue")
    assert editor.tags() == ["in_macro", "bump"]
    editor.mark("main.asm")
    editor.ask("continue")
    assert editor.go("pause")["reason"] == "pause"


def test_a_breakpoint_that_cannot_be_set_says_why(editor):
    editor.enter()
    assert (
        "tunrs is not defined" in editor.mark("main.asm", "call", condition="tunrs")[0]["message"]
    )
    assert "nobody" in editor.mark("main.asm", "call", logMessage="{nobody}")[0]["message"]
    (editor.folder / "other.asm").write_text("    nop ; @nop\n")
    assert editor.mark("other.asm", "nop")[0]["message"] == "this file is not part of the cart"


def test_a_log_point_speaks_once_a_pass_and_does_not_stop(editor):
    editor.enter()
    message = "turn {turns}: {{score}} {heroes[1]}"
    editor.mark("rules.asm", "load", logMessage=message, condition="turns != 2")
    editor.mark("main.asm", "after_call", condition="turns == 3")
    editor.go("continue")
    editor.go("reverseContinue")
    logged = [line for line in editor.output.split("\n") if line.startswith("turn")]
    assert logged == ["turn 1: 0 {x: 0, life: 3}", "turn 3: 20 {x: 0, life: 3}"]


def test_data_label_and_instruction_breakpoints(editor):
    editor.enter()
    hero = editor.children(editor.children(editor.scope("Variables"))["heroes"])["[1]"]
    reference = hero["variablesReference"]
    life = editor.ask("dataBreakpointInfo", name="life", variablesReference=reference)["dataId"]
    assert editor.ask("dataBreakpointInfo", name="1 + 2")["dataId"] is None
    points = [{"dataId": life}, {"dataId": "score", "accessType": "read", "condition": "turns > 4"}]
    editor.ask("setDataBreakpoints", breakpoints=points)
    stop = editor.go("continue")
    assert stop["reason"] == "data breakpoint" and "heroes[1].life: $00 becomes $03" in stop["text"]
    editor.go("continue")
    assert (editor.tags()[0], editor.value("turns")) == ("load", 5)
    editor.ask("setDataBreakpoints", breakpoints=[])
    here = editor.stack()[0]["instructionPointerReference"]
    editor.ask(
        "setInstructionBreakpoints", breakpoints=[{"instructionReference": here, "offset": 3}]
    )
    editor.ask("setFunctionBreakpoints", breakpoints=[{"name": "add_score"}])
    assert (editor.go("continue")["reason"], editor.tags()[0]) == ("instruction breakpoint", "ten")
    assert (editor.go("continue")["reason"], editor.tags()[0]) == ("function breakpoint", "load")


def test_registers_variables_and_structures_are_read_and_set(editor):
    editor.enter()

    def put(parent, name, value):
        reference = parent["variablesReference"]
        return editor.ask("setVariable", variablesReference=reference, name=name, value=value)[
            "value"
        ]

    registers, variables = editor.scope("Registers"), editor.scope("Variables")
    assert list(editor.children(variables)) == ["heroes", "score", "trail", "turns"]
    assert "frame_count" in editor.children(editor.scope("Library"))
    assert put(registers, "ix", "u16(heroes) + Hero").endswith("heroes[1].x)")
    assert put(registers, "a", "-3") == "253 ($FD, -3)"
    assert put(editor.children(registers)["de"], "d", "7 ($00)") == "7 ($07)"
    put(registers, "f", "0"), put(editor.children(registers)["f"], "carry", "1")
    assert (editor.value("af"), editor.value("de >> 8")) == (0xFD01, 7)
    cast = editor.ask("evaluate", expression="ix as Hero", context="watch")
    put(cast, "x", "$1234"), put(editor.children(variables)["trail"], "[7]", "9")
    editor.ask("setExpression", expression="score", value="500")
    assert [editor.value(text) for text in ("heroes[1].x", "[trail + 7]")] == [0x1234, 9]
    assert editor.value(".turn") == editor.value("main.turn")
    for _ in range(3):
        editor.go("next")
    assert editor.value("score") == 510
    for parent, name, value, reason in [
        (variables, "turns", "256", "does not fit in 8 bits"),
        (variables, "heroes", "1", "not one number"),
        (variables, "score", "scroe", "did you mean score"),
        (registers, "a", "256", "255"),
    ]:
        with pytest.raises(Refused, match=reason):
            put(parent, name, value)


def test_memory_and_disassembly(editor):
    editor.enter()
    score = editor.ask("evaluate", expression="score")["memoryReference"]
    editor.ask("writeMemory", memoryReference=score, offset=1, data="Ag==")
    read = editor.ask("readMemory", memoryReference=score, count=2)
    assert (base64.b64decode(read["data"]), editor.value("score")) == (b"\0\2", 512)
    assert editor.ask("readMemory", memoryReference="0xfffffe", count=5)["unreadableBytes"] == 3
    with pytest.raises(Refused, match="not RAM"):
        editor.ask("writeMemory", memoryReference="0x10", data="Ag==")

    def listed(start, skip, count):
        asked = {"memoryReference": start, "instructionOffset": skip, "instructionCount": count}
        return editor.ask("disassemble", **asked)["instructions"]

    routine = editor.ask("evaluate", expression="add_score")["memoryReference"]
    lines = listed(hex(int(routine, 0) + 7), -3, 5)
    texts = ["ld hl,(score)", "ld de,$000A", "add hl,de", "ld (score),hl", "ret"]
    assert [line["instruction"] for line in lines] == texts
    assert (lines[0]["symbol"], lines[0]["line"]) == ("add_score", 3)
    assert listed(routine, 2, 2) == lines[2:4]
    assert listed(hex(int(routine, 0) + 7), -3, 2) == lines[:2]
    assert [line["instruction"] for line in listed("0x0", -2, 3)] == ["", "", "di"]
    assert len(listed("0xffffff", 0, 9)) == 9


@pytest.mark.parametrize(
    ("trail", "tag", "text"), [(1, "ensure", "the trail is cold"), (2, "scribble", "write to ROM")]
)
def test_a_fault_stops_at_its_line(editor, trail, tag, text):
    editor.enter(input=editor.hold_left_from(5))
    editor.ask("setExpression", expression="trail[0]", value=str(trail))
    stop = editor.go("continue")
    assert (stop["reason"], editor.tags()[0], editor.value("frame")) == ("exception", tag, 5)
    assert text in stop["text"] and text in editor.ask("exceptionInfo")["description"]
    assert (editor.go("continue")["reason"], editor.value("frame")) == ("exception", 6)


def test_a_replay_stops_at_a_false_expectation_and_at_its_end(editor):
    editor.launch(input=editor.hold_left_from(5, "7 expect turns == 0\n"))
    assert "not true at frame 7: turns is" in editor.go("configurationDone")["text"]
    assert (editor.go("continue")["reason"], editor.value("frame")) == ("pause", 9)
    printed = [e["body"] for e in editor.events if e["body"].get("category") == "stdout"]
    assert "".join(each["output"] for each in printed) == "!!!!"


def test_an_exit_ends_the_session_and_headless_leaves_saves_alone(editor):
    editor.enter(input=editor.hold_left_from(5))
    editor.ask("setExpression", expression="trail[0]", value="3")
    editor.ask("continue")
    assert editor.wait("exited") == {"exitCode": 3}
    editor.wait("terminated")
    editor.ask("disconnect")
    assert not game_folder(editor.folder.name, editor.folder).exists()


@pytest.mark.parametrize("keeps_state", [False, True])
def test_saving_rebuilds_and_keeps_the_breakpoints(editor, keeps_state):
    editor.enter()
    if keeps_state:
        editor.go("switchReload")
    editor.mark("rules.asm", "store", condition="turns >= 5")
    assert editor.go("continue")["reason"] == "breakpoint"
    editor.save("rules.asm", "    ld de, 10", "    ld de, oops")
    editor.wait_for_output("oops is not defined")
    editor.save("rules.asm", "    ld de, oops", "    nop\n\n    ld de, 100")
    assert editor.wait("breakpoint")["breakpoint"]["line"] == 8
    assert editor.wait("stopped")["reason"] == "pause"
    assert editor.go("continue")["reason"] == "breakpoint"
    assert (editor.tags()[0], editor.value("hl")) == ("store", 140 if keeps_state else 500)
    # An editor sends its breakpoints again as it saves, by lines that are not yet built.
    editor.output = ""
    editor.save("rules.asm", "add_score:", "\n\n\nadd_score:")
    editor.mark("rules.asm", "ten")
    editor.wait_for_output("Rebuilt")
    editor.wait("stopped")
    assert (editor.go("continue")["reason"], editor.tags()[0]) == ("breakpoint", "ten")


def test_a_cart_file_gives_its_source_by_reference(editor):
    cart = editor.folder / "tally.koma"
    run_koma("build", editor.folder, "-o", cart)
    editor.enter(program=str(cart))
    assert editor.mark("rules.asm", "ten")[0]["verified"]
    editor.go("continue")
    top = editor.stack()[0]
    text = editor.ask("source", sourceReference=top["source"]["sourceReference"])["content"]
    assert text.split("\n")[top["line"] - 1].endswith("@ten")


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ({"program": "nowhere"}, "no such cart"),
        ({"defines": {"ACTOR_LIMIT": 0}}, "ACTOR_LIMIT is 1 to 255"),
        ({"input": "nowhere.replay"}, "nowhere.replay"),
        ({"program": 5}, "program must be text"),
    ],
)
def test_a_launch_that_fails_says_why(editor, arguments, reason):
    with pytest.raises(Refused, match=reason):
        editor.launch(**arguments)
    editor.wait("terminated")


def test_bad_requests_are_refused_and_the_adapter_goes_on(editor):
    with pytest.raises(Refused, match="no game is running"):
        editor.ask("next")
    editor.enter()
    for command, arguments in [
        ("attach", {}),
        ("launch", {}),
        ("evaluate", {}),
        ("evaluate", {"expression": 5}),
        ("evaluate", {"expression": "(" * 5000}),
        ("evaluate", {"expression": "trail" + "[0]" * 90}),
        ("variables", {"variablesReference": 999}),
        ("setBreakpoints", {"source": {"path": str(editor.folder / "main.asm")}, "lines": ["x"]}),
        ("disassemble", {"memoryReference": "0x0", "instructionCount": 10**9}),
        ("readMemory", {"memoryReference": "score", "count": 1}),
    ]:
        with pytest.raises(Refused):
            editor.ask(command, **arguments)
    assert editor.go("next")["reason"] == "step"


def test_a_define_that_is_true_or_false_is_1_or_0():
    options = run_options({"defines": {"ON": True, "OFF": False, "LIVES": 3}})
    assert options.defines == {"ON": "1", "OFF": "0", "LIVES": "3"}
