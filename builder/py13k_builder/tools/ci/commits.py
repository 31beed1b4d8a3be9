"""Find the commit to measure growth from."""

from dataclasses import dataclass
from pathlib import Path

from py13k_builder.tools.ci.git import git
from py13k_compressor.problems import InputError


@dataclass(frozen=True)
class PullRequest:
    """As GitHub's event has it, and all empty for any other event."""

    base: str = ""
    branch: str = ""
    head: str = ""


def base_commit(top: Path, base: str, pull: PullRequest) -> str:
    """A pull request's base stands for as much of that branch as the checkout holds, which `base.sha` need not be."""
    if base not in (pull.base, pull.branch, f"origin/{pull.branch}"):
        return find_commit(top, base)
    head = git(top, "rev-parse", "HEAD")
    # In a shallow clone, only the commit's own text still has its parents.
    header = git(top, "cat-file", "commit", head).partition("\n\n")[0].splitlines()
    parents = [line.removeprefix("parent ") for line in header if line.startswith("parent ")]
    if len(parents) == 2 and pull.head in (parents[1], ""):  # the merge that GitHub makes to test
        return find_commit(top, parents[0])

    if is_shallow(top):
        git(top, "fetch", "--quiet", "--no-tags", "--unshallow", "--", "origin", head)
    fork = git(top, "merge-base", head, fetch(top, f"refs/heads/{pull.branch}")) if pull.branch else ""
    if not fork or fork == pull.head:  # a job that runs again after the merge finds its head in the branch
        fork = git(top, "merge-base", head, find_commit(top, pull.base))
    return fork


def find_commit(top: Path, name: str) -> str:
    """actions/checkout fetches only the commit under test, unless it is told otherwise."""
    try:
        return git(top, "rev-parse", "--verify", "--end-of-options", f"{name}^{{commit}}")
    except InputError:
        # A depth would cut short the history of a full clone, which a later step may need.
        return fetch(top, name, *(["--depth=1"] if is_shallow(top) else []))


def fetch(top: Path, name: str, *flags: str) -> str:
    git(top, "fetch", "--quiet", "--no-tags", *flags, "--", "origin", name)
    return git(top, "rev-parse", "--verify", "FETCH_HEAD^{commit}")


def is_shallow(top: Path) -> bool:
    return git(top, "rev-parse", "--is-shallow-repository") == "true"
