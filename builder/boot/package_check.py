"""Tell a player which packages to install, in place of a traceback."""

LIBRARIES: tuple[str, ...] = ("pygame",)
MESSAGE = "This game needs: pip install pygame"


def package_check() -> None:
    from importlib.util import find_spec

    if not all(map(find_spec, LIBRARIES)):
        raise SystemExit(MESSAGE)
