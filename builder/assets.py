"""Pack the shaders that the scan found, and describe every asset for the table of costs."""

from dataclasses import dataclass

from builder.scan.asset_calls import Slot
from compressor.glsl.preprocess import VERSION
from compressor.glsl.strip import strip
from compressor.glsl.syntax import check_syntax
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
    text = strip(shader.text)
    # Without a #version, what shader() loads may be a piece for the game to put into a larger whole.
    if slot.kind == "stage" or VERSION.match(text):
        check_syntax(shader, slot.request.file, needs_main=slot.kind == "stage")
    return text


def describe(slot: Slot, files: Files, share: float) -> Asset:
    kind = "model" if slot.kind == "model" else "shader"
    return Asset(slot.request.file, kind, len(slot.request.read(files)), share)
