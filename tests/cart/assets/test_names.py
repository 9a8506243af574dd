"""An accent may be joined to its letter or follow it, and each file may do it either way."""

import json
from itertools import product
from unicodedata import normalize

import pytest

from cart.assets.models.text import plain_name
from cart.assets.names import as_word, latin_word, word_for
from tests.cart.assets.maps.tiled_files import layer, properties, tile_set, tmx
from tests.cart.projects import built

CLASSES = [{"name": "Épée", "members": [{"name": "dégâts", "type": "int", "value": 3}]}]
OBJECTS = f"""<objectgroup name="Trésors"><object id="1" type="Épée" x="1"/>
    <object id="2" name="E\u0301pe\u0301e" x="2">{properties(dégâts=5)}</object>
    <object id="3" type="route" name="Côte"><polyline points="0,0 8,8"/></object></objectgroup>"""
NAMED_TILE = f'<tile id="0">{properties(name="clé")}</tile>'


@pytest.mark.parametrize("word_of", [as_word, latin_word, word_for, plain_name])
def test_a_name_gives_one_word_however_its_accents_are_stored(word_of):
    for name in ("Épée", "Бой", "がけ", "한글", "é" * 100):
        assert word_of(normalize("NFD", name)) == word_of(normalize("NFC", name))


def test_a_map_builds_alike_however_each_file_stores_its_accents(tmp_path):
    files, results = tmx(tile_set(inner=NAMED_TILE), layer([1] * 8, "Forêt"), OBJECTS), []
    for forms in product(("NFC", "NFD"), repeat=2):
        in_map, elsewhere = forms
        rom = built(
            tmp_path / "".join(forms),
            normalize(elsewhere, '[maps]\nm = { file = "île.tmx", fields = ["dégâts"] }'),
            {
                normalize(in_map, "île.tmx"): normalize(in_map, files["m.tmx"]),
                "t.png": files["t.png"],
                "a.tiled-project": normalize(
                    elsewhere, json.dumps({"propertyTypes": CLASSES}, ensure_ascii=False)
                ),
            },
            ["map_m_tr_sors"],
        )
        results.append((rom.cart.rom, rom.cart.asset_symbols))
        assert rom.words("map_m_tr_sors", 8) == [1, 1, 0, 3, 1, 2, 0, 5]
    assert all(each == results[0] for each in results)
