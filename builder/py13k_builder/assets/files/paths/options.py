"""What a program tells argparse."""

import ast

from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.program import last_word


def options(index: Index) -> list[ast.Call]:
    return [call for call in index.all(ast.Call) if last_word(call) == "add_argument"]


def spellings(option: ast.Call) -> list[str]:
    return [each.value for each in option.args if isinstance(each, ast.Constant) and isinstance(each.value, str)]


def setting(option: ast.Call, name: str) -> object:
    """None if it is not given, and an ellipsis if it is not a constant."""
    given = [each.value for each in option.keywords if each.arg == name]
    return (given[0].value if isinstance(given[0], ast.Constant) else ...) if given else None


def options_named(name: str, index: Index) -> list[ast.Call]:
    """`record` => `add_argument("-r", "--record")`."""

    def names(option: ast.Call) -> list[object]:
        return [setting(option, "dest") or each.lstrip("-").replace("-", "_") for each in spellings(option)]

    return [option for option in options(index) if name in names(option)]
