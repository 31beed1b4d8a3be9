"""Draws the world, and never changes it."""

from math import sin
from pathlib import Path

import pygame

from level import COIN, HERO, HERO_LEAPING, SHEET_COLUMNS, SLIME, TILE, Thing
from world import HURT_TIME, JUMPED, World

SIZE = WIDTH, HEIGHT = 320, 180
FONT_SIZE = 8  # the font is crisp at any multiple of this
SKY, HORIZON, WATER = "#443399", "#ff9988", "#4488cc"
CREAM, GOLD, RUST, OUTLINE = "#ffeedd", "#ffdd55", "#cc4433", "#332244"
SKY_BAND, SKY_HEIGHT = 6, 120
SUN, SUN_RADIUS = (265, 85), 24
CAMERA_EASE, LOOK_AHEAD, HEADROOM = 0.1, 16, 72
SHAKE, SHAKE_TIME = 4, 10
RUN_FRAMES, STEPS_A_FRAME = 3, 5
SPARKS, SPARK_TIME, DUST_TIME = 8, 20, 12
FIREWORK_EVERY, FIREFLIES = 8, 20
WATER_DEPTH = 12

# From far to near: a colour, how fast it scrolls, its y in the window, and the height and width of its bumps.
RIDGES = (
    ("#ffccaa", 0.1, 115, -14, 14),  # clouds, since a negative height makes the bumps round
    ("#bb6699", 0.2, 68, 24, 40),  # mountains
    ("#885599", 0.3, 110, 12, 4),  # forests
    ("#554488", 0.5, 120, 16, 6),
)


class Scene:
    def __init__(self, assets: Path) -> None:
        # SCALED enlarges the pixels as far as the desktop, or a resized window, allows.
        self.window = pygame.display.set_mode(SIZE, pygame.SCALED | pygame.RESIZABLE)
        self.layer = pygame.Surface(SIZE, pygame.SRCALPHA)
        self.sheet = pygame.image.load(assets / "sprites.png").convert_alpha()
        self.font = pygame.font.Font(assets / "burrow.ttf", FONT_SIZE)
        self.bursts: list[tuple[float, float, int]] = []  # where each is, and the steps that it has left
        self.x: float = 0  # the camera's top left corner
        self.y: float = 0
        self.time = 0

    def step(self, world: World, events: list[int]) -> None:
        """Moves what is only for show: the camera and the sparks."""
        hero = world.hero
        self.time += 1
        x = min(max(0, hero.x + hero.dx * LOOK_AHEAD - WIDTH / 2), world.right + TILE - WIDTH)
        y = min(hero.y - HEADROOM, world.bottom + TILE - HEIGHT)
        self.x += (x - self.x) * CAMERA_EASE
        self.y += (y - self.y) * CAMERA_EASE
        if world.hurt_time > HURT_TIME - SHAKE_TIME:
            self.x += sin(self.time * 2) * SHAKE
        self.bursts = [(x, y, left - 1) for x, y, left in self.bursts if left]
        self.bursts += [(hero.x, hero.y, DUST_TIME if event == JUMPED else SPARK_TIME) for event in events]
        if world.is_won and self.time % FIREWORK_EVERY == 0:
            self.bursts += [(hero.x + sin(self.time) * 50, hero.y + sin(self.time * 2.3) * 12 - 40, SPARK_TIME)]

    def draw(self, world: World) -> None:
        for y in range(0, HEIGHT, SKY_BAND):
            self.window.fill(pygame.Color(SKY).lerp(HORIZON, min(y / SKY_HEIGHT, 1)), (0, y, WIDTH, HEIGHT))
        pygame.draw.circle(self.window, CREAM, SUN, SUN_RADIUS)
        climb = world.bottom + TILE - HEIGHT - self.y  # of the camera, from its lowest
        for colour, speed, y, height, width in RIDGES:
            self.draw_ridge(colour, self.x * speed, y + climb * speed, height, width)

        for thing in world.things:
            if thing is not world.hero and -TILE < thing.x - self.x < WIDTH:
                self.draw_thing(thing, thing.tile)
        self.outline()
        if not world.is_won:  # or else indoors
            self.draw_thing(world.hero, self.pose(world.hero))
        self.outline()

        for colour, depth in (CREAM, WATER_DEPTH + 1), (WATER, WATER_DEPTH):
            self.draw_ridge(colour, self.x + self.time / 4, HEIGHT - depth + climb, 2, 6)
        self.draw_sparks()
        self.draw_fireflies()

    def draw_ridge(self, colour: str, scroll: float, y: float, height: int, width: int) -> None:
        """Small bumps on large ones, filled to the bottom of the window."""
        ink = pygame.Color(colour)
        for x in range(WIDTH):
            along = (x + int(scroll)) / width
            top = y + height * (abs(sin(along)) + abs(sin(along * 0.3)) + abs(sin(along * 2.3)) * 0.3)
            self.window.fill(ink, (x, top, 1, HEIGHT))

    def pose(self, hero: Thing) -> int:
        if hero.dy:
            return HERO_LEAPING
        if abs(hero.dx) > 0.5:
            return HERO_LEAPING + self.time // STEPS_A_FRAME % RUN_FRAMES
        return HERO

    def draw_thing(self, thing: Thing, tile: int) -> None:
        """Whatever moves fast is stretched, a slime wobbles, and a coin spins."""
        stretch = int(abs(thing.dy) / 2)
        if tile == SLIME:
            stretch = int(sin(self.time / 6) * 3)
        width, height = TILE - stretch, TILE + stretch
        if tile == COIN:
            width = int(abs(sin(self.time / 12 + thing.x)) * 6) * 2 + 6
        row, column = divmod(tile - 1, SHEET_COLUMNS)
        sprite = self.sheet.subsurface(column * TILE, row * TILE, TILE, TILE)
        sprite = pygame.transform.scale(pygame.transform.flip(sprite, thing.facing < 0, False), (width, height))
        self.layer.blit(sprite, ((thing.x - self.x + (TILE - width) // 2) // 1, (thing.y - self.y - stretch) // 1))

    def draw_sparks(self) -> None:
        for x, y, left in self.bursts:
            for spark in range(SPARKS):
                offset = pygame.Vector2(SPARK_TIME - left, 0).rotate(spark * (360 // SPARKS))
                centre = x - self.x + TILE / 2, y - self.y + TILE / 2
                pygame.draw.circle(self.window, GOLD if spark % 2 else CREAM, offset + centre, left / 7)

    def draw_fireflies(self) -> None:
        for firefly in range(FIREFLIES):
            x = firefly * 99 + sin(self.time / 50 + firefly) * 20
            y = firefly * 6 + sin(self.time / 30 + firefly) * 6 + 80
            self.window.fill(GOLD, ((x - self.x) % WIDTH, y - self.y, 1, 1))

    def write(self, text: str, y: int, scale: int = 1, colour: str = CREAM) -> None:
        """Centred, on the layer. `outline` shows it."""
        words = pygame.transform.scale_by(self.font.render(text, False, colour), scale)
        self.layer.blit(words, ((WIDTH - words.get_width()) / 2, y))

    def outline(self) -> None:
        """Moves the layer to the window, with a dark line around all that is on it. No sprite needs its own."""
        shade = self.layer.copy()
        shade.fill(OUTLINE, None, pygame.BLEND_RGB_MIN)
        for offset in (-1, 0), (1, 0), (0, -1), (0, 1):
            self.window.blit(shade, offset)
        self.window.blit(self.layer, (0, 0))
        self.layer.fill(0)
