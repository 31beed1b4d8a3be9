"""Models, from `mesh()` and `model()`."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from py13k_builder.assets.kind import AssetKind, Candidates, Change, Loaded, Packed
from py13k_builder.assets.mesh.load import LoadedModel, load_model
from py13k_builder.assets.mesh.recipes import recipe_for
from py13k_builder.project.files import Files
from py13k_builder.project.fit_file import Fit
from py13k_builder.project.settings import FIT_FILE, Config, read_config
from py13k_builder.project.stages import Stages
from py13k_builder.scan.slots import AssetCall, Request
from py13k_compressor.mesh.decode import Part
from py13k_compressor.mesh.encode import listed
from py13k_compressor.problems import Problem

if TYPE_CHECKING:
    from py13k_builder.assets.mesh.load_whole import LoadedWhole
    from py13k_builder.project.options import Options
    from py13k_builder.project.project import Project
    from py13k_builder.scan.sources import Sources

DECODER, RUNTIME = "py13k_compressor.mesh.decode", "py13k_compressor.mesh.runtime"
WHOLE_DECODER, WHOLE_RUNTIME = "py13k_compressor.model.shipped.model", "py13k._models"
MESH = AssetCall("mesh", "mesh", ("models/ship.obj",), (RUNTIME, "mesh"), {"Part": (DECODER, "Part")})
MODEL = AssetCall(
    "model",
    "model",
    ("models/ship.glb",),
    (WHOLE_RUNTIME, "model"),
    {"Model": (WHOLE_DECODER, "Model")},
    is_starred=False,
)


@dataclass(frozen=True)
class ModelFile:
    """What `mesh()` and `model()` make of one file, for those of them that the game calls on it."""

    plain: LoadedModel | None
    whole: LoadedWhole | None

    @property
    def main(self) -> LoadedModel | LoadedWhole:
        """The one that `--fit` lowers and the report shows."""
        found = self.whole or self.plain
        assert found
        return found


Models = Mapping[str, ModelFile]


class Meshes(AssetKind[ModelFile]):
    name, heading, colour = "model", "Models", "#eba23f"
    calls = MESH, MODEL
    is_lossy = is_slow = True
    companions = (".mtl",)

    def __init__(self) -> None:
        self.made: dict[tuple[Path, str, str], Any] = {}

    def load(self, request: Request, files: Files, config: Config, fit: Fit | None = None) -> Loaded[ModelFile]:
        plain, whole = load_model(request, files, config, fit) if MESH.role in request.roles else None, None
        if MODEL.role in request.roles:
            from py13k_builder.assets.mesh.load_whole import load_whole

            whole = load_whole(request, files, config, fit)
        both = [each for each in (plain, whole) if each]
        warnings = tuple(dict.fromkeys(warning for each in both for warning in each.warnings))
        return Loaded(ModelFile(plain, whole), frozenset(name for each in both for name in each.mentioned), warnings)

    def pack(self, assets: Models, sources: Sources, project: Project, options: Options) -> Packed:
        from py13k_builder.assets.mesh.pack import pack_models

        return pack_models(assets, self.slots(sources), sources, Stages(project.root), fast=options.fast)

    def from_source(self, call: AssetCall, requests: Sequence[Request], files: Files) -> object:
        """Like a packed game, it reads each model once. The features that a build chooses never change the arrays."""
        if (key := (files.root, requests[0].file, call.role)) not in self.made:
            loaded = self.load(replace(requests[0], roles=(call.role,)), files, read_config(files.root))
            for warning in loaded.warnings:
                print(f"warning: {warning}", file=sys.stderr)
            whole = loaded.value.whole
            self.made[key] = whole.for_game() if whole else listed([loaded.value.main.shape]).decode()[0]
        return self.made[key] if call is MODEL else [Part(*arrays) for arrays in self.made[key]]

    def forget(self, request: Request, files: Files) -> None:
        for call in self.calls:
            self.made.pop((files.root, request.file, call.role), None)

    def warnings(self, assets: Models, project: Project, options: Options) -> Iterable[Problem]:
        from py13k_builder.assets.mesh.pack import idle_choices, idle_entries

        return *idle_entries(project, assets), *idle_choices(project, options.fit or {})

    def remarks(self, assets: Models, project: Project) -> Iterable[str]:
        yield from filter(None, (model.main.quantised.explanation(file) for file, model in assets.items()))
        rules = project.config.rules("models")
        if lowered := sum(model.main.recipe != recipe_for(file, rules) for file, model in assets.items()):
            yield f"{FIT_FILE} lowers {lowered} model{'' if lowered == 1 else 's'}. --fit chooses again."

    def suggestions(self, assets: Models, project: Project, excess: int) -> Iterable[Change]:
        from py13k_builder.assets.mesh.suggestions import model_suggestions

        return model_suggestions(project, assets, excess)

    def candidates(self, assets: Models, project: Project) -> Mapping[str, Candidates]:
        from py13k_builder.assets.mesh.whole_candidates import candidates_of

        return candidates_of(project, assets) if assets else {}

    def previews(self, assets: Models, costs: Mapping[str, int], project: Project) -> Sequence[Any]:
        from py13k_builder.assets.mesh.depths import model_costs
        from py13k_builder.assets.mesh.whole_preview import whole_preview

        shown = ((file, assets[file].main, cost) for file, cost in costs.items())
        return [
            model_costs(file, model, cost, project.root)
            if isinstance(model, LoadedModel)
            else whole_preview(file, model.whole, cost)
            for file, model, cost in shown
        ]


KIND = Meshes()
