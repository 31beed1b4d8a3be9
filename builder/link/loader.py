"""A module whose first import may never happen becomes a function."""

import ast

from compressor.python.program import linked_name, walk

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
    tree = ast.parse(LOCKED_LOADER if is_locked else LOADER)
    for node in walk(tree):
        node.lineno = line  # type: ignore[attr-defined]
        match node:
            case ast.Name(word):
                node.id = loader_name(module, word)
            case ast.FunctionDef(word):
                node.name = loader_name(module, word)
            case ast.alias(_, str(word)):
                node.asname = loader_name(module, word)
            case ast.Try():
                node.body = body or node.body
    return tree.body
