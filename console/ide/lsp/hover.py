"""What is under the pointer, and the T-states at the end of each line."""

from collections.abc import Iterator

from lsprotocol import types as lsp

from asm.analysis.outline import Definition
from asm.diagnostics import Location
from asm.syntax.tokens import TokenKind, tokens
from console.ide.lsp import descriptions
from console.ide.lsp.documents import Caret, Documents, lines_of
from console.ide.lsp.navigation import asset_entry, named_at
from console.ide.lsp.workspace import Build


def hover(build: Build, cursor: Caret, documents: Documents, pictures: bool) -> lsp.Hover | None:
    """`pictures` says that the editor can show one."""
    made = build.index.expansion(cursor.file, cursor.line)
    if reference := named_at(build, cursor):
        definition, where = reference
        parts = [*_name(build, definition, pictures)]
        if definition.kind == "macro" and made and not reference.defines:
            parts += descriptions.instructions(made)
    else:
        token = next((each for each in tokens(cursor.text) if each.end >= cursor.column), None)
        if not (made and token and token.start < cursor.column) or token.kind is TokenKind.COMMENT:
            return None
        where = Location(cursor.file, cursor.line, token.start + 1, len(token.text), cursor.text)
        parts = [*descriptions.instructions(made)]
    text = "\n\n".join(filter(None, parts))
    return lsp.Hover(lsp.MarkupContent(lsp.MarkupKind.Markdown, text), documents.range(where))


def _name(build: Build, definition: Definition, pictures: bool) -> Iterator[str]:
    yield descriptions.code_block(descriptions.summary(build, definition))
    if not (entry := asset_entry(build, definition)):
        yield descriptions.comment(definition)
        if definition.kind == "label":
            yield descriptions.inferred_contract(build, definition)
        if definition.kind == "struct":
            yield descriptions.fields(build, definition)
        return
    if entry.kind:
        yield descriptions.code_block(f"[{entry.kind}]\n{entry.where().text}", "toml")
    if pictures:
        from console.ide.lsp.pictures import picture  # which loads Pillow and NumPy

        number = build.index.value(definition) if definition.name.startswith("img_") else None
        yield picture(entry, int(number or 0), build.latest.cart)


def t_state_hints(
    build: Build, file: str, shown: range, documents: Documents
) -> Iterator[lsp.InlayHint]:
    """Each stands after the line's code, before its comment."""
    if file not in build.index:
        return
    lines, texts = build.index.lines(file), lines_of(build.index.text(file))
    for number, text in enumerate(texts[shown.start - 1 : shown.stop - 1], shown.start):
        plain, taken = lines.t_states(number)
        if plain:
            code = (each.end for each in tokens(text) if each.kind is not TokenKind.COMMENT)
            end = documents.range(Location(file, number, max(code, default=0) + 1, 0, text)).end
            yield lsp.InlayHint(end, descriptions.t_states_text(plain, taken), padding_left=True)
