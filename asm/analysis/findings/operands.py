"""Instructions that assemble, but whose operands do not mean what they seem to."""

from collections.abc import Iterator

from asm.analysis.findings.finding import Code, Event, Finding
from asm.analysis.findings.scope import Scope
from asm.analysis.flow.operations import Action
from asm.analysis.flow.places import places
from asm.analysis.flow.routines import ProgramFlow
from asm.analysis.flow.step import Step

_ON_A = frozenset({"add", "adc", "sub", "sbc", "and", "or", "xor", "cp"})
_OTHER_REGISTERS = frozenset("bcdehl")
_REGISTER_NAMES = (*"abcdehlABCDEHL",)
_ACCESSES = (Action.LOAD_VARIABLE, Action.STORE_VARIABLE)
_SMALL_NUMBERS = range(0x100)  # a count or a field's offset, rather than an address


def operand_findings(flow: ProgramFlow, scope: Scope) -> Iterator[Finding]:
    has_sections = any(each.kind != "org" for each in flow.debug.sections)
    for step in scope.steps:
        if step.op.instruction.mnemonic in _ON_A and _is_first_of_two(flow, step):
            yield _two_instructions(step)
        elif step.op.action in _ACCESSES and has_sections and _is_no_address(step):
            message = f"this uses the ROM at address {step.operand}, where there is no variable"
            help = "leave the brackets off a constant, and write a field as (ix + Name.field)"
            event = Event(step, "brackets read or write memory")
            yield Finding(Code.NOT_A_VARIABLE, message, (event,), help)
    yield from _register_names(flow, scope)


def _register_names(flow: ProgramFlow, scope: Scope) -> Iterator[Finding]:
    """The first use of each register that is written just as a constant is named."""
    debug = flow.debug
    names = {name for name in _REGISTER_NAMES if name in debug.symbols}
    for name in sorted(names - debug.bus_addresses.keys()):
        held = places(name.lower())
        reads = (step for step in scope.steps if not step.op.reads.isdisjoint(held))
        if step := next((each for each in reads if _is_given(flow, each, name)), None):
            message = f"{name} here is the register, and not the constant of that name"
            event = Event(step, "it reads the register")
            yield Finding(Code.REGISTER_NAME, message, (event,), "give the constant another name")


def _is_given(flow: ProgramFlow, step: Step, name: str) -> bool:
    """Whether it is by itself an operand on the step's line, where a number could stand."""
    return any(
        name in (operands if step.macros else operands[word.lower() not in _ON_A :])
        for word, operands in flow.own_statements(step)
    )


def _is_no_address(step: Step) -> bool:
    return step.label is None and step.operand in _SMALL_NUMBERS


def _is_first_of_two(flow: ProgramFlow, step: Step) -> bool:
    """`cp b, 5` is `cp b` and then `cp 5`. With `,,` between them, that is what is meant."""
    first, second = step.op.instruction, step.next
    if not second or second.span is not step.span or step.bus != step.span.bus_address:
        return False
    file, line, _ = flow.debug.chain(step.span)[0]
    return (
        second.op.instruction.mnemonic == first.mnemonic
        and second.end == step.bus + step.span.size
        and first.operands[-1] in _OTHER_REGISTERS
        and ",," not in flow.debug.source_line(file, line)
    )


def _two_instructions(step: Step) -> Finding:
    mnemonic, register = step.op.instruction.mnemonic, step.op.instruction.operands[-1]
    message = f"{{0}} is two instructions, which both work on a and not on {register}"
    help = f"write `ld a, {register}` and then {mnemonic}"
    help += f", and `ld {register}, a` after it" * (mnemonic != "cp")
    event = Event(step, f"the first is `{step.op.instruction}`")
    return Finding(Code.TWO_INSTRUCTIONS, message, (event,), help)
