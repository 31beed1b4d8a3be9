"""Python's clocks, on the timeline."""

import datetime
import math
import queue  # noqa: F401
import selectors
import subprocess  # noqa: F401
import sys
import time
from collections.abc import Callable
from types import FrameType
from typing import Any

from py13k_builder.ingame.harness.callers import Callers, package_of
from py13k_builder.ingame.harness.timeline import LOOKS_PER_REST, Timeline

# queue and subprocess are imported first so that they keep the real clock: they wait for things outside the game.
WAITERS = ("multiprocessing", "concurrent", "socketserver")  # so do these, which would otherwise never time out
MILLION = 10**6
UPTIME = 1000  # seconds; a game may take a reading of zero to mean "never"


class Clocks:
    def __init__(self, timeline: Timeline, callers: Callers, start: int) -> None:
        """`start` is the date at which the play began, in seconds."""
        self.timeline, self.callers, self.start = timeline, callers, start
        self.microseconds = 0
        self.library_looks = 0
        self.real_sleep = time.sleep

    def install(self) -> None:
        origins = {"time": self.start, "monotonic": UPTIME, "perf_counter": UPTIME, "process_time": 0, "thread_time": 0}
        for name, origin in origins.items():
            vars(time).update(zip((name, name + "_ns"), self.clock(origin, getattr(time, name)), strict=True))
        for name in "localtime", "gmtime", "ctime":
            vars(time)[name] = self.defaulting_to_now(getattr(time, name))
        localtime, strftime, asctime = time.localtime, time.strftime, time.asctime
        vars(time).update(
            sleep=self.sleep,
            strftime=lambda form, when=None: strftime(form, when or localtime()),
            asctime=lambda when=None: asctime(when or localtime()),
        )
        self.install_dates()
        self.install_asyncio()

    def read(self, caller: FrameType) -> int:
        """Microseconds. No two of the game's readings are equal, since it may divide by their difference."""
        is_game = self.timeline.is_games_thread() and self.callers.is_game(caller)
        if not is_game:
            self.library_looks += 1
        if is_game or self.library_looks % LOOKS_PER_REST == 0:  # a library may spin on the clock, too
            self.timeline.beat()
        self.microseconds = max(self.microseconds + is_game, self.timeline.now * 1000)
        return self.microseconds

    def date(self, caller: FrameType) -> float:
        return self.start + self.read(caller) / MILLION

    def clock(self, origin: int, real: Callable[[], float]) -> tuple[Callable[[], float], Callable[[], int]]:
        # These are methods, because a plain function would be bound when a game keeps it in a class.
        def seconds(_: Clocks) -> float:
            caller = sys._getframe(1)
            return real() if package_of(caller) in WAITERS else origin + self.read(caller) / MILLION

        def nanoseconds(_: Clocks) -> int:
            return (origin * MILLION + self.read(sys._getframe(1))) * 1000

        return seconds.__get__(self), nanoseconds.__get__(self)

    def defaulting_to_now(self, convert: Callable[[float], object]) -> object:
        def converted(_: Clocks, seconds: float | None = None) -> object:
            return convert(self.date(sys._getframe(1)) if seconds is None else seconds)

        return converted.__get__(self)

    def sleep(self, seconds: float) -> None:
        caller = sys._getframe(1)
        waits_for_system = self.callers.is_standard_library(caller) and package_of(caller) != "sched"
        if seconds < 0 or waits_for_system or not self.timeline.is_games_thread():
            self.real_sleep(seconds)
        else:
            self.pass_time(seconds)

    def pass_time(self, seconds: float) -> None:
        now = max(self.microseconds / 1000, self.timeline.now)
        self.timeline.beat(math.ceil(now + seconds * 1000) if seconds else 0)

    def install_dates(self) -> None:
        """The real classes read the system's clock directly, and cannot be changed."""
        date = self.date

        class StandIn(type):
            def __instancecheck__(cls, thing: object) -> bool:
                return type.__instancecheck__(cls.__base__ if cls in (Date, DateTime) else cls, thing)  # type: ignore[arg-type]

        class Date(datetime.date, metaclass=StandIn):
            @classmethod
            def today(cls) -> Any:
                return cls.fromtimestamp(date(sys._getframe(1)))

        class DateTime(datetime.datetime, metaclass=StandIn):
            @classmethod
            def now(cls, tz: datetime.tzinfo | None = None) -> Any:
                return cls.fromtimestamp(date(sys._getframe(1)), tz)

            @classmethod
            def utcnow(cls) -> Any:
                return cls.fromtimestamp(date(sys._getframe(1)), datetime.UTC).replace(tzinfo=None)

        for name, stand_in in ("date", Date), ("datetime", DateTime):
            stand_in.__name__ = stand_in.__qualname__ = name
            stand_in.__module__ = "datetime"  # where pickle looks for it
            setattr(datetime, name, stand_in)

    def install_asyncio(self) -> None:
        """`asyncio.sleep` waits in a selector, or on Windows in a proactor."""
        self.install_waiter(selectors.DefaultSelector)
        if sys.platform == "win32":
            from asyncio import IocpProactor

            self.install_waiter(IocpProactor)

    def install_waiter(self, waiter: Any) -> None:
        select = waiter.select

        def select_on_timeline(selector: Any, timeout: float | None = None) -> Any:
            if not timeout or package_of(sys._getframe(1)) != "asyncio" or not self.timeline.is_games_thread():
                return select(selector, timeout)
            if not (ready := select(selector, 0)):
                self.pass_time(timeout)
            return ready

        waiter.select = select_on_timeline
