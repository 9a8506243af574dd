"""Importing Aseprite, MIDI and textured OBJ files."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from cart.assets.kinds import importer
from cart.build.manifest import read_manifest
from cart.build.sandbox import Sandbox
from tests.benchmarks.harness import Row, seconds
from tests.cart.assets.images.aseprite.files import aseprite, cel, layer
from tests.cart.projects import art, png, project
from tests.midi_files import midi, note


def import_time(manifest, files):
    def work():
        (entry,) = read_manifest(folder).entries(Sandbox([folder]))
        importer(entry.kind)(entry)

    with TemporaryDirectory() as name:
        folder = project(Path(name), manifest, files)
        return seconds(work, rounds=3) * 1e3


def rows() -> Iterator[Row]:
    frames = [[cel(n, art(64, 64, seed=5 * frame + n)) for n in range(5)] for frame in range(60)]
    file = aseprite((64, 64), [layer()] * 5 + frames[0], *frames[1:])
    time = import_time('animations.a = "a.aseprite"', {"a.aseprite": file})
    yield Row("Importing an `.aseprite` of 60 frames of 64 x 64, in 5 layers", "ms", time)

    keys = np.random.default_rng(0).integers(36, 84, (10, 400)).tolist()
    file = midi(
        *([e for n, k in enumerate(keys[c]) for e in note(n, k, 0.6, c)] for c in range(10))
    )
    time = import_time('music.a = "a.mid"', {"a.mid": file})
    yield Row("Importing a MIDI file of 4,000 notes", "ms", time)

    obj = "mtllib a.mtl\nusemtl a\n" + "".join(
        f"v {n / 10} {n % 2} 0\nvt {n % 4 / 4} 0\n" for n in range(1000)
    )
    obj += "".join(f"f {n}/{n} {n + 1}/{n} {n + 2}/{n}\n" for n in range(1, 999))
    files = {"a.obj": obj, "a.mtl": "newmtl a\nmap_Kd a.png", "a.png": png(art(512, 512))}
    yield Row(
        "Importing an OBJ of 1,000 textured faces", "ms", import_time('meshes.a = "a.obj"', files)
    )
