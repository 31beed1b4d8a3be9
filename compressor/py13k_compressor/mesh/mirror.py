"""Cut a mirror-symmetric surface in half, and make it whole again."""

from dataclasses import dataclass

import numpy as np

from py13k_compressor.mesh.decimate import Surface
from py13k_compressor.mesh.nearest import BoxTree, label_shifts

TOLERANCE = 1e-3  # of the longest side
MOST_LABELS = 1000  # pairing them takes quadratic time


@dataclass(frozen=True)
class Mirror:
    """The plane at `place` along `axis`. The image of a face with label n has the label `partners[n]`."""

    axis: int
    place: float
    partners: np.ndarray

    def reflect(self, points: np.ndarray) -> np.ndarray:
        return reflect(points, self.axis, self.place)

    def halve(self, surface: Surface) -> Surface:
        """What lies on the plane's upper side, with the triangles that cross it cut there."""
        triangles = surface.triangles.copy()
        places = triangles[..., self.axis]
        places[np.abs(places - self.place) <= TOLERANCE / 10 * np.ptp(triangles, axis=(0, 1)).max()] = self.place
        above, below = (places > self.place).any(1), (places < self.place).any(1)
        pieces = [(piece, at) for at in np.flatnonzero(above & below) for piece in self.cut(triangles[at])]
        return Surface(
            np.concatenate([triangles[~below], np.reshape([piece for piece, _ in pieces], (-1, 3, 3))]),
            np.concatenate([surface.labels[~below], surface.labels[[at for _, at in pieces]]]),
        )

    def cut(self, triangle: np.ndarray) -> list[list[np.ndarray]]:
        outline = []
        for start, end in zip(triangle, np.roll(triangle, -1, 0), strict=True):
            if start[self.axis] >= self.place:
                outline.append(start)
            # Both faces of an edge work from its lower end, and so get the very same point.
            low, high = sorted((start, end), key=lambda point: point[self.axis])
            if low[self.axis] < self.place < high[self.axis]:
                outline.append(low + (high - low) * (self.place - low[self.axis]) / (high - low)[self.axis])
                outline[-1][self.axis] = self.place
        return [[outline[0], outline[at - 1], outline[at]] for at in range(2, len(outline))]

    def complete(self, half: Surface) -> Surface:
        """A face that lies in the plane is its own image."""
        off = (half.triangles[..., self.axis] != self.place).any(1)
        return Surface(
            np.concatenate([half.triangles, self.reflect(half.triangles[off, ::-1])]),
            np.concatenate([half.labels, self.partners[half.labels[off]]]),
        )


def reflect(points: np.ndarray, axis: int, place: float) -> np.ndarray:
    return np.where(np.arange(3) == axis, 2 * place - points, points)


def find_mirrors(surface: Surface, colours: np.ndarray) -> list[Mirror]:
    """The middle planes in which every corner's image lies on the surface. `colours` has a row for each label.

    Faces are not compared, since the two sides of a symmetric model often have their quads cut differently.
    """
    points = np.unique(surface.triangles.reshape(-1, 3), axis=0)
    tolerance = TOLERANCE * np.ptp(points, axis=0).max()
    tree = BoxTree(surface.triangles.transpose(1, 2, 0))
    mirrors = []
    for axis in 0, 2, 1:  # left and right first, up and down last
        place = (points[:, axis].min() + points[:, axis].max()) / 2
        partners = pair_labels(surface, colours, axis, place, tolerance)
        if partners is not None and np.ptp(points[:, axis]) > tolerance:
            images = reflect(points, axis, place).T
            batches = (images[:, ::50], images)  # a few points reject most planes
            if all(tree.nearest(batch, tree.guess(batch))[1].max() <= tolerance**2 for batch in batches):
                mirrors.append(Mirror(axis, place, partners))
    return [mirror for mirror in mirrors if is_painted_alike(surface, mirror, tolerance)]


def is_painted_alike(surface: Surface, mirror: Mirror, tolerance: float) -> bool:
    """Whether the image of each face's centre is no farther from its label's partner than from the other faces."""
    if len(mirror.partners) == 1:
        return True
    shifts = label_shifts(len(mirror.partners), 4 * np.ptp(surface.triangles, axis=(0, 1)).max())
    images = mirror.reflect(surface.triangles.mean(1))

    def distances(triangles: np.ndarray, points: np.ndarray) -> np.ndarray:
        tree = BoxTree(triangles.transpose(1, 2, 0))
        return np.asarray(np.sqrt(tree.nearest(points.T, tree.guess(points.T))[1]))

    own = distances(surface.triangles + shifts[surface.labels], images + shifts[mirror.partners[surface.labels], 0])
    return bool((own <= distances(surface.triangles, images) + tolerance).all())


def pair_labels(surface: Surface, colours: np.ndarray, axis: int, place: float, tolerance: float) -> np.ndarray | None:
    """A label's partner has its colour and the image of its bounding box: itself, or a left wing for a right one."""
    if len(colours) > MOST_LABELS:
        return None
    own = [surface.triangles[surface.labels == label] for label in range(len(colours))]
    boxes = np.array([(each.min((0, 1)), each.max((0, 1))) for each in own])
    partners = []
    for label, image in enumerate(np.sort(reflect(boxes, axis, place), 1)):
        fits = (np.abs(boxes - image) <= tolerance).all((1, 2)) & (colours == colours[label]).all(1)
        if not fits.any():
            return None
        partners.append(label if fits[label] else int(fits.argmax()))
    return np.array(partners) if len(set(partners)) == len(partners) else None
