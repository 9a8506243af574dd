"""One pass over the source: the loop that runs statements, and the state that they share."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from asm.diagnostics import Severity
from asm.dialects.devices import Saved
from asm.dialects.pasmo import with_nul_answered
from asm.dialects.relocation import Relocation
from asm.directives.data import DATA, compile_data
from asm.encode.code import Code, Field, Shape
from asm.encode.encoder import encode
from asm.expression import HERE, Node, Query, parse
from asm.passes.job import Job, SizeKey, Sizes
from asm.passes.output import MAX_OUTPUT_BYTES, Block, Label, Origin, Record
from asm.passes.symbols import Symbols
from asm.passes.values import Evaluator, Forward, Late, Undefined
from asm.syntax.arithmetic import both, either, whole
from asm.syntax.errors import LimitExceeded, Site, SourceError, Truncation
from asm.syntax.keywords import DIRECTIVES, KEYWORDS, MNEMONICS
from asm.syntax.libraries import Yielded
from asm.syntax.literals import to_dos_code_page
from asm.syntax.registers import MIXED_CASE
from asm.syntax.source import Context, Item, Source, directive_of, split_operation
from asm.syntax.substitution import GLUE, Defines, stems, with_arguments

if TYPE_CHECKING:
    from asm.directives.macros import Macro
    from asm.directives.structs import Layout

MAX_NESTING = 100
MAX_STATEMENTS = 1_000_000  # made by macros, loops and repeated includes
MAX_MISTAKES = 1000

_NUMBERS = (int, float)

# What the link has to do, in source order: fill a field from a tree, or, with no field, call a
# function or settle a Late symbol.
Task: TypeAlias = "tuple[Record, Field | None, Any]"

# For each word that starts plain code: what compiles its operands, and its standard spelling.
COMPILERS: dict[str, tuple[Callable[[str, str, frozenset[str]], Code], str]] = {
    spelling: (encode, word) if word in MNEMONICS else (compile_data, DIRECTIVES[word])
    for word in KEYWORDS
    if word in MNEMONICS or DIRECTIVES[word] in DATA
    for spelling in (word, word.upper())
}


class Pass:
    """`dispatch` runs any statement that is not already known as plain code."""

    def __init__(
        self,
        job: Job,
        yielded: frozenset[Yielded],
        previous: Pass | None,
        dispatch: Callable[[Pass, str, str], None],
    ) -> None:
        self.job = job
        self.yielded = yielded
        self.files = files = job.files
        self.memory_map = memory_map = job.memory_map
        self.operations: dict[str, list[Site]] = {}  # where each macro and STRUCT was defined
        self.symbols: Symbols = Symbols(previous.symbols if previous else None)
        self.blocks = [Block(None, 0, None)]
        earlier = previous.evaluator if previous else None
        self.evaluator: Evaluator = Evaluator(
            self.symbols, self.blocks, earlier.memory_map if earlier else memory_map, earlier
        )
        self.tasks: list[Task] = []
        self.guesses: list[tuple[Block, Node, int, Site]] = []
        self.last_sizes: Sizes = {}
        self.blind_sizes: dict[SizeKey, Node] = {}
        self.guessed_blindly = False  # at something other than a size
        self.hunches: list[tuple[str, list[str], bool, Site]] = []  # IFUSED's and EXIST's
        self.made_on_demand: set[str] = previous.made_on_demand if previous else set()
        self.mistakes: list[SourceError] = []
        self.reports = {"error": 0, "warning": 0, "note": 0}
        self.lenient = False  # only during the link, which can store what is left of a Truncation
        self.raw = False  # the link says whether bytes come out in source order
        self.lost_track = False  # a file is missing, so later mistakes may be only its echoes

        self.defines: Defines = Defines(self.number)
        self.sources_read: set[Source] = set()
        self.macros: dict[str, Macro] = {}
        self.structs: dict[str, Layout] = {}
        self.origin = self.blocks[0].origin
        self.sections: list[tuple[Origin, str]] = []  # what ENDSECTION resumes, and its scope
        self.modules: list[Site] = []
        self.procedures: list[dict[str, str]] = []
        self.conditions: list[Site] = []  # the IFs open in the statements being run
        self.syntax_stack: list[frozenset[str]] = []
        self.skipped: SourceError | None = None
        self.device, self.saved = self.evaluator.device, Saved()
        self.relocation: Relocation = Relocation(previous.relocation if previous else None)
        self.shadowed = False  # a macro or STRUCT has a keyword's name
        self.set_syntax(frozenset("" if files.labels.isdisjoint(MIXED_CASE) else "c"))

        self.item: Item = (0, "", "")
        self.context = Context(files.main_source(), None, "", {})
        self.rest: Iterator[Item] = iter(())  # block directives take their bodies from here
        self.expansions = self.depth = self.work = self.closed_bytes = 0
        self._dispatch = dispatch

    def forget(self) -> None:
        """Break the cycles, so that the pass is freed at once and not walked by the collector."""
        vars(self).clear()

    def set_syntax(self, syntax: frozenset[str]) -> None:
        self.syntax = syntax
        self.subwords = "s" not in syntax
        self.code_syntax = syntax - {"s"}
        self.codes = {} if self.shadowed else self.job.caches.codes.setdefault(self.code_syntax, {})
        self.compilers = {} if self.shadowed or "d" in syntax else COMPILERS

    def run(self, items: Sequence[Item], context: Context, *, glue: bool = False) -> None:
        """Run a file, a macro's body or one turn of a loop."""
        if self.depth >= MAX_NESTING:
            raise LimitExceeded(f"macros, loops and includes nest more than {MAX_NESTING} deep")
        outer = self.item, self.rest, self.conditions, self.context
        self.context, self.conditions = context, []
        self.rest = rest = iter(items)
        self.depth += 1
        defines, syntax = self.defines.stems, self.code_syntax
        codes, compilers, origin = self.codes, self.compilers, self.origin
        data, records, tasks = origin.block.data, origin.block.records, self.tasks
        reference = self.symbols.reference
        try:
            # This loop is most of a build's time, so it holds its own copy of `emit`.
            for item in rest:
                self.item = item
                try:
                    _, label, body = item
                    if glue or (defines and (label or not defines.isdisjoint(stems(body)))):
                        _, label, body = self.item = item = self.substitute(item)
                    code = codes.get(body)
                    if code is None:
                        words = body.split(None, 1) or [""]
                    if (code is None and words[0] not in compilers) or (
                        label and (label[0] == " " or "+" in label)
                    ):
                        try:
                            self._dispatch(self, label, body)
                        finally:
                            codes, compilers, syntax = self.codes, self.compilers, self.code_syntax
                            origin = self.origin
                            data, records = origin.block.data, origin.block.records
                        continue
                    if label:
                        self.label(label)
                    if code is None:
                        compiler, name = compilers[words[0]]
                        operands = words[1] if len(words) > 1 else ""
                        code = codes[body] = compiler(name, operands, syntax)
                    record = (origin, len(data), code, item, context)
                    for field in code.fields:
                        node = field[2]
                        bound = reference(node) if type(node) is str else self.bind(node)
                        tasks.append((record, field, bound))
                    records.append(record)
                    data += code.data
                except LimitExceeded as overrun:
                    overrun.site = overrun.site or (item, context)
                    raise
                except SourceError as mistake:
                    self.report(mistake, (item, context))
            for site in self.conditions:
                severity: Severity = "warning" if context.macro and self.subwords else "error"
                self.report(
                    SourceError("this IF has no ENDIF", severity=severity, code="unbalanced-block"),
                    site,
                )
        finally:
            self.item, self.rest, self.conditions, self.context = outer
            self.depth -= 1
            context.end = self.origin.block, len(self.origin.block.data)

    def substitute(self, item: Item) -> Item:
        if self.context.spare is not None:
            self.spend(1)
            arguments = self.context.arguments
            item = item[0], item[1], with_nul_answered(item[2], arguments)
            (item,) = with_arguments([item], arguments, self.subwords) if arguments else [item]
        if self.defines.texts and self.defines.may_apply(item):
            self.spend(1)
            item = self.defines.apply(item, self.context.arguments, self.subwords)
        if GLUE in item[1] or GLUE in item[2]:
            return item[0], item[1].replace(GLUE, ""), item[2].replace(GLUE, "").strip()
        return item

    def encoded(self, text: str) -> str:
        """Operands with their strings in the ENCODING that is in force."""
        return to_dos_code_page(text) if "d" in self.syntax else text

    def directive_of(self, body: str) -> str:
        """For skipping a block. A macro may be called `Else` or `irp`, but not `else`."""
        name = directive_of(body)
        if name and self.shadowed and (word := split_operation(body)[0]) in self.macros:
            return name if name != "irp" and (word.islower() or word.isupper()) else ""
        return name

    def spend(self, statements: int) -> None:
        """Count work that is about to be done against the limits."""
        self.work += statements
        if self.work > MAX_STATEMENTS:
            raise LimitExceeded(f"the source expands to more than {MAX_STATEMENTS:,} statements")
        self.make_room(0)

    def make_room(self, size: int) -> None:
        if self.closed_bytes + len(self.origin.block.data) + size > MAX_OUTPUT_BYTES:
            raise LimitExceeded(f"this makes the output larger than {MAX_OUTPUT_BYTES >> 20} MiB")

    def report(self, mistake: SourceError, site: Site | None = None) -> None:
        if type(mistake) is Undefined and mistake.text in self.macros:
            mistake.help = f"{mistake.text} is a macro: write it as a statement, without call"
        if self.lenient and type(mistake) is Truncation:
            mistake.severity = "warning"
        self.reports[mistake.severity] += 1
        if self.reports[mistake.severity] <= MAX_MISTAKES and not self.lost_track:
            mistake.site = mistake.site or site or self.site
            self.mistakes.append(mistake.with_traceback(None))

    @property
    def site(self) -> Site:
        return self.item, self.context

    def switch(self, origin: Origin) -> None:
        """Send output to another block, or give it other addresses."""
        self.closed_bytes += len(self.origin.block.data) - len(origin.block.data)
        self.origin = origin

    def here(self, distance: int = 0) -> Label:
        block = self.origin.block
        return Label(self.origin, len(block.data) + distance, len(block.records))

    def label(self, written: str, distance: int = 0) -> str:
        """Define a label here, and return its full name."""
        symbols = self.symbols
        name = symbols.full_name(written)
        symbols.define(name, self.here(distance), (self.item, self.context))
        return name

    def emit(self, code: Code) -> Record:
        origin = self.origin
        block = origin.block
        record = (origin, len(block.data), code, self.item, self.context)
        if code.fields:
            self.tasks += [(record, field, self.bind(field[2])) for field in code.fields]
        block.records.append(record)
        block.data += code.data
        return record

    def part_labels(self) -> None:
        """An empty record tells the labels before here from those after, at the same address."""
        self.emit(Code(b"", (), Shape(reserved=True)))

    def later(self, task: Late | Callable[[], None]) -> None:
        """Have the link do something, unless this section is dropped."""
        record: Any = (self.origin, 0, None, self.item, self.context)
        self.tasks.append((record, None, task))

    def bind(self, node: Node) -> Node:
        """Replace what depends on the present scope and address. Folds what it can."""
        kind = type(node)
        if kind is str:
            return self.symbols.reference(node)
        if kind is tuple:
            operator, left, right = node
            if type(left) is not int:
                left = self.bind(left)
            if type(right) is not int:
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
            return self.here()
        if node.name == "exist":
            return -self.hunch("exist", node.arguments[0])
        if node.name == "sizeof":
            return Query("sizeof", (Forward(self.symbols.candidates(node.arguments[0])),))
        return Query(node.name, tuple(map(self.bind, node.arguments)))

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
        tree = parse(text)
        return tree if type(tree) is int else self.settle(self.bind(tree))

    def settle(self, tree: Node) -> int:
        """A bound tree's value, guessed if need be. A wrong guess brings another pass."""
        if type(tree) in (int, float):
            return whole(tree)
        estimate = self.evaluator.guess(tree)
        self.guessed_blindly |= estimate is None
        guess = whole(estimate or 0)
        self.guesses.append((self.origin.block, tree, guess, self.site))
        return guess

    def size(self, text: str) -> int:
        """A number for DS or DUP. Failing a guess, the last build's saves a rebuild a pass."""
        tree = self.bind(parse(text))
        if type(tree) is int:
            return tree
        if self.evaluator.guess(tree) is not None:
            return self.settle(tree)
        key = self.context.source.name, text
        self.blind_sizes[key] = tree
        self.guesses.append((self.origin.block, tree, self.last_sizes.get(key, 0), self.site))
        return self.last_sizes.get(key, 0)

    def hunch(self, question: str, written: str) -> bool:
        """Whether a name is "used" or does "exist", anywhere in the program."""
        symbols = self.symbols
        names = symbols.candidates(written)
        if question == "used":
            names = names[:1]
            known = symbols.values if names[0] in self.made_on_demand else symbols.used
            answer = names[0] in known
        else:
            earlier = symbols.previous.values if symbols.previous else {}
            answer = any(
                name in symbols.values or (name in earlier and name not in self.made_on_demand)
                for name in names
            )
        self.hunches.append((question, names, answer, self.site))
        return answer


def cost(items: Sequence[Item]) -> int:
    """The work of running statements once: a long one counts as several."""
    return len(items) + sum([len(item[2]) for item in items]) // 32 + 1


Handler: TypeAlias = Callable[[Pass, str], None]
Handlers: TypeAlias = Mapping[str, Handler]
