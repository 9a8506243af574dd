"""The picture and the legend in the window."""

from itertools import product
from pathlib import Path

from cart.legend import Legend
from console.session.hints import hints
from console.ui.host.bindings import read_bindings
from console.ui.player.layout import lay_out

DEFAULT = read_bindings(Path("absent"), ())
SHOOTER = Legend(1, (("cross", "Move"), ("a", "Fire"), ("start", "Pause")))


def test_the_legend_is_in_the_window_and_clear_of_the_picture():
    for window in product((900, 1000, 1200, 1920), (600, 740, 1080)):
        layout = lay_out(SHOOTER, DEFAULT, window)
        legend, right, bottom = (
            layout.legend,
            layout.x + 320 * layout.zoom,
            layout.y + 240 * layout.zoom,
        )
        height, width = legend.picture.shape[:2]
        assert min(layout.x, layout.y, legend.x, legend.y) >= 0 and layout.zoom >= 2, window
        assert max(right, legend.x + width) <= window[0], window
        assert max(bottom, legend.y + height) <= window[1], window
        assert legend.x >= right or legend.y >= bottom, window


def test_a_window_made_to_fit_the_picture_is_filled():
    for zoom in (1, 2, 3):
        layout = lay_out(SHOOTER, DEFAULT, (320 * zoom, 240 * zoom))
        assert (layout.x, layout.y, layout.zoom, layout.legend) == (0, 0, zoom, None)


def test_the_legend_shows_the_players_own_keys(tmp_path):
    (path := tmp_path / "keys.toml").write_text(
        '[pad1]\nup = "w"\nleft = "a"\ndown = "s"\nright = "d"\na = "num_0"\nstart = []'
    )
    pads = read_bindings(path, ["w", "a", "s", "d", "num_0"]).pads()
    keys = [[cap.key for cap in hint.caps] for hint in hints(SHOOTER, pads)]
    assert keys == [["W A S D"], ["Num 0"], []]
