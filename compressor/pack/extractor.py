"""Join a self-extractor and its data into `__main__.py`, and prove that it unpacks."""

import ast

from compressor.pack.deflate import deflate_head, inflate
from compressor.pack.respell import respell
from compressor.python.shrink import shrink_module

CODING = b"#coding:l1\n"
# Popping the function leaves the game its globals as it would find them, and the model is freed before the game runs.
LAUNCH = "exec(vars().pop('{}')("


def self_extracting(function: ast.FunctionDef, literal: bytes, code: bytes) -> tuple[bytes, bytes]:
    """The payload and its deflate stream, for a program that runs what `function` makes of `literal`."""
    start, noise = head(function), literal + b"))"
    stream = deflate_head(start, noise)
    if unpacked(inflate(stream)) != code:
        raise RuntimeError("the self-extractor does not unpack to its input")
    return start + noise, stream


def head(function: ast.FunctionDef) -> bytes:
    """All that goes before the data."""
    # The use keeps the function from being dropped as dead code.
    module = ast.parse(f"{ast.unparse(function)}\nexec({function.name})")
    text = respell(shrink_module(module))
    definition, _, _ = text.rpartition(b"\nexec(")
    name = definition[len("def ") : definition.index(b"(")].decode()
    return CODING + (definition.decode() + "\n" + LAUNCH.format(name)).encode("latin-1")


def unpacked(payload: bytes) -> bytes:
    """What a payload would run. Its `exec` is replaced, so the program itself never starts."""
    programs: list[str | bytes] = []
    exec(compile(payload, "__main__.py", "exec", dont_inherit=True), {"exec": programs.append})
    (program,) = programs
    return program.encode() if isinstance(program, str) else program
