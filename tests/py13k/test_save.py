import builtins
import os
from unittest.mock import patch

import pytest

from py13k.save import Save
from tests.harness.project import python, shipped

STORED = '{"version": 1, "data": {"level": 3, "name": "Zo\\u00eb"}}'


@pytest.fixture
def file(tmp_path):
    return tmp_path / "save.json"


def test_the_stored_example_opens_and_is_written_again_as_it_was(file):
    file.write_text(STORED)
    save = Save(str(file))
    assert (save.load(), save.problem) == ({"level": 3, "name": "Zoë"}, "")
    assert save.store(save.load())
    assert [each.read_text() for each in file.parent.iterdir()] == [STORED]


@pytest.mark.parametrize("data", [0, None, []])
def test_a_first_save_makes_its_folder_and_empty_data_is_not_the_default(home, data):
    save = Save("~/deep/down/save.json")
    assert (save.load("new"), save.problem) == ("new", "")
    assert save.store(data)
    assert Save(str(home / "deep/down/save.json")).load("new") == data


def test_an_older_save_is_migrated_one_version_at_a_time(file):
    Save(str(file), 2).store([])
    save = Save(str(file), 4, lambda data, version: [*data, version])
    assert save.load() == save.load() == [2, 3]
    assert save.store(["latest"])
    assert save.load() == ["latest"]


@pytest.mark.parametrize("loads", [True, False])
@pytest.mark.parametrize(("text", "problem"), [(STORED, "older"), ('{"version": 3, "other": 1}', "newer")])
def test_another_versions_file_is_left_as_it_is(file, text, problem, loads):
    file.write_text(text)
    save = Save(str(file), 2)
    if loads:
        assert (save.load("new"), save.problem) == ("new", problem)
    assert not save.store("mine")
    assert [each.read_text() for each in file.parent.iterdir()] == [text]


@pytest.mark.parametrize(
    "content", [b"", STORED[:-1].encode(), b"\xff\0\1", b"[1]", b'{"version": "1"}', b'{"version": 1}', b"[" * 9999]
)
def test_a_damaged_file_is_kept_under_another_name_and_saving_goes_on(file, content):
    file.write_bytes(content)
    save = Save(str(file))
    assert (save.load("new"), save.problem) == ("new", "damaged")
    assert save.store(1) and save.store(2)
    assert save.load() == 2
    assert [each.read_bytes() for each in file.parent.glob("*.aside-*")] == [content]


def test_a_file_that_would_not_open_is_not_replaced_by_a_new_game(file):
    file.write_text(STORED)
    save = Save(str(file))
    with patch.object(builtins, "open", side_effect=PermissionError):
        assert (save.load("new"), save.problem) == ("new", "unreadable")
    assert not save.store("new")
    assert save.load()["level"] == 3
    assert save.store("later")


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_failed_write_leaves_the_old_save_and_no_draft(file, step):
    file.write_text(STORED)
    with patch.object(os, step, side_effect=OSError):
        assert not Save(str(file)).store("more")
    assert [each.read_text() for each in file.parent.iterdir()] == [STORED]


def test_data_that_json_cannot_hold_is_an_error_that_leaves_the_old_save(file):
    file.write_text(STORED)
    with pytest.raises(TypeError):
        Save(str(file)).store({1, 2})
    assert file.read_text() == STORED


def test_source_and_zip_each_keep_a_save_and_only_the_games_own_files_ship(project, home):
    main = """
        from py13k.save import Save
        save = Save("saves/visits.json")
        visits = save.load({"count": 0})
        visits["count"] += 1
        print(save.store(visits), visits)
    """
    game = project({".gitignore": "saves/", "notes.json": "{}"}, main=main)
    expected = ["True {'count': 1}\n", "True {'count': 2}\n"]
    assert [python("-B", "main.py", cwd=game.root).stdout for _ in expected] == expected
    built = game.built("--fast")
    assert built["requires"] == []
    assert [python(game.zip, cwd=home).stdout for _ in expected] == expected
    assert [path.name for path in home.glob(".py13k/*/files/**/*.json")] == ["visits.json"]


def test_a_game_that_saves_in_the_players_home_needs_no_folder(project):
    main = "from py13k.save import Save\nsave = Save('~/.comet.json')\nsave.store(save.load(0) + 1)"
    assert shipped(project(main=main)) is None
