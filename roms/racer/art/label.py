"""Takes the label from the title. Run it with `python -m roms.racer.art.label`."""

from pathlib import Path

from console import Machine
from console.picture import render_only
from roms.art_kit import save

if __name__ == "__main__":
    art = Path(__file__).parent
    machine = Machine(art.parent)
    machine.run_frames(1000)
    machine.memory[machine.symbols["VIDEO_SPRITE_COUNT"]] -= 1  # the last is the menu's plate
    save(render_only(machine, (0, 1, 2), sprites=True, backdrop=True), art / "label.png")
