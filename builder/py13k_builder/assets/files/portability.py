"""Names and paths that work where a game is written, and fail for some of its players.

`verify` cannot find these, since it runs source and zip on one machine.
"""

import os
import posixpath
import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath

from py13k_builder.assets.files.claims import Places, native
from py13k_builder.assets.files.paths.patterns import WILDCARD
from py13k_builder.assets.files.paths.sinks import Action
from py13k_builder.project.project import Project, entry_flag, shell_word
from py13k_builder.scan.sources import Sources
from py13k_compressor.problems import Origin, Problem
from py13k_compressor.python.program import Program
from py13k_compressor.text import caseless

# Windows keeps these names for devices, whatever ending they have, and drops a last dot or space.
DEVICE = r"(CON|PRN|AUX|NUL|CONIN\$|CONOUT\$|(COM|LPT)[1-9¹²³]) *(\..*)?"
NOT_ON_WINDOWS = re.compile(rf'(?is){DEVICE}|.*[\\:*?"<>|\0-\x1f].*|.*[. ]')
DRIVE = re.compile(r"[A-Za-z]:")
RENAME = "Rename it, or add it to `exclude` under [tool.py13k]."


def portability_warnings(project: Project, sources: Sources, names: Collection[str]) -> Iterator[Problem]:
    """`names` are the files and folders that are unpacked for a player. Each kind of fault is told once."""
    paths = sorted({str(path) for name in names for path in (PurePosixPath(name), *PurePosixPath(name).parents[:-1])})
    tails = {tail for path in paths for tail in tails_of(path)}
    for kind in (
        names_that_windows_refuses(project, paths),
        names_that_collide(paths),
        absolute_paths(project, sources, set(paths), tails),
        misspelt_paths(sources, tails),
    ):
        if found := list(kind):
            more = f" ({len(found) - 1} more like it)" if len(found) > 1 else ""
            yield replace(found[0], cause=found[0].cause + more)


def refuse_paths_that_players_lack(project: Project, sources: Sources, program: Program, places: Places) -> None:
    """The zip would work here, and fail for everyone else."""
    written = {use.pattern for use in places.uses.all if use.action in (Action.WRITE, Action.PROBE)}
    for use, folder in (*places.beyond(), *places.from_above()):
        if not use.may_fail and use.pattern not in written:
            advice = advice_to_build(Path(native(folder)), project)
            shown = WILDCARD.sub("*", use.pattern.removeprefix(places.root + "/"))
            module = sources.module_in(program.origin(use.node).file)
            raise module.error(use.node, f"`{shown}` is outside the project, so it cannot be packed", advice)
    for text, (module, node) in sources.mentions.strings.items():
        if Path(text).is_relative_to(project.root) and any(
            use.pattern.startswith(text) and not use.may_fail for use in places.uses.all
        ):
            cause = f"`{text}` is an absolute path, so the game would look there and not among its packed files"
            raise module.error(node, cause, "Write it relative to the project.")


def advice_to_build(folder: Path, project: Project) -> str:
    """Only the nearest folders are offered, since one further up may hold all of a developer's files."""
    if project.entry.module or folder not in project.root.parents[:2] or folder in (Path.home(), *Path.home().parents):
        return "Move it into the project, or build a folder that holds both and name this game's script with --entry."
    flag = entry_flag(project.entry.file.relative_to(folder).as_posix())
    return f"Build the folder that holds both:  py13k build {shell_word(folder.as_posix())} {flag}"


def tails_of(path: str) -> list[str]:
    """`a/b/c` => `a/b/c`, `b/c`, `c`."""
    parts = path.split("/")
    return ["/".join(parts[at:]) for at in range(len(parts))]


def names_that_windows_refuses(project: Project, paths: list[str]) -> Iterator[Problem]:
    cause = "Windows does not allow this name, so the game will not start there"
    if NOT_ON_WINDOWS.fullmatch(PurePosixPath(project.players_folder).parent.name):
        yield Problem(Origin(project.players_folder), cause, "Choose another, with `id` under [tool.py13k].")
    for path in paths:
        if NOT_ON_WINDOWS.fullmatch(posixpath.basename(path)):
            yield Problem(Origin(path), cause, RENAME)


def names_that_collide(paths: list[str]) -> Iterator[Problem]:
    """Two folders are merged, which is harmless until their files collide too."""
    folders = set(map(posixpath.dirname, paths))
    first: dict[str, str] = {}
    for path in paths:
        other = first.setdefault(caseless(path), path)
        if other != path and not {path, other} <= folders:
            yield Problem(Origin(path), f"Windows or macOS takes this and {other} for one file", RENAME)


def absolute_paths(project: Project, sources: Sources, paths: set[str], tails: set[str]) -> Iterator[Problem]:
    """Those that lead into the project, or to a copy of its files, such as an installed one."""
    followed = {folder for change in sources.path_changes for folder in change.folders or ()}
    for text, (module, node) in sources.mentions.strings.items():
        top, _, rest = (path := slashed(text)).partition("/")
        is_absolute = DRIVE.fullmatch(top) or (text.startswith("/") and os.path.isdir(f"/{top}"))
        if not is_absolute or not rest or path in tails:  # the last is as in `HERE + "/media/ship.png"`
            continue
        is_inside = Path(text).is_relative_to(project.root)
        if not (is_inside and Path(text) in followed) and (is_inside or not paths.isdisjoint(tails_of(rest))):
            cause = f"`{text}` is an absolute path, so the game looks there and not among its packed files"
            yield module.problem(node, cause, "Players may not have it. Write it relative to the project.")


def misspelt_paths(sources: Sources, tails: set[str]) -> Iterator[Problem]:
    spellings = {caseless(tail): tail for tail in sorted(tails)}
    for text, (module, node) in sources.mentions.strings.items():
        path = slashed(text)
        is_path = "/" in text or "\\" in text or "." in path  # a lone word may be a label
        if is_path and (right := spellings.get(caseless(path))) and ("\\" in text or path not in tails):
            advice = f"Write {right}, in those very letters and with forward slashes."
            yield module.problem(node, f"`{text}` is not found on every system", advice)


def slashed(text: str) -> str:
    """`.\\art\\ship.png` => `art/ship.png`."""
    return "/".join(part for part in re.split(r"[/\\]", text) if part not in ("", ".", ".."))
