"""Finding the names that a program and a library both define."""

from asm.passes.engine import Pass
from asm.syntax.libraries import Yielded, owner
from asm.syntax.source import directive_of


def names_to_yield(state: Pass) -> set[Yielded]:
    """A name that EXIST or IFUSED asks about is a hook, which has one definition in the end."""
    hooks = {name for _, names, _, _ in state.hunches for name in names}
    symbols, yielded = state.symbols, set()
    clashes = [(name, symbols.sites[name], site, False) for name, site in symbols.redefinitions]
    clashes += [
        (name, sites[0], site, True)
        for name, sites in state.operations.items()
        for site in sites[1:]
    ]
    for name, first, second, operation in clashes:
        root = name.partition(".")[0]
        owners = owner(root, first), owner(root, second)
        if name not in hooks and owners.count("") == 1:
            library, site = (owners[0], first) if owners[0] else (owners[1], second)
            yielded.add(Yielded(library, root, operation))
            if directive_of(site[0][2]) == "struct":  # both a symbol and an operation
                yielded.add(Yielded(library, root, not operation))
    return yielded
