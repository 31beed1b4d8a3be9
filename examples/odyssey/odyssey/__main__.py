"""Odyssey: carry an oar inland, until someone asks what it is.

    python odyssey.zip                          alone
    python odyssey.zip http://localhost:8013    in the world of a server

rules.py is the game, home.py and shared.py run it here or there, and view.py draws it.
"""

import sys

import pygame

from .home import HomeRealm
from .session import Session
from .shared import SharedRealm
from .speakers import Speakers
from .view import View

FRAME_RATE = 60


def main() -> None:
    realm = SharedRealm(sys.argv[1]) if sys.argv[1:] else HomeRealm()
    session = Session(realm)
    view, speakers, clock = View(session), Speakers(), pygame.time.Clock()
    while True:
        milliseconds = clock.tick(FRAME_RATE)
        session.advance(milliseconds)
        for event in pygame.event.get():
            if event.type == pygame.QUIT or (event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE):
                realm.store()
                return
            session.handle(event)
        speakers.play(session)
        view.draw(milliseconds)
        pygame.display.flip()


if __name__ == "__main__":
    main()
