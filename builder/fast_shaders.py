"""Shaders in a fast build: checked as in any other, but only stripped of comments and spaces."""

from builder.assets import Shaders, plain_shader
from builder.project import Project
from builder.scan.sources import Sources
from compressor.glsl.minify import parse_stage
from compressor.glsl.strip import strip
from py13k.unshipped.assets import Request, load_shader
from py13k.unshipped.files import Files


def strip_shaders(project: Project, sources: Sources) -> Shaders:
    files, stages = Files(project.root), dict[str, str]()

    def stage(request: Request) -> str:
        if request.file not in stages:
            shader = load_shader(request, files)
            parse_stage(shader, request.file)
            stages[request.file] = strip(shader.text)
        return stages[request.file]

    slots = [slot for slot in sources.slots if slot.kind != "model"]
    texts = {slot: stage(slot.request) if slot.kind == "stage" else plain_shader(slot, files, None) for slot in slots}
    return Shaders(sources, texts, None)
