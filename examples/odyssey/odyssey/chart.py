"""The map: the land, the light of the hour, and whoever stands there."""

from math import cos, sin, tau

import pygame

from . import art
from .art import label, screen, stamp
from .ground import CORNERS, FRAME_MILLISECONDS, FRAMES, paint
from .layout import MAP_HEIGHT, MAP_WIDTH, TILE
from .rules import CITY, DAY, GOALS, LAST_CHAPTER, SIREN, SOUTH, THE_END, TICK_MILLISECONDS, Hero, Region
from .session import ZOOMS, Session

STRIDE_MILLISECONDS = 150
MIDNIGHT = 180
MOONLIGHT = (96, 0), (116, 0.2), (190, 0.3)  # red, green and blue: how much is left, and how early each fades
LAMPLIGHT = (120, 120, 180), (176, 156, 180), (255, 220, 180)  # rings, from the outside in
CHUNK = 4  # so many cells each way are painted at once, and kept until the fog there lifts
CHUNKS_KEPT = 300  # more than the map can show
LABEL_DISTANCE = 20
EDGE = 18  # a pointer stays this far inside the map


def chunk_of(place: complex) -> complex:
    return (place.real // CHUNK + place.imag // CHUNK * SOUTH) * CHUNK


class Chart:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.world = session.world
        self.scale = 1.0
        self.chunks: dict[complex, dict[tuple[int, int], pygame.Surface]] = {}  # by corner, then frame and size
        self.known: set[complex] = set()  # what had been seen when they were painted
        self.cities: list[Region] = []
        self.figures: dict[int, complex] = {}  # where each is drawn, on its way to where it is

    def pixel(self, place: complex) -> tuple[float, float]:
        """Each term is in whole pixels, so that what stands on the land never slides over it."""
        at, camera = place * TILE * self.scale, self.session.camera * TILE * self.scale
        return at.real // 1 - camera.real // 1 + MAP_WIDTH / 2, at.imag // 1 - camera.imag // 1 + MAP_HEIGHT / 2

    def draw(self, hero: Hero, now: int, milliseconds: int) -> None:
        self.scale = ZOOMS[self.session.zoom]
        self.draw_land(now // FRAME_MILLISECONDS % FRAMES)
        self.draw_light()
        for city in self.cities:
            if self.scale >= 1 and abs(city.place - self.session.camera) < LABEL_DISTANCE:
                label(city.title(), *self.pixel(city.place + SOUTH * 0.6))
        self.draw_plans(hero, sin(now / 200) * 2)
        self.draw_figures(now, milliseconds)

    def draw_land(self, frame: int) -> None:
        for place in self.session.seen - self.known:
            self.known.add(place)
            for corner in CORNERS:
                self.chunks.pop(chunk_of(place - corner), None)
            if self.world.places[place].site == CITY:
                self.cities.append(self.world.places[place])
        while len(self.chunks) > CHUNKS_KEPT:
            del self.chunks[next(iter(self.chunks))]  # the oldest
        first = chunk_of(self.session.camera - (MAP_WIDTH + MAP_HEIGHT * SOUTH) / 2 / TILE / self.scale)
        size = int(CHUNK * TILE * self.scale)
        for x in range(MAP_WIDTH // size + 2):
            for y in range(MAP_HEIGHT // size + 2):
                corner = first + (x + y * SOUTH) * CHUNK
                pictures = self.chunks.setdefault(corner, {})
                if (frame, size) not in pictures:
                    pictures[frame, size] = self.paint_chunk(corner, frame)
                screen.blit(pictures[frame, size], self.pixel(corner))

    def paint_chunk(self, corner: complex, frame: int) -> pygame.Surface:
        chunk = pygame.Surface((CHUNK * TILE, CHUNK * TILE))
        for x in range(CHUNK):
            for y in range(CHUNK):
                chunk.blit(paint(self.world, self.known, corner + x + y * SOUTH, frame), (x * TILE, y * TILE))
        resize = pygame.transform.smoothscale_by if self.scale < 1 else pygame.transform.scale_by
        return resize(chunk, self.scale)

    def draw_light(self) -> None:
        depth = cos((self.world.clock - MIDNIGHT) / DAY * tau)
        colour = [int(255 - (255 - left) * max(0, min((depth - 0.5 + early) * 2, 1))) for left, early in MOONLIGHT]
        light = pygame.Surface((MAP_WIDTH, MAP_HEIGHT))
        light.fill(colour)
        lamps = [*map(self.pixel, [city.place for city in self.cities] + [*self.figures.values()])]
        for ring, shade in enumerate(LAMPLIGHT):
            for lamp in lamps:
                pygame.draw.circle(light, [*map(max, shade, colour)], lamp, (28 - ring * 6) * self.scale)
        screen.blit(light, (0, 0), None, pygame.BLEND_MULT)

    def draw_plans(self, hero: Hero, bob: float) -> None:
        regions = self.world.regions
        stamp(art.CURSOR, *self.pixel(self.session.pointed()), self.scale)
        for number in hero.route:
            stamp(art.FOOTPRINT, *self.pixel(regions[number].place))
        if hero.errand:
            self.point(art.LETTER, regions[hero.errand].place - SOUTH * 0.7, bob)
        if hero.chapter < THE_END:
            self.point(art.BEFORE_FOES + SIREN + hero.chapter, GOALS[hero.chapter], bob)
        else:
            stamp(art.OAR_IN_LEAF, *self.pixel(GOALS[LAST_CHAPTER] - SOUTH), self.scale * 2)

    def draw_figures(self, now: int, milliseconds: int) -> None:
        scale, figures = max(self.scale, 1), {}
        for hero in self.session.others + self.session.party:
            region = self.world.regions[hero.place]
            place = region.place
            if region.site and not hero.route:  # beside it, and not in front
                place += 0.7 if hero.id % 2 else -0.7
            way = place - self.figures.get(hero.id, place)
            # A region in each tick, and faster for one who has fallen behind.
            stride = milliseconds / TICK_MILLISECONDS * max(abs(way), 1)
            figures[hero.id] = place - way + way / abs(way) * stride if abs(way) > stride else place
            x, y = self.pixel(figures[hero.id] - SOUTH / 4)
            stamp(art.likeness(hero) + (now // STRIDE_MILLISECONDS % 2 if way else 0), x, y, scale, way.real < 0)
            if hero is not self.session.hero:
                label(hero.name, x, y - 6 * scale - 9, art.GOLD)
        self.figures = figures

    def point(self, number: int, place: complex, bob: float) -> None:
        """Shows a place to make for, or which way it lies."""
        x, y = self.pixel(place)
        x, y = x - MAP_WIDTH / 2, y - MAP_HEIGHT / 2
        beyond = max(abs(x) / (MAP_WIDTH / 2 - EDGE), abs(y) / (MAP_HEIGHT / 2 - EDGE), 1)
        x, y = x / beyond + MAP_WIDTH / 2, y / beyond + MAP_HEIGHT / 2
        scale = max(self.scale, 1) if beyond == 1 else 1
        stamp(number, x, y, scale)
        stamp(art.POINTER, x, y - 6 * scale - 4 + bob)
