"""Put the harness together, for a recording or for a headless run."""

from typing import Any

import pygame

from py13k_builder.ingame.harness.autoplay import Autoplay
from py13k_builder.ingame.harness.callers import Callers
from py13k_builder.ingame.harness.clocks import Clocks
from py13k_builder.ingame.harness.devices import Devices
from py13k_builder.ingame.harness.diagnostics import fix_log_records, fix_warnings
from py13k_builder.ingame.harness.events import Events
from py13k_builder.ingame.harness.frame_reporter import FrameReporter
from py13k_builder.ingame.harness.music import Music
from py13k_builder.ingame.harness.opens import OpenLog
from py13k_builder.ingame.harness.order import serial_number
from py13k_builder.ingame.harness.overlay import Overlay
from py13k_builder.ingame.harness.probes import Probes
from py13k_builder.ingame.harness.recorder import Recorder
from py13k_builder.ingame.harness.replay_feed import ReplayFeed
from py13k_builder.ingame.harness.screen import watch_frames, watch_icon
from py13k_builder.ingame.harness.sound_log import SoundLog
from py13k_builder.ingame.harness.sounds import Mixer
from py13k_builder.ingame.harness.timeline import Feed, Timeline
from py13k_builder.ingame.harness.timers import Timers
from py13k_builder.ingame.harness.unseen import UnseenWindow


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
    reporter = FrameReporter(settings["timeout"], settings["hang_file"], settings["output_file"])
    fix_warnings()
    fix_log_records(settings["start"])
    if "probes" in settings:
        Probes(**settings["probes"]).install()
    feed: Feed = Autoplay(settings["seed"], reporter.give_up)
    timeline = Timeline(ReplayFeed(settings["frames"], feed) if settings["frames"] else feed)
    watch_icon(settings["icon_file"])
    watch_frames(lambda picture: reporter.see(picture, timeline.now), timeline.next_frame)
    window = UnseenWindow(tuple(settings["desktop"]), tuple(settings["largest"]))
    window.install()
    return timeline, Devices(window.resize)
