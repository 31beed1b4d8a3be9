"""Gives the game each odd value in each field, and draws what it accepts. It opens a window, so it runs alone."""

import json
from dataclasses import asdict

from odyssey.realm import Realm
from odyssey.rules import SHARED_REGIONS, Hero
from odyssey.session import Session
from odyssey.view import View

ODD = [
    None,
    True,
    -1,
    0,
    4,
    7,
    8,
    1.0,
    float("nan"),
    10**9 - 1,
    10**400,
    "",
    "\0\ud800{0}%s",
    "W" * 150,
    "1234",
    {},
    {"a": 1},
]
ODD += [[], [1], [-1], [10**7], [0.5] * 4, [[0, 5]], [[9, "x"]], [[0, ""]], [[0, "\0" * 250]], [["x"]]]

realm = Realm(SHARED_REGIONS)
realm.tick = lambda: None
session = Session(realm)
view = View(session)
row = json.loads(json.dumps(asdict(Hero(1, "Nobody", 0))))
states = [
    {"clock": 0, "characters": [row], "others": []} | {key: value}
    for key in ("clock", "characters", "others")
    for value in ODD
]
for odd in ({key: value} for key in row for value in ODD):
    states.append({"clock": 0, "characters": [row | odd], "others": [row | odd]})
    states.append({"clock": 0, "characters": [row | {"foe": 1} | odd], "others": []})

drawn = 0
for state in states:
    try:
        realm.adopt(state)
    except Exception:
        continue
    session.advance(16)
    view.draw(16)
    drawn += 1
print(drawn, len(states) - drawn)
