"""A quick test for programs that cannot use a label whose bank is out, which most cannot."""

from collections import defaultdict

from asm.expression import Node
from asm.layout import MemoryMap
from asm.passes.engine import Pass
from asm.passes.output import Block, Label
from asm.z80.instructions import page

_OUTS = [each for prefix in ((), (0xED,)) for each in page(prefix) if each.mnemonic == "out"]
_OUT_TO_NUMBER = next(bytes(each.opcode) for each in _OUTS if "(n)" in each.operands)
_OUT_TO_C = [bytes(each.opcode) for each in _OUTS if "(c)" in each.operands]


def may_miss_a_bank(state: Pass, memory_map: MemoryMap) -> bool:
    """If so, only following its flow can tell.

    That does not reach what only data names, nor a bank that nothing leads into,
    and a library is trusted with its own banks.
    """
    if memory_map.bank_port is None:
        return False
    blocks = [block for block in state.output.blocks if block.kept and block.data and not block.ram]
    seen = [block for block in blocks if not block.region or block.region.cpu_start is not None]
    own = {block for block in seen if not (block.site and block.site.context.library)}
    size, always_in = memory_map.bank_bytes, (0, memory_map.first_bank)
    out = {block for block in seen if (block.bus + len(block.data) - 1) // size not in always_in}
    code = {block for block in out & own if any(r.code.shape.t_states for r in block.records)}
    if code and _is_entered(state, code, size):
        return True
    if any(_switches_banks(block, memory_map.bank_port) for block in own):
        return True
    beyond = range((memory_map.first_bank + 1) * size, 0x10000)  # a larger address is an error
    unseen = {b for b in blocks if b.bus < beyond.stop and b.bus + len(b.data) > beyond.start} - out
    if not (out or unseen):
        return False
    evaluator = state.evaluator
    risky, values = out | unseen, state.symbols.values
    operands = [
        (record.context.library, fixup[1].size, tree)
        for record, fixup, tree in state.output.tasks
        if fixup and type(named := values.get(tree) if type(tree) is str else tree) is not int
        if type(named) is not Label or named.origin.block in risky
        if (block := record.origin.block).kept and record.code.shape.t_states and block not in code
    ]
    by_program = {*evaluator.blocks_named_by([t for library, _, t in operands if not library])}
    by_library = {*evaluator.blocks_named_by([t for library, _, t in operands if library])}
    if by_program & out or by_library & out & own:
        return True
    words = (tree for _, width, tree in operands if width == 2)
    return bool((by_program | by_library) & unseen) and any(
        (label := evaluator.label_of(tree)) and label.bus in beyond for tree in words
    )


def _is_entered(state: Pass, blocks: set[Block], bank_bytes: int) -> bool:
    """Whether anything in another bank names a label in one of these blocks."""
    by_bank: dict[int, list[Node]] = defaultdict(list)
    for record, fixup, tree in state.output.tasks:
        if fixup and record.origin.block.kept:
            by_bank[record.origin.block.bus // bank_bytes].append(tree)
    return any(
        block in blocks and block.bus // bank_bytes != bank
        for bank, trees in by_bank.items()
        for block in state.evaluator.blocks_named_by(trees)
    )


def _switches_banks(block: Block, port: int) -> bool:
    return any(
        record.code.shape.t_states and block.data.startswith(switch, record.offset)
        for switch in (_OUT_TO_NUMBER + bytes([port]), *_OUT_TO_C)
        if switch in block.data
        for record in block.records
    )
