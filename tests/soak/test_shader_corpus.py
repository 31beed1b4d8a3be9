"""Other people's shaders, from the folder that SHADERS names. Their licences keep them out of this repository."""

import os
from pathlib import Path

import moderngl
import pytest

from py13k_builder.assets.shader.standalone import minify_file
from tests.harness.shaders import INPUT, picture

pytestmark = pytest.mark.soak
STAGES = {".vert": "vertex_shader", ".geom": "geometry_shader", ".frag": "fragment_shader"}
FOLDER = os.environ.get("SHADERS")


@pytest.mark.parametrize("path", sorted(Path(FOLDER).glob("*.frag")) if FOLDER else [], ids=lambda path: path.name)
def test_a_real_shader_draws_the_same_picture(gl, path):
    source = path.read_text()
    inputs = INPUT.findall(source)
    assert (picture(gl, minify_file(path, frozenset()), inputs) == picture(gl, source, inputs)).all()


@pytest.mark.parametrize("path", sorted(Path(FOLDER).iterdir()) if FOLDER else [], ids=lambda path: path.name)
def test_a_real_shader_of_any_stage_still_compiles(gl, path):
    """Alone, a stage may fail to link, and that is a later error with another message."""
    stages = {"vertex_shader": "#version 330\nvoid main() { gl_Position = vec4(0); }"}
    stages[STAGES[path.suffix]] = minify_file(path, frozenset())
    try:
        gl.program(**stages).release()
    except moderngl.Error as error:
        assert "Linker failed" in str(error)
