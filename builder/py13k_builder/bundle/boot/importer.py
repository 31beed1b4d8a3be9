"""Let unhoisted modules be imported from their text, with no files."""

from typing import Any

PACKAGES: tuple[str, ...] = ()
SETS_FILE = True


def importer(sources: dict[str, str]) -> None:
    import sys

    spec_type: Any = type(sys.__spec__)

    def find_spec(name: str, *_: object) -> Any:
        if name in sources:
            return spec_type(name, finder, is_package=name in PACKAGES) if PACKAGES else spec_type(name, finder)
        return None

    def exec_module(module: Any) -> None:
        if SETS_FILE:
            module.__file__ = __file__
        exec(sources[module.__name__], module.__dict__)

    finder: Any = find_spec
    finder.find_spec = find_spec
    finder.create_module = lambda spec: None
    finder.exec_module = exec_module
    # Python 3.11 keeps the original list to the very end, and with it the game's globals would never be finalised.
    sys.meta_path = [finder, *sys.meta_path]
