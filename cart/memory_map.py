"""Where the assembler may place each kind of section."""

from asm.layout import MemoryMap, Region
from cart.hardware import NAMES

ROM_SIZE, BANK_SIZE = NAMES["ROM_SIZE"], NAMES["BANK_SIZE"]
RAM_START, SAVE_START = NAMES["RAM_START"], NAMES["SAVE_START"]
WORK_RAM_START = NAMES["REGISTERS_START"] + NAMES["REGISTERS_SIZE"]
CPU_SPACE = 0x10000
STACK_BYTES = 0x200  # left free at the top of work RAM

MEMORY_MAP = MemoryMap(
    regions=(
        Region("home", 0, BANK_SIZE, cpu_start=0),
        Region("banked", BANK_SIZE, ROM_SIZE, NAMES["BANK_START"], switched=True),
        Region("data", 0, ROM_SIZE),
        Region(
            "ram",
            RAM_START + WORK_RAM_START,
            RAM_START + CPU_SPACE - STACK_BYTES,
            WORK_RAM_START,
            ram=True,
        ),
        Region("far_ram", RAM_START + CPU_SPACE, RAM_START + NAMES["RAM_SIZE"], ram=True),
        Region(
            "save", SAVE_START, SAVE_START + NAMES["SAVE_SIZE"], NAMES["WINDOW_START"], ram=True
        ),
    ),
    bank_bytes=BANK_SIZE,
    fixed_end=NAMES["WINDOW_START"],
    bank_port=NAMES["PORT_BANK"],
    stop_ports=(NAMES["PORT_FAIL"], NAMES["PORT_EXIT"]),
)
