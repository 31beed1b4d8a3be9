"""What py13k knows about libraries. One that is not listed here is assumed to do the worst."""

import sys


def named(library: str, names: str) -> frozenset[str]:
    return frozenset(f"{library}.{name}" if library else name for name in names.split())


# Other packages may list, save or print the attributes of any object that they are given.
KNOWN_PACKAGES = named("", "pygame moderngl glcontext numpy OpenGL glm pyrr PIL platformdirs appdirs typing_extensions")
PICKLERS = named("", "pickle _pickle shelve copyreg multiprocessing")
# These parts of the standard library read objects, or run text as code.
INSPECTORS = named("", "bdb cgitb code cProfile dis doctest inspect pdb profile pydoc timeit unittest xmlrpc")
# ctypes makes up a name for every function in a C library.
UNPREDICTABLE = INSPECTORS | PICKLERS | {"ctypes"}
# Older games try these first. They do not exist for Python 3.
PYTHON_2 = named("", "__builtin__ _winreg ConfigParser cPickle cStringIO httplib Queue StringIO Tkinter urllib2")
# These never turn an object of the program's into text.
SILENT_IN_PYTHON = named(
    "",
    """abc array asyncio atexit base64 binascii bisect cmath collections colorsys contextlib copy dataclasses datetime
    decimal enum fractions functools gc glob gzip hashlib heapq io itertools json lzma marshal math numbers operator os
    pathlib platform queue random re secrets shutil signal socket statistics struct sys tempfile textwrap threading
    time tomllib types typing unicodedata uuid warnings wave weakref webbrowser zlib""",
)
SILENT = SILENT_IN_PYTHON | KNOWN_PACKAGES | PYTHON_2
# Importing these has no effect that a program could depend on, and cannot fail.
INERT_MODULES = named(
    "",
    """abc array base64 bisect cmath collections collections.abc colorsys contextlib copy dataclasses datetime enum
    functools glob heapq io itertools json marshal math operator os os.path pathlib random re string struct sys time
    types typing warnings""",
)
# These never rebind their own public names, so every `from math import sin` gives the same thing.
STEADY = INERT_MODULES - {"sys", "warnings"} | named("", "moderngl numpy pygame OpenGL")

# As bases, these call no method by a computed name, and do not read what a subclass defines.
PLAIN_BASES = frozenset().union(
    named("", "object list dict set frozenset tuple str bytes bytearray int float"),
    named("abc", "ABC"),
    named("typing", "Generic"),
    named("threading", "Thread"),
    named("collections", "deque defaultdict OrderedDict Counter UserDict UserList"),
    named("collections.abc", "Iterable Iterator Sequence MutableSequence Mapping MutableMapping Set MutableSet"),
    named("pygame", "Rect FRect Surface Vector2 Vector3 Color rect.Rect surface.Surface math.Vector2 math.Vector3"),
    named("pygame.sprite", "Sprite DirtySprite Group GroupSingle RenderUpdates OrderedUpdates LayeredUpdates"),
)
# These read what a subclass defines, but making such a class changes nothing else.
RECORD_BASES = named("enum", "Enum IntEnum StrEnum Flag IntFlag") | named("typing", "NamedTuple Protocol TypedDict")
# Any other decorator may read or register what it decorates, as click and singledispatch do.
BLIND_DECORATORS = frozenset().union(
    named("", "property staticmethod classmethod"),
    named("abc", "abstractmethod"),
    named("contextlib", "contextmanager"),
    named("dataclasses", "dataclass"),
    named("enum", "unique"),
    named("functools", "cache cached_property lru_cache total_ordering wraps"),
    named("typing", "final overload override runtime_checkable"),
)
# Given plain values, these give a plain value and do nothing else.
PURE_FUNCTIONS = frozenset().union(
    named("", "abs bool bytes chr dict divmod float frozenset int len list max min object ord range round set sorted"),
    named("", "str sum tuple"),
    named("collections", "namedtuple deque"),
    named("enum", "auto"),
    named("math", "acos asin atan atan2 ceil cos degrees exp floor hypot log pow radians sin sqrt tan"),
    named("numpy", "array zeros ones"),
    named("os.path", "abspath dirname join normpath realpath"),
    named("pygame", "Color Rect Vector2 Vector3 math.Vector2 math.Vector3"),
    named("re", "compile"),
    named("typing", "TypeVar NewType"),
)


def is_known(library: str) -> bool:
    """Whether all that a library could read of an object is the names that its own code spells out."""
    top = library.partition(".")[0]
    return top in KNOWN_PACKAGES | PYTHON_2 or (top in sys.stdlib_module_names and top not in UNPREDICTABLE)
