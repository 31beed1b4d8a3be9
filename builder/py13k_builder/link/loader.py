"""A module whose first import may never happen becomes a function."""

import ast

from py13k_compressor.python.program import linked_name, walk

# As in Python, an import that fails can be tried again.
LOADER = """
def load():
    if not done:
        done = 1
        try:
            ...
        except:
            done = 0
            raise
done = 0
"""
# As in Python, a thread waits for another's import of the same module to finish.
LOCKED_LOADER = """
def load():
    with lock:
        if not done:
            done = 1
            try:
                ...
            except:
                done = 0
                raise
done = 0
from threading import RLock as lock
lock = lock()
"""


def loader_name(module: str, word: str = "load") -> str:
    return linked_name(f"{module}.<loader>", word)


def loader(module: str, body: list[ast.stmt], line: int, *, is_locked: bool) -> list[ast.stmt]:
    code = own_code(LOCKED_LOADER if is_locked else LOADER, module, line)
    attempt = next(node for node in walk(*code) if isinstance(node, ast.Try))
    attempt.body = body or attempt.body
    return code


def own_code(text: str, module: str, line: int) -> list[ast.stmt]:
    """Code of the linker's own, whose globals, which are in lower case, can clash with no others."""
    tree = ast.parse(text)
    for node in walk(tree):
        node.lineno = line  # type: ignore[attr-defined]
        match node:
            case ast.Name(word) if word.islower():
                node.id = loader_name(module, word)
            case ast.FunctionDef(word):
                node.name = loader_name(module, word)
            case ast.alias(_, str(word)):
                node.asname = loader_name(module, word)
    return tree.body
