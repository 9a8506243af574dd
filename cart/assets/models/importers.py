"""[meshes], [skeletons], [figures], [motions] and [ramps] in cart.toml."""

from asm.diagnostics import did_you_mean
from cart.assets.entry import Entry
from cart.assets.imported import Imported, RomBlock
from cart.assets.models import materials
from cart.assets.models.encoding import encode_motion, encode_shape
from cart.assets.models.motion import Motion, read_motion
from cart.assets.models.shape import ModelShape, read_shape
from cart.assets.models.skeleton import Skeleton, match, read_skeleton

SHAPE_KEYS = ("file", *materials.KEYS, "billboard", "directions")


def import_mesh(entry: Entry) -> Imported:
    entry.allow(*SHAPE_KEYS, "scale")
    return _shape(entry, "mesh", read_shape(entry, {}, _scale(entry)), {})


def import_skeleton(entry: Entry) -> Imported:
    entry.allow("file", "scale")
    _scale(entry)
    joints = _skeleton(entry)
    return Imported(constants={f"joint_{entry.name}_{name}": n for n, name in enumerate(joints)})


def import_figure(entry: Entry) -> Imported:
    entry.allow(*SHAPE_KEYS, "skeleton", "joints", "parts", "poses", "motions")
    family = _family(entry)
    skeleton = shared = _skeleton(family)
    if "joints" in entry:
        path = entry.path("joints")
        own = read_skeleton(entry.read_text(path), str(path))
        skeleton = match(own, shared, f"figure {entry.name}", family.name)
    shape = read_shape(entry, skeleton, _scale(family))
    motions = _pictured_motions(entry, family, shared) if "billboard" in entry else {}
    return _shape(entry, "figure", shape, motions)


def import_motion(entry: Entry) -> Imported:
    entry.allow("file", "skeleton")
    family = _family(entry)
    motion = _motion(entry, family, _skeleton(family))
    label = f"motion_{entry.name}"
    block = RomBlock(label, encode_motion(entry, motion, _scale(family)))
    return Imported([block], {f"{label}_frames": motion.frames[-1]})


def import_ramp(entry: Entry) -> Imported:
    entry.allow("colour", "shades", "palette")
    colour = entry.value("colour", None, (str, list), 'a colour such as "#c02020"')
    ramp = materials.written_ramp(entry, "colour", colour, materials.shades_of(entry))
    return Imported(constants={f"ramp_{entry.name}": ramp})


def _shape(entry: Entry, prefix: str, shape: ModelShape, motions: dict[str, Motion]) -> Imported:
    label = f"{prefix}_{entry.name}"
    blocks = [RomBlock(label, encode_shape(entry, shape))]
    if "billboard" in entry:
        from cart.assets.models.billboard import make_billboard

        blocks.append(make_billboard(entry, shape, motions))
    elif idle := [key for key in ("directions", "poses", "motions") if key in entry]:
        raise entry.error(f"{idle[0]} needs billboard", idle[0])
    return Imported(blocks, {f"{label}_vertices": len(shape.vertices)}, notes=shape.notes)


def _scale(entry: Entry) -> float:
    return entry.number("scale", 0.001, 100_000, 100)


def _skeleton(entry: Entry) -> Skeleton:
    return read_skeleton(entry.read_text(), str(entry.path()))


def _family(entry: Entry) -> Entry:
    """The skeleton that an entry names, or else the only one."""
    skeletons = entry.others("skeletons")
    if not skeletons:
        raise entry.error("there is no skeleton", help="add one under [skeletons]")
    if "skeleton" not in entry and len(skeletons) == 1:
        return next(iter(skeletons.values()))
    return entry.other("skeleton", "skeletons")


def _motion(entry: Entry, family: Entry, skeleton: Skeleton) -> Motion:
    return read_motion(entry.read_text(), str(entry.path()), skeleton, family.name)


def _pictured_motions(entry: Entry, family: Entry, skeleton: Skeleton) -> dict[str, Motion]:
    motions = {
        name: other
        for name, other in entry.others("motions").items()
        if _family(other).name == family.name
    }
    names = entry.texts("motions", list(motions))
    for name in names:
        if name not in motions:
            message = f"skeleton {family.name} has no motion {name}"
            raise entry.error(message, "motions", help=did_you_mean(name, motions))
    return {f"motion_{name}": _motion(motions[name], family, skeleton) for name in names}
