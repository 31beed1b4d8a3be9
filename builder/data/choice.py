"""Choose the data files that travel with a game, and read them."""

import ast
import posixpath
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from builder.data.listing import Listed, patterns, project_files
from builder.project import Project
from builder.scan.sources import Sources
from compressor.problems import InputError, Origin, Problem
from compressor.python.analysis.texts import words_of_text
from compressor.python.program import walk
from py13k.unshipped.files import Files

# What a repository has for its developers. Each stays behind unless a string in the game has its name in it.
PAPERWORK = patterns(
    (
        *("README*", "readme*", "LICEN[CS]E*", "COPYING*", "CHANGELOG*", "CONTRIBUTING*", "MANIFEST.in", "/*.md"),
        *("pyproject.toml", "setup.cfg", "tox.ini", "requirements*.txt", "constraints.txt", "Pipfile", "*.lock"),
        *("Makefile", "Dockerfile", "py.typed", "*.pyi", "*.spec", "*.orig", "*~"),
        *("/dist/", "/build/", "/docs/", "/tests/", "/screenshots/"),
    )
)
UNMATCHED_ADVICE = "Check its spelling. Hidden files, virtual environments and packed games never go in."
MOST_BYTES = 512 * 1024 * 1024
LONGEST_TEXT = 1024 * 1024


@dataclass(frozen=True)
class Data:
    """Files by name, and the folders that have none."""

    files: dict[str, bytes] = field(default_factory=dict)
    folders: tuple[str, ...] = ()
    warnings: tuple[Problem, ...] = ()

    def words(self) -> frozenset[str]:
        """A level or a save may name an attribute or a parameter."""
        texts = (data[:LONGEST_TEXT] for data in self.files.values() if b"\0" not in data[:LONGEST_TEXT])
        return frozenset(word for text in texts for word in words_of_text(text.decode(errors="replace")))


def choose_data(project: Project, sources: Sources) -> Data:
    """With `include`, the files that it names. Without, all that a game could want."""
    include = project.config.items("include")
    if include == () and not sources.by_path:
        return Data()
    listed, strings = project_files(project), strings_in(sources)
    if include is None:
        wanted = list(unless_paperwork(listed, sources, strings))
    else:
        spec = patterns(include)
        wanted = [
            each for each in listed if spec.match_file(each.name) or (each.leaves_project and may_hold(each, include))
        ]
    if not include:
        wanted = [each for each in wanted if not is_python(each) or is_read(each, strings)]
    if sources.by_path:
        wanted += [
            each for each in unless_paperwork(listed, sources, strings) if is_python(each) and each not in wanted
        ]
    linked = {module.file for module in sources.modules.values()}
    wanted = [each for each in wanted if each.name not in linked]

    unmatched = [item for item in include or () if not any(map(patterns((item,)).match_file, (f.name for f in listed)))]
    warnings = [
        Problem(setting.origin, f"`{item}` matches no file that can be packed", UNMATCHED_ADVICE, setting.quote)
        for item in unmatched
        if not item.startswith("!") and (setting := project.config.settings["include"])
    ]
    folders = tuple(each.name for each in wanted if each.name.endswith("/") and not each.leaves_project)
    return Data(read_all([each for each in wanted if each.name not in folders], project), folders, tuple(warnings))


def is_python(listed: Listed) -> bool:
    return listed.name.endswith((".py", ".pyw"))


def is_read(script: Listed, strings: str) -> bool:
    """A game may list or read Python files that it never imports."""
    return posixpath.basename(script.name) in strings or bool(re.search(r"(^|\*)\.py$", strings, re.MULTILINE))


def may_hold(link: Listed, include: tuple[str, ...]) -> bool:
    return link.name.endswith("/") and any(item.lstrip("./").startswith(link.name) for item in include)


def strings_in(sources: Sources) -> str:
    return "\n".join(
        node.value
        for module in sources.modules.values()
        for statement in walk(module.tree)
        if not isinstance(statement, ast.Expr)  # a docstring names no file for use
        for node in ast.iter_child_nodes(statement)
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    )


def unless_paperwork(listed: Iterable[Listed], sources: Sources, strings: str) -> Iterator[Listed]:
    """Models and shaders that py13k packs in its own way are not needed as files either."""
    words = set(re.findall(r"[\w-]+", strings))
    assets = {slot.request.file for slot in sources.slots}
    assets |= {posixpath.splitext(file)[0] + ".mtl" for file in assets}
    code_folders = {module.file.partition("/")[0] for module in sources.modules.values()}
    for each in listed:
        top, base = each.name.partition("/")[0], posixpath.basename(each.name)
        if each.name in assets:
            is_wanted = base in strings
        elif PAPERWORK.match_file(f"{top}/") and top != each.name:
            is_wanted = top in words or top in code_folders
        else:
            is_wanted = not PAPERWORK.match_file(each.name) or base.partition(".")[0] in words
        if is_wanted:
            yield each


def read_all(wanted: list[Listed], project: Project) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    total = 0
    for each in wanted:
        origin = Origin(each.name.rstrip("/"))
        if each.leaves_project:
            advice = "Put a copy in its place, or add it to `exclude` under [tool.py13k]."
            raise InputError(origin, "this is a link that leads out of the project", advice)
        try:
            each.name.encode()
            total += (project.root / each.name).stat().st_size
            if total > MOST_BYTES:
                cause = f"with this file, the game's data comes to more than {MOST_BYTES:,} bytes"
                raise InputError(origin, cause, "Say which files it needs, with `include` under [tool.py13k].")
            files[each.name] = Files(project.root).read(each.name)
        except UnicodeEncodeError:
            raise InputError(
                origin, "this file's name is not valid text", "Rename it, or add it to `exclude`."
            ) from None
        except OSError as error:
            advice = "Make it readable, or add it to `exclude` under [tool.py13k]."
            raise InputError(origin, f"cannot read it: {error.strerror}", advice) from None
    return files
