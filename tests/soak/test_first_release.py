"""The games of the first release, and its players' saves, under today's py13k."""

import json
import shutil
import sys

import pytest

from benchmarks.release import release
from tests.harness.project import cli, python

pytestmark = pytest.mark.soak
GAMES = {"aether": ".", "broadside": "examples/broadside", "reef": "examples/reef", "starter": "examples/starter"}
COUNT = """
from pathlib import Path
save = Path("plays.txt")
save.write_text(plays := (save.read_text() if save.exists() else "") + "x")
print(open("level.txt").read(), plays)
"""


@pytest.mark.parametrize("name", GAMES)
def test_each_game_builds_within_its_budget_and_follows_its_replay(gl, tmp_path, name):
    if name == "aether":  # its folder also has that release's toolchain
        for part in "game", "shaders":
            shutil.copytree(release() / part, tmp_path / name / part)
        shutil.copy(release() / "pyproject.toml", tmp_path / name)
    else:
        shutil.copytree(release() / GAMES[name], tmp_path / name)
    if name == "broadside":  # the changelog's upgrade step, since the tests' OpenGL is strict
        solids, colour = tmp_path / name / "game/view/solids.py", "self.context.renderbuffer(SHADOW_TEXELS, 1)"
        solids.write_text(solids.read_text().replace("(depth_attachment=", f"({colour}, depth_attachment="))
    built = cli("build", tmp_path / name, "--json")
    assert built.exit_code == 0 and json.loads(built.stdout)["fits"], built.stderr
    replay = release() / "tests" / "replays" / f"{name}.replay"
    verified = cli("verify", tmp_path / name, "--frames", 100, *(["--replay", replay] if replay.exists() else []))
    assert verified.exit_code == 0 and "the same 100 frames" in verified.stdout, verified.output


@pytest.mark.skipif(sys.platform == "win32", reason="the home folder is set by HOME")
@pytest.mark.parametrize("settings", ["", "[tool.py13k]\nname = 'comet'"], ids=["unnamed", "named"])
def test_a_player_keeps_the_save_that_its_zip_wrote(project, monkeypatch, tmp_path, settings):
    game = project({"level.txt": "one", "pyproject.toml": settings}, main=COUNT)
    monkeypatch.setenv("HOME", str(tmp_path))
    with monkeypatch.context() as patch:
        patch.setenv("PYTHONPATH", str(release()))
        assert python("-P", "-m", "builder", "build", game.root, "-o", game.zip).returncode == 0
    assert python(game.zip).stdout == "one x\n"
    game.write({"level.txt": "two"})
    game.built("-o", game.zip)
    assert python(game.zip).stdout == "two xx\n"
