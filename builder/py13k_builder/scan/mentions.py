"""Which files a game's strings could name."""

import ast
import posixpath
import re
from collections.abc import Iterable

from py13k_builder.scan.module import Module
from py13k_compressor.python.program import children, walk
from py13k_compressor.text import composed


class Mentions:
    """`strings` gives the first place of each, and `parts` has all that stands between their slashes."""

    def __init__(self, modules: Iterable[Module]) -> None:
        self.strings: dict[str, tuple[Module, ast.AST]] = {}
        for module in modules:
            for holder in () if module.is_kit else walk(module.tree):
                for node in () if isinstance(holder, ast.Expr) else children(holder):  # a docstring names no file
                    if isinstance(node, ast.Constant) and isinstance(node.value, str):
                        self.strings.setdefault(node.value, (module, node))
        self.parts = {part for text in self.strings for part in re.split(r"[/\\]", text)}
        self.parts |= set(map(composed, self.parts))

    def names(self, path: str) -> bool:
        """Whether a string has this file's or folder's own name, with or without its ending."""
        base = composed(posixpath.basename(path.rstrip("/")))
        return base in self.parts or posixpath.splitext(base)[0] in self.parts
