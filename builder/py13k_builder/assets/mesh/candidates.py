"""The ways in which one model can be made smaller, measured only as far as they could matter."""

from dataclasses import dataclass, replace
from pathlib import Path

from py13k_builder.assets.frontier import LEAST_LOSS, frontier
from py13k_builder.assets.mesh import Models
from py13k_builder.assets.mesh.load import LoadedModel, fingerprint
from py13k_builder.assets.mesh.load_whole import LoadedWhole
from py13k_builder.assets.mesh.measure import estimated_bytes, visible_error
from py13k_builder.assets.mesh.recipes import Floors
from py13k_builder.project.fit_file import SavedChoice
from py13k_compressor.mesh.feature_selection import cheapest
from py13k_compressor.mesh.features import Features
from py13k_compressor.mesh.quantise.depth import Quantised, loses_more
from py13k_compressor.mesh.quantise.shape import Shape
from py13k_compressor.mesh.recipe import Recipe, triangle_count
from py13k_compressor.problems import InputError

KEPT_PER_STEP = 0.8  # of the triangles


@dataclass(frozen=True)
class ModelCandidate:
    """`error` is a share of the model's longest side, and `size` is estimated. `bits` is what `recipe` came to."""

    recipe: Recipe
    bits: int
    triangles: int
    error: float
    size: float

    def facts(self) -> dict[str, object]:
        return {"bits": self.bits, "triangles": self.triangles, "error": self.error}

    def cells(self) -> dict[str, str]:
        return {"Bits": str(self.bits), "Triangles": f"{self.triangles:,}", "Largest error": f"{self.error:.2%}"}


class ModelCandidates:
    """`own` is the model as its settings have it. Each step from there is a bit fewer, or a fifth fewer triangles."""

    def __init__(self, model: LoadedModel | LoadedWhole, floors: Floors, features: Features, root: Path) -> None:
        self.model, self.original, self.floors, self.features, self.root = model, model.original, floors, features, root
        self.as_set = model.quantised
        self.own = self.option(model.recipe, model.quantised)
        self.measured: dict[Recipe, ModelCandidate | None] = {model.recipe: self.own}
        self.waiting = [self.own]
        # A model that was drawn on a grid can be exact at one depth and poor at the next, so no depth is skipped.
        for bits in model.quantised.lower_depths(model.recipe.bits):
            if bits >= floors.min_bits:
                self.measure(model.recipe.with_bits(bits))

    def loss(self, option: ModelCandidate) -> float:
        """Squared, so that one glaring change counts for more than several slight ones."""
        return 0 if option is self.own else max(option.error**2 - self.own.error**2, LEAST_LOSS)

    def options(self) -> list[ModelCandidate]:
        """Those within the floors that no other beats on both loss and size, least loss first."""
        return frontier(self.own, filter(self.is_allowed, filter(None, self.measured.values())), self.loss)

    def explore(self, most_loss: float) -> None:
        """Step on from each option that loses no more than that."""
        while ready := [option for option in self.waiting if self.loss(option) <= most_loss]:
            self.waiting.remove(option := min(ready, key=self.loss))
            recipe, is_good = option.recipe, option in self.options()
            # Simplifying spoils regularity, so the first steps can cost bytes that later ones win back.
            if (is_good or recipe.bits == self.own.recipe.bits) and (fewer := self.fewer_triangles(option)):
                self.measure(replace(recipe, triangles=fewer))
            if is_good and recipe.bits > self.floors.min_bits:
                self.measure(recipe.with_bits(recipe.bits - 1))

    def fewer_triangles(self, option: ModelCandidate) -> int | None:
        """The user's `error` is a limit too: nothing is simplified past it."""
        recipe = option.recipe
        if recipe.error is not None and option.triangles > (recipe.triangles or 0):
            return None
        now = min(recipe.triangles or len(self.original.triangles), len(self.original.triangles))
        fewer = max(int(now * KEPT_PER_STEP), self.floors.min_triangles)
        return fewer if fewer < now else None

    def measure(self, recipe: Recipe) -> None:
        if recipe in self.measured:
            return
        self.measured[recipe] = None
        try:
            quantised = self.model.requantised(recipe, self.root)
        except InputError:  # too few triangles to reach
            return
        if not loses_more(quantised, self.as_set):
            option = self.measured[recipe] = self.option(recipe, quantised)
            if self.is_allowed(option):
                self.waiting.append(option)

    def option(self, recipe: Recipe, quantised: Quantised) -> ModelCandidate:
        error, size = self.error_and_size(recipe, quantised.shape)
        return ModelCandidate(recipe, quantised.bits, triangle_count(quantised.shape), error, size)

    def error_and_size(self, recipe: Recipe, shape: Shape) -> tuple[float, float]:
        return visible_error(self.original, shape), estimated_bytes(shape, self.features)

    def is_allowed(self, option: ModelCandidate) -> bool:
        return self.floors.allow(self.own.recipe, option.recipe.bits, option.triangles, option.error)

    def choice(self, option: ModelCandidate) -> SavedChoice:
        made_for = fingerprint(self.original, self.own.recipe)
        return SavedChoice(option.recipe.bits, option.recipe.triangles, option.error, made_for)


def game_features(models: Models) -> Features:
    return cheapest([model.main.shape for model in models.values()]).features
