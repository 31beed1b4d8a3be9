"""Write a decoded model as .obj and .mtl."""

from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from py13k_compressor.mesh.decode import Arrays

SIGNATURE = "# Unpacked by py13k\n"


def wavefront(name: str, parts: "list[Arrays]") -> dict[str, str]:
    """The text of each file, by its name."""
    corners = np.concatenate([triangles for _, triangles, _ in parts]).reshape(-1, 3)
    points, indices = np.unique(corners, axis=0, return_inverse=True)
    faces = iter((indices.reshape(-1, 3) + 1).tolist())
    lines = [f"mtllib {name}.mtl", *(f"v {x:.15g} {y:.15g} {z:.15g}" for x, y, z in points.tolist())]
    materials: dict[str, str] = {}
    for part, _, colours in parts:
        lines.append("o " + " ".join(part.split()).rstrip("\\"))
        current = None
        for colour in colours.tolist():
            if colour != current:
                current, material = colour, "colour_" + "".join(f"{round(channel * 255):02x}" for channel in colour)
                materials[material] = "Kd " + " ".join(f"{channel:.6f}" for channel in colour)
                lines.append(f"usemtl {material}")
            lines.append("f {} {} {}".format(*next(faces)))
    library = [f"newmtl {material}\n{colour}" for material, colour in materials.items()]
    return {f"{name}.obj": SIGNATURE + "\n".join(lines) + "\n", f"{name}.mtl": SIGNATURE + "\n".join(library) + "\n"}
