"""The feed of a real play: the real clock and the real window, written down as they are read."""

import json
import os
from contextlib import suppress
from time import perf_counter, sleep

import pygame
from pygame.event import Event
from pygame.event import get as real_events

from py13k_builder.ingame.harness.screen import picture_size
from py13k_builder.ingame.harness.timeline import Action

WINDOW_EVENTS = {
    getattr(pygame, name): name
    for name in dir(pygame)
    if name in ("ACTIVEEVENT", "VIDEOEXPOSE", "VIDEORESIZE") or (name.startswith("WINDOW") and name.isalpha())
}


class Recorder:
    """Each line goes to the journal at once, so that no ending of the game can lose it."""

    def __init__(self, journal: str) -> None:
        self.journal = open(journal, "wb", buffering=0)  # noqa: SIM115
        self.beats = 0
        self.size: tuple[int, int] | None = None
        with suppress(pygame.error, IndexError):  # the launcher explains a missing display, if the game wants one
            pygame.display.init()
            self.write({"desktop": pygame.display.get_desktop_sizes()[0]})
        pygame.display.quit()
        ensure_audio()
        self.start: float | None = None

    def write(self, entry: object) -> None:
        self.journal.write(json.dumps(entry).encode() + b"\n")

    def elapsed(self) -> int:
        """Time starts at the first beat, so it leaves out what a zip takes to unpack itself."""
        self.start = self.start or perf_counter()
        return int((perf_counter() - self.start) * 1000)

    def beat(self, now: int, until: int, wants_input: bool) -> tuple[int, list[Action]]:
        while (later := self.elapsed()) < until:
            sleep(max(until - later - 0.5, 0) / 1000)
        actions = self.look() if wants_input else []
        if actions or later > now:
            self.write([self.beats, later - now, *actions])
        self.beats += 1
        return later, actions

    def next_frame(self) -> None:
        self.write("frame")
        self.beats = 0

    def look(self) -> list[Action]:
        actions = [action for event in real_events() if (action := action_of(event))]
        if (size := picture_size()) and size != self.size:
            self.size = size
            actions.insert(0, ["size", *size])
        return actions


def ensure_audio() -> None:
    """A replay always has a mixer, and a game that finds none may take another path."""
    try:
        pygame.mixer.init()
    except pygame.error:
        os.environ["SDL_AUDIODRIVER"] = "dummy"
    pygame.mixer.quit()


def action_of(event: Event) -> Action | None:
    match event.type:
        case pygame.KEYDOWN | pygame.KEYUP:
            way = "down" if event.type == pygame.KEYDOWN else "up"
            return [way, event.key, event.scancode, event.mod, getattr(event, "unicode", "")]
        case pygame.TEXTINPUT:
            return ["text", event.text]
        case pygame.MOUSEMOTION:
            return ["move", *map(int, event.pos), *map(int, event.rel)]
        case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP:
            return ["press" if event.type == pygame.MOUSEBUTTONDOWN else "release", event.button, *map(int, event.pos)]
        case pygame.MOUSEWHEEL:
            return ["wheel", event.x, event.y]
        case pygame.QUIT:
            return ["quit"]
        case kind if kind in WINDOW_EVENTS:
            details = {name: value for name, value in event.dict.items() if type(value) is int}
            return ["window", WINDOW_EVENTS[kind], details]
    return None
