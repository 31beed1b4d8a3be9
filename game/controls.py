"""What the player is asking for."""

from dataclasses import dataclass

import pygame


@dataclass
class Controls:
    """The cursor runs from -1 to 1, left to right and bottom to top. `aspect` is the window's width over its height."""

    cursor: tuple[float, float] = (0, 0)
    aspect: float = 16 / 9
    thrust: int = 0
    roll: int = 0
    firing: bool = False


def read_controls(held: set[int], clicked: bool) -> Controls:
    """`held` has scancodes, which name a key by its place, so that W, A, S and D work on any layout."""
    width, height = pygame.display.get_window_size()
    x, y = pygame.mouse.get_pos()
    return Controls(
        # While a button is held, the cursor is reported even outside the window.
        (pygame.math.clamp(2 * x / width - 1, -1, 1), pygame.math.clamp(1 - 2 * y / height, -1, 1)),
        width / height,
        (pygame.KSCAN_W in held) - (pygame.KSCAN_S in held),
        (pygame.KSCAN_D in held) - (pygame.KSCAN_A in held),
        clicked or pygame.mouse.get_pressed()[0],
    )


def centre_cursor() -> None:
    """So that a game begins in straight flight."""
    width, height = pygame.display.get_window_size()
    pygame.mouse.set_pos(width // 2, height // 2)
