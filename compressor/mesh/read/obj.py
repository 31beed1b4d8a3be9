"""Read a Wavefront .obj model."""

import posixpath
import re
from dataclasses import dataclass

import numpy as np

from compressor.mesh.model import Colour, Model, Point
from compressor.mesh.read.mtl import DEFAULT_COLOUR, Materials
from compressor.mesh.read.statements import Statement, statements, to_colour
from compressor.mesh.read.triangulate import triangulate
from compressor.problems import InputError, Origin, Problem
from compressor.text import Reader

CORNER = re.compile(r"([+-]?[0-9]{1,18})(/[+-]?[0-9]*){0,2}")
KEYWORD = re.compile(r"[a-z_][a-z_0-9]*")


@dataclass(frozen=True)
class Vertex:
    point: Point
    colour: tuple[float, ...] | None


@dataclass(frozen=True)
class Polygon:
    """A face as written. It may name vertices and materials that come later in the file."""

    statement: Statement
    vertices_before: int
    usemtl: Statement | None


def read_obj(data: bytes, file: str, read: Reader) -> tuple[Model, tuple[Problem, ...]]:
    """The model, with a part for each object or group, and any warnings. `read` fetches its .mtl files."""
    materials = Materials(read)
    vertices: list[Vertex] = []
    parts: dict[tuple[str, str], list[Polygon]] = {}
    object_name, group_name, usemtl = "", "", None
    for statement in statements(data, file):
        match statement.keyword:
            case "v":
                vertices.append(read_vertex(statement))
            case "f":
                parts.setdefault((object_name, group_name), []).append(Polygon(statement, len(vertices), usemtl))
            case "o":
                object_name, group_name = statement.name, ""
            case "g":
                group_name = "" if statement.name == "default" else statement.name  # the format's word for "none"
            case "usemtl":
                usemtl = statement
            case "mtllib":
                materials.load(statement)
            case keyword if not KEYWORD.fullmatch(keyword):
                # Skipping a damaged vertex would shift every later index.
                raise statement.error("this is not a line of an .obj file", "Export the model again, as .obj.")

    stem = posixpath.splitext(posixpath.basename(file))[0]
    groups = []
    for (object_name, group_name), polygons in parts.items():
        faces = tuple(face for polygon in polygons for face in read_faces(polygon, vertices, materials))
        if faces:
            groups.append((group_name or object_name or stem, faces))
    if not groups:
        raise InputError(Origin(file), "the model has no faces", "Export it again as .obj, with its mesh selected.")
    triangles = np.array([corners for _, faces in groups for corners, _ in faces], np.float64)
    colours = np.array([colour for _, faces in groups for _, colour in faces], np.uint8)
    owners = np.repeat(np.arange(len(groups)), [len(faces) for _, faces in groups])
    return Model(file, tuple(name for name, _ in groups), triangles, colours, owners), tuple(materials.warnings)


def read_vertex(statement: Statement) -> Vertex:
    numbers = statement.numbers()
    if len(numbers) < 3:
        raise statement.error(f"a vertex needs three numbers, but this has {len(numbers)}")
    x, y, z = numbers[:3]
    if len(numbers) < 6:
        return Vertex((x, y, z), None)
    scale = 255 if max(numbers[3:6]) >= 2 else 1  # scanners write colours as bytes
    return Vertex((x, y, z), tuple(channel / scale for channel in numbers[3:6]))


def read_faces(polygon: Polygon, vertices: list[Vertex], materials: Materials) -> list[tuple[list[Point], Colour]]:
    corners = [look_up(word, polygon, vertices) for word in polygon.statement.words]
    points = [corner.point for corner in corners]
    triangles = triangulate(points)
    colour = face_colour(corners, polygon, materials)
    return [([points[a], points[b], points[c]], colour) for a, b, c in triangles]


def look_up(word: str, polygon: Polygon, vertices: list[Vertex]) -> Vertex:
    """`7`, `7/2`, `7//3` and `7/2/3` all name vertex 7, and `-1` names the latest."""
    advice = "Export the model again, or remove this face."
    corner = CORNER.fullmatch(word)
    if not corner:
        raise polygon.statement.error(f"`{word}` is not a vertex number", advice)
    index = int(corner[1])
    if index == 0:
        raise polygon.statement.error("face uses vertex 0, but vertices are counted from 1", advice)
    if index > len(vertices):
        raise polygon.statement.error(f"face uses vertex {index}, but the file has only {len(vertices)}", advice)
    if -index > polygon.vertices_before:
        cause = f"face uses vertex {index}, but only {polygon.vertices_before} come before it"
        raise polygon.statement.error(cause, advice)
    return vertices[index - 1 if index > 0 else polygon.vertices_before + index]


def face_colour(corners: list[Vertex], polygon: Polygon, materials: Materials) -> Colour:
    """The mean of the vertex colours, unless they are missing or the plain white of an unpainted mesh."""
    painted = [corner.colour for corner in corners if corner.colour]
    if painted and len(painted) == len(corners):
        colour = to_colour([sum(round(255 * value) for value in c) / len(c) / 255 for c in zip(*painted, strict=True)])
        if colour != (255, 255, 255) or not polygon.usemtl:
            return colour
    return materials.colour(polygon.usemtl) if polygon.usemtl else DEFAULT_COLOUR
