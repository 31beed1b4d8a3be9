"""Choose a model's bit depth, so that nothing vanishes unasked.

What is too small for the grid:

- A whole part. With no `bits` set, the grid gets finer. With `bits` set, the grid gets finer, and a warning names the
  part.
- A piece: triangles of a part that share no corner with the rest of it. With no `bits` set, the grid gets finer. With
  `bits` set, it is dropped, and a warning names its part.
- A thin detail, such as a mast, that would leave a gap of more than a step. With no `bits` set, the grid gets finer.
  With `bits` set, it is dropped, and a warning names its part.

If 16 bits are too few, an error names the part. `build --fit` and the advice for a build that is over budget never
choose a depth that drops any of these. Every bit costs bytes, so a small thing is cheaper as a model of its own. A part
that has only faces with no area is there, with no triangles.
"""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from py13k_compressor.mesh.components import have_surface
from py13k_compressor.mesh.mesh import Mesh
from py13k_compressor.mesh.quantise import BITS
from py13k_compressor.mesh.quantise.losses import Extent, Loss, described, find_losses
from py13k_compressor.mesh.quantise.shape import Shape, shape_of
from py13k_compressor.problems import InputError, Origin, Problem


@dataclass(frozen=True)
class Quantised:
    """`rescued` is what the model got more bits for than it asked. `lacking` is what is gone all the same."""

    shape: Shape
    bits: int
    rescued: list[Loss]
    lacking: list[Loss]
    warnings: tuple[Problem, ...]
    is_for_shading: bool = False

    def lower_depths(self, asked: int) -> range:
        """Those that would make it smaller. Bits that only keep streaks out can be given up too."""
        return range(BITS[0], self.bits if self.is_for_shading else asked)

    def explanation(self, name: str) -> str:
        """Why the model costs more than usual, if no warning says so."""
        if self.is_for_shading:
            return f"{name} has {self.bits} bits, to keep streaks out of its shading. `bits` sets fewer."
        if self.warnings or not self.rescued:
            return ""
        return f"{name} has {self.bits} bits, to keep {described(self.rescued)}."


def quantise(model: Mesh, bits: int, *, is_chosen: bool) -> Quantised:
    """A default depth rises until nothing is missed. One that `is_chosen` rises only for a whole part, and warns."""
    if not have_surface(model.triangles).any():
        raise InputError(Origin(model.file), "every face is flat, as a line is", "Check that the export has a surface.")
    longest = float(np.ptp(model.triangles, axis=(0, 1)).max())
    reach, depth, rescued = longest / (2**bits - 1), bits, list[Loss]()
    while True:
        shape = None
        with suppress(InputError):  # no face is left
            shape = shape_of(model, depth)
        lacking = find_losses(model, shape, reach)
        owed = [loss for loss in lacking if loss.extent is Extent.PART or not is_chosen]
        if shape and not owed:
            break
        if depth == BITS[-1]:
            raise too_small(model, owed)
        rescued = rescued or owed
        # By luck a speck can straddle a coarser grid's cells, but it would come out much too large.
        narrowest = min((loss.width for loss in owed if loss.extent is not Extent.DETAIL), default=longest)
        depth = next((each for each in BITS if each > depth and longest / (2**each - 1) <= narrowest), BITS[-1])

    origin, warnings = Origin(model.file), []
    if is_chosen and rescued:
        cause = f"{described(rescued)} would vanish at {bits} bits, so the model has {depth}"
        advice = f"Give it {depth} bits, or move what is so small into a model of its own."
        warnings.append(Problem(origin, cause, advice))
    if lacking:
        cause = f"the model lacks {described(lacking)}, because a grid of {depth} bits is too coarse"
        warnings.append(Problem(origin, cause, "Give it more bits. If none are set, it gets as many as it needs."))
    return Quantised(shape, depth, rescued, lacking, tuple(warnings))


def loses_more(lower: Quantised, own: Quantised) -> bool:
    """Whether a recipe that py13k would pick gives a warning about anything that the user's own settings do not."""

    def warned_of(each: Quantised) -> Counter[tuple[Extent, str]]:
        return Counter((loss.extent, loss.part) for loss in each.rescued + each.lacking if each.warnings)

    return not warned_of(lower) <= warned_of(own)


def too_small(model: Mesh, losses: list[Loss]) -> InputError:
    cause = f"even the finest grid, of {BITS[-1]} bits, is too coarse for {described(losses)}"
    advice = "Enlarge or remove that, or move it into a model of its own."
    if losses[0].extent is not Extent.PART:
        advice += " To pack the model without it, set its `bits`."
    return InputError(Origin(model.file), cause, advice)
