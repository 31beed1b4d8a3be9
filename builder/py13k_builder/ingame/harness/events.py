"""`pygame.event`, with a queue that holds only what the harness and the game put there."""

from collections import deque
from collections.abc import Callable, Iterable
from time import sleep

import pygame
from pygame.event import Event

from py13k_builder.ingame.harness.timeline import Action, Timeline

Kinds = int | Iterable[int] | None
WAIT_STEP = 10  # milliseconds
LONGEST_QUEUE = 65535  # as in SDL


def listed(kinds: int | Iterable[int]) -> list[int]:
    return [kinds] if isinstance(kinds, int) else list(kinds)


class Events:
    def __init__(self, timeline: Timeline, perform: Callable[[list[Action]], list[Event]]) -> None:
        """`perform` applies the player's actions to the keys and mouse, and gives their events."""
        self.timeline, self.perform = timeline, perform
        self.queue: deque[Event] = deque()
        self.blocks_all = False
        self.exceptions: set[int] = set()

    def install(self) -> None:
        names = "pump", "get", "poll", "wait", "peek", "clear", "post", "set_blocked", "set_allowed", "get_blocked"
        vars(pygame.event).update({name: getattr(self, name) for name in names})

    def pump(self) -> None:
        if not pygame.display.get_init():
            raise pygame.error("video system not initialized")
        self.timeline.beat(wants_input=True)
        actions, self.timeline.actions = self.timeline.actions, []
        for event in self.perform(actions):
            self.post(event)

    def post(self, event: Event) -> bool:
        if self.get_blocked(event.type) or len(self.queue) >= LONGEST_QUEUE:
            return False
        self.queue.append(event)
        return True

    def get(self, eventtype: Kinds = None, pump: bool = True, exclude: Kinds = None) -> list[Event]:
        if pump:
            self.pump()
        wanted, unwanted = None if eventtype is None else listed(eventtype), listed(exclude or ())
        taken: list[Event] = []
        for _ in range(len(self.queue)):
            event = self.queue.popleft()
            is_taken = (wanted is None or event.type in wanted) and event.type not in unwanted
            (taken if is_taken else self.queue).append(event)
        return taken

    def clear(self, eventtype: Kinds = None, pump: bool = True) -> None:
        self.get(eventtype, pump)

    def poll(self) -> Event:
        if not self.queue:
            self.pump()
        return self.queue.popleft() if self.queue else Event(pygame.NOEVENT)

    def wait(self, timeout: int = 0) -> Event:
        end = self.timeline.read() + int(timeout)
        while (event := self.poll()).type == pygame.NOEVENT and not (timeout and self.timeline.now >= end):
            later = self.timeline.now + WAIT_STEP
            self.timeline.beat(min(later, end) if timeout else later)
            if not self.timeline.is_games_thread():
                sleep(WAIT_STEP / 1000)
        return event

    def peek(self, eventtype: Kinds = None, pump: bool = True) -> bool | Event:
        if pump:
            self.pump()
        if eventtype is not None:
            return any(event.type in listed(eventtype) for event in list(self.queue))
        if getattr(pygame, "IS_CE", False):
            return bool(self.queue)
        return self.queue[0] if self.queue else Event(pygame.NOEVENT)

    def set_blocked(self, kinds: Kinds) -> None:
        self.block(kinds, True)
        self.clear(kinds, pump=False)

    def set_allowed(self, kinds: Kinds) -> None:
        self.block(kinds, False)

    def block(self, kinds: Kinds, blocked: bool) -> None:
        if kinds is None:
            self.blocks_all, self.exceptions = blocked, set()
        elif blocked == self.blocks_all:
            self.exceptions.difference_update(listed(kinds))
        else:
            self.exceptions.update(listed(kinds))

    def get_blocked(self, kinds: int | Iterable[int]) -> bool:
        return any(self.blocks_all != (kind in self.exceptions) for kind in listed(kinds))
