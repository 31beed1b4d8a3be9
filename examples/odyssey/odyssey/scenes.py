"""The three scenes that are seen from the side, in the map's place: the title, an encounter and the ending."""

from math import pi, sin

import pygame

from . import art
from .art import CLAY, CREAM, GOLD, STONE, bar, label, screen, stamp
from .ground import FRAME_MILLISECONDS, FRAMES, SCENERY
from .layout import MAP, MAP_HEIGHT, MAP_WIDTH, MIDDLE
from .rules import (
    BLOW,
    CALLINGS,
    DAY,
    FOE_HEALTH,
    FOES,
    MEADOW,
    NIGHT,
    OCEAN,
    SHORE,
    SIREN,
    STRENGTHS,
    THE_END,
    Hero,
    World,
)
from .session import Session

HORIZON, FLOOR = 130, 184
SCALE = 4  # of the foreground
DAYLIGHT = "#3498b4", "#60b0c0", "#94c8c8", "#ccdcd0"  # bands of sky, from the top
MOONLIGHT = "#2a2038", "#28345c", "#24588c", "#3498b4"
STORM = "#2a2038", "#605470", "#905c3c", "#d4543c"
SUNSET = "#605470", "#d4543c", "#f0a878", "#fccc48"
GROUNDS = "#24588c", "#3498b4", "#ecd098", "#94b848", "#609848", "#ccac58", "#ccac58"  # for each biome
SHADE, GLOOM = "#d8d0e0", "#90a0d0"  # these multiply
TALENTS = "Hard to kill", "Deadly with a bow", "Heals with a song"
LUNGE_MILLISECONDS = 160
GROWING_MILLISECONDS, BOUGHS = 150, 36
GOLDEN_ANGLE = 1.528  # in right angles


def draw_stage(sky: tuple[str, ...], biome: int, now: int) -> None:
    for band, colour in enumerate(sky):
        screen.fill(colour, (0, HORIZON - HORIZON * 0.55**band, MAP_WIDTH, MAP_HEIGHT))
    if sky is not STORM:
        pygame.draw.circle(screen, CREAM, (220, HORIZON - 14 if sky is SUNSET else 30), 14)
    for index in range(5):
        if sky is not STORM:
            stamp(art.CLOUD, (index * 137 + now / (99 + index * 30)) % 420 - 30, 76 + index * 7, 2)
        stamp(art.RANGE, 340 - index**2 * 5 if biome == OCEAN else index * 137 % MAP_WIDTH, HORIZON - 24 + index, 2)
    screen.fill(GROUNDS[biome], (0, HORIZON, MAP_WIDTH, MAP_HEIGHT))
    for index in range(35):
        number = SCENERY[biome][index % 7]
        if number == art.WAVES:
            number += (index + now // FRAME_MILLISECONDS) % FRAMES
        if number:
            stamp(number, index * 83 % MAP_WIDTH, HORIZON - 8 * (biome > OCEAN) + index * 0.7 + 2, 2)
    for index in range(60):
        if sky is STORM:  # rain
            screen.fill(STONE, (index * 137 % MAP_WIDTH, (index**3 + now / 3) % MAP_HEIGHT, 1, 8))
        screen.fill(SHADE, (index * 137 % MAP_WIDTH, HORIZON + 14 + index, 6, 2), pygame.BLEND_MULT)
    if sky is STORM or sky is MOONLIGHT:
        screen.fill(GLOOM, MAP, pygame.BLEND_MULT)


def stand(number: int, x: float, lift: float = 0) -> None:
    """A figure in the foreground, with its shadow."""
    size = art.tile(number, SCALE).get_width()
    screen.fill(SHADE, (x - size * 0.4, FLOOR - 6, size * 0.8, 8), pygame.BLEND_MULT)
    stamp(number, x, FLOOR - size / 2 - lift, SCALE)


def draw_title(session: Session, now: int) -> None:
    draw_stage(SUNSET, OCEAN, now)
    stamp(art.GALLEY, 44, HORIZON - 8 + sin(now / 400) * 2, 2)
    label("ODYSSEY", MIDDLE, 12, GOLD, 6)
    if session.needs_password:
        label("Password for " + session.account if session.account else "Account, old or new", MIDDLE, 150, GOLD)
        label("*" * len(session.typed) if session.account else session.typed, MIDDLE, 164, CREAM, 2)
    else:
        screen.fill(CREAM, (0, 160 + sin(now / 600) * 3, MAP_WIDTH, MAP_HEIGHT))
        screen.fill(GROUNDS[SHORE], (0, 166, MAP_WIDTH, MAP_HEIGHT))
        for calling, title in enumerate(CALLINGS):
            x = MIDDLE - 70 + calling * 70
            if calling == session.calling:
                stamp(art.POINTER, x, 128, 2)
                label(session.name(), x, 102, CREAM, 2)
                label(TALENTS[calling], x, 193, GOLD)
            stand(art.HEROES + calling * 2 + (now // 200 % 2 if calling == session.calling else 0), x)
            label(title, x, 183)


def draw_encounter(world: World, hero: Hero, now: int, since_news: int) -> None:
    is_great = hero.foe >= SIREN
    sky = STORM if is_great else MOONLIGHT if world.clock % DAY in NIGHT else DAYLIGHT
    draw_stage(sky, world.regions[hero.place].biome, now)
    # A blow is a lunge, and then the foe's in return.
    lunge = sin(min(since_news / LUNGE_MILLISECONDS, 2) * pi) * 60 if hero.foe_wounds and hero.foe else 0
    stand(art.likeness(hero) + now // 400 % 2, MIDDLE - 70 + max(lunge, 0))
    if hero.foe:
        number = art.GREAT_FOES + hero.foe - SIREN if is_great else art.BEFORE_FOES + hero.foe
        x = MIDDLE + 70 + (min(lunge, 0) if hero.log[-1][0] == BLOW else sin(now / 20) * hero.threat * 2)
        stand(number, x, now // 400 % 2 * 2)
        if hero.threat:
            label("Parry!" if hero.level < 3 else "!", MIDDLE, 50, GOLD, 3)
        label(hero.name, MIDDLE - 70, 185)
        label(FOES[hero.foe], MIDDLE + 70, 185)
        bar(MIDDLE - 122, 197, 1 - hero.wounds / hero.vigour(), CLAY)
        bar(MIDDLE + 18, 197, 1 - hero.foe_wounds / STRENGTHS[hero.foe] / FOE_HEALTH, CLAY)
    else:
        stand(art.BEFORE_STRANGERS + hero.stranger, MIDDLE + 70)


def draw_ending(hero: Hero, now: int, since_news: int) -> None:
    """The girl asks her question. Once the oar is planted it puts out leaves, and then it blossoms."""
    draw_stage(SUNSET, MEADOW, now)
    growth = 0
    if hero.chapter == THE_END:
        growth = since_news // GROWING_MILLISECONDS
        stand(art.TRUNK, MIDDLE)
    for index in range(min(growth, BOUGHS))[::-1]:
        bough = index**0.5 * 1j ** (index * GOLDEN_ANGLE)
        stamp(art.FOLIAGE, MIDDLE + bough.real * 11 + sin(index + now / 600) * 2, 84 + bough.imag * 5, 3)
    stand(art.likeness(hero), MIDDLE - 70)
    stand(art.GIRL, MIDDLE + 70, abs(sin(now / 200)) * 6 if growth else 0)
    for index in range(60):
        stamp(art.BARLEY, index * 137 % MAP_WIDTH + sin(index + now / 400) * 2, 182 + index // 3, 3)
    if growth > BOUGHS:
        for index in range(60):
            x, y = index**3 + now / 30, index * 17 + now / 50 + sin(index + now / 400) * 6
            screen.fill(CREAM, (x % MAP_WIDTH, y % MAP_HEIGHT, 2, 2))
        label("THE END", MIDDLE, 6, GOLD, 2)
        label(f"{hero.name} walked {len(hero.trail):d} leagues, and slept without a dream.", MIDDLE, 26)
