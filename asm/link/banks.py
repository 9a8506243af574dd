"""A quick test for programs that cannot use a label whose bank is out, which most cannot."""

from asm.layout import MemoryMap
from asm.link.program import Program
from asm.passes.engine import Pass
from asm.z80.instructions import INSTRUCTIONS

_OUT_TO_NUMBER = next(bytes(each.opcode) for each in INSTRUCTIONS if str(each) == "out (n),a")
_OUT_TO_C = [bytes(e.opcode) for e in INSTRUCTIONS if e.mnemonic == "out" and "(c)" in e.operands]


def may_miss_a_bank(state: Pass, program: Program, memory_map: MemoryMap) -> bool:
    """If so, only following its flow can tell."""
    if memory_map.bank_port is None:
        return False
    size, blocks = memory_map.bank_bytes, [b for b in state.output.blocks if b.kept and not b.ram]
    seen = [block for block in blocks if not block.region or block.region.cpu_start is not None]
    banks = {(block.bus + len(block.data) - 1) // size for block in seen if block.data} - {0}
    if banks - {memory_map.first_bank}:
        return True
    switches = [_OUT_TO_NUMBER + bytes([memory_map.bank_port]), *_OUT_TO_C]
    own = (block for block in seen if not (block.site and block.site.context.library))
    if any(switch in block.data for block in own for switch in switches):
        return True
    beyond = range((memory_map.first_bank + 1) * size, 0x10000)  # a larger address is an error
    named = {name for name, bus in program.debug.bus_addresses.items() if bus in beyond}
    return bool(named) and any(
        not record.code.shape.item_size and fixup[1].size == 2
        for record, fixup, tree in state.output.tasks
        if fixup and type(tree) is not int and record.origin.block.kept
        if (label := state.evaluator.label_of(tree)) and label.bus in beyond
    )
