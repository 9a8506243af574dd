import dataclasses
import random
import re
import shutil

import pytest
from PIL import Image

from asm.debuginfo import DebugInfo
from cart.koma_file import cart_to_bytes
from cart.load import find_cart, load_cart
from console import Machine, Pointer
from console.cli.new import make_project
from console.debug import Debugger
from console.picture import sprite_corners
from console.ui.debugger.panels.docking import make_groups
from console.ui.debugger.panels.timeline import _chart
from console.ui.host import theme
from tests.carts import POINTED, cart_of
from tests.console.ui.debugger.user import User

TITLES = [panel.title for group in make_groups().values() for panel in group]
MANIFEST = """
[sprites]
ship = { file = "ship.png", pivot = [0, 0] }
"""
SOURCE = """\
    include "koma.inc"
    org 0
    ld sp,0
    im 1
    jp main
    org $38
    ret

    section ram
ticks:  ds 1
ship:   Sprite
    section home
main:
    ld hl,setup
    ld de,VIDEO
    ld bc,setup.end - setup
    ldir
    ld hl,SCALE_ONE
    ld (ship.scale_x),hl
    ld (ship.scale_y),hl
    ld hl,img_ship
    ld (ship.image),hl
.loop:
    ei
    halt
    call move
    jr .loop
move:
    ld a,(ticks)
    inc a
    ld (ticks),a
    ld (ship.x),a
    cp 20
    ret nz
    ld a,'!'
    out (PORT_PRINT),a
dawdle:
    ld bc,11000
    ei
.more:
    dec bc
    ld a,b
    or c
    jr nz,.more
    ret
setup:
    d24 palette_0, 0, 0, 0, images, ship
    dw 1
.end:
"""


def line_of(words):
    return next(n for n, line in enumerate(SOURCE.splitlines(), 1) if words in line)


@pytest.fixture
def project(tmp_path):
    (tmp_path / "cart.toml").write_text(MANIFEST)
    (tmp_path / "main.asm").write_text(SOURCE)
    Image.new("RGB", (8, 8), (250, 120, 10)).save(tmp_path / "ship.png")
    return tmp_path


@pytest.fixture
def debug(stage, monkeypatch):
    users = []

    def debug(path, frames, **options):
        game = stage.play(path, **options)
        game.tick(frames)
        users.append(User(game, monkeypatch))
        return users[-1]

    yield debug
    users[0].close()


@pytest.fixture
def user(debug, project):
    return debug(project, 30, watch=True)


def line(user):
    return user.context.debugger.names.line(user.context.debugger.pc).line


def value(user, name):
    return user.context.debugger.evaluate(name)


def test_a_pixel_names_its_sprite_file_and_line_and_a_click_goes_there(user):
    user.click_pixel(value(user, "ship.x") + 3, 3)
    why = user.words("Why")
    assert "sprite 0 from ship.png" in why and f"main.asm:{line_of('(ship.x)')} move" in why
    user.click("28", "Why")
    assert (user.context.machine.frame, line(user)) == (28, line_of("(ship.x)"))
    assert user.words("Why") == why and "in the past" in user.words("status")
    user.click("sprite 0")
    assert "0 1 ship.png" in user.words("Sprites").replace("1.00 ", "")


def test_a_sprite_drawn_by_the_library_leads_back_to_the_games_record_and_line(debug):
    user = debug("starter", 5)
    corners = sprite_corners(user.context.machine, 0)
    user.click_pixel(*(int(a + b) // 2 for a, b in zip(corners[0], corners[2], strict=True)))
    assert re.search(
        r"sprite table at \S+ \(main.asm:\d+\) Writes to actors\[0\] ", user.words("Why")
    )


def test_a_sprite_that_a_dialogue_box_holds_still_leads_back_to_its_record(debug, tmp_path):
    make_project(tmp_path / "game", "empty")
    main = tmp_path / "game/main.asm"
    main.write_text(main.read_text().replace("jr .frame", 'say "Hello."\n    jr .frame'))
    user = debug(tmp_path / "game", 20)
    user.click_pixel(160, 120)
    assert "Writes to actors[0] " in user.words("Why")


def test_a_register_leads_back_to_where_its_value_was_made(user):
    user.context.run_to(f"main.asm:{line_of('(ship.x)')}", backwards=True)
    user.wait()
    user.click(f"{user.context.machine.cpu.af:04X}", "Registers", button=1)
    user.click("Who set A?")
    assert f"a made by inc a main.asm:{line_of('inc a')}" in user.words("Why")
    assert f"main.asm:{line_of('call move')}" in user.words("Call stack")


def test_actors_are_listed_by_kind_and_one_can_be_watched(debug):
    user = debug("starter", 5)
    user.open("Actors")
    assert re.search(r"ship\S* x 1 code actors\[0\]", user.words("Actors"))
    user.click("actors[0]", "Actors")
    assert user.words("Watches").count("actors[0]") == 1


def test_a_short_ds_shows_its_number_and_opens_into_bytes(debug):
    user = debug("starter", 5)
    user.context.store(user.context.machine.bus_address("score"), 4, "$030201")
    user.click("score", "Watches")
    assert re.search(r"score\S* +197121 +\[0\] +1 01 \[1\] +2 02", user.words("Watches"))


def test_between_frames_over_finishes_the_games_own_line(debug):
    user = debug("starter", 5)
    shown = int(user.context.cursor.removeprefix("main.asm:"))
    user.keys("f10")
    assert user.context.machine.frame == 5 and user.context.cursor == f"main.asm:{shown + 1}"


def test_escape_closes_a_menu(user):
    user.click("ticks", "Watches", button=1)
    user.find("Who wrote this?")
    user.keys("escape")
    with pytest.raises(AssertionError):
        user.find("Who wrote this?")


def test_writes_that_change_nothing_are_left_out_except_the_last(user):
    user.context.ask_about_bytes(0x40FFFF, 1)  # every call and interrupt pushes much the same here
    user.wait()
    assert user.words("Why").count("0 > 0") == 1 and "no more in the history" in user.words("Why")
    user.click("changes only")
    assert user.words("Why").count("0 > 0") > 3


def test_a_breakpoint_stops_play_and_every_step_goes_both_ways(user):
    user.click("##find")
    user.enter("move")
    user.keys("f9", "f5")
    user.game.tick(5)
    user.wait()
    assert user.game.session.paused and user.words("Call stack").startswith("move")
    start, lines = user.context.machine.save_state(), []
    for key in ("f10", "f11", "f3", "ctrl+f3", "ctrl+f11", "ctrl+f10"):
        user.keys(key)
        lines.append(line(user) - line_of("move:"))
    assert lines == [2, 3, 4, 3, 2, 1] and user.context.machine.save_state() == start
    user.keys("shift+f11")
    assert line(user) == line_of("jr .loop")
    user.keys("ctrl+shift+f11")
    user.keys("ctrl+f5", "ctrl+f5")
    assert (user.context.machine.frame, line(user)) == (29, line_of("move:") + 1)


def test_running_from_the_past_keeps_the_future_until_a_button_goes_down(user, stage):
    user.click("Start")
    user.keys("f5")
    heard = stage.speaker.frames
    user.game.tick(10)
    assert (user.context.debugger.history.end.frame, stage.speaker.frames) == (30, heard)
    stage.hold("x", 1)
    assert user.context.debugger.history.end.frame == 12


def test_the_timeline_shows_an_overrun_and_leads_to_its_cause(user):
    reds = (user.pictures["Timeline"][2, :, 0] == 255).nonzero()[0]
    left, top, *_ = user.find("frames")
    user.click_at(left + reds[-1], top + 20)
    assert user.context.frame_in_view == 19
    user.click("End")
    user.click("1 overran")
    assert user.context.frame_in_view == 19 and "100.0%" in user.words("Profile")
    assert re.search(r"dawdle 2\d\d,\d+ .* move \d+ ", user.words("Profile"))
    user.click("Whole run")
    assert "over 30 frames" in user.words("Profile")


def test_the_timeline_has_a_lane_for_the_pointers_buttons():
    debugger = Debugger(Machine(cart_of(POINTED)))
    for frames, pointer in (3, None), (2, Pointer(9, 9)), (2, Pointer(9, 9, right=True)), (3, None):
        debugger.run(frames, pointer=pointer)
    lane = _chart(debugger.history, range(10), 10, 40)[-1, :, :3]
    assert [frame for frame in range(10) if tuple(lane[frame]) == theme.CYAN] == [5, 6]


def test_a_zoomed_timeline_starts_no_earlier_than_a_loaded_state(debug, project, stage):
    user = debug(project, 700)
    stage.tap("f2", "p")
    user.game.tick(400)
    user.context.go_to(700)
    left, top, right, _ = user.find("frames")
    user.point(left + 9, top + 20)
    user.turn_wheel(1)
    stage.tap("f4", "p")
    user.game.tick(100)
    user.wait()
    user.point((left + right) / 2 - 400, top + 20)
    assert int(re.search(r"\d+", user.tooltip)[0]) > 700


def test_a_print_leads_to_its_frame(user):
    user.open("Prints")
    assert user.words("Prints") == "19 !"
    user.click("19")
    assert user.context.frame_in_view == 19


def test_a_struct_field_is_edited_in_its_watch_and_the_edit_is_in_the_history(user):
    user.click("ship", "Watches")
    user.click("256", "Watches")
    user.enter("SCALE_ONE * 3")
    assert value(user, "ship.scale_x") == 768
    assert user.pictures["Screen"][4, 2 * (value(user, "ship.x") + 20), 0] == 250
    user.click("scale_x", "Watches", button=1)
    user.click("Who wrote this?")
    assert user.words("Why").index("your edit") < user.words("Why").index("main.asm")


def test_a_value_that_does_not_fit_is_refused(user):
    before = user.context.machine.save_state()
    user.click(str(value(user, "ticks")), "Watches")
    user.enter("300")
    assert "300 does not fit in 8 bits" in user.words("status")
    assert user.context.machine.save_state() == before


def test_registers_flags_and_memory_can_be_edited(user):
    cpu = user.context.machine.cpu
    user.click(f"{cpu.de:04X}", "Registers")
    user.enter("beef")
    carry = cpu.f & 1
    user.click("C", "Registers")
    assert (cpu.de, cpu.f & 1) == (0xBEEF, 1 - carry)
    left, _, _, bottom = user.find("RAM")
    user.click_at(left + 54, bottom + 10, times=2)
    user.enter("7 $2a")
    assert user.context.machine.memory[0xA400:0xA402] == b"\x07\x2a"


def test_breakpoints_are_added_removed_and_found_backwards(user):
    user.click("ticks", "Watches", button=1)
    user.click("Break on write")
    assert "write ticks 0 hits" in user.words("Breakpoints")
    user.click("Remove")
    user.click("##place")
    user.enter("dawdel")
    assert "did you mean dawdle" in user.words("status")
    user.click("##place")
    user.keys("ctrl+a")
    user.enter("dawdle")
    user.keys("ctrl+f5")
    assert value(user, "ticks") == 20 and "reached dawdle" in user.words("status")


def test_a_rebuild_moves_breakpoints_with_their_lines_and_finds_the_first_change(user, project):
    user.context.toggle_breakpoint(f"main.asm:{line_of('cp 20')}")
    changed = SOURCE.replace("move:", "; one\n; two\nmove:").replace("ld a,'!'", "ld (ship.y),a")
    (project / "main.asm").write_text(changed)
    user.wait()
    assert user.context.machine.frame == 30
    assert [point.place for point in user.context.debugger.breakpoints] == [
        f"main.asm:{line_of('cp 20') + 2}"
    ]
    user.click("The new build first differs in frame 19")
    assert value(user, "ship.y") == 20 and user.context.machine.frame == 20


def visit_everything(user):
    for title in TITLES:
        user.open(title)
        assert title in user.panels.in_view
        user.point(750, 200)
    user.click_pixel(100, 100)
    user.keys("f10", "ctrl+f10", "ctrl+n")


@pytest.mark.parametrize("seed", range(3))
def test_every_panel_stands_up_to_a_random_rom_and_random_registers(debug, tmp_path, seed):
    chance = random.Random(seed)
    (tmp_path / "noise.bin").write_bytes(chance.randbytes(0x8000).replace(b"\xd3", b"\0"))
    user = debug(tmp_path / "noise.bin", 2)
    user.game.session.edit(lambda debugger: debugger.write_memory("$A000", chance.randbytes(0x400)))
    user.context.sprite = chance.randrange(512)
    user.click("Outlines")
    visit_everything(user)


def test_an_untrusted_carts_text_stays_text(debug, project):
    cart = load_cart(project)
    text = cart.debug.to_bytes().replace(b"move", rb"%s%n\udc80##\u0000").replace(b"ticks", b"%n")
    cart = dataclasses.replace(cart, debug_source=DebugInfo.from_bytes(text))
    (project / "odd.koma").write_bytes(cart_to_bytes(cart))
    user = debug(project / "odd.koma", 3)
    user.keys("ctrl+f11", "ctrl+f11", "ctrl+f11", "ctrl+f11")
    assert "%s%n\ufffd" in user.words("Call stack")
    visit_everything(user)


def test_the_manuals_hunt_finds_a_stray_write_in_the_shooter(debug, tmp_path):
    weapons = shutil.copytree(find_cart("shooter"), tmp_path / "shooter") / "weapons.asm"
    weapons.write_text(
        weapons.read_text().replace("inc (iy + Guns.shots)", "inc (ix + Guns.shots)")
    )
    (tmp_path / "bug.replay").write_text("100 start\n110 -\n330 up\n345 -\n400 a\n401 -\n")
    user = debug(weapons.parent, 401, input=tmp_path / "bug.replay")
    ship = user.context.debugger.watch("{player} as Actor")
    user.click_pixel(ship["x"].value, ship["y"].value)
    assert re.search(r"400 \.x\+1 0 > 1 weapons.asm:\d+ guns_update", user.words("Why"))
    user.click("400", "Why")
    assert user.context.debugger.disassemble(user.context.debugger.pc, 1)[0].text.startswith(
        "inc (ix+"
    )
