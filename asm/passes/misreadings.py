"""Words that a pass read wrongly: keywords that are labels, and names that a library must yield."""

from asm.passes.engine import Pass
from asm.passes.values import Undefined
from asm.syntax.keywords import KEYWORDS
from asm.syntax.labels import misread_label
from asm.syntax.libraries import Yielded, owner
from asm.syntax.registers import MIXED_CASE
from asm.syntax.source import Site
from asm.syntax.statements import directive_of


def keywords_used_as_labels(state: Pass) -> set[str]:
    """A keyword in the first column is an operation, until something refers to it or it fails."""
    words = set()
    for mistake in state.errors.found:
        if isinstance(mistake, Undefined):
            words.update(mistake.text.split("."))
        if mistake.site and mistake.severity == "error":
            words.add(misread_label(mistake.site, state.operations))
    words = {word for word in words if word.lower() in KEYWORDS}
    return (words | (state.symbols.values.keys() & MIXED_CASE)) - state.job.files.labels


def still_clashes(state: Pass, yielded: Yielded) -> bool:
    """Whether the program and the library both still define a name that was yielded."""
    names = yielded.name, f"{yielded.library}.{yielded.name}"
    operations = {name: sites[0] for name, sites in state.operations.items()}
    return any(
        yielded in _yielded(yielded.name, sites[names[1]], sites[names[0]], sites is operations)
        for sites in (state.symbols.sites, operations)
        if all(name in sites for name in names)
    )


def names_to_yield(state: Pass) -> set[Yielded]:
    """A name that EXIST or IFUSED asks about is a hook, which has one definition in the end."""
    answers = state.assumptions.answers
    hooks = {name for answer in answers if answer.question != "linked" for name in answer.names}
    symbols = state.symbols
    clashes = [(name, symbols.sites[name], site, False) for name, site in symbols.redefinitions]
    clashes += [
        (name, sites[0], site, True)
        for name, sites in state.operations.items()
        for site in sites[1:]
    ]
    return {each for clash in clashes if clash[0] not in hooks for each in _yielded(*clash)}


def _yielded(name: str, first: Site, second: Site, operation: bool) -> list[Yielded]:
    root = name.partition(".")[0]
    owners = owner(root, first), owner(root, second)
    if owners.count("") != 1:
        return []
    library, site = (owners[0], first) if owners[0] else (owners[1], second)
    is_struct = directive_of(site.statement.body) == "struct"  # both a symbol and an operation
    return [Yielded(library, root, each) for each in ((False, True) if is_struct else (operation,))]
