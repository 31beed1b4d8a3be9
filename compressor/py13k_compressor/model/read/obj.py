"""Read an .obj model with its textures, and its normals or smoothing groups."""

from dataclasses import replace

import numpy as np
from PIL import Image as Pillow

from py13k_compressor.mesh.read.colours import with_gaps_filled
from py13k_compressor.mesh.read.obj import Mapped, ObjFile, open_obj, tints
from py13k_compressor.mesh.read.statements import table
from py13k_compressor.model.smoothing import BY_ANGLE, shared_normals
from py13k_compressor.model.source import UNTEXTURED, Image, Source, is_filtered_by_default, rigid
from py13k_compressor.problems import Problem
from py13k_compressor.text import Reader

UNSMOOTHED = "off", "0", ""


def read_obj(data: bytes, file: str, read: Reader) -> tuple[Source, tuple[Problem, ...]]:
    obj = open_obj(data, file, read)
    sizes, colours = obj.corners.sizes, obj.kd.copy()
    materials, uvs = np.full(len(sizes), UNTEXTURED), np.zeros((sizes.sum(), 2))
    for number, each in enumerate(obj.mapped):
        colours[each.faces] = tints(each.face_colours(sizes), colours[each.faces])
        materials[each.faces] = number
        uvs[np.repeat(each.faces, sizes)] = with_gaps_filled(each.uvs, sizes[each.faces])[0] * (1, -1) + (0, 1)
    colours, materials = colours[obj.kept], materials[obj.kept]
    materials[obj.painted(colours)] = UNTEXTURED

    mesh, places = obj.assembled(colours)
    corners = np.flatnonzero(np.repeat(obj.kept, sizes))[places]
    polygons = np.repeat(np.arange(len(materials)), sizes[obj.kept])[places[:, 0]]
    groups = np.array(obj.contents.smoothing_of_face)[obj.kept][polygons]
    normals = given_normals(obj)[corners]
    smoothed = smoothed_normals(mesh.triangles, obj.indices[places], groups)
    normals = np.where(normals.any(-1, keepdims=True), normals, smoothed)
    images = tuple(image_of(each, obj) for each in obj.mapped)
    source = replace(rigid(mesh), images=images, materials=materials[polygons], uvs=uvs[corners], normals=normals)
    return source, obj.warnings


def given_normals(obj: ObjFile) -> np.ndarray:
    """For every corner. Some exporters number normals that they never write, or write NaN for a face with no area."""
    corners, rows = obj.corners, obj.contents.normals
    normals, is_given = np.zeros((len(corners.normals), 3)), corners.normals != 0
    if rows and is_given.any():
        normals[is_given] = table(rows, 3, finite=0)[corners.look_up(corners.normals, rows, is_given, "normal")]
    return np.where(np.isfinite(normals).all(1, keepdims=True), normals, 0)


def smoothed_normals(triangles: np.ndarray, vertices: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """The faces of one smoothing group share a normal at each vertex."""
    numbers = np.unique(groups, return_inverse=True)[1]
    normals = shared_normals(triangles, vertices * len(groups) + numbers[:, None], BY_ANGLE)
    return np.asarray(normals * ~np.isin(groups, UNSMOOTHED)[:, None, None])


def image_of(mapped: Mapped, obj: ObjFile) -> Image:
    """It is opaque unless `map_d` names a mask: that image's alpha, or else its grey."""
    pixels, file = mapped.bitmap.pixels.copy(), mapped.bitmap.file
    pixels[..., 3] = 255
    if mapped.material.map_d and (mask := obj.materials.bitmap(mapped.material.map_d)):
        has_alpha = mask.file == file or mask.pixels[..., 3].min() < 255
        levels = Pillow.fromarray(mask.pixels[..., 3 if has_alpha else 0]).resize(pixels.shape[1::-1])
        pixels[..., 3], file = np.asarray(levels), b""
    return Image(pixels, (mapped.wrap, mapped.wrap), is_filtered_by_default(pixels), file)
