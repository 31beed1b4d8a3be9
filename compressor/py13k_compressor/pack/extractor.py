"""Join a self-extractor and its data into `__main__.py`, and unpack one again.

The program runs in the real `__main__` globals, with `__name__`, `__file__` and `__loader__` as Python set them. None
of the extractor's names is left there, and its model is freed first. Tracebacks call the file `<string>`.

Python cannot quote a line of a self-extractor, and raises if asked to. So a game that may format its own stack, through
an excepthook, `logging`, `asyncio` or any library but pygame, moderngl and numpy, pays about 45 bytes to mark that file
as having no lines.

Every packer decodes its own output before it returns, and the game itself never runs. For `lzma` it runs the very
`__main__.py` that ships, with `exec` replaced. For `mix`, the compiled model decodes all of the data that ships, and
the real extractor decodes the first 1,500 characters. Without a compiler, the real extractor decodes it all.
"""

import ast
import builtins
import re
import sys
import warnings
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from py13k_compressor.pack.deflate import deflate_head, inflate
from py13k_compressor.pack.literal import CHARACTERS
from py13k_compressor.pack.respell import respell
from py13k_compressor.python.program import statements, vocabulary, walk
from py13k_compressor.python.rewrite.strip import strip
from py13k_compressor.python.shrink import shrink_module
from py13k_compressor.python.specialise import assigned, drop_dead_stores, inline, specialise

CODING = b"#coding:l1\n"
# Popping the function leaves the game its globals as it would find them, and the model is freed before the game runs.
LAUNCH = "exec(vars().pop('{}')("
# Code that looks up its own stack has Python read `__main__.py` as UTF-8, which fails. This says that it has no lines.
NO_SOURCE = "__import__('linecache').cache[__file__]=0,None,[],'';"
# What the cache forgets is asked of the loader again, which can be told to have none.
NO_LOADER_SOURCE = "__loader__ and setattr(__loader__,'get_source',{}.get);"
READS_STACK = re.compile(
    rb"(print|format|extract|walk)_stack|stacklevel|excepthook|print_last|last_(exc|value|traceback)|f_back|\bwarn\("
    rb"|\b(asyncio|breakpoint|cgitb|inspect|linecache|logging|pdb|tracemalloc)\b"
)
LEAVE_STACK_ALONE = {"moderngl", "numpy", "pygame", *sys.stdlib_module_names}


def shipped_function(name: str, values: Mapping[str, object], inlined: Collection[str]) -> ast.FunctionDef:
    function = specialised_function(Path(__file__).with_name("shipped") / f"{name}.py", values)
    drop_dead_stores(function)
    inline(function, inlined)
    return function


def specialised_function(source: Path, values: Mapping[str, object]) -> ast.FunctionDef:
    """A module's only function, with the module's constants inlined."""
    module = ast.parse(source.read_bytes())
    strip(module, vocabulary(module))
    specialise(module, values)
    inline(module, [assigned(node) for node in module.body if isinstance(node, ast.Assign)])
    (function,) = (node for node in module.body if isinstance(node, ast.FunctionDef))
    return function


def self_extracting(function: ast.FunctionDef, literal: bytes, code: bytes) -> tuple[bytes, bytes]:
    """The payload and its deflate stream, for a program that runs what `function` makes of `literal`."""
    start, noise = head(function, source_guard(code)), literal + b"))"
    stream = deflate_head(start, noise)
    return inflate(stream), stream


def source_guard(code: bytes) -> str:
    """What must run first, so that nothing tries to quote the extractor's line. Most games need nothing."""
    if b"clearcache" in code:
        return NO_SOURCE + NO_LOADER_SOURCE
    return NO_SOURCE if READS_STACK.search(code) or imported(code) - LEAVE_STACK_ALONE else ""


def imported(code: bytes) -> set[str]:
    try:
        with warnings.catch_warnings(action="ignore"):
            nodes = list(statements(ast.parse(code)))
    except (SyntaxError, ValueError, RecursionError):  # a packer takes any bytes
        return set()
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
    return {name.partition(".")[0] for name in names}


def head(function: ast.FunctionDef, guard: str) -> bytes:
    """All that goes before the data."""
    # The use keeps the function from being dropped as dead code.
    module = ast.parse(f"{ast.unparse(function)}\nexec({function.name})")
    text = respell(shrink_module(module))
    definition, _, _ = text.rpartition(b"\nexec(")
    name = definition[len("def ") : definition.index(b"(")].decode()
    return CODING + (definition.decode() + "\n" + guard + LAUNCH.format(name)).encode("latin-1")


def launch_argument(tree: ast.Module) -> ast.Constant:
    """The data in `exec(vars().pop('e')('DATA'))`."""
    return max((n for n in walk(tree.body[-1]) if isinstance(n, ast.Constant)), key=lambda node: node.col_offset)


def literal_digits(payload: bytes) -> list[int]:
    return [ord(character) * 98 % 255 for character in str(launch_argument(ast.parse(payload)).value)]


def unpacked(payload: bytes, digits: Iterable[int] | None = None) -> bytes:
    """What a payload would run, given its own data or these digits. The program never starts, and no cache is used."""
    tree = ast.parse(payload)
    if digits is not None:
        launch_argument(tree).value = "".join(chr(CHARACTERS[digit]) for digit in digits)
    programs: list[str | bytes] = []
    own = vars(builtins) | {"__import__": lambda name, *more: None if name == "pathlib" else __import__(name, *more)}
    scope = {"exec": programs.append, "__file__": "<packed>", "__builtins__": own}
    exec(compile(tree, "__main__.py", "exec", dont_inherit=True), scope)
    (program,) = programs
    return program.encode() if isinstance(program, str) else program
