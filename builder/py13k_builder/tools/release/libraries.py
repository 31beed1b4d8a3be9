"""Which modules and distributions a packed game needs. PyInstaller cannot see into a zip, so it has to be told.

- Libraries are found in the code that ships: each that is imported and installed, even in a `try` or by a string, with
  what pip would install for it. Before the archive is written, the program must import them all. For a name that is
  pieced together as the game runs, add an `import` of it.
- The standard library comes whole, but for tools such as `unittest`. Those, `tkinter`, `sqlite3`, `curses` and `dbm`
  come only if the game or its libraries import them.
"""

import ast
import re
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import Distribution, PackageNotFoundError, distribution

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from py13k_builder.bundle.pipeline import Build
from py13k_builder.bundle.requirements import installed_distributions
from py13k_builder.project.finder import BUILDER, CODECS, KIT, is_available
from py13k_builder.scan.distributions import PACKAGES
from py13k_builder.scan.hidden_imports import imports_by_name
from py13k_builder.scan.import_reach import PYGAME_CE, USES_NUMPY
from py13k_compressor.problems import InputError, Origin
from py13k_compressor.python.analysis.texts import ANYTHING
from py13k_compressor.python.program import walk

NEVER_BUNDLED = {KIT, CODECS, BUILDER, "__main__"}
EITHER_PYGAME = "pygame>=2.6,<3; python_version < '3.14'", "pygame-ce>=2.5.6,<3; python_version >= '3.14'"
KNOWN = {canonicalize_name(name) for name in (*PACKAGES.values(), "pygame", PYGAME_CE)}


@dataclass(frozen=True)
class Libraries:
    """`imported` are full names, of the standard library too. `packages` are bundled whole, and `unwanted` never."""

    imported: tuple[str, ...]
    packages: tuple[str, ...]
    distributions: tuple[str, ...]
    unwanted: tuple[str, ...]


def installed(name: str) -> Distribution | None:
    with suppress(PackageNotFoundError, ValueError):
        return distribution(name)
    return None


def unsafe_to_fetch(requires: Iterable[str]) -> list[str]:
    """On an index, the name of a misspelt or private library may be a stranger's, and uv would install it unasked."""
    unknown = ((name, installed(name)) for name in requires if canonicalize_name(name) not in KNOWN)
    return [name for name, found in unknown if not found or found.read_text("direct_url.json")]


def dependencies(requires: Iterable[str]) -> Iterator[str]:
    """For the launcher: each from the version that was verified, up to its next major one."""
    for name in requires:
        if name == "pygame" and installed(PYGAME_CE):
            name = PYGAME_CE
        if name == "pygame":
            yield from EITHER_PYGAME
        elif found := installed(name):
            version = Version(found.version)
            yield f"{name}>={version.major}.{version.minor},<{version.major + 1}" if not version.is_prerelease else name
        else:
            yield f"{name}; sys_platform == 'win32'" if name == "pywin32" else name


def libraries_of(built: Build) -> Libraries:
    """All that the game could import and that is installed, since that is what it was verified with."""
    plan = built.prepared.plan
    for each in plan.requirements:
        if not is_available(each.module):
            cause = f"the game needs `{each.module}`, which is not installed here, and so cannot be bundled"
            raise InputError(Origin(plan.sources.modules["__main__"].file), cause, missing_advice(each.distribution))
    names = {"pygame", *(each.module for each in plan.requirements), *imports(built), *named_in_strings(built)}
    own = {name.partition(".")[0] for name in plan.sources.modules} | NEVER_BUNDLED
    imported = sorted(name for name in names if (top := name.partition(".")[0]) not in own and is_available(top))
    tops = {name.partition(".")[0] for name in imported} - sys.stdlib_module_names
    owners = installed_distributions()
    needed = with_dependencies(name for top in tops for name in owners.get(top, ()))
    others = {top for top, names in owners.items() if top.isidentifier() and top not in sys.stdlib_module_names}
    wanted = tops | {top for top in others if not needed.isdisjoint(map(canonicalize_name, owners[top]))}
    unwanted = others - wanted - {BUILDER, "__main__"}
    packages = wanted - NEVER_BUNDLED - {"__pycache__"}
    return Libraries(tuple(imported), tuple(sorted(packages)), tuple(sorted(needed)), tuple(sorted(unwanted)))


def missing_advice(name: str) -> str:
    if canonicalize_name(name) in KNOWN:
        return f"Install it with:  pip install {name}"
    return "Check its spelling. If it is a library, install it."


def imports(built: Build) -> Iterator[str]:
    """Of the code as it ships: after tree shaking, and with the decoders and any script among the data files."""
    texts = [built.code.text, *(code.text for code in built.printed.unhoisted.values())]
    texts += [data for name, data in (built.folder.files if built.folder else {}).items() if is_script(name)]
    for text in texts:
        with suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
            for node in ast.walk(ast.parse(text)):
                match node:
                    case ast.Import(aliases):
                        found = [alias.name for alias in aliases]
                    case ast.ImportFrom(str(module), aliases, 0):
                        found = [module, *(f"{module}.{alias.name}" for alias in aliases if alias.name != "*")]
                    case ast.Attribute(attr=name) if name in USES_NUMPY:
                        found = ["numpy"]
                    case _:
                        continue
                yield from found
                if any(part in USES_NUMPY for name in found for part in name.split(".")):
                    yield "numpy"


def is_script(name: str) -> bool:
    return name.endswith((".py", ".pyw"))


def named_in_strings(built: Build) -> set[str]:
    """A game that imports by a string may mean any module that begins a text in its code, or is a word in its data."""
    modules = built.prepared.plan.sources.modules.values()
    patterns = {pattern for module in modules for _, pattern in imports_by_name(module)}
    if not patterns:
        return set()
    nodes = walk(*(module.tree for module in modules))
    texts = [node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]
    words = {word for text in texts for word in re.findall(r"(?:^|\bimport |\bfrom )(\w+)", text)}
    if built.folder and any(pattern.startswith(ANYTHING) for pattern in patterns):
        words |= built.folder.words()
    exact = [pattern for pattern in patterns if not pattern.startswith(ANYTHING)]
    known = {*installed_distributions(), *sys.stdlib_module_names}
    return {name for name in known if name in words or any(re.fullmatch(pattern, name) for pattern in exact)}


def with_dependencies(names: Iterable[str]) -> set[str]:
    """What pip would install for these."""
    found: set[str] = set()
    pending = [(str(canonicalize_name(name)), "") for name in names]
    for name, extra in pending:
        if not (library := installed(name)):
            continue
        found.add(name)
        for each in map(Requirement, library.requires or ()):
            if not each.marker or each.marker.evaluate({"extra": extra}):
                more = [(str(canonicalize_name(each.name)), extra) for extra in ("", *each.extras)]
                pending += [pair for pair in more if pair not in pending]
    return found
