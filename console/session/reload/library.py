"""What a reload knows of roms/lib: its running scene, sound driver, terrain and actors.

It is done from here, so that a game's ROM holds no code for reloading.
"""

from asm.debuginfo import DebugInfo
from asm.diagnostics import failure
from cart.assets.kinds import SOUND_KINDS
from cart.cart import Asset, Cart
from cart.hardware import NAMES
from console.debug.calling import call_routine
from console.debug.symbolizer import rom_address
from console.machine import Machine

BANK_SIZE, ROM_SIZE = NAMES["BANK_SIZE"], NAMES["ROM_SIZE"]
TUNE_SETTINGS = ("music_paused", "music_fade", "music_fade_step")


def running_scene(machine: Machine, after: DebugInfo) -> str:
    """Its label, which the new build has in ROM too. Raises Failure otherwise."""
    before = machine.cart.debug
    if not (before and address_of(machine.cart, "scene_running")):
        raise failure("code or variables have moved, and the cart has no scene to start again")
    bank = read_variable(machine, "scene_bank", 1)
    address = rom_address(read_variable(machine, "scene_running", 2), bank)
    names = (name for name, at in before.bus_addresses.items() if at == (address or None))
    in_rom = (name for name in names if after.bus_addresses.get(name, ROM_SIZE) < ROM_SIZE)
    if scene := min(in_rom, key=len, default=""):
        return scene
    raise failure("the scene that was running is not in the new build")


def start_scene(machine: Machine, scene: str) -> None:
    if not (start := address_of(machine.cart, "scene_start")):
        raise failure("the new build has no scenes")
    machine.bank = machine.bus_address(scene) // BANK_SIZE or machine.bank
    cpu = machine.cpu
    cpu.pc, cpu.hl = start, machine.symbols[scene]
    cpu.halted = cpu.iff1 = cpu.iff2 = False


def restart_sound(machine: Machine, old: Machine, changed: list[Asset] | None) -> None:
    """Stops effects, and starts the tune again, if any is among those changed. None means all."""
    if not (address_of(old.cart, "sound_slots") and read_variable(old, "sound_driver", 2)):
        return
    tracks = _tracks_playing(old)
    if changed is not None and not any(asset in tracks for asset in changed):
        return
    if init := address_of(machine.cart, "sound_init"):
        call_routine(machine, init)
    tunes = (track.name.rpartition("__")[0] for track in tracks if track.kind == "music")
    tune, play = machine.symbols.get(next(tunes, "")), address_of(machine.cart, "music_play")
    if tune and play:
        call_routine(machine, play, hl=tune)
        for name in TUNE_SETTINGS:
            machine.bus[address_of(machine.cart, name)] = read_variable(old, name, 1)
        call_routine(machine, address_of(machine.cart, "music_set_fades"))


def measure_terrain(machine: Machine) -> None:
    """After its map has changed size."""
    layer = read_variable(machine, "terrain.layer", 2)
    if layer and (use := address_of(machine.cart, "terrain_use")):
        call_routine(machine, use, iy=layer, a=read_variable(machine, "terrain.solid", 1))


def _tracks_playing(machine: Machine) -> list[Asset]:
    """The asset that each busy channel of the driver reads."""
    cart, playing = machine.cart, []
    slots, size = address_of(cart, "sound_slots"), value_of(cart, "SoundSlot")
    for slot in range(slots, slots + NAMES["VOICE_COUNT"] * size, size):
        for channel in ("music", "effect"):
            priority, bank, stream = (
                slot + value_of(cart, f"SoundSlot.{channel}.{field}")
                for field in ("priority", "bank", "stream")
            )
            offset = int.from_bytes(machine.bus[stream : stream + 2], "little") % BANK_SIZE
            address = machine.bus[bank] * BANK_SIZE + offset
            sounds = (a for a in cart.assets if a.kind in SOUND_KINDS and machine.bus[priority])
            playing += [asset for asset in sounds if asset.start <= address < asset.end]
    return playing


def own_name(debug: DebugInfo, name: str) -> str:
    """The library's is `lib.name` where the game has defined the name too."""
    return f"lib.{name}" if f"lib.{name}" in debug.symbols else name


def address_of(cart: Cart, name: str) -> int:
    """On the bus, or 0 if the build has left it out."""
    return cart.debug.bus_addresses.get(own_name(cart.debug, name), 0) if cart.debug else 0


def value_of(cart: Cart, name: str) -> int:
    return cart.debug.symbols[own_name(cart.debug, name)] if cart.debug else 0


def read_variable(machine: Machine, name: str, size: int) -> int:
    address = address_of(machine.cart, name)
    return int.from_bytes(machine.bus[address : address + size], "little") if address else 0


def actor_slots(cart: Cart) -> range:
    """Each slot of the pool, on the bus."""
    first = address_of(cart, "actors")
    size = cart.debug.variables[own_name(cart.debug, "actors")].size if cart.debug else 0
    return range(first, first + size, value_of(cart, "Actor"))


def actor_field(machine: Machine, actor: int, name: str) -> int:
    at = actor + value_of(machine.cart, f"Actor.{name}")
    return int.from_bytes(machine.bus[at : at + 2], "little")


def write_word(machine: Machine, address: int, value: int) -> None:
    machine.bus[address : address + 2] = value.to_bytes(2, "little")
