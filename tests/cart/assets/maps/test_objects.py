"""The objects and routes of a Tiled map."""

import numpy as np
import pytest

from tests.cart.assets.maps.tiled_files import (
    FLIPPED,
    MANIFEST,
    layer,
    rasterised,
    tile_set,
    tmx,
)
from tests.cart.projects import (
    assert_damage_is_refused,
    built,
    png,
    refusal,
)


@pytest.mark.parametrize(
    "shape", ["", 'width="16" height="8"', 'width="8" height="4" rotation="270"']
)
def test_a_tile_object_is_centred_where_tiled_draws_it(tmp_path, shape):
    foes = (
        f'<objectgroup name="Foes" offsetx="1"><object gid="1" x="9" y="9" {shape}/></objectgroup>'
    )
    tiles = tile_set(inner='<tileoffset x="2" y="-2"/>')
    files = tmx(tiles, layer([0] * 8), f'<group offsetx="3" offsety="1">{foes}</group>')
    files |= {"t.png": png(np.full((8, 8, 4), 255))}
    rom = built(tmp_path, MANIFEST, files, ["map_m_foes"])
    rows, columns = np.nonzero(rasterised(tmp_path / "m.tmx")[..., 3])
    assert rom.words("map_m_foes", 3)[1:] == [columns.mean() + 0.5, rows.mean() + 0.5]
    assert not rom.notes


OBJECTS = """<objectgroup name="Foes">
    <object id="1" type="Turret" x="100" y="10" width="20" height="10"><properties>
        <property name="hp" type="int" value="-5"/><property name="path" value="sine"/>
    </properties></object>
    <object id="2" gid="2147483650" x="40" y="40" width="8" height="8" rotation="90"/>
    <object id="3" template="bat.tx" x="7.6" y="-3"/></objectgroup>"""
BAT = """<template><object class="bat"><properties><property name="hp" type="int" value="2"/>
    </properties></object></template>"""


def spawn_files():
    tiles = tile_set(inner='<tile id="1" type="crab"/>')
    return tmx(tiles, layer(FLIPPED), OBJECTS) | {"bat.tx": BAT}


def test_a_field_that_no_object_has_is_noted(tmp_path):
    rom = built(tmp_path, '[maps]\nm = { file = "m.tmx", fields = ["speed"] }', spawn_files())
    assert "no object in m.tmx has a property speed" in rom.notes


def test_objects_are_sorted_centred_and_numbered(tmp_path):
    rom = built(tmp_path, MANIFEST, spawn_files(), ["map_m_foes"])
    assert rom.words("map_m_foes", 10) == [1, 8, -3, 2, 44, 44, 3, 110, 15, 0]
    assert (rom["map_m_kind_turret"], rom["map_m_foes_count"]) == (3, 3)


def test_objects_may_name_the_games_own_symbols(tmp_path):
    keys = 'spawn = "foe_*", fields = ["hp", "path", "angle", "flip_x"], order = "file"'
    manifest = f'[maps]\nm = {{ file = "m.tmx", {keys} }}'
    main = "foe_turret = 70\nfoe_crab = 80\nfoe_bat = 90\nsine = 9\n    dw map_m_foes\n"
    rom = built(tmp_path, manifest, spawn_files() | {"main.asm": main})
    rows = [[70, 110, 15, -5, 9, 0, 0], [80, 44, 44, 0, 0, 64, 1], [90, 8, -3, 2, 0, 0, 0]]
    assert np.array_equal(rom.words("map_m_foes", 21), np.ravel(rows))
    message = refusal(tmp_path, manifest, {"main.asm": main.replace("foe_crab", "other")})
    assert "foe_crab" in message
    assert "cart.toml:2:1: error: object 2 of m.tmx" in message


ROUTES = """<objectgroup name="Foes" offsetx="100">
    <object name="Lap" type="Route" x="10" y="20"><polygon points="0,0 8,0 8,4.6"/></object>
    <object name="lap" class="route" x="5" y="5" rotation="90"><polyline points="0,0 9,0"/></object>
    <object type="guard"><properties><property name="beat" value="map_m_route_lap_2"/></properties>
    </object></objectgroup>"""


def test_a_route_links_its_corners_and_is_not_spawned(tmp_path):
    manifest = '[maps]\nm = { file = "m.tmx", spawn = "*", fields = ["beat"] }'
    main = "guard = 7\n    dw map_m_foes, map_m_route_lap\n"
    rom = built(tmp_path, manifest, tmx(ROUTES) | {"main.asm": main})
    lap, beat = rom["map_m_route_lap"], rom["map_m_route_lap_2"]
    assert rom.words("map_m_route_lap", 9) == [110, 20, lap + 6, 118, 20, lap + 12, 118, 25, lap]
    assert rom.words("map_m_route_lap_2", 6) == [105, 5, beat + 6, 105, 14, 0]
    assert rom.words("map_m_foes", 5) == [7, 100, 0, beat, 0]
    assert (rom["map_m_route_lap_count"], rom["map_m_foes_count"]) == (3, 1)


def test_a_route_that_fits_no_word_is_refused(tmp_path):
    message = refusal(tmp_path, MANIFEST, tmx(ROUTES.replace("8,4.6", "8,70000")))
    assert 'the route "Lap" runs far outside m.tmx' in message


def test_classes_in_other_scripts_are_spelt_in_latin_letters(tmp_path):
    pets = '<objectgroup><object type="кот"/><object type="пёс"/></objectgroup>'
    rom = built(tmp_path, MANIFEST, tmx(pets))
    assert (rom["map_m_kind_kot"], rom["map_m_kind_pes"]) == (1, 2)


def test_a_property_cannot_inject_source(tmp_path):
    files = spawn_files()
    files["m.tmx"] = files["m.tmx"].replace("sine", "0 : db 1")
    manifest = '[maps]\nm = { file = "m.tmx", fields = ["path"] }'
    assert "path of object 1 of m.tmx is '0 : db 1'" in refusal(tmp_path, manifest, files)


def test_damaged_maps_raise_only_failure(tmp_path):
    files = spawn_files()
    assert_damage_is_refused(
        lambda damaged: built(tmp_path, MANIFEST, files | {"m.tmx": damaged}),
        files["m.tmx"].encode(),
        150,
    )
