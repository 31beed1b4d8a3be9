"""Ordinary programs that can tell when they have been hoisted, renamed or simplified, unless the build holds back.

In tests/cases/idioms/, `=== title` starts a program's main.py, and `--- name` another of its files.
"""

import bz2
import re

import pytest

from tests.harness.programs.building import Options
from tests.harness.programs.comparing import compare
from tests.harness.programs.grammar import Program
from tests.harness.programs.running import Runner
from tests.harness.project import CASES


def idioms(*files):
    found = []
    for file in files:
        _, *sections = re.split(r"(?m)^=== (.*)\n", (CASES / "idioms" / f"{file}.txt").read_text())
        for title, text in zip(sections[::2], sections[1::2], strict=True):
            parts = ["main.py", *re.split(r"(?m)^--- (.*)\n", text)]
            found.append(pytest.param(Program(dict(zip(parts[::2], parts[1::2], strict=True)), idiom=title), id=title))
    return found


@pytest.fixture(scope="module")
def runner():
    with Runner() as started:
        yield started


@pytest.mark.parametrize("program", idioms("attributes", "effects", "modules", "shown", "standard"))
def test_the_zip_does_what_the_source_does(runner, program):
    trial = compare(runner, program, Options())
    assert trial.source.stdout or trial.source.files or trial.source.status, "the program shows nothing"
    assert "SyntaxError" not in trial.source.traceback
    if trial.fault:
        pytest.fail(str(trial), pytrace=False)


@pytest.mark.parametrize("program", idioms("vendored"))
def test_an_idiom_holds_back_only_what_it_concerns(runner, program):
    """Whatever has `gone` in its name or text must be renamed or removed. Cases with none are the near misses."""
    trial = compare(runner, program, Options())
    assert trial.source.stdout and not trial.source.status, trial.source.traceback
    if trial.fault:
        pytest.fail(str(trial), pytrace=False)
    assert "gone" not in trial.built.code.lower(), trial.built.code


@pytest.mark.parametrize("program", idioms("libraries"))
def test_the_zip_does_what_the_source_does_with_numpy_or_pygame(project, program):
    assert project(program.files).output()


@pytest.mark.parametrize(
    ("content", "read"),
    [
        ("{0.nick_name}".encode("utf-16"), "data.decode('utf-16')"),
        (bz2.compress(b"{0.nick_name}"), "bz2.decompress(data).decode()"),
        (b" " * 2**20 + b"{0.nick_name}", "data.decode().strip()"),
    ],
    ids=["UTF-16", "compressed", "large"],
)
def test_a_template_may_come_from_any_kind_of_file(project, content, read):
    main = f"import bz2\nclass Hero: nick_name = 'Ann'\ndata = open('lines', 'rb').read()\nprint({read}.format(Hero))"
    assert project({"lines": content}, main=main).output() == "Ann\n"


@pytest.mark.parametrize("test", ["sys.version_info[0] < 3", "sys.version_info < (3, 0)"])
def test_a_module_that_only_python_2_imports_is_not_read(project, test):
    main = f"import sys\nif {test}:\n    import old as text\nelse:\n    import new as text\nprint(text.WORD)"
    assert project(main=main, old="print 'two'", new="WORD = 'three'").output() == "three\n"
