"""Every kind of asset, in the order in which they are packed and shown."""

from importlib import import_module
from typing import Any

from py13k_builder.assets.kind import AssetKind

FOLDERS = [
    "shader",
    "mesh",
    "sound",
    "recording",
    "image",
    "font",
    "level",
    "files",
]

KINDS: dict[str, AssetKind[Any]] = {folder: import_module(f"{__package__}.{folder}").KIND for folder in FOLDERS}
CALLS = [call for kind in KINDS.values() for call in kind.calls]
