"""The code in a zip, to hold against today's source."""

import ast
import lzma
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path

from py13k_compressor.pack.extractor import CODING, unpacked


@dataclass(frozen=True)
class Zipped:
    """`extractor` is the self-extractor's text without its data, and is empty in a deflated zip."""

    code: bytes
    extractor: bytes = b""


def read_code(archive: Path) -> Zipped | None:
    """None if there is no packed game there. A self-extractor is run, but the game is not."""
    try:
        with zipfile.ZipFile(archive) as opened:
            payload = opened.read("__main__.py")
        match ast.parse(payload).body:
            case [ast.FunctionDef(), *_, ast.Expr(ast.Call(ast.Name("exec"))) as launch] if payload.startswith(CODING):
                return Zipped(unpacked(payload), b"\n".join(payload.split(b"\n")[: launch.lineno - 1]) + b"\nexec()")
    except (OSError, LookupError, zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, SyntaxError, ValueError):
        return None
    return Zipped(payload)
