"""Beside and below the map: the party, the hero's panel and the log."""

from collections.abc import Sequence
from textwrap import wrap

import pygame

from . import art
from .art import CLAY, CREAM, GOLD, INK, LEAF, SLATE, STONE, bar, label, screen, stamp, write
from .layout import BUTTONS, HEIGHT, MAP_HEIGHT, MAP_WIDTH, MARGIN, PORTRAIT, PORTRAITS, ROW, TILE, WIDTH
from .rules import CALLINGS, CITY, DAY, GOODS, PARTY, PLAIN, Hero
from .session import Session

LOG_COLUMNS, LOG_ROWS, LINE = 78, 5, 10
TONES = CREAM, GOLD, STONE, "#f0a878", LEAF
BIOMES = "", "", "Shore", "Meadow", "Forest", "Hills", "Mountains"
WELCOME = "Type a name if you like, pick a calling with the arrows, and press Enter."
TASKS = "Find the Siren", "Find the Cyclops", "Find the god", "Find the barley", ""
HELP = (
    "Click to walk",
    "Arrows to scroll",
    "Wheel to zoom",
    "1 to 7 to choose",
    "Tab for another hero",
    "F1 for silence",
)


def draw_panels(session: Session) -> None:
    screen.fill(INK, (MAP_WIDTH, 0, WIDTH, HEIGHT))
    screen.fill(INK, (0, MAP_HEIGHT, WIDTH, HEIGHT))
    screen.fill(CLAY, (MAP_WIDTH, 0, 1, HEIGHT))
    for x in range(0, MAP_WIDTH, TILE):
        screen.blit(art.tile(art.FRIEZE), (x, MAP_HEIGHT))
    for slot in range(PARTY):
        x = PORTRAITS + slot * PORTRAIT
        screen.fill(CLAY if slot == session.slot else SLATE, (x, 2, PORTRAIT - 2, PORTRAIT - 2))
        if slot == len(session.party):
            label("New", x + 14, 11)
        if slot < len(session.party):
            stamp(art.likeness(session.party[slot]), x + 13, 15, 2)
    if hero := session.hero:
        draw_hero(session, hero)
        draw_log(hero.log)
    else:
        for row, line in enumerate(HELP):
            write(line, MARGIN, 40 + row * ROW, STONE)
        draw_log([(PLAIN, "Type, and press Enter." if session.needs_password else WELCOME)])


def draw_hero(session: Session, hero: Hero) -> None:
    world, here = session.world, session.world.regions[hero.place]
    write(hero.name, MARGIN, 34, GOLD)
    write(f"{CALLINGS[hero.calling]}, level {hero.level:d}", MARGIN, 45)
    bar(MARGIN, 56, hero.experience / hero.next_level(), LEAF)
    write(f"Health {hero.vigour() - hero.wounds:d}   Spear {hero.spear + 1:d}", MARGIN, 64)
    bar(MARGIN, 75, 1 - hero.wounds / hero.vigour(), CLAY)
    where = here.title() if here.site == CITY else BIOMES[here.biome]
    write(f"{where}, day {world.clock // DAY + 1:d}", MARGIN, 122, GOLD)
    for good, held in enumerate([*hero.cargo, hero.gold]):
        x = MARGIN + 7 + good * 22
        stamp(art.WARES + good, x, 92)
        label(f"{held:d}", x, 100)
        if here.site == CITY and good < len(GOODS):
            stamp(art.WARES + good, x, 142)
            label(f"{world.price(here, good):d}", x, 150, LEAF if good == here.export() else CREAM)
    write(TASKS[hero.chapter], MARGIN, 254, LEAF)
    for index, words in enumerate(session.choices):
        y = BUTTONS + index * ROW
        button = screen.fill(SLATE, (PORTRAITS, y, 110, ROW - 2))
        if button.collidepoint(pygame.mouse.get_pos()):
            screen.fill(CLAY, button)
        write(f"{index + 1:d}", MARGIN + 1, y + 2, GOLD)
        write(words, MARGIN + 10, y + 2)


def draw_log(log: Sequence[tuple[int, str]]) -> None:
    lines = [(tone, line) for tone, words in log for line in wrap(words, LOG_COLUMNS)]
    for row, (tone, line) in enumerate(lines[-LOG_ROWS:]):
        write(line, 6, MAP_HEIGHT + 13 + row * LINE, TONES[tone])
