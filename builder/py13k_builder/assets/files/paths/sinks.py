"""The functions of libraries that take a path. A library that is not known here may open anything."""

import ast
from dataclasses import dataclass, replace
from enum import Enum, auto

from py13k_builder.assets.files.paths.patterns import ANY, DATA, NAME
from py13k_builder.assets.readings import Reader
from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.analysis.libraries import PYTHON_2, VALUE_PACKAGES, named


class Action(Enum):
    READ = auto()  # the file may name others
    LOAD = auto()  # an image, a sound or a font, which names no other
    PROBE = auto()  # asks whether it is there
    LIST = auto()
    RUN = auto()
    WRITE = auto()
    REMOVE = auto()
    ENTER = auto()


RECEIVER = -1
GLOB = "*"
PATH_KEYWORDS = "file filename file_path path name fp pathname database source src top font filenames args"


@dataclass(frozen=True)
class Sink:
    """The path is the argument `at`, and `mode` is the one that may make a read into a write.

    `above`, `below` and `endings` are patterns that go before it, under it and after it. If it `creates` a file, it
    leaves one that is there. An argument is a path only if it matches `only`. `reader` gets the file's content or size.
    """

    action: Action
    at: int | None = 0
    keywords: str = PATH_KEYWORDS
    mode: int | None = None
    above: str = ""
    below: str = ""
    endings: tuple[str, ...] = ("",)
    default: str = ""
    creates: bool = False
    only: str = ""
    reader: Reader | None = None


def table(*rows: tuple[frozenset[str], list[Sink]]) -> dict[str, list[Sink]]:
    return {name: row for names, row in rows for name in names}


def reading(reader: Reader, action: Action = Action.LOAD) -> list[Sink]:
    return [Sink(action, reader=reader)]


READ, LOAD, MEASURE = (Sink(action, reader=Reader.BYTES) for action in (Action.READ, Action.LOAD, Action.PROBE))
PROBE, WRITE, REMOVE = (Sink(action) for action in (Action.PROBE, Action.WRITE, Action.REMOVE))
RUN = Sink(Action.RUN, reader=Reader.BYTES)
OPEN = Sink(Action.READ, mode=1, reader=Reader.BYTES)
TARGET = Sink(Action.WRITE, 1, "dst")
TREE = Sink(Action.LIST, below=ANY)
WHAT_IT_NAMES = Sink(Action.READ, None, "", default=DATA, reader=Reader.PYTMX)
ANYTHING = Sink(Action.READ, None, "", default=ANY, reader=Reader.BYTES)
STORE = [READ, PROBE, WRITE]  # a database, which is made if it is not there
SHELF_ENDINGS = ("", ".db", ".dat", ".dir", ".bak", ".pag")

FUNCTIONS = table(
    (named("", "open io.open"), [replace(OPEN, reader=Reader.STREAM)]),
    (named("", "io.FileIO codecs.open gzip.open bz2.open lzma.open wave.open tarfile.open"), [OPEN]),
    (named("", "gzip.GzipFile bz2.BZ2File lzma.LZMAFile zipfile.ZipFile"), [OPEN]),
    (
        named("", "io.open_code os.open zipfile.Path linecache.getline fileinput.input logging.config.fileConfig"),
        [READ],
    ),
    (named("xml.etree.ElementTree", "parse"), reading(Reader.ELEMENT_TREE, Action.READ)),
    (named("xml.etree.ElementTree", "iterparse") | named("", "linecache.getlines fileinput.FileInput"), [READ]),
    (named("xml.etree.ElementTree", "canonicalize ElementTree"), [replace(READ, at=None, keywords="file from_file")]),
    (named("xml.dom.minidom", "parse"), reading(Reader.DOM, Action.READ)),
    (
        named("pytmx", "load_pygame TiledMap util_pygame.load_pygame pytmx.TiledMap"),
        [*reading(Reader.PYTMX, Action.READ), WHAT_IT_NAMES],
    ),
    (named("numpy", "load loadtxt genfromtxt fromfile memmap"), [READ]),
    (named("pkgutil", "get_data"), [Sink(Action.READ, 1, "resource", above=f"{ANY}/", reader=Reader.STREAM)]),
    (named("pygame.image", "load load_extended"), reading(Reader.IMAGE)),
    (named("pygame.image", "load_basic load_sized_svg load_animation"), [LOAD]),
    (named("pygame", "Sound mixer.Sound"), reading(Reader.SOUND)),
    (named("pygame.mixer.music", "load queue") | named("pygame.mixer_music", "load queue"), reading(Reader.MUSIC)),
    (named("pygame", "Font font.Font font.FontType freetype.Font ftfont.Font"), reading(Reader.FONT)),
    (named("pygame.cursors", "load_xbm"), [LOAD, replace(LOAD, at=1, keywords="mask")]),
    (named("ctypes", "CDLL WinDLL cdll.LoadLibrary windll.LoadLibrary"), [READ]),
    (named("PIL", "Image.open ImageFont.truetype"), [LOAD]),
    (named("os.path", "exists lexists isfile isdir islink getmtime getctime samefile"), [PROBE]),
    (named("os", "access chmod utime"), [PROBE]),
    (named("os", "stat lstat path.getsize"), [MEASURE]),
    (named("os", "listdir scandir"), [Sink(Action.LIST, below=NAME, default=".")]),
    (named("os", "walk"), [TREE]),
    (named("glob", "glob iglob"), [Sink(Action.LIST, below=GLOB)]),
    (named("os", "system popen startfile") | named("webbrowser", "open open_new open_new_tab"), [RUN]),
    (named("subprocess", "run call check_call check_output Popen getoutput getstatusoutput"), [RUN]),
    (named("os", "mkdir makedirs") | named("numpy", "savetxt"), [WRITE]),
    (named("numpy", "save savez savez_compressed"), [Sink(Action.WRITE, endings=("", ".npy", ".npz"))]),
    (named("logging", "FileHandler handlers.RotatingFileHandler handlers.TimedRotatingFileHandler"), [WRITE]),
    (named("logging", "basicConfig"), [Sink(Action.WRITE, None, "filename")]),
    (named("pygame.image", "save save_extended"), [Sink(Action.WRITE, 1)]),
    (named("sqlite3", "connect"), STORE),
    (named("", "shelve.open dbm.open dbm.dumb.open"), [replace(each, endings=SHELF_ENDINGS) for each in STORE]),
    (named("os", "remove unlink rmdir removedirs"), [REMOVE]),
    (named("shutil", "rmtree"), [REMOVE, Sink(Action.REMOVE, below=ANY)]),
    (named("os", "rename renames replace") | named("shutil", "move"), [READ, REMOVE, TARGET]),
    (named("shutil", "copy copy2 copyfile unpack_archive"), [READ, TARGET]),
    (named("shutil", "copytree"), [replace(TREE, reader=Reader.BYTES), TARGET]),
    (named("", "os.chdir contextlib.chdir"), [Sink(Action.ENTER)]),
    (named("argparse", "FileType") | named("os", "execv execl execvp spawnv spawnl fwalk"), [ANYTHING]),
    (named("importlib.resources", "path read_text read_binary open_text open_binary contents"), [ANYTHING]),
)


def on_itself(action: Action, **more: object) -> Sink:
    return Sink(action, RECEIVER, **more)  # type: ignore[arg-type]


PATH_METHODS = table(
    (named("", "open"), [on_itself(Action.READ, mode=0, reader=Reader.STREAM)]),
    (named("", "read_text read_bytes"), [on_itself(Action.READ, reader=Reader.STREAM)]),
    (named("", "as_uri"), [on_itself(Action.READ, reader=Reader.BYTES)]),
    (named("", "exists is_file is_dir"), [on_itself(Action.PROBE)]),
    (named("", "stat"), [on_itself(Action.PROBE, reader=Reader.BYTES)]),
    (named("", "iterdir"), [on_itself(Action.LIST, below=NAME)]),
    (named("", "walk"), [on_itself(Action.LIST, below=ANY)]),
    (named("", "glob"), [on_itself(Action.LIST, below=GLOB)]),
    (named("", "rglob"), [on_itself(Action.LIST, below=f"**{GLOB}")]),
    (named("", "write_text write_bytes mkdir"), [on_itself(Action.WRITE)]),
    (named("", "touch"), [on_itself(Action.WRITE, creates=True)]),
    (named("", "unlink rmdir"), [on_itself(Action.REMOVE)]),
    (named("", "rename replace"), [on_itself(Action.REMOVE, reader=Reader.BYTES), Sink(Action.WRITE, 0, "target")]),
)
# By the library whose objects have them.
METHODS = {
    "pathlib": PATH_METHODS,
    "importlib": PATH_METHODS,
    "configparser": {"read": [READ]},
    "xml": {"parse": [READ], "write": [Sink(Action.WRITE, only=r"\.(xml|tmx|tsx|svg)$")]},
    "PIL": {"save": [WRITE]},
    "numpy": {"tofile": [WRITE]},
}

# Beyond the functions above, these use no file unless they are handed one that is open.
KNOWN = (
    PYTHON_2
    | VALUE_PACKAGES
    | named(
        "",
        """__future__ __main__ _thread abc argparse array ast asyncio atexit audioop base64 binascii bisect builtins bz2
    calendar cmath cmd codecs collections colorsys concurrent configparser contextlib contextvars copy copyreg
    cProfile csv ctypes curses dataclasses datetime dbm decimal difflib email enum errno fileinput fnmatch fractions
    functools gc getopt getpass glob graphlib gzip hashlib heapq hmac html http importlib inspect io ipaddress
    itertools json keyword linecache locale logging lzma marshal math msvcrt multiprocessing numbers operator os
    pathlib pickle pkgutil platform posixpath pprint pstats queue random re reprlib requests sched secrets select
    selectors shelve shlex shutil signal socket sqlite3 ssl stat statistics string struct subprocess sys tarfile
    tempfile termios textwrap threading time timeit tomllib traceback tty types typing typing_extensions unicodedata
    urllib uuid warnings wave weakref webbrowser xml zipfile zlib appdirs Box2D colorama glm moderngl noise numpy
    OpenGL opensimplex pathfinding perlin_noise PIL platformdirs pygame pymunk pyperclip pyrr pyscroll pytmx
    pytweening sortedcontainers yaml attr attrs rich six tabulate termcolor tqdm _collections_abc _json _string _struct
    encodings optparse profile quopri sre_compile sre_constants sre_parse stringprep token zoneinfo""",
    )
)
# Other parts of these libraries do open files, as `scipy.io` does.
KNOWN_PARTS = named(
    "scipy", "constants fft fftpack integrate interpolate linalg ndimage optimize signal spatial special stats"
)
WORDS = frozenset(name.rpartition(".")[2] for table in (FUNCTIONS, *METHODS.values()) for name in table)
WORDS |= {"exec", "dictConfig"}
OPENERS = frozenset(
    ".".join(name.split(".")[:length])
    for name, row in FUNCTIONS.items()
    if any(sink.action not in (Action.WRITE, Action.REMOVE) for sink in row)
    for length in range(1, name.count(".") + 2)
)


def is_known(library: str, index: Index) -> bool:
    top = library.partition(".")[0]
    if top in KNOWN or not any(part.startswith(f"{top}.") for part in KNOWN_PARTS):
        return top in KNOWN
    used = [index.path_of(alias) for alias in index.all(ast.alias) if alias.name == "*"]
    used += [path for node, path in index.library_reads if not isinstance(index.parents[node], ast.Attribute)]
    parts = {".".join(path.split(".")[:2]) for path in used if path.partition(".")[0] == top}
    return parts <= KNOWN_PARTS
