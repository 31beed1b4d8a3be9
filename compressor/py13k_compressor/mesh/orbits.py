"""Which of a shape's faces to code, and which to leave to come as their images."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from py13k_compressor.mesh.quantise.regions import Style
from py13k_compressor.mesh.quantise.rings import Vector, canonical, edges, squared_distance
from py13k_compressor.mesh.quantise.shape import Copy, Face

NEAREST_OF = 200  # how many of the waiting faces are looked at, to start a new piece close to the last
ALIKE_OF = 32  # how many of the faces on an edge are looked at, to go on in the same style


class Orbits:
    """A face is coded along with its images under the copies that it switches on. Together they are its orbit.

    The switches are the bits of a number, the lowest for the first copy. `left` has the faces that are still to come.
    """

    def __init__(self, faces: list[Face], copies: Sequence[Copy]) -> None:
        self.left = set(faces)
        self.images = [
            {face: image for face in faces if (image := image_of(face, copy)) in self.left} for copy in copies
        ]
        orbits = {face: self.orbit(face, 0)[0] for face in faces}
        widest: Counter[Face] = Counter()
        for orbit in orbits.values():
            for face in orbit:
                widest[face] = max(widest[face], len(orbit))
        # A face that a wider orbit holds is not an original.
        self.rank = {face: (len(orbits[face]) == widest[face], len(orbits[face])) for face in faces}
        self.waiting = sorted(faces, key=lambda face: (self.rank[face], face[1]))
        self.owners: dict[tuple[Vector, Vector], list[Face]] = defaultdict(list)
        for face in reversed(faces):
            for edge in edges(face[1]) if self.rank[face][0] else ():
                self.owners[edge].append(face)

    def orbit(self, face: Face, usual: int) -> tuple[list[Face], int]:
        """With its switches. One that would add nothing stays as `usual` has it, which is cheapest."""
        orbit, switches = [face], 0
        for bit, images in enumerate(self.images):
            if all(each in images for each in orbit):
                new = [images[each] for each in orbit if images[each] not in orbit]
                if usual >> bit & 1 or not self.left.isdisjoint(new):
                    switches |= 1 << bit
                    orbit += new
        return orbit, switches

    def across(self, a: Vector, b: Vector, style: Style) -> Face | None:
        """An original that is still to come and has this edge, of the same style if there is one."""
        owners = self.owners.get((a, b), [])
        while owners and owners[-1] not in self.left:
            owners.pop()
        faces = [face for face in reversed(owners[-ALIKE_OF:]) if face in self.left]
        return min(faces, key=lambda face: face[0] != style, default=None)

    def start(self, near: Vector) -> tuple[Face, Vector]:
        """The face and corner at which to begin a new piece."""
        while self.waiting[-1] not in self.left:
            self.waiting.pop()
        best = self.rank[self.waiting[-1]]
        faces = [face for face in self.waiting[-NEAREST_OF:] if face in self.left and self.rank[face] == best]
        _, face, corner = min((squared_distance(corner, near), face, corner) for face in faces for corner in face[1])
        return face, corner


def image_of(face: Face, copy: Copy) -> Face:
    (style, ring), (motion, parts) = face, copy
    return Style(parts[style.part], style.colour), canonical(tuple(map(motion.move, ring))[:: motion.winding])
