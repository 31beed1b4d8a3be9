"""Refuse the uniforms and attributes that are sure to be refused from source, without running the game."""

import ast
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from math import prod
from pathlib import Path
from typing import Any

import numpy as np

from py13k_builder.assets.shader.load import load_shader
from py13k_builder.assets.shader.shapes import (
    Items,
    Mismatch,
    Unknown,
    attribute_mismatch,
    layout_mismatch,
    paired,
    root_of,
    uniform_mismatch,
)
from py13k_builder.assets.shader.sharing import is_declared_in
from py13k_builder.assets.shader.uniforms import (
    FIRST_ATTRIBUTE,
    INSTANCES,
    SETTERS,
    Search,
    Uniforms,
    Unprovable,
    is_program_call,
    is_string,
    name_at,
)
from py13k_builder.project.files import Files
from py13k_builder.project.stages import Stages
from py13k_builder.scan.module import Module
from py13k_builder.scan.slots import Slot
from py13k_compressor.glsl.interface import Interface, read_interface
from py13k_compressor.python.program import last_word

DEEPEST_ALIAS = 8
LARGEST_SAMPLE = 10_000


def check_program_calls(root: Path, modules: Mapping[str, Module]) -> None:
    if "py13k.gpu" in modules:
        Check(root, Search([each for each in modules.values() if not each.is_kit], Uniforms({}))).run()


class Check:
    def __init__(self, root: Path, search: Search) -> None:
        self.files, self.search = Files(root), search
        self.texts: dict[str, str] = {}
        self.interface = cache(lambda *stages: Stages(root).run(read_interface, *stages))
        self.imports = [node for node in search.homes if isinstance(node, ast.ImportFrom)]
        # A global can also be set as `module.name`, or through the module's dict.
        stores = (node for node in search.homes if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store))
        self.set_from_outside = {node.attr for node in stores if last_word(node.value) != "self"}
        self.has_computed_names = any(search.loads[word] for word in ("globals", "vars", "setattr", ".__dict__"))

    def run(self) -> None:
        for node in self.search.homes:
            match node:
                case ast.Call(ast.Attribute(owner, method)) if method in SETTERS and (programs := self.programs(owner)):
                    for site, value in self.uniforms_in(node, method):
                        found = [uniform_mismatch(each, name_at(site), self.sample(value)) for each in programs]
                        self.judge(site, found, is_attribute=False)
                case ast.Call(ast.Attribute(owner, "vertices")) if programs := self.programs(owner):
                    second = [k.value for k in node.keywords if k.arg == INSTANCES and isinstance(k.value, ast.Tuple)]
                    for words in node.args, *(each.elts for each in second):
                        self.check_buffer(words, programs)

    def check_buffer(self, words: list[ast.expr], programs: list[Interface]) -> None:
        """`words` are a buffer, its layout and its attributes."""
        names = words[FIRST_ATTRIBUTE:]
        if not names or any(isinstance(word, ast.Starred) for word in words):
            return
        layout = self.sample(words[1])
        if mismatch := layout_mismatch(layout, names):
            raise self.search.homes[words[1]].error(words[1], mismatch.cause, mismatch.advice)
        for name, format_ in paired(layout, names):
            if isinstance(name, ast.Constant) and is_string(name):
                found = [attribute_mismatch(each, name_at(name), format_) for each in programs]
                self.judge(name, found, is_attribute=True)

    def judge(self, site: ast.keyword | ast.Constant, found: list[Mismatch | None], *, is_attribute: bool) -> None:
        """`found` has the mismatch with each program that the call may be for. One that fits leaves no proof."""
        mismatches = [each for each in found if each]
        if len(mismatches) < len(found):
            return
        harmless = [each for each in mismatches if each.suits_others]
        if harmless and (len(found) > 1 or isinstance(self.search.parents[site], ast.Dict)):
            name = root_of(name_at(site))
            if is_declared_in(self.files.root, name, is_attribute=is_attribute):
                return
        raise self.search.homes[site].error(site, mismatches[0].cause, mismatches[0].advice)

    def uniforms_in(self, call: ast.Call, method: str) -> Iterator[tuple[ast.keyword | ast.Constant, ast.expr]]:
        for keyword in call.keywords:
            if keyword.arg and (method, keyword.arg) != ("draw", "copies"):
                yield keyword, keyword.value
            elif not keyword.arg and len(self.search.values_of(keyword.value)) == 1:
                with suppress(Unprovable):
                    keys = self.search.keys_of(keyword.value)
                    (table,) = self.search.values_of(keyword.value)
                    assert isinstance(table, ast.Dict)
                    yield from zip(keys, table.values, strict=True)

    def programs(self, node: ast.expr | None, depth: int = 0) -> list[Interface]:
        """All that it may be, or none if it may be anything else."""
        if isinstance(node, ast.Name | ast.Attribute) and self.is_followed(node, depth):
            found = [self.programs(each, depth + 1) for each in self.search.values_or_items_of(node)]
            return [program for each in found for program in each] if all(found) else []
        if not isinstance(node, ast.Call) or not node.args:
            return []
        if self.is_imported(node, "Particles", "py13k.particles"):
            return self.programs(node.args[0], depth + 1)
        if is_program_call(node) or self.is_imported(node, "Program", "py13k.gpu"):
            match [self.text(each) for each in node.args]:
                case [str(vertex), str(fragment)]:
                    return [self.interface(vertex, fragment)]
        return []

    def is_followed(self, node: ast.Name | ast.Attribute, depth: int) -> bool:
        return depth < DEEPEST_ALIAS and not (isinstance(node, ast.Name) and node.id in self.set_from_outside)

    def is_imported(self, call: ast.Call, name: str, source: str) -> bool:
        """Whether it calls that module's class, and the game has nothing else of the name."""
        if last_word(call.func) != name or self.search.values[f".{name}"]:
            return False
        imports = [node for node in self.imports if node.names[0].name == name]
        return isinstance(call.func, ast.Name) and {node.module for node in imports} == {source}

    def text(self, node: ast.expr) -> str | None:
        value: object = self.sample(node)
        if isinstance(value, Slot):
            if value.request.file not in self.texts:
                self.texts[value.request.file] = load_shader(value.request, self.files).text
            return self.texts[value.request.file]
        return value if isinstance(value, str) and "#include" not in value else None

    def sample(self, node: ast.expr | None, depth: int = 0) -> object:
        """Its value, or one of the same shape, or as much of that as is sure."""
        match node:
            case ast.Constant(value):
                return value
            case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as number)):
                return -number
            case ast.Name() if self.is_followed(node, depth) and not self.has_computed_names:
                values = self.search.values_of(node)
                # What is mutable may have changed its shape since.
                if len(values) == 1 and isinstance(values[0], ast.Constant | ast.UnaryOp | ast.Tuple):
                    return self.sample(values[0], depth + 1)
            case ast.Tuple(items) | ast.List(items) if not any(isinstance(each, ast.Starred) for each in items):
                if depth and isinstance(node, ast.List):
                    return Unknown()
                samples = [self.sample(each, depth) for each in items]
                return Items(len(items)) if any(isinstance(each, Unknown | Items) for each in samples) else samples
            case ast.Call(ast.Attribute(ast.Name("np" | "numpy"), maker), [first], []):
                return array_sample(maker, self.sample(first, depth))
            case ast.Call(function) if (name := last_word(function)) in ("Vector2", "Vector3"):
                is_pygames = isinstance(function, ast.Name | ast.Attribute) and not self.search.values[f".{name}"]
                return np.zeros(int(name[-1])) if is_pygames else Unknown()
        return Unknown()


def array_sample(maker: str, argument: object) -> object:
    """For numpy's `maker(argument)`."""
    if maker in ("array", "asarray"):
        return argument
    if maker in ("eye", "identity"):
        argument = [argument, argument]
    lengths: list[Any] = argument if isinstance(argument, list) else [argument]
    if maker in ("eye", "identity", "zeros", "ones") and all(type(each) is int and each > 0 for each in lengths):
        return np.zeros(lengths) if prod(lengths) <= LARGEST_SAMPLE else Unknown()
    return Unknown()
