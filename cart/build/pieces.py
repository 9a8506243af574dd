"""Some sections of a bundle's source, assembled by themselves for places in a linked ROM."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Set
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from asm.assembler import assemble
from asm.debuginfo import DebugInfo, Section
from asm.diagnostics import Failure
from asm.layout import Pin
from cart.assets.entry import SYMBOL
from cart.build.bundle import SOURCE, SPARE
from cart.build.patching import map_with_pins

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


@dataclass(frozen=True)
class Piece:
    """One section."""

    data: bytes
    labels: Mapping[str, int]  # bus addresses
    debug: DebugInfo | None = None  # that it shares with others; None if it is just a file
    first_line: int = 0  # of the section, in that debug info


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
    texts: Mapping[Section, str], files: Mapping[str, bytes], debug: DebugInfo, aliases: Set[str]
) -> dict[str, Piece] | None:
    """None if one names something that the ROM lacks, or has outgrown its section."""
    if not texts:
        return {}
    source = "".join(SECTION + text.replace(", optional\n", "\n", 1) for text in texts.values())
    names = names_in(source) - {*labels_in(source)} - aliases
    stubs, pins = _stubs({name for name in names if name in debug.symbols}, debug)
    pins += [Pin(s.name, s.bus_address, s.bus_address + s.size, may_resize=True) for s in texts]
    try:
        program = assemble(
            Path(SOURCE),
            read=lambda _: (source + stubs).encode(),
            builtins=files,
            memory_map=map_with_pins(pins),
            checks_banks=False,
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
        labels = {name: own.bus_addresses[name] for name in labels_in(text)}
        pieces[section.name] = Piece(program.image[start : start + size], labels, own, line)
        line += text.count("\n")
    return pieces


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
