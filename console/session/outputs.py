"""The files that a run was asked to leave: recording, screenshot, GIF and WAV."""

from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

from asm.diagnostics import Location, failure
from cart.files import check_outputs, check_replaceable, write_atomically
from console.board.pointer import Pointer
from console.machine import Machine
from console.replay.format import Replay
from console.replay.recorder import Recorder, is_recording
from console.session.options import RunOptions


class Outputs:
    """Made before the run, so that a path that cannot be written is refused before any work."""

    def __init__(self, options: RunOptions, cart_inputs: Iterable[Path] = ()) -> None:
        self._options = options
        self._recorder: Recorder | None = None
        self._gif = self._wav = None
        _check_paths(options, cart_inputs)
        if options.gif or options.wav:
            from console.session.capture import GifRecorder, WavRecorder

            self._gif = GifRecorder(options.gif) if options.gif else None
            self._wav = WavRecorder(options.wav) if options.wav else None
            if self._wav and options.frames:
                self._wav.check_room(options.frames)

    @property
    def wants_frames(self) -> bool:
        """Whether `frame` has anything to do."""
        return bool(self._options.record or self._gif or self._wav)

    def begin(self, machine: Machine) -> None:
        """Start the recording, or start it again, from where this machine stands."""
        if self._options.record:
            self._recorder = Recorder(machine)

    def frame(self, machine: Machine, pad1: int, pad2: int, pointer: Pointer | None) -> None:
        """After each frame that is run for the first time, or that an assertion cut short."""
        if self._recorder:
            self._recorder.record(machine.frame - (not machine.in_frame), pad1, pad2, pointer)
        if machine.in_frame:
            return
        if self._gif:
            self._gif.add_lazily(machine.render)
        if self._wav:
            self._wav.add(machine.audio)

    def finish(self, machine: Machine, recording: Replay | None = None) -> None:
        """Write the files. A caller that keeps its own history can hand over the `recording`."""
        options = self._options
        if self._recorder and not recording:
            recording = self._recorder.replay()
        with ExitStack() as each:  # one that cannot be written does not cost the others
            if self._wav:
                each.callback(self._wav.finish)
            if self._gif:
                each.callback(self._gif.finish)
                if not self._gif.frames:
                    self._gif.add(machine.render())
            if options.screenshot:
                from console.session.capture import png_bytes

                each.callback(write_atomically, options.screenshot, png_bytes(machine.render()))
            if options.record and recording:
                write_atomically(options.record, recording.text().encode())


def _check_paths(options: RunOptions, cart_inputs: Iterable[Path]) -> None:
    paths = (options.record, options.screenshot, options.gif, options.wav)
    check_outputs(filter(None, paths), filter(None, [options.input, *cart_inputs]))
    for path, suffix in zip(paths, (".replay", ".png", ".gif", ".wav"), strict=True):
        if path and path.suffix.lower() != suffix:
            raise failure(f"this file's name must end in {suffix}", Location(str(path)))
    if options.record:
        check_replaceable(options.record, "an unedited recording", is_recording)
    if options.screenshot or options.gif or options.wav:
        from console.session.capture import HEADER_BYTES, is_gif, is_png, is_wav

        for path, is_one in zip(paths[1:], (is_png, is_gif, is_wav), strict=True):
            if path:
                check_replaceable(path, "a capture of a run", is_one, HEADER_BYTES)
