"""How soon Odyssey's server answers 100 players, in a small world and in one ten times as large.

    python -m benchmarks.odyssey_load

The server runs with its default settings, in a process of its own. Each player has a connection and two characters,
somewhere in the world and with a long trail. One request in five is a journey or a choice, and the rest are views. A
request's time counts from when it was due, so a slow answer also counts against those that it holds up.
"""

import json
import os
import random
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import numpy as np

import scripts.odyssey_project  # noqa: F401
from benchmarks.code_size import line
from odyssey.rules import SHARED_REGIONS, SHORE, TICK_MILLISECONDS, Hero, World
from odyssey_server.accounts import Accounts
from odyssey_server.database import open_database
from odyssey_server.quotas import Quotas
from odyssey_server.realm import HORIZON, Realm
from scripts.odyssey_host import Visitor, serving

PLAYERS, SECONDS = 100, 30
TRAIL, JOURNEY = 400, 20
DEEDS = 0.2


def populate(path: Path, regions: int) -> tuple[World, list[str]]:
    """Gives each player's token. Nobody signs in, since that is done once and is slow on purpose."""
    with closing(open_database(path)) as database:
        realm, accounts, tokens = Realm(database), Accounts(database, Quotas()), []
        realm.world.numbered(regions - 1)
        # Far enough from the edge that the world stays about this size.
        land = [
            each.number for each in realm.world.regions[: int(regions**0.5 - 2 * HORIZON) ** 2] if each.biome >= SHORE
        ]
        for account in range(1, PLAYERS + 1):
            database.execute("INSERT INTO accounts VALUES (?, ?, '')", [account, f"Player {account}"])
            tokens.append(accounts.issue(account))
            for _ in range(2):
                hero = realm.create(account, "Nobody", 0)
                hero.level, hero.place, hero.trail = 8, random.choice(land), random.sample(land, TRAIL)
                realm.store(hero)
        return realm.world, tokens


def play(url: str, token: str, world: World, start: float, interval: float) -> list[tuple[float, int]]:
    """The milliseconds and the status of each request."""
    chance, heroes, results = random.Random(token), list[Hero](), []
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    with closing(HTTPConnection(url.split("/")[2])) as connection:
        for due in np.arange(start + chance.random() * interval, start + SECONDS, interval):
            path, body = "/view", dict[str, object]()
            if heroes and chance.random() < DEEDS:
                hero = chance.choice(heroes)
                path, body = f"/characters/{hero.id}/choices", {"words": next(iter(world.choices(hero)), "")}
                if not body["words"] or (not hero.foe and not hero.stranger and chance.random() < 0.5):
                    goal = world.numbered(hero.place).place + 1j ** chance.uniform(0, 4) * JOURNEY
                    path, body = f"/characters/{hero.id}/journey", {"x": round(goal.real), "y": round(goal.imag)}
            time.sleep(max(due - time.monotonic(), 0))
            connection.request("POST" if body else "GET", path, json.dumps(body) if body else None, headers)
            response = connection.getresponse()
            answer = response.read()
            results.append(((time.monotonic() - due) * 1000, response.status))
            if not body:
                heroes = [Hero(**row) for row in json.loads(answer)["characters"]]
    return results


def measure(regions: int, interval: float) -> None:
    random.seed(1)
    with tempfile.TemporaryDirectory() as folder:
        world, tokens = populate(Path(folder, "world.sqlite3"), regions)
        with serving(Path(folder, "world.sqlite3")) as server, ThreadPoolExecutor(PLAYERS) as pool:
            Visitor(server.url, tokens[0]).get("/view")
            start = time.monotonic() + 1
            plays = pool.map(lambda token: play(server.url, token, world, start, interval), tokens)
            times, statuses = zip(*(result for results in plays for result in results), strict=True)
    counts = Counter(statuses)
    assert set(counts) <= {200, 409}, counts
    figures = (f"{figure:.1f}" for figure in np.percentile(times, [50, 95, 99]))
    line(regions, f"{1 / interval:.1f}", len(times), counts[409], *figures, f"{os.getloadavg()[0]:.1f}")


def main() -> None:
    line("Regions", "Each, a second", "Requests", "Refused", "Median ms", "95th percentile", "99th", "Load average")
    line(*["---:"] * 8)
    measure(SHARED_REGIONS // 10, 1)
    measure(SHARED_REGIONS, 1)
    measure(SHARED_REGIONS, TICK_MILLISECONDS / 1000)  # as often as the game itself asks


if __name__ == "__main__":
    main()
