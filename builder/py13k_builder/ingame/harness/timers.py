"""`pygame.time`, on the timeline."""

from collections import deque
from dataclasses import dataclass
from time import sleep

import pygame

from py13k_builder.ingame.harness.events import Events
from py13k_builder.ingame.harness.timeline import Timeline

FRAMES_IN_FPS = 10


@dataclass
class Timer:
    """With `loops` at zero or below, it never runs out."""

    event: pygame.event.Event
    period: int
    due: int
    loops: int


class Timers:
    def __init__(self, timeline: Timeline, events: Events) -> None:
        self.timeline, self.events = timeline, events
        self.timers: dict[int, Timer] = {}

    def install(self) -> None:
        clock = clock_class(self.timeline)
        self.timeline.alarms.append(self.ring)
        vars(pygame.time).update(
            Clock=clock, get_ticks=self.timeline.read, wait=self.wait, delay=self.wait, set_timer=self.set_timer
        )
        if hasattr(pygame, "Clock"):
            vars(pygame).update(Clock=clock)

    def wait(self, milliseconds: int) -> int:
        if not self.timeline.is_games_thread():
            sleep(max(milliseconds, 0) / 1000)
            return milliseconds
        start = self.timeline.read()
        self.timeline.beat(start + int(milliseconds))
        return self.timeline.now - start

    def set_timer(self, event: int | pygame.event.Event, millis: int, loops: int = 0) -> None:
        event = pygame.event.Event(event) if isinstance(event, int) else event
        self.timers.pop(event.type, None)
        if millis >= 1:
            self.timers[event.type] = Timer(event, int(millis), self.timeline.read() + int(millis), loops)

    def ring(self) -> None:
        while self.timers and (timer := min(self.timers.values(), key=lambda each: each.due)).due <= self.timeline.now:
            self.events.post(timer.event)
            timer.due += timer.period
            timer.loops -= 1
            if timer.loops == 0:
                del self.timers[timer.event.type]


def clock_class(timeline: Timeline) -> type:
    class Clock:
        def __init__(self) -> None:
            self._last = timeline.read()
            self._busy = 0
            self._times = deque([0], FRAMES_IN_FPS)

        def tick(self, framerate: float = 0) -> int:
            self._busy = timeline.read() - self._last
            if framerate > 0:
                timeline.beat(self._last + int(1000 / framerate))
            self._times.append(timeline.now - self._last)
            self._last = timeline.now
            return self._times[-1]

        tick_busy_loop = tick

        def get_time(self) -> int:
            return self._times[-1]

        def get_rawtime(self) -> int:
            return self._busy

        def get_fps(self) -> float:
            total = sum(self._times)
            return 1000 * FRAMES_IN_FPS / total if total and len(self._times) == FRAMES_IN_FPS else 0.0

    return Clock
