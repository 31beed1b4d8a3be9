"""Data files are packed with a game, which finds them as it does from source."""

import lzma
import random
import shutil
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
        shutil.rmtree(home / ".py13k")


def test_files_travel_only_if_surviving_code_could_read_them(project, home):
    game = project(FILES, main=f"{READ}class Level:\n    def load(self): print('made up')\nLevel().load()")
    assert data_files(game) == set()
    assert game.output() == "made up\n"
    assert not list(home.iterdir())
    game.write({"main.py": f"{READ}read('art/ship.png')"})
    assert data_files(game) == {"art/ship.png"}
    assert "art/ship.png" in game.build().stdout


def test_every_byte_of_data_is_accounted_for(project):
    result = project(FILES, main=f"{READ}read('art/ship.png')").built()
    sizes = {part["name"]: part["packed_bytes"] for part in result["parts"]}
    assert sum(sizes.values()) == result["bytes"]
    assert 2950 < sizes["art/ship.png"] < 3100
    assert sizes["zip headers"] in range(197, 200)


def test_a_script_in_a_subfolder_starts_where_its_paths_work(project):
    game = project(
        {"code/main.py": f"{READ}print(len(read('../art/ship.png')))"} | FILES | settings("entry = 'code/main.py'")
    )
    assert game.packed().stdout == py13k("run", game.root).stdout == "3000\n"
    assert "`../art/ship.png` is outside the project" in cli("build", game.root / "code").stderr
    game.write({"code/main.py": f"{READ}print(len(read('art/ship.png')))"})
    assert game.packed().stdout == py13k("run", game.root).stdout == "3000\n"


def test_include_and_exclude(project):
    game = project(FILES | settings("include = ['art/', '*.ogg']", "exclude = ['game']"), main="print()")
    assert data_files(game) == {"art/ship.png"}
    game.write(settings("include = ['./levels\\*.txt', 'sounds']"))
    assert data_files(game) == {"levels/1 é.txt"}
    assert "warning: pyproject.toml:3: `sounds` matches no file" in game.build().stderr


def test_an_empty_include_costs_nothing(project):
    assert project(FILES | settings("include = []"), main="open('x')").code() == "open('x')"


def test_a_link_is_followed_within_the_project_and_refused_beyond_it(project, tmp_path):
    game = project(
        FILES | {"../secret": "key"},
        main=f"import os\n{READ}print(len(read('pictures/' + os.getenv('ART', 'ship.png'))))",
    )
    (game.root / "pictures").symlink_to("art")
    (game.root / "art" / "circle").symlink_to("..")
    assert game.output() == "3000\n"
    (game.root / "art" / "key").symlink_to(tmp_path / "secret")
    result = game.build()
    assert (result.exit_code, "/key: this is a link that leads out of the project" in result.stderr) == (3, True)
    game.write(settings("exclude = ['key']"))
    assert game.build().exit_code == 0


def test_a_program_that_the_game_runs_stays_executable(project):
    files = {"tools/engine": "#!/bin/sh\ncat tools/book.txt\n", "tools/book.txt": "e2e4\n"}
    game = project(files, main="import subprocess\nsubprocess.run(['./tools/engine'])")
    (game.root / "tools/engine").chmod(0o755)
    assert game.output("--fast") == "e2e4\n"


@pytest.mark.soak
def test_one_file_does_not_change_the_cost_of_another(project):
    def costs():
        return {part["name"]: part["packed_bytes"] for part in game.built("--budget", "1m")["parts"]}

    noise = random.Random(0).randbytes(120_000)
    words = " ".join(random.Random(1).choices(["ship", "rock", "beam", "\xe9"], k=40_000))
    game = project({"noise.bin": noise, "text.bin": words, "twin.bin": noise}, main="open(input())")
    before = costs()
    game.write({"text.bin": words[:2000]})
    for found in before, costs():
        assert found["noise.bin"] == pytest.approx(len(noise), rel=1 / 100)
        assert found["twin.bin"] < 2000


def test_data_that_is_far_over_budget_is_not_compressed_to_the_end(project, monkeypatch):
    fed = []

    class Counting:
        def __init__(self, *options, **more):
            self.inner = compressor(*options, **more)
            self.flush = self.inner.flush

        def compress(self, data):
            fed.append(len(data))
            return self.inner.compress(data)

    compressor = lzma.LZMACompressor
    monkeypatch.setattr(lzma, "LZMACompressor", Counting)
    result = project({"a.bin": random.Random(0).randbytes(5_000_000)}, main="open('a.bin', 'rb')").build()
    assert (result.exit_code, "a.bin" in result.stderr) == (1, True)
    assert 0 < sum(fed) < 500_000


@pytest.mark.parametrize(
    ("main", "arguments", "printed"),
    [
        ("print(read(sys.argv[1]), sys.argv[2])", ["mine.txt", "mine.txt"], "b'mine' mine.txt"),
        ("print(read(sys.argv[1] + '.txt'), read('level.txt'))", ["mine"], "b'mine' b'level'"),
        ("print([read(name) for name in sys.argv[1:]])", ["level.txt", "../work/mine.txt"], "[b'level', b'mine']"),
        ("print(sys.argv[1], read('level.txt'))", ["mine.txt"], "mine.txt b'level'"),
        *(
            (
                "import argparse\nparser = argparse.ArgumentParser()\nparser.add_argument('-l', '--log')\n"
                "parser.add_argument('--host')\noptions = parser.parse_args()\n"
                "open(options.log, 'w').close()\nprint(options.host)",
                words,
                "example.org",
            )
            for words in (
                ["--log=new.txt", "--host", "example.org"],
                ["--host=example.org", "--lo", "new.txt"],
                ["-lnew.txt", "--host", "example.org"],
            )
        ),
        (
            "import argparse\nparser = argparse.ArgumentParser()\nparser.add_argument('--host')\n"
            "parser.add_argument('player'); parser.add_argument('out')\noptions = parser.parse_args()\n"
            "open(options.out, 'w').close()\nprint(options.host, options.player)",
            ["--host", "example.org", "Mr.X", "new.txt"],
            "example.org Mr.X",
        ),
        ("name = sys.argv[1]\nopen(name + '.sav', 'a+'), open(f'best-{name}', 'a')\nprint(name)", ["bob"], "bob"),
        ("open(sys.argv[1], 'a'), read('level.txt')\nprint(read(sys.argv[1]))", ["./level.txt"], "b'level'"),
    ],
)
def test_a_path_on_the_command_line_means_what_the_player_meant(project, tmp_path, main, arguments, printed):
    game = project({"level.txt": "level", "../work/mine.txt": "mine"}, main=f"import sys\n{READ}{main}")
    played = python(game.artifact("--fast"), *arguments, cwd=tmp_path / "work")
    assert (played.stdout, played.stderr) == (printed + "\n", "")
    assert (tmp_path / "work/new.txt").exists() == ("new.txt" in "".join(arguments))
