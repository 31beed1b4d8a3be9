"""Nothing private ships unasked, and a build asks where only the developer can know."""

import re
import shutil
import subprocess

import pytest

from py13k_builder.assets.files.credentials import holds_a_credential, is_named_like_a_credential
from py13k_compressor.problems import InputError
from tests.harness.project import TRIANGLE, cli, shipped

KEY = "-----BEGIN OPENSSH " + "PRIVATE KEY-----\nFAKE"
PROGRESS = "import os\nif os.path.exists('save.txt'): open('save.txt').read()\nopen('save.txt', 'w')"
SEEDED = "open('save.txt').read()\nopen('save.txt', 'w')"


def git(folder, *words):
    subprocess.run(["git", "-c", "user.name=a", "-c", "user.email=a@example.org", *words], cwd=folder, check=True)


def question(game):
    with pytest.raises(InputError) as raised:
        shipped(game)
    return raised.value.problem


def answer(game, line):
    game.write({"pyproject.toml": f"[tool.py13k]\n{line}"})
    return shipped(game)


@pytest.mark.parametrize(
    "main",
    [
        "for n in [1]: open(f'level{n}.json')",
        "print({'secrets': 0, 'token': 1, 'debug': False}, open('level1.json'))",
        "open(input() + '.json')",
        "open(input())",
    ],
)
def test_what_is_ignored_or_secret_stays_behind(project, main):
    private = ["token.json", "secrets.json", "debug.log", "id_ed25519", "KEY.PEM", "Secrets.yaml", ".env", "mine.json"]
    files = dict.fromkeys([*private, "level1.json"], "1") | {".gitignore": "mine.json", "upload.json": KEY}
    assert shipped(project(files, main=main)) == {"level1.json"}


@pytest.mark.parametrize("has_git", [True, False])
def test_nested_parent_and_local_ignores_count(project, tmp_path, monkeypatch, has_git):
    rules = {"../.gitignore": "*.cfg\n[z-a]", "tools/.gitignore": "\ufeff*.ini\r\n!kept.cfg\r\n"}
    game = project(
        dict.fromkeys(["a.cfg", "tools/b.ini", "tools/kept.cfg", "c.dat", "d.ini"], "1") | rules, main="open(input())"
    )
    git(tmp_path, "init", "-q")
    (tmp_path / ".git/info/exclude").write_text("c.dat")
    if not has_git:
        monkeypatch.setenv("PATH", "")
    assert shipped(game) == {"tools/kept.cfg", "d.ini"}


def test_a_file_that_git_tracks_is_not_ignored_and_a_submodule_has_its_own_rules(project):
    files = {".gitignore": "*.wav", "a.wav": "1", "b.wav": "1", "art/.gitignore": "d.png"}
    game = project(files | {"art/c.wav": "1", "art/d.png": "1"}, main="open(input())")
    git(game.root, "init", "-q")
    git(game.root, "add", "-f", "a.wav")
    git(game.root / "art", "init", "-q")
    assert shipped(game) == {"a.wav", "art/c.wav"}


def test_a_project_within_an_ignored_folder_has_only_its_own_rules(project, tmp_path):
    game = project({"../.gitignore": "*", ".gitignore": "b.txt", "a.txt": "1", "b.txt": "1"}, main="open(input())")
    git(tmp_path, "init", "-q")
    assert shipped(game) == {"a.txt"}


def test_environments_outputs_and_hidden_files_stay_behind(project):
    junk = [".env", ".git/config", "art/.DS_Store", "env/pyvenv.cfg", "env/lib/a.txt", "__pycache__/a.pyc", "old.py"]
    paperwork = ["README.md", "requirements.txt", "docs/shot.png", "LICENSE", "art/a.xcf"]
    game = project(dict.fromkeys([*junk, *paperwork, "a.txt"], "("), main="open(input())")
    game.built("--fast", "-o", game.root / "older.pyz")
    (game.root / "alias").symlink_to(".env")
    assert shipped(game) == {"a.txt"}
    assert answer(game, "include = ['*']\nexclude = ['*.py', '*.toml']") == {"a.txt", *paperwork}


def test_a_hidden_file_that_the_game_reads_ships(project):
    assert shipped(project({".levels/1": "1", ".keys": "1"}, main="open('.levels/1'), open('.keys')")) == {
        ".levels/1",
        ".keys",
    }


@pytest.mark.parametrize(
    ("files", "main", "doubtful", "cause"),
    [
        ({".gitignore": "a.txt"}, "open('a.txt')", "a.txt", "main.py:1 reads this file, but git ignores it"),
        ({".gitignore": "*2*"}, "open(f'level{int(input())}')", "level2", "main.py:1 could read this file"),
        (
            {},
            "import os\nprint(os.listdir('level'))",
            "level/secrets.json",
            "lists this file, but it looks like a cred",
        ),
        ({}, "open('.env')", ".env", "looks like a credential"),
        ({".gitignore": "parts/", "map": "parts/[a].txt"}, "open(open('map').read())", "parts/[a].txt", "map names"),
        ({}, PROGRESS, "save.txt", "it may be your own save, since main.py:3 writes it"),
        ({".gitignore": "save.txt"}, SEEDED, "save.txt", "it may be your own save"),
    ],
)
def test_a_doubtful_file_stops_the_build_and_either_answer_works(project, files, main, doubtful, cause):
    game = project(files | {doubtful: "1", "b.txt": "1"}, main=f"{main}\nopen('b.txt')")
    problem = question(game)
    assert (problem.origin.file, cause in problem.cause) == (doubtful, True), problem
    with_it, without = (answer(game, line) for line in problem.choices)
    assert (with_it - without, "b.txt" in without) == ({doubtful}, True)


@pytest.mark.parametrize(
    ("name", "main"),
    [
        ("a.json", "at = os.getenv('SAVE', 'a.json')"),
        ("a.json", "p = argparse.ArgumentParser(); p.add_argument('-s', default='a.json'); at = p.parse_args().s"),
        ("a.json", "class Files(enum.Enum): SAVE = 'a.json'\nat = Files.SAVE.value"),
        ("a.json", "at = types.SimpleNamespace(save='a.json').save"),
        ("progress.dat", "at = open('config').read()"),
        ("ann.dat", "at = input() + '.dat'"),
        ("a.npy", "import numpy\nnumpy.save('a', numpy.load('a.npy')); at = 'x'"),
        ("a.xml", "from xml.etree import ElementTree\nElementTree.parse('a.xml').write('a.xml'); at = 'x'"),
    ],
)
def test_a_save_is_known_however_its_path_is_made(project, name, main):
    main = f"import argparse, enum, os, types\n{main}\nif os.path.exists(at): open(at).read()\nopen(at, 'w')"
    problem = question(project({name: "mine", "config": name}, main=main))
    assert (problem.origin.file, "your own save" in problem.cause) == (name, True)


@pytest.mark.parametrize(
    "main",
    [
        "import sqlite3\nsqlite3.connect('maps/1').execute('select 1')",
        "try: open('maps/1').read(), open('maps/1', 'w')\nexcept KeyboardInterrupt: pass",
        "import configparser\nconfigparser.ConfigParser().read('maps/1'), open('maps/1', 'w')",
        "import os\nprint(os.listdir('maps')), open(f'maps/{int(input())}', 'w')",
    ],
)
def test_a_file_that_the_game_needs_ships_if_committed_and_is_asked_about_if_ignored(project, main):
    game = project({"maps/1": "1", ".gitignore": "maps"}, main=main)
    assert question(game).origin.file == "maps/1"
    git(game.root, "init", "-q")
    git(game.root, "add", "-f", ".")
    assert shipped(game) == {"maps/1"}


@pytest.mark.parametrize("creates", ["open('a', 'a')", "import pathlib\npathlib.Path('a').touch()"])
def test_an_ignored_file_that_the_game_creates_stays_behind_unasked(project, creates):
    assert shipped(project({"a": "1", ".gitignore": "a"}, main=f"{creates}\nopen('a').read()")) == set()


@pytest.mark.parametrize("main", ["open(f'{int(input())}.txt')", "open(open('order').read() + '.txt')"])
def test_an_ignored_file_that_a_pattern_at_the_top_means_is_asked_about(project, main):
    assert (
        question(project({"1.txt": "", "2.txt": "", "order": "2", ".gitignore": "2*"}, main=main)).origin.file
        == "2.txt"
    )


def test_one_answer_covers_all_that_an_ignored_folder_brings_in(project):
    files = {"lib/a.py": "", "lib/map": "lib/b.txt", "lib/b.txt": "", ".gitignore": "lib"}
    game = project(files, main="import lib.a\nopen(open('lib/map').read())")
    assert [answer(game, lines) for lines in question(game).choices] == [{"lib/map", "lib/b.txt"}, set()]


def test_an_ignored_repository_is_ignored_and_an_ignored_entry_cancels_no_rule(project):
    game = project({".gitignore": "art/\nmain.py\nb", "art/a": "", "b": "", "c": ""}, main="open(input())")
    git(game.root, "init", "-q")
    git(game.root / "art", "init", "-q")
    assert shipped(game) == {"c"}


@pytest.mark.parametrize(
    "line",
    [
        "API_KEY: str = {}",
        "API_KEY = os.getenv('API_KEY', {})",
        "API_KEY = (\n    {}\n)",
        "API_KEY = b{}",
        "API_KEY = 'Bearer ' {}",
    ],
)
def test_a_credential_in_code_is_known_however_it_is_written(project, line):
    main = "import os\n" + line.format("'f3a9c1d27b8e4f60a5d9c3b1'") + "\nprint(API_KEY)"
    assert "looks like a credential" in question(project(main=main)).cause


def test_a_question_is_plain_and_leaves_the_project_as_it_was(project):
    game = project(
        {".gitignore": "art/"} | {f"art/{n}.png": "1" for n in range(9)}, main="open(f'art/{int(input())}.png')"
    )
    result = game.build("--json")
    assert (result.exit_code, sorted(path.name for path in game.root.iterdir() if path.name[0] != ".")) == (
        3,
        ["art", "main.py"],
    )
    assert re.findall(r"(?m)^ +(\w+clude = .*\])", result.stderr) == [
        'include = ["...", "/art/"]',
        'exclude = ["/art/"]',
    ]
    assert "/art/" in result.stdout


def test_a_wildcard_in_include_does_not_name_what_is_private(project):
    files = dict.fromkeys(["level1.json", "mine.json", "token.json", "baked/a.png"], "1") | {
        ".gitignore": "mine.json\nbaked"
    }
    game = project(files, main="open('level1.json')")
    assert answer(game, "include = ['*.json', 'baked/']") == {"level1.json", "baked/a.png"}
    assert answer(game, "include = ['*.json', 'token.json', 'mine.json']") == {"level1.json", "token.json", "mine.json"}


def test_an_ignored_save_and_what_is_only_written_stay_behind_unasked(project):
    files = {".gitignore": "save.txt", "save.txt": "3", "shots/1.png": "1", "a.png": "1"}
    main = f"{PROGRESS}\nimport pygame\npygame.image.save(pygame.image.load(input()), f'shots/{{int(input())}}.png')"
    game = project(files, main=main)
    assert game.built("--fast")["left_out"] == {"save.txt": "written", "shots/1.png": "written"}
    assert "Left out what the game itself writes: save.txt, shots/1.png." in game.build("--fast").stdout


def test_verify_starts_the_source_without_the_developers_save(project):
    main = "import pygame\npygame.display.set_mode((8, 8)).fill('red', (0, 0, 4, 4))\n"
    main += PROGRESS.replace("open(", "print(1), open(", 1)
    game = project({".gitignore": "save.txt", "save.txt": "3"}, main=main + "\npygame.display.flip()")
    result = cli("verify", game.root, "--frames", 1)
    assert (result.exit_code, (game.root / "save.txt").read_text()) == (0, "3"), result.output


def test_a_committed_file_that_the_game_cannot_start_without_ships_until_a_play_changes_it(project):
    game = project({"save.txt": "0"}, main=SEEDED)
    git(game.root, "init", "-q")
    git(game.root, "add", ".")
    assert shipped(game) == {"save.txt"}
    game.write({"save.txt": "900"})
    assert question(game).origin.file == "save.txt"


def test_an_ignored_module_or_model_stops_the_build(project):
    main = "try: from mine import KEY\nexcept ImportError: KEY = 0\nprint(KEY)"
    game = project({".gitignore": "mine.py\n*.obj", "a.obj": TRIANGLE}, main=main, mine="KEY = 7")
    for line, printed in zip(question(game).choices, ["7\n", "0\n"], strict=True):
        answer(game, line)
        assert game.packed("--fast").stdout == printed
    game.write({"main.py": "from py13k import mesh\nprint(mesh('a.obj'))"})
    (line,) = question(game).choices
    assert answer(game, line) is None


def test_a_credential_in_code_that_ships_stops_the_build(project):
    game = project(main="import web\nprint(1)", web="API_KEY = 'f3a9c1d27b8e4f60a5d9c3b1'")
    assert shipped(game) is None
    game.write({"main.py": "import web\nprint(web.API_KEY)"})
    assert str(question(game)).startswith("web.py: line 1 has what looks like a credential")


@pytest.mark.parametrize("name", ["secret.png", "token.wav", "keys.json", "secret_room.tmx", "key.txt", "tokens.json"])
def test_a_games_own_secrets_and_keys_are_no_credentials(name):
    assert not is_named_like_a_credential(name)


@pytest.mark.parametrize(
    ("text", "is_credential"),
    [
        ('{"client_secret": "Qm3x9Zt1Lk7Vb2Nw8Rp4Ys6"}', True),
        ("TOKEN=" + "ghp_" + "a1" * 18, True),
        ("db = postgres://me:hunter22@db.example.org/scores", True),
        ('{"secret": "levels/secret_room_2.json", "key": "0123456789abcdef0123456789"}', False),
        ('{"db_password": "Hunter2!xyz"}', True),
        ('{"secret": "Room12B_hiddenChest01.png", "password": "OPEN1234"}', False),
        ("password: the swordfish of 1932, said twice", False),
        ("task-list-for-the-second-Level-2-and-more", False),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_credential_is_known_by_its_content(text, is_credential, encoding):
    assert holds_a_credential(text.encode(encoding)) == is_credential


def test_a_path_that_only_this_machine_has_stops_the_build(project, tmp_path):
    game = project({"a.txt": "1", "../b.txt": "1"}, main="open('../b.txt')")
    assert "`../b.txt` is outside the project" in question(game).cause
    game.write({"main.py": "open('b.txt')"})
    assert "`b.txt` is outside the project" in question(game).cause
    game.write({"main.py": f"open({str(game.root / 'a.txt')!r})"})
    assert "is an absolute path" in question(game).cause
    shutil.rmtree(game.root)
    assert shipped(project(main="try: open('../b.txt')\nexcept OSError: pass")) == set()


@pytest.mark.parametrize(
    "main",
    [
        "for letter in 'at': open(letter)",
        "open('../t')",
        "open('t/' + input() + '.json')",
        "open('a'), open('t/notes.txt')",
        "import os\nos.makedirs('t')\nos.listdir('t')",
    ],
)
def test_a_neighbouring_folder_that_only_shares_a_name_stops_nothing(project, main):
    assert shipped(project({"a": "1", "../t/notes.txt": "1"}, main=main)) <= {"a"}


@pytest.mark.parametrize("path", ["'../art/a.png'", "'art/a.png'", "f'../art/{input()}.png'"])
def test_a_script_whose_files_lie_beside_its_folder_is_given_the_command(project, path):
    game = project({"../art/a.png": "1"}, main=f"open({path})")
    command = f"py13k build {game.root.parent.as_posix()} --entry {game.root.name}/main.py"
    assert question(game).advice.endswith(command)


def test_a_question_names_the_line_that_writes_and_not_an_unrelated_caller(project):
    main = """
        SAVE = "save.txt"
        def store(): open(SAVE, "w")
        def enter(state): store()
        enter("TITLE"), open(SAVE)
    """
    assert "main.py:2 writes it" in question(project({"save.txt": "1"}, main=main)).cause


@pytest.mark.parametrize(
    ("main", "files"),
    [
        ("from scipy.ndimage import *", set()),
        ("from scipy import signal\nsignal.convolve(1, 2)", set()),
        ("import scipy.signal\nscipy.io.loadmat(input())", {"b.png"}),
        ("import scipy\nprint(scipy)", {"b.png"}),
    ],
)
def test_the_mathematics_of_scipy_opens_no_file(project, main, files):
    assert shipped(project({"a": "1", "b.png": "1"}, main=f"{main}\nopen('a')")) == {"a"} | files
