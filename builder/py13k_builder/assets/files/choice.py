"""Choose the data files that ship with a game, and read them."""

import os
import re
import stat
from collections.abc import Iterable, Iterator, Mapping
from pathlib import PurePosixPath

from py13k_builder.assets.files.arguments import path_arguments
from py13k_builder.assets.files.claims import NEEDS_FILE, Claims, Places
from py13k_builder.assets.files.ignored import Git
from py13k_builder.assets.files.included import Included
from py13k_builder.assets.files.paths.patterns import ANY, SPANNING, is_literal, regex
from py13k_builder.assets.files.paths.sinks import Action
from py13k_builder.assets.files.paths.uses import Use, Uses, find_uses
from py13k_builder.assets.files.portability import portability_warnings, refuse_paths_that_players_lack
from py13k_builder.assets.files.private_code import private_code
from py13k_builder.assets.files.proof import readings_of, strangers_read
from py13k_builder.assets.files.questions import Question, ask
from py13k_builder.assets.files.selection import Selection, Verdict
from py13k_builder.assets.folder import GameFolder
from py13k_builder.assets.left_out import LeftOut
from py13k_builder.project.cache import CACHE_FOLDER
from py13k_builder.project.files import Files
from py13k_builder.project.listing import Listed, is_earlier_output, project_files
from py13k_builder.project.project import Project
from py13k_builder.project.settings import CONFIG_FILE
from py13k_builder.scan.sources import Sources
from py13k_compressor.problems import InputError, Origin
from py13k_compressor.python.analysis.index import Index
from py13k_compressor.python.program import Program
from py13k_compressor.text import caseless

MOST_BYTES = 512 * 1024 * 1024
IMPORTS_KIT = re.compile(rb"^[ \t]*(from|import) py13k\b.*", re.MULTILINE)


def choose_data(project: Project, sources: Sources, program: Program, *, on_disk: bool) -> GameFolder | None:
    """None if the game needs no folder. With `on_disk`, its modules need one."""
    index, included, git = Index(program), Included(project), Git(project.root, project.entry.file)
    uses = find_uses(index, project.root, project.entry.file)
    if sources.by_path:
        uses = Uses((*uses.all, Use(ANY, Action.READ, index.nodes[1])), uses.arguments, uses.texts)
    places, questions = Places(project, uses), list(private_code(sources, index, included, git))
    is_located = "__file__" in index.words or any(path.startswith("sys.path") for _, path in index.library_reads)
    if not (on_disk or is_located or places.needs_folder or included.items):
        if questions:
            raise ask(questions, project, ())
        return None

    linked = {module.file for module in sources.modules.values()}
    spelt = [*(claim.pattern for claim in places.claims), *included.items.values()]
    hidden: set[str] = set()
    named = {"", *(part for path in spelt for part in path.split("/"))}
    while not hidden >= named:
        hidden |= named
        every = project_files(project, hidden)
        listed = {each.name: each for each in every if each.name not in linked}
        claims = Claims(places, [name for name in listed if not name.endswith("/")])
        selection = Selection(project, sources, program, claims, included, git, git.ignored(claims.names))
        files, verdicts = select(selection, listed)
        named = hidden_folders_named(files.values()) if claims.open_ended else set()
    if questions := questions + [each for each in verdicts.values() if isinstance(each, Question)]:
        raise ask(questions, project, [*listed, *linked])
    refuse_links_that_lead_out(listed, places, included)
    refuse_scripts_that_need_py13k(files, sources)
    refuse_paths_that_players_lack(project, sources, program, places)

    if project.config.items("include") == ():
        is_beside_itself = is_located and any(claim.use.pattern.startswith("/") for claim in places.claims)
        if not (on_disk or is_beside_itself):
            return None
    folders = tuple(sorted(needed_folders(selection, every)))
    if not (on_disk or is_located or places.needs_folder or files):
        return None
    written = {claim.pattern: claim for claim in places.claims if claim.use.action is Action.WRITE}
    unlisted = {CONFIG_FILE, *selection.packed}  # an asset is in the zip, in another form
    return GameFolder(
        files,
        folders,
        (
            *included.unmatched([each.name for each in every] + [*linked]),
            *portability_warnings(project, sources, [*files, *folders]),
        ),
        {name: verdict for name, verdict in verdicts.items() if isinstance(verdict, LeftOut) and name not in unlisted},
        tuple(name for name in files if minds_modes(uses, index) and is_executable(project, name)),
        tuple(name for name in files if any(c.use.action is Action.REMOVE and c.is_anchored for c in claims.on[name])),
        any(claim.use.action in NEEDS_FILE and claim.pattern not in written for claim in places.claims),
        path_arguments(uses, index),
        tuple(regex(pattern) for pattern, claim in written.items() if claim.is_anchored),
        readings_of(files, claims, index),
        frozenset(name for name in files if not claims.reads(name) and name not in selection.spelt_out),
        next((program.origin(use.node) for use in strangers_read(places, files)), None),
    )


def select(selection: Selection, listed: Mapping[str, Listed]) -> tuple[dict[str, bytes], dict[str, Verdict]]:
    """Each file that ships, or may, can name others, whose cases are then heard again."""
    files: dict[str, bytes] = {}
    verdicts: dict[str, Verdict] = {}
    followed: set[str] = set()
    pending, total = list(selection.claims.names), 0
    while pending:
        heard = {name: selection.verdict(name) for name in dict.fromkeys(pending) if name not in files}
        verdicts |= heard
        names = [n for n, verdict in heard.items() if not verdict and not is_earlier_output(selection.project.root / n)]
        total = checked_size([listed[name] for name in names], selection.project, total)
        files |= {name: read(name, selection.project) for name in names}
        asked = [name for name, verdict in heard.items() if isinstance(verdict, Question) and name not in followed]
        contents = {name: files[name] for name in names} | {name: selection.head(name) for name in asked}
        followed.update(asked)
        pending = [other for name, content in contents.items() for other in selection.claims.follow(name, content)]
    return dict(sorted(files.items())), verdicts


def hidden_folders_named(contents: Iterable[bytes]) -> set[str]:
    texts = (content for content in contents if b"\0" not in content[:64])
    return {name.decode() for text in texts for name in re.findall(rb"(?<![\w.])\.\w[\w-]*(?=[/\\])", text)}


def needed_folders(selection: Selection, every: list[Listed]) -> Iterator[str]:
    """A game may list a folder of which nothing ships, or save into it."""
    project, places = selection.project, selection.claims.places
    folders = {str(folder) for each in every for folder in PurePosixPath(each.name + "x").parents[:-1]}
    folders -= {each.name.rstrip("/") for each in every if each.leaves_project}
    found = {
        each.name.rstrip("/") for each in every if each.name.endswith("/") and selection.included.covers(each.name)
    }
    for pattern in set(places.folders()):
        if is_literal(pattern):  # this may be excluded, or hidden
            found |= {pattern} if os.path.isdir(project.root / pattern) and pattern != CACHE_FOLDER else set()
        elif SPANNING.search(pattern[-1]) and "/" not in pattern:
            found.update(folder for folder in folders if selection.sources.mentions.names(folder))
        else:
            matches = regex(pattern).fullmatch
            is_listed = "/" in pattern
            found.update(
                f for f in folders if matches(caseless(f)) and (is_listed or selection.sources.mentions.names(f))
            )
    return (f"{folder}/" for folder in found if "\0" not in folder)


def minds_modes(uses: Uses, index: Index) -> bool:
    """Some systems mark every file as executable, so the mark ships only with a game that could tell."""
    return any(use.action is Action.RUN or use.pattern == ANY for use in uses.all) or bool(
        index.first_use(("X_OK", "st_mode", "which"))
    )


def is_executable(project: Project, name: str) -> bool:
    return bool((project.root / name).stat().st_mode & stat.S_IXUSR)


def refuse_scripts_that_need_py13k(files: dict[str, bytes], sources: Sources) -> None:
    """A file that is run by its path is bundled as it is, and players have no py13k for it to import."""
    for name, content in files.items() if sources.by_path else ():
        if name.endswith((".py", ".pyw")) and sources.mentions.names(name) and (found := IMPORTS_KIT.search(content)):
            origin, cause = Origin(name, content.count(b"\n", 0, found.start()) + 1), "this file may be run by its path"
            advice = "Import it from the game instead, so that it is packed. If it is never run, add it to `exclude`."
            raise InputError(origin, f"{cause}, and would need py13k", advice, found[0].decode(errors="replace"))


def refuse_links_that_lead_out(listed: Mapping[str, Listed], places: Places, included: Included) -> None:
    paths = [*(c.pattern for c in places.claims if c.use.action in NEEDS_FILE), *included.items.values()]
    for name in (name for name, each in listed.items() if each.leaves_project and name.endswith("/")):
        if included.covers(name) or any(caseless(path).lstrip("/").startswith(caseless(name)) for path in paths):
            raise leads_out(name)
        if not included.is_all and any(
            regex(path).fullmatch(caseless(name) + path.rpartition("/")[2]) for path in paths
        ):
            raise leads_out(name)


def leads_out(name: str) -> InputError:
    advice = "Put a copy in its place, or add it to `exclude` under [tool.py13k]."
    return InputError(Origin(name.rstrip("/")), "this is a link that leads out of the project", advice)


def checked_size(wanted: list[Listed], project: Project, total: int) -> int:
    for each in wanted:
        if each.leaves_project:
            raise leads_out(each.name)
        total += os.path.getsize(project.root / each.name) if os.path.exists(project.root / each.name) else 0
        if total > MOST_BYTES:
            cause = f"with this file, the game's data comes to more than {MOST_BYTES:,} bytes"
            raise InputError(Origin(each.name), cause, "Say which files it needs, with `include` under [tool.py13k].")
    return total


def read(name: str, project: Project) -> bytes:
    try:
        name.encode()
        return Files(project.root).read(name)
    except UnicodeEncodeError:
        raise InputError(
            Origin(name), "this file's name is not valid text", "Rename it, or add it to `exclude`."
        ) from None
    except OSError as error:
        advice = "Make it readable, or add it to `exclude` under [tool.py13k]."
        raise InputError(Origin(name), f"cannot read it: {error.strerror}", advice) from None
