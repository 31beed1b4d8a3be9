"""Find the imports that only Python 2 would reach, whose modules Python 3 may not even parse."""

import ast
import re

from py13k_builder.scan.module import Module
from py13k_compressor.python.analysis.scopes import Scopes

MAJOR, VERSION = r"sys\.version_info(\[0\]|\.major)", r"sys\.version_info(\[0?:[23]\])?"
IS_PYTHON_2 = re.compile(rf"{MAJOR} (< 3|<= 2|== 2|!= 3)|{VERSION} < \(3,( 0(, 0)?)?\)")
IS_PYTHON_3 = re.compile(rf"{MAJOR} (>= 3|> 2|== 3|!= 2)|{VERSION} >=? \(3,( 0(, 0)?)?\)")


def python_2_imports(module: Module) -> list[ast.Import | ast.ImportFrom]:
    """Those at the top level, behind a plain test of `sys.version_info`."""
    if not any("sys.version_info" in line for line in module.lines):
        return []
    bindings = Scopes(module.tree).global_variable("sys").bindings
    if not bindings or not all(isinstance(each.node, ast.alias) and each.node.name == "sys" for each in bindings):
        return []
    dead: list[ast.stmt] = []
    for node in module.tree.body:
        if isinstance(node, ast.If):
            test = ast.unparse(node.test)
            dead += node.body if IS_PYTHON_2.fullmatch(test) else node.orelse if IS_PYTHON_3.fullmatch(test) else []
    return [node for node in dead if isinstance(node, ast.Import | ast.ImportFrom)]
