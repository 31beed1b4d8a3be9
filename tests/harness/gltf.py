"""Write small glTF models."""

import json

import numpy as np

from tests.harness.models import cube, read_files

COMPONENTS = {"i1": 5120, "u1": 5121, "i2": 5122, "u2": 5123, "u4": 5125, "f4": 5126}
TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
CORNERS = cube().reshape(-1, 3)


class Gltf:
    def __init__(self, **tree):
        self.data = b""
        self.tree = {"asset": {"version": "2.0"}, "accessors": [], "bufferViews": [], "meshes": []} | tree

    def view(self, rows, component="f4", **fields):
        data = np.array(rows, "<" + component).tobytes()
        self.tree["bufferViews"].append({"buffer": 0, "byteOffset": len(self.data), "byteLength": len(data), **fields})
        self.data += data
        return len(self.tree["bufferViews"]) - 1

    def accessor(self, rows, component="f4", **fields):
        """A field that is None is left out."""
        shape = {"count": len(rows), "type": TYPES[np.size(rows[0])], "componentType": COMPONENTS[component]}
        fields = {"bufferView": self.view(rows, component), **shape, **fields}
        self.tree["accessors"].append({key: value for key, value in fields.items() if value is not None})
        return len(self.tree["accessors"]) - 1

    def same(self, row, component="f4", **fields):
        """An accessor that has one value for every corner of the cube."""
        return self.accessor([row] * len(CORNERS), component, **fields)

    def showing(self, attributes=(), *nodes, mesh=(), **primitive):
        """Adds a mesh, which is a cube unless it is given a POSITION. With no `nodes`, one node shows it."""
        attributes = {"POSITION": self.accessor(CORNERS), **dict(attributes)}
        self.tree["meshes"].append({"primitives": [{"attributes": attributes, **primitive}], **dict(mesh)})
        self.tree.setdefault("nodes", []).extend(nodes or [{"mesh": len(self.tree["meshes"]) - 1}])
        return self

    def files(self):
        buffers = [{"uri": "the%20data.bin", "byteLength": len(self.data)}, *self.tree.get("buffers", [])]
        return {"a.gltf": json.dumps(self.tree | {"buffers": buffers}), "the data.bin": self.data}

    def model(self, **files):
        model, warnings = read_files(self.files() | files)
        assert warnings == ()
        return model
