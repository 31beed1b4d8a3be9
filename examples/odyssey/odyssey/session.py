"""Which hero the player leads, where they look, what they type, and what their keys and clicks mean."""

import pygame

from .home import HomeRealm
from .layout import BUTTONS, MAP, PORTRAIT, PORTRAITS, ROW, TILE
from .rules import CALLINGS, GOALS, LAST_CHAPTER, LONGEST_NAME, PARTY, SOUTH, TICK_MILLISECONDS, Hero
from .shared import SharedRealm

SIGHT = 6
AROUND = range(-SIGHT, SIGHT + 1)
ZOOMS = 0.5, 1, 2, 3
SCROLL_SPEED = 0.02  # regions in a millisecond, before zooming
CAMERA_LAG = 300  # milliseconds
NAMES = "Odysseus", "Penelope", "Telemachus", "Nausicaa"
HORIZON, GROWTH = 40, 30  # so far beyond the hero, so many regions are made in each frame before they are needed
LEFT_BUTTON = 1
RIGHT_BUTTON = 2  # among those that are held


class Session:
    def __init__(self, realm: HomeRealm | SharedRealm) -> None:
        self.realm = realm
        self.world = realm.world
        self.slot = 0  # of the hero that the player leads. One past the last is a new hero
        self.calling = 0
        self.typed = ""
        self.account = ""
        self.needs_password = False
        self.zoom = 2
        self.camera = self.pan = 0j
        self.lag = 0
        self.log: object = None
        self.since_news = 0  # milliseconds since the log last changed
        self.is_silent = False
        self.trodden: set[int] = set()
        self.seen: set[complex] = set()
        self.hero: Hero | None = None
        self.party: list[Hero] = []
        self.others: list[Hero] = []
        self.choices: list[str] = []

    def is_at_the_end(self) -> bool:
        """Whether the hero stands where the oar is to be planted."""
        hero = self.hero
        return bool(
            hero and hero.chapter >= LAST_CHAPTER and self.world.regions[hero.place].place == GOALS[LAST_CHAPTER]
        )

    def pointed(self) -> complex:
        """The place under the mouse."""
        x, y = pygame.mouse.get_pos()
        place = self.camera + (x - MAP.centerx + (y - MAP.centery) * SOUTH) / TILE / ZOOMS[self.zoom]
        return round(place.real) + round(place.imag) * SOUTH

    def advance(self, milliseconds: int) -> None:
        self.lag += milliseconds
        self.since_news += milliseconds
        if self.lag >= TICK_MILLISECONDS:
            self.lag %= TICK_MILLISECONDS
            self.realm.tick()
        self.look()
        held = pygame.key.get_pressed()
        if self.hero:
            push = held[pygame.K_RIGHT] - held[pygame.K_LEFT] + (held[pygame.K_DOWN] - held[pygame.K_UP]) * SOUTH
            self.pan += push * SCROLL_SPEED * milliseconds / ZOOMS[self.zoom]
            focus = self.world.regions[self.hero.place].place + self.pan
            self.camera += (focus - self.camera) * min(milliseconds / CAMERA_LAG, 1)
            if len(self.world.regions) < (2 * (abs(focus - self.pan) + HORIZON)) ** 2:
                self.world.numbered(len(self.world.regions) + GROWTH)

    def look(self) -> None:
        """Takes in the realm as it is now, and lifts the fog round wherever a hero has been."""
        if self.needs_password != self.realm.needs_password:
            self.needs_password = not self.needs_password
            self.typed = ""  # or half a password could become a hero's name
        self.party, self.others = [] if self.needs_password else self.realm.heroes, self.realm.others
        visited = {0}
        for hero in self.party:
            visited |= {hero.place, hero.errand, *hero.trail}
        for hero in self.party + self.others:
            self.world.numbered(max([hero.place, *hero.route]))
        for number in visited - self.trodden:
            self.trodden.add(number)
            place = self.world.numbered(number).place
            ring = max(abs(place.real), abs(place.imag)) + SIGHT + 2  # which has all that is seen, and its neighbours
            self.world.numbered(int(2 * ring) ** 2)
            self.seen |= {place + x + y * SOUTH for x in AROUND for y in AROUND if abs(x + y * SOUTH) < SIGHT + 0.5}
        self.hero = self.party[self.slot] if self.slot < len(self.party) else None
        if self.hero and self.hero.log != self.log:
            self.log, self.since_news = self.hero.log, 0
        self.choices = [*self.world.choices(self.hero)] if self.hero else []

    def handle(self, event: pygame.event.Event) -> None:
        key = event.type == pygame.KEYDOWN and event.key
        if key == pygame.K_TAB:
            self.lead(self.slot + 1)
        if event.type == pygame.MOUSEWHEEL:
            self.zoom = max(0, min(self.zoom + event.y, len(ZOOMS) - 1))
        if event.type == pygame.MOUSEMOTION and event.buttons[RIGHT_BUTTON]:
            self.pan -= complex(*event.rel) / TILE / ZOOMS[self.zoom]
        if key == pygame.K_F1:
            self.is_silent = not self.is_silent
        if not self.hero:
            if key:
                self.fill_in(key, event.unicode)
        elif key:
            self.choose(key - pygame.K_1)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == LEFT_BUTTON:
            x, y = event.pos
            if MAP.collidepoint(x, y):
                self.realm.travel(self.hero, self.pointed())
                self.pan = 0
            elif y < PORTRAIT:
                self.lead((x - PORTRAITS) // PORTRAIT)
            elif x > MAP.right:
                self.choose((y - BUTTONS) // ROW)
        self.look()

    def lead(self, slot: int) -> None:
        self.slot = slot % min(len(self.party) + 1, PARTY)
        self.pan = 0

    def choose(self, index: int) -> None:
        if self.hero and 0 <= index < len(self.choices):
            self.realm.choose(self.hero, self.choices[index])

    def fill_in(self, key: int, letter: str) -> None:
        """The title asks in turn for an account, its password, and a new hero. Backspace goes back."""
        self.calling = (self.calling + (key == pygame.K_RIGHT) - (key == pygame.K_LEFT)) % len(CALLINGS)
        if key == pygame.K_BACKSPACE:
            if not self.typed:
                self.account = ""
            self.typed = self.typed[:-1]
        elif key == pygame.K_RETURN:
            if not self.needs_password:
                self.realm.create(self.name(), self.calling)
            elif self.account:
                self.realm.sign_in(self.account, self.typed)  # type: ignore[union-attr]
            else:
                self.account = self.typed
            self.typed = ""
        elif letter.isprintable() and (self.needs_password or len(self.typed) < LONGEST_NAME):
            self.typed += letter

    def name(self) -> str:
        return self.typed or NAMES[self.slot]
