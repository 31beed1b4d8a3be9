import os

import pygame
import pytest

from py13k import high_dpi


@pytest.mark.parametrize(
    ("screens", "size"),
    [
        ([(1366, 768)], (1280, 720)),
        ([(1920, 1080)], (1280, 720)),
        ([(3840, 2160)], (2560, 1440)),
        ([(1440, 2560)], (1280, 720)),
        ([(3840, 2160), (1920, 1080)], (1280, 720)),
    ],
)
def test_the_window_grows_with_a_dense_screen_and_still_fits_on_each(monkeypatch, screens, size):
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: screens)
    monkeypatch.setattr(high_dpi, "open_window", lambda title, size: size)
    assert high_dpi.open_high_dpi_window("a", (1280, 720)) == size


@pytest.mark.parametrize(
    ("players", "used"), [({}, "permonitorv2"), ({"SDL_WINDOWS_DPI_AWARENESS": "unaware"}, "unaware")]
)
def test_sdl_is_told_before_it_starts_not_to_stretch_unless_the_player_says(monkeypatch, players, used):
    told = []
    monkeypatch.setattr(os, "environ", dict(players))
    monkeypatch.setattr(pygame.display, "init", lambda: told.append(os.environ["SDL_WINDOWS_DPI_AWARENESS"]))
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(800, 600)])
    monkeypatch.setattr(high_dpi, "open_window", lambda title, size: size)
    high_dpi.open_high_dpi_window("a", (8, 8))
    assert told == [used]
