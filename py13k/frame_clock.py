"""The length of each frame, as the screen shows it."""

import pygame

# Vsync sets the pace. A limit below the screen's rate would fight it, and show some frames twice. This one only keeps a
# window that has no vsync, or is hidden, from spinning.
FASTEST_FRAME_RATE = 250
JITTER = 0.004  # a frame that differs from the last by less than this was shown for just as long
SMOOTHING = 0.1


class FrameClock:
    def __init__(self) -> None:
        self.clock = pygame.time.Clock()
        self.seconds = 0.0

    def tick(self) -> float:
        """Call it once in each frame. It gives the seconds that the game should move on by.

        pygame counts whole milliseconds, and the system wakes a game a little early or late, so a steady 144 Hz reads
        as 6, 7 or 8. That is averaged away. A missed refresh or a stall counts at once, and in full.
        """
        measured = self.clock.tick(FASTEST_FRAME_RATE) / 1000
        change = measured - self.seconds
        self.seconds = self.seconds + change * SMOOTHING if abs(change) < JITTER else measured
        return self.seconds
