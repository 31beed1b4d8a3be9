"""Other people's games, unchanged, draw the same frames from source and from their zips."""

import os
import shutil
from ctypes.util import find_library
from importlib.util import find_spec
from pathlib import Path

import pytest

from benchmarks.corpus import PLAYED, Program
from scripts.desktop import desktop
from tests.harness.project import cli

pytestmark = pytest.mark.soak


@pytest.fixture(autouse=True)
def any_opengl(monkeypatch):
    """These may draw with the fixed-function pipeline, which the other tests' core context lacks."""
    for name in "MESA_GL_VERSION_OVERRIDE", "MESA_EXTENSION_OVERRIDE":
        monkeypatch.delenv(name)


def test_pygames_aliens():
    result = cli("verify", Path(find_spec("pygame").origin).parent / "examples" / "aliens.py")
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize("game", PLAYED, ids=lambda game: game.name)
def test_a_published_game(game, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Program("platformdirs==4.3.6", ".", "").fetch()))  # for chrome-dino-runner
    result = cli("verify", game.fetch(), "--entry", game.entry)
    assert result.exit_code == 0, result.output


def test_a_game_of_pyopengl_and_glut(monkeypatch, x11):
    libraries = Program("PyOpenGL==3.1.10", ".", ""), Program("future==1.0.0", ".", "")
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(str(library.fetch()) for library in libraries))
    if not find_library("glut"):
        pytest.skip("GLUT is not installed")
    game = Program("bouncy", "usr/share/games/bouncy", "game.py")
    with desktop() as display:
        monkeypatch.setenv("DISPLAY", display)
        result = cli("verify", game.fetch(), "--entry", game.entry, "--frames", 150)
    assert result.exit_code == 0, result.output


def test_a_game_that_reads_its_installed_files_is_warned_of(tmp_path):
    package = Program("pyracerz", ".", "").fetch()
    game = shutil.copytree(package / "usr/share/games/pyracerz", tmp_path / "pyracerz")
    shutil.copy(package / "usr/games/pyracerz", game / "main.py")
    result = cli("build", game, "--fast", "--budget", "50m")
    assert (result.exit_code, "is an absolute path" in result.stderr) == (0, True), result.output
