"""Open the window, and go round: read the controls, step the world, draw it."""

from contextlib import suppress

import pygame

from py13k.frame_clock import FrameClock
from py13k.high_dpi import open_high_dpi_window

from .session import ESCAPE, F, Session
from .speakers import Speakers
from .view.scene import Scene

WINDOW_SIZE = 1280, 720


def main() -> None:
    scene = Scene(open_high_dpi_window("Broadside", WINDOW_SIZE))
    session, speakers, clock = Session(), Speakers(), FrameClock()
    while True:
        for event in pygame.event.get():
            key = event.type == pygame.KEYDOWN and event.scancode
            if event.type == pygame.QUIT or (key == ESCAPE and session.on_title):
                session.keep()
                return
            if key == F:
                with suppress(pygame.error):  # not every driver can
                    pygame.display.toggle_fullscreen()
            session.notice(event)
        session.advance(clock.tick())
        speakers.follow(session)
        scene.draw(session)
        session.world.events.clear()
        pygame.display.flip()


if __name__ == "__main__":
    main()
