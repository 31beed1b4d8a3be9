"""Open the window, and go round: read the controls, step the world, draw it."""

from contextlib import suppress

import pygame

from game.audio.speakers import Speakers
from game.controls import ESCAPE, F
from game.session import Session
from game.view.scene import Scene
from py13k.frame_clock import FrameClock
from py13k.high_dpi import open_high_dpi_window

WINDOW_SIZE = 1280, 720
NO_CURSOR = (8, 8), (0, 0), (0,) * 8, (0,) * 8  # hiding it instead would make a grabbed mouse relative


def main() -> None:
    scene = Scene(open_high_dpi_window("Aether", WINDOW_SIZE))
    with suppress(pygame.error):  # a driver with no screen has no cursor
        pygame.mouse.set_cursor(*NO_CURSOR)
    session = Session()
    # The title goes up first, and then the music is composed.
    scene.draw(session)
    pygame.display.flip()
    speakers = Speakers()
    clock = FrameClock()
    while True:
        for event in pygame.event.get():
            key = session.devices.notice(event)
            session.press(key)
            if key == F:
                with suppress(pygame.error):  # not every driver can
                    pygame.display.toggle_fullscreen()
                session.devices.centre()
            if event.type == pygame.WINDOWFOCUSLOST:
                session.pause()
            if event.type == pygame.QUIT or key == ESCAPE:
                session.keep_score()
                return
        # A click just outside the window would give the focus away in the middle of a fight.
        pygame.event.set_grab(session.flying())

        speakers.mix(session.world, not (session.muted or session.paused))
        for events in session.advance(clock.tick()):
            scene.follow(session.world, events)
            speakers.follow(session.world, events)
        scene.draw(session)
        pygame.display.flip()


if __name__ == "__main__":
    main()
