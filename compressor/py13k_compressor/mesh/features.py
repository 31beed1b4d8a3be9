"""The decoder's switches: fit its code to them, and run the result."""

import ast
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Features:
    """Each is the switch of the same name in decode.py. Without `walks`, the triangles are simply listed."""

    walks: bool = True
    learns: bool = True
    is_thorough: bool = True
    has_parts: bool = True
    has_looks: bool = True
    has_copies: bool = True
    has_motions: bool = True
    is_crowded: bool = True


NONE = Features(*[False] * len(fields(Features)))


def specialise(tree: ast.Module, features: Features, *, is_told: bool = False, **values: object) -> ast.Module:
    """Take the switches out of a shipped module, with the code that they turn off, and give constants their values."""
    switches = {field.name.upper(): getattr(features, field.name) for field in fields(features)}
    switches |= {"IS_TOLD": is_told, "IS_WARY": False}
    Specialiser(switches, values).visit(tree)
    return ast.fix_missing_locations(tree)


class Specialiser(ast.NodeTransformer):
    def __init__(self, switches: dict[str, bool], values: dict[str, object]) -> None:
        self.switches = switches
        self.values = values

    def verdict(self, test: ast.expr) -> bool | ast.expr:
        """What is left of a test once the switches are known."""
        match test:
            case ast.Name(name) if name in self.switches:
                return self.switches[name]
            case ast.UnaryOp(ast.Not(), ast.Name(name)) if name in self.switches:
                return not self.switches[name]
            case ast.BoolOp(ast.And(), [ast.Name(name), rest]) if name in self.switches:
                return rest if self.switches[name] else False
        return test

    def visit_Assign(self, node: ast.Assign) -> ast.AST | None:
        return None if ast.unparse(node.targets[0]) in self.switches else self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        if (name := ast.unparse(node.target)) in self.values:
            node.value = ast.parse(ascii(self.values[name]), mode="eval").body
            for each in ast.walk(node.value):
                ast.copy_location(each, node)
        return self.generic_visit(node)

    def visit_If(self, node: ast.If | ast.IfExp) -> Any:
        self.generic_visit(node)
        verdict = self.verdict(node.test)
        if isinstance(verdict, bool):
            return node.body if verdict else node.orelse
        node.test = verdict
        return node

    visit_IfExp = visit_If


SOURCE = Path(__file__).with_name("decode.py")


@cache
def decoder(features: Features, *, is_told: bool = False) -> dict[str, Any]:
    """The globals of the decoder that a game with these features ships."""
    scope: dict[str, Any] = {}
    exec(compile(specialise(ast.parse(SOURCE.read_bytes()), features, is_told=is_told), str(SOURCE), "exec"), scope)
    return scope
