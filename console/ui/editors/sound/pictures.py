"""Notes and waves as pictures, which cost one draw however long the sound is."""

import numpy as np
from numpy.typing import NDArray

from cart.assets.audio.editing.sheet import Lane, Sheet
from console.ui.editors.sound.look import TRACK_COLOURS
from console.ui.host.theme import Colour, Picture


def tracks_picture(sheet: Sheet, width: int, track_height: int) -> Picture:
    """A strip for each track, with its notes spread over the strip's height."""
    picture = np.zeros((track_height * len(sheet.lanes), width, 4), np.uint8)
    for number, lane in enumerate(sheet.lanes):
        strip = picture[number * track_height : (number + 1) * track_height]
        _draw_lane(strip, lane, width / (sheet.end or 1), TRACK_COLOURS[number])
    return picture


def _draw_lane(strip: Picture, lane: Lane, scale: float, colour: Colour) -> None:
    margin = len(strip) // 6
    pitches = [note.pitch for note in lane.notes] or [0]
    highest, spread = max(pitches), max(max(pitches) - min(pitches), 1)
    for note in lane.notes:
        top = margin + round((highest - note.pitch) * (len(strip) - 2 * margin - 2) / spread)
        left = int(note.start * scale)
        strip[top : top + 2, left : max(int(note.end * scale) - 1, left + 1)] = (*colour, 255)


def wave_picture(samples: NDArray[np.int16], width: int, height: int, colour: Colour) -> Picture:
    """Each column runs from its lowest sample to its highest. The loudest fills the height."""
    picture = np.zeros((height, width, 4), np.uint8)
    if len(samples):
        starts = np.arange(width) * len(samples) // width
        levels = samples / max(np.abs(samples.astype(int)).max(), 1) * (height / 2 - 2)
        following = levels[np.append(starts[1:], len(samples) - 1)]  # so that columns join up
        lows = np.minimum(np.minimum.reduceat(levels, starts), following)
        highs = np.maximum(np.maximum.reduceat(levels, starts), following)
        rows = (height - 1) / 2 - np.arange(height)[:, None]
        cover = np.clip(np.minimum(highs - rows, rows - lows) + 1.2, 0, 1)
        picture[...] = (*colour, 0)
        picture[..., 3] = 255 * cover
    return picture
