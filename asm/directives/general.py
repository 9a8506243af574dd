"""Directives for files, modules, DEFINEs, options and messages."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from itertools import count
from pathlib import Path

from asm.diagnostics import Severity
from asm.dialects.trdos import file_on_disk, hobeta_contents
from asm.directives.data import SHAPES
from asm.directives.macros import Exit
from asm.encode.code import Code
from asm.expression import Node, parse
from asm.passes.engine import Handlers, Pass, cost
from asm.syntax.arithmetic import whole
from asm.syntax.errors import LimitExceeded, SourceError
from asm.syntax.files import file_name
from asm.syntax.libraries import library_of, renamed
from asm.syntax.literals import whole_string
from asm.syntax.source import Context, Source, split_operands, take_operands
from asm.syntax.substitution import split_arguments, with_arguments
from asm.syntax.tokens import NAME

_DEFINE = re.compile(rf"([^\W\d]{NAME})\s*(.*)").fullmatch
_PREDEFINED = re.compile(r"_(?:_[A-Z_]+__|SJASMPLUS|VERSION|RELEASE|ERRORS|WARNINGS)\b").findall
_FORMATS: dict[str, Callable[[int], str]] = {
    "/d": str,
    "/h": lambda value: f"0x{value & 0xFFFFFFFF:04X}",
    "/a": lambda value: f"0x{value & 0xFFFFFFFF:04X}, {value}",
    "/b": lambda value: f"%{value & 0xFF:08b}",
    "/c": lambda value: f"'{chr(value & 0xFF)}'",
}


class End(Exception):
    """END: read no more source."""


def run_file(state: Pass, source: Source, *, included: bool) -> None:
    """A file's sections end with it, and the includer's section resumes. Its ORG lasts."""
    arguments = state.context.arguments if state.subwords else {}  # of a macro that includes it
    library = library_of(source) or (state.context.library if included else "")
    context = Context(source, state.site if included else None, "", arguments, library)
    for name in _predefined_in(source.text):
        if name not in state.defines.texts and (text := _predefined(state, name)):
            state.defines.define(name, text)
    origin, outer_sections = state.origin, state.sections
    state.sections = []
    if source in state.sources_read:
        state.spend(cost(source.items))
    state.sources_read.add(source)
    items = renamed(source.items, library, state.yielded)
    if arguments:
        items = list(with_arguments(items, arguments, True))
    flaws = source.flaws
    try:
        state.run(items, context, glue=bool(arguments))
    except Exit:
        state.report(
            SourceError(
                f"{source.path} has an EXITM outside any macro or loop", code="unbalanced-block"
            )
        )
    except End:
        flaws = [flaw for flaw in flaws if flaw[3] != "error"]  # END came before the open comment
        raise
    finally:
        for item, message, hint, severity in flaws:
            state.report(SourceError(message, help=hint, severity=severity), (item, context))
    if origin.block.region:
        state.switch(origin)
    elif state.sections:
        state.switch(state.sections[0][0])
    state.sections = outer_sections


@lru_cache(maxsize=1024)
def _predefined_in(text: str) -> frozenset[str]:
    return frozenset(_PREDEFINED(text))


def _predefined(state: Pass, name: str) -> str | Callable[[], str]:
    """The date and time are fixed, so that the same source gives the same bytes."""
    counter = count()
    texts: dict[str, str | Callable[[], str]] = {
        "__SJASMPLUS__": "0x011700",
        "__VERSION__": '"1.23.0"',
        "__DATE__": '"1970-01-01"',
        "__TIME__": '"00:00:00"',
        "__PASS__": "3",
        "__ERRORS__": "0",
        "__WARNINGS__": "0",
        "__BASE_FILE__": state.files.main.name,
        "__FILE__": lambda: state.context.source.name,
        "__LINE__": lambda: str(state.item[0]),
        "__COUNTER__": lambda: str(next(counter)),
        "__INCLUDE_LEVEL__": lambda: str(sum(not each.macro for each in _open_contexts(state)) - 1),
        "_SJASMPLUS": "1",
        "_RELEASE": "0",
    }
    return texts.get(name) or texts.get(f"_{name}__", "")


def _open_contexts(state: Pass) -> list[Context]:
    contexts = [state.context]
    while caller := contexts[-1].caller:
        contexts.append(caller[1])
    return contexts


def _find(state: Pass, name: str, angled: bool) -> tuple[Path, bytes]:
    """In a macro, look beside the file that is being read, then beside the macro's own."""
    reading = next(each for each in _open_contexts(state) if not each.macro)
    beside = reading.source.path, state.context.source.path
    return state.files.find(name, *beside, folders_first=angled)


def _include(state: Pass, operands: str) -> None:
    try:
        name, angled, rest = file_name(operands)
        if rest:
            raise SourceError(
                "unexpected text after the file name", rest, help="put the name in quotes"
            )
        source = state.files.source(*_find(state, name, angled))
    except SourceError as mistake:
        state.report(mistake)
        state.lost_track = True
        return
    # A file may include itself again behind a guard, which soon stops it.
    if sum(each.source is source and not each.macro for each in _open_contexts(state)) > 8:
        raise LimitExceeded(f"{name} includes itself", name)
    run_file(state, source, included=True)


def _incbin(state: Pass, operands: str) -> None:
    name, angled, rest = file_name(operands)
    _emit_part(state, name, _find(state, name, angled)[1], rest)


def _inchob(state: Pass, operands: str) -> None:
    name, angled, rest = file_name(operands)
    _emit_part(state, name, hobeta_contents(_find(state, name, angled)[1]), rest)


def _inctrd(state: Pass, operands: str) -> None:
    """inctrd := "INCTRD" disk "," file part"""
    disk, angled, rest = file_name(operands)
    name, _, rest = file_name(rest.removeprefix(",").lstrip())
    _emit_part(state, name, file_on_disk(_find(state, disk, angled)[1], name), rest)


def _emit_part(state: Pass, name: str, data: bytes, rest: str) -> None:
    """part := ["," [offset] ["," length]]; negative counts from the end."""
    stray, offset, length = take_operands(rest, 0, 3, 'INCBIN "file"[, offset[, length]]')
    if stray:
        raise SourceError(
            "unexpected text after the file name", stray, help="put the name in quotes"
        )
    start = state.number(offset or "0")
    start += len(data) * (start < 0)
    size = state.number(length) if length else len(data) - start
    size += (len(data) - start) * (size < 0)
    if not 0 <= start <= start + size <= len(data):
        raise SourceError(
            f"{name} has only {len(data):,} bytes", rest.removeprefix(","), code="out-of-range"
        )
    state.make_room(size)
    state.emit(Code(data[start : start + size], (), SHAPES[1]))


def _end(state: Pass, operands: str) -> None:
    """The start address has no place in a flat binary, but IFUSED counts its names."""
    with suppress(SourceError):
        state.bind(parse(operands))
    raise End


def _module(state: Pass, operands: str) -> None:
    if not _DEFINE(operands) or len(operands.split()) > 1:
        raise SourceError("expected the module's name", operands)
    if "." in operands or len(state.modules) >= 64:
        raise SourceError(
            "a module's name has no dot, and modules nest at most 64 deep", operands, code="limit"
        )
    state.modules.append(state.site)
    _enter_module(state, f"{state.symbols.module}{operands}.")


def _endmodule(state: Pass, _: str) -> None:
    if not state.modules:
        raise SourceError("this ENDMODULE has no MODULE", code="unbalanced-block")
    state.modules.pop()
    module = state.symbols.module
    _enter_module(state, module[: module.rfind(".", 0, -1) + 1])


def _enter_module(state: Pass, module: str) -> None:
    state.symbols.module, state.symbols.parent = module, module + "_"
    state.symbols.mark(state.here(), state.context, local=False)


def _named_text(operands: str) -> tuple[str, str]:
    if not (found := _DEFINE(operands)):
        raise SourceError("expected a name", operands)
    return found[1], found[2]


def _define(replace: bool, array: bool, state: Pass, operands: str) -> None:
    name, text = _named_text(operands)
    if name in state.defines.texts and not replace:
        raise SourceError(
            f"{name} is already a DEFINE", name, help="DEFINE+ replaces one", code="defined-twice"
        )
    state.defines.define(name, _elements(state, text) if array else text)


def _elements(state: Pass, text: str) -> list[str]:
    return list(split_arguments(state.substitute((state.item[0], "", text))[2]))


def _extend_array(state: Pass, operands: str) -> None:
    name, text = _named_text(operands)
    elements = state.defines.texts.get(name)
    if not isinstance(elements, list):
        raise SourceError(f"{name} is not a DEFARRAY", name)
    elements += _elements(state, text)


def _undefine(state: Pass, operands: str) -> None:
    if operands == "*":
        state.defines.texts.clear()
    else:
        state.defines.texts.pop(_named_text(operands)[0], None)


def _opt(state: Pass, operands: str) -> None:
    """Options that change only sjasmplus's listing or warnings are accepted and do nothing."""
    syntax = state.syntax
    for word in operands.split():
        option, _, letters = word.partition("=")
        option = option.lower()
        if option == "push":
            state.syntax_stack.append(syntax)
        elif option == "pop":
            if not state.syntax_stack:
                raise SourceError("this OPT pop has no OPT push", code="unbalanced-block")
            syntax = state.syntax_stack.pop()
        elif option == "reset":
            syntax &= {"c", "d"}
        elif option == "--syntax" and set(letters) <= set("aAbBfFilLmMsw"):
            syntax |= set(letters) & set("abBFMs")
        elif option in ("--reversepop", "--nofakes"):
            syntax |= {"r" if option == "--reversepop" else "F"}
        elif option in ("--zxnext", "--i8080", "--lr35902"):
            raise SourceError(
                f"{word} asks for another CPU; only the Z80 is assembled",
                word,
                code="unknown-operation",
            )
        elif not option.startswith(("list", "-w", "--dirbol", "--cleanonerror", "--library")):
            raise SourceError(f"unknown option {word}", word)
    state.set_syntax(syntax)


def _message(state: Pass, operands: str, default_format: str) -> Callable[[], str]:
    """message := (string | format | expression) {"," ...}. Values are filled in at the link."""
    parts: list[tuple[Callable[[int], str], Node] | str] = []
    show = _FORMATS[default_format]
    for operand in map(str.strip, split_operands(operands.removesuffix(",")) if operands else ()):
        if (string := whole_string(operand)) is not None:
            parts.append(string.decode("utf-8", "replace"))
        elif operand.lower() in (*_FORMATS, "/l", "/t"):
            show = _FORMATS.get(operand.lower(), show)
        else:
            parts.append((show, state.bind(parse(operand))))
            show = _FORMATS[default_format]
    value = state.evaluator.value
    return lambda: "".join(p if isinstance(p, str) else p[0](whole(value(p[1]))) for p in parts)


def _say(severity: Severity, state: Pass, operands: str) -> None:
    if severity != "note" and operands[:1] not in ("'", '"'):
        raise SourceError(operands or "ERROR", severity=severity, code="message")
    message = _message(state, operands, "/h" if severity == "note" else "/d")

    def say() -> None:
        raise SourceError(message(), severity=severity, code="message")

    state.later(say)


def _assert(state: Pass, operands: str) -> None:
    """assert := "ASSERT" condition ["," (string {"," string | expression} | anything)]"""
    condition, *rest = split_operands(operands)
    tree, note = state.bind(parse(condition)), ",".join(rest).strip()
    message = None
    if len(rest) > 1 and whole_string(rest[0].strip(), escapes=False):
        with suppress(SourceError):  # sjasmplus takes any text here
            message = _message(state, note, "/d")

    def check() -> None:
        if state.evaluator.value(tree):
            return
        sides = [state.evaluator.value(side) for side in tree[1:]] if type(tree) is tuple else []
        detail = f"the two sides are {sides[0]} and {sides[1]}" if sides else ""
        reason = note[1:-1] if whole_string(note, escapes=False) else note or condition.strip()
        with suppress(SourceError):
            reason = message() if message else reason
        raise SourceError(f"assertion failed: {reason}", condition, detail=detail, code="assertion")

    if type(tree) is not int or not tree:
        state.later(check)


HANDLERS: Handlers = {
    "include": _include,
    "incbin": _incbin,
    "inchob": _inchob,
    "inctrd": _inctrd,
    "end": _end,
    "module": _module,
    "endmodule": _endmodule,
    "define": partial(_define, False, False),
    "define+": partial(_define, True, False),
    "defarray": partial(_define, False, True),
    "defarray+": _extend_array,
    "undefine": _undefine,
    "opt": _opt,
    "assert": _assert,
    "display": partial(_say, "note"),
    "warning": partial(_say, "warning"),
    "error": partial(_say, "error"),
}
