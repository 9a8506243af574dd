"""Leaving a trusted library's optional sections unread until the link needs them.

Most programs use a small part of a library. A run of statements is postponed if running it late
cannot be told from running it now: it adds only bytes, labels and optional sections, and reads
nothing that later source may change. Its labels are defined at once, and placed when it runs.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from operator import length_hint
from typing import NamedTuple

from asm.passes.engine import Pass
from asm.passes.output import Block, Origin
from asm.syntax.errors import SourceError
from asm.syntax.keywords import DIRECTIVES, KEYWORDS, PLAIN
from asm.syntax.libraries import REPEAT
from asm.syntax.pattern import Pattern
from asm.syntax.source import Context, Statement, text_of
from asm.syntax.substitution import Replacement

_CLOSERS = ("endif", "edup", "endsection")
_APART = ("section", "include", "macro", "struct", "equ", "if", "ifndef", "else", "endif", "define")
_HERE = Pattern(r"\$(?![0-9A-Fa-f])")


class _Postponed(NamedTuple):
    statements: Sequence[Statement]
    context: Context
    origin: Origin
    newest: Block  # when it was postponed: any sections that it opens come after this one
    parent: str  # of its first local labels
    prefixes: Iterator[str]  # its file's
    letters: frozenset[str]
    defines: dict[str, Replacement]
    labels: set[str]


class _Parts(list[_Postponed]):
    """Those of one section."""

    def __call__(self, state: Pass) -> None:
        """Runs them, and puts the sections that they open where those would have been."""
        blocks, opened = state.output.blocks, []
        for part in self:
            count = len(blocks)
            _run(part, state)
            opened.append((part.newest, blocks[count:]))
            del blocks[count:]
        for newest, more in reversed(opened):
            if more:
                at = blocks.index(newest) + 1
                blocks[at:at] = more


class Postponer:
    """Watches one file as it is run."""

    def __init__(self, state: Pass, statements: Sequence[Statement], context: Context) -> None:
        self._state, self._statements, self._context = state, statements, context
        self._obstacle = -1  # the index of a statement that has to be run first
        self._macros: dict[str, str | None] = {}  # what `_text_of_macro` found

    def look_ahead(self) -> None:
        """Before the file, and after each directive or call: postpone what follows, or catch up."""
        state = self._state
        block = state.output.origin.block
        if block.kept or block.ram:  # variables' labels are measured too often
            return
        start = end = len(self._statements) - length_hint(state.rest)
        texts: set[str] = set()
        if start > self._obstacle and self._may_postpone(block):
            end = self._harmless_until(self._statements, start, texts)
        if not self._leaves_section_alone(end):
            self._obstacle = max(self._obstacle, end)
            state.catch_up(block)
        elif statements := self._statements[start:end]:
            if self._is_settled(texts, statements):
                self._postpone(statements)
                next(islice(state.rest, end - start - 1, None))
            else:
                self._obstacle = end - 1
                state.catch_up(block)

    def _may_postpone(self, block: Block) -> bool:
        state = self._state
        opener = block.site and block.site.outermost().context
        is_ours = opener is self._context or block in state.postponed
        is_plain = not (state.settings.shadowed or state.symbols.module or state.symbols.locals)
        return is_ours and is_plain and state.may_postpone

    def _harmless_until(
        self, statements: Sequence[Statement], start: int, texts: set[str], in_macro: bool = False
    ) -> int:
        """The index of the first statement that does more than add bytes and labels.

        The texts of the macros that are called are added to `texts`.
        """
        state, depth, opened = self._state, 0, 0
        for index in range(start, len(statements)):
            statement = statements[index]
            if not depth:
                opened = index
            if (label := statement.label) and (label[0] != "." if in_macro else depth):
                return opened
            word = statement.body.partition(" ")[0]
            if word[:1] == "." and (repeat := REPEAT.match(statement.body)):
                word = statement.body[repeat.end() :].partition(" ")[0]
            if word in PLAIN or not word:
                continue
            if word in state.macros:
                if (text := self._text_of_macro(word)) is None:
                    return opened
                texts.add(text)
            elif word in state.structs and not label:
                continue
            elif _opens(name := DIRECTIVES.get(word), statement.body, in_macro):
                depth += 1
            elif name in _CLOSERS and depth:
                depth -= 1
            elif not (name in ("assert", "ds") or (name in ("else", "elseif") and depth)):
                return opened
        return opened if depth else len(statements)

    def _text_of_macro(self, name: str) -> str | None:
        """With that of the macros that it calls. None if it is not harmless."""
        if name not in self._macros:
            self._macros[name] = None
            macro = self._state.macros[name]
            texts = {text_of(macro.body)}
            is_ours = macro.site.context.library == self._context.library and not macro.variadic
            if is_ours and self._harmless_until(macro.body, 0, texts, True) == len(macro.body):
                self._macros[name] = " ".join(texts)
        return self._macros[name]

    def _leaves_section_alone(self, index: int) -> bool:
        """Whether a statement may be run ahead of those before it."""
        if index == len(self._statements):
            return True
        _, label, body = self._statements[index]
        name = DIRECTIVES.get(body.partition(" ")[0])
        return name in _APART and (name == "equ" or not label) and not _HERE.search(body)

    def _is_settled(self, texts: set[str], statements: Sequence[Statement]) -> bool:
        """Whether they name no variable, and no DEFINE but the library's settings."""
        others = [
            name for name, text in self._state.defines.texts.items() if not _is_setting(name, text)
        ]
        names = [*others, *self._state.symbols.variables]
        text = " ".join([text_of(statements), *texts]) if names else ""
        return not any(name in text for name in names)

    def _postpone(self, statements: Sequence[Statement]) -> None:
        state = self._state
        origin, parent, labels = state.output.origin, state.symbols.parent, set()
        for statement in statements:
            if statement.label:
                state.statement = statement
                try:
                    labels.add(state.label(statement.label))
                except SourceError as mistake:
                    state.report(mistake)
        prefixes, letters = state.symbols.prefixes, state.settings.letters
        newest, defines = state.output.blocks[-1], state.defines.texts.copy()
        postponed = _Postponed(
            statements, self._context, origin, newest, parent, prefixes, letters, defines, labels
        )
        parts = state.postponed.setdefault(origin.block, _Parts())
        assert isinstance(parts, _Parts)
        parts.append(postponed)


def _is_setting(name: str, text: Replacement) -> bool:
    """Anything but a plain number might name a variable, or fail to assemble."""
    return name.isupper() and type(text) is str and text.isdecimal()


def _opens(directive: str | None, body: str, in_macro: bool) -> bool:
    """Whether a statement opens a harmless block. A loop's index would be a variable."""
    if directive == "section":
        return in_macro and body.endswith(", optional")
    return directive in ("if", "ifn") or (directive == "dup" and "," not in body)


def _run(postponed: _Postponed, state: Pass) -> None:
    """As things stood when it was postponed, and leaving them as they stand now."""
    context, symbols, output = postponed.context, state.symbols, state.output
    origin, letters, defines = output.origin, state.settings.letters, state.defines.texts
    end = context.end_block, context.end_offset
    output.switch(postponed.origin)
    state.settings.set(postponed.letters)
    state.defines.texts = postponed.defines
    macros, structs = state.macros, state.structs
    if state.settings.shadowed:
        state.macros = {name: each for name, each in macros.items() if name not in KEYWORDS}
        state.structs = {name: each for name, each in structs.items() if name not in KEYWORDS}
    symbols.promised = postponed.labels
    with symbols.at_top_level(postponed.parent, postponed.prefixes):
        state.run(postponed.statements, context, text_of(postponed.statements))
    output.switch(origin)
    state.settings.set(letters)
    state.defines.texts, state.macros, state.structs = defines, macros, structs
    context.end_block, context.end_offset = end
    block = postponed.origin.block
    for file in context.outwards():  # SIZEOF measures a file's last label up to the file's end
        if file.end_block is block.mark:
            file.end_offset = len(block.data)
