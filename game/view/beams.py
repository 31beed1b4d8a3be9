"""Streaks of light: lasers and engine flames."""

from math import sin

from game.ship import STEP
from game.view.frame import Frame
from game.world import World
from py13k import program

LASER_SECONDS = 0.045  # a laser is drawn along the path that it flew in this time
LASER_WIDTH = 0.3
FLAME_WIDTH = 0.17  # as a share of the ship's radius


class Beams:
    def __init__(self) -> None:
        self.program = program("shaders/beam.vert", "shaders/glow.frag")

    def draw(self, frame: Frame, world: World) -> None:
        self.program.set(**frame.uniforms)
        for laser in world.lasers:
            kind = laser.owner.kind
            flown = laser.travelled / kind.shot_speed - (1 - frame.blend) * STEP
            head = laser.position - laser.velocity * (1 - frame.blend) * STEP - frame.eye
            tail = head - laser.velocity * min(flown, LASER_SECONDS)
            self.program.quad(head=head, tail=tail, width=LASER_WIDTH, light=kind.colour)

        for ship in world.ships:
            pose, radius = frame.pose(ship), ship.kind.hull.radius
            power = max(ship.velocity.dot(pose.forward) / ship.kind.speed, 0)
            length = radius * power * (0.7 + 0.06 * sin(frame.time * 50))
            for engine in ship.kind.hull.engines:
                head = pose.to_world(*engine) - frame.eye
                tail = head - pose.forward * length
                self.program.quad(head=head, tail=tail, width=radius * FLAME_WIDTH, light=ship.kind.colour)
