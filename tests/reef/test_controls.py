"""The main loop, fed with events."""

from unittest.mock import Mock

import pygame
import pytest

from examples.reef.game import __main__ as loop


def key(kind, name, scancode=None):
    scancode = getattr(pygame, f"KSCAN_{(scancode or name).upper()}")
    return pygame.event.Event(kind, key=getattr(pygame, f"K_{name}"), scancode=scancode)


@pytest.fixture
def play(context, dive, monkeypatch):
    """`play(frames)` runs the game on `dive`, with a list of events for each frame, and draws nothing."""
    monkeypatch.setattr(loop, "Dive", lambda seed: dive)
    for name in "open_high_dpi_window", "View", "Sounds", "draw_hud":
        monkeypatch.setattr(loop, name, Mock())

    def run(frames):
        monkeypatch.setattr(pygame.event, "get", iter(frames).__next__)
        loop.main()

    return run


@pytest.mark.parametrize("leave", [key(pygame.KEYDOWN, "ESCAPE"), pygame.event.Event(pygame.QUIT)])
def test_enter_starts_w_swims_by_its_place_on_the_keyboard_and_the_cursor_steers(play, dive, monkeypatch, leave):
    width = pygame.display.get_window_size()[0]
    frames = [
        [],
        [key(pygame.KEYDOWN, "RETURN"), key(pygame.KEYUP, "RETURN")],
        [key(pygame.KEYDOWN, "z", "w"), pygame.event.Event(pygame.MOUSEMOTION, pos=(width * 3 // 4, 0))],
        [],
        [key(pygame.KEYUP, "z", "w")],
        [leave],
    ]
    dive.air, steps = 0, []
    monkeypatch.setattr(dive, "advance", lambda seconds, *controls: steps.append((dive.air, *controls)))
    play(frames)
    assert steps == [(0, 0, 0, 0), (1, 0, 0, 0), (1, 0.5, 1, 1), (1, 0.5, 1, 1), (1, 0.5, 1, 0)]


def test_p_or_losing_the_focus_pauses_and_p_or_enter_goes_on(play, dive, monkeypatch):
    tap, away = [key(pygame.KEYDOWN, "p"), key(pygame.KEYUP, "p")], [pygame.event.Event(pygame.WINDOWFOCUSLOST)]
    pauses = []
    monkeypatch.setattr(dive, "advance", lambda *_: pauses.append(dive.paused))
    play([tap, [], tap, away, away, [key(pygame.KEYDOWN, "RETURN")], [pygame.event.Event(pygame.QUIT)]])
    assert pauses == [True, True, False, True, True, False]


@pytest.mark.parametrize(("pearls", "stored"), [(3, "\n4\n7"), (7, "\n4\n7\n8")])
def test_a_stored_best_opens_and_a_better_one_is_saved_as_the_pearl_is_taken(play, dive, home, pearls, stored):
    (scores := home / ".reef-scores.1").write_text("\n4\n7")
    dive.pearls, dive.diver.place = pearls, dive.seabed.pearls[min(dive.seabed.pearls)] + 0.5
    with pytest.raises(StopIteration):  # as if it crashed
        play([[], [], []])
    assert (dive.pearls, dive.best, scores.read_text()) == (pearls + 1, max(pearls + 1, 7), stored)
