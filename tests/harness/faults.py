"""Faults to plant in the toolchain, one at a time, to see what catches each."""

import ast
import operator
import os
from contextlib import contextmanager
from dataclasses import dataclass
from unittest.mock import patch

from py13k_builder.link import hoist
from py13k_builder.link.symbols import Symbols
from py13k_compressor.python import simplify
from py13k_compressor.python.analysis.effects import Effects
from py13k_compressor.python.analysis.ownership import Uses, is_definition
from py13k_compressor.python.analysis.points_to.graph import Foreign
from py13k_compressor.python.naming.names import Names
from py13k_compressor.python.rewrite import constants, fold, temporaries
from tests.harness.project import another_toolchain


@dataclass(frozen=True)
class Fault:
    """`patch` gives a context manager. The program in `files` then goes wrong, and the check `says` this."""

    patch: object
    files: dict[str, str]
    says: str = ""

    @contextmanager
    def plant(self):
        with self.patch(), another_toolchain(os.urandom(8).hex()):
            yield


def declare_in_loaders_only(tree, declare=hoist.declare_globals):
    declare(ast.Module([node for node in tree.body if "<loader>" in getattr(node, "name", "")], []))


def calls_are_inert(self, node, is_inert=Effects.is_inert):
    return isinstance(node, ast.Call) or is_inert(self, node)


def inline_first_values(safety):
    """It takes a global for a constant, whatever else sets it."""
    changed = False
    for statement in safety.index.program.tree.body:
        match statement:
            case ast.Assign([ast.Name() as target], ast.Constant(value)):
                variable = safety.index.variables[target]
                uses = [each.node for each in variable.mentions if not each.binds and isinstance(each.node, ast.Name)]
                changed |= constants.inline(
                    variable, value, [use for use in uses if use in safety.index.parents], safety
                )
                variable.mentions[:] = variable.bindings
    return changed


def free_in_own_scope(self, symbol, name, is_free=Names.is_free):
    """It forgets that a local's name may hide that of a global which is used beside it."""
    rivals = [self.taken[room][name] for room in symbol.namespaces if name in self.taken[room]]
    return all(rival.owner != symbol.owner for rival in rivals) if rivals else is_free(self, symbol, name)


FAULTS = {
    "linking: a store to another module's global makes a local": Fault(
        lambda: patch.object(hoist, "declare_globals", declare_in_loaders_only),
        {
            "main.py": "import settings, audio\ndef mute(): settings.volume = 0\nmute(); audio.play()",
            "audio.py": "import settings\ndef play(): print(settings.volume)",
            "settings.py": "volume = 5",
        },
        "`volume`",
    ),
    "linking: an import shares a variable that changes": Fault(
        lambda: patch.object(Symbols, "can_change", lambda self, variable: False),
        {"main.py": "from hud import lives\nimport hud\nhud.lives = [0]\nprint(lives)", "hud.py": "lives = [3]"},
        "would become one",
    ),
    "shaking: a call goes with its unused result": Fault(
        lambda: patch.object(Effects, "is_inert", calls_are_inert),
        {"main.py": "def start(): print('started')\nunused = start()"},
        "the call of `start` would be lost",
    ),
    "folding: a remainder takes the sign of its dividend": Fault(
        lambda: patch.dict(fold.OPERATORS, {ast.Mod: lambda a, b: operator.mod(abs(a), abs(b)) * (-1 if a < 0 else 1)}),
        {"main.py": "LEFT, SIDES = -1, 4\nprint(LEFT % SIDES)"},
        "the wrong value",
    ),
    "inlining: a global that changes is taken for a constant": Fault(
        lambda: patch.object(simplify, "inline_constants", inline_first_values),
        {"main.py": "level = 1\ndef up():\n    global level\n    level = 2\nup()\nprint(level)"},
        "taken for a constant",
    ),
    "inlining: a temporary moves past a call": Fault(
        lambda: patch.object(temporaries.Inliner, "is_steady", lambda self, node: True),
        {"main.py": "def draw(deck):\n    count = len(deck) + 0\n    print(deck.pop(), count)\ndraw([1, 2])"},
    ),
    "renaming: a library's object is taken for the game's own": Fault(
        lambda: patch.object(Foreign, "has", lambda self, name: False),
        {"main.py": "class Wave: start = 3\nspan = slice(2, 9)\nfor each in Wave(), span: print(f'{each.start:d}')"},
    ),
    "renaming: a method and its class disagree": Fault(
        lambda: patch.object(Uses, "free", lambda self: [use for use in self.families if is_definition(use)]),
        {"main.py": "class Wave:\n    start = 3\n    def begin(self): return self.start\nprint(Wave().begin())"},
        "`start` would have two names",
    ),
    "renaming: a variable hides an outer one": Fault(
        lambda: patch.object(Names, "is_free", free_in_own_scope),
        {"main.py": "def add(first):\n    return lambda second: first + second\nprint(add(1)(2) + add(0)(0))"},
        "would no longer be one variable",
    ),
}
