"""Odyssey's server in a process of its own, and someone who talks to it."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, TypeVar

from scripts.odyssey_project import FOLDERS

PASSWORD = "wine-dark sea"
PATIENCE = 60  # seconds; only a failure ever waits this long
WITH_QUOTAS = """
from pathlib import Path
from odyssey_server.__main__ import Quotas, serve
serve(Path({database!r}), "127.0.0.1", {port}, None, None, Quotas(**{quotas!r}))
"""
Result = TypeVar("Result")


def environment() -> dict[str, str]:
    return os.environ | {"PYTHONPATH": os.pathsep.join([*FOLDERS, os.environ.get("PYTHONPATH", ".")])}


def eventually(ask: Callable[[], Result], what: str) -> Result:
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        if answer := ask():
            return answer
        time.sleep(0.1)
    raise RuntimeError(f"never saw {what}")


@dataclass
class Visitor:
    url: str
    token: str = ""

    def ask(self, path: str, body: object = None, method: str = "") -> tuple[int, Any]:
        """The status and the answer. With a body it is a POST."""
        headers = {"Content-Type": "application/json"} | (
            {"Authorization": f"Bearer {self.token}"} if self.token else {}
        )
        with closing(HTTPConnection(self.url.split("/")[2], timeout=PATIENCE)) as connection:
            connection.request(
                method or ("GET" if body is None else "POST"),
                path,
                json.dumps(body) if body is not None else None,
                headers,
            )
            response = connection.getresponse()
            text = response.read().decode()
        return response.status, json.loads(text) if text[:1] in ("{", "[") else text

    def get(self, path: str, body: object = None) -> Any:
        """The answer to a request that must succeed."""
        status, answer = self.ask(path, body)
        assert status < 300, (status, answer)
        return answer


@dataclass
class Server:
    process: subprocess.Popen[str]
    url: str

    def visitor(self, name: str) -> Visitor:
        return Visitor(self.url, Visitor(self.url).get("/sessions", {"name": name, "password": PASSWORD})["token"])


@contextmanager
def serving(database: Path, *flags: object, port: int = 0, **quotas: object) -> Iterator[Server]:
    """Without `quotas`, it is started just as a user would. What it logs is in a file beside the database."""
    words = ["-m", "odyssey_server", "--database", database, "--port", port, *flags]
    if quotas:
        words = ["-c", WITH_QUOTAS.format(database=str(database), port=port, quotas=quotas)]
    command = [sys.executable, *map(str, words)]
    with (
        database.with_suffix(".log").open("a") as log,
        subprocess.Popen(command, env=environment(), stdout=subprocess.PIPE, stderr=log, text=True) as process,
    ):
        try:
            assert process.stdout
            greeting = process.stdout.readline()
            assert greeting, database.with_suffix(".log").read_text()
            yield Server(process, greeting.split()[-1])
        finally:
            process.terminate()
