"""Give a running game's programs the shaders that are on disk now."""

from dataclasses import dataclass

from py13k.gpu import Program
from py13k_builder.assets.shader.load import ProgramFiles
from py13k_builder.ingame.hot_reload.hot_swap import HotSwap, MisfitError, Remembering, is_released, vertex_arrays
from py13k_builder.ingame.hot_reload.rebake import Rebaker, Usage
from py13k_compressor.glsl.include import Shader
from py13k_compressor.problems import InputError, Origin


class CannotSwapError(Exception):
    """The shaders are fine, but only a restart would show them."""


@dataclass
class Loaded:
    sources: ProgramFiles
    texts: list[str]
    usage: Usage


class Swapper:
    def __init__(self) -> None:
        self.rebaker = Rebaker()
        self.loaded: list[Loaded] = []

    def make(self, sources: ProgramFiles) -> Program:
        stages = sources.load()
        program = sources.compile(Remembering, stages)
        self.loaded.append(Loaded(sources, texts(stages), self.rebaker.follow(program)))
        return program

    def swap(self) -> list[bool]:
        """For each program that changed, whether that shows at once. After an error, none has changed."""
        latest = [(each, each.sources.load()) for each in self.loaded]
        changed = [(each, stages) for each, stages in latest if texts(stages) != each.texts]
        usages, arrays = [each.usage for each, _ in changed], vertex_arrays() if changed else []
        hot_swaps: list[HotSwap] = []
        try:
            for each, stages in changed:
                if not is_released(each.usage.program.compiled):
                    hot_swaps.append(prepared(each, stages, arrays))
            bakes = [usage for usage in usages if self.rebaker.baked_once(usage)]
            if any(is_released(u.program.compiled) or not self.rebaker.can_rebake(u) for u in bakes):
                raise CannotSwapError
            for hot_swap in hot_swaps:
                hot_swap.apply()
        finally:
            for hot_swap in hot_swaps:
                hot_swap.release()
        for each, stages in changed:
            each.texts = texts(stages)
        for usage in bakes:
            self.rebaker.rebake(usage)
        return [self.rebaker.is_in_use(usage) or self.rebaker.baked_once(usage) for usage in usages]


def prepared(loaded: Loaded, stages: dict[str, Shader], arrays: list[object]) -> HotSwap:
    try:
        return HotSwap(loaded.usage.program, loaded.sources.compile(Program, stages), arrays)
    except MisfitError as error:
        pairs = zip(stages.values(), loaded.texts, strict=True)
        edited = next(stage for stage, before in pairs if stage.text != before)
        advice = "Change it back, or change the Python to match."
        raise InputError(Origin(edited.line(1).origin.file), str(error), advice) from None


def texts(stages: dict[str, Shader]) -> list[str]:
    return [stage.text for stage in stages.values()]
