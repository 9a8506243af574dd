"""The geometry unit: cameras, instances, and the models and motions that it reads."""

from cart.hardware.schema import (
    ADDRESS,
    S8,
    S16,
    SCALE,
    U8,
    U16,
    Bits,
    Constant,
    Device,
    Field,
    Port,
    Record,
    RegisterBlock,
)
from cart.hardware.video import HEIGHT, WIDTH


def _with_fraction(name: str, whole: Field) -> tuple[Field, Field]:
    return Field(f"{name}_fraction", U8, ""), whole


def _position(prefix: str, doc: str) -> tuple[Field, ...]:
    docs = {f"{prefix}x": doc, f"{prefix}y": "Up.", f"{prefix}z": ""}
    return tuple(f for n, text in docs.items() for f in _with_fraction(n, Field(n, S16, text)))


def _angles(prefix: str) -> tuple[Field, ...]:
    docs = {
        f"{prefix}yaw": "About y: 0 faces +z, 64 faces +x.",
        f"{prefix}pitch": "About x: 64 faces straight down.",
        f"{prefix}roll": "About z: 64 lifts +x to +y.",
    }
    return tuple(f for n, text in docs.items() for f in _with_fraction(n, Field(n, U8, text)))


def _words(names: str, doc: str) -> tuple[Field, ...]:
    return tuple(Field(name, S16, "" if n else doc) for n, name in enumerate(names.split()))


GEOMETRY = Record(
    "geometry",
    "Arguments and results. Every command reads the camera afresh.",
    (
        Field("target", ADDRESS, "The bitmap that is drawn on, in RAM."),
        Field("depths", ADDRESS, "Its depth buffer, a word a pixel, in RAM; 0 for none."),
        Field("stride", U16, "Pixels from one row to the next, in both.", reset=WIDTH),
        Field("width", U16, "At most 1,024 count.", reset=WIDTH),
        Field("height", U16, "At most 1,024 count.", reset=HEIGHT),
        Field("centre_x", S16, "Where straight ahead appears; within 1,024.", reset=WIDTH // 2),
        Field("centre_y", S16, "", reset=HEIGHT // 2),
        Field("focal", U16, "Pixels for one unit at a distance of one; up to 4,095.", reset=300),
        Field("near", U16, "Nothing nearer is drawn; at least 4.", reset=16),
        *_position("camera_", "The camera's place, laid out as an `Instance`'s."),
        *_angles("camera_"),
        Field("light_x", S8, "Toward the light; of any length.", reset=40),
        Field("light_y", S8, "", reset=100),
        Field("light_z", S8, "", reset=-50),
        Field("clear_colour", U8, "0 lets other layers show through."),
        Field("shadow_colour", U8, "What INSTANCE_SHADOW draws with."),
        Field("ground", S16, "The y of the level ground on which shadows fall."),
        *_position("", "The point, laid out as an `Instance`'s position."),
        *_angles(""),
        Field("scale_x", SCALE, "For GEOMETRY_SCALE.", reset=0x100),
        Field("scale_y", SCALE, "", reset=0x100),
        Field("scale_z", SCALE, "", reset=0x100),
        Field("radius", U16, "Of the sphere that is projected, or the camera's orbit."),
        Field("instance", U16, "CPU address of an `Instance`."),
        Field("joint", U8, "For GEOMETRY_ENTER_JOINT."),
        Field("visible", U8, "1 if the sphere may be in view, else 0."),
        Field("screen_x", S16, "Where its centre appears."),
        Field("screen_y", S16, ""),
        Field("distance", U16, "Of its centre along the line of sight; 0 if behind."),
        Field("size", SCALE, "Its radius in pixels, up to $FFFF; 0 if out of view."),
        Field("vertices", U16, "How many have been transformed since GEOMETRY_CLEAR."),
    ),
)

INSTANCE = Record(
    "instance",
    "A model in its place. Zeros are good defaults for all but the model.",
    (
        *_position("", "Where the model's origin is."),
        *_angles(""),
        Field("model", ADDRESS, "A mesh, a figure or a billboard; 0 to draw `image`."),
        Field("motion", ADDRESS, "What a figure or billboard is doing; 0 for the rest pose."),
        *_with_fraction("time", Field("time", U16, "The frame of that motion.")),
        Field("other_motion", ADDRESS, "A second motion, to blend toward."),
        *_with_fraction("other_time", Field("other_time", U16, "")),
        Field("blend", U8, "256ths of the way to the second motion's pose."),
        Field("scale", SCALE, "0 also means life size. For an image, the units in a pixel."),
        Field("image", U16, "A number in the image table, which always faces the camera."),
        Field(
            "flags",
            U8,
            "",
            bits=(
                Bits("mesh", 0, "Draw every other pixel, as a checkerboard."),
                Bits("decal", 1, "Lie on what is already drawn in the same plane."),
                Bits("shadow", 2, "Draw the model's shadow on the ground instead."),
            ),
        ),
        Field("tint", U8, "If not 0, the ramp of every material, or an image's only colour."),
        *(Field(f"ramp_{n}", U8, f"If not 0, the ramp for swap slot {n}.") for n in range(1, 5)),
    ),
)

MODEL = Record(
    "model",
    "Followed by its materials; then joints, vertices and faces, or one `ModelSheet`.",
    (
        Field("kind", U8, "", bits=(Bits("billboard", 0, "Pictures, rather than faces."),)),
        Field("fraction_bits", U8, "Of its joints and vertices; up to 8."),
        Field("materials", U8, "How many."),
        Field("joints", U8, "At most MAX_JOINTS count."),
        Field("vertices", U16, "At most MAX_VERTICES count."),
        Field("faces", U16, "At most MAX_FACES count."),
        *_words("x y z", "The centre of a sphere that holds it in every pose."),
        Field("radius", U16, ""),
    ),
)

MODEL_MATERIAL = Record(
    "model_material",
    "How faces are coloured.",
    (
        Field("ramp", U8, "The darkest of its colours, which lie side by side in the palette."),
        Field("shades", U8, "How many; 1 ignores the light."),
        Field("slot", U8, "1 to 4 if an instance can swap the ramp, else 0."),
        Field(
            "flags",
            U8,
            "",
            bits=(
                Bits("mesh", 0, "As INSTANCE_MESH."),
                Bits("decal", 1, "As INSTANCE_DECAL."),
                Bits("two_sided", 3, "Seen from behind too."),
            ),
        ),
    ),
)

MODEL_JOINT = Record(
    "model_joint",
    "The first is the root.",
    (Field("parent", U8, "An earlier joint."), *_words("x y z", "From the parent, at rest.")),
)

MODEL_VERTEX = Record(
    "model_vertex",
    "A corner.",
    (Field("joint", U8, "What moves it."), *_words("x y z", "From that joint, or the origin.")),
)

MODEL_FACE = Record(
    "model_face",
    "Vertex numbers, anticlockwise from outside. A triangle repeats its last.",
    (Field("material", U8, ""), *(Field(name, U16, "") for name in "abcd")),
)

MODEL_SHEET = Record(
    "model_sheet",
    "A billboard's pictures. Followed by SHEET_NORMALS `ModelNormal` records, then its runs.",
    (
        Field("pixel_size", SCALE, "Units in a pixel."),
        Field("directions", U8, "Views of each pose, by rising yaw of the viewer from +z."),
        Field("runs", U8, "How many."),
    ),
)

MODEL_NORMAL = Record(
    "model_normal",
    "A way that a picture's pixel may face, of length 127.",
    (Field("x", S8, "Right."), Field("y", S8, "Up."), Field("z", S8, "Toward the viewer.")),
)

MODEL_RUN = Record(
    "model_run",
    "The pictures of one motion; the first run is the rest pose. A pixel is 0, or "
    "`1 + SHEET_NORMALS * material + normal`, so that it is coloured and lit as it is drawn.",
    (
        Field("motion", ADDRESS, ""),
        Field("poses", U8, "Evenly spaced through the motion."),
        Field(
            "images",
            ADDRESS,
            "An `Image` for each direction of each pose. This address, and those of the "
            "images' pixels, count from the first run.",
        ),
    ),
)

MODEL_MOTION = Record(
    "model_motion",
    "Followed by its keys, in order from frame 0.",
    (
        Field("joints", U8, "Turns in each key."),
        Field("keys", U8, "How many."),
        Field("loops", U8, "1 to start again at the last key's frame; 0 to stay there."),
    ),
)

MODEL_KEY = Record(
    "model_key",
    "A pose. Followed by a `ModelTurn` for each joint.",
    (Field("frame", U16, ""), *_words("x y z", "The root's move, in 16ths of a unit.")),
)

MODEL_TURN = Record(
    "model_turn", "A joint's turn from rest.", _words("pitch yaw roll", "In 16ths of a step.")
)

COMMANDS = (
    Constant("GEOMETRY_CLEAR", 0, "Fill the target with CLEAR_COLOUR; empty the depth buffer."),
    Constant("GEOMETRY_DRAW", 1, "Draw the instance."),
    Constant("GEOMETRY_TEST", 2, "PROJECT the sphere round the instance."),
    Constant("GEOMETRY_PROJECT", 3, "Whether, where and how large the point's sphere appears."),
    Constant("GEOMETRY_LOOK_AT", 4, "Turn the camera to face the point."),
    Constant("GEOMETRY_ORBIT", 5, "Move the camera so that the point is RADIUS ahead of it."),
    Constant("GEOMETRY_IDENTITY", 6, "Make the matrix change nothing, as at power-on."),
    Constant("GEOMETRY_PUSH", 7, "Keep a copy of the matrix."),
    Constant("GEOMETRY_POP", 8, "Go back to the last copy."),
    Constant("GEOMETRY_TRANSLATE", 9, "Move the matrix's origin to the point."),
    Constant("GEOMETRY_ROTATE", 10, "Turn its axes by YAW, PITCH and ROLL."),
    Constant("GEOMETRY_SCALE", 11, "Stretch its axes."),
    Constant("GEOMETRY_ENTER", 12, "Move, turn and scale it as the instance is."),
    Constant("GEOMETRY_ENTER_JOINT", 13, "ENTER, and go on to the figure's JOINT as it is posed."),
    Constant("GEOMETRY_LOCATE", 14, "Replace the point by where the matrix puts it in the world."),
)

DEVICE = Device(
    "geometry",
    blocks=(RegisterBlock(GEOMETRY, 0xA340),),
    records=(
        INSTANCE,
        MODEL,
        MODEL_MATERIAL,
        MODEL_JOINT,
        MODEL_VERTEX,
        MODEL_FACE,
        MODEL_SHEET,
        MODEL_NORMAL,
        MODEL_RUN,
        MODEL_MOTION,
        MODEL_KEY,
        MODEL_TURN,
    ),
    ports=(Port("PORT_GEOMETRY", 0x22, "Run a geometry command.", COMMANDS),),
    constants=(
        Constant("MAX_VERTICES", 1024, "Vertices in a model."),
        Constant("MAX_FACES", 2048, "Faces in a model."),
        Constant("MAX_JOINTS", 64, "Joints in a figure."),
        Constant("SHEET_NORMALS", 12, "Ways that a billboard's pixel may face."),
        Constant("MAX_MATRICES", 16, "The matrix and its copies. One more overwrites the oldest."),
    ),
)
