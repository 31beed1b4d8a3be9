"""From a file of packed models, of any format, to files that a modeller opens."""

import io
from typing import TYPE_CHECKING

import numpy as np
from PIL import Image, PngImagePlugin

from py13k_compressor.mesh.file.container import read_models
from py13k_compressor.mesh.file.frame import unframed
from py13k_compressor.mesh.file.wavefront import SIGNATURE, wavefront
from py13k_compressor.model.file.container import FORMAT, Unpacked, read_wholes
from py13k_compressor.model.file.glb import GENERATOR, glb
from py13k_compressor.model.shipped.corners import with_corners
from py13k_compressor.model.shipped.model import Model
from py13k_compressor.model.shipped.pose import NO_PARENT, UNMOVED
from py13k_compressor.model.skeleton import unit

if TYPE_CHECKING:
    from py13k_compressor.mesh.decode import Arrays

SIGNED_WITHIN = 200  # bytes from a file's start


def unpacked_files(data: bytes, file: str, format_: str) -> list[dict[str, bytes]]:
    """For each model, its files by name."""
    with unframed(data, file) as (version, body):
        if version == FORMAT:
            models = read_wholes(body)
        elif format_ == "glb":
            models = {name: as_whole(parts) for name, parts in read_models(body, version).items()}
        else:
            return [encoded(wavefront(name, parts)) for name, parts in read_models(body, version).items()]
        return [
            {f"{name}.glb": glb(each)} if format_ == "glb" else textured_obj(name, each)
            for name, each in models.items()
        ]


def is_unpacked(content: bytes) -> bool:
    """Each file that `unpacked_files` gives says so at its start."""
    is_binary = content.startswith((b"glTF", b"\x89PNG"))
    return GENERATOR.encode() in content[:SIGNED_WITHIN] if is_binary else content.startswith(SIGNATURE.encode())


def encoded(texts: dict[str, str]) -> dict[str, bytes]:
    return {name: text.encode("utf-8", "surrogateescape") for name, text in texts.items()}


def as_whole(parts: "list[Arrays]") -> Unpacked:
    polygons = [
        ((0, node), tuple(colour), list(map(tuple, triangle)))
        for node, (_, triangles, colours) in enumerate(parts)
        for triangle, colour in zip(triangles.tolist(), np.rint(colours * 255).tolist(), strict=True)
    ]
    names = [name for name, _, _ in parts]
    fields = 0, [(0, 0, 1, 1)], 1, [NO_PARENT] * len(names), UNMOVED * len(names), (), names
    return Unpacked(Model(with_corners(polygons), 1, 0, iter(fields).__next__, [None]), names)


def textured_obj(name: str, unpacked: Unpacked) -> dict[str, bytes]:
    """The rest pose. An .obj tints no texture, so each tint gets an image of its own."""
    model = unpacked.model
    triangles, normals = model.posed()
    lines, indices = [f"mtllib {name}.mtl"], []
    for keyword, values in ("v", triangles), ("vt", model.uvs * (1, -1) + (0, 1)), ("vn", unit(normals).round(4) + 0):
        rows, places = np.unique(values.reshape(-1, values.shape[2]), axis=0, return_inverse=True)
        lines += (" ".join([keyword, *(f"{number:.9g}" for number in row)]) for row in rows.tolist())
        indices.append(places.reshape(-1, 3) + 1)
    materials = np.repeat(range(len(model.materials)), [each.faces.stop - each.faces.start for each in model.materials])
    looks = np.column_stack([model.joints[model.skins[:, 0], 0], materials, np.rint(model.colours * 255).astype(int)])
    library, images, last = dict[str, str](), dict[str, bytes](), [-1]
    for look, corners in sorted(zip(looks.tolist(), np.dstack(indices).tolist(), strict=True)):
        node, material, *colour = look
        texture = model.materials[material].texture
        label = (f"texture{material}_" if texture else "colour_") + bytes(colour).hex()
        lines += [f"o {unpacked.names[node]}".rstrip("\\")] if node != last[0] else []
        lines += [f"usemtl {label}"] if look != last else []
        lines.append("f " + " ".join("/".join(map(str, corner)) for corner in corners))
        last = look
        if texture and label not in library:
            images[image := f"{name}.{label}.png"], has_alpha = tinted_png(texture, colour)
            library[label] = f"Kd 1 1 1\nmap_Kd {image}" + (f"\nmap_d {image}" if has_alpha else "")
        library.setdefault(label, "Kd " + " ".join(f"{channel / 255:.6f}" for channel in colour))
    mtl = [f"newmtl {label}\n{text}" for label, text in library.items()]
    texts = {f"{name}.obj": lines, f"{name}.mtl": mtl}
    return encoded({file: SIGNATURE + "\n".join(each) + "\n" for file, each in texts.items()}) | images


def tinted_png(file: bytes, colour: list[int]) -> tuple[bytes, bool]:
    """Also says whether it has alpha."""
    pixels = np.asarray(Image.open(io.BytesIO(file)))
    (notes := PngImagePlugin.PngInfo()).add_text("Software", GENERATOR)
    product = (pixels * np.array([*colour, 255][: pixels.shape[2]]) + 127) // 255
    Image.fromarray(product.astype(np.uint8)).save(written := io.BytesIO(), "PNG", pnginfo=notes)
    return written.getvalue(), pixels.shape[2] > 3
