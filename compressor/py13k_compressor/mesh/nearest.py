"""The triangle that is nearest to each of many points.

Arrays here have the axis first: points are (3, count), and triangles (corner, 3, count).
"""

import numpy as np

MOST_PAIRS = 1 << 15  # of a point and a box, at a time


class BoxTree:
    """Triangles in a complete binary tree of bounding boxes, in which node n has the children 2n and 2n + 1."""

    def __init__(self, triangles: np.ndarray) -> None:
        depth = (triangles.shape[-1] - 1).bit_length()
        numbers = np.arange(1 << depth) * triangles.shape[-1] >> depth
        leaves = triangles[..., numbers]
        centres, order = leaves.sum(0) / 3, np.arange(1 << depth)
        for level in range(depth):
            groups = centres[:, order].reshape(3, 1 << level, -1)
            along_widest = groups[np.ptp(groups, axis=2).argmax(0), np.arange(1 << level)]
            order = np.take_along_axis(order.reshape(1 << level, -1), along_widest.argsort(1, "stable"), 1).ravel()
        self.triangles, self.numbers = leaves[..., order], numbers[order]  # each leaf, and where it was given
        self.boxes = [(self.triangles.min(0), self.triangles.max(0))]
        for _ in range(depth):
            low, high = self.boxes[0]
            self.boxes.insert(0, (np.minimum(low[:, ::2], low[:, 1::2]), np.maximum(high[:, ::2], high[:, 1::2])))

    def squared_to(self, points: np.ndarray, numbers: np.ndarray) -> np.ndarray:
        return squared_to_triangle(points, *self.triangles.take(numbers, -1))

    def squared_to_box(self, points: np.ndarray, level: int, nodes: np.ndarray) -> np.ndarray:
        low, high = self.boxes[level]
        gap = np.maximum(np.maximum(low.take(nodes, 1) - points, points - high.take(nodes, 1)), 0)
        return dot(gap, gap)

    def guess(self, points: np.ndarray) -> np.ndarray:
        """A triangle that is fairly near each point."""
        nodes = np.zeros(points.shape[1], np.int64)
        for level, (low, high) in enumerate(self.boxes[1:], 1):
            offsets = [(low.take(child, 1) + high.take(child, 1)) / 2 - points for child in (2 * nodes, 2 * nodes + 1)]
            left, right = (
                self.squared_to_box(points, level, 2 * nodes + side) + dot(offset, offset) / 64
                for side, offset in enumerate(offsets)
            )
            nodes = 2 * nodes + (right < left)
        return nodes

    def nearest(self, points: np.ndarray, guesses: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each point's nearest triangle, and the square of its distance. Good guesses only make this quicker."""
        found, squares = guesses.copy(), self.squared_to(points, guesses)
        waiting = [(0, np.arange(len(found)), np.zeros_like(found))]
        while waiting:
            level, asking, nodes = waiting.pop()
            if len(asking) > MOST_PAIRS:
                half = len(asking) // 2
                waiting += [(level, asking[:half], nodes[:half]), (level, asking[half:], nodes[half:])]
                continue
            close = self.squared_to_box(points.take(asking, 1), level, nodes) < squares[asking]
            asking, nodes = asking[close], nodes[close]
            if level + 1 < len(self.boxes):
                waiting.append((level + 1, asking.repeat(2), (2 * nodes[:, None] + (0, 1)).ravel()))
                continue
            exact = self.squared_to(points.take(asking, 1), nodes)
            np.minimum.at(squares, asking, exact)
            best = exact == squares[asking]
            found[asking[best]] = nodes[best]
        return found, squares


def label_shifts(labels: int, spacing: float) -> np.ndarray:
    """What to add to each label's triangles, so that they lie apart and a search finds only their own."""
    side = next(side for side in range(1, labels + 1) if side**3 >= labels)
    return np.array(np.unravel_index(np.arange(labels), (side,) * 3)).T[:, None] * spacing


def squared_to_triangle(points: np.ndarray, a: np.ndarray, b: np.ndarray, c: np.ndarray) -> np.ndarray:
    """The nearest point is on an edge, or straight below. A triangle with no area is its edges."""
    normal = cross(b - a, c - a)
    size = dot(normal, normal)
    squares = np.full(len(size), np.inf)
    above = size > 1e-20 * dot(b - a, b - a) * dot(c - a, c - a)  # below this, the normal is rounding noise
    for start, end in (a, b), (b, c), (c, a):
        edge, offset = end - start, points - start
        gap = offset - edge * np.clip(dot(offset, edge) / np.maximum(dot(edge, edge), 1e-300), 0, 1)
        squares = np.minimum(squares, dot(gap, gap))
        above &= dot(cross(edge, offset), normal) > 0
    return np.asarray(np.divide(dot(points - a, normal) ** 2, size, out=squares, where=above))


def dot(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return np.asarray(a[0] * b[0] + a[1] * b[1] + a[2] * b[2])


def cross(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return np.array([a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]])
