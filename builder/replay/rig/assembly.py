"""Put the rig together, for a recording or for a headless run."""

from typing import Any

import pygame

from .autoplay import Autoplay
from .callers import Callers
from .clocks import Clocks
from .devices import Devices
from .diagnostics import fix_log_records, fix_warnings
from .events import Events
from .music import Music
from .opens import OpenLog
from .order import serial_number
from .overlay import Overlay
from .probes import Probes
from .recorder import Recorder
from .screen import watch_frames
from .sound_log import SoundLog
from .sounds import Mixer
from .tape import Tape
from .timeline import Feed, Timeline
from .timers import Timers
from .unseen import UnseenWindow
from .witness import Witness


def assemble(settings: dict[str, Any], callers: Callers) -> None:
    timeline, devices = recording(settings) if "journal" in settings else headless(settings)
    events = Events(timeline, devices.perform)
    clocks = Clocks(timeline, callers, settings["start"])
    log = SoundLog(settings.get("sounds_file"))
    audio = Mixer(timeline, events, log), Music(timeline, events, log)
    for part in devices, events, clocks, Timers(timeline, events), *audio:
        part.install()
    Overlay(settings["folder"], **settings["overlay"]).install()
    if "opens_file" in settings:
        OpenLog(settings["opens_file"]).install()
    for kind in pygame.sprite.Sprite, pygame.sprite.AbstractGroup:
        kind.__hash__ = serial_number  # type: ignore[method-assign,assignment]


def recording(settings: dict[str, Any]) -> tuple[Timeline, Devices]:
    timeline = Timeline(Recorder(settings["journal"]))
    watch_frames(lambda picture: None, timeline.next_frame)
    return timeline, Devices(resize=lambda width, height: None)


def headless(settings: dict[str, Any]) -> tuple[Timeline, Devices]:
    witness = Witness(settings["timeout"], settings["hang_file"], settings["output_file"])
    fix_warnings()
    fix_log_records(settings["start"])
    if "probes" in settings:
        Probes(**settings["probes"]).install()
    feed: Feed = Autoplay(settings["seed"], witness.give_up)
    timeline = Timeline(Tape(settings["frames"], feed) if settings["frames"] else feed)
    watch_frames(witness.see, timeline.next_frame)
    window = UnseenWindow(tuple(settings["desktop"]), tuple(settings["largest"]))
    window.install()
    return timeline, Devices(window.resize)
