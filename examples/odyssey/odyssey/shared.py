"""The game on a server, which decides everything. One thread talks to it, so that no frame waits for the network.

`http.client` follows no redirect and knows no proxy, so a password goes to the address given and nowhere else.
"""

import json
import re
import sys
from http.client import HTTPConnection, HTTPSConnection
from threading import Thread
from time import sleep
from typing import Any

from .realm import Realm
from .rules import SHARED_REGIONS, TICK_MILLISECONDS, Hero

SAFE_ADDRESS = r"(https://[\w.-]+|http://(localhost|127\.0\.0\.1))(:\d+)?/?"
PATIENCE = 5  # seconds
LONGEST_ANSWER = 10**6
LONGEST_NOTICE = 70
GLANCES = 10  # at the waiting requests, in each tick
BAD_REQUEST, UNAUTHORISED = 400, 401
GONE = "The server is gone"


class SharedRealm(Realm):
    def __init__(self, address: str) -> None:
        super().__init__(SHARED_REGIONS)
        if not re.fullmatch(SAFE_ADDRESS, address):
            sys.exit("Use https://HOST or http://localhost:PORT")
        connect = HTTPSConnection if address.startswith("https") else HTTPConnection
        self.connection = connect(address.split("/")[2], timeout=PATIENCE)
        self.needs_password = True
        self.token = ""
        self.requests: list[tuple[str, object]] = []
        Thread(target=self.converse, daemon=True).start()

    def converse(self) -> None:
        while True:
            for _ in range(GLANCES):
                if not self.requests:
                    sleep(TICK_MILLISECONDS / 1000 / GLANCES)
            try:
                if self.requests:
                    self.notice = ""
                    self.token = self.ask(*self.requests.pop(0)).get("token", self.token).strip()
                if self.token and (state := self.ask("/view", None)):
                    self.adopt(state)
                    if self.notice == GONE:
                        self.notice = ""
                self.needs_password = not self.token
            except Exception:  # or it answers nonsense, which is no more use
                self.notice = GONE
                self.requests.clear()
            if self.notice == GONE or not self.token:
                self.connection.close()  # the next request opens it again

    def ask(self, path: str, body: object) -> Any:
        """The answer, which is empty if the server refused."""
        headers = {"Authorization": "Bearer " + self.token, "Content-Type": "application/json"}
        self.connection.request("POST" if body else "GET", path, json.dumps(body) if body else None, headers)
        response = self.connection.getresponse()
        answer = json.loads(response.read(LONGEST_ANSWER))
        if response.status < BAD_REQUEST:
            return answer
        self.notice = answer["detail"].strip()[:LONGEST_NOTICE]
        if response.status == UNAUTHORISED:
            self.token = ""
        return {}

    def sign_in(self, name: str, password: str) -> None:
        self.requests.append(("/sessions", {"name": name, "password": password}))

    def create(self, name: str, calling: int) -> None:
        self.requests.append(("/characters", {"name": name, "calling": calling}))

    def travel(self, hero: Hero, goal: complex) -> None:
        self.requests.append((f"/characters/{hero.id:d}/journey", {"x": goal.real, "y": goal.imag}))

    def choose(self, hero: Hero, words: str) -> None:
        self.requests.append((f"/characters/{hero.id:d}/choices", {"words": words}))

    def tick(self) -> None:
        """The server keeps the time."""

    def store(self) -> None:
        """And the heroes."""
