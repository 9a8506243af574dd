"""The memory map that sections are placed in. The caller describes it; we know no machine."""

from typing import NamedTuple


class Region(NamedTuple):
    """Where the sections of one kind may go.

    Regions may overlap. They are filled in the order that the map lists them, each taking the
    lowest free addresses.
    """

    kind: str  # the word after SECTION
    start: int  # bus address
    end: int  # bus address, exclusive
    cpu_start: int | None = None  # where the CPU sees `start`; None: labels are bus addresses
    switched: bool = False  # each bank appears at `cpu_start`, and no section spans two
    ram: bool = False  # takes only DS and STRUCT instances, and emits nothing


class Pin(NamedTuple):
    """Room that no other section may take."""

    name: str  # of the section that had it; "" for room that is only kept free
    start: int  # bus address
    end: int
    may_resize: bool = False  # its section stays if it still fits, and otherwise goes elsewhere
    may_yield: bool = False  # its room goes to a section that fits nowhere else
    keeps_bank: bool = False  # if its section has to move, it stays in that bank if it can


class MemoryMap(NamedTuple):
    """ORG code lies at the bus address equal to its CPU address, below `fixed_end`.

    An ORG inside a RAM region that the CPU sees only names variables there.
    """

    regions: tuple[Region, ...]
    bank_bytes: int = 0x4000  # bank(label) is its bus address divided by this
    fixed_end: int = 0x8000
    bank_port: int | None = None  # takes the number of the bank to switch in
    first_bank: int = 1  # switched in at power-on
    stop_ports: tuple[int, ...] = ()  # a write to one of these ends the program
    pins: tuple[Pin, ...] = ()  # all are ignored if a section has changed size and may not

    def switched_bank(self, bus_address: int) -> int:
        """The bank to switch in for the CPU to see an address, or 0 if it lies in none."""
        for region in self.regions:
            if region.switched and region.start <= bus_address < region.end:
                return bus_address // self.bank_bytes
        return 0
