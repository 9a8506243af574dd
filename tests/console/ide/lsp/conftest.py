import pytest
from PIL import Image

from tests.console.ide.lsp.client import Editor

FILES = {
    "cart.toml": 'title = "Test"\n[sprites]\nship = "ship.png"\n[music]\ntheme = "theme.mml"\n',
    "theme.mml": "t120 c d e\n",
    "main.asm": """\
    include "lib.asm"
    include "hero.asm"

SPEED   equ 3 * 4           ; pixels a frame

    section home
main:
    ld hl, img_ship
    ld a, (LAYER0_CONTROL)
.frame:
    call frame_wait
    ld c, SPEED
    call hero_move
    put hero.x, 7
    jr .frame
""",
    "hero.asm": """\
    struct Hero
x       byte
lives   byte
    ends

    section ram
hero:   Hero

; Store a number.
    macro put place, number
    ld a, number
    ld (place), a
    endm

    section home
; Move the hero right.
; in: c = distance
hero_move:
    ld a, (hero.x)
    add a, c
    ret c
.keep:
    ld (hero + Hero.x), a
    jr c, .keep
    ret
""",
    "tests/moving.asm": """\
test_it:
    ld c, 1
    call hero_move
    expect_byte (hero.x), 1
    ret
""",
    "replays/walk.replay": "5 expect hero.x == 7\n",
}


@pytest.fixture(scope="module")
def server():
    """It remembers its builds, so each file has its own."""
    editor = Editor()
    yield editor
    assert editor.quit() == 0


@pytest.fixture
def editor(server):
    yield server
    server.close_all()


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    """Tests change it only in the editor."""
    folder = tmp_path_factory.mktemp("a game")
    for name, text in FILES.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    Image.new("RGB", (8, 4), "#ff8000").save(folder / "ship.png")
    return folder
