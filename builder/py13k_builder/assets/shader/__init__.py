"""Shaders, and the Python that has to agree with them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from py13k_builder.assets.kind import AssetKind, Loaded, Packed, Span
from py13k_builder.assets.shader.load import ProgramFiles, load_shader, program_of
from py13k_builder.assets.shader.outline import glsl_spans
from py13k_builder.project.files import Files
from py13k_builder.project.fit_file import Fit
from py13k_builder.project.settings import Config
from py13k_builder.scan.slots import AssetCall, Request
from py13k_compressor.glsl.include import Shader

if TYPE_CHECKING:
    from py13k_builder.project.options import Options
    from py13k_builder.project.project import Project
    from py13k_builder.scan.sources import Sources

PROGRAM = AssetCall(
    "program", "stage", ("shaders/ship.vert", "shaders/ship.frag"), ("py13k.gpu", "Program"), is_hot=True
)


class Shaders(AssetKind[Shader]):
    name, heading, colour, language = "shader", "Shaders", "#b47cf0", "glsl"
    calls = PROGRAM, AssetCall("shader", "shader", ("shaders/blur.frag",))

    def load(self, request: Request, files: Files, config: Config, fit: Fit | None = None) -> Loaded[Shader]:
        shader = load_shader(request, files)
        return Loaded(shader, frozenset(line.origin.file for line in shader.lines))

    def pack(self, assets: Mapping[str, Shader], sources: Sources, project: Project, options: Options) -> Packed:
        from py13k_builder.assets.shader.pack import pack_shaders

        return pack_shaders(assets, sources, project, options)

    def from_source(self, call: AssetCall, requests: Sequence[Request], files: Files) -> object:
        return program_of(ProgramFiles(files, *requests)) if call is PROGRAM else load_shader(requests[0], files).text

    def inputs(self, request: Request, files: Files) -> Iterable[str]:
        return self.load(request, files, Config()).mentioned

    def functions(self, text: str) -> Iterable[Span]:
        return glsl_spans(text)


KIND = Shaders()
