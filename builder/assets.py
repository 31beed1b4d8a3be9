"""Pack the shaders that the scan found, and describe every asset for the table of costs."""

from dataclasses import dataclass

from builder.scan.asset_calls import Slot
from compressor.glsl.minify import check_syntax, minify
from compressor.glsl.preprocess import VERSION
from compressor.glsl.strip import strip
from py13k.unshipped.assets import load_shader
from py13k.unshipped.files import Files


@dataclass(frozen=True)
class Asset:
    """`source_bytes` counts the file alone, without its .mtl or includes. Models split one cost by `share`."""

    file: str
    kind: str
    source_bytes: int
    share: float = 0


def pack_shaders(slots: tuple[Slot, ...], files: Files) -> dict[Slot, str]:
    shaders = [slot for slot in slots if slot.kind != "model"]
    packed: dict[tuple[str, str], str] = {}
    for slot in shaders:
        if (slot.kind, slot.request.file) not in packed:
            packed[slot.kind, slot.request.file] = pack_shader(slot, files)
    return {slot: packed[slot.kind, slot.request.file] for slot in shaders}


def pack_shader(slot: Slot, files: Files) -> str:
    shader = load_shader(slot.request, files)
    if slot.kind == "stage":
        return minify(shader, slot.request.file, needs_main=True)
    # The game can read and edit what shader() gives. Without a #version, it may be a piece of a larger whole.
    text = strip(shader.text)
    if VERSION.match(text):
        check_syntax(shader)
    return text


def describe(slot: Slot, files: Files, share: float) -> Asset:
    kind = "model" if slot.kind == "model" else "shader"
    return Asset(slot.request.file, kind, len(slot.request.read(files)), share)
