"""Puts changed assets in a ROM that is already linked, where each of them lies.

Only their own sections are assembled, beside a stub for each label that they name.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Set
from dataclasses import dataclass, replace
from pathlib import Path

from asm.assembler import Program, assemble
from asm.debuginfo import DebugInfo, Section
from asm.diagnostics import Failure
from asm.layout import Pin
from cart.assets.entry import SYMBOL
from cart.build.bundle import LABEL, SOURCE, SPARE, Bundle
from cart.build.patching import map_with_pins
from cart.cart import Cart

_CONSTANT = re.compile(r"^(\w+) equ (.*)\n", re.MULTILINE)
_NOT_CODE = re.compile(r'"[^"\n]*"|;.*')
_SECTION = "    section "
_ONE_FILE = re.compile(rf'.*\n.*:\n    incbin "(.*)"\n(?:{SPARE}.*\n)?')


@dataclass(frozen=True)
class Assembly:
    """What the assembler and the steps after it made of a bundle."""

    bundle: Bundle
    cart: Cart  # without its credits, which are the manifest's
    settings: object  # the assembler's, beyond the files
    seen: Mapping[str, str]  # a Sandbox's digests of the source files
    program: Program
    has_spare_room: bool
    is_exact: bool = True  # otherwise its debug info is behind, on what no code refers to


def refilled(assembly: Assembly, bundle: Bundle, may_be_inexact: bool) -> Assembly | None:
    """With another bundle in its ROM, or None if the whole program has to be assembled."""
    old, debug = assembly.bundle, assembly.cart.debug
    files = {name for name, data in bundle.files.items() if old.files.get(name) != data} - {LABEL}
    is_exact = assembly.is_exact and SOURCE not in files
    is_exact = is_exact and all(len(old.files[name]) == len(bundle.files[name]) for name in files)
    if not debug or assembly.program.reads_bytes or not (is_exact or may_be_inexact):
        return None
    constants, texts = _parts(bundle)
    changed = {name.strip("<>").partition(".")[0] for name in files}
    if SOURCE in files:
        old_constants, old_texts = _parts(old)
        numbers = dict(constants.items() - old_constants.items())
        if (
            (constants.keys(), texts.keys()) != (old_constants.keys(), old_texts.keys())
            or not all(map(str.isdigit, numbers.values()))
            or numbers.keys() & assembly.program.used
        ):
            return None
        changed |= {label for (label, _), _ in texts.items() - old_texts.items()}
    placed = {s.name: s for s in debug.sections if debug.bus_addresses.get(s.name) == s.bus_address}
    wanted = {placed[k[0]]: text for k, text in texts.items() if k[0] in changed and k[0] in placed}
    if (contents := _contents(wanted, bundle, debug, assembly.program.aliases)) is None:
        return None
    rom = bytearray(assembly.cart.rom)
    for section, data in contents.items():
        may_be_shorter = assembly.has_spare_room and SPARE in wanted[section]
        if len(data) > section.size or (len(data) < section.size and not may_be_shorter):
            return None
        start = section.bus_address
        rom[start : start + section.size] = data.ljust(section.size, b"\0")
    bundle.fill_image_table(rom, debug.bus_addresses)
    cart = replace(assembly.cart, rom=bytes(rom))
    return replace(assembly, bundle=bundle, cart=cart, is_exact=is_exact)


def _parts(bundle: Bundle) -> tuple[dict[str, str], dict[tuple[str, str], str]]:
    """The source's constants, and its sections by their labels and options."""
    source, texts = bundle.files[SOURCE].decode(), {}
    for text in ("\n" + _CONSTANT.sub("", source)).split("\n" + _SECTION)[1:]:
        options, label, _ = f"{text}\n".split("\n", 2)
        texts[label.removesuffix(":"), options] = text.rstrip("\n") + "\n"
    return dict(_CONSTANT.findall(source)), texts


def _contents(
    texts: Mapping[Section, str], bundle: Bundle, debug: DebugInfo, aliases: Set[str]
) -> dict[Section, bytes] | None:
    """None if one names something that the ROM lacks, or has a label that would move."""
    files = {section: _ONE_FILE.fullmatch(text) for section, text in texts.items()}
    contents = {section: bundle.files[found[1]] for section, found in files.items() if found}
    if not (texts := {section: text for section, text in texts.items() if not files[section]}):
        return contents
    source = "".join(_SECTION + text.replace(", optional\n", "\n", 1) for text in texts.values())
    names = {*SYMBOL.findall(_NOT_CODE.sub("", source))} - {*re.findall(r"(?m)^(\w+):", source)}
    stubs, pins = _stubs((names & debug.symbols.keys()) - aliases, debug)
    pins += [Pin(s.name, s.bus_address, s.bus_address + s.size, may_resize=True) for s in texts]
    try:
        program = assemble(
            Path(SOURCE),
            read=lambda _: (stubs + source).encode(),
            builtins=bundle.files,
            memory_map=map_with_pins(pins),
            checks_banks=False,
        )
    except Failure:
        return None
    labels = program.debug.bus_addresses.items()
    if any(debug.bus_addresses.get(name) != at for name, at in labels if "." not in name):
        return None
    sizes = {section.name: section.size for section in program.debug.sections}
    return contents | {
        s: program.image[s.bus_address : s.bus_address + sizes.get(s.name, 0)] for s in texts
    }


def _stubs(names: Set[str], debug: DebugInfo) -> tuple[str, list[Pin]]:
    """Source that gives these symbols their values. A label gets a section of one byte."""
    lines, labels = [], defaultdict(list)
    for name in names:
        if name in debug.bus_addresses:
            labels[debug.bus_addresses[name]].append(f"{name}:")
        else:
            lines.append(f"{name} equ {debug.symbols[name]}")
    starts = [section.bus_address for section in debug.sections]
    for address, own in labels.items():
        kind = debug.sections[bisect_right(starts, address) - 1].kind.replace("org", "home")
        lines += [f"{_SECTION}{kind}, name {address}", *own, "    ds 1"]
    return "\n".join([*lines, ""]), [Pin(str(address), address, address + 1) for address in labels]
