"""Data files travel with a game, and what it saves stays."""

import os
import random
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.harness.project import cli, py13k, python

READ = "def read(path):\n    with open(path, 'rb') as file: return file.read()\n"
NOISE = random.Random(1).randbytes(3000)
FILES = {
    "art/ship.png": NOISE,
    "levels/1 é.txt": b'one\r\n"""\\',
    "game/__init__.py": "",
    "game/tune.ogg": b"\xff" * 900,
}


def data_files(game, *flags):
    return {part["name"] for part in game.built(*flags)["parts"] if part["kind"] == "data"}


def settings(*lines):
    return {"pyproject.toml": "\n".join(["[tool.py13k]", *lines])}


@pytest.mark.parametrize(
    "line",
    [
        "print(read(f'art/{\"ship\"}.png')[-9:])",
        "print([read('levels/' + name) for name in os.listdir('levels')])",
        "print(read(os.path.join(os.path.dirname(__file__), 'art', 'ship.png'))[:9])",
        "import game.paths\nprint(read(game.paths.HERE / '..' / 'art/ship.png')[:9], game.paths.HERE.name)",
        "import game.deep.walk\nprint(read('../tune.ogg')[:3])",
        "print(read(os.path.dirname(os.path.abspath(sys.argv[0])) + '/game/tune.ogg')[:3])",
        "print(read(sys.path[0] + '/game/tune.ogg')[:3])",
        "import importlib.resources as r, game\nprint((r.files('game') / 'tune.ogg').read_bytes()[:3])",
        "import pkgutil, game\nprint(pkgutil.get_data('game', 'tune.ogg')[:3])",
        "print(os.listdir('saves'))",
        "print(read(f'chapter{1}.md'))",
        "for folder in 'notes', 'game/deep':\n    with open(folder + '/save', 'w') as file: print(file.write('1'))",
        "from sys import path\nos.chdir(path[0])\nprint(len(read('art/ship.png')))",
        "with open('best.py', 'w') as file: file.write('N = 4')\nimport best\nprint(best.N)",
        "sys.path.append('mods')\nsys.path.remove('mods')\nprint(1)",
    ],
)
def test_a_game_finds_its_files_however_it_looks(project, line):
    code = {
        "chapter1.md": "Once",
        "notes/README.md": "",
        "game/paths.py": "import pathlib\nHERE = pathlib.Path(__file__).resolve().parent",
        "game/deep/walk.py": "import os\nos.chdir(os.path.dirname(__file__))",
    }
    game = project(FILES | code, main=f"import os, sys\n{READ}{line}")
    (game.root / "saves").mkdir()
    assert game.output()


@pytest.mark.parametrize("packer", ["deflate", "lzma", "mix"])
def test_files_are_found_under_any_name_and_unzipped(project, tmp_path, home, packer):
    words = "".join(f"{n} bottles\n" for n in range(9000)).encode()
    game = project(FILES | {"song": words}, main=f"{READ}print(len(read('art/ship.png')), len(read('song')))")
    shutil.copy(game.built("--packer", packer, "--budget", "1m")["artifact"], tmp_path / "other name")
    with zipfile.ZipFile(game.zip) as archive:
        archive.extractall(tmp_path / "unzipped")
    shutil.rmtree(game.root)
    for name in "other name", "unzipped":
        assert python("-W", "error", name, cwd=tmp_path).stdout == f"3000 {len(words)}\n"
        shutil.rmtree(home / ".py13k" / "project")


def test_files_travel_only_if_surviving_code_could_read_them(project, home):
    game = project(FILES, main=f"{READ}class Level:\n    def load(self): print('made up')\nLevel().load()")
    assert data_files(game) == set()
    assert game.output() == "made up\n"
    assert not list(home.iterdir())
    game.write({"main.py": f"{READ}read('art/ship.png')"})
    assert data_files(game) == {"art/ship.png", "levels/1 é.txt", "game/tune.ogg"}
    assert "art/ship.png" in game.build().stdout


def test_every_byte_of_data_is_accounted_for(project):
    result = project(FILES, main=f"{READ}read('art/ship.png')").built()
    sizes = {part["name"]: part["packed_bytes"] for part in result["parts"]}
    assert sum(sizes.values()) == result["bytes"]
    assert 2950 < sizes["art/ship.png"] < 3100
    assert sizes["zip headers"] in range(197, 200)


def test_secrets_environments_outputs_and_paperwork_stay_behind(project):
    junk = [".env", ".git/config", "art/.DS_Store", "env/pyvenv.cfg", "env/lib/a.txt", "__pycache__/a.pyc", "old.py"]
    paperwork = ["README.md", "requirements.txt", "docs/shot.png", "LICENSE"]
    game = project(dict.fromkeys([*junk, *paperwork, "a.txt"], "("), main="open('a.txt').close()")
    game.built("-o", game.root / "older.pyz")
    game.built()
    (game.root / "alias").symlink_to(".env")
    assert data_files(game) == {"a.txt"}
    game.write({"main.py": "open('LICENSE').close()"})
    assert data_files(game) == {"a.txt", "LICENSE"}
    game.write(settings("include = ['*', '.env']", "exclude = ['*.py', '*.toml']"))
    assert data_files(game) == {"a.txt", *paperwork}


def test_ignored_and_private_files_go_in_only_by_name(project):
    files = dict.fromkeys(["key.pem", "secrets.json", "notes.txt", "baked/sky.png", "build/x.bin", ".best"], "1")
    game = project(files | {".gitignore": "notes.txt\nbaked/"}, main="print('B to build', open('.json'))")
    assert data_files(game) == set()
    game.write({"main.py": "print(open('notes.txt'), open('baked/' + input()))\nopen('.best')"})
    assert data_files(game) == {"notes.txt", "baked/sky.png"}
    assert "warning: main.py:2: `.best` is hidden" in game.build().stderr


def test_a_script_in_a_subfolder_starts_where_its_paths_work(project):
    game = project(
        {"code/main.py": f"{READ}print(len(read('../art/ship.png')))"} | FILES | settings("entry = 'code/main.py'")
    )
    assert game.packed().stdout == py13k("run", game.root).stdout == "3000\n"
    assert "`../art/ship.png` is outside the project" in cli("build", game.root / "code").stderr
    game.write({"code/main.py": f"{READ}print(len(read('art/ship.png')))"})
    assert game.packed().stdout == py13k("run", game.root).stdout == "3000\n"


def test_scripts_of_the_same_name_do_not_share_saves(project, tmp_path):
    game = project({f"{name}/{script}.py": SAVER for name in ("snake", "tetris") for script in ("main", "editor")})
    for script in game.root.glob("*/*.py"):
        assert "~/.py13k/" + script.parent.name in cli("build", script, "-o", tmp_path / "game.zip").stdout
        assert python(tmp_path / "game.zip").stdout == "{}\n"


def test_include_and_exclude(project):
    game = project(FILES | settings("include = ['art/', '*.ogg']", "exclude = ['game']"), main="print()")
    assert data_files(game) == {"art/ship.png"}
    game.write(settings("include = ['./levels\\*.txt', 'sounds']"))
    assert data_files(game) == {"levels/1 é.txt"}
    assert "warning: pyproject.toml:2: `sounds` matches no file" in game.build().stderr


def test_an_empty_include_costs_nothing(project):
    assert project(FILES | settings("include = []"), main="open('x')").code() == "open('x')"


def test_a_link_is_followed_within_the_project_and_refused_beyond_it(project, tmp_path):
    game = project(FILES | {"../secret": "key"}, main=f"{READ}print(len(read('pictures/ship.png')))")
    (game.root / "pictures").symlink_to("art")
    (game.root / "art" / "circle").symlink_to("..")
    assert game.output() == "3000\n"
    (game.root / "art" / "key").symlink_to(tmp_path / "secret")
    result = game.build()
    assert (result.exit_code, result.stderr.partition("\n")[0]) == (
        3,
        "art/key: this is a link that leads out of the project",
    )
    game.write(settings("exclude = ['key']"))
    assert game.build().exit_code == 0


SAVER = """
import os
def read(name):
    with open(name) as file: return file.read()
print({name: read(name) for name in sorted(os.listdir()) if name.endswith(".txt")})
for name in "best.txt", "save.txt":
    with open(name, "a") as file: file.write("+")
"""


def test_saves_last_through_restarts_and_updates(project, tmp_path, home):
    game = project({"best.txt": "0", "level.txt": "old", "cut.txt": "x"}, main=SAVER)
    assert game.packed().stdout == "{'best.txt': '0', 'cut.txt': 'x', 'level.txt': 'old'}\n"
    assert (
        python(game.zip, cwd=home).stdout == "{'best.txt': '0+', 'cut.txt': 'x', 'level.txt': 'old', 'save.txt': '+'}\n"
    )
    (game.root / "cut.txt").unlink()
    game.write({"best.txt": "1", "level.txt": "new", "save.txt": "blank", "more.txt": "y"})
    expected = "{'best.txt': '0++', 'level.txt': 'new', 'more.txt': 'y', 'save.txt': '++'}\n"
    assert game.packed().stdout == expected
    assert sorted(os.listdir(home / ".py13k" / "project")) == ["files", "shipped.1"]


def test_a_folder_left_by_the_first_format_is_understood(project, home):
    folder = home / ".py13k" / "project"
    (folder / "files").mkdir(parents=True)
    record = b"{u\x08\0\0\0best.txts\x01\0\0\x000u\x09\0\0\0level.txts\x03\0\0\0old0"
    for name, content in {"shipped.1": record, "files/best.txt": b"9", "files/level.txt": b"old"}.items():
        (folder / name).write_bytes(content)
    game = project({"best.txt": "0", "level.txt": "new"}, main=SAVER)
    assert game.packed().stdout == "{'best.txt': '9', 'level.txt': 'new'}\n"


def test_a_game_with_no_files_saves_in_its_own_folder_too(project, tmp_path):
    game = project(settings("name = 'Star Pilot'"), main=SAVER)
    artifact = game.built()["artifact"]
    assert [python(artifact, cwd=folder).stdout for folder in (tmp_path, game.root)] == [
        "{}\n",
        "{'best.txt': '+', 'save.txt': '+'}\n",
    ]
    assert not list(tmp_path.rglob("*.txt"))


def test_a_lost_file_comes_back(project, home):
    game = project(FILES, main=f"{READ}print(len(read('art/ship.png')))")
    assert game.packed().stdout == "3000\n"
    shutil.rmtree(home / ".py13k" / "project" / "files" / "art")
    assert python(game.zip).stdout == "3000\n"


def test_an_update_does_not_replace_files_that_it_leaves_the_same(project, home):
    game = project({"font.txt": "same", "level.txt": "old"}, main=f"{READ}print(read('level.txt'))")
    game.packed("--fast")
    game.write({"level.txt": "new"})
    with (home / ".py13k/project/files/font.txt").open() as held:  # as a copy that is still running does
        assert game.packed("--fast").stdout == "b'new'\n"
        assert os.path.samestat(os.fstat(held.fileno()), os.stat(held.name))


@pytest.mark.parametrize(("rival", "status"), [("shutil.copy(draft, name)", 0), ("None", 1)])
def test_a_file_that_cannot_be_replaced_is_let_be_if_another_copy_has_written_it(project, home, rival, status):
    game = project({"level.txt": "cave"}, main=f"{READ}read('level.txt')")
    windows = f"import os, runpy, shutil, sys\ndef refuse(draft, name): {rival}; raise PermissionError\n"
    windows += "os.replace = refuse\nrunpy.run_path(sys.argv[1], run_name='__main__')"
    assert python("-c", windows, game.built("--fast")["artifact"]).returncode == status
    assert set(os.listdir(home / ".py13k" / "project")) <= {"files", "shipped.1"}


def test_many_copies_may_start_at_once(project):
    files = {f"art/{n}": NOISE * 9 for n in range(60)}
    game = project(files, main=f"{READ}print(sum(len(read(f'art/{{n}}')) for n in range(60)))")
    command = [sys.executable, game.built()["artifact"]]
    running = [subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) for _ in range(6)]
    assert {process.communicate()[0] for process in running} == {f"{60 * 27000}\n"}
