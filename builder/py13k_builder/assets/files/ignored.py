"""What git says of a project's files."""

import os
import re
import subprocess
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from pathspec import GitIgnoreSpec

from py13k_builder.project.stages import observe
from py13k_compressor.text import composed

# Under a hook these name the hook's repository, which need not be the one that is asked.
REPOSITORY_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_COMMON_DIR")
STRANGER = "only a rule for every name matches this"


class Git:
    """If the entry itself is ignored, as in a `build/` folder, the rules from above the project do not count.

    Nor do its own, if they ignore every name.
    """

    def __init__(self, root: Path, entry: Path) -> None:
        self.root = Path(os.path.realpath(root))
        self.entry = entry.relative_to(root).as_posix()
        self.repository, self.rules = cache(self.nearest_repository), cache(read_rules)

    def nearest_repository(self, folder: Path) -> Path | None:
        if os.path.exists(folder / ".git"):
            return folder
        return self.repository(folder.parent) if folder != folder.parent else None

    def places(self, names: Iterable[str]) -> dict[Path | None, dict[Path, list[str]]]:
        """By repository. A link counts both as itself and as what it leads to."""
        found: dict[Path | None, dict[Path, list[str]]] = defaultdict(lambda: defaultdict(list))
        for name in names:
            path = self.root / name
            for real in {Path(os.path.realpath(path.parent), path.name), Path(os.path.realpath(path))}:
                found[self.repository(real.parent)][real].append(name)
        return found

    def ignored(self, names: Collection[str]) -> set[str]:
        return set(observe(answer, self.root, self.entry, Git.find_ignored, tuple(names)))

    def committed(self, names: Collection[str]) -> set[str]:
        """Those that git tracks, and that have not changed since."""
        return set(observe(answer, self.root, self.entry, Git.find_committed, tuple(names)))

    def find_ignored(self, names: Collection[str]) -> set[str]:
        places = self.places([*names, self.entry, STRANGER])
        found = {name for top, paths in places.items() for path in self.ignored_in(top, paths) for name in paths[path]}
        if self.entry in found:
            every = {path: own for paths in places.values() for path, own in paths.items()}
            own = {name for path in self.by_rules(every, self.root) for name in every[path]}
            found = set() if {self.entry, STRANGER} <= own else found if self.entry in own else own
        return found - {self.entry, STRANGER}

    def ignored_in(self, top: Path | None, paths: Collection[Path]) -> set[Path]:
        """A repository within the project may itself be ignored."""
        if top and self.root in top.parents and self.ignored_in(self.repository(top.parent), [top]):
            return set(paths)
        answer = ask(top, paths, "check-ignore", "--stdin") if top else None
        return self.by_rules(paths, top) if answer is None else answer

    def find_committed(self, names: Collection[str]) -> set[str]:
        found: set[str] = set()
        for top, paths in self.places(names).items():
            if top:
                same = (ask(top, paths, "ls-files") or set()) - (ask(top, paths, "ls-files", "--modified") or set())
                found.update(name for path in same for name in paths[path])
        return found

    def by_rules(self, paths: Iterable[Path], top: Path | None) -> set[Path]:
        """For where there is no repository, or no git."""

        @cache
        def is_ignored(path: Path, is_folder: bool) -> bool:
            folders = [each for each in path.parents if not top or each.is_relative_to(top)]
            if folders and is_ignored(path.parent, True):
                return True
            files = [(each, ".gitignore") for each in folders] + [(top, ".git/info/exclude") for top in folders[-1:]]
            for folder, file in files:
                name = composed(path.relative_to(folder).as_posix()) + ("/" if is_folder else "")
                if (verdict := self.rules(folder / file).check_file(name).include) is not None:
                    return verdict
            return False

        return {path for path in paths if is_ignored(path, path.is_dir())}


def answer(root: Path, entry: str, question: Callable[[Git, Collection[str]], set[str]], names: list[str]) -> set[str]:
    return question(Git(root, root / entry), names)


def ask(top: Path, paths: Iterable[Path], *words: str) -> set[Path] | None:
    """Those of `paths` that a git command lists. None if git cannot answer."""
    names = {composed(path.relative_to(top).as_posix()): path for path in paths}
    question = b"".join(os.fsencode(f"./{path.relative_to(top).as_posix()}\0") for path in names.values())
    environment = {name: value for name, value in os.environ.items() if name not in REPOSITORY_VARIABLES}
    command = ["git", "-c", "core.fsmonitor=false", *words, "-z"]
    with suppress(OSError):
        done = subprocess.run(command, input=question, cwd=top, env=environment, capture_output=True)
        if done.returncode in (0, 1):
            listed = (composed(os.fsdecode(each)).removeprefix("./") for each in done.stdout.split(b"\0"))
            return {names[name] for name in listed if name in names}
    return None


def read_rules(file: Path) -> GitIgnoreSpec:
    """As in git, a line that is no pattern matches nothing."""
    rules = GitIgnoreSpec([])
    with suppress(OSError):
        for line in file.read_text("utf-8-sig", "replace").splitlines():
            with suppress(ValueError, re.error):
                rules += GitIgnoreSpec.from_lines([composed(line)])
    return rules
