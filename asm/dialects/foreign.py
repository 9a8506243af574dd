"""sjasmplus's directives for other machines and other languages: skipped, or refused."""

from collections.abc import Callable
from functools import partial

from asm.dialects.machine import OtherMachine
from asm.directives.sections import org
from asm.expression import parse, parse_start
from asm.passes.engine import Handlers, Pass
from asm.syntax.arithmetic import whole
from asm.syntax.errors import SourceError
from asm.syntax.files import file_name
from asm.syntax.statements import split_operands, split_operation, take_operands


def _word(state: Pass) -> str:
    return split_operation(state.statement.body)[0]


def _skip(heed: Callable[[Pass, str], None] | None, state: Pass, operands: str) -> None:
    """One note covers them all. `heed` takes from the operands what bears on our own bytes."""
    machine = state.dialect(OtherMachine)
    word = _word(state).upper().lstrip(".@")
    if not machine.skipped:
        machine.skipped = SourceError("", _word(state), severity="note", code="skipped")
        state.report(machine.skipped)
    words = machine.skipped.message.partition(": ")[2].split(", ")
    listed = ", ".join(dict.fromkeys(filter(None, [*words, word])))
    machine.skipped.message = f"skipped, being for other machines' memory and files: {listed}"
    if heed:
        heed(state, operands)


def _device(state: Pass, operands: str) -> None:
    machine = state.dialect(OtherMachine)
    machine.device.choose(operands.partition(",")[0].strip())
    state.evaluator.page_of = machine.page_of
    machine.note_pages()


def _defdevice(state: Pass, operands: str) -> None:
    """defdevice := "DEFDEVICE" name "," slot_bytes "," page_count {"," first_page}"""
    name, *texts = split_operands(operands)
    if len(texts) < 2:
        raise SourceError(
            "an operand is missing",
            help="write DEFDEVICE name, slot size, pages",
            code="operand-count",
        )
    slot_bytes, page_count, *first_pages = map(state.number, texts)
    state.dialect(OtherMachine).device.define(name.strip(), slot_bytes, page_count, first_pages)


def _slot(state: Pass, operands: str) -> None:
    machine = state.dialect(OtherMachine)
    if machine.device.pages:
        machine.device.slot = machine.device.slot_number(state.number(operands))


def _page(state: Pass, operands: str) -> None:
    machine = state.dialect(OtherMachine)
    if machine.device.pages:
        machine.device.map(machine.device.slot, state.number(operands))
        machine.note_pages()


def _mmu(state: Pass, operands: str) -> None:
    """mmu := "MMU" slot [last_slot | "e" | "w" | "n"] "," page ["," address]"""
    machine = state.dialect(OtherMachine)
    slots, page, address = take_operands(operands, 2, 3, "MMU slot, page[, address]")
    device = machine.device
    if device.pages:
        tree, option = parse_start(slots)
        first = last = device.slot_number(state.settle(state.bind(tree)))
        if option.lower() not in ("", "e", "w", "n"):
            last = device.slot_number(state.number(option))
        for slot in range(first, last + 1):
            device.map(slot, state.number(page) + slot - first)
            device.wrapping.discard(slot)
        if option.lower() == "n":
            device.wrapping.add(first)
        machine.note_pages()
    if address:
        org(state, address)


def _output(state: Pass, _: str) -> None:
    machine = state.dialect(OtherMachine)
    machine.saved.streaming = True
    if not state.output.origin.block.data:
        machine.saved.streamed.add(state.output.origin.block)


def _outend(state: Pass, _: str) -> None:
    machine = state.dialect(OtherMachine)
    machine.saved.streaming = False
    if not state.output.origin.block.data:
        machine.saved.streamed.discard(state.output.origin.block)


def _savebin(state: Pass, operands: str) -> None:
    """With no length, it saves to the end of memory."""
    _, *texts = take_operands(file_name(operands)[2], 0, 3, 'SAVEBIN "file", start[, length]')
    trees = [state.bind(parse(text or "0")) for text in texts]

    def note_range() -> None:
        start, length = (whole(state.evaluator.guess(tree) or 0) for tree in trees)
        length = length if 0 < length < 0x10000 else 0x10000
        state.dialect(OtherMachine).saved.addresses |= ((1 << length) - 1) << (start & 0xFFFF)

    state.later(note_range)


def _size(state: Pass, operands: str) -> None:
    machine = state.dialect(OtherMachine)
    machine.least_size += state.number(operands)
    state.output.make_room(machine.least_size - state.output.size)


def _fpos(state: Pass, _: str) -> None:
    message = "FPOS is not supported: bytes cannot be moved within the output"
    raise SourceError(message, _word(state), code="unsupported", help="place them with ORG")


def _refuse(state: Pass, _: str) -> None:
    word = _word(state)
    name = word.upper().lstrip(".@")
    raise SourceError(
        f"{name} is refused: assembling never runs a program on the host", word, code="unsupported"
    )


def _encoding(state: Pass, operands: str) -> None:
    name = operands.strip("\"'").lower()
    if name not in ("dos", "win"):
        raise SourceError('ENCODING takes "DOS" or "WIN"', operands)
    state.settings.set(
        state.settings.letters | {"d"} if name == "dos" else state.settings.letters - {"d"}
    )


HANDLERS: Handlers = {
    "skipped": partial(_skip, None),
    "device": partial(_skip, _device),
    "defdevice": partial(_skip, _defdevice),
    "slot": partial(_skip, _slot),
    "page": partial(_skip, _page),
    "mmu": partial(_skip, _mmu),
    "output": partial(_skip, _output),
    "outend": partial(_skip, _outend),
    "savebin": partial(_skip, _savebin),
    "size": partial(_skip, _size),
    "fpos": _fpos,
    "refused": _refuse,
    "lua": _refuse,
    "encoding": _encoding,
}
