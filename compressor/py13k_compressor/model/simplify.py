"""Give a whole model fewer triangles. Its seams hold, and each new corner takes after the nearest old surface."""

from dataclasses import replace

import numpy as np

from py13k_compressor.mesh.components import connected_components
from py13k_compressor.mesh.mesh import Mesh
from py13k_compressor.mesh.nearest import BoxTree
from py13k_compressor.mesh.recipe import Recipe, Simplifier
from py13k_compressor.model.charts import barycentric
from py13k_compressor.model.skeleton import unit
from py13k_compressor.model.smoothing import ALIKE, are_even, authored_normals
from py13k_compressor.model.source import Source

INWARD = 0.2  # of the way from a corner to its triangle's middle, to tell the two sides of a sharp edge apart


def simplified(source: Source, recipe: Recipe, simplifier: Simplifier) -> tuple[Source, float]:
    """Also gives the distance between the two surfaces, in the bind pose."""
    mesh = source.mesh
    firsts, islands = np.unique(uv_islands(source), return_index=True, return_inverse=True)[1:]
    by_island = replace(mesh, part_names=("",) * len(firsts), parts=islands)
    fewer, distance = simplifier(by_island, triangles=recipe.triangles, error=recipe.error)
    if fewer == by_island:
        return source, 0.0
    parts, points = mesh.parts[firsts][fewer.parts], fewer.triangles

    faces, shares = nearest(mesh, islands, points, fewer.parts)
    uvs = (source.uvs[faces] * shares[..., None]).sum(2)
    faces, shares = nearest(mesh, mesh.parts, points, parts)
    at_vertex = faces, shares.round(6).argmax(2)
    authored = authored_normals(source)
    faces, shares = nearest(mesh, mesh.parts, points + (points.mean(1, keepdims=True) - points) * INWARD, parts)
    inside = unit((authored[faces] * shares[..., None]).sum(2))
    is_smooth = (inside * authored[at_vertex]).sum(2, keepdims=True) > ALIKE
    normals = np.where(is_smooth, authored[at_vertex], inside) * ~are_even(authored)[faces].all(1)[:, None, None]
    result = replace(
        source,
        mesh=replace(fewer, part_names=mesh.part_names, parts=parts),
        materials=source.materials[firsts][fewer.parts],
        uvs=uvs,
        normals=normals,
        joints=source.joints[at_vertex],
        weights=source.weights[at_vertex],
    )
    return result, distance


def uv_islands(source: Source) -> np.ndarray:
    """An island that meets itself at a seam, as one round a cylinder does, is cut into quarters."""
    mesh = source.mesh
    labels = mesh.parts * (len(source.images) + 1) + source.materials + 1
    if not source.images:
        return np.asarray(labels)
    points = np.unique(mesh.triangles.reshape(-1, 3), axis=0, return_inverse=True)[1].reshape(-1, 3, 1)
    islands = connected_components(np.dstack([points, source.uvs]), labels)
    corners = np.unique(np.column_stack([islands.repeat(3), points.ravel(), source.uvs.reshape(-1, 2)]), axis=0)
    is_closed = np.isin(islands, corners[1:, 0][(np.diff(corners[:, :2], axis=0) == 0).all(1)])
    centres = source.uvs.mean(1)
    middles = np.column_stack([np.bincount(islands, each) / np.bincount(islands) for each in centres.T])
    return np.asarray(islands * 4 + is_closed * ((centres > middles[islands]) * (1, 2)).sum(1))


def nearest(mesh: Mesh, labels: np.ndarray, points: np.ndarray, own: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each corner the nearest triangle with its own label, and its place in that."""
    size, side = np.ptp(mesh.triangles, axis=(0, 1)).max(), round((labels.max() + 1) ** (1 / 3)) + 1
    shifts = np.array(np.unravel_index(np.arange(labels.max() + 1), (side,) * 3)).T[:, None] * 4 * size
    tree, moved = BoxTree((mesh.triangles + shifts[labels]).transpose(1, 2, 0)), (points + shifts[own]).reshape(-1, 3).T
    faces = tree.numbers[tree.nearest(moved, tree.guess(moved))[0]].reshape(-1, 3)
    shares = barycentric(mesh.triangles[faces], points).clip(0)
    return faces, shares / shares.sum(2, keepdims=True)
