"""Read a glTF model with its textures, normals, nodes, skins and clips."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from py13k_compressor.mesh.read.assemble import assemble
from py13k_compressor.mesh.read.colours import with_gaps_filled
from py13k_compressor.mesh.read.errors import expecting
from py13k_compressor.mesh.read.gltf import with_faces
from py13k_compressor.mesh.read.gltf.document import Document, open_document
from py13k_compressor.mesh.read.gltf.materials import Look, Paint, lacks_uvs, load_pixels
from py13k_compressor.mesh.read.gltf.primitives import Faces, Meshes
from py13k_compressor.mesh.read.gltf.scene import Placement, Scene
from py13k_compressor.mesh.read.gltf.transforms import determinants, product, transformed
from py13k_compressor.mesh.read.srgb import to_srgb
from py13k_compressor.mesh.read.texture import Bitmap, Wrap
from py13k_compressor.model.read.nodes import Rig, growing_nodes, read_rig
from py13k_compressor.model.source import UNTEXTURED, Image, Source, is_filtered_by_default
from py13k_compressor.problems import InputError, Origin, Problem
from py13k_compressor.text import Reader

MOST_INFLUENCES = 16
WHITE = Bitmap(np.full((1, 1, 4), 255, np.uint8), b"")


@dataclass(frozen=True)
class Piece:
    """A primitive in the bind pose. `corners` has the points, normals, coordinates, joints and weights."""

    part: int
    material: int
    colours: np.ndarray
    corners: tuple[np.ndarray, ...]


def read_gltf(data: bytes, file: str, read: Reader) -> tuple[Source, tuple[Problem, ...]]:
    with expecting("glTF", file):
        document = open_document(data, file, read)
        scene, meshes, images = Scene(document), Meshes(document, is_whole=True), Images(document)
        nodes = with_faces(scene.placements(growing_nodes(scene)), meshes)
        shown = [(part, faces) for part, node in enumerate(nodes) for faces in meshes.faces(node.mesh, node.weights)]
        rig = read_rig(scene, [(nodes[part], faces) for part, faces in shown])
        matrices, width = rig.skeleton.bind_matrices(), max(4 * len(faces.influences) or 1 for _, faces in shown)
        if width > MOST_INFLUENCES:
            cause = f"a vertex has more than {MOST_INFLUENCES} joints, which is the limit"
            raise InputError(Origin(file), cause, "Export the model again, with fewer bone influences.")
        pieces = [
            Piece(
                part,
                images.number(faces.paint),
                np.tile(to_srgb(faces.paint.tint), (nodes[part].copies, 1)),
                placed(faces, nodes[part], scene, rig, matrices, width),
            )
            for part, faces in shown
        ]
    triangles, normals, uvs, joints, weights = map(np.concatenate, zip(*(p.corners for p in pieces), strict=True))
    counts, colours = [len(each.colours) for each in pieces], np.concatenate([each.colours for each in pieces])
    parts, materials = np.repeat([(each.part, each.material) for each in pieces], counts, 0).T
    names = [node.name for node in nodes]
    mesh = assemble(file, names, triangles.reshape(-1, 3), np.full(len(parts), 3), colours, parts)
    source = Source(mesh, tuple(images.found), materials, uvs, normals, rig.skeleton, joints, weights)
    return source, (*scene.warnings.values(), *dict.fromkeys(images.warnings))


def placed(
    faces: Faces, node: Placement, scene: Scene, rig: Rig, bind: np.ndarray, width: int
) -> tuple[np.ndarray, ...]:
    """The corners of one instance after another. Mirrored ones are turned to face outward again."""
    count = len(faces.triangles)
    joints, weights = np.zeros((3 * count, width), np.int64), np.zeros((3 * count, width))
    if node.skin is not None and faces.influences:
        matrix, places = rig.skins[node.skin]
        slots, shares = scene.weighted(node.skin, faces.influences)
        if not ((shares >= 0) & (shares < np.inf)).all():
            raise scene.document.error(f"skin {node.skin} has a weight that is negative, or not a number")
        joints[:, : slots.shape[1]], weights[:, : slots.shape[1]] = places[slots], shares / shares.cumsum(1)[:, -1:]
        matrices = matrix[None]
    else:
        joints[:, 0], weights[:, 0] = rig.numbers[node.node], 1
        matrices = scene.instances(node, bind[rig.numbers[node.node]])

    signs = np.where(determinants(matrices) < 0, -1, 1)[:, None, None, None]
    cofactors = np.cross(matrices[:, [1, 2, 0], :3], matrices[:, [2, 0, 1], :3])[:, None, None]
    given = np.zeros_like(faces.triangles) if faces.normals is None else faces.normals
    normals = product(cofactors, given[..., None])[..., 0] * signs
    uvs = np.zeros((3 * count, 2)) if faces.paint.uv is None else with_gaps_filled(faces.paint.uv, np.full(count, 3))[0]
    arrays = [transformed(faces.triangles, matrices[:, None, None]), np.nan_to_num(normals, posinf=0, neginf=0)]
    arrays += [each.reshape(1, count, 3, -1) for each in (uvs, joints, weights)]
    return tuple(np.where(signs < 0, each[:, :, ::-1], each).reshape(-1, 3, each.shape[-1]) for each in arrays)


class Images:
    """Each image once for each way that the materials show it."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.found: list[Image] = []
        self.numbers: dict[object, int] = {}
        self.warnings: list[Problem] = []
        self.load = cache(lambda sources, extensions: load_pixels(sources, extensions, document))

    def number(self, paint: Paint) -> int:
        """What is translucent and has no texture gets one white pixel, for its alpha."""
        bitmap, wraps, look = WHITE, (Wrap.REPEAT, Wrap.REPEAT), paint.look
        if look.alpha_mode not in ("MASK", "BLEND"):
            look = Look(is_filtered=look.is_filtered)
        if paint.image and paint.uv is None:
            self.warnings.append(lacks_uvs(self.document.file))
        elif paint.image:
            if isinstance(loaded := self.load(*paint.image[:2]), Problem):
                self.warnings.append(loaded)
            else:
                bitmap, wraps = loaded, (paint.image.wrap_u, paint.image.wrap_v)
        if bitmap is WHITE and not (look.alpha_mode == "BLEND" and look.opacity < 1):
            return UNTEXTURED
        if (key := (bitmap.file, wraps, look)) not in self.numbers:
            self.numbers[key] = len(self.found)
            pixels = with_alpha(bitmap.pixels, look)
            is_filtered = is_filtered_by_default(pixels) if look.is_filtered is None else look.is_filtered
            self.found.append(Image(pixels, wraps, is_filtered, bitmap.file if pixels[..., 3].min() == 255 else b""))
        return self.numbers[key]


def with_alpha(pixels: np.ndarray, look: Look) -> np.ndarray:
    levels = np.arange(256) * np.clip(np.nan_to_num(look.opacity, nan=1), 0, 1)
    if look.alpha_mode != "BLEND":
        levels = np.where((levels >= look.cutoff * 255) | (look.alpha_mode == "OPAQUE"), 255, 0)
    return np.dstack([pixels[..., :3], np.rint(levels).astype(np.uint8)[pixels[..., 3]]])
