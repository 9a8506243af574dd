"""Checks on a request's arguments. The protocol gives a name one type in every request."""

from collections.abc import Iterator
from contextlib import contextmanager

from asm.diagnostics import failure
from console.ide.framing import Message

_KINDS = {  # each type's description, and the arguments that have it
    str: (
        "text",
        "program cwd input path name expression value condition logMessage dataId accessType"
        " memoryReference instructionReference data granularity",
    ),
    int: (
        "a whole number",
        "line offset count bytes sourceReference variablesReference startFrame levels"
        " instructionCount instructionOffset",
    ),
    bool: ("true or false", "headless stopOnEntry linesStartAt1 columnsStartAt1 asAddress"),
    list: ("a list", "breakpoints lines filters includeDirs"),
    dict: ("an object", "arguments source defines"),
}
_TYPES = {name: kind for kind, (_, names) in _KINDS.items() for name in names.split()}
_ITEM_TYPES = {"breakpoints": dict, "lines": int, "filters": str, "includeDirs": str}
_HOLDERS = ("arguments", "source", "breakpoints")  # whose keys are the protocol's too


def checked(message: Message) -> Message:
    """A copy without the values that are null, which means the same as leaving them out."""
    return {
        name: _checked(name, value, _TYPES.get(name))
        for name, value in message.items()
        if value is not None
    }


def _checked(name: str, value: object, kind: type | None) -> object:
    if kind and type(value) is not kind:
        whose = name if kind is _TYPES[name] else f"each of {name}"
        raise failure(f"{whose} must be {_KINDS[kind][0]}")
    if kind and isinstance(value, str) and "\0" in value:
        raise failure(f"{name} has a null character")
    if isinstance(value, list) and name in _ITEM_TYPES:
        return [_checked(name, item, _ITEM_TYPES[name]) for item in value]
    return checked(value) if isinstance(value, dict) and name in _HOLDERS else value


@contextmanager
def reading_arguments() -> Iterator[None]:
    """Within this, an argument that is missing or cannot be converted is a Failure."""
    try:
        yield
    except KeyError as error:
        raise failure(f"{error} is missing or unknown") from None
    except (ValueError, OverflowError, RecursionError) as error:
        raise failure(f"an argument cannot be used: {error}") from None
