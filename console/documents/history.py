"""Undo and redo over all of a project's files, kept as differences between their bytes."""

from dataclasses import dataclass

import zstandard

from console.documents.buffer import Buffer


@dataclass(frozen=True)
class UndoStep:
    label: str
    patches: dict[Buffer, bytes]  # each makes the other side of the step from the buffer's data


class UndoHistory:
    """Every change until `end_step` belongs to one step, in however many files."""

    def __init__(self) -> None:
        self.done: list[UndoStep] = []
        self.undone: list[UndoStep] = []
        self._label = ""
        self._before: dict[Buffer, bytes] = {}
        self.together: set[frozenset[Buffer]] = set()  # each step's files, until it is cleared

    def note(self, buffer: Buffer, label: str) -> None:
        """Call it just before the buffer changes."""
        if not self._before:
            self._label = label
        self._before.setdefault(buffer, buffer.data)

    def end_step(self) -> None:
        before, self._before = self._before, {}
        patches = {b: _patch(b.data, old) for b, old in before.items() if b.data != old}
        if patches:
            self.done.append(UndoStep(self._label, patches))
            self.undone.clear()
            self.together.add(frozenset(patches))

    def forget(self, buffer: Buffer) -> None:
        """Drops its steps whole, and so those beyond them in the other files that they span."""
        self.end_step()
        for steps in (self.done, self.undone):
            lost, kept = {buffer}, []
            for step in reversed(steps):
                if lost.isdisjoint(step.patches):
                    kept.append(step)
                else:
                    lost.update(step.patches)
            steps[:] = reversed(kept)

    def undo(self) -> UndoStep | None:
        return self._move(self.done, self.undone)

    def redo(self) -> UndoStep | None:
        return self._move(self.undone, self.done)

    def _move(self, source: list[UndoStep], target: list[UndoStep]) -> UndoStep | None:
        self.end_step()
        if not source:
            return None
        step, back = source.pop(), {}
        for buffer, patch in step.patches.items():
            other = zstandard.ZstdDecompressor(_dictionary(buffer.data)).decompress(patch)
            back[buffer], buffer.data = _patch(other, buffer.data), other
        target.append(UndoStep(step.label, back))
        self.together.add(frozenset(back))
        return step


def _patch(known: bytes, wanted: bytes) -> bytes:
    """`wanted` compressed with `known` as the dictionary, so what they share takes no room."""
    bits = min(max((len(known) + len(wanted)).bit_length(), 10), 27)
    reach = zstandard.ZstdCompressionParameters.from_level(
        3, window_log=bits, hash_log=min(bits, 22), chain_log=min(bits, 22)
    )
    packer = zstandard.ZstdCompressor(dict_data=_dictionary(known), compression_params=reach)
    return bytes(memoryview(packer.compress(wanted)))  # the library's own result keeps spare room


def _dictionary(data: bytes) -> zstandard.ZstdCompressionDict:
    return zstandard.ZstdCompressionDict(data, zstandard.DICT_TYPE_RAWCONTENT)
