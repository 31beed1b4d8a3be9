"""Check a build's result against its source. Anything that does not agree raises `Mismatch`."""

import ast
import warnings
from collections.abc import Iterable

from py13k_builder.bundle.validate.attributes import check_attributes
from py13k_builder.bundle.validate.resolve import Resolved
from py13k_builder.bundle.validate.source import Source
from py13k_builder.bundle.validate.survivors import Survivors
from py13k_builder.bundle.validate.values import Values
from py13k_builder.bundle.validate.variables import Variables
from py13k_compressor.python.program import Program, clone, provenance, walk

HOISTED = "<hoisted>"


def validate(source: Source, program: Program) -> None:
    """Each node of the program says which of the source's it came from. Python says what it means in each."""
    with warnings.catch_warnings(action="ignore"):
        results = [Resolved(name, tree) for name, tree in {HOISTED: program.tree, **program.unhoisted}.items()]
        nodes = [node for result in results for node in result.parents]
        survivors = Survivors(source, {node: written for node in nodes if (written := provenance(node))})
        Variables(source, results, survivors).check()
        check_attributes(source, results, survivors)
        Values(source, survivors).check(nodes)


def validate_texts(source: Source, texts: Iterable[bytes]) -> None:
    """Each must compile, and with no warning for a player to see beyond those that the source gives."""
    seen = compiler_warnings(texts)
    if seen and len(seen) > len(compiler_warnings(map(compilable, source.trees.values()))):
        raise SyntaxError(seen[0])


def compiler_warnings(codes: Iterable[bytes | ast.Module]) -> list[str]:
    with warnings.catch_warnings(record=True, action="always", category=SyntaxWarning) as seen:
        for code in codes:
            compile(code, "<zip>", "exec", dont_inherit=True)
    return [str(warning.message) for warning in seen or ()]


def compilable(tree: ast.Module) -> ast.Module:
    """A copy, with 0 where an asset will go."""
    tree = ast.fix_missing_locations(clone(tree))
    for node in walk(tree):
        if isinstance(node, ast.Constant) and not isinstance(node.value, str | bytes | complex | float | int | None):
            node.value = 0
    return tree
