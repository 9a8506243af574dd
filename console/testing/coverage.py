"""Coverage by source line and branch, as a table and as lcov."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from asm.diagnostics import printable
from asm.z80.decoder import decode_at
from cart.cart import Cart
from cart.sources import Root
from console.board.coverage import Coverage, Covered

_OWN_ROOTS = Root.PROJECT, Root.INCLUDE


@dataclass
class FileCoverage:
    lines: dict[int, bool] = field(default_factory=dict)  # whether each line with code ran
    branches: dict[tuple[int, int], Covered] = field(default_factory=dict)  # by line and place

    @property
    def line_counts(self) -> tuple[int, int]:
        return sum(self.lines.values()), len(self.lines)

    @property
    def branch_counts(self) -> tuple[int, int]:
        """Each conditional instruction has two branches."""
        ways = (marks & ~Covered.RAN for marks in self.branches.values())
        return sum(way.bit_count() for way in ways), 2 * len(self.branches)


class SourceCoverage:
    """Adds up runs of different builds, since each file of tests is assembled with the game."""

    def __init__(self) -> None:
        self.files: dict[Path, FileCoverage] = defaultdict(FileCoverage)

    def add(self, cart: Cart, coverage: Coverage, folder: Path | None = None) -> None:
        """Counts the files in `folder` but its tests, or with none, all that the author wrote."""
        debug = cart.debug
        if not debug:
            return
        paths = {name: cart.source_path(name) or Path(name) for name in debug.sources}
        if folder:
            counted = {
                name
                for name, path in cart.source_paths.items()
                if path.is_file() and _is_in(path, folder) and not _is_in(path, folder / "tests")
            }
        else:
            counted = {name for name, file in cart.sources.items() if file.root in _OWN_ROOTS}
        places: dict[tuple[str, int], int] = defaultdict(int)
        for span in debug.line_table.spans:
            chain = [frame for frame in debug.chain(span) if frame.file in counted]
            if not span.t_states or not chain:
                continue
            marks = Covered(coverage.marks[span.bus_address])
            for file, line, _ in chain:
                lines = self.files[paths[file]].lines
                lines[line] = lines.get(line, False) or Covered.RAN in marks
            # A branch inside another file's macro, such as a check that never fails, is not ours.
            file, line, _ = chain[0]
            is_own = chain[0] == debug.line_table.frames[span.frame][0]
            if is_own and decode_at(cart.rom, span.bus_address).instruction.condition:
                caller = chain[-1][:2]
                key, branches = (line, 0), self.files[paths[file]].branches
                if len(chain) == 1:  # a macro's own branch counts once for all its uses
                    key = line, places[caller]
                    places[caller] += 1
                branches[key] = branches.get(key, Covered(0)) | marks

    @property
    def line_counts(self) -> tuple[int, int]:
        return _total([each.line_counts for each in self.files.values()])

    def table(self, folder: Path) -> Iterator[str]:
        names = {path: printable(_relative(path, folder)) for path in sorted(self.files)}
        width = max(map(len, ["total", *names.values()]))
        yield f"{'':{width}}  {'lines':>18}  {'branches':>18}  never ran"
        for path, name in names.items():
            each = self.files[path]
            shares = f"{_share(each.line_counts)}  {_share(each.branch_counts)}"
            yield f"{name:{width}}  {shares}  {_missed(each.lines)}".rstrip()
        branches = _total([each.branch_counts for each in self.files.values()])
        yield f"{'total':{width}}  {_share(self.line_counts)}  {_share(branches)}"

    def never_ran(self) -> Iterator[tuple[Path, str]]:
        """Each file that has such lines, with the first few runs of them."""
        for path, each in sorted(self.files.items()):
            if missed := _missed(each.lines):
                yield path, missed

    def lcov(self, folder: Path) -> str:
        """A count is 1 for anything that ran."""
        records = []
        for path, each in sorted(self.files.items()):
            records += ["TN:", f"SF:{printable(_relative(path, folder))}"]
            for (line, place), marks in sorted(each.branches.items()):
                for number, way in enumerate((Covered.TAKEN, Covered.NOT_TAKEN)):
                    count = int(way in marks) if marks else "-"
                    records.append(f"BRDA:{line},{place},{number},{count}")
            records.append("BRF:{1}\nBRH:{0}".format(*each.branch_counts))
            records += [f"DA:{line},{int(ran)}" for line, ran in sorted(each.lines.items())]
            records += ["LF:{1}\nLH:{0}".format(*each.line_counts), "end_of_record"]
        return "\n".join([*records, ""])


def is_lcov(data: bytes) -> bool:
    return not data or data.startswith(b"TN:")


def _is_in(path: Path, folder: Path) -> bool:
    return folder.resolve() in path.resolve().parents


def _relative(path: Path, folder: Path) -> str:
    return path.resolve().relative_to(folder.resolve()).as_posix()


def _total(counts: list[tuple[int, int]]) -> tuple[int, int]:
    return sum(hit for hit, _ in counts), sum(found for _, found in counts)


def _share(counts: tuple[int, int]) -> str:
    hit, found = counts
    percent = f"{hit * 100 // found}%" if found else "-"
    return f"{f'{hit}/{found}':>13} {percent:>4}"


def _missed(lines: dict[int, bool], most: int = 6) -> str:
    """The first runs of lines that never ran."""
    runs: list[list[int]] = []
    in_run = False
    for line, ran in sorted(lines.items()):
        if not ran and in_run:
            runs[-1][1:] = [line]
        elif not ran:
            runs.append([line])
        in_run = not ran
    listed = ", ".join("-".join(map(str, run)) for run in runs[:most])
    return listed + ", ..." * (len(runs) > most)
