"""The keyboard and the mouse, as the player's actions leave them."""

from collections.abc import Callable
from typing import Any

import pygame
from pygame.event import Event

from py13k_builder.ingame.harness.timeline import Action

SCANCODES = 512
REFRESH_RATE = 60
BUTTONS = 1, 2, 3, 6, 7  # pygame numbers the side buttons after the wheel's two
WHEEL_BUTTONS = 4, 5


class Keys(tuple[bool, ...]):
    """Like pygame's own, it lists keys by place and is asked by key code. But it needs no keyboard layout."""

    codes: frozenset[int]

    def __getitem__(self, code: Any) -> Any:
        return super().__getitem__(code) if isinstance(code, slice) else code in self.codes


def keys(codes_by_place: dict[int, int]) -> Keys:
    places = [False] * SCANCODES
    for place in codes_by_place:
        places[place] = True
    made = Keys(places)
    made.codes = frozenset(codes_by_place.values())
    return made


class Devices:
    def __init__(self, resize: Callable[[int, int], None]) -> None:
        self.resize = resize
        self.keys: dict[int, int] = {}
        self.new_keys: dict[str, dict[int, int]] = {"down": {}, "up": {}}
        self.modifiers = 0
        self.buttons: set[int] = set()
        self.new_buttons: dict[str, set[int]] = {"press": set(), "release": set()}
        self.position = self.travel = 0, 0
        self.has_keyboard = self.has_mouse = self.is_shown = True
        self.warp: Callable[..., None] = pygame.mouse.set_pos

    def install(self) -> None:
        replacements: dict[object, dict[str, object]] = {
            pygame.key: {
                "get_pressed": lambda: keys(self.keys),
                "get_just_pressed": lambda: keys(self.new_keys["down"]),
                "get_just_released": lambda: keys(self.new_keys["up"]),
                "get_mods": lambda: self.modifiers,
                "set_mods": lambda modifiers: setattr(self, "modifiers", modifiers),
                "get_focused": lambda: self.has_keyboard,
            },
            pygame.mouse: {
                "get_pressed": lambda num_buttons=3, desktop=False: flags(self.buttons)[:num_buttons],
                "get_just_pressed": lambda: flags(self.new_buttons["press"]),
                "get_just_released": lambda: flags(self.new_buttons["release"]),
                "get_pos": lambda desktop=False: self.position,
                "set_pos": self.set_position,
                "get_rel": self.take_travel,
                "get_focused": lambda: self.has_mouse,
            },
            pygame.display: {
                "get_active": lambda: self.is_shown and pygame.display.get_surface() is not None,
                "get_current_refresh_rate": lambda: REFRESH_RATE,
                "get_desktop_refresh_rates": lambda: [REFRESH_RATE],
            },
            pygame.joystick: {"get_count": lambda: 0},  # a replay does not hold their input
        }
        for module, functions in replacements.items():
            # What only pygame-ce has must stay missing from pygame.
            vars(module).update({name: each for name, each in functions.items() if hasattr(module, name)})

    def set_position(self, *place: Any) -> None:
        self.warp(*place)
        x, y = place[0] if len(place) == 1 else place
        self.position = int(x), int(y)

    def take_travel(self) -> tuple[int, int]:
        travel, self.travel = self.travel, (0, 0)
        return travel

    def perform(self, actions: list[Action]) -> list[Event]:
        self.new_keys, self.new_buttons = {"down": {}, "up": {}}, {"press": set(), "release": set()}
        return [event for action in actions if (event := self.event_of(action))]

    def event_of(self, action: Action) -> Event | None:
        match action:
            case ["down" | "up" as way, code, place, modifiers, text]:
                self.modifiers = modifiers
                if (place in self.keys) != (way == "down"):  # a key that repeats is not newly pressed
                    self.new_keys[way][place] = code
                self.keys.pop(place, None)
                if way == "down":
                    self.keys[place] = code
                kind = pygame.KEYDOWN if way == "down" else pygame.KEYUP
                return Event(kind, unicode=text, key=code, mod=modifiers, scancode=place, window=None)
            case ["text", text]:
                return Event(pygame.TEXTINPUT, text=text, window=None)
            case ["move", x, y, across, down]:
                self.position, self.travel = (x, y), (self.travel[0] + across, self.travel[1] + down)
                held = tuple(map(int, flags(self.buttons)[:3]))
                return mouse_event(pygame.MOUSEMOTION, pos=(x, y), rel=(across, down), buttons=held)
            case ["press" | "release" as way, button, x, y]:
                self.position = self.position if button in WHEEL_BUTTONS else (x, y)
                self.new_buttons[way].add(button)
                (self.buttons.add if way == "press" else self.buttons.discard)(button)
                kind = pygame.MOUSEBUTTONDOWN if way == "press" else pygame.MOUSEBUTTONUP
                clicks = {"clicks": 1} if getattr(pygame, "IS_CE", False) else {}
                return mouse_event(kind, pos=(x, y), button=button, **clicks)
            case ["wheel", x, y]:
                return mouse_event(pygame.MOUSEWHEEL, flipped=False, x=x, y=y, precise_x=float(x), precise_y=float(y))
            case ["size", width, height]:
                self.resize(width, height)
            case ["window", name, details] if hasattr(pygame, name):
                return self.window_event(name, details)
            case ["quit"]:
                return Event(pygame.QUIT)
        return None

    def window_event(self, name: str, details: dict[str, Any]) -> Event:
        match name:
            case "WINDOWFOCUSGAINED" | "WINDOWFOCUSLOST":
                self.has_keyboard = name == "WINDOWFOCUSGAINED"
            case "WINDOWENTER" | "WINDOWLEAVE":
                self.has_mouse = name == "WINDOWENTER"
            case "WINDOWRESTORED" | "WINDOWMINIMIZED":
                self.is_shown = name == "WINDOWRESTORED"
            case "VIDEORESIZE":
                details = details | {"size": (details.get("w"), details.get("h"))}
        return Event(getattr(pygame, name), details | {"window": None})


def flags(buttons: set[int]) -> tuple[bool, ...]:
    return tuple(button in buttons for button in BUTTONS)


def mouse_event(kind: int, **details: Any) -> Event:
    return Event(kind, details | {"touch": False, "window": None})
