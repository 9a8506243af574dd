import pytest

from tests.cart.projects import built, refusal

MANIFEST = 'music.a = "a.mml"'


@pytest.mark.parametrize(
    ("text", "dialect", "advice"),
    [
        ("MML@t120cde,efg;", "MML@...;", "track { ... }"),
        ("#TITLE Mine\nA cde", "PPMCK", "comment with ;"),
        ("@v0 = { 15 12 }", "PPMCK", "instrument lead"),
        ("@EP1={1}", "PPMCK", "instrument lead"),
        ("MB T120 C", "BASIC", "leave it out"),
        ("T120 MS C", "BASIC", "q6"),
        ("[c N32]2", "BASIC", "o4 c"),
        ('PLAY "CDE"', "BASIC", "between its quotes"),
        ("C P16 D", "BASIC", "is r here"),
        ("C P4. D", "BASIC", "is r here"),
        ("T120 V100 C", "Pyxel", "V100 is v12"),
        ("Q90 C", "Pyxel", "Q75 is q6"),
        ("@2 C", "Pyxel", "@pulse{ duty 25 }"),
        ("@ENV1{127,6,96} C", "Pyxel", "envelope"),
        ("@VIB1{36,18,25} C", "Pyxel", "~CENTS"),
        ("@GLI1{100,5} C", "Pyxel", "bend"),
        ("Y-10 C", "Pyxel", "detune"),
    ],
)
def test_another_dialect_is_refused_by_name_with_what_to_write(tmp_path, text, dialect, advice):
    message = refusal(tmp_path, MANIFEST, {"a.mml": text})
    assert "a.mml:1:" in message and dialect in message and advice in message


@pytest.mark.parametrize(
    "text", ["p4 c d", "c p+4 d", "c p4 d p-4 e", "track { c p4 d }", "A B C D", "a b"]
)
def test_our_own_dialect_gets_no_note(tmp_path, text):
    assert not built(tmp_path, MANIFEST, {"a.mml": text}).notes


@pytest.mark.parametrize("line", ['include "b.mml"', 'instrument x { sample "b.mml" } @x'])
@pytest.mark.parametrize("files", [{}, {"b.mml": b"\0"}], ids=["missing", "damaged"])
def test_a_file_that_a_tune_names_is_reported_at_that_line(tmp_path, line, files):
    message = refusal(tmp_path, MANIFEST, {"a.mml": f"t90\n{line} c", **files})
    assert "a.mml:2:" in message and "b.mml" in message.partition("\n")[0]
