"""A build warns of what works on its own machine, and would fail on a player's."""

import os
import sys

import pytest

from py13k_builder.assets.files.portability import portability_warnings
from py13k_builder.assets.packing import scan_game
from py13k_builder.project.project import open_project

FILES = "art/ship.png", "art/é.png", "fonts/a.ttf", "usr/notes.txt"


def warnings(game, names=FILES):
    opened = open_project(game.root)
    return "\n".join(map(str, portability_warnings(opened, scan_game(opened), names)))


@pytest.mark.parametrize("name", ["aux.png", "Con/a.png", "art/COM1", "what?.ogg", "12:00.txt", "a\\b", "end.", "a /b"])
def test_a_name_that_windows_refuses(project, name):
    assert "Windows does not allow this name" in warnings(project(main=""), [name])


def test_a_game_name_that_windows_refuses(project):
    assert "with `id`" in warnings(project({"pyproject.toml": "[tool.py13k]\nname = 'con'"}, main=""))


@pytest.mark.parametrize("names", [("A.png", "a.png"), ("Art/a", "art/a"), ("Art", "art/a"), ("\xe9", "e\u0301")])
def test_names_that_are_one_file_elsewhere(project, names):
    assert "for one file" in warnings(project(main=""), names)


def test_ordinary_names_pass(project):
    assert not warnings(project(main=""), ["auxiliary.png", "com10", "icon.png", "Art/a", "art/b", "a b.c", "saves/"])


@pytest.mark.parametrize("text", ["art\\ship.png", ".\\art\\", "Art/ship.png", "ship.PNG", "art/e\u0301.png"])
def test_a_path_that_only_some_systems_find(project, text):
    assert f"main.py:1: `{text}` is not found on every system" in warnings(project(main=f"open({text!r})"))


def test_an_absolute_path_to_the_games_files(project, tmp_path):
    elsewhere = (tmp_path / "installed" / "art").as_posix()
    for text in "C:\\Users\\me\\game\\art\\ship.png", elsewhere, str(tmp_path / "project" / "saves"):
        assert "is an absolute path" in warnings(project(main=f"open({text!r})"))


def test_labels_parts_of_paths_and_the_systems_own_files_pass(project, tmp_path):
    texts = "Art", "Fonts", "/art/ship.png", "/usr/notes.txt", "../art/", "/", "\\", "/api/art", os.devnull, "a\0/b"
    main = f"import sys\nsys.path.append({str(tmp_path / 'project' / 'lib')!r})\nprint({(*texts, sys.executable)})"
    assert not warnings(project(main=main))


def test_build_tells_each_kind_once_and_goes_on(project):
    game = project({"art/a.png": "", "art/b.png": ""}, main="open('Art/a.png'), open('art/B.png')")
    result = game.build("--fast")
    assert (result.exit_code, result.stderr.count("warning")) == (0, 1)
    assert "(1 more like it)" in result.stderr
