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

    def forget(self, buffer: Buffer) -> None:
        self._before.pop(buffer, None)
        for steps in (self.done, self.undone):
            for step in steps:
                step.patches.pop(buffer, None)
            steps[:] = [step for step in steps if step.patches]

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
