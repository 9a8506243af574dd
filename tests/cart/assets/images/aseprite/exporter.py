"""A model of Aseprite's exporter, which writes a sheet and its JSON."""

import json

import numpy as np

from tests.cart.projects import art, png

TAGS = [("idle", 0, 1), ("attack", 2, 6), ("hit 2", 3, 5), ("rest", 8, 8)]


def export(
    files=("moth",),
    name_format=None,
    empty=(),
    split_tags=False,
    only=None,
    layers=(None,),
    tags=TAGS,
    version="1.3.9-x64",
    as_hash=False,
):
    """Each file has nine frames, told apart by their red. `only` is the range to export."""
    cels = []
    for file, title in enumerate(files):
        for tag in tags if split_tags else [None]:
            span = range(tag[1], tag[2] + 1) if tag else only or range(9)
            for level, layer in enumerate(layers):
                for count, frame in enumerate(span):
                    around = [each for each in tags if each[1] <= frame <= each[2]]
                    inner = tag or (around[-1] if around else ("", frame - count))
                    default = "{title}" + f" ({layer})" * bool(layer) + " #{tag}" * bool(tag)
                    default += " {frame}" * (len(span) > 1) + ".aseprite"
                    parts = {"title": title, "tag": inner[0], "tagframe": frame - inner[1]}
                    form = default if name_format is None else name_format
                    if frame not in empty:
                        name = form.format(frame=count, frame1=count + 1, **parts)
                        cels.append((name, 100 * file + 10 * level + frame))
    whole = {"spriteSourceSize": {"x": 0, "y": 0, "w": 1, "h": 1}, "sourceSize": {"w": 1, "h": 1}}
    frames = [
        {"filename": name, "frame": {"x": x, "y": 0, "w": 1, "h": 1}, **whole}
        for x, (name, _) in enumerate(cels)
    ]
    listed = [{"name": name, "from": first, "to": last} for name, first, last in tags]
    meta = json.dumps({"image": "a.png", "version": version, "frameTags": listed * len(files)})
    pairs = ", ".join(f"{json.dumps(cel['filename'])}: {json.dumps(cel)}" for cel in frames)
    text = f'{{"frames": {"{" + pairs + "}" if as_hash else json.dumps(frames)}, "meta": {meta}}}'
    return {"a.json": text, "a.png": png([[(red, 0, 0, 255) for _, red in cels]])}


FRAMES = [art(6, 4, 3, seed) for seed in range(3)]


def trimmed_export(as_list=False, width=18):
    """Three frames in a row, the second trimmed of its top line."""
    cels = [
        {
            "frame": {"x": 6 * n, "y": n == 1, "w": 6, "h": 4 - (n == 1)},
            "spriteSourceSize": {"x": 0, "y": n == 1},
            "sourceSize": {"w": 6, "h": 4},
            "duration": 50 * (n + 1),
        }
        for n in range(3)
    ]
    meta = {
        "image": "C:\\Art\\a.png" if as_list else "a.png",
        "size": {"w": width, "h": 4},
        "frameTags": [
            {"name": "Walk Left", "from": 0, "to": 2, "direction": "pingpong"},
            {"name": "back", "from": 1, "to": 2, "direction": "reverse"},
        ],
        "slices": [{"keys": [{"bounds": {"x": 1, "y": 1}, "pivot": {"x": 4, "y": 0}}]}],
    }
    document = {
        "frames": cels if as_list else {f"a2 {n}.ase": cels[n] for n in (2, 0, 1)},
        "meta": meta,
    }
    return {"a.json": json.dumps(document), "a.png": png(np.hstack(FRAMES))}
