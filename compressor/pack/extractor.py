"""Join a self-extractor and its data into `__main__.py`, and prove that it unpacks."""

import ast
import re

from compressor.pack.deflate import deflate_head, inflate
from compressor.pack.respell import respell
from compressor.python.shrink import shrink_module

CODING = b"#coding:l1\n"
# Popping the function leaves the game its globals as it would find them, and the model is freed before the game runs.
LAUNCH = "exec(vars().pop('{}')("
# Code that looks up its own stack has Python read `__main__.py` as UTF-8, which fails. This says that it has no lines.
NO_SOURCE = "__import__('linecache').cache[__file__]=0,None,[],'';"
READS_STACK = re.compile(
    rb"(print|format|extract|walk)_stack|stack_info|stacklevel|excepthook|\b(inspect|pdb|breakpoint)\b"
)


def self_extracting(function: ast.FunctionDef, literal: bytes, code: bytes) -> tuple[bytes, bytes]:
    """The payload and its deflate stream, for a program that runs what `function` makes of `literal`."""
    start, noise = head(function, bool(READS_STACK.search(code))), literal + b"))"
    stream = deflate_head(start, noise)
    if unpacked(inflate(stream)) != code:
        raise RuntimeError("the self-extractor does not unpack to its input")
    return start + noise, stream


def head(function: ast.FunctionDef, hides_source: bool) -> bytes:
    """All that goes before the data."""
    # The use keeps the function from being dropped as dead code.
    module = ast.parse(f"{ast.unparse(function)}\nexec({function.name})")
    text = respell(shrink_module(module))
    definition, _, _ = text.rpartition(b"\nexec(")
    name = definition[len("def ") : definition.index(b"(")].decode()
    return CODING + (definition.decode() + "\n" + NO_SOURCE * hides_source + LAUNCH.format(name)).encode("latin-1")


def unpacked(payload: bytes) -> bytes:
    """What a payload would run. Its `exec` is replaced, so the program itself never starts."""
    programs: list[str | bytes] = []
    scope = {"exec": programs.append, "__file__": "<packed>"}
    exec(compile(payload, "__main__.py", "exec", dont_inherit=True), scope)
    (program,) = programs
    return program.encode() if isinstance(program, str) else program
