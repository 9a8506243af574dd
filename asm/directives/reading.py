"""Directives that change how later source is read: MODULE, DEFINE and OPT."""

from functools import partial

from asm.passes.engine import Handlers, Pass
from asm.syntax.errors import SourceError
from asm.syntax.pattern import Pattern
from asm.syntax.substitution import split_arguments
from asm.syntax.tokens import NAME

_DEFINE = Pattern(rf"([^\W\d]{NAME})\s*(.*)")


def _module(state: Pass, operands: str) -> None:
    if not _DEFINE.fullmatch(operands) or len(operands.split()) > 1:
        raise SourceError("expected the module's name", operands)
    if "." in operands or len(state.symbols.modules) >= 64:
        raise SourceError(
            "a module's name has no dot, and modules nest at most 64 deep", operands, code="limit"
        )
    state.symbols.modules.append(state.site)
    _enter_module(state, f"{state.symbols.module}{operands}.")


def _endmodule(state: Pass, _: str) -> None:
    if not state.symbols.modules:
        raise SourceError("this ENDMODULE has no MODULE", code="unbalanced-block")
    state.symbols.modules.pop()
    module = state.symbols.module
    _enter_module(state, module[: module.rfind(".", 0, -1) + 1])


def _enter_module(state: Pass, module: str) -> None:
    state.symbols.module, state.symbols.parent = module, module + "_"
    state.symbols.mark(state.output.here(), state.context, local=False)


def _named_text(operands: str) -> tuple[str, str]:
    if not (found := _DEFINE.fullmatch(operands)):
        raise SourceError("expected a name", operands)
    return found[1], found[2]


def _define(replace: bool, array: bool, state: Pass, operands: str) -> None:
    name, text = _named_text(operands)
    if name in state.defines.texts and not replace:
        raise SourceError(
            f"{name} is already a DEFINE", name, help="DEFINE+ replaces one", code="defined-twice"
        )
    state.defines.define(name, list(split_arguments(text)) if array else text)


def _extend_array(state: Pass, operands: str) -> None:
    name, text = _named_text(operands)
    elements = state.defines.texts.get(name)
    if not isinstance(elements, list):
        raise SourceError(f"{name} is not a DEFARRAY", name)
    elements += list(split_arguments(text))


def _undefine(state: Pass, operands: str) -> None:
    if operands == "*":
        state.defines.texts.clear()
    else:
        state.defines.texts.pop(_named_text(operands)[0], None)


def _opt(state: Pass, operands: str) -> None:
    """Options that change only sjasmplus's listing or warnings are accepted and do nothing."""
    syntax = state.settings.letters
    for word in operands.split():
        option, _, letters = word.partition("=")
        option = option.lower()
        if option == "push":
            state.settings.pushed.append(syntax)
        elif option == "pop":
            if not state.settings.pushed:
                raise SourceError("this OPT pop has no OPT push", code="unbalanced-block")
            syntax = state.settings.pushed.pop()
        elif option == "reset":
            syntax &= {"c", "d"}
        elif option == "--syntax" and set(letters) <= set("aAbBfFilLmMsw"):
            syntax |= set(letters) & set("abBFMs")
        elif option in ("--reversepop", "--nofakes"):
            syntax |= {"r" if option == "--reversepop" else "F"}
        elif option == "--dirbol":
            syntax |= {"1"}
        elif option in ("--zxnext", "--i8080", "--lr35902"):
            raise SourceError(
                f"{word} asks for another CPU; only the Z80 is assembled",
                word,
                code="unknown-operation",
            )
        elif not option.startswith(("list", "-w", "--cleanonerror", "--library")):
            raise SourceError(f"unknown option {word}", word)
    state.settings.set(syntax)


HANDLERS: Handlers = {
    "module": _module,
    "endmodule": _endmodule,
    "define": partial(_define, False, False),
    "define+": partial(_define, True, False),
    "defarray": partial(_define, False, True),
    "defarray+": _extend_array,
    "undefine": _undefine,
    "opt": _opt,
}
