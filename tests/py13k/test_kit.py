import numpy as np
import pytest
from pygame import Vector3

from py13k.gpu import Program
from py13k.particles import FLOATS, Particles
from py13k.timestep import Timestep
from tests.harness.ships import pose

VERTEX = """#version 330 core
uniform mat2 turn; uniform ivec2 cell; uniform float weights[2]; uniform float unused; uniform bool lit;
void main() { gl_Position = vec4(turn * vec2(cell), weights[0] + weights[1], lit); }"""
FRAGMENT = "#version 330 core\nout vec4 pixel; void main() { pixel = vec4(1); }"


def test_uniforms_are_set_by_name_and_unused_ones_are_ignored(gl):
    program = Program(VERTEX, FRAGMENT)
    program.set(turn=np.array([[1, 2], [3, 4]]), cell=(5, 6), weights=[0.5, 2], lit=True, unused=1)
    values = [program.compiled[name].value for name in ("turn", "cell", "weights", "lit")]
    assert values == [(1, 3, 2, 4), (5, 6), [0.5, 2], True]


def test_an_array_keeps_its_order_and_may_be_longer_than_the_driver_kept(gl):
    vertex = "#version 330 core\nuniform vec2 lights[4]; void main() { gl_Position = vec4(lights[0], lights[1]); }"
    program = Program(vertex, FRAGMENT)
    program.set(lights=[(1, 2), (3, 4), (5, 6), (7, 8)])
    assert program.compiled["lights"].value[:2] == [(1, 2), (3, 4)]


def test_new_particles_replace_the_oldest(gl):
    particles = Particles(Program(VERTEX, FRAGMENT), 4)

    def births():
        return np.frombuffer(particles.buffer.read(), "f4").reshape(-1, FLOATS)[:, 11].tolist()

    particles.spawn(Vector3(1, 2, 3), (4, 5, 6), np.full((3, 3), 7), 8, 9, [1, 2, 3], 10)
    assert np.frombuffer(particles.buffer.read(FLOATS * 4), "f4").tolist() == [1, 2, 3, 4, 5, 6, 7, 7, 7, 8, 9, 1, 10]
    particles.spawn((0, 0, 0), (0, 0, 0), (1, 1, 1), 1, 1, [4, 5])
    assert births() == [5, 2, 3, 4]
    particles.spawn((0, 0, 0), (0, 0, 0), (1, 1, 1), 1, 1, range(6, 16))
    assert births() == [13, 14, 15, 12]


@pytest.mark.parametrize("frame_rate", [7, 30, 59, 144, 500])
def test_a_second_has_sixty_steps_at_any_frame_rate(frame_rate):
    timestep = Timestep(1 / 60)
    steps = sum(timestep.advance(1 / frame_rate) for _ in range(frame_rate * 10))
    assert steps + timestep.blend == pytest.approx(600)
    assert 0 <= timestep.blend < 1


def test_a_stall_is_not_caught_up():
    assert Timestep(1 / 60).advance(30) == 15


def test_a_poses_matrix_and_its_conversions_agree():
    placed = pose((1, 2, 3), forward=(2, 0, 0))
    assert placed.to_world(0, 0, -1) == Vector3(2, 2, 3)
    tilted = placed.turned(Vector3(1, 2, 3), 50)
    point = tilted.to_world(4, 5, 6)
    assert tilted.matrix() @ (4, 5, 6, 1) == pytest.approx([*point, 1])
    assert tilted.to_local(point) == Vector3(4, 5, 6)
