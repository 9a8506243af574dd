"""Takes the label and the manual's pictures from the game: `python -m roms.ballpark.art.photos`."""

from console import Machine, Pad
from console.picture import render_only
from roms.art_kit import Picture, paste, save, sheet
from roms.ballpark.art.lettering import logo
from roms.ballpark.art.mesh import GAME

DOCS = GAME.parents[1] / "docs/games"


def moment(replay: str, frame: int, buttons: int = 0) -> Picture:
    machine = Machine(GAME)
    machine.play(GAME / "replays" / f"{replay}.replay", frame - 4)
    machine.run_frames(4, buttons)
    return machine.render()


def label() -> Picture:
    machine = Machine(GAME)
    machine.run_frames(577)
    picture = render_only(machine, (0, 1), sprites=False, backdrop=True)
    paste(picture, logo(), 32, 0)
    return picture


if __name__ == "__main__":
    save(label(), GAME / "art" / "label.png")
    play = [moment("clear", 470), moment("clear", 1195), moment("car", 1576)]
    save(sheet(play), DOCS / "ballpark.png")
    rules = [moment("car", 350, buttons) for buttons in (Pad.X, Pad.X | Pad.Y, 0, Pad.Y)]
    save(sheet(rules, 2), DOCS / "ballpark-rules.png")
