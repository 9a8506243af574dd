"""Makes the models, motions and pictures again: `python -m roms.ballpark.art.draw`."""

from roms.art_kit import save
from roms.ballpark.art import marks, motions, people, riverside, skies, stadium, things
from roms.ballpark.art.mesh import GAME

if __name__ == "__main__":
    for script in (people, motions, stadium, riverside):
        script.draw()
    pictures = {"night": skies.night(), "day": skies.day()} | things.pictures() | marks.pictures()
    for name, picture in pictures.items():
        save(picture, GAME / "art" / f"{name}.png")
