"""Sparks and explosions."""

import numpy as np

from game.view.chance import between, directions, in_ball, mixes
from game.view.frame import Frame
from game.world import Hit
from py13k import program
from py13k.particles import Particles

CAPACITY = 4000
EMBER, FLAME, SPARK = (1, 0.2, 0.05), (1, 0.55, 0.2), (1, 0.9, 0.6)


class Effects:
    def __init__(self) -> None:
        self.particles = Particles(program("shaders/particle.vert", "shaders/glow.frag"), CAPACITY)

    def show(self, hit: Hit, time: float) -> None:
        ship = hit.ship
        radius = ship.kind.hull.radius

        def burst(speeds: np.ndarray, colour: tuple[float, ...], opacity: float, size: float, life: float) -> None:
            """Speeds and sizes are in radii of the ship. Each particle's colour lies between `colour` and flame."""
            count = len(speeds)
            velocities = speeds * radius + ship.velocity
            sizes, lives = between(0.5, 1, count) * size * radius, between(0.4, 1, count) * life
            self.particles.spawn(hit.point, velocities, mixes(colour, FLAME, count), opacity, sizes, time, lives)

        burst(in_ball(7, 30), SPARK, opacity=2, size=0.05, life=0.6)
        if hit.fatal:
            burst(in_ball(1, 3), SPARK, opacity=1.5, size=2.5, life=0.5)  # the flash
            burst(in_ball(5, 90), EMBER, opacity=0.6, size=0.6, life=1.8)  # the fireball
            burst(in_ball(16, 200), SPARK, opacity=2, size=0.06, life=3)
            ring = np.cross(directions(220), np.array(ship.pose.up))
            ring *= 11 / np.linalg.norm(ring, axis=1, keepdims=True)
            burst(ring, ship.kind.colour, opacity=0.9, size=0.16, life=1.4)

    def draw(self, frame: Frame) -> None:
        self.particles.draw(eye=frame.eye, **frame.uniforms)
