"""What a name or a line is, in Markdown. Text from the source stays inside code blocks."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from asm.analysis.lines import Assembled
from asm.analysis.outline import Definition
from asm.diagnostics import counted
from asm.z80.decoder import decode_at
from asm.z80.effects import FLAGS, effects_of
from cart.hardware import NAMES
from cart.hardware.manual import descriptions
from console.ide.lsp.workspace import Build

_SHOWN_STATEMENTS = 40
_SHOWN_BYTES = 8
_hardware = cache(descriptions)


def code_block(text: str, language: str = "z80") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text}\n{fence}"


def usage(macro: Definition) -> str:
    return f"{macro.written} {', '.join(macro.parameters)}".strip()


def is_in_memory(file: str) -> bool:
    """The build names the sources that it makes in angle brackets."""
    return file.startswith("<builtin>") or file.endswith(">")


def is_generated(definition: Definition) -> bool:
    return is_in_memory(str(definition.site.context.source.path))


def is_hardware(definition: Definition) -> bool:
    return definition.site.context.source.path.parts == ("<builtin>", "koma.inc")


def is_variable(build: Build, definition: Definition) -> bool:
    """Whether a label stands on data, as far as the last good build knows."""
    built = build.latest.program or build.latest.cart
    return bool(built and built.debug and definition.name in built.debug.variables)


def summary(build: Build, definition: Definition) -> str:
    """One line: a macro's parameters, a constant's value, or a label's address."""
    if definition.kind == "macro":
        return usage(definition)
    if definition.kind in ("define", "parameter"):
        return definition.site.statement.body
    name = definition.name.rpartition(">")[2]
    value = build.index.value(definition)
    if value is None:
        return name
    if definition.kind == "struct":
        return f"struct {name} ; {counted(value, 'byte')}"
    if definition.kind == "label":
        return f"{name}: ; ${int(value):04X}{_placement(build, definition)}"
    if definition.kind == "field":
        return f"{name} ; offset {value}, {definition.site.statement.body}".rstrip(", ")
    if isinstance(value, float):
        return f"{name} equ {value:g}"
    bits = f", %{value:08b}" * (0 <= value < 256)
    return f"{name} equ {value}" + f" ; ${value:02X}{bits}" * (value >= 0)


def _placement(build: Build, label: Definition) -> str:
    debug = build.latest.program and build.latest.program.debug
    if not debug or (address := debug.bus_addresses.get(label.name)) is None:
        return ""
    inside = (s for s in debug.sections if s.bus_address <= address < s.bus_address + s.size)
    kind = next((section.kind for section in inside), "org")
    text = f" in section {kind}" * (kind != "org")
    text += f", bank {address // NAMES['BANK_SIZE']}" * (kind == "banked")
    if variable := debug.variables.get(label.name):
        text += f", {counted(variable.size, 'byte')}"
    return text


def comment(definition: Definition) -> str:
    """Its comment, or what the manual says of hardware."""
    if is_hardware(definition) and (text := _hardware().get(definition.name.removeprefix("lib."))):
        return text
    if definition.kind == "parameter" or not definition.comment:
        return ""
    return code_block(definition.comment, "text")


def inferred_contract(build: Build, label: Definition) -> str:
    """For a routine whose comment states none."""
    check = build.latest.check
    if not check or not check.contract_fix(label.name, label.where):
        return ""
    return "Inferred from its code:\n" + code_block(check.inferred_contract(label.name), "text")


def fields(build: Build, struct: Definition) -> str:
    rows = [
        f"{build.index.value(each) or 0:4}  {each.written:16} {each.site.statement.body}"
        for each in build.index.outline(struct.where.file)
        if each.kind == "field" and each.name.rpartition(".")[0] == struct.name
    ]
    return code_block("\n".join(rows)) if rows and not is_hardware(struct) else ""


def instructions(made: Sequence[Assembled]) -> Iterator[str]:
    """A listing and, for one instruction, what it reads and changes."""
    rows = [(each.text, _bytes(each.data), _cost(each)) for each in made[:_SHOWN_STATEMENTS]]
    widths = [min(max(len(row[column]) for row in rows), 40) for column in (0, 1)]
    lines = [f"{a:{widths[0]}} ; {b:{widths[1]}}  {c}".rstrip() for a, b, c in rows]
    lines += [f"; and {len(made) - len(rows):,} more"] * (len(made) > len(rows))
    yield code_block("\n".join(lines))
    size, t_states = sum(len(each.data) for each in made), sum(each.t_states for each in made)
    facts = [counted(size, "byte")]
    if len(made) > 1 and t_states:
        facts.append(f"{t_states:,} T-states with no branch taken")
    elif t_states:
        taken = made[0].t_states_taken
        facts.append(
            f"{t_states} T-states" + f", or {taken} if it jumps or repeats" * (taken != t_states)
        )
    yield ", ".join(facts) + "."
    if len(made) == 1 and t_states:
        yield _effects(made[0].data)


def _bytes(data: bytes) -> str:
    return data[:_SHOWN_BYTES].hex(" ").upper() + " ..." * (len(data) > _SHOWN_BYTES)


def _cost(made: Assembled) -> str:
    return t_states_text(made.t_states, made.t_states_taken) if made.t_states else ""


def t_states_text(plain: int, taken: int) -> str:
    return f"{plain}T" if plain == taken else f"{plain}/{taken}T"


def _effects(data: bytes) -> str:
    """A fake instruction is several real ones."""
    reads: set[str] = set()
    writes: set[str] = set()
    at = 0
    while at < len(data):
        form = decode_at(data, at)
        effects = effects_of(form.instruction)
        reads, writes, at = reads | effects.reads - writes, writes | effects.writes, at + form.size
    flags = ", ".join(flag for flag in FLAGS if flag in writes)
    lines = [
        f"{verb} {', '.join(sorted(places))}."
        for verb, places in (("Reads", reads), ("Writes", writes - FLAGS.keys()))
        if places
    ]
    return " ".join([*lines, f"Changes the flags {flags}." if flags else "Keeps the flags."])
