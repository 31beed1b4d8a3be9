import json
import re
from types import SimpleNamespace

import numpy as np
import pytest

from py13k_builder.assets.kind import Change
from py13k_builder.tools.fit.suggestions import mildest_that_fits
from tests.harness.meshes import lump, model_of, obj_text

WORDS = ["".join(np.random.default_rng(n).choice(list("abcdefghijklm"), 12)) for n in range(12)]
SHIPS = "".join(
    f"class Ship{n}:\n    def {word}(self, speed):\n        return speed * {n**7}\nprint(Ship{n}().{word}({n}))\n"
    for n, word in enumerate(WORDS)
)
ROCK = {"rock.obj": obj_text(model_of(lump(np.random.default_rng(1))))}
SHOW_ROCK = "from py13k import mesh\nprint(mesh('rock.obj')[0].triangles)\n"
NOISE = np.random.default_rng(0).bytes


@pytest.fixture(autouse=True)
def quick_zopfli(monkeypatch):
    """Its hundred rounds would be half the time of these many small builds."""
    monkeypatch.setattr("py13k_compressor.pack.deflate.MOST_ROUNDS", 1)


def suggestions(game, excess, *flags):
    """By their advice, for a build that is this far over its budget."""
    size = game.built(*flags)["bytes"]
    result = game.build("--json", "--budget", size - excess, *flags)
    found = json.loads(result.stdout)["remedies"]
    assert result.exit_code == 1
    for each in found:
        assert f"{each['advice']}: saves {size - each['bytes']:,} bytes" in result.stderr
        assert each["fits"] == (each["bytes"] <= size - excess)
    return {each["advice"]: each["bytes"] for each in found}


def test_dropping_safe_saves_what_was_said(project):
    game = project(main=SHIPS)
    assert suggestions(game, 1, "--safe") == {"Build without --safe": game.built()["bytes"]}


def test_a_fast_build_does_not_build_again_to_give_advice(project):
    result = project(main=SHIPS).build("--fast", "--json", "--budget", 10)
    assert (json.loads(result.stdout)["remedies"], "without --fast" in result.stderr) == ([], True)


def test_dropping_the_players_cache_saves_what_was_said(project, monkeypatch):
    monkeypatch.setattr("py13k_compressor.pack.choose.LEAST_TO_CACHE", 0)
    game = project({"pyproject.toml": "[tool.py13k]\npacker = 'mix'"}, main=SHIPS)
    found = suggestions(game, 1)
    game.write({"pyproject.toml": "[tool.py13k]\npacker = 'mix'\ncache = false"})
    assert found["If players may wait for unpacking at every start, set `cache = false`"] == game.built()["bytes"]


def test_dropping_asserts_saves_what_was_said(project):
    game = project(main="import sys\nassert sys.argv, 'there is no name for this program'")
    found = suggestions(game, 1)
    game.write({"pyproject.toml": "[tool.py13k]\nasserts = false"})
    assert found == {"If the game can do without its asserts, set `asserts = false`": game.built()["bytes"]}


@pytest.mark.soak
def test_a_longer_startup_saves_what_was_said(project):
    game = project({"pyproject.toml": "[tool.py13k]\npacker = 'mix'\nstartup = 0"}, main=SHIPS * 3)
    size = suggestions(game, 1)["Give unpacking longer, with `startup = 1`"]
    game.write({"pyproject.toml": "[tool.py13k]\npacker = 'mix'\nstartup = 1"})
    assert game.built()["bytes"] == size


def test_fewer_bits_save_what_was_said_and_keep_to_the_floor(project):
    game = project(ROCK | {"pyproject.toml": "[tool.py13k.models]\n'*' = { min_bits = 6 }"}, main=SHOW_ROCK)
    found = suggestions(game, 500)
    game.write({"pyproject.toml": "[tool.py13k.models]\n'*' = { bits = 6 }"})
    assert found["Set `bits = 6` for rock.obj"] == game.built()["bytes"]


def test_leaving_out_files_that_are_never_opened_saves_what_was_said(project):
    files = {"art/b[1].bin": NOISE(900), "a.bin": NOISE(600), "c.bin": NOISE(2000)}
    game, included = project(files, main="open('c.bin')"), "[tool.py13k]\nname = 'a'\ninclude = ['*.bin']"
    game.write({"pyproject.toml": included})
    ((advice, size),) = suggestions(game, game.built()["bytes"] - 1200).items()
    game.write({"pyproject.toml": f"{included}\nexclude = [{re.search('add (.*) to', advice)[1]}]"})
    built = game.built()
    assert (built["bytes"], [part["name"] for part in built["parts"] if part["kind"] == "data"]) == (size, ["c.bin"])


def test_a_file_that_the_game_could_open_is_never_offered(project):
    game = project({"a.bin": NOISE(900), "pyproject.toml": "[tool.py13k]\nname = 'a'"}, main="open(input())")
    assert suggestions(game, 1000) == {}


@pytest.mark.soak
def test_remedies_that_fit_only_together_are_built_together(project):
    included = "[tool.py13k]\nname = 'a'\ninclude = ['a.bin']"
    game = project({"a.bin": NOISE(100), "pyproject.toml": included}, main=SHIPS)
    safe = game.built("--safe")["bytes"]
    most = safe - min(suggestions(game, 1, "--safe").values())
    found = suggestions(game, most + 1, "--safe")
    game.write({"pyproject.toml": f"{included}\nexclude = ['a.bin']"})
    assert found["All of these together"] == game.built()["bytes"]


def test_ctrl_c_skips_the_advice_and_keeps_the_verdict(project, monkeypatch):
    def interrupted(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr("py13k_builder.tools.fit.suggestions.size_with", interrupted)
    result = project(main=SHIPS).build("--safe", "--json", "--budget", 10)
    assert (result.exit_code, json.loads(result.stdout)["remedies"]) == (1, [])


@pytest.mark.soak
def test_the_printed_settings_can_be_pasted(project):
    game = project(ROCK, main=SHOW_ROCK)
    before = game.built("--packer", "deflate")["bytes"]
    advice = game.build("--packer", "deflate", "--budget", before - 30).stderr
    saving, lines = re.search(r"`bits = .* saves (\d+) .*\n((?: {8}.*\n)+)", advice).groups()
    game.write({"pyproject.toml": lines})
    assert game.built("--packer", "deflate")["bytes"] == before - int(saving)


@pytest.mark.parametrize(("budget", "chosen"), [(300, "300"), (250, "200"), (50, "100")])
def test_a_change_that_falls_short_gives_way_to_a_stronger_one(monkeypatch, budget, chosen):
    monkeypatch.setattr("py13k_builder.tools.fit.suggestions.size_with", lambda _, changes: int(changes[0].advice))
    change = None
    for size in "150", "100", "200", "300":
        change = Change(size, lambda project: project, stronger=change)
    assert mildest_that_fits(SimpleNamespace(budget=budget), change)[0].advice == chosen
