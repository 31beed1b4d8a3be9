"""List a project's files, leaving out those that must never go into a zip."""

import os
import posixpath
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from pathspec import GitIgnoreSpec

from py13k_builder.project.output import is_packed_game
from py13k_builder.project.project import Project
from py13k_builder.project.release_record import released_names
from py13k_builder.project.report_mark import is_report
from py13k_builder.project.settings import FIT_FILE, TUNING_FILE
from py13k_builder.project.stages import observe
from py13k_builder.project.stamps import lately, tree_stamp
from py13k_builder.project.tool_folders import is_tools_folder
from py13k_compressor.text import composed

DEVELOPERS_FOLDERS = ("build", "dist", "docs", "screenshots", "tests")
TOOL_FILES = (".pyc", ".pyo", "Thumbs.db", "desktop.ini", TUNING_FILE, FIT_FILE)


@dataclass(frozen=True)
class Listed:
    """`name` is relative to the project, and ends with a slash for an empty folder."""

    name: str
    leaves_project: bool = False


def matcher(lines: Iterable[str]) -> Callable[[str], bool]:
    """Whether these lines of a .gitignore match a name, however the accents of either are encoded."""
    spec = GitIgnoreSpec.from_lines(map(composed, lines))
    return lambda name: spec.match_file(composed(name))


def pattern_line(item: str) -> str:
    """A setting's pattern is as in .gitignore, but a backslash is a slash, and `./` is the project."""
    line = item.strip().replace("\\", "/")
    return "*" if line in (".", "./") else line[line.startswith("./") :]


def patterns(project: Project, key: str) -> Callable[[str], bool]:
    lines = []
    for item in project.config.items(key) or ():
        lines.append(pattern_line(item))
        try:
            matcher(lines[-1:])
        except (ValueError, re.error):
            advice = "Write it as in .gitignore, such as `sounds/` or `*.png`."
            raise project.config.settings[key].error(f"`{item}` is not a pattern", advice) from None
    return matcher(lines)


def is_named(name: str, items: Iterable[str]) -> bool:
    """Whether a pattern is this very file, and not a wildcard or a folder that takes in whatever comes."""
    lines = (line for line in map(pattern_line, items) if "*" not in line and not line.endswith("/"))
    return any(
        matcher([line])(name) and matcher([posixpath.basename(line)])(posixpath.basename(name)) for line in lines
    )


def is_excluded_by_name(project: Project, name: str) -> bool:
    return is_named(name, project.config.items("exclude") or ())


def project_files(project: Project, hidden: Collection[str] = ()) -> list[Listed]:
    """In the same order on every system, and without what `exclude` names. Of hidden names, only these are listed."""
    if any(name.startswith(".") for name in hidden):  # a build has observed all else already
        observe(tree_stamp, project.root, lately(), sorted(hidden), project.output)
    is_excluded = patterns(project, "exclude")
    real_root = Path(os.path.realpath(project.root))

    def within(folder: Path, prefix: str, above: tuple[Path, ...]) -> Iterator[Listed]:
        found, released = False, released_names(folder)
        for path in sorted(folder.iterdir(), key=lambda path: path.name):
            name, real = prefix + path.name + ("/" if path.is_dir() else ""), Path(os.path.realpath(path))
            if path.name in released:
                found = True  # or a release would leave an empty folder to ship
                continue
            if is_excluded(name) or is_never_packed(path, project, hidden):
                continue
            if not real.is_relative_to(real_root):
                yield Listed(name, leaves_project=True)
            elif path.is_symlink() and is_behind_a_barred_name(real, real_root, project):
                continue
            elif not path.is_dir():
                yield Listed(name)
            elif real not in above:
                yield from within(path, name, (*above, real))
            found = True
        if prefix and not found:
            yield Listed(prefix)

    return list(within(project.root, "", (real_root,)))


def python_files(project: Project) -> list[str]:
    return [each.name for each in project_files(project) if each.name.endswith(".py") and not each.leaves_project]


def is_never_packed(path: Path, project: Project, hidden: Collection[str] = ()) -> bool:
    if path.name.startswith(".") and path.name not in hidden:
        return True
    if path.is_dir():
        return is_tools_folder(path)
    is_special = path.exists() and not path.is_file()
    return is_special or path.name.endswith(TOOL_FILES) or path == project.output


def is_earlier_output(path: Path) -> bool:
    """A packed game, or a report, can have any name."""
    try:
        with path.open("rb") as file:
            return is_packed_game(path) if file.read(4) == b"PK\3\4" else is_report(path)
    except OSError:
        return False


def is_behind_a_barred_name(real: Path, root: Path, project: Project) -> bool:
    """A link must not bring in `.env`, or part of a virtual environment."""
    return any(is_never_packed(path, project) for path in (real, *real.parents) if root in path.parents)


def pattern_for(name: str) -> str:
    """A backslash is a slash in these patterns, so what is special in a name can only be matched by `?`."""
    return "/" + re.sub(r"[][*\\]| $", "?", name)
