"""The game's time, which moves only in beats.

A beat is a moment at which the game looks at the world: it reads a clock, waits, asks for input or shows a frame. A
game that is given the same answers makes the same beats, so the answers are all that a replay has to hold.
"""

from collections.abc import Callable
from threading import get_ident
from typing import Any, Protocol

Action = list[Any]
"""Something that the player did, as it is written in a replay."""

# A game that looks thousands of times without drawing or waiting is spinning until something happens. Every so many
# looks it must rest, for longer and longer: then made-up time passes at all, and a recorded pause takes few beats.
LOOKS_PER_REST, LOOKS_PER_LONGER_REST, LONGEST_REST = 250, 4000, 10


class Feed(Protocol):
    """Where time and input come from. Times are in milliseconds."""

    def beat(self, now: int, until: int, wants_input: bool) -> tuple[int, list[Action]]:
        """The new time, no earlier than `until`, and what the player has done meanwhile."""

    def next_frame(self) -> None: ...


class Timeline:
    def __init__(self, feed: Feed) -> None:
        self.feed = feed
        self.now = 0
        self.actions: list[Action] = []
        self.alarms: list[Callable[[], None]] = []
        self.looks = 0
        self.thread = get_ident()

    def is_games_thread(self) -> bool:
        """Only the thread that draws makes beats. Others come at no fixed moment."""
        return get_ident() == self.thread

    def beat(self, until: int = 0, *, wants_input: bool = False) -> None:
        if not self.is_games_thread():
            return
        self.looks = 0 if until > self.now else self.looks + 1
        if self.looks % LOOKS_PER_REST == 0:
            until = max(until, self.now + min(self.looks // LOOKS_PER_LONGER_REST, LONGEST_REST))
        before = self.now
        self.now, actions = self.feed.beat(before, max(before, until), wants_input)
        self.actions += actions
        if self.now > before:
            for alarm in self.alarms:
                alarm()

    def read(self) -> int:
        self.beat()
        return self.now

    def next_frame(self) -> None:
        self.thread, self.looks = get_ident(), 0
        self.feed.next_frame()
        self.beat()
