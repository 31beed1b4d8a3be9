"""Trace each text that a game compiles back to where it came from, to find the shaders that it changes on the way.

Values are followed by their spelling, through variables, containers, parameters and results. That finds too many rather
than too few.
"""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import IntEnum

from py13k_compressor.python.program import children, last_word, walk

COMPILERS = "program", "Program", "compute_shader", "glShaderSource", "compileShader", "Shader"
READERS = "open", "read_text", "read_bytes", "get_data"
# These give a text, or the texts in a container, as they were.
CARRIERS = {"read", "decode", "encode", "strip", "lstrip", "rstrip", "dedent", "str", "get", "pop", "copy", "items"}
CARRIERS |= {"values", "dict", "list", "tuple", "zip", "enumerate"}
FILES = object()


class Use(IntEnum):
    """The most that happens to a text before it is compiled."""

    UNSEEN = 0
    COMPILED = 1
    JOINED = 2
    EDITED = 3


class Edits:
    def __init__(self, trees: Iterable[ast.Module]) -> None:
        nodes = walk(*trees)
        self.sources: dict[str, list[ast.AST]] = defaultdict(list)
        self.results: dict[str, list[ast.AST]] = defaultdict(list)
        self.arguments: dict[str, list[ast.AST]] = defaultdict(list)
        self.uses: dict[object, Use] = {}
        for call in (node for node in nodes if isinstance(node, ast.Call)):
            self.arguments[last_word(call.func)] += (*call.args, *call.keywords)
        for node in nodes:
            self.note_flow(node)
        seen: set[tuple[ast.AST, Use]] = set()
        pending = [(argument, Use.COMPILED) for name in COMPILERS for argument in self.arguments[name]]
        while pending:
            if (step := pending.pop()) not in seen:
                seen.add(step)
                pending += self.earlier(*step)

    def use_of(self, value: object) -> Use:
        """`value` is a constant's, or FILES for whatever is read from a file."""
        return self.uses.get(value, Use.UNSEEN)

    def note_flow(self, node: ast.AST) -> None:
        match node:
            case ast.Assign(targets, value):
                self.bind(targets, value)
            case ast.AugAssign(target):
                self.bind([target], node)
            case ast.AnnAssign(target, _, ast.expr() as value) | ast.NamedExpr(target, value):
                self.bind([target], value)
            case ast.For(target, value) | ast.comprehension(target, value) | ast.withitem(value, ast.expr() as target):
                self.bind([target], value)
            case ast.Call(ast.Attribute(owner, "append" | "extend" | "insert" | "add" | "update" | "setdefault")):
                self.sources[last_word(owner)] += (*node.args, *node.keywords)
            case ast.keyword(str(name), value):
                self.sources[name].append(value)
            case ast.alias(name, str(other)):
                self.sources[other].append(ast.Name(name))
                self.results[other].append(ast.Call(ast.Name(name), [], []))
            case ast.ClassDef(name):
                # A constructor's parameters, or a dataclass's fields.
                for each in node.body:
                    if isinstance(each, ast.FunctionDef) and each.name == "__init__":
                        self.bind_parameters(each, name)
                    elif isinstance(each, ast.AnnAssign):
                        self.sources[last_word(each.target)] += self.arguments[name]
            case ast.FunctionDef(name):
                self.bind_parameters(node, name)
                self.results[name] += (each for each in walk(node) if isinstance(each, ast.Return | ast.Yield))

    def bind(self, targets: list[ast.expr], value: ast.AST) -> None:
        for target in targets:
            if isinstance(target, ast.Tuple | ast.List | ast.Starred):
                self.bind([each for each in children(target) if isinstance(each, ast.expr)], value)
            else:
                self.sources[last_word(target)].append(value)
                if isinstance(value, ast.Lambda):
                    self.bind_parameters(value, last_word(target))
                    self.results[last_word(target)].append(value.body)

    def bind_parameters(self, function: ast.FunctionDef | ast.Lambda, name: str) -> None:
        defaults = [each for each in (*function.args.defaults, *function.args.kw_defaults) if each]
        for parameter in children(function.args):
            if isinstance(parameter, ast.arg) and parameter.arg != "self":
                self.sources[parameter.arg] += (*self.arguments[name], *defaults)

    def earlier(self, node: ast.AST, use: Use) -> Iterator[tuple[ast.AST, Use]]:
        """What flows into a node, and what has happened to that by the time it is compiled."""
        inputs = children(node)
        match node:
            case ast.Constant(value):
                self.uses[value] = max(self.use_of(value), use)
            case ast.Name(word) | ast.Attribute(attr=word):
                inputs = self.sources[word] + self.results[word]
            case ast.Subscript(whole, index):
                inputs, use = [whole], Use.EDITED if isinstance(index, ast.Slice) else use
            case ast.BinOp(op=op) | ast.AugAssign(op=op):
                use = max(use, Use.JOINED if isinstance(op, ast.Add) else Use.EDITED)
            case ast.JoinedStr():
                use = max(use, Use.JOINED)
            case ast.Call(function) if last_word(function) in READERS:
                self.uses[FILES] = max(self.use_of(FILES), use)
                inputs = list(self.results[last_word(function)])
            case ast.Call(function) if last_word(function) in self.results and self.results[last_word(function)]:
                inputs = self.results[last_word(function)]
            case ast.Call(function, arguments, keywords):
                inputs = [*children(function), *arguments, *keywords]
                if last_word(function) not in CARRIERS:
                    use = max(use, Use.JOINED if last_word(function) == "join" else Use.EDITED)
        return ((each, use) for each in inputs)
