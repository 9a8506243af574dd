"""What each voice is playing, and the last frame's wave."""

import numpy as np
from imgui_bundle import imgui

from cart.hardware import sound
from console.ui.debugger import records, style, widgets
from console.ui.debugger.context import PanelContext
from console.ui.host.theme import GREEN
from console.voices import VoiceStatus, voices

_NOTES = ("C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B")
_COLUMNS = ("#", "key     ", "wave    ", "note", "   Hz", "instrument*", "left     ", "right    ")


class VoicesPanel:
    title = "Voices"

    def draw(self, context: PanelContext) -> None:
        height = (imgui.get_text_line_height() + 3) * (sound.VOICE_COUNT + 1) + 6
        with widgets.table("voices", _COLUMNS, height) as visible:
            for number, voice in enumerate(voices(context.machine) if visible else ()):
                _draw_voice(context, number, voice)
        samples = context.cached(
            "audio", lambda: context.machine.audio.T.astype(np.float32, order="C")
        )
        reach = max(float(np.abs(samples).max()), 4096)
        room = imgui.get_content_region_avail()
        for side, colour in zip(samples, (style.CYAN, style.VIOLET), strict=True):
            imgui.push_style_color(imgui.Col_.plot_lines, colour)
            imgui.push_style_color(imgui.Col_.frame_bg, style.NIGHT)
            size = (room.x, max(room.y / 2 - 3, 30))
            imgui.plot_lines(
                f"##{colour}", side, scale_min=-reach, scale_max=reach, graph_size=size
            )
            imgui.pop_style_color(2)


def _draw_voice(context: PanelContext, number: int, voice: VoiceStatus) -> None:
    imgui.table_next_row()
    if voice.stage == "silent":
        widgets.cells((str(number), style.FAINT), ("silent", style.FAINT))
        return
    registers = records.read_record(
        context.machine, sound.VOICE, records.register_address(f"VOICE{number}")
    )
    octave, note = divmod(round(voice.pitch), len(_NOTES))
    widgets.cells(
        str(number),
        (voice.stage, style.TEXT if voice.stage == "held" else style.DIM),
        (voice.wave, style.CYAN),
        (f"{_NOTES[note]}{octave - 1}", style.GOLD),
        (f"{440 * 2 ** ((voice.pitch - 69) / 12):5.0f}", style.DIM),
    )
    imgui.table_next_column()
    if registers["instrument"]:
        imgui.push_id(number)
        context.address_link(registers["instrument"])
        imgui.pop_id()
    for gain in (voice.left, voice.right):
        imgui.table_next_column()
        widgets.bar(gain**0.5, style.packed(GREEN, 200))
