"""Settings for models that may bring a build within its budget."""

import ast
import math
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import reduce

from py13k_builder.assets.advice import assignments, file_settings
from py13k_builder.assets.kind import Change
from py13k_builder.assets.mesh import Models
from py13k_builder.assets.mesh.candidates import game_features
from py13k_builder.assets.mesh.load_whole import LoadedWhole
from py13k_builder.assets.mesh.measure import estimated_bytes
from py13k_builder.assets.mesh.recipes import floors_for, recipe_for
from py13k_builder.assets.mesh.whole_candidates import shown_source, texture_sizes
from py13k_builder.assets.mesh.whole_measure import texture_bytes
from py13k_builder.assets.registry import CALLS
from py13k_builder.project.project import Project
from py13k_builder.project.settings import as_toml
from py13k_builder.scan.sources import scan
from py13k_compressor.mesh.quantise.depth import loses_more
from py13k_compressor.problems import InputError
from py13k_compressor.python.program import walk

LEAST_TO_SHRINK = 500  # bytes of textures
FEW_COLOURS = 16
HOPEFUL = 0.9  # of the excess: a smaller game is also packed harder, and its coordinates cost less
MOST_STEPS = 4


def model_suggestions(project: Project, models: Models, excess: int) -> Iterator[Change]:
    wholes = {file: each.whole for file, each in models.items() if each.whole}
    yield from fewer_clips(project, wholes)
    yield from (textures := list(smaller_textures(project, wholes, excess)))
    # While the textures alone are over the budget, no grid could help, and trying each takes long.
    is_futile = textures and sum(texture_bytes(each.whole) for each in wholes.values()) > project.budget
    yield from fewer_bits(project, models, excess) if models and not is_futile else ()


def setting(files: list[str], key: str, value: object, advice: str) -> Change:
    return file_settings(advice, "models", {file: {key: value} for file in files})


def fewer_clips(project: Project, models: dict[str, LoadedWhole]) -> Iterator[Change]:
    """Those that the code spells out. It may make other names, which only its author can tell."""
    animated = {file: [clip[0] for clip in each.whole.animation.clips if clip[0]] for file, each in models.items()}
    if not any(animated.values()):
        return
    nodes = walk(*(module.tree for module in scan(project, CALLS).modules.values() if not module.is_kit))
    texts = {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    for file, names in animated.items():
        if (named := [name for name in names if name in texts]) != names:
            advice = f"If the game plays no other, set `clips = {as_toml(named)}` for {file}"
            yield setting([file], "clips", named, advice)


def smaller_textures(project: Project, models: dict[str, LoadedWhole], excess: int) -> Iterator[Change]:
    """From the largest size that is estimated to be enough with few colours, downwards.

    Detail goes faster with a texture's size than with its colours, so it keeps all of those only where that is enough.
    """
    rules, before = project.config.rules("models"), {file: texture_bytes(each.whole) for file, each in models.items()}
    sizes = {
        file: texture_sizes(shown_source(each), each.recipe, floors_for(file, rules))
        for file, each in models.items()
        if before[file] > LEAST_TO_SHRINK
    }
    changes: list[Change] = []
    for longest in sorted({size for each in sizes.values() for size in each[1:]}):
        halved = {f: {"texture": longest} if each[0] > longest >= each[-1] else {} for f, each in sizes.items()}
        merged = {
            f: own | {"colours": FEW_COLOURS} if (models[f].recipe.colours or math.inf) > FEW_COLOURS else own
            for f, own in halved.items()
        }
        found = len(changes)
        for choices in halved, merged:
            lowered = (models[f].remade(models[f].recipe.with_choices(own), project.root) for f, own in choices.items())
            saving = sum(before[file] for file in choices) - sum(map(texture_bytes, lowered))
            if saving >= excess * HOPEFUL or not changes:
                changes.append(texture_settings({file: own for file, own in choices.items() if own}))
            if saving >= excess:
                break
        if len(changes) == found:
            break
        changes[found:] = reversed(changes[found:])
    if changes:
        yield reduce(lambda stronger, change: replace(change, stronger=stronger), changes[-MOST_STEPS:])


def texture_settings(choices: dict[str, dict[str, int]]) -> Change:
    files = defaultdict(list)
    for file, own in choices.items():
        files[assignments(own)].append(file)
    advice = ", and ".join(f"`{settings}` for {', '.join(names)}" for settings, names in files.items())
    return file_settings(f"Set {advice}", "models", choices)


def fewer_bits(project: Project, loaded: Models, excess: int) -> Iterator[Change]:
    """The most bits that are estimated to be enough, or else the fewest that the floors allow and drop nothing."""
    entries, features = project.config.rules("models"), game_features(loaded)
    models = {file: each.main for file, each in loaded.items()}
    sizes = {file: estimated_bytes(model.shape, features) for file, model in models.items()}
    floors = {file: floors_for(file, entries).min_bits for file in models}
    depths = {file: model.quantised.lower_depths(model.recipe.bits) for file, model in models.items()}
    chosen: tuple[int, list[str]] | None = None
    with suppress(InputError):  # a part that no grid can hold
        for bits in reversed(max(depths.values(), key=len)):
            lowered = {
                file: model.requantised(recipe_for(file, entries).with_bits(bits), project.root)
                for file, model in models.items()
                if bits >= floors[file] and bits in depths[file]
            }
            shapes = {f: each.shape for f, each in lowered.items() if not loses_more(each, models[f].quantised)}
            if chosen and len(shapes) < len(chosen[1]):
                break
            chosen = (bits, list(shapes)) if shapes else None
            if sum(sizes[file] - estimated_bytes(shape, features) for file, shape in shapes.items()) >= excess:
                break
    if chosen:
        bits, files = chosen
        which = "every model" if len(files) == len(models) > 1 else ", ".join(files)
        yield setting(files, "bits", bits, f"Set `bits = {bits}` for {which}")
