"""Targets for the editors' documents: random commands on a project's files, with no window."""

import os
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np

from asm.diagnostics import Failure
from cart.assets.audio.editing import effects, sharing, sounds, timeline, tracks
from cart.assets.audio.editing.notes import change_notes
from cart.assets.audio.editing.presets import PRESETS
from cart.assets.audio.editing.sheet import TUNE, Part, RollNote
from cart.assets.kinds import importer
from console.documents.assets import import_file, rename_asset
from console.documents.maps import objects, terrains
from console.documents.maps.layers import OBJECTS, TILES, MapDocument
from console.documents.maps.new_map import new_map
from console.documents.maps.properties import with_property
from console.documents.maps.tile_sets import TileSets, add_attribute
from console.documents.pictures import frames
from console.documents.pictures.painting import Painting, PaintMode, Surface, Turn
from console.documents.pictures.raster import Ink
from console.documents.pictures.sheet import PICTURE_KINDS, SPRITE_KINDS, read_sheets
from console.documents.project import Project
from console.documents.sound.files import SoundFiles, new_effects, new_tune
from tests.soak import assets
from tests.soak.rounds import command, reading

WORDS = [
    *("a", "b", "A", "hero", "solid", "0", "file", "c", "t120", "x" * 300, "", " ", "a b", "a.b"),
    *("../a", "é😀", 'a "b" <c> & \\', "]]>", "\x01\x1b[2J", "\u2028", "one\ntwo", "-1", "1e999"),
]
MISREAD = " cannot be read as "  # which, of a good file, hides a fault in our code
OUTSIDE = "../outside.txt"


def editing(reader):
    """A target with the files of an importer's."""

    def make():
        target = reader()
        return target._replace(files=target.files | {OUTSIDE: b"kept"}, use=_edit, steps=20)

    make.__name__ = f"edit_{reader.__name__}"
    return make


@contextmanager
def nothing_lost(project):
    """After any commands, a kill loses nothing, and undoing them all gives the original bytes."""
    before = _on_disk()
    yield
    project.end_step()
    project.keep_unsaved()
    edited = project.unsaved_contents()
    assert Project(Path()).unsaved_contents() == edited, "recovery loses work"
    project.save()
    assert all(path.read_bytes() == data for path, data in edited.items()), "a save loses work"
    command("info --assets")
    while project.undo():
        pass
    project.save()
    after = _on_disk()
    assert before.items() <= after.items(), "undoing everything does not give the original"
    assert all(path.parts[1] == "game" for path in after.keys() - before), "wrote outside"


def _on_disk():
    paths = (Path(folder, name) for folder, _, names in os.walk("..") for name in names)
    return {path: path.read_bytes() for path in paths}


def _edit(chance, steps):
    project = Project(Path())
    if not reading(project.assets)():
        return False
    with nothing_lost(project):
        for _ in range(steps):
            if project.assets():
                _step(chance, project, chance.choice(project.assets()))
    return True


def _step(chance, project, asset):
    """A command that is refused changes nothing, and one that is taken keeps the asset readable."""
    before, was_good = project.unsaved_contents(), _fault(project, asset) is None
    kinds = [_entry_commands]
    kinds += [_picture_commands] * 3 * (asset.kind in PICTURE_KINDS)
    kinds += [_map_commands] * 9 * (asset.kind == "maps")
    kinds += [_sound_commands] * 9 * (asset.kind in ("music", "effects"))
    kind, label = chance.choice(kinds), ""
    try:
        with kind(chance, project, asset) as commands:
            label, action = chance.choice(list(commands.items()))
            action()
    except Failure as error:
        is_own_fault = was_good and label and kind is not _entry_commands
        assert not (is_own_fault and MISREAD in str(error)), f"{label}: {error}"
        assert project.unsaved_contents() == before, f"{label} was refused, and half done"
    project.end_step()
    if was_good and asset in project.assets() and (fault := _fault(project, asset)):
        assert label.endswith("?"), f"{label} breaks the build: {fault}"


def _fault(project, asset):
    try:
        importer(asset.kind)(project.entry(asset))
    except Failure as error:
        return error.diagnostics[0].message
    return None


# Each of these gives commands by name. One that ends in "?" may leave a fault for the user to mend.


@contextmanager
def _entry_commands(chance, project, asset):
    word, kind = chance.choice(WORDS), chance.choice(["sprites", "animations", "tiles", "bitmaps"])
    yield {
        "rename": lambda: rename_asset(asset, project, word),
        "remove": lambda: chance.random() < 0.3 and project.manifest.remove(*asset),
        "import": lambda: import_file(project, chance.choice(sorted(Path().iterdir()))),
        "new picture": lambda: frames.new_picture(kind, project, word),
        "new sound": lambda: chance.choice([new_tune, new_effects])(project, word),
        "new map": lambda: new_map(project, word),
    }


@contextmanager
def _picture_commands(chance, project, asset):
    sheets = read_sheets(project, project.entry(asset))
    if not sheets:
        raise Failure
    sheet, painting = chance.choice(sheets), Painting()
    used, box = sheet.layout.used, sheet.raster.box
    surface = Surface(sheet.document, box, sheet.layout, sheet.key, chance.random() < 0.2)
    painting.ink = Ink(chance.choice([0xFF0000FF, 0xFF808080, chance.getrandbits(24) | 255 << 24]))

    def point():
        return chance.randint(-3, box.width + 3), chance.randint(-3, box.height + 3)

    def paint():
        for _ in range(3):
            painting.mode, painting.size = chance.choice(list(PaintMode)), chance.randint(1, 4)
            painting.press(surface, point(), erases=chance.random() < 0.2)
            painting.drag(surface, point())
            painting.release()
        if chance.random() < 0.3:
            painting.turn(surface, chance.choice(list(Turn)))
        assert sheet.document.decode(sheet.document.buffer.data).equals(sheet.document.value)

    if sheet.document.read_only:
        yield {"copy": lambda: frames.copy_sheet(project, sheet)}
        return
    commands = {"paint?": lambda: _undone_if_refused(project, paint)}
    if asset.kind in SPRITE_KINDS:
        order = chance.choices([None, *range(used)], k=chance.randint(1, 6))
        size = chance.choice([None, None, (chance.randint(1, 20), chance.randint(1, 20))])
        commands["arrange"] = lambda: frames.arrange(project, sheet, order, "", size)
        commands["pivot"] = lambda: frames.set_pivot(
            project, sheet, chance.randrange(used), point()
        )
    if asset.kind == "tiles":
        commands["add a row"] = lambda: frames.add_row(sheet)
    yield commands


def _undone_if_refused(project, strokes):
    done = len(project.history.done)
    try:
        strokes()
    except Failure:
        project.end_step()
        if len(project.history.done) > done:
            project.undo()


@contextmanager
def _map_commands(chance, project, asset):
    entry = project.entry(asset)
    with entry.reading("a map"):
        document = project.open(entry.path(), MapDocument)
        state, tile_sets = document.map, TileSets(project, entry, document)
        word, (width, height) = chance.choice(WORDS), state.size
        commands = {
            "add a layer": lambda: document.add_layer(chance.choice([TILES, OBJECTS]), word),
            "resize": lambda: document.resize(
                (chance.randint(1, 9), chance.randint(1, 9)), (chance.randint(-2, 2), 1)
            ),
            "add an attribute": lambda: add_attribute(project, entry, word),
        }
        if unused := tile_sets.unused_files():
            commands["add a tile set?"] = lambda: tile_sets.add(chance.choice(unused))
        if state.layers:
            layer = chance.choice(state.layers)
            key, value = chance.choice([("name", word), ("opacity", 0.5), ("offsetx", -3.0)])
            commands |= {
                "duplicate": lambda: document.duplicate_layer(layer),
                "remove?": lambda: document.remove_layer(layer),
                "move": lambda: document.move_layer(layer, chance.choice([-1, 1])),
                "set": lambda: document.set(layer.place, "", **{key: value}),
            }
        if layers := state.of_kind(OBJECTS):
            commands |= _object_commands(chance, document, chance.choice(layers))
        if tile_sets.sets and state.of_kind(TILES):
            tile_set, ground = chance.choice(tile_sets.sets), chance.choice(state.of_kind(TILES))
            gid = int(chance.choice(tile_set.gids.ravel()))
            at = chance.randrange(width), chance.randrange(height)

            def paint(changes):
                cells = state.cells(ground).copy()
                for (x, y), each in changes.items():
                    cells[y, x] = each
                document.set_cells(ground, cells, "")

            commands |= {
                "paint": lambda: paint({at: gid and gid | chance.randrange(8) << 29}),
                "attribute": lambda: tile_sets.set_attribute(gid, "solid", chance.random() < 0.5),
                "add terrains": lambda: terrains.add_terrains(tile_set, "edge"),
            }
            for terrain in terrains.terrains_of(tile_set)[:1] if gid else ():
                commands["mark"] = lambda each=terrain: each.mark(gid, (2, 0), 1)
                commands["terrain?"] = lambda each=terrain: paint(
                    each.paint(state.cells(ground), each.nodes_of(at), 1, 0)
                )
        yield commands
    with suppress(Failure), entry.reading("a map"):
        again = Project(Path()).open(entry.path(), MapDocument)
        again.buffer.data = document.buffer.data
        for ours, theirs in zip(document.map.of_kind(TILES), again.map.of_kind(TILES), strict=True):
            assert np.array_equal(document.map.cells(ours), again.map.cells(theirs)), "cells differ"


def _object_commands(chance, document, layer):
    word, count = chance.choice(WORDS), len(layer.node.items("objects"))
    chosen, value = chance.sample(range(count), min(count, 1)), chance.choice([word, 7, 2.5, None])

    def change(how):
        return lambda: objects.change_objects(document, layer, chosen, how, "")

    new = objects.new_object(layer, "coin", (0, 0, 8, 8))
    return {
        "add an object": lambda: objects.add_objects(document, layer, [new], ""),
        "move objects": lambda: objects.move_objects(document, layer, chosen, 1.5, -4),
        "remove objects?": change(lambda node: None),
        "property": change(lambda node: with_property(node, chance.choice(["says", "z"]), value)),
        "class?": change(lambda node: objects.with_kind(node, word)),
        "text": change(lambda node: objects.with_text(node, word)),
    }


@contextmanager
def _sound_commands(chance, project, asset):
    files, entry = SoundFiles(project), project.entry(asset)
    if files.document(entry).read_only:
        yield {"copy": lambda: files.edit_a_copy(entry)}
        return
    own = files.source(entry).defined("effect")
    sheet = files.sheet(entry, Part("effect", chance.choice(list(own))) if own else TUNE)
    track, word = chance.randrange(len(sheet.lanes)), chance.choice(WORDS)
    tick, notes = chance.randrange(0, int(sheet.end) + 48, 12), sheet.lanes[track].notes
    old = chance.sample(notes, min(len(notes), chance.randrange(3)))
    new = RollNote(tick, tick + chance.choice([6, 16, 48, 200]), chance.choice([0, 2, 48, 61, 127]))
    control = chance.choice([tracks.VOLUME, tracks.PAN, tracks.GATE, tracks.KEY])
    sound = chance.choice(list(sheet.source.score.sounds))
    edits = {
        "notes": lambda: change_notes(sheet, track, old, [new], chance.random() < 0.5),
        "erase?": lambda: change_notes(sheet, track, old),
        "unique": lambda: sharing.make_unique(sheet, track, tick, tick + 96),
        "control": lambda: tracks.set_control(sheet, track, tick, control, chance.randint(1, 8)),
        "sound": lambda: tracks.set_sound(sheet, track, tick, sound),
        "rename a track": lambda: tracks.rename_track(sheet, track, word),
        "remove a track?": lambda: tracks.remove_track(sheet, track),
        "instrument": lambda: sounds.add_instrument(sheet.source, word, "pulse"),
    }
    if own:
        body = chance.choice(list(PRESETS.values()))(chance)
        edits |= {
            "add an effect": lambda: effects.add_effect(sheet.source, word, body),
            "rename an effect": lambda: effects.rename_effect(sheet, word),
            "remove an effect": lambda: effects.remove_effect(sheet),
            "priority": lambda: effects.set_priority(sheet, chance.randint(0, 9)),
            "mutate": lambda: effects.mutated(sheet, chance),
        }
    else:
        edits |= {
            "add a track": lambda: tracks.add_track(sheet, sound),
            "extend": lambda: timeline.extended(sheet, sheet.end + 192),
            "shorten?": lambda: timeline.shortened(sheet, max(sheet.end - 192, 192)),
            "loop": lambda: timeline.set_loop(sheet, chance.choice([None, sheet.bar_at(tick)[1]])),
            "tempo": lambda: timeline.set_tempo(sheet, tick, chance.choice([40, 97.5, 300])),
        }
    yield {name: lambda edit=edit: files.commit(entry, edit(), "") for name, edit in edits.items()}


TARGETS = (
    *map(editing, (assets.pictures, assets.aseprite_files, assets.music, assets.midi)),
    *map(editing, (assets.maps, assets.whole_maps, assets.templates)),
)
