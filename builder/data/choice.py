"""Choose the data files that travel with a game, and read them."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from builder.data.listing import Listed, patterns, project_files
from builder.data.paperwork import Paperwork
from builder.data.portability import portability_warnings
from builder.project import Project
from builder.scan.mentions import Mentions
from builder.scan.sources import Sources
from compressor.problems import InputError, Origin, Problem
from compressor.python.analysis.texts import words_of_text
from compressor.text import composed
from py13k.unshipped.cache import CACHE_FOLDER
from py13k.unshipped.files import Files

UNMATCHED_ADVICE = "Check its spelling. Hidden files, virtual environments and packed games never go in."
MOST_BYTES = 512 * 1024 * 1024
LONGEST_TEXT = 1024 * 1024
IMPORTS_KIT = re.compile(rb"^[ \t]*(from|import) py13k\b.*", re.MULTILINE)


@dataclass(frozen=True)
class Data:
    """Files by name, and folders that must be there even with none in them."""

    files: dict[str, bytes] = field(default_factory=dict)
    folders: tuple[str, ...] = ()
    warnings: tuple[Problem, ...] = ()

    def words(self) -> frozenset[str]:
        """A level or a save may name an attribute or a parameter."""
        texts = (data[:LONGEST_TEXT] for data in self.files.values() if b"\0" not in data[:LONGEST_TEXT])
        return frozenset(word for text in texts for word in words_of_text(text.decode(errors="replace")))


def choose_data(project: Project, sources: Sources) -> Data:
    """With `include`, the files that it names. Without, all that a game could want."""
    include, mentions = project.config.items("include"), sources.mentions
    if include == () and not sources.by_path:
        return Data()
    listed, paperwork = project_files(project), Paperwork(project, sources)
    is_included = patterns(project, "include")
    linked = {module.file for module in sources.modules.values()}

    def is_wanted(each: Listed) -> bool:
        is_script = each.name.endswith((".py", ".pyw"))
        if include is not None:
            is_run = is_script and sources.by_path and mentions.names(each.name)
            return is_run or is_included(each.name) or (each.leaves_project and may_hold(each, include))
        is_used = not is_script or sources.by_path or mentions.may_name(each.name)
        return is_used and not paperwork.stays_behind(each.name)

    wanted = [each for each in listed if each.name not in linked and is_wanted(each)]
    empty = {each.name for each in wanted if each.name.endswith("/") and not each.leaves_project}
    files = read_all([each for each in wanted if each.name not in empty], project)
    refuse_scripts_that_need_py13k(files, sources)
    folders = tuple(sorted(empty | named_folders(project, listed, mentions)))
    warnings = (
        *unmatched_patterns(project, listed),
        *unpacked_files(project, mentions),
        *portability_warnings(project, sources, [*files, *folders]),
    )
    return Data(files, folders, warnings)


def refuse_scripts_that_need_py13k(files: dict[str, bytes], sources: Sources) -> None:
    """A file that is run by its path travels as it is, and players have no py13k for it to import."""
    for name, content in files.items() if sources.by_path else ():
        if name.endswith((".py", ".pyw")) and sources.mentions.names(name) and (found := IMPORTS_KIT.search(content)):
            origin, cause = Origin(name, content.count(b"\n", 0, found.start()) + 1), "this file may be run by its path"
            advice = "Import it from the game instead, so that it is packed. If it is never run, add it to `exclude`."
            raise InputError(origin, f"{cause}, and would need py13k", advice, found[0].decode(errors="replace"))


def may_hold(link: Listed, include: tuple[str, ...]) -> bool:
    return link.name.endswith("/") and any(
        composed(item).lstrip("./").startswith(composed(link.name)) for item in include
    )


def named_folders(project: Project, listed: list[Listed], mentions: Mentions) -> set[str]:
    """A game may save into a folder of which nothing travels."""
    folders = {f"{folder}/" for each in listed for folder in PurePosixPath(each.name).parents[:-1]}
    folders.update(each.name for each in listed if each.name.endswith("/") and not each.leaves_project)
    for part in mentions.parts - {"", ".", "..", CACHE_FOLDER}:  # these may be excluded, or hidden
        with suppress(OSError, ValueError):
            if part in os.listdir(project.start) and (project.start / part).is_dir():
                folders.add(f"{(project.start / part).relative_to(project.root).as_posix()}/")
    return {folder for folder in folders if mentions.names(folder)}


def unmatched_patterns(project: Project, listed: list[Listed]) -> Iterator[Problem]:
    for item in project.config.items("include") or ():
        matches = patterns(project, "include", item)
        if not item.startswith("!") and not any(matches(each.name) for each in listed):
            setting = project.config.settings["include"]
            yield Problem(
                setting.origin, f"`{item}` matches no file that can be packed", UNMATCHED_ADVICE, setting.quote
            )


def unpacked_files(project: Project, mentions: Mentions) -> Iterator[Problem]:
    """Files that a string names, and that are there for the source but cannot be for the zip."""
    for text, (module, node) in mentions.strings.items():
        if text.startswith(".") and text.strip("./\\") and "\0" not in text:
            path = Path(os.path.abspath(project.start / text))
            if not os.path.exists(path):
                continue
            if not path.is_relative_to(project.root):
                advice = "Build a folder that holds both, and name this game's script with --entry."
                yield module.problem(node, f"`{text}` is outside the project, so it is not packed", advice)
            elif path.name.startswith(".") and path.is_file():
                advice = "If the game cannot start without it, give it a name with no dot in front."
                yield module.problem(node, f"`{text}` is hidden, so it is not packed", advice)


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
