"""Odyssey's server, in a process of its own and through HTTP."""

import re
import sqlite3
import stat
import sys
import venv
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from subprocess import PIPE, Popen, run

import pytest
from click.testing import CliRunner

from odyssey import rules
from odyssey_server.__main__ import main
from odyssey_server.database import open_database
from odyssey_server.realm import PRESENCE, Realm
from scripts.odyssey_host import PASSWORD, Visitor, eventually, serving
from scripts.odyssey_project import GAME
from tests.harness.project import CASES, CHECKOUT

pytestmark = pytest.mark.fresh_processes
PLENTY = "100000/minute"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("server")


@pytest.fixture(scope="module")
def server(folder):
    """With the default settings."""
    with serving(folder / "world.sqlite3") as started:
        yield started
    assert (folder / "world.log").read_text() == ""


@pytest.fixture(scope="module")
def ann(server):
    return server.visitor("Ann")


@pytest.fixture(scope="module")
def bob(server):
    return server.visitor("Bob")


def new_hero(visitor, name="Nobody"):
    return f"/characters/{visitor.get('/characters', {'name': name, 'calling': 0})['id']}"


def test_it_listens_on_loopback_and_describes_itself_with_its_own_scripts(server):
    assert server.url.startswith("http://127.0.0.1:")
    stranger = Visitor(server.url)
    links = re.findall(r'(?:src|href)="([^"]+)"', stranger.get("/docs"))
    assert (len(links), {stranger.ask(link, method="HEAD")[0] for link in links}) == (3, {200})
    assert all(re.match(r"/\w", link) for link in links)


def test_every_request_but_signing_in_needs_a_token(server):
    paths = Visitor(server.url).get("/openapi.json")["paths"]
    requests = [(method.upper(), path.replace("{number}", "1")) for path in paths for method in paths[path]]
    for token in "", "guess":
        answers = {(method, path): Visitor(server.url, token).ask(path, {}, method)[0] for method, path in requests}
        assert answers.pop(("POST", "/sessions")) == 422
        assert (set(answers.values()), len(answers)) == ({401}, 13)


def test_regions_and_cities_are_those_of_the_rules(ann):
    hero, world = new_hero(ann), rules.World(rules.SHARED_REGIONS)
    ahead = ann.get(hero + "/journey", {"x": 1, "y": 0})["ahead"]
    assert (
        ahead
        == [{"number": 1, "x": 1, "y": 0, "biome": "meadow", "site": "wilds"}]
        == ann.get("/regions?offset=1&limit=1")
    )
    cities = eventually(lambda: ann.get("/cities?limit=3")[2:] and ann.get("/cities?limit=3"), "three cities")
    assert [city["name"] for city in cities] == [world.numbered(city["region"]["number"]).title() for city in cities]
    assert (ann.get("/cities/0")["sells"], ann.ask("/cities/1")[0], ann.ask("/regions/250000")[0]) == ("wool", 404, 404)
    eventually(lambda: ann.get(hero + "/journey")["at"]["x"] == 1, "the hero arrive")


def test_one_account_cannot_touch_anothers(ann, bob):
    hero = new_hero(ann)
    before, offer = ann.get(hero), ann.get(hero + "/choices")[1]
    attempts = [("", None), ("/choices", None), ("/journey", None)]
    attempts += [("/choices", {"words": offer}), ("/journey", {"x": 1, "y": 0})]
    assert {bob.ask(hero + path, body)[0] for path, body in attempts} == {404}
    assert ann.get(hero) == before
    assert Visitor(ann.url).ask("/sessions", {"name": "ANN", "password": "not her password"})[0] == 401

    new_hero(bob)
    ann.get("/view")
    view = bob.get("/view")
    assert before["id"] not in [each["id"] for each in view["characters"] + bob.get("/characters")]
    assert {"id": before["id"], "name": "Nobody", "calling": 0, "chapter": 0, "place": 0} in view["others"]


def test_racing_requests_cannot_spend_gold_twice_or_overfill_a_party(server):
    visitor = server.visitor("Racer")
    hero = new_hero(visitor)
    (offer,) = [words for words in visitor.get(hero + "/choices") if words.startswith("Buy")]
    amount, price = map(int, re.findall(r"\d+", offer))
    with ThreadPoolExecutor(16) as pool:
        deals = pool.map(lambda _: visitor.ask(hero + "/choices", {"words": offer})[0], range(16))
        births = pool.map(lambda _: visitor.ask("/characters", {"name": "Twin", "calling": 1})[0], range(16))
        assert (sorted(deals), sorted(births)) == ([200] + [409] * 15, [201] * 3 + [409] * 13)
    after = visitor.get(hero)
    assert (after["gold"], sum(after["cargo"])) == (40 - amount * price, amount)


def test_the_server_decides_every_move_and_price(bob):
    hero = new_hero(bob)
    before = bob.get(hero)
    for path, body, status, reason in [
        (hero + "/choices", {"words": "Buy 8 wool at 1"}, 409, "no longer on offer"),
        (hero + "/choices", {"words": "Plant the oar"}, 409, "no longer on offer"),
        (hero + "/journey", {"x": -4, "y": 0}, 409, "no way"),
        (hero + "/journey", {"x": 999_999, "y": 0}, 409, "too far"),
        (hero + "/journey", {"x": 1, "y": 0, "route": [900]}, 422, "route"),
        ("/characters", {"name": "Midas", "calling": 0, "gold": 999}, 422, "gold"),
        ("/characters", {"name": "x" * 13, "calling": 0}, 422, "at most 12"),
        ("/characters", {"name": "two\nlines", "calling": 0}, 422, "name"),
        ("/characters", {"name": "\ud800", "calling": 0}, 422, "name"),
    ]:
        answer = bob.ask(path, body)
        assert (answer[0], reason in answer[1]["detail"]) == (status, True), answer
    assert (bob.ask("/characters", {"name": "x" * 3000})[0], bob.get(hero)) == (413, before)


def test_a_players_text_stays_text(bob):
    for name in "');DROP--{0}", "<b>%s Ωδε":
        assert bob.get(new_hero(bob, name))["name"] == name


def test_no_password_or_token_is_kept_or_repeated(server, folder, ann):
    assert "short" not in str(Visitor(server.url).ask("/sessions", {"name": "Cy", "password": "short"}))
    kept = b"".join(path.read_bytes() for path in folder.iterdir())
    assert (b"$argon2id$" in kept, PASSWORD.encode() in kept, ann.token.encode() in kept) == (True, False, False)
    assert sys.platform == "win32" or {stat.S_IMODE(path.stat().st_mode) for path in folder.glob("*.sqlite3*")} == {
        0o600
    }


def test_signing_out_ends_that_token_alone(server, ann):
    again = server.visitor("ann")
    assert [again.ask("/sessions/current", method="DELETE")[0], again.ask("/view")[0], ann.ask("/view")[0]] == [
        204,
        401,
        200,
    ]


def test_tokens_expire_and_sign_ins_and_accounts_are_limited(tmp_path):
    quotas = {"sign_ins_per_account": "2/hour", "sign_ins_per_address": "4/hour", "accounts": 1, "token_seconds": 0}
    with serving(tmp_path / "world.sqlite3", **quotas) as server:
        assert server.visitor("Ann").ask("/view") == (401, {"detail": "Sign in again"})
        tries = [("ann", "a wrong guess"), ("ANN", PASSWORD), ("Bob", PASSWORD), ("Cy", PASSWORD)]
        answers = [Visitor(server.url).ask("/sessions", {"name": name, "password": word}) for name, word in tries]
    assert [status for status, _ in answers] == [401, 429, 409, 429]


def test_killing_the_server_loses_nothing_that_it_confirmed(tmp_path):
    with serving(tmp_path / "world.sqlite3") as server:
        visitor = server.visitor("Ann")
        hero, walker = new_hero(visitor), new_hero(visitor)
        eventually(lambda: visitor.get("/view")["clock"], "a tick")
        visitor.get(walker + "/journey", {"x": 1, "y": 0})
        clock = visitor.get("/view")["clock"]
        confirmed = visitor.get(hero + "/choices", {"words": visitor.get(hero + "/choices")[2]})
        server.process.kill()
    with serving(tmp_path / "world.sqlite3", requests_per_account="150/hour") as server:
        visitor = Visitor(server.url, visitor.token)
        assert (visitor.get(hero), confirmed["gold"] < 40, visitor.get("/view")["clock"] >= clock) == (
            confirmed,
            True,
            True,
        )
        eventually(lambda: visitor.get(walker)["place"] == 1, "the journey go on")
        assert 429 in (visitor.ask("/regions/0")[0] for _ in range(151))


@pytest.mark.parametrize("examples", [3, pytest.param(300, marks=pytest.mark.soak)])
def test_schemathesis_finds_no_server_error(tmp_path, examples):
    # It would sign itself out at once, and every new account costs a hash.
    with serving(
        tmp_path / "world.sqlite3", requests_per_account=PLENTY, sign_ins_per_address=f"{examples}/hour"
    ) as server:
        visitor = server.visitor("Ann")
        for _ in range(2):
            new_hero(visitor)
        checks = "not_a_server_error,status_code_conformance,response_schema_conformance,content_type_conformance"
        flags = ["--checks", checks, "--max-examples", examples, "--seed", 1, "--generation-database", "none"]
        flags += ["--exclude-path", "/sessions/current", "-H", f"Authorization: Bearer {visitor.token}"]
        flags += ["--phases", "fuzzing"] if examples < 10 else []
        command = [sys.executable, "-c", "from schemathesis.cli import schemathesis; schemathesis()", "run"]
        result = run(
            [*command, f"{server.url}/openapi.json", *map(str, flags)], capture_output=True, text=True, cwd=tmp_path
        )
    assert (result.returncode, "Tested: 13" in result.stdout) == (0, True), result.stdout + result.stderr
    assert "Traceback" not in (tmp_path / "world.log").read_text()


@pytest.fixture
def stored(tmp_path):
    """A database of version 1."""
    with closing(sqlite3.connect(tmp_path / "world.sqlite3")) as database:
        database.executescript((CASES / "odyssey_world_1.sql").read_text())
    return tmp_path / "world.sqlite3"


def test_a_database_of_version_1_opens_whole(stored):
    with closing(open_database(stored)) as database:
        realm = Realm(database)
        (hero,) = realm.party(1)
        assert (hero.name, hero.gold, hero.route, realm.world.clock, len(realm.world.regions)) == (
            "Penelope",
            4,
            [10, 27],
            1,
            1028,
        )
        realm.tick()
        assert realm.party(1)[0].place == 10


def test_only_those_who_are_playing_and_near_are_seen(stored):
    with closing(open_database(stored)) as database:
        realm = Realm(database)
        database.execute("INSERT INTO accounts VALUES (2, 'Bob', '')")
        hero = realm.create(2, "Nobody", 0)
        assert (realm.view(2)["others"], len(realm.view(1)["others"])) == ([], 1)
        realm.world.clock += PRESENCE
        realm.tick()
        assert realm.view(1)["others"] == []
        hero.place = realm.world.at(60 + 0j).number
        realm.store(hero)
        assert realm.view(2)["others"] == []


def test_the_world_grows_ahead_of_its_characters_up_to_its_limit(stored):
    with closing(open_database(stored)) as database:
        realm, sizes = Realm(database), []
        realm.world.limit = 2500
        for _ in range(3):
            realm.tick()
            sizes.append(len(realm.world.regions))
        assert sizes == [2028, 2500, 2500]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ("PRAGMA user_version = 2", "has version 2"),
        ("PRAGMA application_id = 0", "not a world of Odyssey"),
        ("UPDATE world SET seed = 1", "seed 1"),
    ],
)
def test_a_database_that_is_not_this_servers_is_left_alone(stored, change, reason):
    with closing(sqlite3.connect(stored)) as database:
        database.executescript(change)
    before = stored.read_bytes()
    result = CliRunner().invoke(main, ["--database", str(stored), "--port", "0"], catch_exceptions=False)
    assert (result.exit_code, reason in result.output, stored.read_bytes()) == (1, True, before)


def test_a_mistake_on_the_command_line_gets_one_line(server, folder, tmp_path):
    (text := tmp_path / "notes.txt").write_text("These are not the pages of a database.")
    fresh = ["--database", tmp_path / "new.sqlite3"]
    for flags, reason in [
        (["--database", folder / "world.sqlite3"], "another program is using it"),
        (["--database", text], "not a database"),
        (["--database", tmp_path / "no" / "folder"], "No such file"),
        ([*fresh, "--port", server.url.split(":")[2]], "cannot listen"),
        ([*fresh, "--host", "0.0.0.0"], "unencrypted"),
        ([*fresh, "--certificate", text], "not a certificate"),
    ]:
        result = CliRunner().invoke(main, ["--port", "0", *map(str, flags)], catch_exceptions=False)
        assert (result.exit_code > 0, reason in result.output) == (True, True), result.output


@pytest.mark.soak
def test_it_installs_and_starts_with_neither_py13k_nor_pygame(tmp_path):
    venv.create(tmp_path / "venv", with_pip=True)
    programs = tmp_path / "venv" / "bin"
    run(
        [programs / "pip", "install", "--constraint", CHECKOUT / "constraints.txt", GAME / "server"],
        check=True,
        cwd=tmp_path,
    )
    installed = run([programs / "pip", "freeze"], capture_output=True, text=True).stdout
    assert not re.search("^(py13k|pygame)", installed, re.MULTILINE)
    with Popen([programs / "odyssey-server", "--port", "0"], cwd=tmp_path, env={}, stdout=PIPE, text=True) as process:
        try:
            assert Visitor(process.stdout.readline().split()[-1]).get(
                "/sessions", {"name": "Ann", "password": PASSWORD}
            )
        finally:
            process.terminate()
