"""Give a whole model fewer triangles. Its seams hold, and each new corner takes after the nearest old surface.

`error` and `--fit` also measure how far the texture slides, and how far the surface moves in thirteen poses of each
clip.
"""

from dataclasses import replace

import numpy as np

from py13k_compressor.mesh.components import connected_components, squared_areas
from py13k_compressor.mesh.mesh import Mesh
from py13k_compressor.mesh.nearest import BoxTree, label_shifts
from py13k_compressor.mesh.recipe import Recipe, Simplifier
from py13k_compressor.model.charts import barycentric
from py13k_compressor.model.skeleton import unit
from py13k_compressor.model.skinning import skin_matrices
from py13k_compressor.model.smoothing import ALIKE, are_even, authored_normals
from py13k_compressor.model.source import Source

MOST_TRIES, POSES_PER_CLIP = 3, 13
MOST_POSED = 500_000  # triangles, times poses
INWARD = 0.2  # of the way from a corner to its triangle's middle, to tell the two sides of a sharp edge apart


def simplified(source: Source, recipe: Recipe, simplifier: Simplifier) -> tuple[Source, float]:
    """Also gives how far the surface or its texture has moved, in any pose. An `error` holds for that too."""
    size = float(np.ptp(source.mesh.triangles, axis=(0, 1)).max())
    for tries in range(MOST_TRIES):
        error = recipe.error and recipe.error / 2**tries
        result, distance = with_fewer(source, simplifier, recipe.triangles, error)
        distance = max(distance, drift(source, result)) if result is not source else 0
        if recipe.error is None or distance <= recipe.error * size:
            return result, distance
    return source, 0.0


def with_fewer(source: Source, simplifier: Simplifier, count: int | None, error: float | None) -> tuple[Source, float]:
    """The borders of islands hold, and so do those between the rings of faces that bend differently."""
    mesh = source.mesh
    heaviest = np.take_along_axis(source.joints, source.weights.argmax(2)[..., None], 2)[..., 0]
    labels = np.column_stack([uv_islands(source), heaviest.min(1), heaviest.max(1)])
    _, firsts, islands = np.unique(labels, axis=0, return_index=True, return_inverse=True)
    islands = islands.ravel()
    by_island = replace(mesh, part_names=("",) * len(firsts), parts=islands)
    fewer, distance = simplifier(by_island, triangles=count, error=error)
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


def drift(source: Source, fewer: Source) -> float:
    """How far each old corner is from the new surface's nearest point to it, once that is posed, or in its texture."""
    mesh, worst = source.mesh, 0.0
    inner = mesh.triangles + (mesh.triangles.mean(1, keepdims=True) - mesh.triangles) / 100  # on its own side of a seam
    faces, _ = nearest(fewer.mesh, fewer.mesh.parts, inner, mesh.parts)
    shares = barycentric(fewer.mesh.triangles[faces], mesh.triangles).clip(0)
    shares = (shares / shares.sum(2, keepdims=True))[..., None]
    for number, image in enumerate(source.images):
        is_alike = (source.materials[:, None] == number) & (fewer.materials[faces] == number)
        own, flat = source.materials == number, np.pad(source.uvs * image.size, ((0, 0), (0, 0), (0, 1)))
        if is_alike.any() and (texels := np.sqrt(squared_areas(flat[own])).sum()):
            slides = np.linalg.norm(((fewer.uvs[faces] * shares).sum(2) - source.uvs) * image.size, axis=2)
            worst = max(
                worst, slides[is_alike].max() * np.sqrt(np.sqrt(squared_areas(mesh.triangles[own])).sum() / texels)
            )
    skeleton = source.skeleton
    poses = [skeleton.sample(clip, np.linspace(0, clip.seconds, POSES_PER_CLIP)) for clip in skeleton.clips]
    transforms = np.concatenate([skeleton.rest[None], *poses])
    transforms = transforms[:: len(transforms) * len(mesh.triangles) // MOST_POSED + 1]
    for matrices in skin_matrices(transforms, skeleton.bind, skeleton.parents).swapaxes(0, 1):
        gaps = (posed(fewer, matrices)[faces] * shares).sum(2) - posed(source, matrices)
        worst = max(worst, np.linalg.norm(gaps, axis=2).max())
    return float(f"{worst:.4g}")


def posed(source: Source, matrices: np.ndarray) -> np.ndarray:
    points = np.pad(source.mesh.triangles, ((0, 0), (0, 0), (0, 1)), constant_values=1)
    return np.asarray(np.einsum("fck,fckij,fcj->fci", source.weights, matrices[source.joints, :3], points))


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
    shifts = label_shifts(labels.max() + 1, 4 * np.ptp(mesh.triangles, axis=(0, 1)).max())
    tree, moved = BoxTree((mesh.triangles + shifts[labels]).transpose(1, 2, 0)), (points + shifts[own]).reshape(-1, 3).T
    faces = tree.numbers[tree.nearest(moved, tree.guess(moved))[0]].reshape(-1, 3)
    shares = barycentric(mesh.triangles[faces], points).clip(0)
    return faces, shares / shares.sum(2, keepdims=True)
