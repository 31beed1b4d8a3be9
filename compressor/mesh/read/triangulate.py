"""Cut polygons into triangles by clipping ears, which is right for concave ones too."""

from collections.abc import Sequence

from compressor.mesh.model import Point

Flat = tuple[float, float]


def triangulate(points: Sequence[Point]) -> list[tuple[int, int, int]]:
    """Triples of indices into `points`, wound as the polygon is. A convex polygon fans out from its first corner."""
    if len(points) <= 3:
        return [(0, 1, 2)] if len(points) == 3 else []
    flat = flatten(points)
    ring = list(range(len(points)))
    triangles = []
    # Only a corner that is not convex can lie inside an ear, and clipping never makes a convex one concave.
    dents = {i for i in ring if turn(flat[i - 1], flat[i], flat[(i + 1) % len(ring)]) <= 0}
    while len(ring) > 3:
        blockers = [flat[i] for i in dents]
        candidates = ((ring[at - 1], ring[at], ring[(at + 1) % len(ring)]) for at in (*range(1, len(ring)), 0))
        # A polygon that crosses itself may have no ear, and no right answer either.
        ear = next(((a, b, c) for a, b, c in candidates if is_ear(flat[a], flat[b], flat[c], blockers)), None)
        if ear is None:
            break
        triangles.append(ear)
        ring.remove(ear[1])
        dents.discard(ear[1])
    return triangles + [(ring[0], ring[at], ring[at + 1]) for at in range(1, len(ring) - 1)]


def flatten(points: Sequence[Point]) -> list[Flat]:
    """The polygon seen along the axis where it looks largest, turning anticlockwise."""
    views = [[(p[u], p[v]) for p in points] for u, v in ((0, 1), (1, 0), (1, 2), (2, 1), (2, 0), (0, 2))]
    return max(views, key=area)


def area(polygon: list[Flat]) -> float:
    total = 0.0
    for at in range(2, len(polygon)):  # not sum(), whose rounding differs between Python versions
        total += turn(polygon[0], polygon[at - 1], polygon[at])
    return total / 2


def turn(a: Flat, b: Flat, c: Flat) -> float:
    """Positive where the path a, b, c turns left."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def is_ear(a: Flat, b: Flat, c: Flat, blockers: list[Flat]) -> bool:
    if b in (a, c):
        return True  # a repeated corner: clipping it takes nothing away
    return turn(a, b, c) > 0 and not any(
        p not in (a, b, c) and turn(a, b, p) >= 0 and turn(b, c, p) >= 0 and turn(c, a, p) >= 0 for p in blockers
    )
