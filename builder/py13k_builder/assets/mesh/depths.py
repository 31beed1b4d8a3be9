"""A mesh as it ships, and what it would cost and lose at other bit depths."""

from dataclasses import dataclass
from pathlib import Path

from py13k_builder.assets.mesh.load import LoadedModel
from py13k_builder.assets.mesh.measure import estimated_bytes, visible_error
from py13k_compressor.mesh.features import Features
from py13k_compressor.mesh.mesh import Mesh
from py13k_compressor.mesh.quantise import BITS
from py13k_compressor.mesh.quantise.shape import Shape

FEWER, MORE = 3, 2  # bits either side of the model's own
MOST_TRIANGLES_TO_VARY = 5000  # each depth takes about as long as packing the model


@dataclass(frozen=True)
class Depth:
    """`error` is the farthest that the surface moves, as a share of the longest side.

    `cells` has nine whole numbers for each triangle, and `paint` its place in `palette`.
    """

    bits: int
    bytes: int
    error: float
    triangles: int
    cells: list[int]
    paint: list[int]
    palette: list[tuple[int, ...]]


@dataclass(frozen=True)
class ModelCosts:
    file: str
    bits: int
    depths: list[Depth]


def model_costs(file: str, loaded: LoadedModel, cost: int, root: Path) -> ModelCosts:
    """Models share what the codec learns, so each depth is packed alone, and scaled."""
    own = loaded.quantised.bits
    shapes = {own: loaded.shape}
    is_small = len(shapes[own].faces) <= MOST_TRIANGLES_TO_VARY
    for bits in range(own - FEWER, own + MORE + 1) if is_small else ():
        if bits in BITS and bits not in shapes:
            other = loaded.requantised(loaded.recipe.with_bits(bits), root)
            if other.bits == bits:  # or else a part would vanish, and no setting gives this depth
                shapes[bits] = other.shape
    alone = {bits: estimated_bytes(shape, Features()) if len(shapes) > 1 else 1 for bits, shape in shapes.items()}
    scale = cost / alone[own]
    depths = [depth(bits, shapes[bits], round(alone[bits] * scale), loaded.original) for bits in sorted(shapes)]
    return ModelCosts(file, own, depths)


def depth(bits: int, shape: Shape, cost: int, model: Mesh) -> Depth:
    rows = [row for table in shape.tables() for row in table]
    palette = sorted({row[0] for row in rows})
    places = {colour: place for place, colour in enumerate(palette)}
    cells = [value for row in rows for cell in row[1:] for value in cell]
    paint = [places[row[0]] for row in rows]
    return Depth(bits, cost, visible_error(model, shape), len(rows), cells, paint, list(palette))
