"""Makes the label from the game itself. Run it with `python -m roms.territory.art.label`."""

import numpy as np

from console import Pad
from console.picture import render_only
from roms.art_kit import Picture, bayer, paste, save_beside
from roms.territory.art.lettering import logo
from roms.territory.replays.driver import Game


def label() -> Picture:
    """The first stage, partly uncovered, with the moth held still and a line under way."""
    game = Game()
    game.choose_mode(outward=False)
    game.wait_for_stage()
    boss = game.read("boss", 2)
    game.write("frozen", 9999, 2)
    for number in range(game.read("pool.boxes.count", 2)):
        actor = game.names["actors"] + number * game.names["Actor"]
        if game.read(actor + game.names["Actor.box.groups"]):
            x, y = (262, 182) if actor == boss else (170 + number * 28, 110 + number % 2 * 16)
            game.write(actor + game.names["Actor.x"], x, 2)
            game.write(actor + game.names["Actor.y"], y, 2)
    up, right = Pad.UP | Pad.A, Pad.RIGHT | Pad.A
    for frames, buttons in ((20, Pad.RIGHT), (48, up), (16, right), (60, up), (200, 0)):
        game.run(frames, buttons)
    for frames, buttons in ((60, Pad.DOWN), (4, Pad.LEFT), (12, Pad.DOWN | Pad.A)):
        game.run(frames, buttons)
    game.write("VIDEO_FADE", 0)
    picture = render_only(game.machine, (0, 1, 2), sprites=True, backdrop=True)
    picture[:56][bayer(320, 56) < np.linspace(2.8, 0, 56)[:, None]] = picture[-1, 0]
    paste(picture, logo(), 34, -2)
    return picture


if __name__ == "__main__":
    save_beside(__file__, label)
