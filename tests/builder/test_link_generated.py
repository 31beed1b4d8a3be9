"""Generated programs of several modules print the same from source and from their zips."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.harness.project import Project

MODULES = ["one", "two", "three"]
STATEMENTS = [
    "{x} = {n}",
    "{x} = {y} + {n}",
    "for {x} in range({n}): print({x}, {y})",
    "from {m} import {x}",
    "from {m} import {x} as {y}",
    "from {m} import *",
    "import {m}\nprint({m}.{x})",
    "import {m} as other_{m}\nother_{m}.{x} = {n}",
    "if {x} > {n}:\n    from {m} import {y}",
    "def act():\n    global {x}\n    {x} += {n}\nact()",
    "def act():\n    from {m} import {x}\n    return [{x} + {y} for {y} in range(2)]\nprint(act())",
    "def act({x}={y}):\n def inner():\n  nonlocal {x}\n  {x} += {y}\n inner()\n return {x}\nprint(act())",
    "import {m}\nprint({m}.act())",
    "class Thing:\n    {x} = {y} + 1\n    def get(self): return {x}\nprint(Thing.{x}, Thing().get())",
    "print([{x} := {n} + each for each in range(2)])",
    "print((lambda {x}: {x} + {y})({n}))",
]
NAMES = st.sampled_from(["a", "B", "speed", "id"])

statement = st.builds(
    str.format, st.sampled_from(STATEMENTS), x=NAMES, y=NAMES, m=st.sampled_from(MODULES), n=st.integers(0, 9)
)
programs = st.fixed_dictionaries({name: st.lists(statement, min_size=2, max_size=6) for name in ["main", *MODULES]})


def check(program):
    with tempfile.TemporaryDirectory() as folder:
        game = Project(Path(folder) / "game")
        for at, (name, body) in enumerate(program.items()):
            start = f"a = {at}\nB = {at + 10}\nspeed = {at + 20}\nid = {at + 30}\ndef act(): return speed"
            game.write({f"{name}.py": "\n".join([start, *body, "print(__name__, a, B, speed, id)"])})
        assert "__main__" in game.output()


@settings(max_examples=40)
@given(programs)
def test_generated_programs(program):
    check(program)


@pytest.mark.soak
@settings(max_examples=1500)
@given(programs)
def test_many_generated_programs(program):
    check(program)
