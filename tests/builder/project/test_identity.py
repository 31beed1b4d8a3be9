"""Each game has a folder of its own on a player's machine, whatever its project is called."""

import re
import tomllib

import pytest

from tests.harness.project import Project, cli, python

COUNTER = """
    with open("plays", "a") as file: file.write("+")
    print(len(open("plays").read()))
"""


def plays(game):
    return int(game.packed("--fast").stdout)


def counter(folder, settings=None):
    game = Project(folder)
    game.write({"main.py": COUNTER} | ({} if settings is None else {"pyproject.toml": settings}))
    return game


def test_unrelated_games_in_folders_of_one_name_keep_their_own_saves(tmp_path):
    one, other = counter(tmp_path / "ann/game"), counter(tmp_path / "bob/game")
    assert [plays(one), plays(other), plays(one)] == [1, 1, 2]


def test_saves_follow_a_project_that_is_renamed_and_so_do_its_bytes(tmp_path):
    game = counter(tmp_path / "game")
    assert "now gives this game the id `game+" in game.build("--fast").stderr
    packed = game.zip.read_bytes()
    assert plays(game) == 1
    game = Project(game.root.rename(tmp_path / "final"))
    assert (plays(game), game.zip.read_bytes()) == (2, packed)


@pytest.mark.parametrize("settings", [None, "[tool.py13k]\nname = 'game'\nid = 'dragons'"])
def test_a_game_that_gains_an_id_starts_from_a_copy_of_its_former_folder(tmp_path, home, settings):
    former = counter(tmp_path / "old", "[tool.py13k]\nname = 'game'")
    assert [plays(former), plays(former)] == [1, 2]
    game = counter(tmp_path / "game", settings)
    assert [plays(game), plays(game)] == [3, 4]
    assert (home / ".py13k/game/files/plays").read_text() == "++"


def test_every_build_copies_the_former_folder_whatever_its_name_and_finds_a_named_save_there(tmp_path, home):
    game = counter(tmp_path / "a: 100%41")
    game.write({"main.py": "import sys\n" + COUNTER.replace("    ", "").replace('"plays"', "sys.argv[1]")})
    (home / ".py13k/a: 100%41/files").mkdir(parents=True)
    (home / ".py13k/a: 100%41/files/slot").write_text("++")
    game.built("--fast")
    assert python(game.artifact("--fast"), "slot", cwd=tmp_path).stdout == "3\n"


def test_a_script_keeps_its_saves_when_it_is_renamed_in_the_settings_or_made_the_entry(project):
    game = project(snake=COUNTER)
    for count, settings in enumerate(["name = 'snake'", "name = 'viper'", "entry = 'snake.py'"], 1):
        game.write({"pyproject.toml": f"[tool.py13k]\nid = 'abc'\n{settings}"})
        assert cli("build", game.root / "snake.py", "--fast", "-o", game.zip).exit_code == 0
        assert python(game.zip).stdout == f"{count}\n"


def test_a_new_game_takes_over_nothing_and_a_save_added_to_it_works(tmp_path):
    assert plays(counter(tmp_path / "old", "[tool.py13k]\nname = 'game'")) == 1
    cli("init", tmp_path / "game")
    game = Project(tmp_path / "game")
    game.write({"main.py": COUNTER.replace('"plays"', "__file__ + '.plays'")})
    assert [plays(game), plays(game)] == [1, 2]


def test_a_save_beside_the_code_works_with_an_empty_include(project):
    game = project(
        {"pyproject.toml": "[tool.py13k]\ninclude = []", "a/b.py": COUNTER.replace('"plays"', "__file__ + 'x'")},
        main="import a.b",
    )
    assert [plays(game), plays(game)] == [1, 2]


def test_scripts_of_one_project_do_not_share_saves(project, tmp_path):
    for script in (game := project(main=COUNTER, editor=COUNTER)).root.glob("*.py"):
        for count in "1\n", "2\n":
            assert cli("build", script, "--fast").exit_code == 0
            assert python(game.root / "dist" / f"{script.stem}.zip").stdout == count


def test_a_game_that_needs_no_folder_gets_no_id_and_pays_for_none(project):
    game = project(main="print(1)")
    assert (game.code(), (game.root / "pyproject.toml").exists()) == ("print(1)", False)
    game.write({"pyproject.toml": "[tool.py13k]\nid = 'project+abcdefgh'"})
    assert game.code() == "print(1)"


@pytest.mark.parametrize(("settings", "most"), [("name = 'a'", 400), ("", 600)])
def test_a_game_that_only_saves_pays_nothing_for_updates(project, settings, most):
    assert project({"pyproject.toml": f"[tool.py13k]\n{settings}"}, main="open('a', 'w')").built()["bytes"] < most


@pytest.mark.parametrize(
    "settings",
    [
        b"# mine\r\n[project]\r\nname = 'x'  # kept",
        b"\xef\xbb\xbf[tool.py13k]\nbudget = '9k'  # kept\n\n[tool.py13k.models]\n[tool.other]\nid = 1\n",
        b"[tool.py13k.models]  # kept\n",
        b"[tool]\npy13k.budget = '9k'  # kept\n",
        b"[tool]\npy13k = { budget = '9k' }  # kept\n",
        b"tool.other.a = 1  # kept\n",
        b"tool = { other = { a = 1 } }  # kept\n",
    ],
)
def test_the_id_is_added_and_all_else_stays(tmp_path, settings):
    game = counter(tmp_path / 'say "hi"', settings)
    game.built("--fast")
    text = (game.root / "pyproject.toml").read_bytes().decode()
    before, after = tomllib.loads(settings.decode("utf-8-sig")), tomllib.loads(text)
    assert after["tool"]["py13k"].pop("id").startswith("say %22hi%22+")
    before.setdefault("tool", {}).setdefault("py13k", {})
    assert (after, "# kept" in text, text.count("\r\n") == text.count("\n")) == (before, True, b"\r" in settings)


def test_in_ci_the_build_stops_and_gives_a_line_that_works(tmp_path, monkeypatch):
    game = counter(tmp_path / "game")
    monkeypatch.setenv("CI", "true")
    result = game.build("--fast")
    assert (result.exit_code, game.zip.exists(), (game.root / "pyproject.toml").exists()) == (2, False, False)
    game.write({"pyproject.toml": "[tool.py13k]\n" + re.search("id = .*", result.stderr)[0]})
    assert plays(game) == 1
