"""The page for an entry of [samples]: its wave as the chip plays it."""

import math

from imgui_bundle import ImVec2, imgui

from cart.assets.audio.instruments import Instrument
from cart.assets.audio.performance import Performance
from cart.hardware import NAMES
from cart.hardware.sound import SAMPLE_HEADER
from console.documents.sound.deck import single_note
from console.ui.debugger import style, widgets
from console.ui.editors import icons, tools
from console.ui.editors.sound import controls
from console.ui.editors.sound.scope import Oscilloscope
from console.ui.editors.sound.studio import Studio
from console.ui.editors.tools import Tool


class SamplePage:
    def __init__(self, studio: Studio) -> None:
        self._studio, self._scope = studio, Oscilloscope(studio)
        self._played: tuple[bytes, Performance] | None = None

    def draw(self) -> None:
        studio, name = self._studio, self._studio.entry.name
        sound = Instrument("sample", source=f"sample_{name}")
        data = studio.audition.finder(studio.entry)(f"sample_{name}")
        header = SAMPLE_HEADER.unpack(data[: SAMPLE_HEADER.size])
        if not self._played or self._played[0] is not data:
            frames = math.ceil(header["length"] / header["rate"] * NAMES["FRAMES_PER_SECOND"])
            self._played = data, single_note(sound, sound.note, frames, volume=15)
        is_playing = studio.audition.piece.performance is not None
        tool = Tool(icons.STOP if is_playing else icons.PLAY, "Play the sample", "Space")
        if tools.button(tool, is_playing):
            studio.play(None if is_playing else self._played[1])
        imgui.same_line()
        controls.label(f"sfx_{name}", style.GOLD)
        imgui.same_line()
        controls.label(f"{len(data):,} bytes at {header['rate']:,} a second")
        self._scope.draw(self._played[1], ImVec2(imgui.get_content_region_avail().x, 220), False)
        widgets.hint(f"A tune plays it with: instrument NAME {{ sample {name} }}")
