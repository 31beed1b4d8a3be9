"""Pack the models and shaders that the scan found."""

from dataclasses import dataclass

from builder.scan.asset_calls import Slot
from compressor.glsl.preprocess import VERSION
from compressor.glsl.strip import strip
from compressor.glsl.syntax import check_syntax
from compressor.problems import Problem
from py13k.unshipped.assets import load_shader, pack_model
from py13k.unshipped.files import Files


@dataclass(frozen=True)
class Asset:
    """`source_bytes` counts the file alone, without its .mtl or includes."""

    file: str
    kind: str
    text: str
    source_bytes: int
    warnings: tuple[Problem, ...] = ()


def pack_assets(slots: tuple[Slot, ...], files: Files) -> dict[Slot, Asset]:
    packed: dict[tuple[str, str], Asset] = {}
    for slot in slots:
        if (slot.kind, slot.request.file) not in packed:
            packed[slot.kind, slot.request.file] = pack_asset(slot, files)
    return {slot: packed[slot.kind, slot.request.file] for slot in slots}


def pack_asset(slot: Slot, files: Files) -> Asset:
    file, size = slot.request.file, len(slot.request.read(files))
    if slot.kind == "model":
        text, warnings = pack_model(slot.request, files)
        return Asset(file, "model", text, size, warnings)
    shader = load_shader(slot.request, files)
    text = strip(shader.text)
    # Without a #version, what shader() loads may be a piece for the game to put into a larger whole.
    if slot.kind == "stage" or VERSION.match(text):
        check_syntax(shader, file, needs_main=slot.kind == "stage")
    return Asset(file, "shader", text, size)
