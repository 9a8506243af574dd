import json

import pytest

from tests.cart.assets.maps.tiled_files import layer, properties, tile_set, tmx
from tests.cart.projects import built, refusal

CLASSES = [
    {
        "name": "Body",
        "members": [
            {"name": "mass", "type": "int", "value": 2},
            {"name": "size", "type": "int", "value": 4},
        ],
    },
    {
        "name": "Bat",
        "members": [
            {"name": "speed", "type": "int", "value": 3},
            {"name": "body", "type": "class", "propertyType": "Body", "value": {"size": 5}},
        ],
    },
    {"name": "Rock", "members": [{"name": "solid", "type": "bool", "value": True}]},
    {"name": "Mood", "type": "enum", "values": ["calm"]},
]
PROJECT = json.dumps({"propertyTypes": CLASSES})
BATS = f"""<objectgroup name="Foes"><object id="1" type="Bat" x="1"/>
    <object id="2" type="Bat" x="2">
    <properties><property name="speed" type="int" value="9"/>
    <property name="body" type="class" propertytype="Body">{properties(mass=7, size=5)}</property>
    </properties></object></objectgroup>"""
FIELDS = '[maps]\nm = { file = "maps/m.tmx", fields = ["speed", "body.mass", "body.size"]%s }'


def in_maps(*parts):
    return {f"maps/{name}": content for name, content in tmx(*parts).items()}


@pytest.mark.parametrize(
    ("files", "key"),
    [
        ({"game.tiled-project": PROJECT}, ""),
        ({"maps/game.tiled-project": PROJECT, "far.tiled-project": "{}"}, ""),
        ({"types.json": json.dumps(CLASSES)}, ', classes = "types.json"'),
    ],
)
def test_a_class_gives_what_an_object_or_tile_does_not_set(tmp_path, files, key):
    files |= in_maps(tile_set(inner='<tile id="0" type="Rock"/>'), layer([1] * 8), BATS)
    rom = built(tmp_path, FIELDS % key, files, ["map_m_foes"])
    assert rom.words("map_m_foes", 12) == [1, 1, 0, 3, 2, 5, 1, 2, 0, 9, 7, 5]
    assert rom.bytes("map_m_attributes", 2) == b"\0\1"


def test_a_project_that_is_saved_later_is_noticed_with_its_older_object_types(tmp_path):
    assert (
        built(tmp_path, FIELDS % "", in_maps(BATS), ["map_m_foes"]).words("map_m_foes", 4)[3] == 0
    )
    types = '<objecttypes><objecttype name="Bat"><property name="speed" type="int" default="6"/>'
    files = {"a.tiled-project": '{"objectTypesFile": "types.xml"}'}
    files["types.xml"] = types + "</objecttype></objecttypes>"
    assert built(tmp_path, FIELDS % "", files, ["map_m_foes"]).words("map_m_foes", 4)[3] == 6


def test_two_projects_are_ambiguous_and_one_keeps_to_the_sandbox(tmp_path):
    files = in_maps(BATS) | {"a.tiled-project": '{"objectTypesFile": "../secret"}'}
    assert "outside the folders" in refusal(tmp_path, FIELDS % "", files)
    message = refusal(tmp_path, FIELDS % "", {"b.tiled-project": "{}"})
    assert "could be in a.tiled-project or b.tiled-project" in message


def test_classes_that_multiply_are_refused(tmp_path):
    members = [
        [{"name": x, "type": "class", "propertyType": str(n + 1)} for x in "abc"] for n in range(40)
    ]
    classes = [{"name": str(n or "Bat"), "members": each} for n, each in enumerate(members)]
    files = {"a.tiled-project": json.dumps([*classes, {**CLASSES[0], "name": "40"}])}
    assert "more than 1,024 members" in refusal(tmp_path, FIELDS % "", in_maps(BATS) | files)


SIGNS = """<objectgroup name="Signs">
    <object id="1" name="Old sign" type="sign" x="1"><properties>
    <property name="says">Héros, "hi" ; db 1
again</property></properties></object>
    <object id="2" type="sign" x="2"><text>Hello</text></object></objectgroup>"""


def test_a_property_can_be_the_text_itself(tmp_path):
    manifest = '[maps]\nm = { file = "m.tmx", spawn = "*", text = ["says", "name", "text"] }'
    rom = built(tmp_path, manifest, tmx(SIGNS) | {"main.asm": "    nop\nsign: dw map_m_signs\n"})
    words = rom.words("map_m_signs", 12)
    texts = [at and rom.cart.rom[at:].split(b"\0")[0].decode() for at in words[3:6] + words[9:]]
    assert texts == ['Héros, "hi" ; db 1\nagain', "Old sign", 0, 0, 0, "Hello"]


def test_text_in_a_plain_field_is_pointed_to_the_text_key(tmp_path):
    manifest = '[maps]\nm = { file = "m.tmx", fields = ["says"] }'
    assert 'add text = ["says"]' in refusal(tmp_path, manifest, tmx(SIGNS))
