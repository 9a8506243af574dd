"""Parsing MML into tracks of commands. Each parsing method states its rule."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from itertools import dropwhile
from pathlib import Path
from typing import Any, NamedTuple

from asm.diagnostics import Diagnostic, Failure, did_you_mean
from cart.assets.audio import dialects, instruments
from cart.assets.audio.instruments import Instrument, Kit, note_name
from cart.assets.audio.scanner import NAME, QUOTED, WHOLE_NUMBER, Place, Scanner
from cart.hardware.sound import VOICE_COUNT

MAX_NESTING = 16
MAX_COMMANDS = 200_000
MIN_TEMPO, MAX_TEMPO = 10, 1000

BLOCKS = ("track", "effect", "pattern", "instrument", "kit", "include")
KEYWORD = re.compile(rf"(?:{'|'.join(BLOCKS)}|loop|meter|priority)(?![a-z])", re.IGNORECASE)
DIGITS = re.compile(r"[0-9]+")


class Length(NamedTuple):
    wholes: float = 0.0
    frames: float = 0.0
    defaults: float = 0.0  # so many of the length that `l` set


class Command(NamedTuple):
    """`action` names the method of `perform.Performer` that takes `arguments`."""

    action: str
    arguments: tuple[Any, ...]
    place: Place
    end: int  # the offset after its last character


class Declaration(NamedTuple):
    """Where a track, effect, pattern, instrument or kit is written."""

    kind: str
    name: str
    place: Place  # of its first word
    end: int  # the offset after its }


class Bodies(Mapping[str, list[Command]]):
    """The commands of each track. A block that an edit left alone is parsed when it is wanted."""

    def __init__(self) -> None:
        self._blocks: dict[str, list[list[Command] | Callable[[], list[Command]]]] = {}

    def add(self, name: str, block: list[Command] | Callable[[], list[Command]]) -> None:
        self._blocks.setdefault(name, []).append(block)

    def is_put_off(self, name: str) -> bool:
        return all(map(callable, self._blocks[name]))

    def __getitem__(self, name: str) -> list[Command]:
        blocks = self._blocks[name]
        return [command for each in blocks for command in (each() if callable(each) else each)]

    def __contains__(self, name: object) -> bool:
        return name in self._blocks

    def __iter__(self) -> Iterator[str]:
        return iter(self._blocks)

    def __len__(self) -> int:
        return len(self._blocks)


@dataclass
class Piece:
    """A tune or an effect."""

    place: Place
    opening: list[Command] = field(default_factory=list)  # begins every track
    tracks: Bodies = field(default_factory=Bodies)
    blocks: list[Declaration] = field(default_factory=list)  # of its tracks


@dataclass
class Score:
    tune: Piece
    effects: dict[str, Piece]
    notes: list[Diagnostic]
    named_files: dict[Path, Place]
    patterns: dict[str, list[Command]]
    sounds: dict[str, Instrument | Kit]
    definitions: list[Declaration]  # all but the tracks, and what is built in


def parse(
    path: Path,
    read: Callable[[Path], tuple[str, str]],
    samples: Collection[str] = (),
    unchanged: Mapping[int, int] = {},
    includes: "Includes | None" = None,
) -> Score:
    """`read` gives a file's name as errors show it, and its text.

    `unchanged` has the start and end of each block of a track that is known to be good.
    """
    parser = _Parser(path, read, samples, includes)
    parser.sounds |= _built_in_sounds()  # a file may have its own bass or kick
    scanner = Scanner(*read(path))
    parser.unchanged = {(scanner.file, start): end for start, end in unchanged.items()}
    parser.tune.place = scanner.place()
    parser.blocks(scanner)
    notes = []
    if not (parser.tune.tracks or parser.effects or parser.defined):
        played = dropwhile(lambda command: command.action != "note", parser.tune.opening)
        pans = [command.place for command in played if command.action == "set_pan"]
        notes = dialects.misreadings(scanner.file, scanner.text, pans)
    return Score(
        parser.tune,
        parser.effects,
        notes,
        parser.named_files,
        parser.patterns,
        parser.sounds,
        parser.definitions,
    )


@cache
def _built_in_sounds() -> Mapping[str, Instrument | Kit]:
    parser = _Parser(Path(), lambda path: (str(path), ""), ())
    parser.blocks(Scanner("the built-in instruments", instruments.BUILT_IN))
    return parser.sounds


class Includes:
    """Included files as parsed, for many tunes or many edits of one to share."""

    def __init__(self) -> None:
        self.definitions_in = lru_cache(maxsize=4)(_definitions_in)


def _definitions_in(name: str, text: str, samples: tuple[str, ...]) -> "_Parser | None":
    """Of a file that names no other. None if it holds a track or an effect."""
    parser = _Parser(Path(name), lambda _: (name, text), samples)
    parser.sounds |= _built_in_sounds()
    parser.depth = 1
    parser.blocks(Scanner(name, text))
    return None if parser.tune.tracks or parser.effects else parser


class _Parser:
    def __init__(
        self,
        path: Path,
        read: Callable[[Path], tuple[str, str]],
        samples: Collection[str],
        includes: Includes | None = None,
    ) -> None:
        self.path, self.read, self.samples = path, read, samples
        self.includes = includes or Includes()
        self.scanner = Scanner("", "")
        self.tune = Piece(self.scanner.place())
        self.effects: dict[str, Piece] = {}
        self.patterns: dict[str, list[Command]] = {}
        self.sounds: dict[str, Instrument | Kit] = {
            wave: Instrument(wave) for wave in instruments.PLAIN_WAVES
        }
        self.defined: set[tuple[str, str]] = set()
        self.definitions: list[Declaration] = []
        self.files = {path.resolve()}
        self.named_files: dict[Path, Place] = {}
        self.unchanged: Mapping[tuple[str, int], int] = {}
        self.depth = 0
        self.commands_read = 0

    # Blocks

    def blocks(self, scanner: Scanner) -> None:
        """file = (track | effect | pattern | instrument | kit | include | command)*"""
        outer, self.scanner = self.scanner, scanner
        begun = False
        while scanner.peek():
            if (word := scanner.sees(KEYWORD).lower()) in BLOCKS:
                place = scanner.place(len(word))
                scanner.take(KEYWORD)
                getattr(self, word)(place)
                begun |= word in ("track", "effect")
            elif begun:  # it looks as if it acts from here on, but would act from the start
                help = "put it in one, or above the first to begin them all"
                raise self.command().place.error("this is outside any track or effect", help)
            else:
                self.tune.opening.append(self.command())
        self.scanner = outer

    def new_name(self, kind: str) -> str:
        name, place = self.scanner.name(f"the {kind}")
        if (kind, name.lower()) in self.defined:
            raise place.error(f"there is already a {kind} called {name}")
        self.defined.add((kind, name.lower()))
        return name.lower()

    def block(self, kind: str, name: str, place: Place) -> Declaration:
        """The one that has just been read."""
        return Declaration(kind, name, place, self.scanner.end)

    def track(self, place: Place, piece: Piece | None = None) -> None:
        """track = "track" [name | digits] body"""
        piece = piece or self.tune
        name = (self.scanner.take(NAME) or self.scanner.take(DIGITS)).lower()
        name = name or f"#{len(piece.tracks) + 1}"
        end = self.unchanged.get((place.file, place.offset))
        piece.tracks.add(name, self.body_for_later(end) if end else self.body())
        piece.blocks.append(self.block("track", name, place))
        if len(piece.tracks) > VOICE_COUNT:
            raise place.error(f"too many tracks: the machine has {VOICE_COUNT} voices")

    def effect(self, place: Place) -> None:
        """effect = "effect" name "{" (track | command)* "}" """
        name = self.new_name("effect")
        piece = self.effects[name] = Piece(place)
        piece.opening = self.body(piece)
        self.definitions.append(self.block("effect", name, place))

    def pattern(self, place: Place) -> None:
        """pattern = "pattern" name body"""
        name = self.new_name("pattern")
        self.patterns[name] = self.body()
        self.definitions.append(self.block("pattern", name, place))

    def instrument(self, place: Place) -> None:
        """instrument = "instrument" name settings"""
        name = self.new_name("sound")
        self.sounds[name] = Instrument(**self.settings())
        self.definitions.append(self.block("instrument", name, place))

    def kit(self, place: Place) -> None:
        """kit = "kit" name "{" (note_name name)* "}" """
        name, kit = self.new_name("sound"), {}
        self.scanner.expect("{", "and the kit's notes")
        while not self.scanner.skip("}"):
            note = note_name(self.scanner) % 12
            named_at, sound = self.scanner.place(), self.sound()
            if not isinstance(sound, Instrument):
                raise named_at.error("a kit holds instruments, not other kits")
            kit[note] = sound
            self.scanner.skip(",")
        self.sounds[name] = kit
        self.definitions.append(self.block("kit", name, place))

    def include(self, place: Place) -> None:
        """include = "include" file. No file is read twice."""
        path = self.file()
        try:
            name, text = self.read(path)
        except Failure as error:
            (fault, *_) = error.diagnostics
            if fault.where and fault.where.file == str(path):
                fault = replace(fault, message=f"{path.name}: {fault.message}")
            raise Failure(replace(fault, where=place.location())) from None
        path = Path(name)
        if path.resolve() not in self.files:
            self.files.add(path.resolve())
            is_first = not (self.defined or self.depth) and '"' not in text
            if is_first and (other := self.includes.definitions_in(name, text, (*self.samples,))):
                self.patterns, self.sounds = dict(other.patterns), dict(other.sounds)
                self.defined, self.definitions = set(other.defined), list(other.definitions)
                self.tune.opening += other.tune.opening
                self.commands_read += other.commands_read
                return
            outer, self.path = self.path, path
            self.go_deeper(place)
            self.blocks(Scanner(name, text))
            self.path, self.depth = outer, self.depth - 1

    def file(self) -> Path:
        place, name = self.scanner.place(), self.scanner.take(QUOTED)[1:-1]
        if not name or not name.isprintable():
            raise place.error("expected a file's name in double quotes")
        path = self.path.parent / name.replace("\\", "/")
        self.named_files.setdefault(path, place)
        return path

    def settings(self) -> instruments.Changes:
        return instruments.settings(self.scanner, self.sounds, self.sample)

    def sample(self) -> str | Path:
        if self.scanner.peek() == '"':
            return self.file()
        name, place = self.scanner.name("a sample")
        for sample in self.samples:
            if sample.lower() == name.lower():
                return f"sample_{sample}"
        help = did_you_mean(name, self.samples) or f'a file goes in quotes: sample "{name}.wav"'
        raise place.error(f"[samples] has no {name}", help)

    def sound(self) -> Instrument | Kit:
        name, place = self.scanner.name("an instrument")
        if name.lower() not in self.sounds:
            help = did_you_mean(name, self.sounds) or f"there are {', '.join(self.sounds)[:400]}"
            raise place.error(f"there is no instrument {name}", help)
        return self.sounds[name.lower()]

    def body(self, effect: Piece | None = None) -> list[Command]:
        """body = "{" command* "}" """
        scanner, opening, commands = self.scanner, self.scanner.place(), []
        scanner.expect("{", "to open the block")
        while not scanner.skip("}"):
            word = scanner.sees(KEYWORD).lower()
            if effect and word == "track":
                place = scanner.place(len(word))
                scanner.take(KEYWORD)
                self.track(place, effect)
            elif word in BLOCKS or not scanner.peek():
                raise opening.error("this { is never closed")
            else:
                commands.append(self.command())
        return commands

    def body_for_later(self, end: int) -> Callable[[], list[Command]]:
        """Passes over a body, and keeps the patterns and sounds that it can see."""
        twin = copy(self)
        twin.scanner, twin.patterns = copy(self.scanner), dict(self.patterns)
        twin.sounds = dict(self.sounds)
        self.scanner.move_to(end)
        return cache(twin.body)

    def go_deeper(self, place: Place) -> None:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise place.error(f"this is nested more than {MAX_NESTING} deep")

    # Commands

    def command(self) -> Command:
        place = self.scanner.place()
        self.commands_read += 1
        if self.commands_read > MAX_COMMANDS:
            raise place.error(f"the file has more than {MAX_COMMANDS:,} commands")
        word = self.scanner.take(KEYWORD).lower()
        try:
            action, *arguments = self.worded(word, place) if word else self.lettered(place)
        except Failure as error:
            raise dialects.explained(error, place) from None
        return Command(action, tuple(arguments), place, self.scanner.end)

    def worded(self, word: str, place: Place) -> tuple[Any, ...]:
        """worded = "loop" | "priority" number | "meter" number "/" number"""
        if word == "loop":
            return ("mark_loop",)
        if word == "priority":
            return "set_priority", self.scanner.integer("the priority", 1, 255)
        if word != "meter":
            raise place.error(f"{word} cannot stand inside a repeat")
        beats = self.scanner.integer("the beats in a bar", 1, 64)
        self.scanner.expect("/", "as in: meter 3/4")
        return "set_meter", beats / self.scanner.integer("the beat's length", 1, 64)

    def lettered(self, place: Place) -> tuple[Any, ...]:
        scanner, letter = self.scanner, self.scanner.peek()
        if letter in instruments.SEMITONES:
            return "note", note_name(scanner), self.length()
        word = scanner.sees(NAME)
        scanner.skip(letter)
        match letter:
            case "r":
                return "rest", self.length()
            case "l":
                return "set_length", self.length(required=True)
            case "o":
                return "set_octave", scanner.integer("the octave", 0, 9)
            case ">" | "<":
                return "shift_octave", 1 if letter == ">" else -1
            case "&" if scanner.sees(DIGITS) or scanner.peek() == "%":
                return "tie", self.length()
            case "&" | "_":
                return "join", letter == "_"
            case "^":
                return "tie", self.length()
            case "(":
                return self.sweep()
            case "t":
                return "set_tempo", scanner.number("the tempo", MIN_TEMPO, MAX_TEMPO)
            case "v":
                relative = scanner.peek() in ("+", "-")
                value = scanner.integer("the volume", -15 if relative else 0, 15)
                return "set_volume", value, relative, self.ramp()
            case "p":
                return "set_pan", scanner.integer("the pan", -8, 8), self.ramp()
            case "q":
                return "set_gate", scanner.integer("the eighths held", 1, 8)
            case "k":
                return "set_key", scanner.integer("the transposition", -96, 96)
            case "~":
                return "set_sound", None, instruments.vibrato(scanner)
            case "@":
                sound = None if scanner.peek() == "{" else self.sound()
                return "set_sound", sound, self.settings() if scanner.peek() == "{" else {}
            case "[":
                return self.repeat(place)
            case "$":
                return self.call()
            case "|":
                return ("bar_line",)
        if letter in ("]", "}", ")", ":"):
            raise place.error(f"this {letter} has nothing to close")
        help = did_you_mean(word, [*BLOCKS, "loop", "meter", "priority"]) or (
            "a comment starts with ;" if letter in "/#" else "the notes are a to g, and r rests"
        )
        raise place.error(f"{letter} is not a command", help)

    def length(self, required: bool = False) -> Length:
        """length = [digits | "%" digits] "."* ["^" length]"""
        scanner, parts = self.scanner, [0.0, 0.0, 0.0]
        while True:
            if scanner.skip("%"):
                unit, size = 1, scanner.number("the frames", 1, 65535, pattern=DIGITS)
            elif required or scanner.sees(DIGITS):
                unit, size = 0, 1 / scanner.number("the length", 1, 192, pattern=DIGITS)
            else:
                unit, size = 2, 1.0
            parts[unit] += size
            while scanner.skip("."):
                size /= 2
                parts[unit] += size
            if not scanner.skip("^"):
                return Length(*parts)

    def ramp(self) -> Length | None:
        """ramp = "_" length. Before a note, the "_" is a slide instead."""
        before = self.scanner.offset, self.scanner.end
        if self.scanner.skip("_") and (self.scanner.sees(DIGITS) or self.scanner.peek() == "%"):
            return self.length()
        self.scanner.offset, self.scanner.end = before
        return None

    def sweep(self) -> tuple[Any, ...]:
        """sweep = "(" octave* note_name octave* note_name octave* ")" length"""
        scanner, octaves, notes = self.scanner, [], list[int]()
        for _ in range(3):
            octaves.append(commands := list[Command]())
            while scanner.peek() in ("o", "<", ">"):
                commands.append(self.command())
            if len(notes) < 2:
                notes.append(note_name(scanner))
        scanner.expect(")", "after a sweep's two notes; its length comes after that")
        return "sweep", octaves, notes, self.length()

    def repeat(self, opening: Place) -> tuple[Any, ...]:
        """repeat = "[" command* [":" command*] "]" [digits]"""
        self.go_deeper(opening)
        always: list[Command] = []
        between: list[Command] = []
        commands = always
        while not self.scanner.skip("]"):
            if self.scanner.peek() in ("", "}"):
                raise opening.error("this [ is never closed")
            if commands is always and self.scanner.skip(":"):
                commands = between
            else:
                commands.append(self.command())
        self.depth -= 1
        count = int(self.scanner.number("the repeats", 1, 9999, 2, DIGITS))
        return "repeat", always, between, count

    def call(self) -> tuple[Any, ...]:
        """call = "$" name [("+" | "-") digits]"""
        name, place = self.scanner.name("a pattern")
        if name.lower() not in self.patterns:
            help = did_you_mean(name, self.patterns) or "define it before it is used"
            raise place.error(f"there is no pattern {name}", help)
        signed = self.scanner.sees(WHOLE_NUMBER)[:1] in ("+", "-")
        shift = self.scanner.integer("the transposition", -96, 96) if signed else 0
        return "call", self.patterns[name.lower()], shift
