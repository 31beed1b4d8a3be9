"""What quantisation has removed from a model, and would be missed."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from py13k_compressor.mesh.components import connected_components, have_surface
from py13k_compressor.mesh.mesh import Mesh
from py13k_compressor.mesh.quantise.shape import Shape
from py13k_compressor.mesh.quantise.snap import are_far

MOST_NAMED = 3


class Extent(IntEnum):
    """How much is gone, gravest first. A detail, such as a thin mast, is joined to something that stays."""

    PART = 0
    PIECE = 1
    DETAIL = 2


WORDING = {Extent.PART: "part `{}`", Extent.PIECE: "a piece of `{}`", Extent.DETAIL: "a thin detail of `{}`"}


@dataclass(frozen=True, order=True)
class Loss:
    """A grid whose step is no more than `width` is likely to hold what is gone."""

    extent: Extent
    part: str
    width: float


def find_losses(model: Mesh, shape: Shape | None, reach: float) -> list[Loss]:
    """Gravest first. A sliver is not missed if its piece stays, and some surface lies within `reach` of it."""
    kept = np.isin(model.parts, [style.part for style, _ in shape.faces] if shape else [])
    kept[list(shape.collapsed) if shape else []] = False
    gone = np.flatnonzero(have_surface(model.triangles) & ~kept)
    if not len(gone):
        return []
    pieces = connected_components(model.triangles, model.parts)
    in_kept_piece = np.isin(pieces[gone], pieces[kept])
    slivers, missed = gone[in_kept_piece], gone[~in_kept_piece]
    if shape and len(slivers):
        missed = np.concatenate([missed, slivers[are_far(model.triangles[slivers], shape.triangles(), reach)]])
    missed = missed[np.argsort(pieces[missed], kind="stable")]

    kept_parts, kept_pieces, losses = set(model.parts[kept].tolist()), set(pieces[kept].tolist()), []
    for faces in np.split(missed, np.flatnonzero(np.diff(pieces[missed])) + 1) if len(missed) else ():
        part, piece = model.parts[faces[0]], pieces[faces[0]]
        extent = Extent.DETAIL if piece in kept_pieces else Extent.PIECE if part in kept_parts else Extent.PART
        _, width, _ = sorted(np.ptp(model.triangles[faces], axis=(0, 1)).tolist())
        losses.append(Loss(extent, model.part_names[part], width))
    return sorted(losses)


def described(losses: list[Loss]) -> str:
    """Such as "part `coin` and a piece of `ground`"."""
    names = list(dict.fromkeys(WORDING[loss.extent].format(loss.part) for loss in losses))
    if len(names) > MOST_NAMED:
        names[MOST_NAMED:] = [f"{len(names) - MOST_NAMED:,} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
