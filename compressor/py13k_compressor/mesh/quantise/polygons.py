"""Cut a flat region into convex polygons, in a way that depends on its shape and not on how it was triangulated.

Exporters triangulate the two halves of a symmetric model differently. Flipping diagonals to the Delaunay triangulation,
and joining across edges in an order that only lengths and directions decide, makes the halves alike again.
The flips are Lawson's (1977), and the joining is Hertel and Mehlhorn's convex partition (1983).
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import sqrt

from py13k_compressor.mesh.quantise.regions import Region, Style
from py13k_compressor.mesh.quantise.rings import (
    FINE,
    Ring,
    Vector,
    dot,
    edges,
    is_convex,
    minus,
    normal,
    squared_distance,
    starting_at,
)

MOST_CORNERS = 32
FLIPS_PER_TRIANGLE = 20  # a bad start can need a number that grows as the square
# A sum of cotangents within this of zero means four corners on one circle, where either diagonal will do.
ON_A_CIRCLE = 0.01
# Three corners that were in a line may be this far out of it after rounding.
OUT_OF_LINE = 4


@dataclass(frozen=True)
class Polygon:
    """`triangles` cover it. `region` is an index into the model's regions."""

    style: Style
    ring: Ring
    triangles: tuple[Ring, ...]
    region: int


class Triangulation:
    def __init__(self, points: list[Vector], region: Region) -> None:
        self.points = points
        self.facing = region.facing
        self.size = sqrt(dot(region.facing, region.facing))
        self.apex: dict[tuple[int, int], int] = {}
        for triangle in region.triangles:
            self.add(*triangle)

    def add(self, a: int, b: int, c: int) -> None:
        self.apex[a, b], self.apex[b, c], self.apex[c, a] = c, a, b

    def triangles(self) -> list[Ring]:
        return [(a, b, c) for (a, b), c in self.apex.items() if a < b and a < c]

    def inner_edges(self) -> list[tuple[int, int]]:
        return [(a, b) for a, b in self.apex if a < b and (b, a) in self.apex]

    def twice_area(self, a: int, b: int, c: int) -> float:
        return dot(normal(self.points[a], self.points[b], self.points[c]), self.facing) / self.size

    def firmness(self, a: int, b: int) -> float:
        """The cotangents of the two angles that face an edge, added. Below zero, the other diagonal is better."""
        total = 0.0
        for start, end in (a, b), (b, a):
            apex = self.apex[start, end]
            along = dot(minus(self.points[start], self.points[apex]), minus(self.points[end], self.points[apex]))
            total += along / max(self.twice_area(start, end, apex), 1)
        return total

    def make_delaunay(self) -> None:
        doubtful, flips = self.inner_edges(), len(self.apex) // 3 * FLIPS_PER_TRIANGLE
        while doubtful and flips:
            a, b = doubtful.pop()
            if (a, b) in self.apex and (b, a) in self.apex and self.firmness(a, b) < -ON_A_CIRCLE:
                c, d = self.apex[a, b], self.apex[b, a]
                is_new = (c, d) not in self.apex and (d, c) not in self.apex
                if is_new and self.twice_area(a, d, c) > 0 and self.twice_area(d, b, c) > 0:
                    del self.apex[a, b], self.apex[b, a]
                    self.add(a, d, c)
                    self.add(d, b, c)
                    doubtful += (a, d), (d, b), (b, c), (c, a)
                    flips -= 1

    def weakest_first(self, edge: tuple[int, int]) -> tuple[int, ...]:
        """Edges along an axis are cheapest to code, and so stay longest. The rest is the same for mirrored edges."""
        a, b = self.points[edge[0]], self.points[edge[1]]
        length = round(sqrt(squared_distance(a, b)) * 10 / FINE)
        level_axes = sum(abs(difference) < FINE // 32 for difference in minus(a, b))
        return level_axes, -length, *(abs(a[axis] + b[axis]) // FINE for axis in (2, 1, 0))


def convex_polygons(points: list[Vector], region: Region, index: int) -> list[Polygon]:
    if len(region.triangles) == 1:
        return [Polygon(region.style, region.triangles[0], (region.triangles[0],), index)]
    mesh = Triangulation(points, region)
    mesh.make_delaunay()

    def is_allowed(ring: Ring) -> bool:
        corners = [points[corner] for corner in ring]
        longest = sqrt(max(squared_distance(corners[at - 1], corners[at]) for at in range(len(ring))))
        return is_convex(corners, region.facing, OUT_OF_LINE * longest * mesh.size)

    singles = [Polygon(region.style, triangle, (triangle,), index) for triangle in mesh.triangles()]
    return merged(singles, sorted(mesh.inner_edges(), key=mesh.weakest_first), is_allowed)


def merged(polygons: list[Polygon], seams: list[tuple[int, int]], is_allowed: Callable[[Ring], bool]) -> list[Polygon]:
    """Take out each seam in turn, if the polygon that this makes is allowed."""
    owner = {edge: polygon for polygon in polygons for edge in edges(polygon.ring)}
    for a, b in seams:
        left, right = owner[a, b], owner[b, a]
        ring = starting_at(left.ring, b)[:-1] + starting_at(right.ring, a)[:-1]
        if len(set(ring)) == len(ring) <= MOST_CORNERS and is_allowed(ring):
            del owner[a, b], owner[b, a]
            owner.update(
                dict.fromkeys(edges(ring), Polygon(left.style, ring, left.triangles + right.triangles, left.region))
            )
    return list({polygon.ring: polygon for polygon in owner.values()}.values())
