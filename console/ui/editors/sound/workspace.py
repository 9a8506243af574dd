"""Chooses the page for the open asset, and gives the speaker what is being played."""

import numpy as np
from imgui_bundle import imgui

from cart.assets.audio.editing.sheet import TUNE, Part
from cart.assets.entry import Entry
from cart.assets.kinds import SOUND_KINDS
from cart.hardware.sound import SAMPLE_HEADER
from console.documents.sound.files import new_effects, new_tune
from console.ui.editors import icons
from console.ui.editors.context import EditorContext
from console.ui.editors.sound import controls
from console.ui.editors.sound.effects import EffectsPage
from console.ui.editors.sound.instruments import InstrumentsPage
from console.ui.editors.sound.pictures import tracks_picture, wave_picture
from console.ui.editors.sound.sample import SamplePage
from console.ui.editors.sound.studio import Studio
from console.ui.editors.sound.tune import TunePage
from console.ui.editors.workspace import NewAsset, Workspace
from console.ui.host import theme

_ICONS = {"Notes": icons.MUSIC, "Effects": icons.BOLT, "Instruments": icons.SLIDERS}
_THUMBNAIL = 48


class Pages:
    """One asset's."""

    def __init__(self, studio: Studio) -> None:
        self.front = ""
        self.tune, self.effects = TunePage(studio), EffectsPage(studio)
        self.instruments, self.sample = InstrumentsPage(studio), SamplePage(studio)


class SoundWorkspace(Workspace):
    title, icon = "Sound", icons.MUSIC
    kinds = SOUND_KINDS
    new_assets = (NewAsset("Tune", new_tune), NewAsset("Effect in its own file", new_effects))

    def __init__(self) -> None:
        self.studio: Studio | None = None
        self._pages: dict[tuple[str, str], Pages] = {}
        self._thumbnails: dict[tuple[str, str], tuple[str, theme.Picture]] = {}

    def pages(self, context: EditorContext, entry: Entry) -> tuple[Studio, Pages]:
        studio = self.studio = self.studio or Studio(context, entry)
        studio.entry, key = entry, (entry.kind, entry.name)
        if key not in self._pages:
            self._pages[key] = Pages(studio)
        return studio, self._pages[key]

    def draw(self, context: EditorContext, entry: Entry) -> None:
        studio, pages = self.pages(context, entry)
        context.working = context.working or studio.audition.is_sounding
        if entry.kind == "samples":
            pages.sample.draw()
            return
        context.offer_copy(studio.files.document(entry), lambda: studio.files.edit_a_copy(entry))
        self._draw_tabs(studio, pages)
        if pages.front == "Notes":
            imgui.same_line(imgui.get_window_width() - 197)
            pages.tune.draw_chooser()
            pages.tune.draw()
        elif pages.front == "Effects":
            pages.effects.draw()
        else:
            pages.instruments.draw()
            if studio.audition.piece.performance:  # the tune plays on, with each change
                pages.tune.follow()

    def reveal(self, context: EditorContext, entry: Entry, detail: object) -> None:
        self.hide(context)

    def tick(self, context: EditorContext, frames: int) -> None:
        """The game is heard only while it is being played, so that it never drowns the work."""
        audition = self.studio and self.studio.audition
        context.game.is_heard = context.game_has_keys and not (audition and audition.is_sounding)
        for _ in range(frames):
            if audition and audition.is_sounding:
                context.game.stage.speaker.play(audition.step())

    def hide(self, context: EditorContext) -> None:
        context.game.is_heard = True
        if self.studio:
            self.studio.audition.stop()

    def thumbnail(self, context: EditorContext, entry: Entry) -> theme.Picture | None:
        key, digest = (entry.kind, entry.name), entry.digest()
        if self._thumbnails.get(key, [None])[0] != digest:
            self.studio = self.studio or Studio(context, entry)
            self._thumbnails[key] = digest, _thumbnail(self.studio, entry)
        return self._thumbnails[key][1]

    def _draw_tabs(self, studio: Studio, pages: Pages) -> None:
        score, is_effects = studio.source.score, studio.entry.kind == "effects"
        has = {
            "Notes": bool(score.tune.tracks or not score.effects),
            "Effects": bool(score.effects or is_effects),
            "Instruments": True,
        }
        if studio.wanted:
            pages.front = "Instruments"
            pages.instruments.open(studio.wanted)
            studio.wanted = None
        if not has.get(pages.front):
            is_tune = has["Notes"] and (score.tune.tracks or not is_effects)
            pages.front = "Notes" if is_tune and not (is_effects and score.effects) else "Effects"
        for name in filter(has.get, _ICONS):
            if controls.chip(f"{_ICONS[name]} {name}", name == pages.front, 112):
                if "Effects" in (name, pages.front):
                    studio.audition.stop()
                pages.front, pages.instruments.asked_by = name, None
            imgui.same_line(0, 2)
        imgui.same_line(0, 10)
        controls.label(studio.entry.shown())


def _thumbnail(studio: Studio, entry: Entry) -> theme.Picture:
    """A tune's tracks, a sample's wave, or the wave of a file's first effect."""
    if entry.kind == "samples":
        data = studio.audition.finder(entry)(f"sample_{entry.name}")
        samples = np.frombuffer(data, np.int8, offset=SAMPLE_HEADER.size).astype(np.int16)
        return wave_picture(samples, _THUMBNAIL, _THUMBNAIL, theme.CYAN)
    score = studio.files.source(entry).score
    if score.tune.tracks or not score.effects:
        sheet = studio.files.sheet(entry, TUNE)
        return tracks_picture(sheet, _THUMBNAIL, _THUMBNAIL // len(sheet.lanes))
    performance = studio.files.sheet(entry, Part("effect", next(iter(score.effects)))).performance
    samples = studio.audition.record(performance, entry) if performance else np.zeros(0, np.int16)
    return wave_picture(samples, _THUMBNAIL, _THUMBNAIL, theme.GOLD)
