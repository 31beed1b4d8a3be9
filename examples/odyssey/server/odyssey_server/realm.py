"""The world and its characters. Each change reads a character, applies the game's rules, and writes it back."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from odyssey.rules import CITY, LONGEST_JOURNEY, PARTY, ROUTE_MARGIN, SHARED_REGIONS, Hero, Region, World

from .database import transaction
from .refusals import Conflict, NotFound

GROWTH = 1000  # regions made in a tick ahead of need, so that a journey seldom waits for them
HORIZON = LONGEST_JOURNEY + ROUTE_MARGIN
PRESENCE = 100  # ticks after its last look that an account's characters are still seen
MOST_OTHERS, VIEW_DISTANCE = 30, 40


class Realm:
    def __init__(self, database: sqlite3.Connection) -> None:
        self.database = database
        self.world = World(SHARED_REGIONS)
        self.world.clock, regions = database.execute("SELECT clock, regions FROM world").fetchone()
        self.world.numbered(regions - 1)
        self.wanted = regions
        self.cities: list[Region] = []
        self.surveyed = 0  # how many regions have been searched for cities
        database.execute("CREATE TEMP TABLE presence (account INTEGER PRIMARY KEY, clock INTEGER)")

    @contextmanager
    def changing(self) -> Iterator[None]:
        with transaction(self.database):
            yield
            self.database.execute(
                "UPDATE world SET clock = ?, regions = ?", [self.world.clock, len(self.world.regions)]
            )

    def store(self, hero: Hero) -> None:
        place = self.world.numbered(hero.place).place
        x, y = int(place.real), int(place.imag)
        self.wanted = max(self.wanted, (2 * (max(abs(x), abs(y)) + HORIZON) + 1) ** 2)
        is_walking = bool(hero.route) and not hero.foe and not hero.stranger
        self.database.execute(
            "UPDATE characters SET (name, calling, chapter, place, x, y, is_walking, hero) = (?, ?, ?, ?, ?, ?, ?, ?)"
            " WHERE id = ?",
            [hero.name, hero.calling, hero.chapter, hero.place, x, y, is_walking, json.dumps(vars(hero)), hero.id],
        )

    def tick(self) -> None:
        with self.changing():
            self.world.clock += 1
            for row in self.database.execute("SELECT hero FROM characters WHERE is_walking = 1").fetchall():
                hero = Hero(**json.loads(row["hero"]))
                self.world.walk(hero)
                self.store(hero)
            self.world.numbered(min(len(self.world.regions) + GROWTH, self.wanted, self.world.limit) - 1)
            self.database.execute("DELETE FROM presence WHERE clock < ?", [self.world.clock - PRESENCE])

    def party(self, account: int) -> list[Hero]:
        rows = self.database.execute("SELECT hero FROM characters WHERE account = ? ORDER BY id", [account])
        return [Hero(**json.loads(row["hero"])) for row in rows]

    def character(self, account: int, number: int) -> Hero:
        """Another account's is as good as none."""
        row = self.database.execute(
            "SELECT hero FROM characters WHERE id = ? AND account = ?", [number, account]
        ).fetchone()
        if not row:
            raise NotFound("You have no such character")
        return Hero(**json.loads(row["hero"]))

    def view(self, account: int) -> dict[str, Any]:
        """All that the game shows: the account's own characters, and a little of the nearest who are playing."""
        self.database.execute("REPLACE INTO presence VALUES (?, ?)", [account, self.world.clock])
        others = self.database.execute(
            """
            SELECT other.id, other.name, other.calling, other.chapter, other.place
            FROM characters AS own CROSS JOIN presence CROSS JOIN characters AS other
            WHERE own.account = :account AND presence.account != :account AND other.account = presence.account
                AND max(abs(other.x - own.x), abs(other.y - own.y)) <= :distance
            GROUP BY other.id ORDER BY min(abs(other.x - own.x) + abs(other.y - own.y)), other.id LIMIT :most
            """,
            {"account": account, "distance": VIEW_DISTANCE, "most": MOST_OTHERS},
        )
        characters = [vars(hero) for hero in self.party(account)]
        return {"clock": self.world.clock, "characters": characters, "others": [dict(row) for row in others]}

    def create(self, account: int, name: str, calling: int) -> Hero:
        with self.changing():
            if len(self.party(account)) >= PARTY:
                raise Conflict(f"An account has {PARTY} characters at most")
            (number,) = self.database.execute(
                "INSERT INTO characters (account) VALUES (?) RETURNING id", [account]
            ).fetchall()[0]
            hero = Hero(number, name, calling)
            self.store(hero)
        return hero

    def travel(self, account: int, number: int, goal: complex) -> Hero:
        with self.changing():
            hero = self.character(account, number)
            if refusal := self.world.travel(hero, goal):
                raise Conflict(refusal)
            self.store(hero)
        return hero

    def choose(self, account: int, number: int, words: str) -> Hero:
        with self.changing():
            hero = self.character(account, number)
            if not (deed := self.world.choices(hero).get(words)):
                raise Conflict("That is no longer on offer.")
            deed()
            self.store(hero)
        return hero

    def region(self, number: int) -> Region:
        """Asking does not make one: only characters grow the world."""
        if number >= len(self.world.regions):
            raise NotFound("That region has not been made")
        return self.world.regions[number]

    def all_cities(self) -> list[Region]:
        self.cities += [region for region in self.world.regions[self.surveyed :] if region.site == CITY]
        self.surveyed = len(self.world.regions)
        return self.cities
