"""A MIDI file as MML that a person can edit: a track for each voice, and a line for each bar."""

from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate, pairwise

from cart.assets.audio.midi.arrange import SIXTEENTH, Arrangement, arrange, next_starts
from cart.assets.audio.midi.general import DRUMS, KIT
from cart.assets.audio.midi.song import QUARTER, MidiNote, Song, Unplayable, read_song
from cart.assets.audio.score import MAX_TEMPO, MIN_TEMPO
from cart.assets.audio.spelling import NOTE_NAMES, WHOLE, spelt
from cart.hardware.sound import VOICE_COUNT

MAX_BARS = 5_000
LOUDEST = 13  # volume of one note
LOUDEST_CHORD = 56  # of all that sound together; more would overload the mix


@dataclass(frozen=True)
class Transcript:
    mml: str
    losses: list[str]  # each a phrase, such as "12 of 80 notes of channel 3"


def transcribe(data: bytes, loop: bool | None = None) -> Transcript:
    """It loops if it has a loop mark, unless `loop` says otherwise. Raises Unplayable."""
    song = read_song(data)
    loop_start, end = _span(song, loop)
    notes = [note for note in song.notes if note.start < end]
    if not notes:
        raise Unplayable("there are no notes before the end of its loop")
    arrangement = arrange(notes, end)
    shared = _bar_marks(song, end)
    if loop_start is not None:
        shared.setdefault(loop_start, []).append("loop")
    first = {step: list(marks) for step, marks in shared.items()}
    tempos = {step: tempo for step, tempo in song.tempos.items() if step < end}
    playable = {step: min(max(tempo, MIN_TEMPO), MAX_TEMPO) for step, tempo in tempos.items()}
    for (_, last), (step, tempo) in pairwise([(0, 0.0), *playable.items()]):
        if tempo != last:
            first.setdefault(step, []).append(f"t{tempo:g}")
    losses = _losses(song, notes, arrangement)
    if playable != tempos:
        losses.append(f"tempos are brought within {MIN_TEMPO} to {MAX_TEMPO:,}")
    gain, uses, tracks = _gain(arrangement), Counter[str](), list[str]()
    for voice in arrangement.voices:
        ((part, instrument), _), *_ = Counter((n.part, n.instrument) for n in voice).most_common()
        uses[instrument] += 1
        name = instrument if uses[instrument] == 1 else f"{instrument}_{uses[instrument]}"
        body = _Staff(shared if tracks else first, gain).write(voice, end)
        tracks.append(f"track {name} {{  ; {part}\n{body}}}\n")
    return Transcript("\n".join(tracks), losses)


def _span(song: Song, loop: bool | None) -> tuple[int | None, int]:
    """Where its loop starts, if it has one, and where it ends."""
    last = max(note.end for note in song.notes)
    if not (bool(song.marks) if loop is None else loop):
        rings = (note.rings_until for note in song.notes)
        return None, max(last, min(song.end, max(rings)))
    start = song.marks.get("start", 0)
    if (end := song.marks.get("end", 0)) <= start:
        # A file stops with its last event, which is seldom just on the bar line.
        step, (beats, unit) = [pair for pair in song.meters.items() if pair[0] < last][-1]
        bar = beats * WHOLE // unit
        end = max(song.end - SIXTEENTH // 2, song.notes[-1].start + 1)
        end += -(end - step) % bar
    return (start if start < end else 0), end


def _bar_marks(song: Song, end: int) -> dict[int, list[str]]:
    """The commands that every track has, by step."""
    marks: dict[int, list[str]] = {}
    changes = [step for step in song.meters if step < end]
    for start, stop in pairwise([*changes, end]):
        beats, unit = song.meters[start]
        marks.setdefault(start, []).append(f"meter {beats}/{unit}")
        bar = beats * WHOLE // unit
        if len(marks) + (stop - start) // bar > MAX_BARS:
            raise Unplayable(f"the tune has more than {MAX_BARS:,} bars")
        marks |= {step: ["|"] for step in range(start + bar, stop + 1, bar)}
    return marks


def _gain(arrangement: Arrangement) -> float:
    """The volume for a level of 1."""
    notes = [note for voice in arrangement.voices for note in voice]
    changes = sorted([(n.start, n.level) for n in notes] + [(n.end, -n.level) for n in notes])
    loudest_chord = max(accumulate(change for _, change in changes))
    return min(LOUDEST / max(note.level for note in notes), LOUDEST_CHORD / loudest_chord)


def _losses(song: Song, notes: list[MidiNote], arrangement: Arrangement) -> list[str]:
    totals, losses = Counter(note.part for note in notes), []
    if dropped := arrangement.dropped.most_common():
        listed = ", ".join(
            f"{count:,} of {totals[part]:,} in {part}" for part, count in dropped[:16]
        )
        total = f"{arrangement.dropped.total():,} of its {len(notes):,} notes"
        losses.append(f"{total} are dropped to fit {VOICE_COUNT} voices ({listed})")
    if arrangement.shortened:
        losses.append(f"{arrangement.shortened:,} are cut short for want of a voice")
    if song.bent_parts:
        losses.append(f"pitch bends are left out of {', '.join(list(song.bent_parts)[:16])}")
    return losses


class _Staff:
    """Writes one track."""

    def __init__(self, marks: dict[int, list[str]], gain: float) -> None:
        self.marks, self.steps, self.gain = marks, sorted(marks), gain
        self.words = list(marks[0])
        self.now = 0
        self.settings = {"p": "0", "q": "8"}

    def write(self, voice: list[MidiNote], end: int) -> str:
        for note, next_start in zip(voice, next_starts(voice, end), strict=True):
            self.sustain("r", note.start)
            self.note(note, next_start)
        self.sustain("r", end)
        bars = " ".join(self.words).replace("| ", "|\n").split("\n")
        return "".join(f"    {bar}\n" for bar in bars)

    def note(self, note: MidiNote, next_start: int) -> None:
        self.set("@", note.instrument)
        self.set("v", max(round(self.gain * note.level), 1))
        self.set("p", note.pan)
        length, space = note.end - note.start, next_start - note.start
        if note.instrument == KIT:
            self.set("q", 8)
            self.sustain(list(DRUMS)[note.pitch], note.end)
            return
        self.set("o", note.pitch // 12 - 1)
        # A short gap before the next note is articulation, which q spells better than a rest.
        eighths = round(8 * length / space)
        is_gated = eighths >= 3 and abs(space * eighths / 8 - length) <= QUARTER / 16
        self.set("q", eighths if is_gated else 8)
        self.sustain(NOTE_NAMES[note.pitch % 12], next_start if is_gated else note.end)

    def set(self, letter: str, value: object) -> None:
        if self.settings.get(letter) != str(value):
            self.settings[letter] = str(value)
            self.words.append(f"{letter}{value}")

    def sustain(self, name: str, until: int) -> None:
        """A note or a rest, tied over any marks on the way."""
        if until <= self.now:
            return
        passed = self.steps[bisect_right(self.steps, self.now) : bisect_left(self.steps, until)]
        for step in [*passed, until]:
            self.words += [name + spelt(step - self.now), *self.marks.get(step, ())]
            self.now, name = step, "r" if name == "r" else "^"
