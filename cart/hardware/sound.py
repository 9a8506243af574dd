"""The sound unit: eight voices."""

from cart.hardware.schema import (
    ADDRESS,
    S8,
    S16,
    U8,
    U16,
    Bits,
    Constant,
    Device,
    Field,
    Port,
    Record,
    RegisterBlock,
)

VOICE_COUNT = 8
WAVES = ("pulse", "triangle", "saw", "sine", "noise", "rumble", "metal", "table", "sample")

VOICE = Record(
    "voice",
    "Read at each frame's end.",
    (
        Field("pitch", S16, "Semitones in 8.8, from 0 to 127: 69 is 440 Hz.", reset=69 << 8),
        Field("volume", U8, "255 is loudest.", reset=255),
        Field("instrument", ADDRESS, "An Instrument; 0 is a plain square wave."),
        Field("bend", S16, "With a glide, a note starts this far from its pitch."),
        Field("glide", U8, "Frames taken to reach the pitch, after key-on or a change to it."),
        Field("pan", S8, "-127 is left, 127 right."),
        Field("fade", U8, "Turns the volume down further: 255 is silent."),
    ),
    padded_size=16,
)

INSTRUMENT = Record(
    "instrument",
    "How a voice sounds. Read at each frame's end.",
    (
        Field(
            "wave",
            U8,
            "What it plays.",
            bits=(Bits("wave", 0, "Any other value is silent.", width=4, values=WAVES),),
        ),
        Field("duty", U8, "A pulse's width in 256ths."),
        Field("attack", U8, "Frames from key-on to full level."),
        Field("decay", U8, "Frames from there to the sustain level."),
        Field("sustain", U8, "The level while the key stays on: 255 is full."),
        Field("release", U8, "Frames from key-off to silence."),
        Field("duty_sweep", S8, "Added to the duty each frame of a note; turns back at the ends."),
        Field("vibrato_depth", U8, "Each way: 256ths of a semitone up to 128, then 11ths."),
        Field("vibrato_rate", U8, "256ths of a cycle each frame."),
        Field("vibrato_delay", U8, "Frames after key-on."),
        Field("arpeggio_1", S8, "Semitones from the pitch to an arpeggio's second note."),
        Field("arpeggio_2", S8, "And to its third."),
        Field("arpeggio_frames", U8, "Frames on each note; 0 for no arpeggio."),
        Field("source", ADDRESS, "A table of 32 signed bytes, or a SampleHeader."),
    ),
)

SAMPLE_HEADER = Record(
    "sample_header",
    "Signed bytes follow it.",
    (
        Field("length", ADDRESS, "How many."),
        Field("loop_length", ADDRESS, "This many at the end repeat; 0 plays it once."),
        Field("rate", U16, "Bytes a second at pitch 60."),
    ),
)

DEVICE = Device(
    "sound",
    blocks=(RegisterBlock(VOICE, 0xA140, count=VOICE_COUNT),),
    records=(INSTRUMENT, SAMPLE_HEADER),
    ports=(
        Port("PORT_KEY_ON", 0x10, "Start a note on each voice whose bit is set."),
        Port("PORT_KEY_OFF", 0x11, "Release each voice whose bit is set."),
        Port(
            "PORT_VOICE_PAUSE", 0x12, "Each voice stands still, in silence, while its bit is set."
        ),
    ),
    constants=(
        Constant("VOICE_COUNT", VOICE_COUNT, "Voices."),
        Constant("SAMPLE_RATE", 48_000, "Samples a second."),
        Constant("FRAME_SAMPLES", 800, "Samples in a frame."),
        Constant("WAVE_TABLE_SIZE", 32, "Bytes in a wavetable."),
    ),
)
