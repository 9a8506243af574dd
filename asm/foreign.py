"""sjasmplus's directives for other machines and other languages: skipped, or refused."""

from functools import cache

from asm.engine import Handlers, Pass
from asm.mistakes import Mistake
from asm.sections import org
from asm.source import split_operands, split_operation


def _word(state: Pass) -> str:
    return split_operation(state.item[2])[0]


def _skip(state: Pass, _: str) -> None:
    """One note covers them all."""
    word = _word(state).upper().lstrip(".@")
    state.evaluator.foreign_pages |= word == "DEVICE"
    if not state.skipped:
        state.skipped = Mistake("", _word(state), severity="note")
        state.report(state.skipped)
    words = state.skipped.message.partition(": ")[2].split(", ")
    listed = ", ".join(dict.fromkeys(filter(None, [*words, word])))
    state.skipped.message = f"skipped, being for other machines' memory and files: {listed}"


def _mmu(state: Pass, operands: str) -> None:
    """Its third operand is an ORG."""
    _skip(state, operands)
    for address in split_operands(operands)[2:3]:
        org(state, address)


def _refuse(state: Pass, _: str) -> None:
    word = _word(state)
    name = word.upper().lstrip(".@")
    if "LUA" in name or name == "SHELLEXEC":
        raise Mistake(f"{name} is refused: assembling never runs a program on the host", word)
    raise Mistake(f"{name} is not supported", word)


def _lua(state: Pass, operands: str) -> None:
    for _, label, body in state.rest:
        if "endlua" in (label.lower(), body.lower().lstrip(".")):
            break
    _refuse(state, operands)


def _encoding(state: Pass, operands: str) -> None:
    name = operands.strip("\"'").lower()
    if name not in ("dos", "win"):
        raise Mistake('ENCODING takes "DOS" or "WIN"', operands)
    state.set_syntax(state.syntax | {"d"} if name == "dos" else state.syntax - {"d"})


@cache
def _windows_to_dos() -> bytes:
    return bytes(range(256)).decode("cp1251", "replace").encode("cp866", "replace")


def to_dos_code_page(text: str) -> str:
    """For ENCODING "DOS": bytes saved as Windows-1251 become code page 866."""
    data = text.encode("utf-8", "surrogateescape").translate(_windows_to_dos())
    return data.decode("ascii", "surrogateescape")


HANDLERS: Handlers = {
    "skipped": _skip,
    "mmu": _mmu,
    "refused": _refuse,
    "lua": _lua,
    "encoding": _encoding,
}
