"""A picture of what the chip plays for an effect or a sample, with each voice's pitch over it."""

from imgui_bundle import ImVec2, imgui

from cart.assets.audio.performance import Performance, Track
from cart.hardware import NAMES
from console.ui.debugger import style, widgets
from console.ui.editors.sound import look
from console.ui.editors.sound.pictures import wave_picture
from console.ui.editors.sound.studio import Studio
from console.ui.host.theme import Picture

_INSET = 8
_WAVE = (74, 112, 176)


class Oscilloscope:
    def __init__(self, studio: Studio) -> None:
        self._studio, self._texture = studio, widgets.LazyTexture()
        self._drawn: tuple[Performance, ImVec2, Picture, int] | None = None

    def draw(self, performance: Performance | None, size: ImVec2, pitches: bool = True) -> None:
        """A click plays it."""
        studio, pen, corner = (
            self._studio,
            imgui.get_window_draw_list(),
            imgui.get_cursor_screen_pos(),
        )
        if imgui.invisible_button("scope", size):
            studio.play(performance)
        pen.add_rect_filled(corner, corner + size, style.NIGHT, 4)
        if not performance:
            return
        corner, size = corner + ImVec2(_INSET, _INSET), size - ImVec2(2 * _INSET, 2 * _INSET)
        if not self._drawn or self._drawn[0] is not performance or self._drawn[1] != size:
            samples = studio.audition.record(performance, studio.entry)
            picture = wave_picture(samples, max(int(size.x), 1), int(size.y), _WAVE)
            self._drawn = performance, size, picture, len(samples) // NAMES["FRAME_SAMPLES"]
        picture, frames = self._drawn[2:]
        self._texture.draw(picture, (corner.x, corner.y), (size.x, size.y))
        lines = [_pitches(track, frames) for track in performance.tracks] if pitches else []
        every = [pitch for line in lines for stroke in line for _, pitch in stroke] or [0]
        middle, spread = (max(every) + min(every)) / 2, max(max(every) - min(every) + 6, 24)
        for number, line in enumerate(lines):
            for stroke in line:
                points = [
                    corner + size * ImVec2(frame / frames, 0.5 - (pitch - middle) / spread)
                    for frame, pitch in stroke
                ]
                pen.add_polyline([*points], look.track_colour(number), flags=0, thickness=2)
                pen.add_circle_filled(points[0], 3.5, look.track_colour(number))
        if (deck := studio.audition.piece).performance:
            x = corner.x + size.x * min(deck.frame / frames, 1)
            pen.add_line((x, corner.y), (x, corner.y + size.y), style.TEXT)
        seconds = f"{performance.frames / NAMES['FRAMES_PER_SECOND']:.2f} s"
        pen.add_text(corner + size - imgui.calc_text_size(seconds), style.DIM, seconds)


def _pitches(track: Track, frames: int) -> list[list[tuple[int, float]]]:
    """Frames and semitones along each note."""
    strokes, last = [], 0
    for note, following in zip(track.notes, [*track.notes[1:], None], strict=True):
        end = min(note.off or (following.frame if following else frames), frames)
        first = note.pitch + note.bend if note.struck else last
        if note.frame < end:
            arrives = min(note.frame + note.glide, end)
            stroke = [(note.frame, (first if note.glide else note.pitch) / 256)]
            strokes.append(stroke + [(frame, note.pitch / 256) for frame in sorted({arrives, end})])
        last = note.pitch
    return strokes
