"""`pygame.mixer`'s channels, busy by the timeline rather than by the sound card. The real ones still play."""

import math
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import pygame
from pygame.mixer import Channel as RealChannel
from pygame.mixer import Sound as RealSound

from py13k_builder.ingame.harness.events import Events
from py13k_builder.ingame.harness.sound_log import Audio, SoundLog, checksum, file_name
from py13k_builder.ingame.harness.timeline import Timeline


@dataclass
class Voice:
    """A channel or the music. `end` is on the timeline, or is the time left while it is paused."""

    sound: Any = None
    queued: Any = None
    end: float = 0
    is_paused: bool = False
    end_event: int = pygame.NOEVENT
    volume: tuple[float, ...] = (1,)

    def start(self, sound: Any, end: float) -> None:
        self.sound, self.end, self.is_paused = sound, end, False

    def pause(self, now: int, is_paused: bool) -> None:
        if is_paused != self.is_paused:
            self.end += -now if is_paused else now
            self.is_paused = is_paused

    def fade(self, end: int) -> None:
        if not self.is_paused:
            self.end = min(self.end, end)

    def is_due(self, now: int) -> bool:
        return self.sound is not None and not self.is_paused and self.end <= now


def duration(sound: RealSound, loops: int) -> float:
    return math.inf if loops < 0 else max(round(sound.get_length() * 1000), 1) * (loops + 1)


def audio_of(sound: RealSound) -> Audio:
    content = f"sound {checksum(RealSound.get_raw(sound))} of {RealSound.get_length(sound):.3f} s"
    return Audio(content, getattr(sound, "_py13k_file", ""))


def levels(*volumes: float) -> str:
    return "/".join(f"{float(volume):.3g}" for volume in volumes)


class Mixer:
    def __init__(self, timeline: Timeline, events: Events, log: SoundLog) -> None:
        self.timeline, self.events, self.log = timeline, events, log
        self.voices: defaultdict[int, Voice] = defaultdict(Voice)
        self.heard: dict[int, Audio] = {}
        self.reserved = 0
        self.channel = channel_class(self)

    def install(self) -> None:
        self.timeline.alarms.append(self.ring)
        classes = {"Sound": sound_class(self), "Channel": self.channel}
        vars(pygame).update({name: each for name, each in classes.items() if hasattr(pygame, name)})
        vars(pygame.mixer).update(
            classes,
            SoundType=classes["Sound"],
            ChannelType=self.channel,
            get_busy=lambda: any(channel.get_busy() for channel in self.channels()),
            find_channel=self.find_channel,
            set_reserved=self.set_reserved,
            **{name: self.on_all_channels(name) for name in ("stop", "pause", "unpause", "fadeout")},
        )

    def channels(self) -> list[Any]:
        count = pygame.mixer.get_num_channels() if pygame.mixer.get_init() else 0
        return [self.channel(number) for number in range(count)]

    def on_all_channels(self, name: str) -> Any:
        def call(*args: int) -> None:
            for channel in self.channels():
                getattr(channel, name)(*args)

        return call

    def set_reserved(self, count: int) -> int:
        self.reserved = min(count, pygame.mixer.get_num_channels())
        return self.reserved

    def find_channel(self, force: bool = False) -> Any:
        self.timeline.beat()
        numbers = range(self.reserved, pygame.mixer.get_num_channels())
        number = next((each for each in numbers if self.voices[each].sound is None), None)
        if number is None and force:
            number = min(numbers, key=lambda each: self.voices[each].end, default=None)
        return None if number is None else self.channel(number)

    def note(self, verb: str, number: int, sound: RealSound | None = None, **details: object) -> None:
        """`sound` is the one on that channel, unless it is given. What is done to a silent channel is not heard."""
        voice = self.voices[number]
        sound = voice.sound if sound is None else sound
        if self.log.file and sound is not None:
            volumes = {"volume": levels(RealSound.get_volume(sound)), "channel_volume": levels(*voice.volume)}
            # A game may change the samples between two plays, through an array.
            if verb in ("play", "queue") or id(sound) not in self.heard:
                self.heard[id(sound)] = audio_of(sound)
            self.log.note(verb, self.heard[id(sound)], channel=str(number), **volumes, **details)

    def end(self, number: int) -> None:
        voice = self.voices[number]
        if voice.sound is not None and voice.end_event:
            self.events.post(pygame.event.Event(voice.end_event, code=number))
        voice.sound = None

    def ring(self) -> None:
        for number, voice in list(self.voices.items()):
            if voice.is_due(self.timeline.now):
                self.end(number)
                if voice.queued is not None and pygame.mixer.get_init():
                    RealChannel(number).play(voice.queued)
                    voice.start(voice.queued, voice.end + duration(voice.queued, 0))
                voice.queued = None


def channel_class(mixer: Mixer) -> type:
    timeline = mixer.timeline

    class Channel:
        def __init__(self, id: int) -> None:
            self._real, self._number, self._voice = RealChannel(id), id, mixer.voices[id]

        def __getattr__(self, name: str) -> Any:
            return getattr(self._real, name)

        def play(self, Sound: RealSound, loops: int = 0, maxtime: int = 0, fade_ms: int = 0) -> None:
            self._real.play(Sound, loops, maxtime if maxtime > 0 else -1, fade_ms)
            now, length = timeline.read(), duration(Sound, loops)
            mixer.end(self._number)
            self._voice.queued = None
            self._voice.start(Sound, now + (min(length, maxtime) if maxtime > 0 else length))
            mixer.note("play", self._number, loops=loops, maxtime=max(maxtime, 0), fade_ms=fade_ms)

        def queue(self, sound: RealSound) -> None:
            if self.get_busy():
                self._voice.queued = sound  # pygame's own queue refuses a subclass of Sound
                mixer.note("queue", self._number, sound)
            else:
                self.play(sound)

        def stop(self) -> None:
            self._real.stop()
            mixer.note("stop", self._number)
            self._voice.queued = None
            mixer.end(self._number)

        def fadeout(self, time: int) -> None:
            self._real.fadeout(time)
            self._voice.fade(timeline.read() + time)
            mixer.note("fade out", self._number, time=time)

        def pause(self) -> None:
            self._real.pause()
            self._voice.pause(timeline.read(), True)
            mixer.note("pause", self._number)

        def unpause(self) -> None:
            self._real.unpause()
            self._voice.pause(timeline.read(), False)
            mixer.note("unpause", self._number)

        def set_volume(self, *volumes: Any) -> None:
            self._real.set_volume(*volumes)
            before, self._voice.volume = self._voice.volume, volumes
            if volumes != before:
                mixer.note("adjust", self._number)

        def get_sound(self) -> Any:
            timeline.beat()
            return self._voice.sound

        def get_queue(self) -> Any:
            timeline.beat()
            return self._voice.queued

        def get_busy(self) -> bool:
            return self.get_sound() is not None

        def set_endevent(self, type: int = pygame.NOEVENT) -> None:
            self._voice.end_event = type

        def get_endevent(self) -> int:
            return self._voice.end_event

    return Channel


def sound_class(mixer: Mixer) -> type:
    def channels_of(sound: RealSound) -> list[Any]:
        return [channel for channel in mixer.channels() if channel.get_sound() is sound]

    class Sound(RealSound):
        def __init__(self, *args: Any, **kwargs: Any) -> None:
            super().__init__(*args, **kwargs)
            vars(self)["_py13k_file"] = file_name(args[0] if args else kwargs.get("file"))

        def set_volume(self, value: float) -> None:
            before = super().get_volume()
            super().set_volume(value)
            if super().get_volume() != before:
                for number, voice in list(mixer.voices.items()):
                    if voice.sound is self:
                        mixer.note("adjust", number)

        def play(self, loops: int = 0, maxtime: int = 0, fade_ms: int = 0) -> Any:
            if channel := mixer.find_channel():
                channel.set_volume(1)
                channel.play(self, loops, maxtime, fade_ms)
            return channel

        def stop(self) -> None:
            for channel in channels_of(self):
                channel.stop()

        def fadeout(self, time: int) -> None:
            for channel in channels_of(self):
                channel.fadeout(time)

        def get_num_channels(self) -> int:
            return len(channels_of(self))

    return Sound
