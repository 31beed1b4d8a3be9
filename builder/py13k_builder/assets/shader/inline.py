"""Minify the shaders that a game compiles by itself: its string literals, its data files, and what `shader()` gives.

A text that is changed on its way to the compiler is left as it is. A game may also search one, or hand it to a library
that edits it. That needs something to look for, so a shader is left too if any string of the game's occurs in it and
would not afterwards, or if any looks like a piece of GLSL. What `replace` or a regular expression looks for may not
occur in it at all, before or afterwards.
"""

import ast
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property

from py13k_builder.assets.shader.edits import FILES, Edits, Use
from py13k_builder.project.finder import KIT
from py13k_builder.scan.module import Module
from py13k_compressor.deflated_size import deflated_size
from py13k_compressor.glsl.continuation import depends_on_driver
from py13k_compressor.glsl.include import shader_of
from py13k_compressor.glsl.minify import minify_whole
from py13k_compressor.glsl.strip import strip
from py13k_compressor.glsl.tokens import VERSION, WORD, blank_comments
from py13k_compressor.problems import InputError
from py13k_compressor.python.program import clone, last_word, walk
from py13k_compressor.text import decode_text

SUFFIXES = (".glsl", ".vert", ".frag", ".geom", ".comp", ".tesc", ".tese", ".vs", ".fs", ".gs", ".vsh", ".fsh")
SHORTEST_ANCHOR = 3
KITS_SHADERS = "VERTEX", "FRAGMENT", "*"
# A string like this may be a pattern, or a piece of GLSL to put in.
EDITS = re.compile(r"#\W*s?\W*(define|include|version|if|pragma)|\b(uniform|void|vec[234])\b\W|^\s*//\s|/\*")
SEARCHES = ("replace", "sub", "subn", "compile")
# Not words of a pattern: `\\d`, `[a-z]`, `{2,3}` and `(?i)`.
PATTERN_SYNTAX = re.compile(r"\\.|\[[^\]]*\]|\{[0-9,]*\}|\(\?(?:P<\w+>|\w*)")
DEFINED = re.compile(rf"#\s*define\s+({WORD.pattern})")
TEMPLATE = re.compile(r"\{\s?\{|\{\w*\}|%[%(sdfr]|\$")


class InlineShaders:
    def __init__(self, modules: Iterable[Module]) -> None:
        self.trees = trees = [module.tree for module in modules if not module.is_kit]
        prose = {node.value for node in walk(*trees) if isinstance(node, ast.Expr)}
        values = (node.value for node in walk(*trees) if isinstance(node, ast.Constant) and node not in prose)
        texts = {value.decode("latin-1") if isinstance(value, bytes) else value for value in values}
        self.strings = {text for text in texts if isinstance(text, str) and not is_whole(text)}
        self.sought = {word for node in walk(*trees) if isinstance(node, ast.Call) for word in sought_by(node)}
        self.are_edited = any(map(EDITS.search, self.strings))

    @cached_property
    def edits(self) -> Edits:
        return Edits(self.trees)

    @cached_property
    def reads_kits_shaders(self) -> bool:
        """The kit only compiles its own, but a game could import one to edit it."""
        imports = (node for node in walk(*self.trees) if isinstance(node, ast.ImportFrom))
        names = {each.name for node in imports if str(node.module).startswith(f"{KIT}.") for each in node.names}
        names.update(node.attr for node in walk(*self.trees) if isinstance(node, ast.Attribute))
        return not names.isdisjoint(KITS_SHADERS)

    def stripped(self, text: str, source: object) -> str | None:
        """Without comments and spare spaces, unless the game could miss them."""
        use = self.edits.use_of(source)
        if use is Use.EDITED or (use is Use.UNSEEN and (TEMPLATE.search(text) or self.is_missed(text, strip(text)))):
            return None
        if use is not Use.JOINED:
            return strip(text)
        # Its ends stay apart from what is joined to them, which may be a directive or a word.
        before, after = ("\n" if end.isspace() else "" for end in (blank_comments(text)[:1], blank_comments(text)[-1:]))
        return before + strip(text) + after

    def is_missed(self, text: str, result: str) -> bool:
        """Whether the game may look for something in the text, and find otherwise in the result."""
        anchors = (each for each in self.strings if len(each.strip()) >= SHORTEST_ANCHOR and each in text)
        return any(each not in result for each in anchors) or any(w in text or w in result for w in self.sought)

    def minified(self, text: str, source: object) -> str | None:
        """With its interface kept, and the conditions on any macro that it does not define left open.

        `source` stands for the text in `Edits`.
        """
        if self.are_edited or not is_whole(text) or TEMPLATE.search(text) or self.edits.use_of(source) > Use.COMPILED:
            return None
        plain = re.sub(r"\r\n?", "\n", text)
        if depends_on_driver(plain):  # from source the driver reads this very text, and the zip must agree
            return None
        shader = shader_of(plain)
        try:
            result = minify_whole(shader)
        except InputError:  # it may be completed later, or never be compiled
            return None
        if not result or self.is_missed(text, result) or self.strings & set(DEFINED.findall(text)):
            return None
        return result if deflated_size(result) < deflated_size(text) else None

    def in_module(self, module: Module) -> Module:
        if not any("#version" in line for line in module.lines) or (module.is_kit and self.reads_kits_shaders):
            return module
        tree = clone(module.tree)
        # A piece of an f-string, or a side of `+` or `%`, is not the whole text.
        pieces = {each for node in walk(tree) if isinstance(node, ast.JoinedStr | ast.BinOp) for each in walk(node)}
        for node in walk(tree):
            if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in pieces:
                smaller = kits_shader(node.value) if module.is_kit else self.minified(node.value, node.value)
                node.value = smaller or node.value
        return replace(module, tree=tree)

    def in_files(self, files: Mapping[str, bytes]) -> dict[str, bytes]:
        return {name: self.in_file(name, data) for name, data in files.items()}

    def in_file(self, name: str, data: bytes) -> bytes:
        if not name.lower().endswith(SUFFIXES) or b"\0" in data:
            return data
        try:
            result = self.minified(decode_text(data, name), FILES)
        except InputError:
            return data
        return result.encode() if result else data


def kits_shader(text: str) -> str | None:
    return minify_whole(shader_of(text)) if is_whole(text) else None


def sought_by(call: ast.Call) -> list[str]:
    """The words and numbers in what a call of `replace` or of `re` looks for."""
    if last_word(call.func) not in SEARCHES:
        return []
    values = (node.value for node in walk(*call.args[:1]) if isinstance(node, ast.Constant))
    texts = [value.decode("latin-1") if isinstance(value, bytes) else value for value in values]
    text = " ".join(each for each in texts if isinstance(each, str) and not is_whole(each))
    return re.findall(r"\w+", text if last_word(call.func) == "replace" else PATTERN_SYNTAX.sub(" ", text))


def is_whole(text: str) -> bool:
    return "#version" in text and bool(VERSION.match(blank_comments(text))) and bool(re.search(r"\bmain\s*\(", text))
