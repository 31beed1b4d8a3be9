"""Whatever is cached, a build gives what a cold one would."""

import os
import shutil
import subprocess
import sys

import pytest

from py13k_builder.assets.packing import scan_game
from py13k_builder.bundle import pipeline
from py13k_builder.bundle.players_cache import cache_name
from py13k_builder.project import progress, stages, stamps
from py13k_builder.project.cache import CACHE_FOLDER
from py13k_builder.project.project import open_project
from py13k_builder.project.stages import Stages, observe
from tests.harness.project import TRIANGLE, another_toolchain, python

FILES = {
    "main.py": "import os, rules\nfrom py13k import mesh\nprint(rules.LIVES, mesh('a.obj'))\n"
    "for name in os.listdir('art'): print(open('art/' + name).read())\nprint(open('.notes/one').read())",
    "rules.py": "LIVES = 3",
    "a.obj": "mtllib a.mtl\nusemtl paint\n" + TRIANGLE,
    "a.mtl": "newmtl paint\nKd 1 0 0",
    "art/one": "1",
    ".notes/one": "1",
    "pyproject.toml": "[tool.py13k]\nname = 'project'\nbudget = '1m'",
}
CHANGES = {
    "code": {"rules.py": "LIVES = 4"},
    "a model": {"a.obj": FILES["a.obj"].replace("v 1 0 0", "v 2 0 0")},
    "a material": {"a.mtl": "newmtl paint\nKd 0 1 0"},
    "a data file": {"art/one": "2"},
    "a new data file": {"art/two": "2"},
    "a file in a hidden folder": {".notes/one": "2"},
    "a setting": {"pyproject.toml": FILES["pyproject.toml"] + "\nexplain_missing = false"},
    "a module that hides a library": {"numpy.py": "pass"},
}


@pytest.fixture
def game(project, monkeypatch):
    monkeypatch.delenv(stages.PLACE_VARIABLE)
    return project(FILES)


def outcome(game):
    result = game.build("--json", "--fast")
    return result.exit_code, result.stdout, result.stderr, game.zip.read_bytes()


def cold(game):
    shutil.rmtree(game.root / CACHE_FOLDER)
    return outcome(game)


def test_an_unchanged_project_imports_no_stage_and_says_the_same(game):
    script = "import sys; from py13k_builder.cli.main import main; main(standalone_mode=False); print(*sys.modules)"
    first, second = (python("-c", script, "build", "--json", "--fast", game.root).stdout for _ in range(2))
    assert first.rpartition("}")[0] == second.rpartition("}")[0]
    assert {"numpy", pipeline.__name__} <= set(first.split()) - set(second.split())


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_is_seen_even_with_the_old_time_and_size(game, change):
    before = outcome(game)
    times = {path: path.stat() for path in map(game.root.joinpath, FILES)}
    game.write(CHANGES[change])
    for path, old in times.items():
        os.utime(path, ns=(old.st_atime_ns, old.st_mtime_ns))
    assert before != outcome(game) == cold(game)


@pytest.mark.parametrize("rules", [".git/info/exclude", ".gitignore"])
def test_a_file_that_git_has_come_to_ignore_does_not_ship_from_the_cache(game, tmp_path, rules):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    assert outcome(game)[0] == 0
    (tmp_path / rules).write_text("art/\n")
    assert outcome(game)[0] != 0


def test_a_folder_that_holds_only_hidden_ones_is_seen(game):
    (game.root / "art/old/.thumbnails").mkdir(parents=True)
    before = outcome(game)
    (game.root / "art/old").rename(game.root / "art/new")
    assert before != outcome(game) == cold(game)


def test_a_folder_that_the_build_made_for_its_zip_is_seen(game):
    game.write({"pyproject.toml": FILES["pyproject.toml"] + "\noutput = 'art/web/game.zip'"})
    game.zip = game.root / "art/web/game.zip"
    assert outcome(game) != outcome(game) == cold(game)


@pytest.mark.parametrize("file", [".vendor/extra.py", "lib/site-packages/extra.py", "../lib/extra.py", "../map.txt"])
def test_a_new_file_is_seen_wherever_the_game_reaches(game, file):
    paths = "import sys\nsys.path += ['.vendor', 'lib/site-packages', '../lib']\n"
    game.write({"main.py": paths + "import extra\nprint(open('../map.txt').read())"})
    before = outcome(game)
    game.write({file: "print(1)"})
    assert before != outcome(game) == cold(game)


def test_a_library_that_is_edited_in_place_is_inspected_again(project, tmp_path, monkeypatch):
    (library := tmp_path / "libraries" / "engine.py").parent.mkdir()
    monkeypatch.syspath_prepend(library.parent)
    monkeypatch.setenv("PYTHONPATH", str(library.parent))
    game = project(main="from engine import *\ndef start(): print(1)\nstart(); print(first)")
    for text in "first = 1", "first = 2\ndef print(word): __import__('sys').stdout.write('the engine prints')":
        library.write_text(text)
        game.output()
    assert "engine" not in sys.modules


def test_a_damaged_cache_changes_nothing(game):
    before = outcome(game)
    for entry in (game.root / CACHE_FOLDER).glob("[0-9a-f]*"):
        entry.write_bytes(entry.read_bytes()[:-2] + b"?.")
    assert outcome(game) == before


def test_an_id_that_was_never_saved_is_not_remembered(project):
    game = project({"a.txt": "1"}, main="print(open('a.txt').read())")
    for _ in range(2):
        code = game.code()
        assert open_project(game.root).identity.folder in code
        (game.root / "pyproject.toml").unlink()


def test_a_stage_runs_again_only_for_other_inputs_answers_or_tools(tmp_path):
    runs, file = [], tmp_path / "file"

    def ask(inputs):
        return Stages(tmp_path).keyed((tmp_path, inputs), lambda: runs.append(observe(os.path.exists, file)) or inputs)

    assert [ask(1), ask(1), ask(2), ask(1), len(runs)] == [1, 1, 2, 1, 2]
    file.touch()
    assert [ask(1), ask(1), len(runs)] == [1, 1, 3]
    with another_toolchain("newer"):
        assert [ask(1), len(runs)] == [1, 4]


def test_a_result_is_not_kept_if_its_files_changed_meanwhile(tmp_path):
    def stage():
        observe(os.path.exists, tmp_path / "file")
        (tmp_path / "file").touch()
        return os.urandom(8)

    first = Stages(tmp_path).keyed(tmp_path, stage)
    (tmp_path / "file").unlink()
    assert Stages(tmp_path).keyed(tmp_path, stage) != first


def test_two_saves_in_one_tick_of_the_clock_are_told_apart(tmp_path, monkeypatch):
    (file := tmp_path / "file").write_text("1")
    status, since = file.stat(), stamps.lately()
    monkeypatch.setattr(os, "stat", lambda *_, **__: status)
    before = stamps.stamp(str(file), since)
    file.write_text("2")
    assert stamps.stamp(str(file), since) != before


def test_a_build_tells_its_stages(game):
    with progress.reported_to((told := []).append):
        outcome(game)
    assert told.index("reading a.obj") < told.index("linking and tree shaking") < told.index("compressing the code")


def test_the_players_cache_keeps_its_name_across_versions_and_folders_but_not_games(project):
    def name(root):
        return cache_name(opened := open_project(root), scan_game(opened))

    game = project(main="class Ship: pass")
    first = name(game.root)
    game.write({"main.py": "class Ship: speed = 2\ndef play(): pass", "pyproject.toml": "[tool.py13k]\nid = 'x'"})
    assert name(shutil.copytree(game.root, game.root.with_name("moved"))) == first
    game.write({"main.py": "class Frog: pass"})
    assert name(game.root) != first
    game.write({"pyproject.toml": "[tool.py13k]\ncache = false"})
    assert not name(game.root)
