"""Other people's shaders, from the folder that SHADERS names. Their licences keep them out of this repository."""

import os
from pathlib import Path

import pytest

from builder.shader_files import minify_file
from tests.harness.shaders import INPUT, picture

pytestmark = pytest.mark.soak
FOLDER = os.environ.get("SHADERS")


@pytest.mark.parametrize("path", sorted(Path(FOLDER).glob("*.frag")) if FOLDER else [], ids=lambda path: path.name)
def test_a_real_shader_draws_the_same_picture(gl, path):
    source = path.read_text()
    inputs = INPUT.findall(source)
    assert (picture(gl, minify_file(path, frozenset()), inputs) == picture(gl, source, inputs)).all()
