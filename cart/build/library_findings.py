"""Findings that need to know the library: its arguments, its fills and copies, and save RAM."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from functools import cache, cached_property
from typing import NamedTuple

from asm.analysis.findings.finding import Code, Event, Finding
from asm.analysis.findings.memory import BlockUse, block_findings
from asm.analysis.findings.scope import Scope
from asm.analysis.flow.lifetimes import load_before
from asm.analysis.flow.operations import Action
from asm.analysis.flow.places import places
from asm.analysis.flow.routine import Routine
from asm.analysis.flow.routines import ProgramFlow
from asm.analysis.flow.step import MacroCall, Step, macro_starts
from asm.debuginfo import DebugInfo
from asm.diagnostics import Failure
from asm.expression import Expression
from asm.syntax.pattern import Pattern
from asm.syntax.tokens import words
from cart.cart import Cart
from cart.hardware import NAMES
from cart.memory_map import SAVE_START


class _Symbol(NamedTuple):
    """The symbol that one argument of a macro should be."""

    argument: int
    pattern: str  # "" where no asset's symbol will do
    what: str


_EFFECT = _Symbol(0, "sfx_*", "an effect")
_TUNE = _Symbol(0, "music_*", "a tune")
_MAP = _Symbol(0, "map_*_whole", "a whole map's record")
_ANIMATION = _Symbol(0, "anim_*", "an animation")
_IMAGE = _Symbol(0, "img_*", "an image")
_KIND = _Symbol(0, "", "a kind, which is the label of its script")
_PAD = _Symbol(0, "PAD_*", "a pad's buttons")
_POINTER = _Symbol(0, "POINTER_*", "the pointer's buttons")
_SYMBOLS = {
    **dict.fromkeys(("sound", "dialogue_sound"), _EFFECT),
    **dict.fromkeys(("animate", "keep_animating"), _ANIMATION),
    **dict.fromkeys(("picture", "icons", "meter"), _IMAGE),
    **dict.fromkeys(("create", "spawn", "attach", "wave", "fire", "fan", "ring"), _KIND),
    **dict.fromkeys(("held", "pressed", "repeated", "wait_for_press"), _PAD),
    **dict.fromkeys(("clicked", "holding", "released"), _POINTER),
    "tune": _TUNE,
    "show_map": _MAP,
    "show_layer": _Symbol(1, "*_layer", "a layer's record"),
}
# The routines that take an asset in hl.
_IN_HL = {
    **dict.fromkeys(("sfx_play", "sfx_play_at", "sfx_stop", "sfx_volume", "sfx_pitch"), _EFFECT),
    **dict.fromkeys(("actor_play", "actor_keep_playing"), _ANIMATION),
    "music_play": _TUNE,
    "map_show": _MAP,
}
# The arguments that are a column or a row of the text grid, with the constant that limits each.
_COLUMN_AND_ROW = ((0, "TEXT_COLUMNS"), (1, "TEXT_ROWS"))
_CELLS = {"pen": _COLUMN_AND_ROW, "text": _COLUMN_AND_ROW, "centred": ((0, "TEXT_ROWS"),)}
_BLOCKS = ("save_block", "load_block")
_LETTERING = ("draw_text", "draw_centred", "draw_number")
# The argument that is a routine for the library to call.
_CALLBACKS = {"each_frame": 0, "on_touch": 1, "on_meet": 1, "bounce_off_terrain": 0}
_CHECKED = frozenset({*_SYMBOLS, *_CELLS, *_BLOCKS, *_LETTERING, *_CALLBACKS})
_TO_DE, _FROM_DE = BlockUse("de", "bc", is_written=True), BlockUse("de", "bc", is_written=False)
_TO_BUS = BlockUse("a:hl", "bc", is_written=True)
_SCORE = BlockUse("hl", 4, is_written=False)
_BLOCK_USES = {
    "ram_clear": (BlockUse("hl", "bc", is_written=True),),
    "bytes_fill": (BlockUse("hl", "bc", is_written=True),),
    "shuffle": (BlockUse("hl", "b", is_written=True),),
    "bytes_copy": (_TO_DE, BlockUse("hl", "bc", is_written=False)),
    "bus_fill": (_TO_BUS,),
    "bus_read": (_TO_DE, BlockUse("a:hl", "bc", is_written=False)),
    "bus_write": (_TO_BUS, _FROM_DE),
    "save_read": (_TO_DE,),
    "save_write": (_FROM_DE,),
    "score_add": (_SCORE._replace(is_written=True),),
    "score_beats": (_SCORE, _SCORE._replace(start="de")),
    "score_raise": (_SCORE, _SCORE._replace(start="de", is_written=True)),
    **dict.fromkeys(("score_write", "scores_note", "scores_insert"), (_SCORE,)),
}
_IS_NAMED = re.compile(r"\w+\s*=(?!=)").match
_CHOOSES_FONT = Pattern(r"\b(?:use_font|face)\b")
_MOVES_WINDOW = Pattern(r"\b(?:save_open|window_open|window_restore|PORT_WINDOW_\w+)\b")


class _Call(NamedTuple):
    macro: str
    arguments: list[str]
    step: Step  # its first

    def argument(self, index: int) -> str:
        """Empty if a define or a continued line gives it."""
        return self.arguments[index] if index < len(self.arguments) else ""


def library_findings(cart: Cart, flow: ProgramFlow, scope: Scope) -> Iterator[Finding]:
    debug = flow.debug
    if not debug.library_files:
        return
    own = [text for name, text in debug.sources.items() if name not in debug.library_files]
    assets = {name: names for names in cart.asset_symbols.values() for name in names}
    is_written = cache(lambda pattern: any(map(pattern.search, own)))  # slow, and seldom asked
    code = _NamedCode(flow)
    for call in _calls(flow, scope):
        if wanted := _SYMBOLS.get(call.macro):
            given = call.argument(wanted.argument)
            if given in assets or (given in NAMES and given.startswith(("PAD_", "POINTER_"))):
                yield from _wrong_symbol(call, wanted, given, assets.get(given, ()))
            elif wanted is _KIND and code.step(call, given):
                help = f"begin {given} with `actor`, as in `actor 0, 50`"
                yield _bad_argument(call, f"{{0}} takes a kind, and {given} is plain code", help)
        elif call.macro in _CALLBACKS:
            yield from _waiting_callback(code, call)
        elif call.macro in _CELLS:
            yield from _off_the_grid(debug, call)
        elif call.macro in _BLOCKS:
            yield from _small_block(debug, call)
        elif not is_written(_CHOOSES_FONT):
            help = "call use_font first, or write in the built-in font with `text`"
            yield _bad_argument(call, "{0} draws nothing, because no font is ever chosen", help)
    for call, wanted in _calls_with_assets(flow, scope):
        if (given := call.argument(0)) in assets:
            yield from _wrong_symbol(call, wanted, given, assets[given])
    routines = {debug.bus_addresses.get(name, -1): uses for name, uses in _BLOCK_USES.items()}
    yield from block_findings(flow, scope, routines)
    yield from (each for each in _closed_save(flow, scope) if not is_written(_MOVES_WINDOW))


def _calls(flow: ProgramFlow, scope: Scope) -> Iterator[_Call]:
    """The game's own calls of those macros, where the arguments are given in order."""
    debug, first_steps = flow.debug, dict[MacroCall, Step]()
    for step in macro_starts(scope.steps):
        first_steps.setdefault(step.macros[0], step)
    for (_, home, macro), step in first_steps.items():
        if macro not in _CHECKED or home not in debug.library_files:
            continue
        for word, arguments in flow.own_statements(step):
            if word == macro and not any(map(_IS_NAMED, arguments)):
                yield _Call(macro, arguments, step)


def _calls_with_assets(flow: ProgramFlow, scope: Scope) -> Iterator[tuple[_Call, _Symbol]]:
    """The game's own calls of those routines, where hl has just been loaded with a label."""
    names = {flow.debug.bus_addresses.get(name): name for name in _IN_HL}
    for step in scope.steps:
        if step.target and (name := names.get(step.target.bus)):
            load = load_before(step, places("hl"))
            if load and load.label is not None and not flow.in_library_macro(step):
                yield _Call(name, [flow.name_at(load.label)], step), _IN_HL[name]


def _bad_argument(call: _Call, message: str, help: str) -> Finding:
    return Finding(Code.BAD_ARGUMENT, message, (Event(call.step, ""),), help)


def _wrong_symbol(
    call: _Call, wanted: _Symbol, given: str, related: Sequence[str]
) -> Iterator[Finding]:
    """`related` are the other symbols of the same asset."""
    if fnmatchcase(given, wanted.pattern):
        return
    takers = (name for name, each in _SYMBOLS.items() if fnmatchcase(given, each.pattern))
    if meant := [each for each in related if fnmatchcase(each, wanted.pattern)]:
        help = f"write {min(meant, key=len)}"
    else:
        help = f"{given} is for `{taker}`" if (taker := next(takers, "")) else ""
    yield _bad_argument(call, f"{{0}} takes {wanted.what}, and {given} is not that", help)


class _NamedCode:
    """The code at the labels that macros are given."""

    def __init__(self, flow: ProgramFlow) -> None:
        self._flow = flow

    def step(self, call: _Call, label: str) -> Step | None:
        """None for data. A local label belongs to the label above the call."""
        if label.startswith(".") and (index := bisect_left(self._parents, (call.step.bus + 1, ""))):
            label = self._parents[index - 1][1] + label
        return self._flow.steps.get(self._flow.debug.bus_addresses.get(label, -1))

    def routine(self, call: _Call, label: str) -> Routine | None:
        """That which the macro jumps to is part of a routine inside the macro."""
        if not (entry := self.step(call, label)):
            return None
        routine = self._flow.routines.get(entry) or self._inner.get(call.step.macros[0])
        return routine if routine and routine.entry is not call.step else None

    @cached_property
    def _parents(self) -> list[tuple[int, str]]:
        labels = self._flow.debug.bus_addresses.items()
        return sorted((bus, name) for name, bus in labels if "." not in name)

    @cached_property
    def _inner(self) -> dict[MacroCall, Routine]:
        return {at.macros[0]: each for at, each in self._flow.routines.items() if at.macros}


def _waiting_callback(code: _NamedCode, call: _Call) -> Iterator[Finding]:
    given = call.argument(_CALLBACKS[call.macro])
    if (routine := code.routine(call, given)) and routine.pauses_at:
        wait = min(routine.pauses_at, key=lambda step: step.bus)
        events = Event(wait, "the pause is here"), Event(call.step, f"{given} is chosen")
        help = "to have the actor start a script, call actor_become"
        yield Finding(Code.WAIT_OUTSIDE, "{0} cannot pause a routine of {1}", events, help)


def _constant(debug: DebugInfo, text: str) -> int | None:
    """None for a register, a variable's contents or anything else that only the game knows."""
    if any(each.text in debug.bus_addresses for each in words(text)) or "[" in text:
        return None
    try:
        return Expression(text).evaluate(debug.symbols.get, lambda *_: 0)
    except Failure:
        return None


def _off_the_grid(debug: DebugInfo, call: _Call) -> Iterator[Finding]:
    for argument, limit in _CELLS[call.macro]:
        cell, count = _constant(debug, call.argument(argument)), debug.symbols.get(limit, 0)
        if cell is not None and 0 < count <= cell:
            cells = limit.removeprefix("TEXT_").lower()
            message = f"{cell} is off the screen, which has {count} {cells} of text"
            yield _bad_argument(call, message, "text is placed by cells of 8 pixels")


def _small_block(debug: DebugInfo, call: _Call) -> Iterator[Finding]:
    block, text = call.argument(0), call.argument(2)
    start, size = debug.bus_addresses.get(block), _constant(debug, text)
    if start is None or size is None:
        return
    ends = [
        bus
        for name, bus in debug.bus_addresses.items()
        if bus > start and not name.startswith(f"{block}.")
    ]
    ends += [each.bus_address + each.size for each in debug.sections if each.kind == "save"]
    room = min((each for each in ends if each > start), default=start) - start
    if room < (needed := size + debug.symbols.get("SAVE_CHECK_SIZE", 0)):
        message = f"{block} needs {needed} bytes with its check word, and has {room}"
        yield _bad_argument(call, message, f"reserve `ds {text} + SAVE_CHECK_SIZE`")


def _closed_save(flow: ProgramFlow, scope: Scope) -> Iterator[Finding]:
    """A save label is an address in the window, which shows other RAM until it is moved."""
    is_ever_open = "save_open" in flow.debug.bus_addresses
    for step in scope.steps:
        if step.label is None or step.label < SAVE_START:
            continue
        is_used = step.op.action is not Action.LOAD_NUMBER or not is_ever_open
        if is_used and flow.debug.chain(step.span)[-1].file not in flow.debug.library_files:
            message = f"{flow.name_at(step.label)} is in save RAM, which the CPU does not see here"
            help = "keep the variable in `section ram`, and use save_block and load_block"
            yield Finding(Code.CLOSED_SAVE, message, (Event(step, "nothing is kept"),), help)
