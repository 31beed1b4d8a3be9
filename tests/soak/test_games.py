"""Other people's games, unchanged, draw the same frames from source and from their zips."""

from importlib.util import find_spec
from pathlib import Path

import pytest

from benchmarks.corpus import PLAYED, Program
from tests.harness.project import cli

pytestmark = pytest.mark.soak


def test_pygames_aliens():
    result = cli("verify", Path(find_spec("pygame").origin).parent / "examples" / "aliens.py")
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize("game", PLAYED, ids=lambda game: game.name)
def test_a_published_game(game, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Program("platformdirs==4.3.6", ".", "").fetch()))  # for chrome-dino-runner
    result = cli("verify", game.fetch(), "--entry", game.entry)
    assert result.exit_code == 0, result.output
