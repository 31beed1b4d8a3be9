"""Models, from `mesh()`."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping, Sequence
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
    from py13k_builder.project.options import Options
    from py13k_builder.project.project import Project
    from py13k_builder.scan.sources import Sources

DECODER, RUNTIME = "py13k_compressor.mesh.decode", "py13k_compressor.mesh.runtime"

Models = Mapping[str, LoadedModel]


class Meshes(AssetKind[LoadedModel]):
    name, heading, colour = "model", "Models", "#eba23f"
    calls = (AssetCall("mesh", "model", ("models/ship.obj",), (RUNTIME, "mesh"), {"Part": (DECODER, "Part")}),)
    is_lossy = is_slow = True
    companions = (".mtl",)

    def __init__(self) -> None:
        self.arrays: dict[tuple[Path, str], list[Any]] = {}

    def load(self, request: Request, files: Files, config: Config, fit: Fit | None = None) -> Loaded[LoadedModel]:
        model = load_model(request, files, config, fit)
        return Loaded(model, model.mentioned, model.warnings)

    def pack(self, assets: Models, sources: Sources, project: Project, options: Options) -> Packed:
        from py13k_builder.assets.mesh.pack import pack_models

        return pack_models(assets, self.slots(sources), sources, Stages(project.root), fast=options.fast)

    def from_source(self, call: AssetCall, requests: Sequence[Request], files: Files) -> list[Part]:
        """Like a packed game, it reads each model once, and gives new arrays at every call."""
        if (key := (files.root, requests[0].file)) not in self.arrays:
            loaded = self.load(requests[0], files, read_config(files.root))
            for warning in loaded.warnings:
                print(f"warning: {warning}", file=sys.stderr)
            # The features that a build chooses change the bytes, and never the arrays.
            (self.arrays[key],) = listed([loaded.value.shape]).decode()
        return [Part(*arrays) for arrays in self.arrays[key]]

    def forget(self, request: Request, files: Files) -> None:
        self.arrays.pop((files.root, request.file), None)

    def warnings(self, assets: Models, project: Project, options: Options) -> Iterable[Problem]:
        from py13k_builder.assets.mesh.pack import idle_choices, idle_entries

        return *idle_entries(project, assets), *idle_choices(project, options.fit or {})

    def remarks(self, assets: Models, project: Project) -> Iterable[str]:
        yield from filter(None, (model.quantised.explanation(file) for file, model in assets.items()))
        if lowered := sum(
            model.recipe != recipe_for(file, project.config.rules("models")) for file, model in assets.items()
        ):
            yield f"{FIT_FILE} lowers {lowered} model{'' if lowered == 1 else 's'}. --fit chooses again."

    def suggestions(self, assets: Models, project: Project, excess: int) -> Iterable[Change]:
        from py13k_builder.assets.mesh.candidates import fewer_bits

        return fewer_bits(project, assets, excess)

    def candidates(self, assets: Models, project: Project) -> Mapping[str, Candidates]:
        from py13k_builder.assets.mesh.candidates import candidates_of

        return candidates_of(project, assets) if assets else {}

    def previews(self, assets: Models, costs: Mapping[str, int], project: Project) -> Sequence[Any]:
        from py13k_builder.assets.mesh.depths import model_costs

        return model_costs(assets, costs, project)


KIND = Meshes()
