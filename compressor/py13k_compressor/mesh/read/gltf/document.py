"""A glTF 2 file's JSON, and the bytes that it refers to."""

import base64
import json
import struct
from dataclasses import dataclass, field
from functools import cache
from typing import Any
from urllib.parse import unquote, unquote_to_bytes

from py13k_compressor.mesh.read.errors import ADVICE, EXPORT_AGAIN, cut_short
from py13k_compressor.mesh.read.external_files import read_mentioned
from py13k_compressor.mesh.read.gltf.extensions import MESHOPT, check_declared, needs
from py13k_compressor.problems import InputError, Origin
from py13k_compressor.text import Reader, decode_text

Json = dict[str, Any]


@dataclass(frozen=True)
class Document:
    file: str
    tree: Json
    read: Reader
    buffers: list[bytes | None] = field(default_factory=list)  # None where the data is only stored compressed
    checked_sparse: set[int] = field(default_factory=set)  # accessors, so that each is checked once

    def error(self, cause: str) -> InputError:
        return InputError(Origin(self.file), cause, EXPORT_AGAIN)

    def item(self, kind: str, index: int) -> Json:
        items: list[Json] = self.tree.get(kind, [])
        if type(index) is not int or not 0 <= index < len(items):
            raise self.error(f"it uses number {index} of its `{kind}`, but has only {len(items)}, counted from 0")
        return items[index]

    def fetch(self, uri: str) -> bytes:
        """Anything but embedded data is taken as a file's name, never as an address."""
        if uri.startswith("data:"):
            kind, _, data = uri.partition(",")
            return base64.b64decode(unquote_to_bytes(data)) if kind.endswith(";base64") else unquote_to_bytes(data)
        return read_mentioned(self.file, unquote(uri), self.read)[1]

    def view(self, number: int) -> memoryview:
        view = self.item("bufferViews", number)
        self.item("buffers", view["buffer"])
        if (buffer := self.buffers[view["buffer"]]) is None:
            for name in (name for name in MESHOPT if name in view.get("extensions", {})):
                raise needs(name, self.file)
            raise self.error(f"buffer {view['buffer']} has no data")
        start = view.get("byteOffset", 0)
        if not 0 <= start <= start + view["byteLength"] <= len(buffer):
            raise self.error(f"buffer view {number} does not fit in its buffer")
        return memoryview(buffer)[start : start + view["byteLength"]]

    def load_buffers(self, chunk: bytes) -> None:
        """`chunk` is a GLB's own binary data, which only the first buffer can stand for."""
        fetch = cache(self.fetch)
        for number, buffer in enumerate(self.tree.get("buffers", [])):
            uri = buffer.get("uri", "")
            try:
                data = fetch(uri) if uri else chunk if chunk and not number else None
            except OSError as error:
                advice = "Put that file beside the model, or export the model as .glb."
                raise InputError(Origin(self.file), f"cannot read {uri}: {error.strerror}", advice) from None
            if data is not None and len(data) < buffer["byteLength"]:
                holder = self.file if not uri or uri.startswith("data:") else unquote(uri)
                raise cut_short(holder, f"its {buffer['byteLength']:,} bytes of data do")
            self.buffers.append(data)


def open_document(data: bytes, file: str, read: Reader) -> Document:
    text, chunk = split_glb(data, file) if data.startswith(b"glTF") else (data, b"")
    try:
        tree = json.loads(decode_text(text.rstrip(b"\0") if chunk else text, file))
    except json.JSONDecodeError as error:
        cause = f"the file is damaged or cut short, or is not glTF: {error.msg.lower()}"
        raise InputError(Origin(file, error.lineno), cause, ADVICE) from None
    if not str(tree["asset"]["version"]).startswith("2"):
        raise too_old(file)
    if (least := str(tree["asset"].get("minVersion", "2.0"))) != "2.0":
        cause = f"the model needs version {least} of glTF, and only 2.0 is read"
        raise InputError(Origin(file), cause, "Export the model again, as glTF 2.0.")
    check_declared(tree, file)
    document = Document(file, tree, read)
    document.load_buffers(chunk)
    return document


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
