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

    def show(self, hits: list[Hit], time: float) -> None:
        for hit in hits:
            ship = hit.ship
            radius = ship.kind.hull.radius
            bursts = [(in_ball(radius * 7, 30), FLAME, SPARK, 2, 0.05, 0.6)]
            if hit.fatal:
                shock_ring = np.cross(directions(220), ship.pose.up)
                shock_ring *= radius * 11 / np.linalg.norm(shock_ring, axis=1, keepdims=True)
                bursts += [
                    (in_ball(radius, 3), FLAME, SPARK, 1.5, 2.5, 0.5),  # the flash
                    (in_ball(radius * 5, 90), EMBER, FLAME, 0.6, 0.6, 1.8),  # the fireball
                    (in_ball(radius * 16, 200), FLAME, SPARK, 2, 0.06, 3),
                    (shock_ring, ship.kind.colour, SPARK, 0.8, 0.16, 1.4),
                ]
            for velocities, one, other, opacity, size, life in bursts:
                count = len(velocities)
                sizes, lives = between(0.5, 1, count) * size * radius, between(0.4, 1, count) * life
                colours = mixes(one, other, count)
                self.particles.spawn(hit.point, velocities + ship.velocity, colours, opacity, sizes, time, lives)

    def draw(self, frame: Frame) -> None:
        self.particles.draw(eye=frame.eye, **frame.uniforms)
