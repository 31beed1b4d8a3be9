"""What a player is told to install."""

import os
import sys

import pytest

from py13k_builder.assets.packing import scan_game
from py13k_builder.bundle.requirements import requirements
from py13k_builder.project.project import open_project
from tests.harness.project import python

PYGAME = "pygame" if sys.version_info < (3, 14) else "pygame-ce"
CERTAIN, POSSIBLE, OPTIONAL = [("pillow", True)], [("pillow", False)], []
PLAY = "def play():\n    import PIL.Image\n"


def bare(game, *words, **options):
    """The zip, on a Python that has no packages."""
    result = python("-S", game.artifact("--fast"), *words, **options)
    return result.returncode, result.stdout, result.stderr


def needs(*names):
    return 1, "", f"This game needs: pip install {' '.join(names)}\n"


def test_all_that_are_missing_are_named_at_once(project):
    game = project(main="import os, numpy, hud\nprint(1)", hud="import PIL, pygame\nfrom moderngl import Context")
    assert bare(game) == needs(PYGAME, "numpy", "pillow", "moderngl")
    assert game.built("--fast")["requires"] == ["numpy", "pillow", "pygame", "moderngl"]


def test_one_that_is_installed_is_not_named(project, tmp_path):
    (tmp_path / "site" / "pygame").mkdir(parents=True)
    (tmp_path / "site" / "pygame" / "__init__.py").touch()
    game = project(main="import pygame, numpy\nprint(pygame.FRect)")
    assert bare(game, env=os.environ | {"PYTHONPATH": str(tmp_path / "site")}) == needs("numpy")
    assert bare(game) == needs("pygame-ce", "numpy")


def test_a_python_that_pygame_has_no_wheels_for_is_told_of_pygame_ce(project):
    newer = "import runpy, sys; sys.version = '3.14.0'; runpy.run_path(sys.argv[1], run_name='__main__')"
    result = python("-S", "-c", newer, project(main="import numpy, pygame").artifact("--fast"))
    assert result.stderr == needs("pygame-ce", "numpy")[2]


def test_a_play_that_never_comes_to_an_import_is_not_stopped(project):
    main = "import sys\nif 'edit' in sys.argv:\n    import editor\nprint(1 / ('crash' not in sys.argv))"
    game = project(main=main, editor="import PIL, numpy")
    assert bare(game) == (0, "1.0\n", "")
    assert bare(game, "edit") == needs("pillow", "numpy")
    assert "ZeroDivisionError" in bare(game, "crash")[2]


@pytest.mark.parametrize(
    ("main", "expected"),
    [
        (PLAY + "if __name__ == '__main__':\n    play()", CERTAIN),
        (PLAY + "try:\n    play()\nexcept KeyboardInterrupt:\n    pass", CERTAIN),
        (PLAY + "import sys\nif sys.platform == 'emscripten':\n    play()\nelse:\n    play()", CERTAIN),
        ("class Game:\n    def __init__(self):\n        import PIL\nGame()", CERTAIN),
        ("def play():\n    import lazy\nplay()", CERTAIN),
        ("import importlib\nimportlib.import_module('PIL')", CERTAIN),
        (PLAY + "while input():\n    play()", POSSIBLE),
        (PLAY + "platform = input()\nif platform:\n    play()", POSSIBLE),
        (PLAY + "keys = {'p': play}\nkeys[input()]()", POSSIBLE),
        ("import importlib\nimportlib.import_module(input())", POSSIBLE),
        ("import threading\nclass Job(threading.Thread):\n    def run(self):\n        import PIL\nJob()", POSSIBLE),
        ("import sys\nif sys.argv[1:]:\n    sys.exit()\nimport PIL", POSSIBLE),
        ("try:\n    import PIL\nexcept ImportError:\n    raise SystemExit('Get Pillow')", POSSIBLE),
        ("import os, sys\nsys.path.append(os.environ['LIBS'])\nimport PIL", POSSIBLE),
        ("import os\nos.system('pip install pillow')\nimport PIL", POSSIBLE),
        (PLAY, OPTIONAL),
        (PLAY + "try:\n    play()\nexcept (OSError, ImportError):\n    pass", OPTIONAL),
        ("try:\n    import lazy\nexcept ImportError:\n    pass", OPTIONAL),
        ("import contextlib\nwith contextlib.suppress(ImportError):\n    import PIL", OPTIONAL),
        ("import sys\nif sys.platform == 'win32':\n    import PIL", OPTIONAL),
        (PLAY + "import os\nWINDOWS = os.name == 'nt'\nWINDOWS and play()", OPTIONAL),
        ("import sys\ndef f():\n    if sys.platform != 'win32':\n        return\n    import PIL\nf()", OPTIONAL),
        ("try:\n    import cv2\n    CAN = 1\nexcept ImportError:\n    CAN = 0\nif CAN:\n    import PIL", OPTIONAL),
        ("from importlib.util import find_spec\nif find_spec('PIL'):\n    import PIL", OPTIONAL),
        ("import typing\ndef f():\n    if typing.TYPE_CHECKING:\n        import PIL\nf()", OPTIONAL),
        ("import pygame\npygame.surfarray.make_surface", [("pygame", True), ("numpy", True)]),
        ("from pygame import FRect", [("pygame-ce", True)]),
        ("import pygame as pg\nif hasattr(pg, 'FRect'):\n    pg.FRect", [("pygame", True)]),
        ("import markdown_it", [("markdown-it-py", True)]),
    ],
)
def test_only_what_every_play_imports_is_demanded(project, main, expected):
    found = requirements(scan_game(open_project(project(main=main, lazy="import PIL").root)))
    assert [(each.distribution, each.is_certain) for each in found] == expected


def test_a_game_with_no_library_left_after_tree_shaking_pays_nothing(project):
    game = project(main="DEBUG = False\nif DEBUG:\n    import PIL\nprint(1)")
    built = game.built()
    assert built["requires"] == []
    assert [part for part in built["parts"] if part["kind"] == "startup"] == []


def test_a_game_at_its_limit_is_told_what_turning_it_off_saves(project):
    game = project(main="import numpy\nprint(numpy.pi)")
    size = game.built()["bytes"]
    advice = game.build("--budget", size - 1).stderr
    game.write({"pyproject.toml": "[tool.py13k]\nexplain_missing = false"})
    smaller = game.built()["bytes"]
    assert f"`explain_missing = false`: saves {size - smaller} bytes, fits" in advice
    assert "Traceback" in python("-S", game.zip).stderr


def test_what_only_python_2_would_find_is_not_asked_of_pip(project):
    files = {"old/__init__.py": "import StringIO, tokens", "old/tokens.py": ""}
    assert project(files, main="__import__(input())").built("--fast")["requires"] == []
