"""Pack the shaders that the scan found."""

import ast
from collections.abc import Mapping
from dataclasses import replace

from py13k_builder.assets.kind import Packed, TracedText
from py13k_builder.assets.shader.check import check_program_calls
from py13k_builder.assets.shader.edits import Use
from py13k_builder.assets.shader.inline import TEMPLATE, InlineShaders
from py13k_builder.assets.shader.uniforms import find_uniforms, is_program_call
from py13k_builder.project.options import Options
from py13k_builder.project.project import Project
from py13k_builder.project.stages import Stages
from py13k_builder.scan.slots import Slot
from py13k_builder.scan.sources import Sources, kept_names
from py13k_compressor.glsl.include import Shader
from py13k_compressor.glsl.link import LinkedStages, link_stages
from py13k_compressor.glsl.minify import check_syntax, parse_stage
from py13k_compressor.glsl.origins import aligned_origins
from py13k_compressor.glsl.strip import strip
from py13k_compressor.glsl.tokens import VERSION, blank_comments
from py13k_compressor.problems import Origin, Problem
from py13k_compressor.python.program import walk


def pack_shaders(shaders: Mapping[str, Shader], sources: Sources, project: Project, options: Options) -> Packed:
    """The sources that come back agree with the texts on the names of uniforms, and have inline shaders minified."""
    stages = {slot: shaders[slot.request.file] for slot in sources.slots if slot.role == "stage"}
    inline = None if project.safe or options.fast else InlineShaders(sources.modules.values())
    modules = {name: inline.in_module(module) if inline else module for name, module in sources.modules.items()}
    texts = plain_shaders(shaders, project, sources, inline)
    by_file = {slot.request.file: shader for slot, shader in stages.items()}
    for file, shader in by_file.items() if options.fast else ():
        parse_stage(shader, file)
    check_program_calls(project.root, sources.modules)
    notes: tuple[Problem, ...] = ()
    origins: Mapping[str, list[Origin]] = {}
    if options.fast or not stages:
        texts |= {slot: strip(shader.text) for slot, shader in stages.items()}
    else:
        calls = [n for n in walk(*(m.tree for m in modules.values())) if isinstance(n, ast.Call) and is_program_call(n)]
        programs = [tuple(argument.value.request.file for argument in call.args) for call in calls]  # type: ignore[attr-defined]
        uniforms = find_uniforms(modules, kept_names(project, sources))
        may_rename = not (project.safe or sources.by_path or uniforms.note)
        kept, words = sorted(uniforms.kept) if may_rename else None, sorted(uniforms.words)
        linked = Stages(project.root).run(link_keeping, by_file, programs, kept, words, by_line=options.by_line)
        uniforms.rename(linked.names)
        texts |= {slot: linked.texts[slot.request.file] for slot in stages}
        notes = (uniforms.note,) if uniforms.note and not project.safe else ()
        modules, origins = uniforms.modules, linked.origins
    traced = {}
    for slot, text in texts.items() if options.by_line else ():
        own = origins.get(slot.request.file) if slot in stages else None
        traced[slot.request.file] = TracedText(text, own or aligned_origins(text, shaders[slot.request.file]))
    in_files = inline.in_files if inline else None
    return Packed(replace(sources, modules=modules), texts, notes=notes, traced=traced, rewrite_files=in_files)


def link_keeping(
    shaders: Mapping[str, Shader],
    programs: list[tuple[str, str]],
    kept: list[str] | None,
    reserved: list[str],
    *,
    by_line: bool,
) -> LinkedStages:
    """With None, every uniform and attribute keeps its name."""
    return link_stages(shaders, programs, lambda name: kept is not None and name not in kept, reserved, by_line=by_line)


def plain_shaders(
    shaders: Mapping[str, Shader], project: Project, sources: Sources, inline: InlineShaders | None
) -> dict[Slot, str]:
    """What each call of shader() gives. Without `inline`, none is minified."""
    slots, texts = [slot for slot in sources.slots if slot.role == "shader"], {}
    if not slots:
        return {}
    game = inline or InlineShaders(sources.modules.values())
    for slot in slots:
        shader = shaders[slot.request.file]
        stripped = game.stripped(shader.text, slot)
        # A template, or a piece of a larger whole, need not be GLSL yet.
        is_changed = game.edits.use_of(slot) > Use.COMPILED or TEMPLATE.search(shader.text)
        if VERSION.match(blank_comments(shader.text)) and not is_changed:
            check_syntax(shader)
        smaller = (inline and inline.minified(shader.text, slot)) or stripped
        texts[slot] = shader.text if project.safe or smaller is None else smaller
    return texts
