"""Each model as it ships, and what it would cost and lose at other bit depths."""

from collections.abc import Mapping
from dataclasses import dataclass

from py13k_builder.assets.mesh.load import LoadedModel
from py13k_builder.assets.mesh.measure import estimated_bytes, visible_error
from py13k_builder.assets.mesh.recipes import cached_simplifier
from py13k_builder.project.project import Project
from py13k_compressor.mesh.features import Features
from py13k_compressor.mesh.model import Model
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


def model_costs(models: Mapping[str, LoadedModel], costs: Mapping[str, int], project: Project) -> list[ModelCosts]:
    """Models share what the codec learns, so each depth is packed alone, and scaled."""
    found = []
    for file, cost in costs.items():
        loaded = models[file]
        model, recipe, own = loaded.original, loaded.recipe, loaded.quantised.bits
        shapes = {own: loaded.shape}
        is_small = len(shapes[own].faces) <= MOST_TRIANGLES_TO_VARY
        for bits in range(own - FEWER, own + MORE + 1) if is_small else ():
            if bits in BITS and bits not in shapes:
                other = recipe.with_bits(bits).apply(model, cached_simplifier(project.root))
                if other.bits == bits:  # or else a part would vanish, and no setting gives this depth
                    shapes[bits] = other.shape
        alone = {bits: estimated_bytes(shape, Features()) if len(shapes) > 1 else 1 for bits, shape in shapes.items()}
        scale = cost / alone[own]
        depths = [depth(bits, shapes[bits], round(alone[bits] * scale), model) for bits in sorted(shapes)]
        found.append(ModelCosts(file, own, depths))
    return found


def depth(bits: int, shape: Shape, cost: int, model: Model) -> Depth:
    rows = [row for table in shape.tables() for row in table]
    palette = sorted({row[0] for row in rows})
    places = {colour: place for place, colour in enumerate(palette)}
    cells = [value for row in rows for cell in row[1:] for value in cell]
    paint = [places[row[0]] for row in rows]
    return Depth(bits, cost, visible_error(model, shape), len(rows), cells, paint, list(palette))
