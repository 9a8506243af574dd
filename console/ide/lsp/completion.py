"""Completion and signature help. They read the line as typed, and the index of the last build."""

from collections.abc import Iterator, Sequence
from heapq import nsmallest
from typing import NamedTuple

from lsprotocol import types as lsp

from asm.analysis.outline import Definition
from asm.diagnostics import Location
from asm.syntax.keywords import DIRECTIVES, MNEMONICS
from asm.syntax.parser import statements_of
from asm.syntax.registers import REGISTERS
from asm.syntax.statements import split_operation
from asm.syntax.substitution import split_arguments
from asm.syntax.tokens import TokenKind, tokens
from asm.z80.instructions import BRANCHES
from console.ide.lsp import descriptions
from console.ide.lsp.documents import Caret, Documents
from console.ide.lsp.navigation import has_letters
from console.ide.lsp.workspace import Build

MAX_ITEMS = 60  # the editor asks again at the next letter
_KINDS = {
    "label": lsp.CompletionItemKind.Function,
    "constant": lsp.CompletionItemKind.Constant,
    "struct": lsp.CompletionItemKind.Struct,
    "field": lsp.CompletionItemKind.Field,
    "macro": lsp.CompletionItemKind.Method,
    "parameter": lsp.CompletionItemKind.Variable,
    "define": lsp.CompletionItemKind.Constant,
}
_OPERATIONS = sorted(
    {*MNEMONICS, *DIRECTIVES.values(), "endr", "rept", "endw"} - {"skipped", "refused", "lua"}
)


class _Typing(NamedTuple):
    """The statement up to the cursor."""

    word: str  # what has been typed of the name at the cursor
    operation: str  # "" while that is the word
    operands: str


def _typing(cursor: Caret) -> _Typing | None:
    """None in a comment, a string, a number, or a new label."""
    found = [*tokens(cursor.before + "_")]  # which joins a word that has begun, or else is one
    last = found[-1]
    in_string = any(each.text == '"' for each in found)
    if last.kind is not TokenKind.WORD or not last.start or in_string:
        return None
    body = statements_of(0, cursor.before + "_", frozenset(), False)[-1].body
    operation, operands = split_operation(body)
    return _Typing(last.text[:-1], operation if operands else "", operands[:-1])


def complete(
    build: Build, cursor: Caret, documents: Documents, snippets: bool
) -> lsp.CompletionList | None:
    """`snippets` says that the editor can fill in a macro's arguments."""
    if not (typing := _typing(cursor)):
        return None
    word = typing.word
    choices = dict(_operands(build, cursor, typing) if typing.operation else _operations(build))

    def rank(name: str) -> tuple[object, ...]:
        """What starts as typed, then local labels, the game's own names, and the rest."""
        each = choices[name]
        is_others = not each or bool(each.library) or descriptions.is_hardware(each)
        holds = word.lower() in name.lower()
        return not name.startswith(word), not holds, name[0] != ".", bool(each) == is_others, name

    fitting = [name for name in choices if has_letters(name, word) and _is_offered(name, word)]
    typed = Location(cursor.file, cursor.line, cursor.column - len(word), len(word), cursor.text)
    replaced = documents.range(typed)
    items = [
        _item(build, name, choices[name], f"{order:03}", replaced, snippets)
        for order, name in enumerate(nsmallest(MAX_ITEMS, fitting, key=rank))
    ]
    return lsp.CompletionList(is_incomplete=True, items=items)


def _is_offered(name: str, word: str) -> bool:
    """Another routine's labels and a structure's fields wait for the dot."""
    owner, dot, _ = name.rpartition(".")
    return (not owner or word.startswith(owner + dot)) and (name[0] != "_" or word[:1] == "_")


def _operations(build: Build) -> Iterator[tuple[str, Definition | None]]:
    yield from ((name, None) for name in _OPERATIONS)
    yield from build.index.macros.items()
    yield from ((name, each) for name, each in build.index.symbols.items() if each.kind == "struct")


def _operands(
    build: Build, cursor: Caret, typing: _Typing
) -> Iterator[tuple[str, Definition | None]]:
    """After a branch only labels on code are offered."""
    visible = build.index.visible(cursor.file, cursor.line)
    if typing.operation.lower() in (*BRANCHES, "farcall"):
        for name, each in visible.items():
            if each.kind in ("label", "parameter") and not descriptions.is_variable(build, each):
                yield name, each
        return
    yield from ((name, None) for name in REGISTERS)
    yield from visible.items()
    owner = typing.word.rpartition(".")[0]
    parts = build.index.parts(owner, cursor.file, cursor.line) if owner else []
    if parts and (struct := parts[-1].definition.struct):
        for name, each in build.index.symbols.items():
            if name.startswith(f"{struct}."):
                yield owner + name.removeprefix(struct), each


def _item(
    build: Build, name: str, found: Definition | None, order: str, typed: lsp.Range, snippets: bool
) -> lsp.CompletionItem:
    item = lsp.CompletionItem(name, sort_text=order, text_edit=lsp.TextEdit(typed, name))
    if not found:
        item.kind = lsp.CompletionItemKind.Keyword
        return item
    item.kind, item.detail = _KINDS[found.kind], descriptions.summary(build, found)
    if found.kind == "label" and descriptions.is_variable(build, found):
        item.kind = lsp.CompletionItemKind.Variable
    item.documentation = _markdown(descriptions.comment(found))
    if snippets and found.parameters:
        slots = (f"${{{number}:{each}}}" for number, each in enumerate(found.parameters, 1))
        item.text_edit = lsp.TextEdit(typed, f"{name} {', '.join(slots)}")
        item.insert_text_format = lsp.InsertTextFormat.Snippet
    return item


def signature(build: Build, cursor: Caret) -> lsp.SignatureHelp | None:
    """A macro's parameters, or the contract of the routine that is called."""
    line = cursor.before + "_"
    statements = statements_of(0, line, frozenset(), False)
    operation, operands = split_operation(statements[-1].body) if statements else ("", "")
    if not operands or [*tokens(line)][-1].kind is TokenKind.COMMENT:
        return None
    target = operands[:-1].rpartition(",")[2].strip()
    parts = build.index.parts(target, cursor.file, cursor.line)
    if parts and operation.lower() in ("call", "jp", "farcall"):
        routine = parts[-1].definition
        texts = descriptions.comment(routine), descriptions.inferred_contract(build, routine)
        found = _signature(operation, [target], "\n\n".join(filter(None, texts)))
        return lsp.SignatureHelp([found], 0, 0)
    if not (macro := build.index.macro(cursor.file, operation)):
        return None
    found = _signature(macro.written, macro.parameters, descriptions.comment(macro))
    return lsp.SignatureHelp([found], 0, len(split_arguments(operands)) - 1)


def _signature(name: str, parameters: Sequence[str], text: str) -> lsp.SignatureInformation:
    label = name
    spans: list[lsp.ParameterInformation] = []
    for each in parameters:
        label += f"{',' * bool(spans)} {each}"
        spans.append(lsp.ParameterInformation((len(label) - len(each), len(label))))
    return lsp.SignatureInformation(label, _markdown(text), spans)


def _markdown(text: str) -> lsp.MarkupContent | None:
    return lsp.MarkupContent(lsp.MarkupKind.Markdown, text) if text else None
