"""Calling the Z80 sound driver from Python, and counting its T-states."""

from console import Z80, Machine
from tests.listening import cart_of_files

# Each frame, calls what `request` names and then the driver. Naming a routine keeps it in the ROM.
DRIVER_CART = """
    include "koma.inc"
    im 1
.frame:
    ld ix, (request)
    ld hl, 0
    ld (request), hl
    ld a, ixh
    or ixl
    ld hl, (request + 2)
    ld a, (request + 4)
    call nz, .call
    call sound_update
    ei
    halt
    jr .frame
.call:
    jp (ix)
    org $38
    ret

    include "sound.asm"
    section ram
request: ds 5
    section home
    dw music_play, music_stop, music_pause, music_resume, music_fade_out
    dw sfx_play, sfx_play_at, sfx_volume, sfx_stop
"""

# Eight tracks that all change instrument, volume and pan on the same frames.
HARDEST_TUNE = "track { loop l16 @bass p-4 v9 c @bell p4 v12 d }" * 8
HARD_EFFECTS = "effect a { l16 loop @saw c @noise d }  effect b { l16 loop @saw e @noise f }"


class Driver:
    def __init__(self, machine):
        self.machine = machine
        machine.run_frames(1)

    def call(self, routine, hl=None, a=0):
        """Takes a frame."""
        symbols = self.machine.symbols
        words = symbols[routine] | symbols.get(hl, 0) << 16 | (a & 0xFF) << 32
        at = symbols["request"]
        self.machine.memory[at : at + 5] = words.to_bytes(5, "little")
        self.machine.run_frames(1)
        return self


def update_costs(tune, effects=HARD_EFFECTS, frames=40):
    """T-states of each sound_update, with the tune and effects a and b playing in step."""
    machine = Machine(
        cart_of_files(
            {
                "cart.toml": 'music.tune = "tune.mml"\neffects.all = "effects.mml"',
                "main.asm": DRIVER_CART + "    dw music_tune, sfx_a, sfx_b",
                "tune.mml": tune,
                "effects.mml": effects,
            }
        )
    )
    cpu, symbols = Z80(), machine.symbols  # everything fits in the first two banks
    cpu.memory[:0x8000] = machine.memory[:0x8000]

    def call(routine, hl=0):
        cpu.pc, cpu.hl, cpu.sp, t_states = symbols[routine], hl, 0xFFFE, 0
        while cpu.sp != 0:
            t_states += cpu.step()
        return t_states

    call("music_play", symbols["music_tune"])
    call("sfx_play", symbols["sfx_a"])
    call("sfx_play", symbols["sfx_b"])
    return [call("sound_update") for _ in range(frames)]


def busiest_frame():
    return max(update_costs(HARDEST_TUNE))
