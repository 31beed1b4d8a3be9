"""The project as it was at another commit, and otherwise just as the job has it, so that only the commits differ."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from py13k_builder.tools.ci.commits import PullRequest, base_commit
from py13k_builder.tools.ci.git import git, listed

LFS_POINTER = b"version https://git-lfs."
GITLINK = "160000"


@dataclass(frozen=True)
class Checkout:
    """`project` may not exist. `borrowed` are the workspace's files that are not as git has them."""

    top: Path
    project: Path
    borrowed: frozenset[Path]


@contextmanager
def project_at(base: str, pull: PullRequest, project: Path, files: Iterable[Path], folder: Path) -> Iterator[Checkout]:
    """Checks `base` out under `folder`. `files` are those that the project has in the workspace."""
    project = Path(os.path.realpath(project))
    top = Path(os.path.realpath(git(project if project.is_dir() else project.parent, "rev-parse", "--show-toplevel")))
    commit = base_commit(top, base, pull)
    copy = folder / top.name  # a project with no `name` is called after its folder
    git(top, "worktree", "add", "--quiet", "--detach", str(copy), commit)
    try:
        add_submodules(top, copy)
        real = [Path(os.path.realpath(file.parent), file.name) for file in files if file.is_file()]
        names = [file.relative_to(top).as_posix() for file in real if file.is_relative_to(top) and file.name != ".git"]
        borrowed = borrow(top, copy, commit, names)
        former = copy / project.relative_to(top)
        home = former if project.is_dir() else former.parent
        if any(map(is_pointer, home.rglob("*"))) and not any(map(is_pointer, real)):
            git(copy, "lfs", "pull")
        yield Checkout(copy, former, frozenset(top / name for name in borrowed))
    finally:
        git(top, "worktree", "remove", "--force", str(copy))


def add_submodules(top: Path, copy: Path) -> None:
    """All but those that the job has left empty."""
    for entry in sorted(listed(copy, "ls-files", "--stage")):
        name = entry.partition("\t")[2]
        if entry.startswith(GITLINK) and (not (top / name).is_dir() or any((top / name).iterdir())):
            git(copy, "submodule", "update", "--quiet", "--init", "--recursive", "--", name)


def borrow(top: Path, copy: Path, commit: str, names: list[str]) -> set[str]:
    """Copy each file that the commits do not differ in, as earlier steps have generated, stamped or fetched it."""
    # If there is only one commit, the edits in the workspace are what is being measured.
    head = ["HEAD"] if commit != git(top, "rev-parse", "HEAD") else []
    changed = listed(top, "diff", "--name-only", "--no-renames", "--ignore-submodules=dirty", commit, *head, "--")
    copied = set()
    for name in names:
        target = copy / name
        is_changed = name in changed or any(parent.as_posix() in changed for parent in Path(name).parents)
        if not is_changed and not target.is_symlink() and target.resolve().is_relative_to(copy.resolve()):
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(top / name, target, follow_symlinks=False)
            copied.add(name)
    return copied & listed(top, "ls-files", "--others", "--modified")


def is_pointer(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(LFS_POINTER)) == LFS_POINTER
