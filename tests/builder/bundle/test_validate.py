"""Every build checks its result against the source, and takes a plainer form if they differ."""

from itertools import chain
from unittest.mock import patch

import pytest

from py13k_builder.bundle import pipeline
from py13k_builder.bundle.validate.survivors import Mismatch
from py13k_builder.project.tuning_file import Tuning, tuning_text
from py13k_compressor.python.choices import Choices
from py13k_compressor.python.naming.names import Names
from tests.harness.faults import FAULTS
from tests.harness.programs.building import Options
from tests.harness.programs.comparing import compare, try_seed
from tests.harness.programs.grammar import OBJECT_SEEDS, Program
from tests.harness.programs.running import Runner
from tests.harness.project import python

CHECKED = {name: fault for name, fault in FAULTS.items() if fault.says}
MOST_SEEDS = 2000
GAME = {"main.py": "import hud\nprint(hud.lives * 2)", "hud.py": "lives = 3"}


@pytest.fixture(scope="module")
def runner():
    with Runner() as started:
        yield started


@pytest.fixture(autouse=True)
def plain_start_up_code(monkeypatch):
    """It would go through the same faulty passes, and is not what is being tried here."""
    monkeypatch.setattr("tests.harness.project.shrunk", str.encode)


def unchecked():
    return patch.object(pipeline, "validate", lambda source, program: None)


def fail(*arguments, **keywords):
    raise KeyError("planted")


@pytest.mark.parametrize("fault", FAULTS.values(), ids=FAULTS)
def test_each_planted_fault_is_a_real_one(runner, fault):
    assert not compare(runner, Program(fault.files), Options()).fault
    with fault.plant(), unchecked():
        assert compare(runner, Program(fault.files), Options()).fault == "the zip differs"


@pytest.mark.parametrize("fault", CHECKED.values(), ids=CHECKED)
def test_the_check_catches_a_planted_fault_and_the_zip_is_right(project, fault):
    game = project(fault.files)
    with fault.plant():
        warning = game.build("--packer", "deflate").stderr
    assert "warning: " in warning and fault.says in warning and "packs larger" in warning
    assert python(game.zip).stdout == python("-B", game.root / "main.py").stdout


def test_a_submodule_that_comes_back_to_its_package_by_way_of_another_is_no_false_alarm(project):
    files = {"pack/__init__.py": "from .deep import rules", "pack/deep.py": "from . import rules"}
    game = project(files | {"pack/rules.py": "lives = [3]"}, main="import pack\nprint(pack.rules.lives)")
    assert game.build("--packer", "deflate").stderr == "" and game.output() == "[3]\n"


def test_a_builtins_name_that_only_stars_pass_on_is_no_false_alarm(project):
    files = {"pack/__init__.py": "abs = 2\nfrom pack.rules import *", "pack/rules.py": "abs = 9\nprint(abs)"}
    game = project(files, main="from pack import *")
    assert game.build("--packer", "deflate").stderr == "" and game.output() == "9\n"


@pytest.mark.soak
@pytest.mark.parametrize("name", FAULTS)
def test_the_generator_catches_a_planted_fault_without_the_check(runner, name, capsys):
    seeds = chain.from_iterable(zip(range(MOST_SEEDS), OBJECT_SEEDS, strict=False))
    with FAULTS[name].plant(), unchecked():
        seed = next((seed for seed in seeds if try_seed(runner, seed).fault == "the zip differs"), None)
    assert seed is not None
    assert not try_seed(runner, seed).fault
    with capsys.disabled():
        print(f"\n{name}: seed {seed}")


@pytest.mark.parametrize(
    ("target", "outcome"),
    [
        ("py13k_builder.bundle.pipeline.simplify", "nothing is tree-shaken"),
        ("py13k_builder.link.hoist.ModuleRewriter", "no module is hoisted"),
        ("py13k_compressor.python.naming.symbols.Symbol.write", "no module is hoisted"),
    ],
)
def test_a_pass_that_raises_is_done_without(project, target, outcome):
    game = project(GAME | {"hud.py": "lives = [3][0]"})
    with patch(target, fail):
        result = game.build("--packer", "deflate")
    assert (result.exit_code, "KeyError('planted')" in result.stderr, outcome in result.stderr) == (0, True, True)
    assert python(game.zip).stdout == "6\n"


def test_no_zip_is_written_if_no_form_passes(project):
    def refuse(source, program):
        raise Mismatch(source.trees["hud"].body[0], "planted")

    game = project(GAME)
    with patch.object(pipeline, "validate", refuse):
        result = game.build()
    assert (result.exit_code, game.zip.exists()) == (3, False)
    assert result.stderr.startswith("hud.py:1: the build's check of its own result failed: planted\n    lives = 3\n")


def test_a_tuning_that_fails_the_check_is_passed_over(project):
    game = project(main="def add(first):\n    return lambda second: first + second\nprint(add(1)(2) + add(0)(0))")
    names = {"__main__.add:first": "z", "__main__.add._:second": "z"}
    game.write({"py13k-tuning.json": tuning_text(Tuning(choices=Choices(names)))})
    with patch.object(Names, "is_free", lambda self, symbol, name: name == "z" or name not in self.of.values()):
        assert "py13k-tuning.json is passed over" in game.build().stderr
    assert python(game.zip).stdout == "3\n"
