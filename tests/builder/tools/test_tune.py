import json
import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

from py13k_builder.project.tuning_file import read_tuning, tuning_text
from tests.harness.project import CASES, TRIANGLE, cli

SHIPS = "".join(
    f"class Ship{n}:\n    def fly_{n}(self, speed, turn):\n        step = speed * {n * n}\n"
    f"        self.place_{n % 7} = max(step, turn) - step // {n + 1}\n        return self.place_{n % 7}\n"
    for n in range(25)
)
MAIN = "from ships import *\n" + "".join(f"print(int(Ship{n}().fly_{n}({n}, turn=3)))\n" for n in range(25))
FILE = "py13k-tuning.json"


@pytest.fixture
def game(project):
    return project({"pyproject.toml": "[tool.py13k]\npacker = 'mix'"}, main=MAIN, ships=SHIPS)


@pytest.mark.skipif(os.name == "nt", reason="sends a POSIX signal")
@pytest.mark.soak
def test_ctrl_c_keeps_the_best_so_far_and_build_uses_it(game):
    before, printed = game.built()["bytes"], game.output()
    command = [sys.executable, "-P", "-m", "py13k_builder", "tune", game.root, "--time", "3m"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, process_group=0) as tuner:
        assert any("Found a smaller build" in line for line in tuner.stderr)
        os.killpg(tuner.pid, signal.SIGINT)  # as a terminal does, to the workers too
        said, complaints = tuner.communicate()
    assert (tuner.returncode, complaints) == (0, "")
    after = game.built()["bytes"]
    assert after < before
    assert said.startswith(f"{before:,} bytes -> {after:,} bytes")
    assert game.output() == printed

    # It still helps, and is still safe, once the source has moved on.
    game.write({"main.py": MAIN.replace("print(int(Ship3(", "a = b = 1\n# ") + "class A:\n    a = 2\nprint(A.a + a)"})
    tuned = game.built()["bytes"]
    assert game.output().endswith("\n3\n")
    (game.root / FILE).unlink()
    assert tuned < game.built()["bytes"]


def test_a_game_too_small_for_mix_has_nothing_to_tune(project):
    game = project(main="print(1)")
    assert "packs with deflate" in cli("tune", game.root).stdout
    assert not (game.root / FILE).exists()


@pytest.mark.parametrize("text", ["", "0", "-5m", "soon", "5 days"])
def test_a_bad_time_is_a_usage_error(game, text):
    result = cli("tune", game.root, "--time", text)
    assert (result.exit_code, result.stderr.partition(":")[0]) == (2, "--time")


def test_a_file_of_the_first_format_opens_whole(game):
    shutil.copy(CASES / "tuning" / "format-1.json", game.root / FILE)
    stored = json.loads((game.root / FILE).read_text())
    assert json.loads(tuning_text(read_tuning(game.root, FILE))) == stored
    assert game.output()
    assert game.code().startswith("class Zq:\n\tdef zz(s,v,")


def test_names_for_the_mesh_decoder_in_a_file_of_the_first_release_still_apply(project):
    names = {"py13k._compressor.mesh.decode": "read_list=Qq", "py13k._compressor.mesh.stock": "MODELS=Zz"}
    files = {"a.obj": TRIANGLE, FILE: json.dumps({"format": 1, "names": names})}
    code = project(files, main="from py13k import mesh\nprint(mesh('a.obj'))").code()
    assert "def Qq(" in code and "Zz=" in code


def test_names_that_would_break_the_game_are_passed_over(game):
    names = {"ships": "Ship0=print Ship1=if Ship2=A Ship3=A Ship4=é", ".": "fly_0=a fly_1=a place_0=__class__"}
    order = {"": "- -#2 ships:Ship24 gone ships:Ship0"}
    game.write({FILE: b"\xef\xbb\xbf" + json.dumps({"format": 1, "names": names, "order": order}).encode()})
    assert game.output()


def test_no_order_moves_a_value_above_what_it_depends_on(project):
    main = """
        import os, random
        os.environ["LEVEL"], random.choice = "2", len
        LEVEL = os.environ["LEVEL"]
        def pick(how=random.choice): return how("abc")
        print(LEVEL, pick())
    """
    game = project(
        {FILE: json.dumps({"format": 1, "order": {"": "__main__:LEVEL __main__:pick - -#2 -#3 -#4"}})}, main=main
    )
    assert game.output() == "2 3\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", f"{FILE}:1: not valid JSON"),
        ('{"format": 1,\n<<<<<<< HEAD\n}', f"{FILE}:2: not valid JSON"),
        ("[]", f"{FILE}: this is not a tuning file"),
        ('{"format": 2}', f"{FILE}: this is format 2, which is for a newer py13k"),
        ('{"format": 1, "names": []}', f"{FILE}: `names` must be an object"),
        ('{"format": 1, "names": {"a": "b"}}', f"{FILE}: in `names`, `b` is not followed"),
        ('{"format": 1, "model": 3}', f"{FILE}: "),
    ],
)
def test_a_damaged_file_is_explained_and_left_alone(game, text, message):
    game.write({FILE: text})
    for result in game.build(), cli("tune", game.root):
        assert result.exit_code == 2
        assert result.stderr.startswith(message)
    assert (game.root / FILE).read_text() == text


def test_a_search_whose_processes_die_says_so(game, monkeypatch):
    monkeypatch.setattr(
        "py13k_builder.tools.tune.search.ProcessPoolExecutor",
        lambda *_: ProcessPoolExecutor(1, get_context("spawn"), sys.exit),
    )
    result = cli("tune", game.root, "--time", "1m")
    assert "the search ended early" in result.stderr
    assert not (game.root / FILE).exists()
