"""Open the window, and go round: read the controls, step the world, draw it."""

import pygame

from game.controls import centre_cursor, read_controls
from game.ship import STEP
from game.view.scene import Scene
from game.world import World
from py13k.timestep import Timestep
from py13k.window import open_window

WINDOW_SIZE = 1280, 720
FASTEST_FRAME_RATE = 240


def main() -> None:
    scene = Scene(open_window("Aether", WINDOW_SIZE))
    pygame.mouse.set_visible(False)
    world = World()
    clock = pygame.time.Clock()
    timestep = Timestep(STEP)
    held: set[int] = set()
    clicked = False  # kept until a step has seen it, so that a click shorter than a frame still fires
    while True:
        for event in pygame.event.get():
            key = event.type == pygame.KEYDOWN and event.key
            click = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
            clicked |= click
            if event.type == pygame.KEYDOWN:
                held.add(event.scancode)
            if event.type == pygame.KEYUP:
                held.discard(event.scancode)
            if event.type == pygame.QUIT or key == pygame.K_ESCAPE:
                return
            # A click does not restart, or it would skip the score of anyone who dies firing.
            if not world.playing and (key in (pygame.K_RETURN, pygame.K_KP_ENTER) or (click and not world.started)):
                world.start()
                centre_cursor()

        controls = read_controls(held, clicked)
        for _ in range(timestep.advance(clock.tick(FASTEST_FRAME_RATE) / 1000)):
            for hit in world.step(controls):
                scene.effects.show(hit, world.time)
            clicked = False
        scene.draw(world, controls, timestep.blend)
        pygame.display.flip()


if __name__ == "__main__":
    main()
