"""What a program says of another machine's memory and files: sjasmplus's DEVICE and OUTPUT.

We map no pages and write none of those files. But `$$` asks for a label's page, pages tell a
second use of an address from a mistake, and what the program saves tells its variables from its
bytes.
"""

from bisect import bisect_right
from operator import attrgetter, itemgetter

from asm.passes.output import Block, Label
from asm.syntax.errors import SourceError

Pages = tuple[int, ...]  # the page in each slot; slots share the CPU's 64 KiB equally

_SPECTRUM_128 = (7, 5, 2, 0)
_FIRST_PAGES: dict[str, Pages] = {
    "zxspectrum48": (0, 1, 2, 3),
    **{f"zxspectrum{128 << doubling}": _SPECTRUM_128 for doubling in range(7)},
    "zxspectrumnext": (14, 15, 10, 11, 4, 5, 0, 1),
    "noslot64k": (0,),
    **{f"amstradcpc{model}": (0, 1, 2, 3) for model in ("464", "6128", "plus")},
}


class TargetDevice:
    def __init__(self) -> None:
        self.name = ""
        self.models = dict(_FIRST_PAGES)  # DEFDEVICE adds to them
        self.pages: Pages = ()  # empty for a device that we do not know
        self.slot = 0  # the one that PAGE changes
        self.displaced_page: int | None = None  # the one that an open DISP gives its labels
        self.wrapping: set[int] = set()  # slots at whose end the next page takes over
        self.history: dict[Block, list[tuple[int, Pages, int | None]]] = {}  # from which record on

    def define(self, name: str, slot_bytes: int, page_count: int, first_pages: list[int]) -> None:
        """Slots that are given no page count on from the one before, as far as the last page."""
        if slot_bytes >= 0x100 and not 0x10000 % slot_bytes:
            pages = first_pages or [0]
            while len(pages) < 0x10000 // slot_bytes:
                pages.append(min(pages[-1] + 1, page_count - 1))
            self.models.setdefault(name.lower(), tuple(pages[: 0x10000 // slot_bytes]))

    def choose(self, name: str) -> None:
        if name.lower() != self.name:
            self.name = name.lower()
            self.pages = self.models.get(self.name, ())
            self.slot = len(self.pages) - 1

    def slot_number(self, number: int) -> int:
        """A slot may also be given by its first address."""
        slot, rest = divmod(number * len(self.pages), 0x10000)
        if not 0 <= number < len(self.pages) and (rest or not 0 <= slot < len(self.pages)):
            raise SourceError(f"this DEVICE has no slot {number}", code="out-of-range")
        return number if number < len(self.pages) else slot

    def map(self, slot: int, page: int) -> None:
        self.pages = (*self.pages[:slot], page, *self.pages[slot + 1 :])

    def note(self, block: Block) -> None:
        entry = len(block.records), self.pages, self.displaced_page
        self.history.setdefault(block, []).append(entry)

    def page(self, label: Label | None, address: int, *, physical: bool) -> int:
        page = self._page(label.origin.block, label.record, address, physical) if label else None
        if page is None:
            raise SourceError("the pages of this DEVICE are not known here", "$$")
        return page

    def page_written(self, block: Block, address: int) -> int | None:
        """The page that a block's byte goes into."""
        record = bisect_right(block.records, address - block.bus, key=attrgetter("offset"))
        return self._page(block, record, address, True)

    def _page(self, block: Block, record: int, address: int, physical: bool) -> int | None:
        history = self.history.get(block, [])
        index = bisect_right(history, record, key=itemgetter(0))
        if not index or not 0 <= address <= 0xFFFF:
            return None
        _, pages, displaced_page = history[index - 1]
        if physical or displaced_page is None:
            return pages[address * len(pages) >> 16]
        return displaced_page


class Saved:
    def __init__(self) -> None:
        self.streaming = False  # between OUTPUT and OUTEND
        self.streamed: set[Block] = set()
        self.addresses = 0  # a bit for each that a SAVEBIN covers

    def leaves_out(self, block: Block) -> bool:
        """Whether a block only reserves space, which the program's own files would not hold."""
        return (
            bool(self.streamed or self.addresses)
            and block not in self.streamed
            and not self.addresses >> block.bus & ((1 << len(block.data)) - 1)
            and all(record.code.shape.reserved for record, _, _ in block.extents())
        )
