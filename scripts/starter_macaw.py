"""Model, paint and animate the starter's macaw.

    python -m scripts.starter_macaw examples/starter/models/macaw.glb

A unit is one texel. The texture is the bird's right half, seen from above, and it faces -Z.
"""

import io
import sys
from itertools import pairwise
from pathlib import Path

import numpy as np
from PIL import Image

from py13k_compressor.model.file.glb import INDICES, NEAREST, VERTICES, Glb
from py13k_compressor.model.skeleton import unit

INKS = {"r": "#e8312f", "d": "#b01c33", "y": "#ffc53a", "g": "#3dbb7a", "b": "#2f7df0", "n": "#1c45b0", "w": "#fff3e0"}
PAINTING = """
yyyyyyyyyyyyyyyyyyyy
wwwwwwwwwwwwwwwwwwww
rwwwwwwwwwwwwwwwwwww
rnwwwwwwwwwwwwwwwwww
rrrrrrrrrrrrrrrrrrrr
rrrrrrrrrrrrybbbbbbb
rrrrrrrrrrryynnnnnnn
rrrdrdrdryyygbbbbbbb
drryyyyyyygbbnnnnnnn
rdryyyyyygbnbbbbbbbb
drrgygygybnbnbnnnnnn
rdrbnbnbnbnbnbnbbbbb
bbbbnbnbnbnbnbnbnbnb
bbbbbbbbbbbbbbbbbbbb
rbbbbbbbbbbbbbbbbbbb
rybbbbbbbbbbbbbbbbbb
rrbbbbbbbbbbbbbbbbbb
rrnnnnnnnnnnnnnnnnnn
rdbbbbbbbbbbbbbbbbbb
rrbbbbbbbbbbbbbbbbbb
rdbbbbbbbbbbbbbbbbbb
rbbbbbbbbbbbbbbbbbbb
dbbbbbbbbbbbbbbbbbbb
bbbbbbbbbbbbbbbbbbbb
nnnnnnnnnnnnnnnnnnnn
nnnnnnnnnnnnnnnnnnnn
"""
FRONT = -9
SIZE = 1 / 12  # of a texel, in the game's units

# Each is a row of sections, whose points go from the top round the right side, or from the front to the back.
BODY = [
    [(0, -2, -9)] * 3,
    [(0, 1, -8), (1, 0, -7), (0, -1, -7)],
    [(0, 2, -6), (2, 0, -5), (0, -2, -5)],
    [(0, 2, -1), (3, 0, -1), (0, -3, -1)],
    [(0, 1, 4), (1, 0, 4), (0, -1, 4)],
]
TAIL = [[(0, 1, 4), (1, 0, 4)], [(0, 1, 9), (3, 0, 8)], [(0, 1, 17), (0, 1, 17)]]
ARM = [[(2, 0, 3), (2, 1, -1), (2, 0, -3)], [(9, 0, 4), (9, 1, -2), (9, 0, -4)]]
HAND = [ARM[-1], [(15, 0, 3), (15, 1, -1), (15, 0, -3)], [(20, 0, 1)] * 3]
SHOULDER, WRIST = np.array((2, 0, 0)), np.array((9, 0, 0))
# For each clip, its seconds, and the degrees by which the shoulder and the wrist rise at each of its keys.
CLIPS = {
    "flap": (0.6, (40, 25, -20, -30, 10, 40), (5, 25, 10, -25, -35, 5)),
    "glide": (1.2, (8, 14, 8), (-14, -6, -14)),
}


def lofted(sections: list[list[tuple[int, int, int]]]) -> np.ndarray:
    quads = [
        (near[at], far[at], far[at + 1], near[at + 1])
        for near, far in pairwise(sections)
        for at in range(len(near) - 1)
    ]
    triangles = [each for a, b, c, d in quads for each in ((a, b, c), (a, c, d)) if len(set(each)) == 3]
    return np.array(triangles, float)


def mirrored(triangles: np.ndarray) -> np.ndarray:
    return np.asarray(triangles[:, ::-1] * (-1, 1, 1))


def add_mesh(file: Glb, triangles: np.ndarray, pivot: np.ndarray, size: tuple[int, int]) -> int:
    """It is smooth all over."""
    points, indices = np.unique(triangles.reshape(-1, 3) + 0.0, axis=0, return_inverse=True)
    facing = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    np.add.at(normals := np.zeros_like(points), indices.reshape(-1, 3), facing[:, None])
    attributes = {
        "POSITION": file.accessor((points - pivot) * SIZE, has_bounds=True, target=VERTICES),
        "NORMAL": file.accessor(unit(normals), target=VERTICES),
        "TEXCOORD_0": file.accessor(np.column_stack([abs(points[:, 0]), points[:, 2] - FRONT]) / size, target=VERTICES),
    }
    primitive = {"attributes": attributes, "indices": file.accessor(indices.ravel(), "<u2", target=INDICES)}
    return file.add("meshes", {"primitives": [primitive | {"material": 0}]})


def add_material(file: Glb) -> tuple[int, int]:
    """Gives the texture's size."""
    pixels = [[list(bytes.fromhex(INKS[ink][1:])) for ink in row] for row in PAINTING.split()]
    (image := Image.fromarray(np.array(pixels, np.uint8))).save(png := io.BytesIO(), "PNG")
    source = file.add("images", {"bufferView": file.view(png.getvalue()), "mimeType": "image/png"})
    texture = file.add("textures", {"source": source, "sampler": file.add("samplers", {"magFilter": NEAREST})})
    surface = {"baseColorTexture": {"index": texture}, "metallicFactor": 0}
    file.add("materials", {"pbrMetallicRoughness": surface, "doubleSided": True})
    return image.size


def macaw() -> bytes:
    file = Glb()
    size, half = add_material(file), np.concatenate([lofted(BODY), lofted(TAIL)])
    mesh = add_mesh(file, np.concatenate([half, mirrored(half)]), np.zeros(3), size)
    file.add("scenes", {"nodes": [file.add("nodes", {"name": "body", "mesh": mesh})]})
    joints = []
    for side, sign in ("right", 1), ("left", -1):
        parent, origin = 0, np.zeros(3)
        for joint, (name, sections, place) in enumerate([("wing", ARM, SHOULDER), ("tip", HAND, WRIST)]):
            triangles, pivot = lofted(sections), place * (sign, 1, 1)
            mesh = add_mesh(file, triangles if sign > 0 else mirrored(triangles), pivot, size)
            node = {"name": f"{side} {name}", "mesh": mesh, "translation": ((pivot - origin) * SIZE).tolist()}
            file.tree["nodes"][parent].setdefault("children", []).append(parent := file.add("nodes", node))
            origin = pivot
            joints.append((parent, joint, sign))
    for name, (seconds, *degrees) in CLIPS.items():
        times = file.accessor(np.linspace(0, seconds, len(degrees[0])), has_bounds=True)
        halves = [np.radians(degrees[joint]) * sign / 2 for _, joint, sign in joints]
        turns = [file.accessor(np.column_stack([0 * each, 0 * each, np.sin(each), np.cos(each)])) for each in halves]
        channels = [{"sampler": at, "target": {"node": each[0], "path": "rotation"}} for at, each in enumerate(joints)]
        samplers = [{"input": times, "output": each} for each in turns]
        file.add("animations", {"name": name, "channels": channels, "samplers": samplers})
    file.tree["asset"]["generator"] = "py13k's starter"
    return file.content()


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(macaw())
