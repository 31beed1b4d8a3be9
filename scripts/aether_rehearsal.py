"""Have the scripted pilot play Aether's rules by mouse and keyboard, and write that play down as a replay.

The pilot wins until a capital ship is sunk, and then flies into asteroids, so that the play has an end.

python -m scripts.aether_rehearsal tests/replays/aether.replay
"""

import os
import random
import sys
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from unittest.mock import patch

import pygame

from game.controls import Controls
from game.events import DESTROYED
from game.fleet import ASTEROIDS, DREADNOUGHT, Kind
from game.session import Session
from py13k.frame_clock import FASTEST_FRAME_RATE
from py13k_builder.ingame.harness.devices import Devices
from py13k_builder.tools.verify.format import Replay, replay_bytes
from py13k_builder.tools.verify.playback import BUILT_IN
from scripts.aether_pilot import Pilot

TITLE_SECONDS, LINGER_SECONDS, LONGEST = 1.5, 4, 300
KEYS = {"enter": "RETURN", "escape": "ESCAPE", "shift": "LSHIFT"}

Action = list[Any]


@dataclass(frozen=True)
class Loss:
    """Something that was destroyed in view: in which frame, and how far from the camera."""

    frame: int
    kind: Kind
    distance: float


@dataclass
class Rehearsal:
    size: tuple[int, int]
    milliseconds: int  # for each frame
    seed: int
    frames: list[list[Any]] = field(default_factory=list)
    losses: list[Loss] = field(default_factory=list)
    score: int = 0
    held: set[str] = field(default_factory=set)

    def play(self) -> Replay:
        os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")
        pygame.display.init()
        random.seed(self.seed)
        self.session, self.devices = Session(), Devices(lambda width, height: None)
        pilot = Pilot(aspect=self.size[0] / self.size[1], reaction=max(100 // self.milliseconds, 1))
        with patch("pygame.display.get_window_size", lambda: self.size), patch("game.session.save_best"):
            self.frames += [[0, 0, ["size", *self.size]]], []  # the title is drawn once before the loop begins
            list(self.session.advance(1000 // FASTEST_FRAME_RATE / 1000))  # a first frame takes the least that it can
            self.wait(TITLE_SECONDS)
            self.tap("enter")
            world = self.session.world
            while not any(loss.kind is DREADNOUGHT for loss in self.losses) and self.goes_on():
                self.frame(self.ask_for(pilot.controls(world)))
            self.wait(LINGER_SECONDS, -1)
            for key in "p", "m", "m", "p", "3":
                self.tap(key)
            while self.goes_on():
                rocks = [ship for ship in world.ships if ship.kind is ASTEROIDS[-1]]
                rock = min(rocks, key=lambda ship: ship.position.distance_to(world.player.position))
                self.frame(self.ask_for(pilot.ram(world, rock)))
            self.score = world.score
            self.wait(LINGER_SECONDS)
            self.tap("enter")
            self.wait(TITLE_SECONDS)
            self.tap("escape")
        return replace(BUILT_IN, seed=self.seed, frames=tuple(self.frames))

    def goes_on(self) -> bool:
        return self.session.world.playing() and self.session.world.time < LONGEST

    def wait(self, seconds: float, thrust: int = 0) -> None:
        for _ in range(round(seconds * 1000 / self.milliseconds)):
            self.frame(self.ask_for(Controls(thrust=thrust, weapon=self.session.devices.weapon)))

    def tap(self, name: str) -> None:
        self.frame([key("down", name), key("up", name)])

    def ask_for(self, controls: Controls) -> list[Action]:
        """What the hands do to give these controls."""
        (width, height), (x, y) = self.size, controls.cursor
        place = round((x + 1) / 2 * width), round((1 - y) / 2 * height)
        wishes = {"w": controls.thrust > 0, "s": controls.thrust < 0, "shift": controls.boosting}
        wishes |= {"button": controls.firing, str(controls.weapon + 1): True}
        wanted = {name for name, wish in wishes.items() if wish}
        actions: list[Action] = [["move", *place, 0, 0]]
        for name in sorted(wanted ^ self.held):
            if name == "button":
                actions.append(["press" if name in wanted else "release", 1, *place])
            else:
                actions.append(key("down" if name in wanted else "up", name))
        self.held = wanted
        return actions

    def frame(self, actions: list[Action]) -> None:
        """The game's own loop, without the drawing."""
        session = self.session
        self.frames.append([[0, self.milliseconds, *actions]])
        for event in self.devices.perform(actions):
            session.press(session.devices.notice(event))
        eye = session.world.eye
        for events in session.advance(self.milliseconds / 1000):
            for what, ship, point in events:
                if what == DESTROYED:
                    x, y, z = eye.to_local(point)
                    in_view = max(abs(x), abs(y)) < -z / 2
                    self.losses.append(Loss(len(self.frames), ship.kind, -z if in_view else float("inf")))


def key(way: str, name: str) -> Action:
    name = KEYS.get(name, name)
    return [way, getattr(pygame, f"K_{name}"), getattr(pygame, f"KSCAN_{name.upper()}"), 0, ""]


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(replay_bytes(Rehearsal((480, 270), 200, 1).play()))
