"""A project with no main.py starts from the script that opens its window."""

import pytest

from py13k_builder.project.project import open_project
from py13k_builder.project.settings import ConfigError

WINDOW = "import pygame\ndef play(): pygame.display.set_mode((8, 8))\n"
GAME = WINDOW + "play()\n"


@pytest.mark.parametrize(
    ("files", "entry"),
    [
        ({"snake.py": GAME, "setup.py": "import snake\nsetup()", "level_editor.py": GAME}, "snake.py"),
        (
            {"go.py": "from data.main import play\nplay()", "data/main.py": "from . import view", "data/view.py": GAME},
            "go.py",
        ),
        ({"snake.py": "from art import (sky,\n snake)\nsnake.play()", "art/snake.py": WINDOW}, "snake.py"),
        ({"code/main.py": GAME, "code/scratch.py": GAME, ".venv/main.py": GAME}, "code/main.py"),
        ({"src/fox/__main__.py": "from fox import play\nplay()", "src/fox/__init__.py": WINDOW}, "fox"),
    ],
)
def test_the_one_script_that_leads_to_a_window_is_the_entry(project, files, entry):
    assert open_project(project(files).root).entry.setting.text == entry


@pytest.mark.parametrize(
    ("files", "entries"),
    [
        ({"easy.py": GAME, "very hard.py": GAME}, ["easy.py", '"very hard.py"']),
        (
            {"snake.py": WINDOW + "if __name__ == '__main__': play()", "bot.py": "import snake\nrun()"},
            ["bot.py", "snake.py"],
        ),
        ({"level_editor.py": GAME, "part 1/a.py": GAME, "final/main.py": GAME}, ["final/main.py", '"part 1/a.py"']),
        ({"another_project/main.py": GAME}, ["another_project/main.py"]),
    ],
)
def test_where_it_is_not_obvious_the_choices_are_given(project, files, entries):
    with pytest.raises(ConfigError) as raised:
        open_project(project(files).root)
    assert raised.value.problem.choices == tuple(f"--entry {entry}" for entry in entries)


def test_a_guess_is_told_and_keeps_the_saves_of_the_script_built_alone(project):
    game = project({"pyproject.toml": "[tool.py13k]\nid = 'fox'"}, snake=GAME)
    assert open_project(game.root / "snake.py").identity.folder in open_project(game.root).identity.formers
    assert "snake.py: the project has no main.py" in game.build("--fast").output


@pytest.mark.parametrize(
    ("code", "start"),
    [
        ("load(join('..', 'art', 'ship.png'))", "code"),
        ("load(Path('..') / 'art' / name)", "code"),
        ("load('../art/ship.png'), {'art': 1}", "code"),
        ("load(join('art', 'ship.png')), sys.path.append('..')", "."),
        ("load(join('art', name)), load(join(HERE, '..', 'art', name))", "."),
        ("SHIP = 'art/ship.png'; load(join(HERE, '..', 'art', name))", "."),
        ("SHIP = f'art/{name}'; load(join(HERE, '..', 'art', name))", "."),
    ],
)
def test_a_script_in_a_subfolder_starts_there_if_its_paths_go_up(project, code, start):
    root = project({"code/main.py": code, "art/ship.png": ""}).root
    assert open_project(root, entry="code/main.py").start == root / start
