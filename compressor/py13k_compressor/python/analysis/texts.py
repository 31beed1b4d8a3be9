"""What a computed string could be."""

import ast
import re
from collections.abc import Callable

ANYTHING = ".*"
PERCENT_FIELD = re.compile(r"%(?:\([^)]*\))?[-#0 +*.\d]*[a-zA-Z%]")
BRACE_FIELD = re.compile(r"\{.*\}")
LONGEST_PATTERN = 10_000
MOST_GAPS = 4  # the time to match grows as a power of this

Values = Callable[[ast.Name], list[ast.expr]]
"""The expressions that a name could hold the value of. Empty if they are not all known."""


def pattern(node: ast.expr, values: Values, known: dict[tuple[ast.expr, ...], str] | None = None) -> str:
    """`f"{state}_tick"` => `.*_tick`: a regular expression that matches every text that `node` could give."""
    known = {} if known is None else known

    def inner(part: ast.expr) -> str:
        return pattern(part, values, known)

    def either(options: list[ast.expr]) -> str:
        if (key := tuple(options)) not in known:
            known[key] = ANYTHING  # in case it is made of itself
            found = list(dict.fromkeys(map(inner, options)))
            if found and ANYTHING not in found and sum(map(len, found)) < LONGEST_PATTERN:
                known[key] = f"(?:{'|'.join(found)})"
        return known[key]

    match node:
        case ast.Constant(str(text)):
            return re.escape(text)
        case ast.JoinedStr(parts):
            return concatenated([inner(part) for part in parts])
        case ast.FormattedValue(value, -1, None):
            return inner(value)
        case ast.BinOp(left, ast.Add(), right):
            return concatenated([inner(left), inner(right)])
        case ast.BinOp(ast.Constant(str(template)), ast.Mod()):
            return ANYTHING.join(map(re.escape, PERCENT_FIELD.split(template)))
        case ast.Call(ast.Attribute(ast.Constant(str(template)), "format")):
            return ANYTHING.join(map(re.escape, BRACE_FIELD.split(template)))
        case ast.IfExp(_, one, other):
            return either([one, other])
        case ast.Name():
            return either(values(node))
    return ANYTHING


def literals(node: ast.expr, values: Values, depth: int = 4) -> list[str] | None:
    """Every text that `node` could give, if each is written whole in the program."""
    match node:
        case ast.Constant(str(text)):
            return [text]
        case ast.IfExp(_, one, other):
            options = [one, other]
        case ast.Name() if depth:
            options = values(node)
        case _:
            return None
    found = [literals(each, values, depth - 1 if isinstance(node, ast.Name) else depth) for each in options]
    return None if not found or None in found else [text for texts in found for text in texts or ()]


def concatenated(parts: list[str]) -> str:
    text = "".join(parts)
    return ANYTHING if set(parts) == {ANYTHING} or text.count(ANYTHING) > MOST_GAPS else text


def words_of_text(text: str) -> set[str]:
    """The names that a text could stand for. argparse makes `max_speed` of `--max-speed`."""
    return {*re.findall(r"[^\W\d]\w*", text), *re.findall(r"[^\W\d]\w*", re.sub(r"\b-\b", "_", text))}
