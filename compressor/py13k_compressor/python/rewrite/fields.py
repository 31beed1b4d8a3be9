"""Cut down the annotations in class bodies, now that it is known what each class descends from."""

import ast

from py13k_compressor.python.analysis.mangle_safety import MangleSafety
from py13k_compressor.python.program import last_word, refill, walk
from py13k_compressor.python.rewrite.strip import DATACLASS_MARKERS

TYPE_READERS = ("fields", "__dataclass_fields__", "__doc__", "__annotations__")


def blank_fields(safety: MangleSafety) -> None:
    """`speed: float = 3` => `speed: 0 = 3` in a dataclass or a NamedTuple, and `speed = 3` in a plain class."""
    index, classes = safety.index, safety.classes
    if safety.keeps_everything or index.first_use(TYPE_READERS):
        return
    for definition in classes.all:
        is_tuple = classes.foreign[definition] == {"typing.NamedTuple"} and not classes.is_customised(definition)
        if definition in classes.open and not is_tuple:
            continue
        has_fields = is_tuple or classes.is_dataclass(definition)
        body: list[ast.stmt] = []
        for statement in definition.body:
            if not isinstance(statement, ast.AnnAssign) or any(
                isinstance(n, ast.Call) for n in walk(statement.annotation)
            ):
                body.append(statement)
            elif has_fields:
                statement.annotation = blanked(statement.annotation, safety)
                body.append(statement)
            elif statement.value:
                body.append(ast.copy_location(ast.Assign([statement.target], statement.value, lineno=0), statement))
        refill(definition, definition.body, body)


def blanked(annotation: ast.expr, safety: MangleSafety) -> ast.expr:
    """ClassVar and its like change what a field is, and a variable could hold one of them."""
    outer = annotation.value if isinstance(annotation, ast.Subscript) else annotation
    word = safety.index.library(outer).rpartition(".")[2] or last_word(outer)
    is_known = safety.index.library(outer) or safety.index.definitions(outer)
    if word in DATACLASS_MARKERS or (isinstance(outer, ast.Name | ast.Attribute) and not is_known):
        value = safety.index.only_value(outer)
        if not value or blanked(value, safety) is value:
            return annotation
    return ast.copy_location(ast.Constant(0), annotation)
