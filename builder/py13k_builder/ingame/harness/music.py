"""`pygame.mixer.music`, busy by the timeline rather than by the sound card. The real music still plays."""

import io
import math
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import pygame
from pygame.mixer import Sound as RealSound

from py13k_builder.ingame.harness.events import Events
from py13k_builder.ingame.harness.sound_log import Audio, SoundLog, checksum, file_name
from py13k_builder.ingame.harness.sounds import Voice, duration, levels
from py13k_builder.ingame.harness.timeline import Timeline

UNKNOWN_LENGTH = 30_000  # milliseconds


class Track:
    def __init__(self, file: Any) -> None:
        """The bytes are read now, since the game may close the file or change folder."""
        try:
            if hasattr(file, "read"):
                place = file.tell()
                self.data = file.read()
                file.seek(place)
            else:
                self.data = Path(file).read_bytes()
        except (OSError, TypeError):
            self.data = b""  # the real function says what is wrong
        self.audio = Audio(f"music {checksum(self.data)}", file_name(file))

    @cached_property
    def length(self) -> float:
        """Only decoding the whole track tells, so that is left until it matters."""
        try:
            return duration(RealSound(file=io.BytesIO(self.data)), 0)
        except pygame.error:
            return UNKNOWN_LENGTH


class Music:
    def __init__(self, timeline: Timeline, events: Events, log: SoundLog) -> None:
        self.timeline, self.events, self.log = timeline, events, log
        self.real = SimpleNamespace(**vars(pygame.mixer.music))
        self.loaded: Track | None = None
        self.voice = Voice()  # its `end` is for a fade; the track's own follows from the fields below
        self.loops = self.skipped = self.played = self.counted_to = 0

    def install(self) -> None:
        self.timeline.alarms.append(self.ring)
        names = "load", "unload", "play", "queue", "stop", "fadeout", "pause", "unpause", "get_busy", "get_pos"
        vars(pygame.mixer.music).update(
            {name: getattr(self, name) for name in names},
            set_volume=self.set_volume,
            **{name: self.noting(name) for name in ("rewind", "set_pos")},
            set_endevent=lambda type=pygame.NOEVENT: setattr(self.voice, "end_event", type),
            get_endevent=lambda: self.voice.end_event,
        )

    def note(self, verb: str, track: Track | None = None, **details: object) -> None:
        """`track` is the one that is playing, unless it is given. Asking whether that has run out would end it."""
        if track := track or self.voice.sound:
            self.log.note(verb, track.audio, volume=levels(self.real.get_volume()), **details)

    def noting(self, name: str) -> Callable[..., None]:
        def seek(*place: float) -> None:
            getattr(self.real, name)(*place)
            self.note("seek in", to=float(sum(place)))

        return seek

    def set_volume(self, volume: float) -> None:
        before = self.real.get_volume()
        self.real.set_volume(volume)
        if self.real.get_volume() != before:
            self.note("adjust")

    def load(self, filename: Any, *args: Any, **kwargs: Any) -> None:
        track = Track(filename)
        self.real.load(filename, *args, **kwargs)
        self.note("stop")
        self.loaded, self.voice.sound, self.voice.queued = track, None, None

    def unload(self) -> None:
        self.real.unload()
        self.note("stop")
        self.loaded = self.voice.sound = self.voice.queued = None

    def play(self, loops: int = 0, start: float = 0, fade_ms: int = 0) -> None:
        self.real.play(loops, start, fade_ms)
        self.timeline.beat()
        self.begin(loops, round(start * 1000))
        self.note("play", loops=loops, start=float(start), fade_ms=fade_ms)

    def begin(self, loops: int, skipped: int) -> None:
        self.voice.start(self.loaded, math.inf)
        self.loops, self.skipped, self.played, self.counted_to = loops, skipped, 0, self.timeline.now

    def queue(self, filename: Any, namehint: str = "", loops: int = 0) -> None:
        track = Track(filename)
        self.real.queue(filename, namehint, loops)
        self.voice.queued = track, loops
        self.note("queue", track, loops=loops)

    def stop(self) -> None:
        self.real.stop()
        self.note("stop")
        self.voice.queued = None
        if self.is_playing():
            self.finish()

    def fadeout(self, time: int) -> None:
        self.real.fadeout(time)
        self.voice.queued = None
        self.voice.fade(self.timeline.read() + time)
        self.note("fade out", time=time)

    def pause(self) -> None:
        self.real.pause()
        self.voice.pause(self.timeline.read(), True)
        self.note("pause")

    def unpause(self) -> None:
        self.real.unpause()
        self.voice.pause(self.timeline.read(), False)
        self.note("unpause")

    def get_busy(self) -> bool:
        self.timeline.beat()
        return self.is_playing() and not self.voice.is_paused

    def get_pos(self) -> int:
        self.timeline.beat()
        return self.played if self.is_playing() else -1

    def is_playing(self) -> bool:
        if (track := self.voice.sound) is not None:
            has_run_out = self.loops >= 0 and self.skipped + self.played >= track.length * (self.loops + 1)
            if has_run_out or self.voice.is_due(self.timeline.now):
                self.finish()
        return self.voice.sound is not None

    def finish(self) -> None:
        self.voice.sound = None
        if self.voice.end_event:
            self.events.post(pygame.event.Event(self.voice.end_event))
        if self.voice.queued:
            (self.loaded, loops), self.voice.queued = self.voice.queued, None
            self.begin(loops, 0)

    def ring(self) -> None:
        self.played += 0 if self.voice.is_paused else self.timeline.now - self.counted_to
        self.counted_to = self.timeline.now
        if self.voice.end_event or self.voice.queued:
            self.is_playing()
