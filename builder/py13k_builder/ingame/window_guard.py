"""Tell a missing display, or an OpenGL that is too old, from a fault of the game's own."""

import os
import sys
from collections.abc import Callable
from typing import Any, NoReturn

NEEDED_OPENGL = (3, 3)
INVISIBLE_DRIVERS = ("offscreen", "dummy")

Version = tuple[int, int]


def opengl_version() -> Version | None:
    """The version of the current context, or None if moderngl is not there to ask."""
    try:
        import moderngl

        moderngl.init_context()
        major, minor = moderngl.get_context().info["GL_VERSION"].removeprefix("OpenGL ES ").split(".")[:2]
        return int(major), int(minor[0])
    except Exception:  # moderngl fails in many ways on an old driver
        return None


def shortfall(version: Version | None, wanted: Version) -> str:
    offer = "only {}.{}".format(*version) if version else "none that the game can use"
    return "The game needs OpenGL {}.{}, but this computer offers {}.".format(*wanted, offer)


class WindowGuard:
    """Each of the two callbacks says what is wrong, and ends the process."""

    def __init__(
        self, no_display: Callable[[], NoReturn], old_opengl: Callable[[Version | None, Version], NoReturn]
    ) -> None:
        self.no_display, self.old_opengl = no_display, old_opengl

    def install(self, pygame: Any) -> None:
        """Watch `set_mode`, where a missing display or an old OpenGL first shows."""
        set_mode, set_attribute = pygame.display.set_mode, pygame.display.gl_set_attribute
        asked: dict[int, int] = {}

        def note_attribute(attribute: int, value: int) -> None:
            asked[attribute] = value
            set_attribute(attribute, value)

        def best_opengl() -> Version | None:
            pygame.display.quit()
            pygame.display.init()  # forgets the attributes
            try:
                set_mode((64, 64), pygame.OPENGL | pygame.HIDDEN)
            except pygame.error:
                return None
            return opengl_version()

        def open_window(*args: Any, **kwargs: Any) -> Any:
            pygame.display.init()
            if pygame.display.get_driver() in INVISIBLE_DRIVERS and not os.environ.get("SDL_VIDEODRIVER"):
                self.no_display()
            try:
                return set_mode(*args, **kwargs)
            except pygame.error as error:
                major, minor = asked.get(pygame.GL_CONTEXT_MAJOR_VERSION), asked.get(pygame.GL_CONTEXT_MINOR_VERSION, 0)
                if kwargs.get("flags", args[1] if args[1:] else 0) & pygame.OPENGL:
                    wanted = (major, minor) if major else NEEDED_OPENGL
                    # The game may catch this and ask for less, so it is explained only if it comes back out.
                    error.explain = lambda: explain_refusal(wanted)
                raise

        def explain_refusal(wanted: Version) -> None:
            version = best_opengl()
            if not version or version < wanted:
                self.old_opengl(version, wanted)

        pygame.display.set_mode, pygame.display.gl_set_attribute = open_window, note_attribute

    def explain(self, error: Exception) -> None:
        """Returns only if the fault is the game's own."""
        getattr(error, "explain", lambda: None)()
        pygame = sys.modules.get("pygame")
        if pygame and isinstance(error, pygame.error):
            try:
                pygame.display.init()
            except pygame.error:
                self.no_display()
        # A game that asks for no version gets whatever there is, and fails later, in moderngl or in a shader.
        uses_moderngl = pygame and "moderngl" in sys.modules and pygame.display.get_surface()
        if uses_moderngl and (version := opengl_version()) and version < NEEDED_OPENGL:
            self.old_opengl(version, NEEDED_OPENGL)
