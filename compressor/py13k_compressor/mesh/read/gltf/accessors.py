"""Numbers from a glTF model's accessors."""

import numpy as np

from py13k_compressor.mesh.read.errors import check_indices
from py13k_compressor.mesh.read.gltf.document import Document, Json
from py13k_compressor.mesh.read.gltf.extensions import check_geometry

COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}


def row_count(document: Document, number: int) -> int:
    count = document.item("accessors", number)["count"]
    if type(count) is not int or count < 0:
        raise document.error(f"accessor {number} has a count of {count}")
    return count


def read_rows(document: Document, number: int, rows: np.ndarray, *types: str, is_fraction: bool = False) -> np.ndarray:
    """Those rows of an accessor that is of one of `types`, as floats. `is_fraction` is for what is always normalised.

    Only the rows that are asked for are touched: many primitives can share one long accessor, and one that is all
    zeros takes no room in the file, whatever its count.
    """
    accessor, count = document.item("accessors", number), row_count(document, number)
    check_geometry(accessor, document.file)
    if accessor["type"] not in types:
        raise document.error(f"accessor {number} holds {accessor['type']}, where {' or '.join(types)} is needed")
    check_indices(rows, count, document.file)
    component, width = np.dtype(COMPONENTS[accessor["componentType"]]), WIDTHS[accessor["type"]]
    values = np.zeros((len(rows), width))
    if "bufferView" in accessor:
        values[:] = stored(document, accessor, component, (count, width))[rows]
    if (sparse := accessor.get("sparse")) and sparse["count"]:
        kind = np.dtype(COMPONENTS[sparse["indices"]["componentType"]])
        changed = stored(document, sparse["indices"], kind, (sparse["count"], 1))[:, 0]
        if number not in document.checked_sparse and (changed[1:] <= changed[:-1]).any():
            raise document.error(f"the sparse indices of accessor {number} are out of order")
        document.checked_sparse.add(number)
        places = np.minimum(np.searchsorted(changed, rows.astype(kind)), len(changed) - 1)
        found = changed[places] == rows
        values[found] = stored(document, sparse["values"], component, (len(changed), width))[places[found]]
    if component.kind != "f" and (is_fraction or accessor.get("normalized")):
        return np.asarray(np.maximum(values / np.iinfo(component).max, -1))
    return values


def stored(document: Document, place: Json, component: np.dtype, shape: tuple[int, int]) -> np.ndarray:
    """The numbers at a `bufferView` and `byteOffset`, not copied."""
    view, data = document.item("bufferViews", place["bufferView"]), document.view(place["bufferView"])
    check_geometry(view, document.file)
    offset, size = place.get("byteOffset", 0), shape[1] * component.itemsize
    stride = view.get("byteStride") or size
    if offset < 0 or stride < size or offset + (shape[0] - 1) * stride + size > len(data):
        raise document.error(f"an accessor does not fit in buffer view {place['bufferView']}")
    return np.ndarray(shape, component, data, offset, (stride, component.itemsize))
