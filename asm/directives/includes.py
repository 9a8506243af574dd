"""Directives that read files, and the names that say where the reading has got to."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count

from asm.directives.macros import Exit
from asm.encode.code import Encoded
from asm.encode.data import SHAPES
from asm.passes.engine import Handlers, Pass, cost
from asm.syntax.errors import LimitExceeded, SourceError
from asm.syntax.files import Search, file_name, is_in
from asm.syntax.libraries import library_of, renamed
from asm.syntax.source import Context, Site, Source, text_of
from asm.syntax.statements import take_operands


class End(Exception):
    """END: read no more source."""

    def __init__(self, site: Site) -> None:
        self.site = site

    def line_in(self, file: Context) -> int:
        """The last line that was read of one of the open files."""
        site = self.site
        while site.context is not file and site.context.caller:
            site = site.context.caller
        return site.statement.line


def run_file(state: Pass, source: Source, *, included: bool) -> None:
    arguments = state.context.arguments if state.settings.subwords else {}  # an including macro's
    library = library_of(source) or (state.context.library if included else "")
    context = Context(source, state.site if included else None, "", arguments, library)
    for name in source.predefined:
        if name not in state.defines.texts and (text := _predefined(state, name)):
            state.defines.define(name, text)
    if source in state.sources_read:
        state.spend(cost(source.statements))
    state.sources_read.setdefault(source, (state.symbols.module, library))
    outer_prefixes = state.symbols.prefixes
    state.symbols.begin_file()
    if state.job.reuse:
        state.job.reuse(state, context, partial(_run_statements, state, context))
    else:
        _run_statements(state, context)
    state.symbols.prefixes = outer_prefixes


def _run_statements(state: Pass, context: Context) -> None:
    """A file's sections end with it, and the includer's section resumes. Its ORG lasts."""
    source, arguments = context.source, context.arguments
    origin, outer_sections = state.output.origin, state.output.resumed
    state.output.resumed = []
    statements = renamed(source.statements, context.library, state.assumptions.opening.yielded)
    if arguments:
        statements = state.templates.with_arguments(statements, arguments, True)
    text = source.code if statements is source.statements else text_of(statements)
    flaws = source.flaws
    look_ahead = None
    if state.may_postpone and _is_trusted(state, context):
        from asm.directives.postponing import Postponer

        look_ahead = Postponer(state, statements, context).look_ahead
    else:
        state.catch_up(origin.block)
    try:
        state.run(statements, context, text, file=True, look_ahead=look_ahead)
    except Exit:
        state.report(
            SourceError(
                f"{source.path} has an EXITM outside any macro or loop", code="unbalanced-block"
            )
        )
    except End as end:  # what follows it need not be source
        last = end.line_in(context)
        flaws = [flaw for flaw in flaws if flaw.statement.line <= last]
        raise
    finally:
        for statement, code, message, hint, severity, part in flaws:
            mistake = SourceError(message, part, code=code, help=hint, severity=severity)
            state.report(mistake, Site(statement, context))
    if origin.block.region:
        state.output.switch(origin)
    elif state.output.resumed:
        first_left, _ = state.output.resumed[0]
        state.output.switch(first_left)
    state.output.resumed = outer_sections


def _is_trusted(state: Pass, context: Context) -> bool:
    folder, source = state.job.trusted, context.source
    return bool(folder and context.library and not source.in_project and is_in(folder, source.path))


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
        "__BASE_FILE__": state.job.files.main.name,
        "__FILE__": lambda: state.context.source.name,
        "__LINE__": lambda: str(state.statement.line),
        "__COUNTER__": lambda: str(next(counter)),
        "__INCLUDE_LEVEL__": lambda: str(
            sum(not each.macro for each in state.context.outwards()) - 1
        ),
        "_SJASMPLUS": "1",
        "_RELEASE": "0",
    }
    return texts.get(name) or texts.get(f"_{name}__", "")


def read_binary(state: Pass, name: str, angled: bool) -> bytes:
    search = _search(state, name, angled)
    data = state.job.files.builtins.get(name) or state.job.files.find(search)[1]
    state.binaries.append((search, data))
    return data


def _search(state: Pass, name: str, angled: bool) -> Search:
    """In a macro, look beside the file that is being read, then beside the macro's own."""
    reading = state.site.outermost().context
    return Search(name, (reading.source.path, state.context.source.path), angled)


def _include(state: Pass, operands: str) -> None:
    try:
        name, angled, rest = file_name(operands)
        if rest:
            raise SourceError(
                "unexpected text after the file name", rest, help="put the name in quotes"
            )
        search = _search(state, name, angled)
        source = state.job.files.source(*state.job.files.find(search))
    except SourceError as mistake:
        state.report(mistake)
        state.errors.lost_track = True
        return
    # A file may include itself again behind a guard, which soon stops it.
    if sum(each.source is source and not each.macro for each in state.context.outwards()) > 8:
        raise LimitExceeded(f"{name} includes itself", name)
    state.includes.append((search, source))
    run_file(state, source, included=True)


def _incbin(state: Pass, operands: str) -> None:
    name, angled, rest = state.remembering(file_name)(operands)
    emit_part(state, name, read_binary(state, name, angled), rest)


def emit_part(state: Pass, name: str, data: bytes, rest: str) -> None:
    if rest:
        data = _part(state, name, data, rest)
    state.output.make_room(len(data))
    state.emit(Encoded(data, (), SHAPES[1]))


def _part(state: Pass, name: str, data: bytes, rest: str) -> bytes:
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
    return data[start : start + size]


def _end(state: Pass, operands: str) -> None:
    """The start address has no place in a flat binary, but IFUSED counts its names."""
    with suppress(SourceError):
        state.bind(state.parse(operands))
    raise End(state.site)


HANDLERS: Handlers = {"include": _include, "incbin": _incbin, "end": _end}
