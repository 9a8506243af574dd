"""Replays: the buttons and the pointer on each frame, and what memory should then hold, as text."""

import base64
import re
import zlib
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from asm.diagnostics import Diagnostic, Failure, Location, check_version, did_you_mean, failure
from cart.files import as_text, read_limited
from cart.hardware import NAMES
from cart.hardware.system import POINTER_BUTTONS
from console.board.interface import Board
from console.board.pad import Pad
from console.board.pointer import Inputs, Pointer

if TYPE_CHECKING:
    from console.board.conditions import Condition

VERSION = 2  # version 1 has no pointer, and is still written for a run without one
MAX_FILE_BYTES = 64 << 20
MAX_FRAME = 100 * 3600 * NAMES["FRAMES_PER_SECOND"]  # a hundred hours
MAX_ERRORS = 20
MAX_PACKED_BYTES = {"save": NAMES["SAVE_SIZE"], "state": 1 << 20}
BUTTONS = {str(button.name).lower(): int(button) for button in Pad}
WORD = re.compile(r"[|@]|[^\s,+|@]+")


class Press(NamedTuple):
    """The buttons held from a frame on, and the pointer."""

    frame: int
    pad1: int = 0
    pad2: int = 0
    pointer: Pointer | None = None


class Expectation(NamedTuple):
    """Checked when `frame` frames have run."""

    frame: int
    condition: str
    where: Location


class Unexpected(Failure):
    """An `expect` line does not hold."""


@dataclass(frozen=True)
class Replay:
    presses: tuple[Press, ...] = ()  # by frame
    expectations: tuple[Expectation, ...] = ()  # by frame
    save_ram: bytes | None = field(default=None, repr=False)  # as it was at power-on
    state: bytes | None = field(default=None, repr=False)  # if it does not begin at power-on

    @property
    def last_frame(self) -> int:
        return self._stops[-1] if self._stops else 0

    def inputs(self, frame: int) -> Inputs:
        index = bisect_right(self.presses, frame, key=lambda press: press.frame)
        return self.presses[index - 1][1:] if index else (0, 0, None)

    def begin(self, machine: Board) -> None:
        """Give a machine at power-on what the recording began with."""
        if self.save_ram is not None:
            machine.save_ram = self.save_ram
        if self.state is not None:
            machine.load_state(self.state)
            if machine.frame > MAX_FRAME:
                raise failure(f"the replay begins at frame {machine.frame}, past {MAX_FRAME}")
            if self.expectations and self.expectations[0].frame < machine.frame:
                message = f"the replay begins at frame {machine.frame}, so this is never checked"
                raise failure(message, self.expectations[0].where)
        self.check(machine)

    def play(self, machine: Board, until: int | None = None) -> None:
        """Run on from the machine's frame, checking each expectation on arriving at it."""
        until = self.last_frame if until is None else until
        if machine.frame == 0 and not machine.in_frame:
            self.begin(machine)
        while machine.frame < until and machine.exit_code is None:
            frame = machine.frame
            index = bisect_right(self._stops, frame)
            stop = min([until, *self._stops[index : index + 1]])
            machine.run_frames(stop - frame, *self.inputs(frame))
            if machine.frame == stop:
                self.check(machine)
        if machine.exit_code is not None and (missed := self.unreached(machine.frame)):
            message = f"the cart exited in frame {machine.frame}, before this"
            raise failure(message, missed.where, help=missed.message)

    def unreached(self, frame: int) -> Diagnostic | None:
        """A warning for a run that ends at this frame, if any expectation is still to come."""
        first = bisect_right(self.expectations, frame, key=lambda e: e.frame)
        if not (later := self.expectations[first:]):
            return None
        message = (
            f"the run ended at frame {frame}, and did not reach "
            f"{len(later)} of {len(self.expectations)} expectations"
        )
        return Diagnostic(message, later[0].where, severity="warning")

    def check(self, machine: Board) -> None:
        """Raise if an expectation for the machine's frame does not hold."""
        start = bisect_left(self.expectations, machine.frame, key=lambda e: e.frame)
        end = bisect_right(self.expectations, machine.frame, key=lambda e: e.frame)
        for frame, condition, where in self.expectations[start:end]:
            test = _condition(condition, where)
            if not test.value(machine):
                raise Unexpected(
                    Diagnostic(f"not true at frame {frame}", where, detail=test.explain(machine))
                )

    def text(self) -> str:
        lines = [(press.frame, inputs_text(*press[1:])) for press in self.presses]
        lines += [(e.frame, f"expect {e.condition}") for e in self.expectations]
        head = [f"version {VERSION if any(press.pointer for press in self.presses) else 1}"]
        for word, data in (("save", self.save_ram), ("state", self.state)):
            if data is not None:
                head.append(f"{word} {base64.b64encode(zlib.compress(data)).decode()}")
        body = (f"{frame} {text}" for frame, text in sorted(lines, key=lambda line: line[0]))
        return "\n".join([*head, *body, ""])

    @cached_property
    def _stops(self) -> list[int]:
        return sorted(
            {press.frame for press in self.presses} | {e.frame for e in self.expectations}
        )


def as_replay(replay: Replay | str | Path) -> Replay:
    return replay if isinstance(replay, Replay) else read_replay(Path(replay))


def read_replay(path: Path) -> Replay:
    return parse_replay(as_text(read_limited(path, MAX_FILE_BYTES, "replay"), path), str(path))


def parse_replay(text: str, name: str = "replay") -> Replay:
    reader = _Reader()
    errors: list[Diagnostic] = []
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        if not line:
            continue
        try:
            reader.read(Location(name, number, text=line))
        except Failure as error:
            errors += error.diagnostics
            if len(errors) >= MAX_ERRORS or line.lstrip().lower().startswith("version"):
                break
    if errors:
        raise Failure(*errors)
    return Replay(
        tuple(reader.presses),
        tuple(sorted(reader.expectations, key=lambda e: e.frame)),
        reader.packed.get("save"),
        reader.packed.get("state"),
    )


class _Reader:
    """line := "version" N | ("save" | "state") BASE64 | FRAME ("expect" CONDITION | inputs)"""

    def __init__(self) -> None:
        self.presses: list[Press] = []
        self.expectations: list[Expectation] = []
        self.packed: dict[str, bytes] = {}

    def read(self, line: Location) -> None:
        content = line.text.partition("#")[0].rstrip()
        words = list(WORD.finditer(content))
        if not words:
            return
        first, rest = words[0][0].lower(), content[words[0].end() :].strip()
        if first == "version":
            if not re.fullmatch(r"[1-9][0-9]{0,8}", rest):
                raise failure("expected the version's number", _at(line, words[0]))
            check_version("replay", int(rest), VERSION, _at(line, words[0]))
        elif first in MAX_PACKED_BYTES:
            self.packed[first] = _unpack(first, rest, Location(line.file, line.line))
        elif not re.fullmatch(r"[0-9]{1,12}:?", first) or int(first.rstrip(":")) > MAX_FRAME:
            raise failure(
                f"a line begins with a frame number, from 0 to {MAX_FRAME}",
                _at(line, words[0]),
                help="as in: 120 right a",
            )
        elif len(words) == 1:
            raise failure("no buttons follow the frame", _at(line, words[0]), help="- is none")
        elif words[1][0].lower() == "expect":
            condition = content[words[1].end() :].strip()
            column = len(content) - len(condition) + 1
            where = Location(line.file, line.line, column, max(len(condition), 1), line.text)
            if not condition:
                raise failure("expect needs a condition", where, help="as in: expect lives == 3")
            _condition(condition, where)  # a slip is refused now, not an hour into the run
            self.expectations.append(Expectation(int(first.rstrip(":")), condition, where))
        else:
            self._press(Press(int(first.rstrip(":")), *_inputs(line, words[1:])), line, words[0])

    def _press(self, press: Press, line: Location, frame: re.Match[str]) -> None:
        if self.presses and press.frame <= self.presses[-1].frame and press != self.presses[-1]:
            raise failure(
                f"frame {press.frame} does not come after frame {self.presses[-1].frame}",
                _at(line, frame),
                help="frames count from power-on, and one line holds all of a frame's buttons",
            )
        self.presses.append(press)


def _inputs(line: Location, words: list[re.Match[str]]) -> Inputs:
    """inputs := pads ["@" pointer]"""
    mark = next((n for n, word in enumerate(words) if word[0] == "@"), len(words))
    pad1, pad2, *_ = *_pads(line, words[:mark]), 0
    return pad1, pad2, _pointer(line, words[mark:]) if words[mark:] else None


def _pointer(line: Location, words: list[re.Match[str]]) -> Pointer:
    """pointer := X Y {"left" | "right" | "middle"}"""
    example = "as in: 120 @ 160,100 left"
    if len(words) < 3:
        raise failure("the pointer needs an x and a y", _at(line, words[0]), help=example)
    for word, axis, size in ((words[1], "x", "SCREEN_WIDTH"), (words[2], "y", "SCREEN_HEIGHT")):
        if not re.fullmatch(r"[0-9]{1,9}", word[0]) or int(word[0]) >= NAMES[size]:
            message = f"the pointer's {axis} is a whole number from 0 to {NAMES[size] - 1}"
            raise failure(message, _at(line, word), help=example)
    for word in words[3:]:
        if word[0].lower() not in POINTER_BUTTONS:
            advice = f"its buttons are {' '.join(POINTER_BUTTONS)}; the pads come before the @"
            raise failure(f"the pointer has no button {word[0][:20]}", _at(line, word), help=advice)
    held = {word[0].lower(): True for word in words[3:]}
    return Pointer(int(words[1][0]), int(words[2][0]), **held)


def _pads(line: Location, words: list[re.Match[str]]) -> list[int]:
    """pads := buttons ["|" buttons]"""
    pads = [0]
    for word in words:
        name = word[0].lower()
        if name in BUTTONS:
            pads[-1] |= BUTTONS[name]
        elif name == "|":
            if len(pads) == 2:
                raise failure("there are only two pads", _at(line, word))
            pads.append(0)
        elif name != "-":
            nearest = did_you_mean(name, [*BUTTONS, "expect"])
            advice = f"{nearest} The buttons are {' '.join(BUTTONS)}; - is none".lstrip()
            raise failure(f"no button is called {word[0][:20]}", _at(line, word), help=advice)
    return pads


def _unpack(kind: str, text: str, where: Location) -> bytes:
    try:
        stream = zlib.decompressobj()
        data = stream.decompress(base64.b64decode(text), MAX_PACKED_BYTES[kind] + 1)
    except (ValueError, zlib.error):
        data = None
    if data is None or not stream.eof or len(data) > MAX_PACKED_BYTES[kind]:
        raise failure(f"the {kind} line is damaged or too large", where)
    return data


def _at(line: Location, word: re.Match[str]) -> Location:
    return Location(line.file, line.line, word.start() + 1, len(word[0]), line.text)


def inputs_text(pad1: int, pad2: int, pointer: Pointer | None) -> str:
    """As a replay's line has them."""
    text = " | ".join(
        " ".join(name for name, bit in BUTTONS.items() if pad & bit) or "-"
        for pad in ((pad1, pad2) if pad2 else (pad1,))
    )
    return " ".join([text, f"@ {pointer.x},{pointer.y}", *pointer.buttons]) if pointer else text


def _condition(text: str, where: Location) -> "Condition":
    """A run with no `expect` does not pay for loading the parser of expressions."""
    from console.board.conditions import Condition

    return Condition(text, where)
