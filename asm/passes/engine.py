"""One pass over the source: the loop that runs statements, and the parts that they work on."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeAlias, TypeVar, cast
from weakref import proxy

from asm.diagnostics import Severity
from asm.encode.code import Encoded, Shape
from asm.expression import HERE, Node, Query, parse
from asm.passes.assumptions import Assumptions, Opening, SizeKey
from asm.passes.definitions import Macro, StructLayout
from asm.passes.error_log import ErrorLog
from asm.passes.hooks import Dialect
from asm.passes.job import Job
from asm.passes.output import Block, Deferred, Emitted, Output
from asm.passes.settings import SourceSettings
from asm.passes.symbols import Forward, Symbols
from asm.passes.values import Evaluator, Late, Undefined
from asm.syntax.arithmetic import both, either, whole
from asm.syntax.errors import LimitExceeded, SourceError
from asm.syntax.files import Search
from asm.syntax.registers import MIXED_CASE
from asm.syntax.source import Context, Site, Source, Statement
from asm.syntax.statements import directive_of, split_operation
from asm.syntax.substitution import GLUE, Defines, Templates

MAX_NESTING = 100
MAX_STATEMENTS = 1_000_000  # made by macros, loops and repeated includes

_NUMBERS = (int, float)
_make = tuple.__new__  # twice as quick as calling a NamedTuple's class
_Dialect = TypeVar("_Dialect", bound=Dialect)


class Pass:
    """`dispatch` runs any statement that is not already known as plain code."""

    def __init__(
        self,
        job: Job,
        opening: Opening,
        previous: Pass | None,
        dispatch: Callable[[Pass, str, str], None],
    ) -> None:
        self.job = job
        self.remembering = job.caches.memo.of
        self.parse = self.remembering(parse)
        self.split_operation = self.remembering(split_operation)
        self._directive_of = self.remembering(directive_of)
        self.templates = Templates(job.caches.memo)
        self.output = Output()
        self.errors = ErrorLog()
        self.symbols: Symbols = Symbols(previous.symbols if previous else None)
        earlier = previous.evaluator if previous else None
        memory_map = earlier.memory_map if earlier else None if job.flat else job.memory_map
        self.evaluator: Evaluator = Evaluator(self.symbols, self.output.blocks, memory_map, earlier)
        self.assumptions: Assumptions = Assumptions(
            self.evaluator, opening, previous.assumptions if previous else None
        )
        letters = "" if job.files.labels.isdisjoint(MIXED_CASE) else "c"
        self.settings = SourceSettings(job.caches, frozenset(letters))
        self.dialects: dict[type[Dialect], Dialect] = {}
        self._earlier_dialects: dict[type[Dialect], Dialect] = previous.dialects if previous else {}

        # What the source has defined and read, other than symbols.
        this = proxy(self)  # with no cycle through it, a pass is freed as soon as it is dropped
        self.defines: Defines = Defines(lambda text: this.number(text), job.caches.memo)
        self.macros: dict[str, Macro] = {}
        self.structs: dict[str, StructLayout] = {}
        self.operations: dict[str, list[Site]] = {}  # where each macro and STRUCT was defined
        self.sources_read: dict[Source, tuple[str, str]] = {}  # each with its module and library
        self.skipped: list[tuple[Source, range]] = []  # the false branches outside macros
        self.expansions: list[tuple[str, Context]] = []  # each with the macro whose text it is
        self.includes: list[tuple[Search, Source]] = []
        self.binaries: list[tuple[Search, bytes]] = []  # what INCBIN and its like have read

        # The parts of optional sections that have not been run: see directives/postponing.py.
        self.postponed: dict[Block, Callable[[Pass], None]] = {}
        self.may_postpone = not (previous or job.reuse)

        # Where the reading has got to.
        self.statement = Statement(0, "", "")
        self.context = Context(job.files.main_source(), None, "", {})
        self.rest: Iterator[Statement] = iter(())  # block directives take their bodies from here
        self.conditions: list[Site] = []  # the IFs open in the statements being run
        self.unconditional = True  # no IF, loop or macro led to those statements
        self.work = 0
        self.depth = 0
        self._dispatch = dispatch

    def run(
        self,
        statements: Sequence[Statement],
        context: Context,
        text: str,
        *,
        file: bool = False,
        look_ahead: Callable[[], None] | None = None,
    ) -> None:
        """Run a file, a macro's body or one turn of a loop. `text` holds all that they spell."""
        if self.depth >= MAX_NESTING:
            raise LimitExceeded(f"macros, loops and includes nest more than {MAX_NESTING} deep")
        outer = self.statement, self.rest, self.conditions, self.context, self.unconditional
        self.unconditional = file and self.unconditional and not self.conditions
        self.context, self.conditions = context, []
        self.rest = rest = iter(statements)
        self.depth += 1
        defines, settings, output = self.defines, self.settings, self.output
        codes, compilers, origin = settings.codes, settings.compilers, output.origin
        data, records, tasks = origin.block.data, origin.block.records, output.tasks
        reference, names = self.symbols.reference, defines.names
        known = len(names)
        substitutes = context.spare is not None or GLUE in text or defines.may_occur_in(text)
        try:
            if look_ahead:
                look_ahead()
            # This loop is most of a build's time, so it holds its own copy of `emit`.
            for statement in rest:
                self.statement = statement
                try:
                    if substitutes:
                        self.statement = statement = self.substitute(statement)
                    label, body = statement.label, statement.body
                    if not body and label.isidentifier() and label not in self.macros:
                        self.label(label)
                        continue
                    code, compiler = codes.get(body), None
                    if code is None:
                        words = body.split(None, 1)
                        compiler = compilers.get(words[0]) if words else None
                    if (code is None and compiler is None) or (
                        label and (label[0] == " " or "+" in label or label[1:].isdigit())
                    ):
                        try:
                            self._dispatch(self, label, body)
                        finally:
                            codes, compilers = settings.codes, settings.compilers
                            origin = output.origin
                            data, records = origin.block.data, origin.block.records
                            if len(names) > known and not substitutes:
                                known, substitutes = len(names), defines.may_occur_in(text)
                            if look_ahead:
                                look_ahead()
                        continue
                    if label:
                        self.label(label)
                    if code is None:
                        assert compiler
                        encode, name = compiler
                        operands = words[1] if len(words) > 1 else ""
                        code = codes[body] = encode(name, operands, settings.code_letters)
                    record = _make(Emitted, (origin, len(data), code, statement, context))
                    for fixup in code.fixups:
                        _, _, node, _ = fixup
                        bound = reference(node) if type(node) is str else self.bind(node)
                        tasks.append((record, fixup, bound))
                    records.append(record)
                    data += code.data
                except LimitExceeded as exceeded:
                    exceeded.site = exceeded.site or Site(statement, context)
                    raise
                except SourceError as mistake:
                    self.report(mistake, Site(statement, context))
            for site in self.conditions:
                severity: Severity = "warning" if context.macro and settings.subwords else "error"
                message = "this IF has no ENDIF"
                self.report(SourceError(message, code="unbalanced-block", severity=severity), site)
        finally:
            self.statement, self.rest, self.conditions, self.context, self.unconditional = outer
            self.depth -= 1
            block = output.origin.block
            context.end_block, context.end_offset = block.mark, len(block.data)

    def catch_up(self, block: Block) -> None:
        """Run what was postponed of a section."""
        if run := self.postponed.pop(block, None):
            run(self)

    def stop_postponing(self) -> None:
        """Before something that could tell the difference."""
        self.may_postpone = False
        for block in [*self.postponed]:
            self.catch_up(block)

    def substitute(self, statement: Statement) -> Statement:
        """With DEFINEs replaced, and a variadic macro's arguments in."""
        arguments, subwords = self.context.arguments, self.settings.subwords
        if self.context.spare is not None:
            self.spend(1)
            body = self.job.spellings.in_variadic(statement.body, arguments)
            statement = statement._replace(body=body)
            if arguments:
                (statement,) = self.templates.with_arguments([statement], arguments, subwords)
        if self.defines.texts and self.defines.may_apply(statement):
            self.spend(1)
            statement = self.defines.apply(statement, arguments, subwords)
        if GLUE in statement.label or GLUE in statement.body:
            line, label, body = statement
            return Statement(line, label.replace(GLUE, ""), body.replace(GLUE, "").strip())
        return statement

    def directive_of(self, body: str) -> str:
        """For skipping a block. A macro may be called `Else` or `irp`, but not `else`."""
        name = self._directive_of(body)
        if name and self.settings.shadowed and (word := split_operation(body)[0]) in self.macros:
            return name if name != "irp" and (word.islower() or word.isupper()) else ""
        return name

    def dialect(self, kind: type[_Dialect]) -> _Dialect:
        """A dialect's state. Its class is called with this pass and with the last one's state."""
        if kind not in self.dialects:
            make = cast(Callable[[Pass, Dialect | None], Dialect], kind)
            self.dialects[kind] = make(self, self._earlier_dialects.get(kind))
        return cast(_Dialect, self.dialects[kind])

    def spend(self, statements: int) -> None:
        """Count work that is about to be done against the limits."""
        self.work += statements
        if self.work > MAX_STATEMENTS:
            raise LimitExceeded(f"the source expands to more than {MAX_STATEMENTS:,} statements")
        self.output.make_room(0)

    def report(self, mistake: SourceError, site: Site | None = None) -> None:
        if type(mistake) is Undefined and mistake.text in self.macros:
            mistake.help = f"{mistake.text} is a macro: write it as a statement, without call"
        mistake.site = mistake.site or site or self.site
        self.errors.add(mistake)

    @property
    def site(self) -> Site:
        return _make(Site, (self.statement, self.context))

    def label(self, written: str, distance: int = 0) -> str:
        """Define a label here, and return its full name."""
        name = self.symbols.full_name(written)
        site = _make(Site, (self.statement, self.context))
        self.symbols.define(name, self.output.here(distance), site)
        return name

    def emit(self, code: Encoded) -> Emitted:
        origin = self.output.origin
        block = origin.block
        record = _make(Emitted, (origin, len(block.data), code, self.statement, self.context))
        for fixup in code.fixups:
            _, _, node, _ = fixup
            self.output.tasks.append((record, fixup, self.bind(node)))
        block.records.append(record)
        block.data += code.data
        return record

    def separate_labels(self) -> None:
        """An empty record tells the labels before here from those after, at the same address."""
        self.emit(Encoded(b"", (), Shape(reserved=True)))

    def later(self, task: Late | Deferred | Callable[[], None]) -> None:
        """Have the link do something, unless this section is dropped."""
        record = _make(Emitted, (self.output.origin, 0, None, self.statement, self.context))
        self.output.tasks.append((record, None, task))

    def bind(self, node: Node) -> Node:
        """Replace what depends on the present scope and address. Folds what it can."""
        kind = type(node)
        if kind is str:
            return self.symbols.reference(node)
        if kind is tuple:
            operator, left, right = node
            if type(left) is not int:
                left = self.symbols.reference(left) if type(left) is str else self.bind(left)
            if type(right) is not int:
                if operator is both and left == 0 and _asks_if_linked(right):
                    return 0  # a wrong answer would cost a pass, and could change nothing
                right = self.bind(right)
            if type(left) in _NUMBERS:
                if type(right) in _NUMBERS:
                    return operator(left, right)
                if operator is (either if left else both):  # as in `defined x && x > 1`
                    return operator(left, 0)
            return operator, left, right
        if kind is not Query:
            return node
        if node is HERE:
            return self.output.here()
        if node.name == "exist":
            return -self.assumptions.answer("exist", node.arguments[0], self.site)
        if node.name == "linked":
            if type(node.arguments[0]) is not str:
                raise SourceError("linked() takes the name of a label", "linked")
            return -self.assumptions.answer("linked", node.arguments[0], self.site)
        if node.name == "sizeof":
            return Query("sizeof", (Forward(self.symbols.candidates(node.arguments[0])),))
        return _make(Query, (node.name, tuple(map(self.bind, node.arguments))))

    def symbol_value(self, tree: Node) -> Node:
        """What to store for a symbol that is given a bound tree."""
        if type(tree) in (int, float):
            return tree
        late = Late(tree, self.site)
        self.evaluator.estimate(late)
        self.later(late)
        return late

    def number(self, text: str) -> int:
        """The value of an expression that is needed now."""
        tree = self.parse(text)
        return tree if type(tree) is int else self.settle(self.bind(tree))

    def settle(self, tree: Node, size: SizeKey | None = None) -> int:
        """A bound tree's value, assumed if need be."""
        if type(tree) in _NUMBERS:
            return whole(tree)
        return self.assumptions.value(tree, self.output.origin.block, self.site, size)

    def size(self, text: str) -> int:
        """The number for a DS or a DUP."""
        return self.settle(self.bind(self.parse(text)), (self.context.source.name, text))


def _asks_if_linked(node: Node) -> bool:
    return type(node) is Query and node.name == "linked" and type(node.arguments[0]) is str


def cost(statements: Sequence[Statement]) -> int:
    """The work of running statements once: a long one counts as several."""
    return len(statements) + sum([len(each.body) for each in statements]) // 32 + 1


Handler: TypeAlias = Callable[[Pass, str], None]
Handlers: TypeAlias = Mapping[str, Handler]
