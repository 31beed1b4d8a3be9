"""One process of a watched game: first a spare that stands by, then the game itself."""

import os
import subprocess
import time
from pathlib import Path

from py13k_builder.ingame.hot_reload.journal import Journal, Message
from py13k_builder.ingame.live import BAD_INPUT
from py13k_builder.project.project import Project
from py13k_builder.tools.run import Launch, environment, how_it_ended, launch_command, plan_in_place

# A game has got going after this many frames, or this many seconds after its first.
SETTLED_FRAMES, SETTLED_SECONDS = 3, 2.0
SECONDS_TO_QUIT, SECONDS_TO_SAVE = 1.5, 20.0


class Game:
    """It loads the `slow` assets while it waits. `read` and `wrote` have the project's files that it has used."""

    def __init__(self, project: Project, slow: list[tuple[str, str]], journals: Path) -> None:
        self.plan: Launch = plan_in_place(project)
        self.folder = project.start
        files = {name: f"{journals}.{name}" for name in ("orders", "news")}
        self.orders, self.news = Journal(files["orders"]), Journal(files["news"])
        self.read: set[str] = set()
        self.wrote: set[str] = set()
        self.loaded: set[str] = set()  # anywhere, by real path
        self.saved: dict[str, bool] = {}  # since its dismissal, and whether each is new
        self.successor: Game | None = None
        self.frames = 0
        self.first_frame = self.started = self.deadline = float("inf")
        settings = files | {"root": str(project.root), "parent": os.getpid(), "slow": slow}
        command = launch_command(self.plan | {"watch": settings})
        self.process = subprocess.Popen(command, cwd=project.start, env=environment(project))

    def can_become(self, project: Project) -> bool:
        is_same = (self.plan, self.folder) == (plan_in_place(project), project.start)
        return is_same and self.process.poll() is None

    def start(self, slow: list[tuple[str, str]]) -> None:
        self.started = time.monotonic()
        self.orders.write("start", slow)

    def listen(self) -> list[Message]:
        """The answers to `swap`. All other news is taken note of."""
        answers = []
        for message in self.news.read():
            match message:
                case ["read", file]:
                    self.read.add(file)
                case ["wrote", file]:
                    self.wrote.add(file)
                case ["loaded", file]:
                    self.loaded.add(file)
                case ["saving", file, is_new]:
                    if not self.saved:  # to end it now could leave half a file
                        self.deadline += SECONDS_TO_SAVE
                    self.saved.setdefault(file, is_new)
                case ["frame"]:
                    self.frames += 1
                    self.first_frame = min(self.first_frame, time.monotonic())
                case _:
                    answers.append(message)
        return answers

    @property
    def is_settled(self) -> bool:
        return self.frames >= SETTLED_FRAMES or time.monotonic() > self.first_frame + SETTLED_SECONDS

    @property
    def ending(self) -> str:
        status = self.process.returncode
        if status in (0, 1, BAD_INPUT):
            return "failed" if status else "ended"
        return how_it_ended(status)

    def has_missed(self, other: "Game") -> bool:
        """Whether the other has saved something that this one would have loaded, had it started later."""
        return any(file in self.loaded or (is_new and os.path.exists(file)) for file, is_new in other.saved.items())

    def dismiss(self) -> None:
        """A game with a window is told that it was closed, so that it can save."""
        self.orders.write("quit")
        self.deadline = min(self.deadline, time.monotonic() + SECONDS_TO_QUIT * bool(self.frames))
        self.is_gone()

    def is_gone(self) -> bool:
        """One that has outstayed its dismissal is ended here."""
        if time.monotonic() >= self.deadline:
            self.process.kill()
        return self.process.poll() is not None

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        self.orders.close()
        self.news.close()
