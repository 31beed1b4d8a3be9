import json
import shutil
import zipfile
from itertools import product
from types import SimpleNamespace

import numpy as np
import pytest

from py13k_builder.assets.mesh.measure import visible_error
from py13k_builder.project.project import open_project
from py13k_builder.tools.fit.knapsack import Combination, best_plans
from py13k_builder.tools.fit.search import least_loss
from py13k_builder.tools.verify import inventory
from py13k_compressor.mesh.quantise.shape import shape_of
from tests.harness.meshes import lump, model_of, obj_text
from tests.harness.models import cube, sheet
from tests.harness.project import CASES, cli, python

FILE = "py13k-fit.json"
MAIN = """
import zlib
from py13k import mesh
for (part,) in mesh("rock.obj"), mesh("crate.obj"):
    print(len(part.triangles), zlib.crc32(part.triangles.tobytes()))
"""
ROCK = lump(np.random.default_rng(1))
WHOLE_NUMBERS = np.rint((ROCK - ROCK.min((0, 1))) / np.ptp(ROCK, axis=(0, 1)) * 30) - 15
WHOLE_NUMBERS[WHOLE_NUMBERS == -15] = -16  # 31 steps wide, so exact at 5 bits
FILES = {"rock.obj": obj_text(model_of(ROCK)), "crate.obj": obj_text(model_of(WHOLE_NUMBERS))}


@pytest.fixture(autouse=True)
def quick_zopfli(monkeypatch):
    """Its hundred rounds would be half the time of these many small builds."""
    monkeypatch.setattr("py13k_compressor.pack.deflate.MOST_ROUNDS", 1)


def settings(*lines):
    return {"pyproject.toml": "\n".join(["[tool.py13k.models]", *lines])}


@pytest.fixture
def game(project):
    return project(FILES | settings('"*" = { min_triangles = 48 }'), main=MAIN)


def fit(game, budget):
    result = game.build("--fit", "--json", "--budget", budget)
    report = json.loads(result.stdout)
    assert result.exit_code == (not report["fits"])
    return report, {each["name"]: each["after"] for each in report["given_up"]}


def contents(game):
    files = (path for path in game.root.rglob("*") if path.is_file() and ".py13k_cache" not in path.parts)
    return {path: path.read_bytes() for path in files}


def test_it_fits_and_source_and_later_builds_follow_the_choice(game):
    before, whole = game.output(), game.zip.stat().st_size
    own = (game.root / "pyproject.toml").read_bytes()
    result = game.build("--fit", "--budget", whole - 60)
    fitted = game.zip.read_bytes()
    assert (result.exit_code, len(fitted) <= whole - 60) == (0, True)
    assert f"saves {whole - len(fitted)} bytes" in result.stdout and "8 -> 5" in result.stdout
    assert game.output() != before
    assert (game.zip.read_bytes(), (game.root / "pyproject.toml").read_bytes()) == (fitted, own)


def test_it_takes_first_what_cannot_be_seen_and_a_larger_budget_gives_back(game):
    whole = game.built()["bytes"]
    original = game.zip.read_bytes()
    shutil.copy(CASES / "fit" / "format-1.json", game.root / FILE)
    assert fit(game, whole - 10)[1] == {"crate.obj": {"bits": 5, "triangles": 48, "error": 0.0001}}
    assert list(json.loads((game.root / FILE).read_text())["models"]) == ["crate.obj"]
    assert "Restored crate.obj" in game.build("--fit", "--budget", whole).stdout
    assert (game.zip.read_bytes(), (game.root / FILE).exists()) == (original, False)


def test_if_nothing_fits_it_says_how_close_it_came_and_changes_nothing(game):
    shutil.copy(CASES / "fit" / "format-1.json", game.root / FILE)
    game.built("--fast")
    before = contents(game)
    result = game.build("--fit", "--json", "--budget", 100)
    closest = json.loads(result.stdout)["bytes"]
    assert (result.exit_code, contents(game)) == (1, before)
    assert f"The closest is {closest:,} bytes" in result.stderr
    assert [each["after"]["bits"] for each in json.loads(result.stdout)["given_up"]] == [4, 4]


def test_floors_and_the_users_own_settings_hold(game):
    rock = '"rock.obj" = { bits = 7, min_bits = 6, min_triangles = 30, max_error = 0.9 }'
    game.write(settings(rock, '"crate.obj" = { error = 0.001, max_error = 0.005 }'))
    lowest = fit(game, 100)[1]
    assert (lowest["rock.obj"]["bits"], 30 <= lowest["rock.obj"]["triangles"] < 48) == (6, True)
    assert lowest["crate.obj"] == {"bits": 5, "triangles": 48, "error": 0.0001}


@pytest.mark.soak
def test_neither_the_fit_nor_the_advice_drops_a_piece(game):
    """The pebble spans two steps at 7 bits, and lies within one cell at 6. The floors would let it go."""
    pebbled = np.concatenate([ROCK / np.abs(ROCK).max(), cube() * 0.015, cube() * 0.1 + 0.9, cube() * 0.1 - 0.9])
    floors = settings('"rock.obj" = { min_triangles = 72, max_error = 0.9 }', '"crate.obj" = { min_triangles = 48 }')
    game.write({"rock.obj": obj_text(model_of(pebbled))} | floors)
    assert fit(game, 100)[1]["rock.obj"]["bits"] == 7
    assert "Set `bits = 7` for every model" in (result := game.build("--budget", 100)).stdout + result.stderr


@pytest.mark.soak
def test_a_simplified_choice_is_the_same_from_source_and_with_no_cache(game):
    game.write(
        settings('"rock.obj" = { min_bits = 8, max_error = 0.5, min_triangles = 20 }', '"c*" = { max_error = 1e-9 }')
    )
    assert fit(game, game.built()["bytes"] - 30)[1]["rock.obj"]["triangles"] < 48
    fitted = game.zip.read_bytes()
    shutil.rmtree(game.root / ".py13k_cache")
    assert int(game.output().split()[0]) < 48
    assert game.zip.read_bytes() == fitted


@pytest.fixture
def fitted(game):
    """With rock.obj at 5 bits, from a file of the first format."""
    shutil.copy(CASES / "fit" / "format-1.json", game.root / FILE)
    return game


def same_without_the_file(game):
    game.built("--fast")
    with_file = game.zip.read_bytes()
    (game.root / FILE).unlink()
    game.built("--fast")
    return game.zip.read_bytes() == with_file


def test_line_ends_comments_and_looser_floors_keep_a_choice(fitted):
    fitted.write({"rock.obj": ("# by me\n" + FILES["rock.obj"]).replace("\n", "\r\n").encode()} | settings())
    result = fitted.build("--fast")
    assert (result.stderr, f"{FILE} lowers 1 model." in result.stdout) == ("", True)
    assert not same_without_the_file(fitted)


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ({"rock.obj": obj_text(model_of(ROCK * (1, 1, 0.5)))}, "the model or its settings have changed"),
        (settings('"rock.obj" = { bits = 9 }'), "the model or its settings have changed"),
        (settings('"rock.obj" = { min_bits = 6 }'), "it is below the model's floors"),
        (settings('"rock.obj" = { max_error = 0.001 }'), "it is below the model's floors"),
    ],
)
def test_a_choice_that_no_longer_holds_is_passed_over(fitted, edit, cause):
    fitted.write(edit)
    assert f"{FILE}: the choice for rock.obj is passed over, because {cause}" in fitted.build("--fast").stderr
    assert same_without_the_file(fitted)


def test_an_edited_choice_cannot_exceed_the_settings(fitted):
    fitted.write({FILE: (fitted.root / FILE).read_text().replace('"bits": 5', '"bits": 12')})
    assert same_without_the_file(fitted)


@pytest.mark.soak
def test_a_choice_stays_while_its_model_is_there_for_another_script(fitted):
    fitted.write({"main.py": MAIN.replace("rock", "crate")})
    assert (fitted.build("--fit").stderr, (fitted.root / FILE).exists()) == ("", True)
    (fitted.root / "rock.obj").unlink()
    assert "it has a choice for rock.obj, which is gone" in fitted.build("--fast").stderr
    assert (fitted.build("--fit").stderr, (fitted.root / FILE).exists()) == ("", False)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"format": 1,\n<<<<<<< HEAD', f"{FILE}:2: not valid JSON"),
        ('{"format": 3}', "for a newer py13k"),
        ('{"format": 2, "models": {}, "files": {"a.png": {}}}', "the choice for `a.png` has no valid `settings`"),
        ("[]", "this is not a fit file"),
        ('{"format": 1}', "`models` must be an object"),
        ('{"format": 1, "models": {"rock.obj": 5}}', "the choice for `rock.obj` has no valid `bits`"),
        ('{"format": 1, "models": {"rock.obj": {"bits": 5, "error": NaN}}}', "has no valid `error`"),
    ],
)
def test_a_damaged_file_is_explained_and_kept(game, text, message):
    game.write({FILE: text})
    for result in game.build(), game.build("--fit"):
        assert (result.exit_code, message in result.stderr) == (2, True), result.output
    assert (game.root / FILE).read_text() == text


def test_a_damaged_file_stops_the_source_plainly(game):
    game.write({FILE: "{"})
    run = python("-B", "main.py", cwd=game.root)
    assert (run.returncode, run.stderr.startswith(f"{FILE}:1: not valid JSON")) == (3, True)


def test_the_file_and_the_cache_never_travel(fitted):
    fitted.write({"pyproject.toml": "[tool.py13k]\ninclude = ['*.json', '.*']", "level.json": "1"})
    fitted.write({"main.py": MAIN + "print('.py13k_cache')"})
    first = fitted.built("--fast"), fitted.zip.read_bytes()
    assert [part["name"] for part in first[0]["parts"] if part["kind"] == "data"] == ["level.json"]
    assert (fitted.built("--fast"), fitted.zip.read_bytes()) == first


def test_verify_copies_the_file_even_from_a_crowded_folder(fitted, monkeypatch):
    monkeypatch.setattr(inventory, "MOST_BYSTANDERS", 0)
    copied = inventory.take_inventory(open_project(fitted.root / "main.py"), is_lone_script=True)
    assert fitted.root / FILE in copied.paths


@pytest.mark.soak
def test_it_builds_with_the_tuning_and_leaves_it_alone(game):
    game.write({"py13k-tuning.json": '{"format": 1, "names": {"__main__": "part=Zq"}}'})
    tuning = (game.root / "py13k-tuning.json").read_bytes()
    assert fit(game, game.built()["bytes"] - 10)[1]
    with zipfile.ZipFile(game.zip) as archive:
        assert b"Zq" in archive.read("__main__.py")
    assert (game.root / "py13k-tuning.json").read_bytes() == tuning


def test_there_is_nothing_to_give_up_in_a_game_without_models_or_in_a_fast_build(project):
    game = project(main="print(1)")
    result = game.build("--fit", "--budget", 10)
    assert (result.exit_code, "this game has none" in result.stderr, game.zip.exists()) == (1, True, False)
    assert game.build("--fit", "--fast").exit_code == 2


def test_the_error_sees_a_border_that_moves_on_a_flat_surface():
    flat = sheet(4)
    halves, quarter = (model_of(flat, colours=(flat[:, :, :1].mean(1) < at) * [255, 0, 0]) for at in (0.5, 0.25))
    assert visible_error(halves, shape_of(quarter, 12)) == pytest.approx(0.25, abs=0.005)
    assert visible_error(halves, shape_of(halves, 12)) < 0.001


def test_the_error_sees_a_wire_that_the_grid_drops():
    mast = model_of(np.concatenate([cube(), cube() * (0.001, 0.001, 1) + (0, 0, 2)]))
    assert visible_error(mast, shape_of(mast, 4)) > 0.4


def test_each_plan_is_the_least_loss_for_its_saving():
    random = np.random.default_rng(0)
    tables = [[(0, 0), *zip(random.integers(1, 30, 4).tolist(), random.random(4), strict=True)] for _ in range(4)]

    def candidates(table):
        options = [SimpleNamespace(size=100 - saving, loss=loss) for saving, loss in table]
        return SimpleNamespace(own=options[0], options=lambda: options, loss=lambda option: option.loss)

    plans = best_plans(dict(enumerate(map(candidates, tables))))
    everything = [(sum(s for s, _ in picks), sum(loss for _, loss in picks)) for picks in product(*tables)]
    for wanted in range(max(everything)[0] + 1):
        found = next(plan.loss for plan in plans if plan.saving >= wanted)
        assert found == pytest.approx(min(loss for saving, loss in everything if saving >= wanted))


@pytest.mark.parametrize(
    ("real_saving", "best"),
    [(lambda s: s, 40), (lambda s: s // 4, 160), (lambda s: s * 3, 14), (lambda s: s - 100 * (20 < s < 90), 140)],
    ids=["exact", "hopeful", "gloomy", "threshold"],
)
def test_real_builds_decide_whatever_the_estimates_say(real_saving, best):
    plans, tried = [Combination(saving, saving**2) for saving in range(400)], []
    plan = least_loss(lambda _: plans, lambda plan: tried.append(plan) or 1000 - real_saving(plan.saving), 1000, 960)
    assert real_saving(plan.saving) >= 40
    assert plan.saving <= best * 1.15 + 2 and len(tried) <= 8


@pytest.mark.soak
def test_aether_fits_in_100_bytes_less_and_passes_verify(aether, gl):
    budget = aether.built("--budget", "1m")["bytes"] - 100
    report, lowered = fit(aether, budget)
    assert budget - 20 <= report["bytes"] == aether.zip.stat().st_size <= budget
    assert max(each["error"] for each in lowered.values()) < 0.025
    result = cli("verify", aether.root)
    assert result.exit_code == 0, result.output
