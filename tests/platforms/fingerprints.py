"""Prints a hash of each bundled ROM, and of each replay's states, pictures and sound."""

from hashlib import sha256

from cart.load import bundled_carts, load_cart
from console import Machine
from console.replay.format import read_replay

FRAMES_BETWEEN_LOOKS = 397

for name, folder in bundled_carts().items():
    cart = load_cart(folder)
    print(name, cart.rom_digest.hex())
    for path in sorted(folder.glob("*/*.replay"), key=str):
        machine, replay, digest = Machine(cart), read_replay(path), sha256()
        for frame in (*range(0, replay.last_frame, FRAMES_BETWEEN_LOOKS), replay.last_frame):
            machine.play(replay, frame)
            for part in (machine.save_state(), machine.render(), machine.audio):
                digest.update(part)
        print(name, path.name, digest.hexdigest())
