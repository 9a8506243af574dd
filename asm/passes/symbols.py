"""The symbols of one pass, and the scopes that give a written name its full name."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from contextlib import contextmanager

from asm.expression import Node
from asm.passes.output import Label
from asm.syntax.errors import SourceError
from asm.syntax.pattern import Pattern
from asm.syntax.source import Context, Site
from asm.syntax.tokens import NAME

_VALID = Pattern(rf"[@!]?(?:[^\W\d]|\.(?=\w)){NAME}")


class Forward:
    """A reference to the first of several full names that proves to exist."""

    __slots__ = ("names",)

    def __init__(self, names: list[str]) -> None:
        self.names = names


class Symbols:
    """Names that source cannot spell hold a ">": "2_3>.loop" in a macro, "1>>2" for a temporary."""

    def __init__(self, previous: Symbols | None) -> None:
        self.previous = previous
        self.values: dict[str, Node] = {}
        self.sites: dict[str, Site] = {}
        self.variables: set[str] = set()  # defined by `=`
        self.used: set[str] = set(previous.used) if previous else set()
        self.used_earlier: set[str] = set()  # kept apart while a file is recorded
        self.asked: set[str] = set()  # names that were looked for, besides those that are used
        self.promised: set[str] = set()  # labels that were defined before their places were known
        self.assigned: set[str] = set()
        self.assumed_absent: set[str] = set()  # inner names passed over for an outer constant
        self.redefinitions: list[tuple[str, Site]] = []  # of names that were already defined
        self.forwards: list[Forward] = []
        self.struct_sizes: dict[str, int] = {}
        self.boundaries: list[tuple[int, Label, Context, bool]] = []  # see `mark`
        self.module = ""  # with its closing dot
        self.parent = "_"  # the full name that local labels extend
        self.last = "_"  # the last label or constant
        self.macros: list[str] = []  # a prefix for each expansion under way, innermost last
        self.locals: dict[str, str] = {}  # pasmo's LOCAL
        self.modules: list[Site] = []  # those that are open
        self.procedures: list[dict[str, str]] = []  # the locals that each ENDP brings back
        self.temporaries: dict[int, int] = {}  # how many of each number have been defined
        self.files_begun = 0
        self.prefixes: Iterator[str] = iter(())  # for names private to one expansion or LOCAL
        self._sizes: dict[str, int] | None = None

    def full_name(self, written: str, *, opens_scope: bool = True) -> str:
        """The name that a definition defines."""
        if written.isidentifier():
            if written in self.locals:
                return self.locals[written]
            name = self.module + written
        elif written[:1] == "?" and written.lstrip("?"):
            return self.full_name(written.lstrip("?"), opens_scope=opens_scope)
        elif not _VALID.fullmatch(written):
            if written.isascii() and written.isdigit() and len(written) < 10:
                count = self.temporaries[int(written)] = self.temporaries.get(int(written), 0) + 1
                return f"{int(written)}>>{count}"
            raise SourceError(f"{written[:80]} cannot be a name", written, code="bad-name")
        elif written[0] == "!":
            return self.full_name(written[1:], opens_scope=False)
        elif written[0] == ".":
            return (self.macros[-1] if self.macros else self.parent) + written
        elif written[:2] == "@.":
            return self.parent + written[1:]
        else:
            name = written[1:] if written[0] == "@" else self.module + written
        if opens_scope:
            self.parent = name
        return name

    def begin_file(self) -> None:
        """Each file has prefixes of its own, so that a change to one leaves the others' alone."""
        self.files_begun += 1
        self.prefixes = map(f"{self.files_begun}_{{}}>".format, itertools.count())

    @contextmanager
    def at_top_level(self, parent: str, prefixes: Iterator[str]) -> Iterator[None]:
        """For a while, outside every module and macro."""
        scope = self.parent, self.prefixes, self.last, self.module, self.locals, self.macros
        self.parent, self.prefixes = parent, prefixes
        self.module, self.locals, self.macros = "", {}, []
        try:
            yield
        finally:
            self.parent, self.prefixes, self.last, self.module, self.locals, self.macros = scope

    def is_used(self, name: str) -> bool:
        return name in self.used or name in self.used_earlier

    def is_constant(self, name: str) -> bool:
        self.asked.add(name)
        return name in self.values and name not in self.variables

    def define(self, name: str, value: Node, site: Site) -> None:
        if name in self.promised:
            self.promised.remove(name)
            label = self.values[name]
            label.offset, label.record, self.last = value.offset, value.record, name
            return
        if name in self.values:
            self.redefinitions.append((name, site))
            raise SourceError(
                f"{name.rpartition('>')[2]} is defined twice",
                site.statement.label,
                related=[self.sites[name]],
                notes=[f"first defined at {self.sites[name]}"],
                help="a symbol that changes is always set with =" * (name in self.variables),
                code="defined-twice",
            )
        self.values[name] = value
        self.sites[name] = site
        self.last = name

    def assign(self, name: str, value: Node, site: Site) -> None:
        self.assigned.add(name)
        if name in self.variables:
            if site.context.library != self.sites[name].context.library:
                self.redefinitions.append((name, site))
            self.values[name] = value
        else:
            last = self.last
            self.define(name, value, site)
            self.variables.add(name)
            self.last = last

    def candidates(self, written: str) -> list[str]:
        """The full names that a reference may mean, innermost first."""
        names = self._candidates(written)
        self.asked.update(names)
        return names

    def _candidates(self, written: str) -> list[str]:
        first = written[0]
        if first == ".":
            return [prefix + written for prefix in (*reversed(self.macros), self.parent)]
        if first == "@":
            return [self.parent + written[1:] if written[1:2] == "." else written[1:]]
        if first in "0123456789":
            number = int(written[:-2][:10])
            count = self.temporaries.get(number, 0) + (written[-1] == "f")
            if not count:
                raise SourceError(f"no label {number} comes before", code="undefined")
            return [f"{number}>>{count}"]
        if written in self.locals:
            return [self.locals[written]]
        names, module = [], self.module
        while module:
            names.append(module + written)
            module = module[: module.rfind(".", 0, -1) + 1]
        return [*names[:1], written, *names[1:]]

    def reference(self, written: str) -> Node:
        """What a name is bound to: its value, or what stands for it until it is defined."""
        if written[0] == "." and not self.macros:
            name = self.parent + written
        elif written[0] > "@" and not self.module and not self.locals:
            name = written
        else:
            return self._choose(self.candidates(written))
        self.used.add(name)
        return self.values.get(name, name)

    def _choose(self, names: list[str]) -> Node:
        """An outer number or variable is taken at once, in the hope that no inner one follows."""
        values = self.values
        if names[0] in values or len(names) == 1:
            self.used.add(names[0])
            return values.get(names[0], names[0])
        earlier = self.previous
        for index, name in enumerate(names):
            if name in self.variables or type(values.get(name)) in (int, float):
                self.assumed_absent.update(names[:index])
                self.used.add(name)
                return values[name]
            if name in values or (
                earlier and name in earlier.values and name not in earlier.variables
            ):
                break
        self.forwards.append(Forward(names))
        return self.forwards[-1]

    def close(self) -> None:
        """Ends the pass."""
        for forward in self.forwards:
            found = [name for name in forward.names if name in self.values]
            self.used.update(found[:1] or forward.names)
        self.previous = None

    def visible_names(self) -> Iterator[str]:
        return (name for name in self.values if ">" not in name)

    def mark(self, here: Label, context: Context, *, local: bool) -> None:
        """Note a place where SIZEOF stops counting, though no label stands there."""
        self.boundaries.append((len(self.values), here, context, local))

    def sizes(self) -> dict[str, int]:
        """SIZEOF of every label: up to the next one as global as it, in its file or macro."""
        if self._sizes is not None:
            return self._sizes
        sizes = self._sizes = {}
        events = [
            (index, 0, "", at, context, local) for index, at, context, local in self.boundaries
        ]
        for index, (name, value) in enumerate(self.values.items()):
            if type(value) is not Label or ">>" in name or name not in self.sites:
                continue
            (_, written, _), context = self.sites[name]
            if name.endswith(written.strip(" @!")):
                events.append((index, 1, name, value, context, written.lstrip(" @!")[:1] == "."))
        next_places: dict[tuple[Context, bool], Label] = {}
        for _, _, name, at, context, local in sorted(events, key=lambda e: e[:2])[::-1]:
            block, following = at.origin.block, next_places.get((context, local))
            if following and following.origin.block is block:
                sizes[name] = following.offset - at.offset
            else:
                ends_here = context.end_block is block.mark
                sizes[name] = (context.end_offset if ends_here else len(block.data)) - at.offset
            next_places[context, True] = next_places[context, local] = at
        sizes.update(self.struct_sizes)
        return sizes
