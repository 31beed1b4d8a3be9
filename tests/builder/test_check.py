import json

import pytest

from tests.harness.project import cli


@pytest.fixture
def game(project):
    made = project({"pyproject.toml": "[tool.py13k]\nbudget = '2k'"}, main="print('hello, hello, hello')")
    made.built()
    return made


def test_the_budget_is_met_to_the_byte(game):
    size = game.zip.stat().st_size
    assert cli("check", game.zip, "--budget", size).exit_code == 0
    over = cli("check", game.zip, "--budget", size - 1)
    assert over.exit_code == 1
    assert f"{size} bytes, 1 byte over" in over.stderr


def test_a_zip_answers_to_its_projects_budget_or_else_to_13k(game, tmp_path):
    size = game.zip.stat().st_size
    assert json.loads(cli("check", game.zip, "--json").stdout) == {
        "format": 1,
        "bytes": size,
        "budget": 2048,
        "fits": True,
    }
    assert json.loads(cli("check", game.zip.rename(tmp_path / "a.zip"), "--json").stdout)["budget"] == 13312


def test_a_zip_that_is_missing_cut_short_or_damaged_never_passes(game):
    whole = game.zip.read_bytes()
    for broken in b"", whole[:-30], whole[:45] + b"\xff\xff" + whole[47:]:
        game.zip.write_bytes(broken)
        result = cli("check", game.zip)
        assert (result.exit_code, "damaged" in result.stderr) == (3, True)
    assert cli("check", game.root / "absent.zip").exit_code == 3
    assert cli("check", game.zip, "--budget", "big").exit_code == 2
