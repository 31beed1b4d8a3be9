"""Broadside and Reef, as players get them."""

import re
import sys

import pytest

from py13k_builder.tools.verify.format import read_replay
from tests.harness.opengl import gl_errors
from tests.harness.project import CHECKOUT, Project, cli

BUDGETS = {"broadside": 13_312, "reef": 8_192}
pytestmark = pytest.mark.parametrize("name", BUDGETS)


def test_the_committed_zip_is_within_budget_and_the_readme_gives_its_size(name):
    size = (CHECKOUT / "dist" / f"{name}.zip").stat().st_size
    assert size <= BUDGETS[name]
    assert f"{size:,} bytes" in (CHECKOUT / "README.md").read_text(encoding="utf-8")


@pytest.mark.skipif(sys.version_info[:2] != (3, 11), reason="dist/ is built on Python 3.11")
def test_the_template_builds_the_committed_zip(name, tmp_path):
    game = Project(tmp_path / name)
    assert cli("init", game.root, "--template", name).exit_code == 0
    assert game.built()["budget"] == BUDGETS[name]
    assert game.zip.read_bytes() == (CHECKOUT / "dist" / f"{name}.zip").read_bytes(), "dist/ is stale: run `make`"


@pytest.mark.parametrize("share", [0.2, pytest.param(1, marks=pytest.mark.soak)])
def test_the_zip_draws_the_same_frames_as_the_source(gl, name, share):
    replay = CHECKOUT / "tests" / "replays" / f"{name}.replay"
    frames = round(read_replay(replay).length * share)
    with gl_errors() as errors:
        result = cli("verify", CHECKOUT / "examples" / name, "--replay", replay, "--frames", frames)
    assert (result.exit_code, errors) == (0, []), result.output
    assert int(re.search(rf"the same {frames} frames \((\d+) distinct\)", result.stdout)[1]) > frames * 0.9
