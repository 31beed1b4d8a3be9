"""Pack the shaders that the scan found."""

import ast
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from py13k_compressor.glsl.link import link_stages
from py13k_compressor.glsl.minify import check_syntax, parse_stage
from py13k_compressor.glsl.strip import strip
from py13k_compressor.glsl.tokens import VERSION, blank_comments
from py13k_compressor.problems import Origin, Problem
from py13k_compressor.python.program import walk

from py13k_builder.assets.mesh.load import Request, load_shader
from py13k_builder.assets.shader.check import check_program_calls
from py13k_builder.assets.shader.edits import Use
from py13k_builder.assets.shader.inline import TEMPLATE, InlineShaders
from py13k_builder.assets.shader.uniforms import find_uniforms, is_program_call
from py13k_builder.project.files import Files
from py13k_builder.project.project import Project
from py13k_builder.scan.asset_calls import Slot
from py13k_builder.scan.sources import Sources


@dataclass(frozen=True)
class Shaders:
    """`sources` agree with `texts` on the names of uniforms, and have their own shader literals minified."""

    sources: Sources
    texts: dict[Slot, str]
    inline: InlineShaders | None
    notes: tuple[Problem, ...] = ()
    origins: Mapping[str, list[Origin]] = field(default_factory=dict)  # for each character of a stage


def pack_shaders(project: Project, sources: Sources, keep: frozenset[str], *, by_line: bool = False) -> Shaders:
    files, inline = Files(project.root), None if project.safe else InlineShaders(sources.modules.values())
    modules = {name: inline.in_module(module) if inline else module for name, module in sources.modules.items()}
    texts = plain_shaders(project, sources, inline)
    stages = {slot: load_shader(slot.request, files) for slot in sources.slots if slot.kind == "stage"}
    check_program_calls(project.root, sources.modules)
    if not stages:
        return Shaders(replace(sources, modules=modules), texts, inline)

    calls = [n for n in walk(*(m.tree for m in modules.values())) if isinstance(n, ast.Call) and is_program_call(n)]
    programs = [tuple(argument.value.request.file for argument in call.args) for call in calls]  # type: ignore[attr-defined]
    uniforms = find_uniforms(modules, keep)
    may_rename = (lambda name: False) if project.safe or sources.by_path else uniforms.may_rename
    by_file = {slot.request.file: shader for slot, shader in stages.items()}
    linked = link_stages(by_file, programs, may_rename, uniforms.words, by_line=by_line)
    uniforms.rename(linked.names)
    texts |= {slot: linked.texts[slot.request.file] for slot in stages}
    notes = (uniforms.note,) if uniforms.note and not project.safe else ()
    return Shaders(replace(sources, modules=uniforms.modules), texts, inline, notes, linked.origins)


def strip_shaders(project: Project, sources: Sources) -> Shaders:
    """For a fast build: checked as in any other, but only stripped of comments and spaces."""
    files, stages = Files(project.root), dict[str, str]()

    def stage(request: Request) -> str:
        if request.file not in stages:
            shader = load_shader(request, files)
            parse_stage(shader, request.file)
            stages[request.file] = strip(shader.text)
        return stages[request.file]

    texts = {slot: stage(slot.request) for slot in sources.slots if slot.kind == "stage"}
    texts |= plain_shaders(project, sources, None)
    check_program_calls(project.root, sources.modules)
    return Shaders(sources, texts, None)


def plain_shaders(project: Project, sources: Sources, inline: InlineShaders | None) -> dict[Slot, str]:
    """What each call of shader() gives. Without `loose`, none is minified."""
    slots, texts = [slot for slot in sources.slots if slot.kind == "shader"], {}
    if not slots:
        return {}
    game = inline or InlineShaders(sources.modules.values())
    for slot in slots:
        shader = load_shader(slot.request, Files(project.root))
        stripped = game.stripped(shader.text, slot)
        # A template, or a piece of a larger whole, need not be GLSL yet.
        is_changed = game.edits.use_of(slot) > Use.COMPILED or TEMPLATE.search(shader.text)
        if VERSION.match(blank_comments(shader.text)) and not is_changed:
            check_syntax(shader)
        smaller = (inline and inline.minified(shader.text, slot)) or stripped
        texts[slot] = shader.text if project.safe or smaller is None else smaller
    return texts
