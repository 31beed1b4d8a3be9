"""Read a glTF model's animations."""

from collections.abc import Mapping
from functools import cache

import numpy as np

from py13k_compressor.mesh.read.assemble import one_line
from py13k_compressor.mesh.read.errors import LARGEST_NUMBER
from py13k_compressor.mesh.read.gltf.accessors import read_rows, row_count
from py13k_compressor.mesh.read.gltf.document import Document, Json
from py13k_compressor.model.skeleton import ROTATION, SCALE, TRANSLATION, Clip, Track, distinct_names
from py13k_compressor.problems import InputError, Origin

CHANNELS = {"translation": TRANSLATION, "rotation": ROTATION, "scale": SCALE}
INTERPOLATIONS = "LINEAR", "STEP", "CUBICSPLINE"
MOST_KEYS = 2_000_000


def read_clips(document: Document, numbers: Mapping[int, int]) -> tuple[Clip, ...]:
    """`numbers` has the place in the skeleton of each node that is in it."""
    animations = document.tree.get("animations", [])
    samplers = [each["samplers"][channel["sampler"]] for each in animations for channel in each["channels"]]
    if sum(row_count(document, each[side]) for each in samplers for side in ("input", "output")) > 2 * MOST_KEYS:
        cause = f"the model's clips have more than {MOST_KEYS:,} keys, which is the limit"
        raise InputError(Origin(document.file), cause, "Export the model again, with only the clips that you use.")
    names = distinct_names((one_line(str(each.get("name") or "")) for each in animations), "clip")
    reader = ClipReader(document, numbers)
    return tuple(map(reader.clip, names, animations))


class ClipReader:
    def __init__(self, document: Document, numbers: Mapping[int, int]) -> None:
        self.document, self.numbers = document, numbers
        self.rows = cache(self.read_rows)

    def read_rows(self, accessor: int, kind: str) -> np.ndarray:
        every = np.arange(row_count(self.document, accessor))
        rows = read_rows(self.document, accessor, every, kind, is_fraction=kind != "VEC3")
        if not len(rows) or not (np.abs(rows) <= LARGEST_NUMBER).all():
            raise self.document.error(f"a clip uses accessor {accessor}, which is empty or has an unusable number")
        return rows

    def clip(self, name: str, animation: Json) -> Clip:
        tracks, seconds, unread = [], 0.0, ""
        for channel in animation["channels"]:
            sampler, target = animation["samplers"][channel["sampler"]], channel["target"]
            times = self.rows(sampler["input"], "SCALAR")[:, 0]
            if (np.diff(times) < 0).any():
                raise self.document.error(f"the keys of clip `{name}` are out of order")
            seconds = max(seconds, float(times[-1]))
            if "node" in target:
                self.document.item("nodes", target["node"])
            if target["path"] == "pointer":
                unread = "properties, through KHR_animation_pointer"
            elif target.get("node") not in self.numbers:
                continue
            elif target["path"] in CHANNELS:
                tracks.append(self.track(name, target, sampler, times))
            elif target["path"] != "weights":
                raise self.document.error(f"clip `{name}` animates `{target['path']}`, which glTF does not define")
            elif self.changes_shape(target["node"], sampler, len(times)):
                unread = "shape keys"
        return Clip(name, seconds, tuple(tracks), unread)

    def keys(self, sampler: Json, kind: str, count: int) -> np.ndarray:
        """By key, then tangent or value, then component."""
        if (interpolation := sampler.get("interpolation", "LINEAR")) not in INTERPOLATIONS:
            raise self.document.error(f"a clip has the interpolation `{interpolation}`, which glTF does not define")
        rows, each = self.rows(sampler["output"], kind), 3 if interpolation == "CUBICSPLINE" else 1
        if len(rows) % (count * each) if kind == "SCALAR" else len(rows) != count * each:
            raise self.document.error(f"a clip has {len(rows)} values for {count} keys")
        return rows.reshape(count, each, -1)

    def track(self, clip: str, target: Json, sampler: Json, times: np.ndarray) -> Track:
        channel = CHANNELS[target["path"]]
        keys = self.keys(sampler, "VEC4" if channel == ROTATION else "VEC3", len(times))
        values, tangents = keys[:, keys.shape[1] // 2], (keys[:, 0], keys[:, 2]) if keys.shape[1] > 1 else None
        if channel == ROTATION and not values.any(1).all():
            raise self.document.error(f"clip `{clip}` has a rotation that is all zeros")
        is_stepped = sampler.get("interpolation") == "STEP"
        return Track(self.numbers[target["node"]], channel, times, values, is_stepped, tangents)

    def changes_shape(self, number: int, sampler: Json, count: int) -> bool:
        """Exporters write a track for every shape key, whether or not it moves."""
        if "mesh" not in (node := self.document.item("nodes", number)):
            return False
        keys = self.keys(sampler, "SCALAR", count).copy()
        keys[:, keys.shape[1] // 2] -= node.get("weights") or self.document.item("meshes", node["mesh"]).get(
            "weights", 0
        )
        return bool(np.abs(keys).max() > 1e-4)
