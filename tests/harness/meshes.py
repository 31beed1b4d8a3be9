"""Generated models, and the codec's promise about them."""

import numpy as np
from hypothesis import strategies as st

from py13k_compressor.mesh.distance import distance_from
from py13k_compressor.mesh.encode import listed
from py13k_compressor.mesh.file.container import read_models
from py13k_compressor.mesh.file.frame import unframed
from py13k_compressor.mesh.mesh import Mesh
from py13k_compressor.mesh.quantise.motion import TURNS
from py13k_compressor.mesh.read.triangulate import triangulate_all
from tests.harness.models import areas, ball, cube, sheet


def triangulate(points):
    return triangulate_all(np.array(points, float), np.array([len(points)]))


def unpack_file(data, file):
    with unframed(data, file) as (version, body):
        return read_models(body, version)


def model_of(*parts, colours=None):
    """A part for each array of triangles."""
    triangles = np.concatenate(parts, dtype=float)
    owners = np.repeat(np.arange(len(parts)), [len(part) for part in parts])
    colours = np.full((len(triangles), 3), 204) if colours is None else colours
    names = tuple(f"part {index}" for index in range(len(parts)))
    return Mesh("a.obj", names, triangles, np.asarray(colours, np.uint8), owners)


def obj_text(model):
    lines = []
    for part, name in enumerate(model.part_names):
        lines.append(f"o {name}")
        for triangle, colour in zip(
            model.triangles[model.parts == part], model.colours[model.parts == part], strict=True
        ):
            lines += [" ".join(["v", *map(repr, [*point, *(colour / 255).tolist()])]) for point in triangle.tolist()]
            lines.append("f -3 -2 -1")
    return "\n".join(lines) + "\n"


def prism(random, sides=None):
    """A star-shaped, and so mostly concave, outline with two caps and a wall."""
    sides = sides or random.integers(3, 14)
    angles = np.arange(sides) * 2 * np.pi / sides
    radii = random.choice([0.4, 0.7, 1], sides) if random.integers(2) else np.ones(sides)
    top = np.stack([radii * np.cos(angles), radii * np.sin(angles), np.ones(sides)], 1)
    bottom, cap = top * (1, 1, -1), triangulate(top)
    a, b, c, d = bottom, np.roll(bottom, -1, 0), np.roll(top, -1, 0), top
    return np.concatenate([top[cap], bottom[cap[:, ::-1]], np.stack([a, b, c], 1), np.stack([a, c, d], 1)])


def lump(random, cuts=2):
    """Closed, and with no symmetry."""
    points, corners = np.unique(ball(cuts).reshape(-1, 3), axis=0, return_inverse=True)
    return (points * random.uniform(0.7, 1.3, (len(points), 1)))[corners.reshape(-1, 3)]


def pebble(random, cuts):
    """Closed, smooth and lopsided, with its corners strewn unevenly."""
    points, corners = np.unique(ball(cuts).reshape(-1, 3).round(9), axis=0, return_inverse=True)
    points = points + random.normal(0, 0.2 / cuts, points.shape)
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    return (points + np.sin(points @ random.normal(size=(3, 3))) / 4)[corners.reshape(-1, 3)]


def mirrored(triangles, axis=0):
    return triangles[:, ::-1] * np.where(np.arange(3) == axis, -1, 1)


PIECES = (
    prism,
    lump,
    lambda random: cube(random.integers(1, 3)),
    lambda random: sheet(4)[random.random(32) < 0.8],  # flat, with holes
    lambda random: np.concatenate([sheet(2), sheet(2)[:, ::-1]]),  # two-sided
    lambda random: random.uniform(-1, 1, (8, 3))[[random.permutation(8)[:3] for _ in range(14)]],  # non-manifold
    lambda random: sheet(3) + np.sin(sheet(3)[..., :1] * 5) * (0, 0, random.choice([1e-4, 1e-3, 1e-2])),  # nearly flat
)


@st.composite
def models(draw):
    """Pieces of every kind, some thin and some askew, with copies that are exact, or nearly, or in another colour."""
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    parts, colours = [], []
    for make in draw(st.lists(st.sampled_from(PIECES), min_size=1, max_size=3)):
        piece = make(random) * random.choice([1, 1, 0.5, 0.1, 0.004], 3)
        piece = piece @ np.linalg.qr(random.normal(size=(3, 3)))[0] if draw(st.booleans()) else piece
        paint = random.integers(0, 256, (2, 3))[(random.random(len(piece)) < random.choice([0, 0.3])).astype(int)]
        parts.append(piece + random.uniform(-2, 2, 3) * random.integers(2))
        colours.append(paint)
        for _ in range(draw(st.integers(0, 2))):
            turn, blur = TURNS[random.choice([4, 4, 0, random.integers(48)])], random.choice([0, 0, 1e-3, 1e-2])
            image = turn.move_all(parts[-1])[:, :: turn.winding] + random.uniform(-2, 2, 3) * random.integers(2)
            parts.append(image + np.sin(image * 40) * blur)
            colours.append(paint if random.random() < 0.8 else 255 - paint)
    scale, shift = draw(st.sampled_from([1, 1, 1e-5, 3e6])), draw(st.sampled_from([0, 0, 0.37, 900]))
    parts = [(part + shift) * scale for part in parts]
    return model_of(*([np.concatenate(parts)] if draw(st.booleans()) else parts), colours=np.concatenate(colours))


def step_of(model, bits):
    return np.ptp(model.triangles, axis=(0, 1)).max() / (2**bits - 1)


def largest_error(model, shape, bits):
    """In steps, both ways, for each part and colour on its own. Only slivers may be excused as collapsed."""
    step, kept = step_of(model, bits), np.ones(len(model.triangles), bool)
    kept[list(shape.collapsed)] = False
    lost = model.triangles[~kept]
    longest = np.linalg.norm(lost - np.roll(lost, 1, 1), axis=2).max(1)
    assert (2 * np.linalg.norm(areas(lost), axis=1) <= 2 * step * longest).all()

    (parts,) = listed([shape]).decode()
    assert [name for name, _, _ in parts] == list(model.part_names)
    everything = np.concatenate([triangles for _, triangles, _ in parts])
    worst = distance_from(model.triangles[kept], everything)
    for part, (_, triangles, colours) in enumerate(parts):
        colours = np.rint(colours * 255)
        for colour in np.unique(colours, axis=0):
            source = model.triangles[(model.parts == part) & (model.colours == colour).all(1)]
            worst = distance_from(triangles[(colours == colour).all(1)], source, at_least=worst)
    return worst / step
