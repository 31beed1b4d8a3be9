"""Write a decoded model as binary glTF."""

import io
import json
import struct
from collections.abc import Iterator
from typing import Any

import numpy as np
from PIL import Image

from py13k_compressor.mesh.read.gltf.accessors import COMPONENTS, WIDTHS
from py13k_compressor.mesh.read.srgb import to_linear
from py13k_compressor.model.features import NUMBERS_PER_NODE
from py13k_compressor.model.file.container import Unpacked
from py13k_compressor.model.read.clips import CHANNELS
from py13k_compressor.model.shipped.model import EARLY, Model
from py13k_compressor.model.shipped.pose import NO_PARENT
from py13k_compressor.model.skeleton import ROTATION, unit

GENERATOR = "Unpacked by py13k"
VERTICES, INDICES = 34962, 34963
NEAREST, LINEAR, LINEAR_MIPMAP_LINEAR = 9728, 9729, 9987
WIDEST_TURN = 0.04  # radians of a quaternion, between keys: glTF blends them along the arc, and the decoder straight

Json = dict[str, Any]


class Glb:
    def __init__(self) -> None:
        self.tree: Json = {"asset": {"generator": GENERATOR, "version": "2.0"}, "scene": 0}
        self.data = bytearray()

    def add(self, kind: str, item: Json) -> int:
        self.tree.setdefault(kind, []).append(item)
        return len(self.tree[kind]) - 1

    def view(self, data: bytes, **fields: int) -> int:
        number = self.add("bufferViews", {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(data), **fields})
        self.data += data + bytes(-len(data) % 4)
        return number

    def accessor(self, rows: np.ndarray, component: str = "<f4", *, has_bounds: bool = False, **view: int) -> int:
        rows = rows.reshape(len(rows), -1).astype(component)
        item: Json = {"bufferView": self.view(rows.tobytes(), **view), "count": len(rows)}
        item["componentType"] = next(code for code, name in COMPONENTS.items() if name == component)
        item["type"] = next(name for name, width in WIDTHS.items() if width == rows.shape[1])
        return self.add(
            "accessors", item | ({"min": rows.min(0).tolist(), "max": rows.max(0).tolist()} if has_bounds else {})
        )

    def content(self) -> bytes:
        text = json.dumps(
            self.tree | {"buffers": [{"byteLength": len(self.data)}]}, separators=(",", ":"), allow_nan=False
        ).encode()
        text += b" " * (-len(text) % 4)
        chunks = (
            struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self.data), b"BIN") + self.data
        )
        return struct.pack("<4s2I", b"glTF", 2, 12 + len(chunks)) + chunks


def glb(unpacked: Unpacked) -> bytes:
    """A rigid model has a mesh on each node. Any other has one skinned mesh."""
    model, file = unpacked.model, Glb()
    roots = write_nodes(file, unpacked)
    materials = write_materials(file, model)
    owners = model.joints[model.skins, 0]
    if model.joints.shape[1] == 1 and not np.ptp(owners, axis=1).any():
        for node in np.unique(owners).tolist():
            file.tree["nodes"][node]["mesh"] = write_mesh(file, model, materials, owners[:, 0] == node, node)
    else:
        roots = [file.add("nodes", {"children": roots})] if roots[1:] else roots
        matrices = file.accessor(model.unbind.transpose(0, 2, 1).round(12))
        skin = file.add("skins", {"joints": list(range(len(model.parents))), "inverseBindMatrices": matrices})
        roots.append(
            file.add("nodes", {"mesh": write_mesh(file, model, materials, materials >= 0, None), "skin": skin})
        )
    file.add("scenes", {"nodes": roots})
    for name in model.clips:
        write_clip(file, model, name)
    return file.content()


def transforms_at(model: Model, clip: str, times: np.ndarray, node: int) -> np.ndarray:
    first = node * NUMBERS_PER_NODE
    transforms = np.tile(model.bind[first : first + NUMBERS_PER_NODE], (len(times), 1))
    for slot, keys, values in model.curves[clip]:
        if slot // NUMBERS_PER_NODE == node:
            transforms[:, slot - first] += np.interp(times, keys, values)
    transforms[:, ROTATION] = unit(transforms[:, ROTATION])
    return transforms


def write_nodes(file: Glb, unpacked: Unpacked) -> list[int]:
    """Gives the roots."""
    roots: list[int] = []
    for node, (name, parent) in enumerate(zip(unpacked.names, unpacked.model.parents, strict=True)):
        (transform,) = transforms_at(unpacked.model, "", np.zeros(1), node)
        file.add("nodes", {"name": name} | {path: transform[channel].tolist() for path, channel in CHANNELS.items()})
        (roots if parent == NO_PARENT else file.tree["nodes"][parent].setdefault("children", [])).append(node)
    return roots


def write_materials(file: Glb, model: Model) -> np.ndarray:
    """Gives each face's."""
    numbers = np.zeros(len(model.triangles), np.int64)
    for material in model.materials:
        surface, more = dict[str, Any](metallicFactor=0), {}
        if content := material.texture:
            image = Image.open(io.BytesIO(content))
            if image.format != "JPEG":
                image.save(written := io.BytesIO(), "PNG")
                content = written.getvalue()
            kind = "image/jpeg" if image.format == "JPEG" else "image/png"
            source = file.add("images", {"bufferView": file.view(content), "mimeType": kind})
            filters = {"magFilter": LINEAR if material.is_filtered else NEAREST, "minFilter": LINEAR_MIPMAP_LINEAR}
            surface["baseColorTexture"] = {
                "index": file.add("textures", {"source": source, "sampler": file.add("samplers", filters)})
            }
            if image.mode == "RGBA":
                more["alphaMode"] = "MASK" if np.isin(np.asarray(image)[..., 3], (0, 255)).all() else "BLEND"
        colours, places = np.unique(
            np.rint(model.colours[material.faces] * 255).astype(int), axis=0, return_inverse=True
        )
        items = (
            {"pbrMetallicRoughness": surface | {"baseColorFactor": [*each, 1]}} for each in to_linear(colours).tolist()
        )
        numbers[material.faces] = np.array(
            [file.add("materials", each | more | {"doubleSided": True}) for each in items]
        )[places.ravel()]
    return numbers


def write_mesh(file: Glb, model: Model, materials: np.ndarray, chosen: np.ndarray, node: int | None) -> int:
    """In the node's own space, or with none in the bind pose."""
    matrix, primitives = np.eye(4) if node is None else model.unbind[node], []
    faces = np.flatnonzero(chosen)
    faces = faces[np.argsort(materials[faces], kind="stable")]
    for group in np.split(faces, np.flatnonzero(np.diff(materials[faces])) + 1):
        material = int(materials[group[0]])
        points, normals = (
            model.triangles[group] @ matrix[:3, :3].T + matrix[:3, 3],
            model.normals[group] @ np.linalg.inv(matrix[:3, :3]),
        )
        corners = np.dstack([points, unit(normals), model.uvs[group], model.skins[group]])
        corners = corners[:, ::-1] if np.linalg.det(matrix) < 0 else corners
        rows, indices = np.unique(corners.reshape(-1, corners.shape[2]), axis=0, return_inverse=True)
        attributes = {"POSITION": file.accessor(rows[:, :3], has_bounds=True, target=VERTICES)}
        attributes["NORMAL"] = file.accessor(rows[:, 3:6], target=VERTICES)
        if "baseColorTexture" in file.tree["materials"][material]["pbrMetallicRoughness"]:
            attributes["TEXCOORD_0"] = file.accessor(rows[:, 6:8], target=VERTICES)
        if node is None:
            attributes |= influences(file, model, rows[:, 8].astype(int))
        primitives.append(
            {
                "attributes": attributes,
                "indices": file.accessor(indices.ravel(), "<u4", target=INDICES),
                "material": material,
            }
        )
    return file.add("meshes", {"primitives": primitives})


def influences(file: Glb, model: Model, skins: np.ndarray) -> Iterator[tuple[str, int]]:
    padding = (0, 0), (0, -model.joints.shape[1] % 4)
    joints, weights = np.pad(model.joints[skins], padding), np.pad(model.weights[skins, :, 0, 0], padding)
    for number, first in enumerate(range(0, joints.shape[1], 4)):
        yield f"JOINTS_{number}", file.accessor(joints[:, first : first + 4], "<u2", target=VERTICES)
        yield f"WEIGHTS_{number}", file.accessor(weights[:, first : first + 4], target=VERTICES)


def write_clip(file: Glb, model: Model, name: str) -> None:
    """What the rest pose changes gets a track too, since the clip may leave it as it was bound."""
    paths = [path for path, channel in CHANNELS.items() for _ in range(channel.start, channel.stop)]
    seconds = model.clips[name]
    instant = max(EARLY / 2, 2 * float(np.spacing(np.float32(seconds))))  # for a jump: glTF has no two keys at one time
    keys: dict[tuple[int, str], list[np.ndarray]] = {} if model.curves[name] else {(0, "translation"): []}
    for slot, times, _ in model.curves[name] + model.curves[""]:
        node, at = divmod(slot, NUMBERS_PER_NODE)
        jumps, bends = times[1:][np.diff(times) == 0], times[times < seconds - 2 * EARLY]
        keys.setdefault((node, paths[at]), []).extend([bends, jumps, jumps - instant])
    samplers, channels = list[Json](), list[Json]()
    for (node, path), found in sorted(keys.items()):
        times = np.unique(np.concatenate([[0, seconds], *found]).clip(0, seconds))
        if path == "rotation" and len(times) > 1:
            chords = np.linalg.norm(np.diff(transforms_at(model, name, times, node)[:, ROTATION], axis=0), axis=1)
            counts = np.where(np.diff(times) > 2 * instant, chords // WIDEST_TURN + 1, 1)
            times = np.interp(np.arange(counts.sum() + 1), np.append(0, counts.cumsum()), times)
        times = times[np.unique(times.astype("f4"), return_index=True)[1]]
        values = transforms_at(model, name, times + 1e-9, node)[:, CHANNELS[path]]
        channels.append({"sampler": len(samplers), "target": {"node": node, "path": path}})
        samplers.append({"input": file.accessor(times, has_bounds=True), "output": file.accessor(values)})
    file.add("animations", {"name": name, "channels": channels, "samplers": samplers})
