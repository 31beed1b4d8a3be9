"""The slips of someone who is new to py13k."""

import sys

import pytest

from py13k_builder.project.project import open_project
from py13k_builder.tools.init.templates import start_project
from tests.harness.project import TRIANGLE, cli

LOADS = "import os\nprint(1)\nopen(os.path.join('art', 'logo.png'))"


@pytest.mark.parametrize(
    ("settings", "stops"),
    [
        ("include = []", True),
        ("include = ['*.txt']", True),
        ("include = ['art/']", False),
        ("include = []\nexclude = ['*.png']", False),
        ("", False),
    ],
)
def test_a_file_that_the_game_names_and_include_leaves_out_stops_the_build(project, settings, stops):
    game = project({"art/logo.png": "x", "level.txt": "x", "pyproject.toml": f"[tool.py13k]\n{settings}"}, main=LOADS)
    result = game.build("--fast")
    assert result.exit_code == 3 * stops
    assert ("art/logo.png: main.py:3 reads this file, but `include` leaves it out" in result.stderr) == stops
    assert "level.txt" not in result.stderr


def test_packed_models_and_modules_and_files_that_do_not_exist_are_not_warned_of(project):
    main = "from py13k import mesh\nimport hud\nprint(mesh('a.obj'), 'a.obj', 'hud.py', 'best.txt')"
    game = project({"a.obj": TRIANGLE, "pyproject.toml": "[tool.py13k]\ninclude = []"}, main=main, hud="")
    assert "warning" not in game.build("--fast").stderr


def test_building_from_the_folder_above_points_to_the_project(project):
    result = cli("build", project(main="pass").root.parent)
    assert (result.exit_code, "Did you mean the folder `project`?" in result.stderr) == (2, True)


def test_a_misspelt_command_is_matched_and_the_list_is_not_cut_short():
    result = cli("biuld")
    assert (result.exit_code, "Did you mean 'build'?" in result.stderr) == (2, True)
    assert "..." not in cli("--help").stdout.partition("Commands:")[2]


def test_over_budget_it_names_only_parts_that_can_be_trimmed(project):
    advice = project(main="print(1)").build("--packer", "lzma", "--budget", "10").stderr.partition("largest parts")[2]
    assert ("main.py" in advice, "self-extractor" in advice) == (True, False)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse or change these names")
@pytest.mark.parametrize(("folder", "name"), [("e\u0301te\u0301", "\xe9t\xe9"), ("caf\udce9", "caf-")])
def test_init_makes_a_valid_name_of_any_folders(tmp_path, folder, name):
    start_project(tmp_path / folder, "starter")
    assert open_project(tmp_path / folder).output.stem == name


def test_a_folders_accents_give_one_name_however_they_are_encoded(tmp_path):
    (root := tmp_path / "e\u0301te\u0301").mkdir()
    (root / "main.py").touch()
    assert open_project(root).identity.formers == ("\xe9t\xe9",)


@pytest.mark.parametrize(
    ("scripts", "folder", "zip_name"),
    [
        (["snake.py"], "snake", "snake.zip"),
        (["editor.py", "snake.py"], "snake-editor", "editor.zip"),
        (["snake.py", "main.py"], "snake-snake", "snake-snake.zip"),
        (["Snake.py", "main.py"], "snake-Snake", "snake-Snake.zip"),
    ],
)
def test_a_script_shares_neither_zip_nor_saves_with_another(tmp_path, scripts, folder, zip_name):
    (root := tmp_path / "snake").mkdir()
    for script in scripts:
        (root / script).touch()
    opened = open_project(root / scripts[0])
    assert (*opened.identity.formers, opened.output.name) == (folder, zip_name)


def test_a_folder_with_no_entry_is_told_its_scripts(project):
    result = project(snake="", setup="", _util="").build()
    assert (result.exit_code, "It has snake.py." in " ".join(result.stderr.split())) == (2, True)


def test_many_data_files_share_rows_and_an_odd_one_shows(project):
    game = project({f"art/{n}.png": "x" for n in range(40)} | {"art/notes.txt": "x"}, main="open('art/' + input())")
    table = game.build("--fast").stdout
    assert ("art/*.png (40)" in table, "art/notes.txt" in table, "art/1.png" in table) == (True, True, False)
    (game.root / "art/2.png").unlink()
    (game.root / "art/notes.txt").unlink()
    table = game.build("--fast").stdout
    assert ("art/*.png (39)" in table, "art/notes.txt (gone)" in table) == (True, True)


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="this Python can read it")
def test_an_f_string_of_a_later_python_is_told_from_a_slip(project):
    assert "run py13k on that Python" in " ".join(project(main="print(f'{'a'}')").build().stderr.split())
