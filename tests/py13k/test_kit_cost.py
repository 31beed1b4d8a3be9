"""What a game does not use of the kit costs it nothing."""

import ast

import pytest

from py13k_builder.scan.kit_checks import CheckRemover
from tests.harness.project import CHECKOUT, TRIANGLE

LIBRARIES = "import moderngl, numpy, pygame\nfrom pygame import Vector3\n"
PLAY = "print(len([moderngl.BLEND, numpy.pi, pygame.QUIT, Vector3()]))\n"
WHOLE_KIT = """\
from py13k import Model, Part, mesh, model, program, shader
from py13k.camera import Camera
from py13k.frame_clock import FrameClock
from py13k.gpu import Program
from py13k.high_dpi import open_high_dpi_window
from py13k.high_score import load_best, save_best
from py13k.noise import simplex
from py13k.overlay import Overlay, texture_of
from py13k.particles import Particles
from py13k.pose import Pose
from py13k.renderer import Renderer, draw, transform
from py13k.save import Save
from py13k.screen_pass import ScreenPass
from py13k.synth import RATE, open_audio, sound, tone
from py13k.target import RenderTarget
from py13k.text import glyph
from py13k.timestep import Timestep
from py13k.window import open_window, use_screen
def never_called():
    return mesh("a.obj"), Particles, Pose, Timestep, glyph("a"), open_window("a", (1, 1)), tone(1, 1), open_audio()
"""


def zip_of(project, main, files=None):
    game = project({"a.obj": TRIANGLE} | (files or {}), main=main)
    game.built("--packer", "deflate")
    return game.zip.read_bytes()


def test_importing_the_whole_kit_adds_not_one_byte(project):
    modules = {path.stem for path in (CHECKOUT / "py13k").glob("[a-z]*.py")}
    assert all(f"from py13k.{name} " in WHOLE_KIT for name in modules)
    plain = zip_of(project, LIBRARIES + PLAY)
    assert zip_of(project, LIBRARIES + WHOLE_KIT + PLAY) == plain
    assert len(zip_of(project, LIBRARIES + WHOLE_KIT + PLAY + "never_called()")) > len(plain) + 500


@pytest.mark.parametrize(
    ("module", "play", "unused"),
    [
        ("synth", "kit.tone(440, 1)", {"open_audio", "sound"}),
        ("synth", "kit.open_audio()", {"tone", "sound"}),
        ("camera", "kit.Camera((1, 2, 3), (0, 0, 0)).matrix().any()", {"ray"}),
        ("gpu", "kit.Program('a', 'b').set(time=1)", {"quad"}),
        ("pose", "kit.Pose(*[Vector3()] * 3).matrix()", {"to_world", "to_local", "moved", "turned", "towards"}),
    ],
)
def test_part_of_a_module_costs_what_it_would_with_the_rest_deleted(project, module, play, unused):
    tree = ast.parse((CHECKOUT / "py13k" / f"{module}.py").read_text(encoding="utf-8"))
    CheckRemover().visit(tree)
    for owner in tree, *(node for node in tree.body if isinstance(node, ast.ClassDef)):
        owner.body = [node for node in owner.body if getattr(node, "name", "") not in unused]
    trimmed = zip_of(
        project, f"{LIBRARIES}import {module} as kit\nprint(bool({play}))\n{PLAY}", {f"{module}.py": ast.unparse(tree)}
    )
    assert zip_of(project, f"{LIBRARIES}import py13k.{module} as kit\nprint(bool({play}))\n{PLAY}") == trimmed
