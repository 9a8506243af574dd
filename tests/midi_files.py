"""Writing MIDI files, with times in beats."""

import io

import mido

BEAT = 480  # ticks; 30 frames at the usual tempo


def event(beat, kind, **values):
    is_meta = kind in ("set_tempo", "marker", "time_signature")
    return [(round(beat * BEAT), (mido.MetaMessage if is_meta else mido.Message)(kind, **values))]


def note(beat, key, beats=1, channel=0, velocity=100):
    on = event(beat, "note_on", note=key, channel=channel, velocity=velocity)
    return on + event(beat + beats, "note_on", note=key, channel=channel, velocity=0)


def control(beat, number, value=0, channel=0):
    return event(beat, "control_change", control=number, value=value, channel=channel)


def midi(*tracks, **options):
    file, output = mido.MidiFile(**{"ticks_per_beat": BEAT} | options), io.BytesIO()
    for events in tracks:
        track, last = file.add_track(), 0
        for tick, message in sorted(events, key=lambda pair: pair[0]):
            track.append(message.copy(time=tick - last))
            last = tick
    file.save(file=output)
    return output.getvalue()


def band():
    """Some of everything, for fuzzing."""
    conductor = event(0, "time_signature", numerator=3) + event(2, "set_tempo", tempo=400_000)
    conductor += event(3, "marker", text="loopStart") + control(1, 64, 127) + control(2, 7, 50)
    chords = [each for n in range(20) for each in note(n // 5, 50 + n, 1.3, 9 * (n % 2))]
    return midi(conductor, chords + event(1, "pitchwheel", pitch=4000))
