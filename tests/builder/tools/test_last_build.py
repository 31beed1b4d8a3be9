import json
import re
import shutil
import subprocess

import pytest

from py13k_builder.project.cache import Cache
from py13k_builder.project.project import open_project
from py13k_builder.tools.check import last_build

LONGER = "print('a sentence that costs some bytes')"


@pytest.fixture
def game(project):
    return project(main="import hud, radar", hud="print('hud')", radar="print('the radar turns')")


def sizes(game):
    return {part["name"]: part["packed_bytes"] for part in game.built()["parts"]}


def test_it_shows_the_change_in_each_part_and_in_those_that_went(game):
    assert "last" not in game.build().stdout
    before = sizes(game)
    game.write({"hud.py": LONGER, "main.py": "import hud"})
    shown, after = game.build().stdout, sizes(game)
    assert re.search(rf"hud.py .* \+{after['hud.py'] - before['hud.py']}\n", shown)
    assert re.search(rf"radar.py \(gone\) .* -{before['radar.py']}\n", shown)
    assert f"{sum(after.values()) - sum(before.values())} bytes more than the last full build." in shown
    again = game.build().stdout
    assert "The same size as the last full build." in again and "Change" not in again


def test_an_over_budget_build_counts_so_that_trimming_shows(game):
    game.build("--budget", 10)
    game.write({"radar.py": ""})
    assert "less than the last full build" in game.build("--budget", 10).stdout


def test_like_is_compared_with_like_or_it_says_so(game):
    game.build()
    assert "last" not in game.build("--fast").stdout + game.build("--entry", "hud.py").stdout
    assert "The same size as the last --fast build." in game.build("--fast").stdout
    assert "the last full build, which had no --safe." in game.build("--safe").stdout
    assert "the last full build, which had --safe." in game.build().stdout


@pytest.mark.parametrize("stored", ["", "[]", '{"format": 1, "parts": 3}', '{"format": 2, "flags": "", "parts": []}'])
def test_a_damaged_or_newer_record_is_passed_over(game, stored):
    Cache(game.root).put(last_build.key_of(open_project(game.root), False), stored.encode())
    result = game.build()
    assert (result.exit_code, result.stderr, "last" in result.stdout) == (0, "", False)
    assert "The same size" in game.build().stdout


def test_a_record_that_cannot_be_written_is_passed_over(game):
    game.write({".py13k_cache": "a file of the user's"})
    result = game.build("--json")
    assert (json.loads(result.stdout)["fits"], result.stderr) == (True, "")
    assert (game.root / ".py13k_cache").read_text() == "a file of the user's"


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_git_sees_nothing_but_the_zip(game):
    game.built()
    subprocess.run(["git", "init", "-q"], cwd=game.root, check=True)
    seen = subprocess.check_output(["git", "ls-files", "--others", "--exclude-standard"], cwd=game.root, text=True)
    assert seen.split() == ["dist/project.zip", "hud.py", "main.py", "radar.py"]
