"""A finding lists the places that together make one mistake."""

from enum import StrEnum
from typing import NamedTuple

from asm.analysis.contracts import Header
from asm.analysis.flow.step import Step


class Code(StrEnum):
    """Each has a section in docs/reference/check.md."""

    LOST_VALUE = "lost-value"
    EMPTY_INPUT = "empty-input"
    UNSET_FLAG = "unset-flag"
    STACK_BALANCE = "stack-balance"
    WAIT_PUSHED = "wait-pushed"
    WAIT_OUTSIDE = "wait-outside-script"
    STORE_OVERRUN = "store-overrun"
    LOAD_OVERRUN = "load-overrun"
    NOT_A_VARIABLE = "not-a-variable"
    TWO_INSTRUCTIONS = "two-instructions"
    REGISTER_NAME = "register-name"
    BAD_ARGUMENT = "bad-argument"
    CLOSED_SAVE = "closed-save"
    RUNS_INTO_DATA = "runs-into-data"
    RUNS_OFF_SECTION = "runs-off-section"
    WRONG_BANK = "wrong-bank"
    BROKEN_CONTRACT = "broken-contract"
    BAD_CONTRACT = "bad-contract"


class Event(NamedTuple):
    at: Step | Header
    text: str  # "{0}" stands for what the user wrote at the first event, and so on


class SaveRound(NamedTuple):
    """Push a pair before the first event's statement, and pop it after."""

    pair: str


class Respell(NamedTuple):
    """Give the first event's statement another operation."""

    operation: str


class Finding(NamedTuple):
    code: Code
    message: str  # as an event's text, and so is `help`
    events: tuple[Event, ...]  # the first is where it is reported
    help: str = ""
    remedy: SaveRound | Respell | None = None
    is_certain: bool = False  # the program is wrong whenever it gets there
