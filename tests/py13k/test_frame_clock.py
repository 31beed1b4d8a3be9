"""Frame pacing, on a simulated screen and clock."""

import math
import random

import numpy as np
import pygame
import pytest

from py13k.frame_clock import FrameClock


class Machine:
    """Times are in milliseconds. A flip waits for the next refresh, and the game wakes up to a millisecond after it."""

    def __init__(self, refresh_rate):
        self.refresh = 1000 / refresh_rate
        self.now = self.last_tick = 0
        self.chance = random.Random(1)

    def tick(self, limit):
        """As pygame's: it counts whole milliseconds, and sleeps for what is left of a frame."""
        self.now += max(1000 // limit - (int(self.now) - self.last_tick), 0)
        passed, self.last_tick = int(self.now) - self.last_tick, int(self.now)
        return passed

    def play(self, tick, works):
        """For each frame, the refreshes since the last was shown, and how many the game moved on by."""
        shown, moved = [], []
        for work in works:
            moved.append(tick() * 1000 / self.refresh)
            shown.append(math.ceil((self.now + work) / self.refresh))
            self.now = shown[-1] * self.refresh + self.chance.random()
        return np.diff(shown, prepend=0), np.array(moved)


def paced(monkeypatch, refresh_rate, works):
    machine = Machine(refresh_rate)
    monkeypatch.setattr(pygame.time, "Clock", lambda: machine)
    return machine.play(FrameClock().tick, works)


@pytest.mark.parametrize("refresh_rate", [59.94, 60, 75, 120, 144, 165, 240])
def test_every_refresh_shows_a_new_frame_and_the_game_moves_evenly(monkeypatch, refresh_rate):
    shown, moved = (each[50:] for each in paced(monkeypatch, refresh_rate, [1] * 1000))
    assert set(shown) == {1}
    assert abs(moved - 1).max() < 0.06
    assert moved.sum() == pytest.approx(shown.sum(), rel=0.001)


def test_a_limit_of_120_would_skip_refreshes_at_144_hz_and_move_unevenly():
    machine = Machine(144)
    shown, moved = machine.play(lambda: machine.tick(120) / 1000, [1] * 1000)
    assert (shown > 1).mean() > 0.1 and abs(moved - shown).max() > 0.5


def test_a_stall_counts_at_once_and_does_not_hurry_the_frames_after_it(monkeypatch):
    shown, moved = paced(monkeypatch, 60, [1] * 50 + [500] + [1] * 50)
    assert moved[51] == pytest.approx(shown[50], abs=0.1)
    assert abs(moved[52:] - 1).max() < 0.1


def test_with_no_vsync_it_does_not_spin_and_keeps_time(monkeypatch):
    shown, moved = paced(monkeypatch, 1e6, [0.1] * 500)
    assert shown.mean() > 3500
    assert moved.sum() == pytest.approx(shown.sum(), rel=0.01)
