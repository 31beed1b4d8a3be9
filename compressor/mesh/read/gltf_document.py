"""A glTF 2 file's JSON, and the bytes that it refers to."""

import base64
import json
import struct
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from compressor.mesh.read.damage import cut_short
from compressor.mesh.read.mentions import read_mentioned
from compressor.problems import InputError, Origin
from compressor.text import Reader, decode_text

Json = dict[str, Any]

# These leave the shape where the plain accessors put it.
HARMLESS_EXTENSIONS = ("KHR_materials_", "KHR_texture_", "EXT_texture_", "KHR_lights_", "KHR_mesh_quantization")


@dataclass(frozen=True)
class Document:
    file: str
    tree: Json
    chunk: bytes  # a GLB's own binary data
    read: Reader

    def item(self, kind: str, index: int) -> Json:
        items = self.tree.get(kind, [])
        if index not in range(len(items)):
            cause = f"it uses number {index} of its `{kind}`, but has only {len(items)}, counted from 0"
            raise InputError(Origin(self.file), cause, "Export the model again.")
        return dict(items[index])

    def fetch(self, uri: str) -> bytes:
        """Anything but embedded data is taken as a file's name, never as an address."""
        if uri.startswith("data:"):
            return base64.b64decode(uri.partition(",")[2])
        return read_mentioned(self.file, unquote(uri), self.read)[1]

    def buffers(self) -> list[bytes]:
        buffers = []
        for buffer in self.tree.get("buffers", []):
            uri = buffer.get("uri", "")
            try:
                buffers.append(self.fetch(uri) if uri else self.chunk)
            except OSError as error:
                advice = "Put that file beside the model, or export the model as .glb."
                raise InputError(Origin(self.file), f"cannot read {uri}: {error.strerror}", advice) from None
            if len(buffers[-1]) < buffer["byteLength"]:
                holder = self.file if not uri or uri.startswith("data:") else unquote(uri)
                raise cut_short(holder, f"its {buffer['byteLength']:,} bytes of data do")
        return buffers


def open_document(data: bytes, file: str, read: Reader) -> Document:
    text, chunk = split_glb(data, file) if data.startswith(b"glTF") else (data, b"")
    try:
        tree = json.loads(text.rstrip(b"\0") if chunk else text)
    except UnicodeDecodeError:
        tree = json.loads(decode_text(text, file))
    except json.JSONDecodeError as error:
        cause = f"the file is damaged or cut short, or is not glTF: {error.msg.lower()}"
        raise InputError(Origin(file, error.lineno), cause, "Export or copy the model again.") from None
    if not str(tree["asset"]["version"]).startswith("2"):
        raise too_old(file)
    for extension in tree.get("extensionsRequired", []):
        if not extension.startswith(HARMLESS_EXTENSIONS):
            advice = "Export it again, without compression or instancing."
            raise InputError(Origin(file), f"the model needs {extension}, which is not read", advice)
    return Document(file, tree, chunk, read)


def split_glb(data: bytes, file: str) -> tuple[bytes, bytes]:
    """A header of 12 bytes, then JSON and binary data, each after 8 bytes that give its length and kind."""
    if len(data) < 20:
        raise cut_short(file, "its header does")
    version, length, text_length = struct.unpack_from("<3I", data, 4)
    if version == 1:
        raise too_old(file)
    if len(data) < length:
        raise cut_short(file, f"its {length:,} bytes do")
    return data[20 : 20 + text_length], data[28 + text_length : length]


def too_old(file: str) -> InputError:
    return InputError(Origin(file), "only version 2 of glTF is read", "Export the model again, as glTF 2.0.")
