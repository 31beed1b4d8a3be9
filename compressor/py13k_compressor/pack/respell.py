"""Respell a shrunk extractor for deflate, in which a character costs less the more often it is used."""

import ast
import re
import string
from collections import Counter

Mention = ast.Name | ast.arg | ast.FunctionDef
WORDS = re.compile(rb"[a-z]{2,}")


def respell(text: bytes) -> bytes:
    """`for(A,B)in c` => `for e,t in n`. `text` has one function, which does not call itself, and then a use of it."""
    tree = ast.parse(text)
    line_starts = [0, *(found.end() for found in re.finditer(b"\n", text))]
    letters = variable_letters(tree, Counter(b"".join(WORDS.findall(text)).decode()))

    result = bytearray(text)
    for node in sorted(letters, key=lambda node: (node.lineno, node.col_offset), reverse=True):
        at = line_starts[node.lineno - 1] + node.col_offset + (len("def ") if isinstance(node, ast.FunctionDef) else 0)
        result[at : at + len(name(node))] = letters[node].encode()
    return re.sub(rb"\bfor\((\w,\w)\)in\b", rb"for \1 in", bytes(result))


def variable_letters(tree: ast.Module, common: Counter[str]) -> dict[Mention, str]:
    """The busiest variables get the commonest letters, and a variable in a scope of its own shares one."""
    alphabet = sorted(string.ascii_letters, key=lambda letter: -common[letter])
    function, use = tree.body
    assert isinstance(function, ast.FunctionDef)
    letters: dict[Mention, str] = {
        each: alphabet[0] for each in (function, *mentions(use)) if name(each) == function.name
    }

    comprehensions = [node for node in ast.walk(function) if isinstance(node, ast.ListComp)]
    inner = {each for node in comprehensions for each in variables(node)}
    letters |= by_use([each for each in variables(function) if each not in inner], alphabet)
    for node in comprehensions:
        taken = {letters[each] for each in mentions(node) if each in letters}
        letters |= by_use(variables(node), [letter for letter in alphabet if letter not in taken])
    return letters


def by_use(nodes: list[Mention], alphabet: list[str]) -> dict[Mention, str]:
    busiest = [each for each, _ in Counter(sorted(map(name, nodes))).most_common()]
    return {node: alphabet[busiest.index(name(node))] for node in nodes}


def variables(scope: ast.AST) -> list[Mention]:
    """Every mention of what is assigned within `scope`."""
    found = mentions(scope)
    bound = {name(each) for each in found if not isinstance(each, ast.Name) or isinstance(each.ctx, ast.Store)}
    return [each for each in found if name(each) in bound]


def mentions(scope: ast.AST) -> list[Mention]:
    return [node for node in ast.walk(scope) if isinstance(node, ast.Name | ast.arg)]


def name(node: Mention) -> str:
    return node.id if isinstance(node, ast.Name) else node.arg if isinstance(node, ast.arg) else node.name
