"""The games' tests rely on a strict context, and on seeing its errors."""

import sys

import moderngl
import pytest

from tests.harness.opengl import gl_errors
from tests.harness.replay import verify

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Mesa can be told to be strict")


def test_the_context_is_no_more_than_opengl_3_3(gl):
    assert gl.version_code == 330
    with pytest.raises(moderngl.Error, match="INCOMPLETE_READ_BUFFER"):
        gl.framebuffer(depth_attachment=gl.depth_texture((4, 4)))


def test_an_error_in_a_played_game_is_seen(gl, project):
    main = """
        import pygame
        from py13k.window import open_window
        context = open_window("a", (8, 8))
        context.line_width = 2  # which a forward-compatible context refuses
        while not pygame.event.get(pygame.QUIT):
            context.clear(pygame.time.get_ticks() / 100)
            pygame.display.flip()
    """
    with gl_errors() as errors:
        verify(project(main=main).root, "--frames", 2)
    assert any("GL_INVALID_VALUE in glLineWidth" in line for line in errors)
