"""The splash and the message window. They are drawn without OpenGL, which may be what has failed."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from math import cos, pi

from py13k_builder.ingame.runner import unfreeze
from py13k_builder.ingame.runner.messages import Message
from py13k_builder.ingame.runner.start import ICON, SPLASH
from py13k_builder.ingame.window_guard import INVISIBLE_DRIVERS

os.environ.pop("SDL_VIDEODRIVER", None)  # it may be why the game found no display
os.environ.update(PYGAME_HIDE_SUPPORT_PROMPT="1", SDL_FRAMEBUFFER_ACCELERATION="0", SDL_VIDEO_CENTERED="1")
for unwanted in "numpy", "pkg_resources":  # pygame would import these, which doubles the wait
    sys.modules.setdefault(unwanted, None)  # type: ignore[arg-type]

import pygame  # noqa: E402

BACKGROUND, PANEL, RAISED = "#171a21", "#0f1116", "#2c313d"
BRIGHT, PLAIN, DIM, ACCENT = "#ffffff", "#d5d9e2", "#9aa3b5", "#ffb454"
WIDTH, MARGIN, GAP, ICON_SIDE, BUTTON_HEIGHT, FOOTER = 620, 28, 14, 64, 36, 68
MOST_LINES, OVERSAMPLING = 7, 4
PLAIN_SPLASH = 480, 200
BAR_HEIGHT, BAR_SHARE, SWEEP_SECONDS, FRAME_RATE = 4, 0.25, 1.6, 30


def open_window(name: str, pictures: str, size: tuple[int, int], flags: int = 0) -> pygame.Surface | None:
    try:
        pygame.display.init()
        if pygame.display.get_driver() in INVISIBLE_DRIVERS:
            return None
        pygame.display.set_caption(printable(name))
        if icon := picture(pictures, ICON):
            pygame.display.set_icon(icon)
        return pygame.display.set_mode(size, flags)
    except pygame.error:
        return None


def picture(folder: str, name: str) -> pygame.Surface | None:
    with suppress(OSError, pygame.error):
        return pygame.image.load(os.path.join(folder, name)) if folder else None
    return None


def printable(text: str) -> str:
    return "".join(each if each.isprintable() or each == "\n" else " " for each in text)


class Face:
    """Text is drawn large and then shrunk, since at its own size this font is unevenly spaced."""

    def __init__(self, size: int) -> None:
        pygame.font.init()
        self.font = pygame.font.Font(None, size * OVERSAMPLING)

    def width(self, text: str) -> int:
        return self.font.size(text)[0] // OVERSAMPLING

    def render(self, text: str, colour: str) -> pygame.Surface:
        large = self.font.render(text or " ", True, colour)
        return pygame.transform.smoothscale(large, (self.width(text) + 1, large.get_height() // OVERSAMPLING))


def show_splash(name: str, pictures: str, is_starting: Callable[[], bool]) -> None:
    backdrop = picture(pictures, SPLASH) or plain_splash(name)
    if not is_starting():
        return
    screen = open_window(name, pictures, backdrop.get_size(), pygame.NOFRAME)
    width, height = backdrop.get_size()
    clock, start = pygame.time.Clock(), None
    while screen and is_starting() and not any(event.type == pygame.QUIT for event in pygame.event.get()):
        start = start or pygame.time.get_ticks()
        sweep = (1 - cos((pygame.time.get_ticks() - start) / 1000 / SWEEP_SECONDS * 2 * pi)) / 2
        screen.blit(backdrop, (0, 0))
        screen.fill(RAISED, (0, height - BAR_HEIGHT, width, BAR_HEIGHT))
        screen.fill(
            ACCENT, (round(sweep * (1 - BAR_SHARE) * width), height - BAR_HEIGHT, BAR_SHARE * width, BAR_HEIGHT)
        )
        pygame.display.flip()
        clock.tick(FRAME_RATE)
    pygame.display.quit()


def plain_splash(name: str) -> pygame.Surface:
    surface = pygame.Surface(PLAIN_SPLASH)
    surface.fill(BACKGROUND)
    middle = surface.get_rect().centerx
    title = next(wrapped(name, Face(48), PLAIN_SPLASH[0] - 2 * MARGIN), "")
    for text, size, colour, y in (title, 48, BRIGHT, 86), ("Loading", 24, DIM, 128):
        line = Face(size).render(text, colour)
        surface.blit(line, line.get_rect(center=(middle, y)))
    return surface


def wrapped(text: str, face: Face, width: int) -> Iterator[str]:
    """A word that is too long for a line, such as a path, is broken after a slash if it can be."""
    for rest in printable(text).splitlines():
        while rest:
            end = next((at for at in range(1, len(rest)) if face.width(rest[: at + 1]) > width), len(rest))
            if end < len(rest):
                end = max(rest.rfind(mark, 0, end + (mark == " ")) for mark in " /\\") + 1 or end
            yield rest[:end].rstrip()
            rest = rest[end:]


def message_page(pictures: str, message: Message) -> pygame.Surface:
    """All of the window but its buttons."""
    icon = picture(pictures, ICON)
    left = MARGIN + ICON_SIDE + MARGIN - 6 if icon else MARGIN
    lines, y = [], MARGIN + 2
    paragraphs = zip(message, (32, 22, 22, 20), (BRIGHT, PLAIN, DIM, ACCENT), strict=True)
    for text, size, colour in (each for each in paragraphs if each[0]):
        face = Face(size)
        for number, line in zip(range(MOST_LINES + 1), wrapped(text, face, WIDTH - MARGIN - left), strict=False):
            lines.append((face.render(line if number < MOST_LINES else "...", colour), (left, y)))
            y += size
        y += GAP
    page = pygame.Surface((WIDTH, max(y - GAP, MARGIN + ICON_SIDE) + MARGIN + FOOTER))
    page.fill(BACKGROUND)
    page.fill(PANEL, (0, page.get_height() - FOOTER, WIDTH, FOOTER))
    page.blits(lines)
    if icon:
        full = pygame.Surface(icon.get_size(), pygame.SRCALPHA)  # `smoothscale` takes no palette
        full.blit(icon, (0, 0))
        page.blit(pygame.transform.smoothscale(full, (ICON_SIDE, ICON_SIDE)), (MARGIN, MARGIN))
    return page


def show_message(name: str, pictures: str, message: Message) -> None:
    """It stays until it is closed, which the space bar that the player may still be holding does not do."""
    from py13k_builder.ingame.runner.crash_report import without_home

    page, face = message_page(pictures, Message(*map(without_home, message))), Face(22)
    buttons, right = {}, WIDTH - MARGIN
    for label in ("Close", "Show the report") if message.report else ("Close",):
        width = face.width(label) + 2 * MARGIN
        top = page.get_height() - (FOOTER + BUTTON_HEIGHT) // 2
        buttons[label], right = pygame.Rect(right - width, top, width, BUTTON_HEIGHT), right - width - GAP
    screen, pressed = open_window(name, pictures, page.get_size()), None
    while screen:
        screen.blit(page, (0, 0))
        for label, place in buttons.items():
            colour, ink = (pygame.Color(ACCENT), PANEL) if label == "Close" else (pygame.Color(RAISED), BRIGHT)
            is_under_mouse = pygame.mouse.get_focused() and place.collidepoint(pygame.mouse.get_pos())
            pygame.draw.rect(screen, colour.lerp(BRIGHT, 0.2) if is_under_mouse else colour, place, border_radius=6)
            text = face.render(label, ink)
            screen.blit(text, text.get_rect(center=place.center))
        pygame.display.flip()
        event = pygame.event.wait()
        choice = None
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) and event.button == pygame.BUTTON_LEFT:
            under = next((label for label, place in buttons.items() if place.collidepoint(event.pos)), None)
            choice, pressed = under if event.type == pygame.MOUSEBUTTONUP and under == pressed else None, under
        elif event.type == pygame.KEYDOWN and event.key in (pygame.K_ESCAPE, pygame.K_RETURN, pygame.K_KP_ENTER):
            choice = "Close"
        if event.type == pygame.QUIT or choice == "Close":
            break
        if choice:
            show_folder(os.path.dirname(message.report))
    pygame.display.quit()


def show_folder(folder: str) -> None:
    unfreeze.restore_environment()
    del os.environ[unfreeze.STARTED_BY]  # the file manager is not the game
    with suppress(OSError):
        if sys.platform == "win32":
            os.startfile(folder)
        else:
            subprocess.Popen(["open" if sys.platform == "darwin" else "xdg-open", folder], stdin=subprocess.DEVNULL)
