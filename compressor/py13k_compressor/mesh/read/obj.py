"""Read a Wavefront .obj model."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from py13k_compressor.mesh.mesh import Mesh
from py13k_compressor.mesh.read.assemble import assemble_traced
from py13k_compressor.mesh.read.colours import as_fractions, paint_from_vertices, tinted, to_bytes, with_gaps_filled
from py13k_compressor.mesh.read.errors import check_count, no_faces
from py13k_compressor.mesh.read.mtl import Mapping, Material, Materials, read_mapping
from py13k_compressor.mesh.read.obj_faces import Corners, count_triangles, read_corners
from py13k_compressor.mesh.read.statements import Statement, statements, table
from py13k_compressor.mesh.read.texture import Bitmap, Texture, Wrap
from py13k_compressor.problems import Problem
from py13k_compressor.text import Reader, decode_text

KEYWORD = re.compile(r"[a-z_][a-z_0-9]*")
NOT_READ = {"surf": "free-form surfaces", "call": "files that it calls"}


@dataclass
class Contents:
    """A file's lines, sorted by kind. A face may name vertices and materials that come later in the file."""

    vertices: list[Statement] = field(default_factory=list)
    uvs: list[Statement] = field(default_factory=list)
    normals: list[Statement] = field(default_factory=list)
    faces: list[Statement] = field(default_factory=list)
    parts: dict[tuple[str, str], int] = field(default_factory=dict)  # numbered, by object and group
    usemtls: list[Statement] = field(default_factory=list)
    part_of_face: list[int] = field(default_factory=list)
    usemtl_of_face: list[int] = field(default_factory=list)  # counted from 1, with 0 for none
    smoothing_of_face: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Mapped:
    """The faces that one image covers, and where in it their corners lie, with v pointing up."""

    material: Material
    bitmap: Bitmap
    wrap: Wrap
    faces: np.ndarray
    uvs: np.ndarray

    def face_colours(self, sizes: np.ndarray) -> np.ndarray:
        return Texture(self.bitmap.pixels[::-1], self.wrap, self.wrap).face_colours(self.uvs, sizes[self.faces])


@dataclass(frozen=True)
class ObjFile:
    """`kept` says which faces are polygons. `indices` has the vertices of those, and `kd` a colour for every face."""

    file: str
    contents: Contents
    materials: Materials
    corners: Corners
    points: np.ndarray
    vertex_colours: np.ndarray
    kept: np.ndarray
    indices: np.ndarray
    kd: np.ndarray
    mapped: list[Mapped]

    def painted(self, colours: np.ndarray) -> np.ndarray:
        """Puts vertex colours into those of the polygons, and says which polygons have them."""
        if np.isnan(self.vertex_colours).all():
            return np.full(len(colours), False)
        sizes = self.corners.sizes[self.kept]
        filled, is_known = with_gaps_filled(np.clip(self.vertex_colours[self.indices], 0, 1), sizes)
        corner_colours = to_bytes(filled)
        is_white = np.logical_and.reduceat((corner_colours == 255).all(1), np.cumsum(sizes) - sizes)
        painted = is_known & ~(is_white & self.has_material_under_white(is_known & ~is_white))
        paint_from_vertices(colours, corner_colours, sizes, painted)
        return np.asarray(painted)

    def has_material_under_white(self, is_coloured: np.ndarray) -> np.ndarray:
        """The polygons for which white would mean unpainted, given those that have other vertex colours."""
        kinds = np.column_stack([self.contents.part_of_face, self.kd])[self.kept]
        groups = np.unique(kinds, axis=0, return_inverse=True)[1].ravel()
        is_bare = (np.array(self.contents.usemtl_of_face)[self.kept] > 0) & ~np.isin(groups, groups[is_coloured])
        return np.asarray(np.any([is_bare, *(each.faces[self.kept] for each in self.mapped)], 0))

    def assembled(self, colours: np.ndarray) -> tuple[Mesh, np.ndarray]:
        names = [group_name or object_name for object_name, group_name in self.contents.parts]
        sizes, parts = self.corners.sizes[self.kept], np.array(self.contents.part_of_face)[self.kept]
        return assemble_traced(self.file, names, self.points[self.indices], sizes, colours, parts)

    @property
    def warnings(self) -> tuple[Problem, ...]:
        return tuple(dict.fromkeys(self.materials.warnings))


def read_obj(data: bytes, file: str, read: Reader) -> tuple[Mesh, tuple[Problem, ...]]:
    """The model, with a part for each object or group, and any warnings. `read` fetches its .mtl files."""
    obj = open_obj(data, file, read)
    colours = obj.kd.copy()
    for each in obj.mapped:
        colours[each.faces] = with_kd(each.face_colours(obj.corners.sizes), colours[each.faces])
    obj.painted(colours := colours[obj.kept])
    return obj.assembled(colours)[0], obj.warnings


def open_obj(data: bytes, file: str, read: Reader) -> ObjFile:
    check_count(count_triangles(data), file)
    materials = Materials(read)
    contents = sort_lines(data, file, materials)
    points, vertex_colours = read_vertices(contents.vertices)
    corners = read_corners(contents.faces)
    indices = corners.look_up(corners.vertices, contents.vertices, np.full(len(corners.vertices), True), "vertex")
    kept = corners.sizes >= 3
    if not kept.any():
        raise no_faces(file)
    used, which = np.unique(contents.usemtl_of_face, return_inverse=True)
    found = [materials.find(contents.usemtls[number - 1]) if number else Material() for number in used]
    kd = np.array([materials.colour(material) for material in found])[which]
    mapped = list(mapped_faces(contents, corners, materials, found, which))
    indices = indices[np.repeat(kept, corners.sizes)]
    return ObjFile(file, contents, materials, corners, points, vertex_colours, kept, indices, kd, mapped)


def sort_lines(data: bytes, file: str, materials: Materials) -> Contents:
    contents = Contents()
    object_name, group_name, smoothing, statement = "", "", "off", None
    for statement in statements(data, file):
        match statement.keyword:
            case "f" | "fo":  # the second is the format's older word
                contents.faces.append(statement)
                contents.part_of_face.append(contents.parts.setdefault((object_name, group_name), len(contents.parts)))
                contents.usemtl_of_face.append(len(contents.usemtls))
                contents.smoothing_of_face.append(smoothing)
            case "s":
                smoothing = statement.name.lower()
            case "vn":
                contents.normals.append(statement)
            case "v":
                contents.vertices.append(statement)
            case "vt":
                contents.uvs.append(statement)
            case "o":
                object_name, group_name = statement.name, ""
            case "g":
                group_name = "" if statement.name.lower() == "default" else statement.name  # the format's "none"
            case "usemtl":
                contents.usemtls.append(statement)
            case "mtllib":
                materials.load(statement)
            case keyword if keyword in NOT_READ:
                advice = "Export the model again, as polygons in one file."
                raise statement.error(f"{NOT_READ[keyword]} are not read", advice)
            case keyword if not KEYWORD.fullmatch(keyword):
                # Skipping a damaged vertex would shift every later index.
                raise statement.error("this is not a line of an .obj file", "Export the model again, as .obj.")
    # With a line end after it, the face is whole, and merely has no area.
    if statement and statement.keyword == "f" and len(statement.words) < 3 and is_last_line(statement, data):
        cause = "the file is cut short: it ends in an unfinished face"
        raise statement.error(cause, "Export or copy the model again, or remove this face.")
    return contents


def is_last_line(statement: Statement, data: bytes) -> bool:
    return statement.line > decode_text(data, statement.file).count("\n")


def read_vertices(vertices: list[Statement]) -> tuple[np.ndarray, np.ndarray]:
    """Each vertex's point, and its colour from 0 to 1 or else NaN."""
    numbers = table(vertices, 6, finite=3)
    for at in np.flatnonzero(np.isnan(numbers[:, 2]))[:1]:
        raise vertices[at].error(f"a vertex needs three numbers, but this has {len(vertices[at].words)}")
    colours = np.where(np.isfinite(numbers[:, 3:]).all(1)[:, None], numbers[:, 3:], np.nan)
    return numbers[:, :3], as_fractions(colours)


def mapped_faces(
    contents: Contents, corners: Corners, materials: Materials, found: list[Material], which: np.ndarray
) -> Iterator[Mapped]:
    """`which` has each face's place in `found`."""
    # Materials that share an image are sampled together, so that they share its shades.
    users: dict[Mapping, list[int]] = {}
    for number, material in enumerate(found):
        if material.map_kd:
            users.setdefault(read_mapping(material.map_kd), []).append(number)
    places = None
    for mapping, numbers in users.items():
        map_kd = found[numbers[0]].map_kd
        if not map_kd or not (bitmap := materials.bitmap(map_kd)):
            continue
        faces = np.isin(which, numbers) & (corners.sizes >= 3)
        unmapped = np.repeat(np.arange(len(faces)), corners.sizes)[corners.uvs == 0]
        for face in unmapped[faces[unmapped]][:1]:
            cause = f"faces like this have no texture coordinates, so they have `Kd` in place of {mapping.image}"
            materials.warnings.append(contents.faces[face].problem(cause, "Export the model again, with its UVs."))
        faces[unmapped] = False
        if faces.any():
            places = read_uvs(contents.uvs) if places is None else places
            indices = corners.look_up(corners.uvs, contents.uvs, np.repeat(faces, corners.sizes), "texture coordinate")
            uvs = places[indices] * mapping.scale + mapping.offset
            yield Mapped(found[numbers[0]], bitmap, mapping.wrap, faces, uvs)


def read_uvs(uvs: list[Statement]) -> np.ndarray:
    """`v` may be left out."""
    places = table(uvs, 2, finite=0)
    places[[len(uv.words) == 1 for uv in uvs], 1] = 0
    return places


def with_kd(sampled: np.ndarray, kd: np.ndarray) -> np.ndarray:
    """A texture replaces `Kd`, which exporters fill with a placeholder: Blender writes 0.8 or nothing, and Maya 0.

    The exception is a coloured `Kd` over an image of greys, which is meant to tint it.
    """
    return tinted(sampled, tints(sampled, kd))


def tints(sampled: np.ndarray, kd: np.ndarray) -> np.ndarray:
    is_tint = (np.ptp(kd, axis=1) > 0) & (not np.ptp(sampled, axis=1).any())
    return np.where(is_tint[:, None], kd, 255)
