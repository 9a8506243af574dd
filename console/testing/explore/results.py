"""The folder that a search writes: a replay of each finding, and the search so far."""

import re
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from asm.diagnostics import Location, printable
from cart.files import check_replaceable, write_atomically
from cart.shell import shell_word
from console.replay.format import Expectation, Replay
from console.testing.explore.corpus import Branch, read_corpus
from console.testing.explore.faults import UNTIL, Cause, Incident
from console.testing.explore.steps import Steps, to_presses

HEADING = "# Found by koma explore."
CORPUS = "search.json"


@dataclass(frozen=True)
class Finding:
    fault: Incident
    steps: Steps
    path: Path
    command: str  # that opens it in the debugger


class Results:
    """It replaces only files that an earlier search wrote."""

    def __init__(self, folder: Path, cart_arguments: list[str], until: str) -> None:
        self._folder, self._cart_arguments, self._until = folder, cart_arguments, until
        self.findings: dict[Cause, Finding] = {}
        folder.mkdir(parents=True, exist_ok=True)
        check_replaceable(folder / CORPUS, "a search", lambda data: b'"play":' in data[:40])

    def earlier_search(self) -> list[Branch]:
        path = self._folder / CORPUS
        return read_corpus(path) if path.exists() else []

    def earlier_replays(self) -> list[Path]:
        return sorted(filter(_is_ours, self._folder.glob("*.replay")))

    def keep_search(self, corpus: bytes) -> None:
        write_atomically(self._replaceable(self._folder / CORPUS), corpus)

    def keep(self, fault: Incident, steps: Steps) -> Finding:
        earlier = self.findings.get(fault.cause)
        path = earlier.path if earlier else self._free_name(fault.cause)
        words = ["koma", "debug", *self._cart_arguments, "--input", str(path)]
        command = " ".join(map(shell_word, words))
        reached = (Expectation(fault.frames, " ".join(self._until.split()), Location(path.name)),)
        replay = Replay(to_presses(steps), reached if fault.cause == UNTIL else ())
        where = fault.diagnostic.where
        summary = f"{where}: {fault.diagnostic.message}" if where else fault.diagnostic.message
        comments = (f"# {printable(' '.join(line.split()))}\n" for line in (summary, command))
        text = f"{HEADING}\n{''.join(comments)}{replay.text()}"
        write_atomically(self._replaceable(path), text.encode())
        self.findings[fault.cause] = Finding(fault, steps, path, command)
        return self.findings[fault.cause]

    def _free_name(self, cause: Cause) -> Path:
        stem = re.sub(r"[^a-z0-9_]+", "-", " ".join(cause).strip().lower().replace(".asm", ""))[:80]
        taken = {finding.path for finding in self.findings.values()}
        paths = (self._folder / f"{stem}{f'-{n}' * (n > 1)}.replay" for n in count(1))
        return next(p for p in paths if p not in taken and (not p.exists() or _is_ours(p)))

    @staticmethod
    def _replaceable(path: Path) -> Path:
        """An untrusted project may have left a link here, which must not be written through."""
        if path.is_symlink():
            path.unlink()
        return path


def _is_ours(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(HEADING)) == HEADING.encode()
