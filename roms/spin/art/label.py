"""Takes the label from the tour's first page. Run it with `python -m roms.spin.art.label`."""

from pathlib import Path

from console import Machine
from console.picture import render_only
from roms.art_kit import paste, save
from roms.spin.art.things import top

if __name__ == "__main__":
    art = Path(__file__).parent
    machine = Machine(art.parent)
    machine.run_frames(150)
    label = render_only(machine, (0, 1, 2), sprites=True, backdrop=True)  # all but the text
    paste(label, top()[:, :64], 168, 158)
    save(label, art / "label.png")
