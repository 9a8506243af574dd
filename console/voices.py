"""What each voice is doing, for the debugger."""

from dataclasses import dataclass

from cart.hardware.sound import VOICE_COUNT, WAVES
from console.core._koma import lib
from console.machine import Machine

STAGES = {lib.ENVELOPE_HELD: "held", lib.ENVELOPE_RELEASED: "released"}


@dataclass(frozen=True)
class VoiceStatus:
    """As the last finished frame ended."""

    stage: str  # "silent", "held" or "released"
    level: float  # the envelope's, 0 to 1
    pitch: float  # semitones, with glide, vibrato and arpeggio: 69 is 440 Hz
    wave: str
    left: float  # the whole gain on each side, 0 to 1
    right: float


def voices(machine: Machine) -> list[VoiceStatus]:
    states = (lib.sound_voice(machine.core, number) for number in range(VOICE_COUNT))
    return [
        VoiceStatus(
            STAGES.get(state.stage, "silent"),
            state.level / 0xFFFF,
            state.tone.pitch_to / 256,
            WAVES[state.tone.wave] if state.tone.wave < len(WAVES) else "none",
            *(gain / 0xFFFF * bool(state.tone.sounding) for gain in state.tone.gain_to),
        )
        for state in states
    ]
