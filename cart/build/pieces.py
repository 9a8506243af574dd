"""Some sections of a bundle's source, assembled by themselves for places in a linked ROM."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Set
from pathlib import Path
from typing import NamedTuple

from asm.assembler import Assembler
from asm.debuginfo import DebugInfo, Section, Variable
from asm.diagnostics import Failure
from asm.layout import Pin
from cart.assets.entry import SYMBOL
from cart.build.bundle import SOURCE, SPARE
from cart.build.patching import map_with_pins
from cart.debug_changes import NewSection

SECTION = "    section "
_CONSTANT = re.compile(r"^(\w+) equ (.*)\n", re.MULTILINE)
_LABEL = re.compile(r"^(\.?\w+):", re.MULTILINE)
_NOT_CODE = re.compile(r'"[^"\n]*"|;.*')
_ONE_FILE = re.compile(rf'.*\n.*:\n    incbin "(.*)"\n(?:{SPARE}.*\n)?')


class Outline(NamedTuple):
    """A bundle's source, cut up."""

    constants: dict[str, str]
    texts: dict[str, str]  # of the sections, by label; each begins with its options

    @classmethod
    def of(cls, source: bytes) -> "Outline":
        text = source.decode()
        sections = ("\n" + _CONSTANT.sub("", text)).split("\n" + SECTION)[1:]
        texts = {each.split("\n", 2)[1][:-1]: each.rstrip("\n") + "\n" for each in sections}
        return cls(dict(_CONSTANT.findall(text)), texts)


class Piece(NamedTuple):
    data: bytes
    debug: NewSection

    @classmethod
    def of_file(cls, section: Section, data: bytes) -> "Piece":
        variables = {section.name: Variable(len(data), is_list=len(data) > 1)}
        statement = 0, len(data), 2  # it follows the options and the label
        return cls(data, NewSection(section, {section.name: 0}, variables, [statement], {}))


def only_file(text: str) -> str | None:
    """The file that a section holds, if it holds nothing else."""
    return found[1] if (found := _ONE_FILE.fullmatch(text)) else None


def labels_in(text: str) -> list[str]:
    """By their full names."""
    names, parent = [], ""
    for name in _LABEL.findall(text):
        parent = parent if name[0] == "." else name
        names.append(parent + name if name[0] == "." else name)
    return names


def names_in(text: str) -> set[str]:
    """Every word that could be a symbol."""
    return {*SYMBOL.findall(_NOT_CODE.sub("", text))}


def assemble_pieces(
    assembler: Assembler,
    texts: Mapping[Section, str],
    files: Mapping[str, bytes],
    debug: DebugInfo,
    aliases: Set[str],
) -> dict[str, Piece] | None:
    """None if one names something that the ROM lacks, or has outgrown its section."""
    if not texts:
        return {}
    source = "".join(SECTION + text.replace(", optional\n", "\n", 1) for text in texts.values())
    names = names_in(source) - {*labels_in(source)} - aliases
    stubs, pins = _stubs({name for name in names if name in debug.symbols}, debug)
    pins += [Pin(s.name, s.bus_address, s.bus_address + s.size, may_resize=True) for s in texts]
    try:
        program = assembler.assemble(
            Path(SOURCE),
            read=lambda _: (source + stubs).encode(),
            builtins=files,
            memory_map=map_with_pins(pins),
            checks_banks=False,
            rebuilds=False,
        )
    except Failure:
        return None
    pieces, line, own = {}, 1, program.debug
    sizes = {section.name: section.size for section in own.sections}
    if any(own.bus_addresses[pin.name] != pin.start for pin in pins):
        return None
    for section, text in texts.items():
        start, size = section.bus_address, sizes.get(section.name, 0)
        if size > section.size:
            return None
        new = _described(section, range(start, start + size), labels_in(text), line, own)
        pieces[section.name] = Piece(program.image[start : start + size], new)
        line += text.count("\n")
    return pieces


def _described(
    section: Section, place: range, labels: list[str], first_line: int, debug: DebugInfo
) -> NewSection:
    spans, frames = debug.line_table
    return NewSection(
        section,
        {name: debug.bus_addresses[name] - place.start for name in labels},
        {name: debug.variables[name] for name in labels if name in debug.variables},
        [
            (span.bus_address - place.start, span.size, frames[span.frame][0].line - first_line)
            for span in spans
            if span.bus_address in place
        ],
        {at: to for at, to in debug.references.items() if at in place},
    )


def _stubs(names: Set[str], debug: DebugInfo) -> tuple[str, list[Pin]]:
    """Source that gives these symbols their values. A label gets a section of one byte."""
    lines, labels, pins = [], defaultdict(list), []
    for name in names:
        if name in debug.bus_addresses:
            labels[debug.bus_addresses[name]].append(name)
        else:
            lines.append(f"{name} equ {debug.symbols[name]}")
    starts = [section.bus_address for section in debug.sections]
    for address, own in labels.items():
        kind = debug.sections[bisect_right(starts, address) - 1].kind.replace("org", "home")
        lines += [f"{SECTION}{kind}", *(f"{name}:" for name in own), "    ds 1"]
        pins.append(Pin(own[0], address, address + 1))
    return "\n".join([*lines, ""]), pins
