"""Join a self-extractor and its data into `__main__.py`, and prove that it unpacks."""

import ast
import re
import string
from collections import Counter

from compressor.pack.deflate import deflate_head, inflate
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
    use = ast.parse(f"exec({function.name})").body
    text = with_common_letters(shrink_module(ast.Module([function, *use], [])))
    definition, _, _ = text.rpartition(b"\nexec(")
    name = definition[len("def ") : definition.index(b"(")].decode()
    return CODING + (definition.decode() + "\n" + LAUNCH.format(name)).encode("latin-1")


def with_common_letters(text: bytes) -> bytes:
    """Give the busiest variables the letters that the rest of the text uses most, for shorter Huffman codes."""
    line_starts = [0, *(found.end() for found in re.finditer(b"\n", text))]
    mentions, bound = {}, set()
    for node in ast.walk(ast.parse(text)):
        match node:
            case ast.Name(name) | ast.arg(name) | ast.FunctionDef(name):
                skip = len("def ") if isinstance(node, ast.FunctionDef) else 0
                mentions[line_starts[node.lineno - 1] + node.col_offset + skip] = name
                if not isinstance(getattr(node, "ctx", None), ast.Load):
                    bound.add(name)
    mentions = {at: name for at, name in sorted(mentions.items()) if name in bound}

    common = Counter(re.findall(rb"(?=([a-z]))(?:(?<=[a-z]).|.(?=[a-z]))", text))
    letters = sorted(string.ascii_letters.encode(), key=lambda letter: -common[bytes([letter])])
    renamed = dict(zip((name for name, _ in Counter(mentions.values()).most_common()), letters, strict=False))
    result = bytearray(text)
    for at, name in reversed(mentions.items()):
        result[at : at + len(name)] = [renamed[name]]
    return bytes(result)


def unpacked(payload: bytes) -> bytes:
    """What a payload would run. Its `exec` is replaced, so the program itself never starts."""
    programs: list[str | bytes] = []
    exec(compile(payload, "__main__.py", "exec", dont_inherit=True), {"exec": programs.append})
    (program,) = programs
    return program.encode() if isinstance(program, str) else program
