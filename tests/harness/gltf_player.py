"""Evaluate a glTF model straight from the specification. It shares no code with py13k."""

import base64
import io
import json
import math
import struct
from pathlib import Path
from urllib.parse import unquote

import numpy as np
from PIL import Image

TYPES = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}


class Player:
    def __init__(self, data, read=None):
        self.read, self.chunk, self.arrays = read, b"", {}
        if data[:4] == b"glTF":
            (length,) = struct.unpack_from("<I", data, 12)
            data, self.chunk = data[20 : 20 + length], data[28 + length :]
        self.tree = json.loads(data)
        self.parents = {child: at for at, node in enumerate(self.tree["nodes"]) for child in node.get("children", [])}
        self.clips = {each.get("name", f"clip{at}"): each for at, each in enumerate(self.tree.get("animations", []))}

    @staticmethod
    def open(path):
        return Player(Path(path).read_bytes(), lambda name: (Path(path).parent / name).read_bytes())

    def fetch(self, uri):
        return base64.b64decode(uri.partition(",")[2]) if uri.startswith("data:") else self.read(unquote(uri))

    def view(self, number):
        view = self.tree["bufferViews"][number]
        uri = self.tree["buffers"][view["buffer"]].get("uri")
        return (self.fetch(uri) if uri else self.chunk)[view.get("byteOffset", 0) :][: view["byteLength"]]

    def array(self, number):
        if number not in self.arrays:
            accessor = self.tree["accessors"][number]
            kind, width = np.dtype(TYPES[accessor["componentType"]]), WIDTHS[accessor["type"]]
            stride = self.tree["bufferViews"][accessor["bufferView"]].get("byteStride", kind.itemsize * width)
            shape, offset = (accessor["count"], width), accessor.get("byteOffset", 0)
            rows = np.ndarray(shape, kind, self.view(accessor["bufferView"]), offset, (stride, kind.itemsize))
            self.arrays[number] = (
                np.maximum(rows / np.iinfo(kind).max, -1) if accessor.get("normalized") else rows * 1.0
            )
        return self.arrays[number].astype(float)

    def key_times(self, clip):
        return np.unique(np.concatenate([self.array(each["input"]) for each in self.clips[clip]["samplers"]]))

    def sample(self, sampler, time, is_rotation):
        times, values = self.array(sampler["input"])[:, 0], self.array(sampler["output"])
        if (mode := sampler.get("interpolation", "LINEAR")) == "CUBICSPLINE":
            ins, values, outs = values[::3], values[1::3], values[2::3]
        if time <= times[0] or time >= times[-1]:
            return values[0 if time < times[-1] else -1]
        key = np.flatnonzero(times <= time)[-1]
        gap, a, b = times[key + 1] - times[key], values[key], values[key + 1]
        t = (time - times[key]) / gap
        if mode == "STEP":
            return a
        if mode == "CUBICSPLINE":
            value = (2 * t**3 - 3 * t**2 + 1) * a + gap * (t**3 - 2 * t**2 + t) * outs[key]
            return value + (-2 * t**3 + 3 * t**2) * b + gap * (t**3 - t**2) * ins[key + 1]
        if is_rotation and (angle := math.acos(min(abs(a @ b), 1))) > 1e-4:
            return (math.sin(angle * (1 - t)) * a + math.copysign(math.sin(angle * t), a @ b) * b) / math.sin(angle)
        return a + t * ((-b if is_rotation and a @ b < 0 else b) - a)

    def matrices(self, clip="", time=0):
        nodes, found = [dict(node) for node in self.tree["nodes"]], {}
        for channel in self.clips[clip]["channels"] if clip else ():
            if (path := channel["target"]["path"]) != "weights":
                sampler = self.clips[clip]["samplers"][channel["sampler"]]
                nodes[channel["target"]["node"]][path] = self.sample(sampler, time, path == "rotation")

        def world(number):
            if number not in found:
                above = world(self.parents[number]) if number in self.parents else np.eye(4)
                found[number] = above @ local_matrix(nodes[number])
            return found[number]

        return np.array([world(number) for number in range(len(nodes))])

    def primitives(self):
        for number, node in enumerate(self.tree["nodes"]):
            for primitive in self.tree["meshes"][node["mesh"]]["primitives"] if "mesh" in node else ():
                yield number, node, primitive

    def corners(self, primitive, name):
        rows = self.array(primitive["attributes"][name])
        return rows[self.array(primitive["indices"])[:, 0].astype(int)] if "indices" in primitive else rows

    def triangles(self, clip="", time=0):
        world, found = self.matrices(clip, time), []
        for number, node, primitive in self.primitives():
            points = np.insert(self.corners(primitive, "POSITION"), 3, 1, 1)
            if "skin" not in node:
                found.append(points @ world[number].T)
                continue
            skin = self.tree["skins"][node["skin"]]
            joints = world[skin["joints"]] @ self.array(skin["inverseBindMatrices"]).reshape(-1, 4, 4).swapaxes(1, 2)
            sets = [name[-2:] for name in primitive["attributes"] if name.startswith("JOINTS")]
            slots, weights = (
                np.hstack([self.corners(primitive, kind + each) for each in sets]) for kind in ("JOINTS", "WEIGHTS")
            )
            found.append(np.einsum("vk,vkij,vj->vi", weights, joints[slots.astype(int)], points))
        return np.concatenate(found)[:, :3].reshape(-1, 3, 3)

    def image(self, primitive):
        use = self.tree["materials"][primitive["material"]]["pbrMetallicRoughness"]["baseColorTexture"]
        image = self.tree["images"][self.tree["textures"][use["index"]]["source"]]
        data = self.fetch(image["uri"]) if "uri" in image else self.view(image["bufferView"])
        return np.asarray(Image.open(io.BytesIO(data)).convert("RGBA"))


def local_matrix(node):
    if "matrix" in node:
        return np.reshape(node["matrix"], (4, 4)).T
    x, y, z, w = (rotation := np.array(node.get("rotation", (0, 0, 0, 1)))) / np.linalg.norm(rotation)
    matrix = np.eye(4)
    matrix[:3, :3] = [
        (1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)),
        (2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)),
        (2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)),
    ]
    matrix[:3, :3] *= node.get("scale", (1, 1, 1))
    matrix[:3, 3] = node.get("translation", (0, 0, 0))
    return matrix


def times_to_try(player, clip, rng, count):
    """Keys, the moments just before them, and any others."""
    keys = player.key_times(clip)
    some = rng.choice(keys, min(count, len(keys)), replace=False)
    return [0, keys[-1], *some, *np.maximum(some - 2e-3, 0), *rng.uniform(0, keys[-1], count)]


def farthest_stray(truth, ours):
    """Both have points by time and vertex. Each of ours follows one true vertex all the way, as nearly as this."""
    truth, ours = (np.unique(np.reshape(each, (len(each), -1, 3)), axis=1) for each in (truth, ours))
    worst = 0
    for path in ours.swapaxes(0, 1):
        near = np.argsort(np.square(truth[0] - path[0]).sum(1))[:40]
        worst = max(worst, np.linalg.norm(truth[:, near] - path[:, None], axis=2).max(0).min())
    return worst
