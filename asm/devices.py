"""What a program says of another machine's memory and files: sjasmplus's DEVICE and OUTPUT.

We map no pages and write none of those files. But `$$` asks for a label's page, and what the
program saves tells its variables from its bytes.
"""

from bisect import bisect_right

from asm.blocks import Block, Label
from asm.mistakes import Mistake

Pages = tuple[int, ...]  # the page in each slot; slots share the CPU's 64 KiB equally

_SPECTRUM_128 = (7, 5, 2, 0)
_FIRST_PAGES: dict[str, Pages] = {
    "zxspectrum48": (0, 1, 2, 3),
    **{f"zxspectrum{128 << doubling}": _SPECTRUM_128 for doubling in range(7)},
    "zxspectrumnext": (14, 15, 10, 11, 4, 5, 0, 1),
    "noslot64k": (0,),
    **{f"amstradcpc{model}": (0, 1, 2, 3) for model in ("464", "6128", "plus")},
}


class Device:
    def __init__(self) -> None:
        self.named = False
        self.pages: Pages = ()  # empty for a device that we do not know
        self.slot = 0  # the one that PAGE changes
        self.wrapping: set[int] = set()  # slots at whose end the next page takes over
        self.history: dict[Block, list[tuple[int, Pages]]] = {}  # from which record on

    def choose(self, name: str) -> None:
        self.named = True
        self.pages = _FIRST_PAGES.get(name.lower(), ())
        self.slot = len(self.pages) - 1

    def slot_number(self, number: int) -> int:
        """A slot may also be given by its first address."""
        slot, rest = divmod(number * len(self.pages), 0x10000)
        if not 0 <= number < len(self.pages) and (rest or not 0 <= slot < len(self.pages)):
            raise Mistake(f"this DEVICE has no slot {number}")
        return number if number < len(self.pages) else slot

    def map(self, slot: int, page: int) -> None:
        self.pages = (*self.pages[:slot], page, *self.pages[slot + 1 :])

    def note(self, block: Block, pages: Pages) -> None:
        self.history.setdefault(block, []).append((len(block.records), pages))

    def page(self, label: Label | None, address: int) -> int:
        pages: Pages = ()
        if label and (history := self.history.get(label.origin.block)):
            index = bisect_right(history, label.record, key=lambda entry: entry[0])
            pages = history[index - 1][1] if index else ()
        if not pages or not 0 <= address <= 0xFFFF:
            raise Mistake("the pages of this DEVICE are not known here", "$$")
        return pages[address * len(pages) >> 16]


class Saved:
    def __init__(self) -> None:
        self.streaming = False  # between OUTPUT and OUTEND
        self.streamed: set[Block] = set()
        self.addresses = 0  # a bit for each that a SAVEBIN covers
        self.least_size = 0  # SIZE's

    def leaves_out(self, block: Block) -> bool:
        """Whether a block only reserves space, which the program's own files would not hold."""
        return (
            bool(self.streamed or self.addresses)
            and block not in self.streamed
            and not self.addresses >> block.bus & ((1 << len(block.data)) - 1)
            and all(record[2].shape.reserved for record, _, _ in block.extents())
        )
