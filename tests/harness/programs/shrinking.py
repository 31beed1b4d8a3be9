"""Cut a program that fails down to the statements that matter."""

import ast
from dataclasses import replace

from tests.harness.programs.comparing import compare, run_source

BLOCKS = ("body", "orelse", "finalbody")


def shrink(runner, trial):
    while True:
        before = trial
        for name in reversed(trial.program.files):
            files = {other: text for other, text in trial.program.files.items() if other != name}
            if name != "main.py" and (smaller := still_failing(runner, trial, files)):
                trial = smaller
            elif name.endswith(".py"):
                trial = shrink_file(runner, trial, name)
        if trial is before:
            return trial


def shrink_file(runner, trial, name):
    at = 0
    while True:
        tree = ast.parse(trial.program.files[name])
        possible = list(cuts(tree))
        if at >= len(possible):
            return trial
        items, place, replacement = possible[at]
        items[place : place + 1] = replacement
        if smaller := still_failing(runner, trial, trial.program.files | {name: ast.unparse(tree) + "\n"}):
            trial = smaller
        else:
            at += 1


def cuts(tree):
    """Each is a list in the tree, a place in it, and what to put there. Later statements go first."""
    nodes = list(ast.walk(tree))
    for node in nodes:
        for block in (getattr(node, name, None) for name in BLOCKS):
            for place, statement in reversed(list(enumerate(block))) if isinstance(block, list) else ():
                if len(block) > 1 or node is tree or block is not node.body:
                    yield block, place, []
                elif not isinstance(statement, ast.Pass):
                    yield block, place, [ast.Pass()]
                if hasattr(statement, "body"):
                    yield block, place, statement.body
    for node in nodes:
        if isinstance(node, ast.JoinedStr | ast.Call):
            parts = node.values if isinstance(node, ast.JoinedStr) else node.args
            yield from ((parts, place, []) for place in range(len(parts)) if len(parts) > 1)


def ending(outcome):
    return outcome.status, outcome.traceback.splitlines()[-1:]


def still_failing(runner, trial, files):
    """A cut must not give the source a new error: the build need not preserve one in a definition that is unused."""
    program = replace(trial.program, files=files)
    source = run_source(runner, program)
    if source.status < 0 or (source.traceback and ending(source) != ending(trial.source)):
        return None
    smaller = compare(runner, program, trial.options, source)
    return smaller if smaller.fault == trial.fault else None
