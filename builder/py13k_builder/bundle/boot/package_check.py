"""Tell a player which packages to install, in place of a traceback."""

MODULES: tuple[str, ...] = ("pygame",)
DISTRIBUTIONS: tuple[str, ...] = ()  # of each module, if pip knows any by another name
CHOOSES_PYGAME = True
CERTAIN: tuple[str, ...] = ()  # the modules that every play imports
ALL_ARE_CERTAIN = True

MESSAGE = "This game needs: pip install"


def package_check() -> None:
    import importlib.util
    import sys

    missing = ""
    for module in MODULES:
        # An import would come before the game has set such variables as PYGAME_HIDE_SUPPORT_PROMPT.
        if not importlib.util.find_spec(module):
            missing += " " + (DISTRIBUTIONS[MODULES.index(module)] if DISTRIBUTIONS else module)
        if CHOOSES_PYGAME and missing == " pygame" and sys.version > "3.14":  # pygame has no wheels from there on
            missing += "-ce"
    if missing:
        if ALL_ARE_CERTAIN or (CERTAIN and not all(map(importlib.util.find_spec, CERTAIN))):
            sys.exit(MESSAGE + missing)
        if not ALL_ARE_CERTAIN:  # this play may never come to the import
            show = sys.excepthook
            sys.excepthook = lambda kind, error, frames: (
                sys.exit(MESSAGE + missing)
                if "No module named" in str(error)  # which pygame.surfarray says too, in an error of another kind
                else show(kind, error, frames)
            )
