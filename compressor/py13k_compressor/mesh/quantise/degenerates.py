"""Give polygons their quantised corners, and drop those that this leaves degenerate."""

from collections import defaultdict
from dataclasses import dataclass

from py13k_compressor.mesh.quantise.polygons import Polygon, merged
from py13k_compressor.mesh.quantise.regions import Region, Style
from py13k_compressor.mesh.quantise.rings import Ring, Vector, canonical, edges, is_convex, normal


@dataclass(frozen=True)
class DegenerateFilter:
    cells: list[Vector]
    regions: list[Region]

    def corners(self, ring: Ring) -> tuple[Vector, ...]:
        """Neighbours that fall in one cell become one corner."""
        return tuple(self.cells[a] for a, b in edges(ring) if self.cells[a] != self.cells[b])

    def has_area(self, triangle: Ring) -> bool:
        return any(normal(self.cells[triangle[0]], self.cells[triangle[1]], self.cells[triangle[2]]))

    def pieces(self, polygon: Polygon) -> list[Polygon]:
        """A polygon that rounding has dented is cut again, into pieces that are convex on the grid."""
        facing = self.regions[polygon.region].facing

        def is_allowed(ring: Ring) -> bool:
            corners = self.corners(ring)
            return len(corners) == len(set(corners)) > 2 and is_convex(corners, facing)

        if len(polygon.ring) == 3 or is_allowed(polygon.ring):
            return [polygon]
        sides = dict.fromkeys(edge for triangle in polygon.triangles for edge in edges(triangle))
        singles = [Polygon(polygon.style, triangle, (triangle,), polygon.region) for triangle in polygon.triangles]
        return merged(singles, [(a, b) for a, b in sides if a < b and (b, a) in sides], is_allowed)

    def faces(self, polygons: list[Polygon]) -> dict[tuple[Style, tuple[Vector, ...]], tuple[int, Ring]]:
        """Each with its region, and the points that it was made of."""
        kept: dict[int, list[Ring]] = defaultdict(list)
        lost: list[Polygon] = []
        for piece in (piece for polygon in polygons for piece in self.pieces(polygon)):
            if len(piece.ring) > 3 or self.has_area(piece.ring):
                kept[piece.region].append(piece.ring)
            else:
                lost.append(piece)

        # Only the author's own triangles may vanish. One of ours has to leave its place to an edge that stays.
        staying = (self.corners(ring) for rings in kept.values() for ring in rings) if lost else ()
        sides = {ends for ring in staying for a, b in edges(ring) for ends in ((a, b), (b, a), (a, a))}
        for index in {piece.region for piece in lost if self.span(piece.ring) not in sides}:
            kept[index] = list(filter(self.has_area, self.regions[index].triangles))
        rings = ((index, ring) for index in kept for ring in kept[index])
        return {(self.regions[index].style, canonical(self.corners(ring))): (index, ring) for index, ring in rings}

    def span(self, ring: Ring) -> tuple[Vector, Vector]:
        """The ends of the line that a flat triangle has become."""
        cells = [self.cells[corner] for corner in ring]
        return min(cells), max(cells)
