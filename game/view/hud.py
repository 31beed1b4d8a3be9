"""Trackers, arrows, the hull bar, the score, and the words between games."""

from math import sin

from game.tracking import mark
from game.view.frame import Frame
from game.view.overlay import ARROW, BAR, RETICLE, TRACKER, Overlay
from game.world import World

WHITE = 1, 1, 1, 0.95
BLUE = 0.45, 0.85, 1, 0.9
FAINT = 0.45, 0.85, 1, 0.2
RED = 1, 0.3, 0.25, 1
MARGIN = 0.16
LOW_ARMOUR = 5
HELP = "MOUSE  STEER AND AIM", "LEFT BUTTON  FIRE", "W S  THRUST", "A D  ROLL"


class Hud(Overlay):
    def draw(self, frame: Frame, world: World, cursor: tuple[float, float]) -> None:
        self.program.set(aspect=frame.aspect)
        fit = min(frame.aspect / 1.2, 1)  # words shrink in a narrow window
        prompt = 1, 1, 1, 0.7 + 0.3 * sin(frame.time * 4)
        if world.playing:
            self.draw_marks(frame, world)
            self.draw_gauges(frame, world, fit)
        elif world.started:
            self.write("DESTROYED", 0, 0.55, 0.2 * fit, RED)
            self.write(f"SCORE {world.score}", 0, 0.37, 0.08 * fit, WHITE)
            self.write("PRESS ENTER TO FLY AGAIN", 0, -0.7, 0.055 * fit, prompt)
        else:
            left = MARGIN - frame.aspect
            self.write("AETHER", left, 0.42, 0.3 * fit, WHITE, 0)
            self.write("PRESS ENTER OR CLICK", left, 0.18, 0.06 * fit, prompt, 0)
            for row, line in enumerate(HELP):
                self.write(line, left, -0.58 - row * 0.08, 0.042 * fit, BLUE, 0)
        x, y = cursor
        self.shape(RETICLE, (x * frame.aspect, y), (0.045, 0.045), BLUE)

    def draw_marks(self, frame: Frame, world: World) -> None:
        for enemy in world.enemies:
            found = mark(frame.camera, frame.pose(enemy).position, enemy.kind.hull.radius)
            if found.direction:
                self.shape(ARROW, found.centre, (0.04, 0.04), RED, found.direction)
            else:
                self.shape(TRACKER, found.centre, (found.radius, found.radius), RED)

    def draw_gauges(self, frame: Frame, world: World, fit: float) -> None:
        left, armour = MARGIN - frame.aspect, world.player.armour
        self.write(f"{world.score:05}", left, 1 - MARGIN, 0.09 * fit, WHITE, 0)
        self.write("HULL", left, MARGIN - 0.93, 0.042 * fit, BLUE, 0)
        for cell in range(world.player.kind.armour):
            ink = FAINT if cell >= armour else BLUE if armour > LOW_ARMOUR else RED
            self.shape(BAR, (left + (cell * 0.03 + 0.01) * fit, MARGIN - 1), (0.01 * fit, 0.02), ink)
