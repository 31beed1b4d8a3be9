"""Odyssey's save."""

import json
from dataclasses import asdict
from pathlib import Path

import pytest

from odyssey.home import SAVE_TICKS, HomeRealm
from scripts.odyssey_host import environment
from tests.harness.project import python

SAVE = Path("odyssey.json")
VERSION_1 = """{"version": 1, "data": {"clock": 77, "characters": [{"id": 0, "name": "Penelope", "calling": 2,
"place": 27, "home": 27, "gold": 64, "level": 2, "experience": 3, "wounds": 4, "spear": 1, "errand": 0, "chapter": 1,
"foe": 0, "foe_wounds": 0, "stranger": 0, "threat": 0, "spent": 0, "cargo": [0, 2, 0, 0], "route": [52],
"trail": [0, 1, 10, 27], "log": [[0, "Gulls jeer at you."]]}], "others": []}}"""


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Starts the game, once the last one has ended."""
    monkeypatch.chdir(tmp_path)
    realms = []

    def started():
        for realm in realms:
            realm.lock.close()
        realms.append(realm := HomeRealm.__new__(HomeRealm))
        realm.__init__()
        return realm

    yield started
    for realm in realms:
        realm.lock.close()


def test_a_party_is_saved_as_it_plays_and_goes_on_from_there(start):
    realm = start()
    realm.create("Odysseus", 0)
    realm.create("Penelope", 2)
    realm.choose(realm.heroes[1], "Buy 6 wool at 6")
    realm.travel(realm.heroes[0], 9 + 0j)
    for _ in range(SAVE_TICKS):
        realm.tick()
    again = start()
    assert json.dumps([*map(asdict, again.heroes)]) == json.dumps([*map(asdict, realm.heroes)])
    assert (again.world.clock, again.heroes[0].place > 0, again.heroes[1].gold) == (SAVE_TICKS, True, 4)


def test_a_refused_journey_is_told_in_the_log(start):
    realm = start()
    realm.create("Odysseus", 0)
    realm.travel(realm.heroes[0], -4 + 0j)
    assert realm.heroes[0].log[-1][1] == "There is no way there on foot."


def test_a_save_of_version_1_opens_whole(start):
    SAVE.write_text(VERSION_1)
    start().store()
    assert json.loads(SAVE.read_text()) == json.loads(VERSION_1)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (VERSION_1.replace('"version": 1', '"version": 2'), "newer"),
        (VERSION_1[:90], "damaged"),
        (VERSION_1.replace('"calling": 2', '"calling": 7'), "damaged"),
        (VERSION_1.replace('"place": 27', '"place": 999999998'), "damaged"),
        ('{"version": 1, "data": []}', "damaged"),
    ],
)
def test_a_save_that_cannot_be_used_stops_the_game_and_is_left_alone(start, text, reason):
    SAVE.write_text(text)
    with pytest.raises(SystemExit, match=rf"odyssey\.json.*{reason}"):
        start()
    assert SAVE.read_text() == text


def test_a_second_copy_of_the_game_is_refused(start):
    start()
    code = "from odyssey.home import HomeRealm; HomeRealm().store()"
    second = python("-c", code, env=environment())
    assert (second.returncode, second.stderr, SAVE.exists()) == (1, "Odyssey is already running\n", False)


def test_a_folder_that_cannot_be_written_is_not_taken_for_a_second_copy(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    SAVE.with_name("odyssey.lock").mkdir()
    with pytest.raises(SystemExit, match=r"Cannot save: .*odyssey\.lock"):
        HomeRealm()


def test_the_player_is_told_while_saving_fails(start):
    realm = start()
    SAVE.mkdir()
    realm.store()
    assert realm.notice == "Cannot save"
    SAVE.rmdir()
    realm.store()
    assert realm.notice == ""
