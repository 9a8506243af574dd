"""The whole console, with no window, sound card or save file."""

import codecs
import dataclasses
from collections import deque
from collections.abc import Callable, Mapping
from functools import partial
from operator import index
from pathlib import Path
from typing import TYPE_CHECKING, Any

from asm.diagnostics import Failure, did_you_mean, failure
from cart.cart import Cart
from cart.hardware import NAMES
from console.board import state
from console.board.memory import WRITABLE, Memory
from console.board.pointer import Pointer, PointerMode, pack_pointer
from console.core._koma import ffi, lib
from console.z80 import Registers

if TYPE_CHECKING:
    from numpy import int16, uint8
    from numpy.typing import NDArray

    from console.replay.format import Replay

PICTURE_SHAPE = (NAMES["SCREEN_HEIGHT"], NAMES["SCREEN_WIDTH"], 4)
AUDIO_SHAPE = (NAMES["FRAME_SAMPLES"], 2)
SAVE_RAM = slice(NAMES["SAVE_START"], NAMES["SAVE_START"] + NAMES["SAVE_SIZE"])
OUTPUT_LIMIT = 1 << 20  # characters of printed text kept
FRAMES_PER_CALL = 600  # between these, Python can notice Ctrl-C


class CartAssertion(Failure):
    """The cart wrote to PORT_FAIL. Running again carries on after it."""


class Machine:
    """A console with a cart in it, at power-on."""

    def __init__(self, cart: "str | Path | Cart", save_ram: bytes | None = None) -> None:
        if not isinstance(cart, Cart):
            from cart.load import load_cart

            cart = load_cart(cart)
        self.cart = Cart(b"")
        # The pages of the bus that nothing touches cost no memory.
        storage = ffi.new("uint64_t[]", (lib.koma_size() + 7) // 8)
        self.core: Any = ffi.gc(ffi.cast("struct koma *", storage), lambda _, keep=storage: None)
        whole = memoryview(ffi.buffer(storage))  # the bus is the struct's first member
        self._bus = whole[: NAMES["BUS_SIZE"]]
        self._ram = self._bus[WRITABLE.start : WRITABLE.stop]
        self._chips = memoryview(ffi.buffer(lib.koma_chips(self.core), lib.koma_chips_size()))
        self._board = lib.koma_board(self.core)
        self.bus = Memory(self._bus, len(self._bus), int)
        self.memory = Memory(self._bus, 0x10000, partial(lib.koma_bus_address, self.core))
        self.cpu = Registers(ffi.gc(lib.koma_cpu(self.core), lambda _, keep=storage: None))
        self.runner: Callable[..., int] = lib.koma_run  # or a stand-in that watches the CPU
        self.insert(cart)
        if save_ram is not None:
            self.save_ram = save_ram
        self.reset()

    def reset(self) -> None:
        """Switch off and on again. Save RAM is kept."""
        lib.koma_reset(self.core)
        self._printed: deque[str] = deque()
        self._printed_length = 0
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")

    def insert(self, cart: Cart) -> None:
        """Swap the ROM under the running game. Nothing else changes."""
        if len(cart.rom) > NAMES["ROM_SIZE"]:
            raise failure(f"ROM is {len(cart.rom):,} bytes; the limit is {NAMES['ROM_SIZE']:,}")
        rom = cart.rom.ljust(len(self.cart.rom), b"\0")
        self._bus[: len(rom)] = rom
        lib.koma_repeat_rom(self.core)
        self.cart = cart

    def run_frames(
        self, count: int = 1, pad1: int = 0, pad2: int = 0, pointer: Pointer | None = None
    ) -> None:
        """Run with these buttons held. Stops early, for good, if the cart exits."""
        if (count := index(count)) < 0:  # a numpy integer would overflow below
            raise ValueError(f"cannot run {count} frames")
        board, packed = self._board, 0 if pointer is None else pack_pointer(pointer)
        while count:
            start = board.frame
            until = (start + min(count, FRAMES_PER_CALL)) & 0xFFFFFFFF
            stop = self.runner(self.core, until, pad1, pad2, packed)
            if length := lib.koma_take_printed(self.core):
                self.add_output(ffi.buffer(lib.koma_printed(self.core), length)[:])
            if stop == lib.STOP_FAILED:
                raise self._assertion()
            if stop == lib.STOP_EXITED:
                return
            count -= (board.frame - start) & 0xFFFFFFFF

    def play(self, replay: "Replay | str | Path", until: int | None = None) -> None:
        """Follow a replay from this frame to its last, or to frame `until`."""
        from console.replay.format import as_replay

        as_replay(replay).play(self, until)

    def render(self, out: "NDArray[uint8] | None" = None) -> "NDArray[uint8]":
        """The picture as RGBA. Drawing changes nothing."""
        return self._draw(lib.video_render, PICTURE_SHAPE, out)

    def render_rgb(self, out: "NDArray[uint8] | None" = None) -> "NDArray[uint8]":
        return self._draw(lib.video_render_rgb, (*PICTURE_SHAPE[:2], 3), out)

    @property
    def audio(self) -> "NDArray[int16]":
        """The last frame's samples, left and right, at 48 kHz."""
        import numpy

        samples = numpy.empty(AUDIO_SHAPE, numpy.int16)
        lib.sound_render(self.core, ffi.from_buffer("int16_t[]", samples))
        return samples

    @property
    def frame(self) -> int:
        """How many frames have run, which is also the number of the next."""
        return int(self._board.frame)

    @property
    def in_frame(self) -> bool:
        """Whether something stopped the machine part of the way through a frame."""
        return bool(self._board.in_frame)

    @property
    def t_state(self) -> int:
        """How far into its frame it stands. Between frames, how far the last one ran over."""
        return int(lib.debug_t_state(self.core))

    @property
    def bank(self) -> int:
        """The bank of ROM that the CPU sees from $4000."""
        return int(self._board.bank)

    @bank.setter
    def bank(self, bank: int) -> None:
        self._board.bank = bank

    @property
    def pointer_mode(self) -> PointerMode:
        return PointerMode(min(self._board.pointer_mode, PointerMode.OWN_CURSOR))

    @property
    def overruns(self) -> int:
        return int(self._board.overruns)

    @property
    def exit_code(self) -> int | None:
        """None until the cart exits."""
        return int(self._board.exit_code) if self._board.exited else None

    @property
    def output(self) -> str:
        """What the cart has printed since `take_output`, up to the last OUTPUT_LIMIT characters."""
        return "".join(self._printed)[-OUTPUT_LIMIT:]

    def add_output(self, printed: bytes) -> None:
        """Take in bytes that the cart has printed."""
        text = self._decoder.decode(printed)
        self._printed.append(text)
        self._printed_length += len(text)
        while self._printed_length - len(self._printed[0]) >= OUTPUT_LIMIT:
            self._printed_length -= len(self._printed.popleft())

    def take_output(self) -> str:
        text = self.output
        self._printed.clear()
        self._printed_length = 0
        return text

    @property
    def save_ram(self) -> bytes:
        return self._bus[SAVE_RAM].tobytes()

    @save_ram.setter
    def save_ram(self, data: bytes) -> None:
        self.bus[SAVE_RAM] = data.ljust(NAMES["SAVE_SIZE"], b"\0")

    @property
    def symbols(self) -> Mapping[str, int]:
        """Labels as the CPU sees them, and constants."""
        return self.cart.debug.symbols if self.cart.debug else {}

    def bus_address(self, label: str) -> int:
        labels = self.cart.debug.bus_addresses if self.cart.debug else {}
        if label not in labels:
            raise KeyError(f"the cart has no label {label}. {did_you_mean(label, labels)}".strip())
        return labels[label]

    def save_state(self) -> bytes:
        return state.pack(self.cart.rom_digest, self._chips, self._ram)

    def load_state(self, saved: bytes) -> None:
        """Go back to a state of this same ROM. A refused state changes nothing."""
        state.unpack(saved, self.cart.rom_digest, self._chips, self._ram)

    def copy(self) -> "Machine":
        """Another in the same state, with no output yet."""
        twin = Machine(self.cart)
        twin.load_state(self.save_state())
        return twin

    def __getstate__(self) -> tuple[Cart, bytes, str]:
        return dataclasses.replace(self.cart), self.save_state(), self.output

    def __setstate__(self, pickled: tuple[Cart, bytes, str]) -> None:
        cart, saved, output = pickled
        Machine.__init__(self, cart)
        self.load_state(saved)
        self.add_output(output.encode())

    def _draw(
        self, draw: Callable[..., None], shape: tuple[int, ...], out: "NDArray[uint8] | None"
    ) -> "NDArray[uint8]":
        if out is None:
            import numpy

            out = numpy.empty(shape, numpy.uint8)
        elif out.shape != shape or out.dtype.char != "B":
            raise ValueError(f"out must be uint8 {shape}, not {out.dtype} {out.shape}")
        draw(self.core, ffi.from_buffer("uint8_t[]", out, require_writable=True))
        return out

    def _assertion(self) -> CartAssertion:
        from console.board.backtrace import diagnostic_at  # which is slow to load

        message = f"assertion failed in frame {self.frame}"
        if reason := self.output.rpartition("\n")[2]:
            message += f": {reason[:200]}"
        return CartAssertion(diagnostic_at(self, message, self.cpu.pc - 2))  # an OUT is two bytes
