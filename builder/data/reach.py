"""Whether a program can reach the file system."""

import ast

from compressor.python.analysis.index import Index
from compressor.python.analysis.libraries import named

# Libraries that use no file unless they are handed one, or only through the words below.
CLOSED = named(
    "",
    """abc argparse array asyncio atexit base64 binascii bisect builtins calendar cmath collections colorsys contextlib
    copy csv dataclasses datetime decimal difflib enum fractions functools gc getopt hashlib heapq html importlib
    inspect io itertools json keyword locale logging lzma marshal math numbers operator os pickle platform pprint queue
    random re reprlib secrets signal socket statistics string struct sys textwrap threading time timeit tomllib
    traceback types typing typing_extensions unicodedata uuid warnings weakref webbrowser zlib __future__ __main__
    pygame moderngl numpy OpenGL glm pyrr""",
)
HARMLESS_IN_OS = named("os", "environ getenv putenv name sep linesep urandom getpid cpu_count _exit abort path.join")
FILE_WORDS = named(
    "", "__file__ FileIO FileType LZMAFile FileHandler RotatingFileHandler handlers resources open_code fileConfig"
)
# These mean a file when they are a library's, but a game may well have a `load` of its own.
LIBRARY_VERBS = named(
    "",
    """open load save load_basic load_extended load_sized_svg load_animation load_xbm save_extended Sound Font queue
    loadtxt savetxt genfromtxt fromfile tofile memmap savez savez_compressed""",
)
# Once one of these is in a variable, its `load` cannot be told from the game's own.
LOADING_MODULES = {"pygame", "numpy", *named("pygame", "image mixer mixer.music font")}
TAKES_OPEN_FILES = ("json.", "pickle.", "marshal.", "tomllib.", "queue", "webbrowser.", "sched.")


def first_file_use(index: Index) -> ast.AST | None:
    for library, statement in index.imports.items():
        if library.partition(".")[0] not in CLOSED:
            return statement
    for use in (*index.all(ast.Attribute), *index.all(ast.Name)):
        path = index.library(use)
        is_whole_path = not isinstance(index.parents[use], ast.Attribute)
        if path.startswith("sys.path") or (is_whole_path and path in LOADING_MODULES and not index.is_callee(use)):
            return use
        if path.partition(".")[0] == "os" and is_whole_path and not is_harmless_in_os(path):
            return use
    own = {function.name for function in index.all(ast.FunctionDef)}
    for word in sorted(LIBRARY_VERBS):
        for node in index.words.get(word, ()):
            if isinstance(node, ast.Name | ast.Attribute) and names_a_file(node, word in own, index):
                return node
    logs = [keyword for keyword in index.all(ast.keyword) if keyword.arg == "filename"]
    return index.first_use(FILE_WORDS) or (logs[0] if logs and "logging" in index.imports else None)


def is_harmless_in_os(path: str) -> bool:
    return path.startswith("os.environ.") or path in HARMLESS_IN_OS


def names_a_file(node: ast.Name | ast.Attribute, is_own_word: bool, index: Index) -> bool:
    path, call = index.library(node), index.parents[node]
    if isinstance(call, ast.Call) and call.func is node:
        match call.args, call.keywords:
            case ([ast.Constant(None), *_], _) | ([], [ast.keyword("buffer" | "array")]):
                return False  # the default font, or a sound that was computed
    if path:
        return not path.startswith(TAKES_OPEN_FILES)
    if isinstance(node, ast.Name):
        return index.has_star and not index.variables[node].bindings
    is_the_games = is_own_word and not any(word in ast.unparse(node.value) for word in ("image", "music"))
    return index.is_callee(node) and not is_the_games
