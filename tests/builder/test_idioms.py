"""Ordinary programs that can tell when they have been hoisted, renamed or simplified, unless the build holds back.

In tests/cases/idioms/, `=== title` starts a program's main.py, and `--- name` another of its files.
"""

import re

import pytest

from tests.harness.programs.building import Options
from tests.harness.programs.comparing import compare
from tests.harness.programs.grammar import Program
from tests.harness.programs.running import Runner
from tests.harness.project import CASES


def idioms():
    for file in sorted((CASES / "idioms").iterdir()):
        _, *sections = re.split(r"(?m)^=== (.*)\n", file.read_text())
        for title, text in zip(sections[::2], sections[1::2], strict=True):
            parts = ["main.py", *re.split(r"(?m)^--- (.*)\n", text)]
            yield pytest.param(Program(dict(zip(parts[::2], parts[1::2], strict=True)), idiom=title), id=title)


@pytest.fixture(scope="module")
def runner():
    with Runner() as started:
        yield started


@pytest.mark.parametrize("program", list(idioms()))
def test_the_zip_does_what_the_source_does(runner, program):
    trial = compare(runner, program, Options())
    assert trial.source.stdout or trial.source.files or trial.source.status, "the program shows nothing"
    assert "SyntaxError" not in trial.source.traceback
    if trial.fault:
        pytest.fail(str(trial), pytrace=False)
