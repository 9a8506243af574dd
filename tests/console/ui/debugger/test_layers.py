from console.picture import what_made
from console.ui.debugger import records
from console.ui.debugger.panels.layers import _middle_line
from tests.console.ui.debugger.user import User


def test_a_layer_is_shown_as_the_line_list_has_it_on_a_clicked_line(stage, monkeypatch):
    game = stage.play("spin")
    game.tick(30)
    stage.hold("right", 2)
    game.tick(120)
    user = User(game, monkeypatch)
    try:
        scales = set()
        for y in (130, 170):
            hit = what_made(game.session.machine, 4, y)[0]
            user.click_pixel(4, y)
            user.click(records.hit_name(hit), "Why")
            user.open("Layers")
            scales.add(user.words("Layers").partition("scale")[2].split()[0])
        assert len(scales) == 2
    finally:
        user.close()


def test_a_split_screen_opens_in_the_middle_of_one_view():
    def line(clip_top):
        return {"kind": 1, "clip_top": clip_top, "clip_bottom": 240}

    assert _middle_line([line(30)] * 120 + [line(150)] * 120) == 75
