"""Print the modules that some libraries load, and on a second line every name that they have or use.

This runs as a script. The arguments are the folders to import from, one to a line, and the dotted paths that a game
uses. Whatever a library has loaded counts as well, since it may hand over another's objects, unless it is
self-contained.
"""

import gc
import sys
from types import CodeType, FunctionType

# What else these load differs from machine to machine, and none of it reaches the game.
SELF_CONTAINED = ("pygame", "numpy", "moderngl")


def resolve(path: str) -> None:
    """Load a path as far as it exists, since libraries load their parts when these are first asked for."""
    name, *parts = path.split(".")
    found = __import__(name)
    for part in parts:
        name += f".{part}"
        try:
            if not hasattr(found, part) and hasattr(found, "__path__"):
                __import__(name)
            found = getattr(found, part)
        except (ImportError, AttributeError):
            return


def top(module: object) -> str:
    return str(module).partition(".")[0]


def add_code(code: CodeType, names: set[str]) -> None:
    names.update(code.co_names)
    constants = list(code.co_consts)
    for constant in constants:
        if isinstance(constant, str):
            names.add(constant)
        elif isinstance(constant, tuple | frozenset):
            constants += constant
        elif isinstance(constant, CodeType):
            add_code(constant, names)


def names_of(paths: list[str]) -> set[str]:
    for path in paths:
        if top(path) not in SELF_CONTAINED:
            try:
                resolve(path)
            except ImportError:  # one that is for another system, or optional
                if top(path) not in sys.stdlib_module_names:
                    raise
    counted = {*map(top, [*sys.modules, *paths]), "_moderngl"} - {"__main__"}
    for path in paths:
        if top(path) in SELF_CONTAINED:
            resolve(path)
    ignored = set(map(top, sys.modules)) - counted

    names: set[str] = set()
    for name, module in list(sys.modules.items()):
        if top(name) not in ignored:
            names.update(getattr(module, "__dict__", ()))
    classes: list[type] = [object]
    for each in classes:
        derived: list[type] = type.__subclasses__(each)
        classes += [child for child in derived if child.__base__ is each]
        if top(getattr(each, "__module__", "")) not in ignored:
            names.update(name for ancestor in each.__mro__ for name in vars(ancestor))
    for thing in gc.get_objects():
        if type(thing) is FunctionType and top(thing.__globals__.get("__name__")) not in ignored:
            add_code(thing.__code__, names)
    return {name for name in names if isinstance(name, str) and name.isascii() and name.isidentifier()}


if __name__ == "__main__":
    sys.path[:] = sys.argv[1].split("\n")
    output, sys.stdout = sys.stdout, sys.stderr
    found = names_of(sys.argv[2:])
    print(*sys.modules, "\n", *found, file=output)
