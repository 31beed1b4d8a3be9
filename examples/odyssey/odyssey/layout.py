"""Where things are on the screen, in its own pixels. The system scales it to the window."""

import pygame

WIDTH, HEIGHT = 480, 270
TILE = 12
MAP_WIDTH, MAP_HEIGHT = 360, 204
MIDDLE = MAP_WIDTH // 2
MAP = pygame.Rect(0, 0, MAP_WIDTH, MAP_HEIGHT)

# The panel on the right.
MARGIN = MAP_WIDTH + 8
PORTRAITS, PORTRAIT = MARGIN - 2, 28  # where their row starts, and the size of each
BUTTONS, ROW = 168, 14
