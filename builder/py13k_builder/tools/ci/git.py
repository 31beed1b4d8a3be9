"""Run git, and give its failures as errors that say what to do."""

import os
import subprocess
from pathlib import Path

from py13k_compressor.problems import InputError, Origin

ADVICE = "Check out the project with actions/checkout first, and give a `base` that its remote has, or a `baseline`."


def git(folder: Path, *words: str) -> str:
    """A checkout leaves Git LFS's pointers as they are, as actions/checkout does."""
    environment = os.environ | ({} if words[0] == "lfs" else {"GIT_LFS_SKIP_SMUDGE": "1"})
    try:
        command = ["git", "-C", str(folder), *words]
        result = subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL, env=environment)
    except OSError as error:
        raise InputError(Origin("base"), f"cannot run git: {error.strerror}", "Install git on the runner.") from None
    if result.returncode:
        raise InputError(Origin("base"), f"`git {words[0]}` failed", ADVICE, result.stderr.decode(errors="replace"))
    return os.fsdecode(result.stdout).removesuffix("\n")


def listed(folder: Path, command: str, *words: str) -> set[str]:
    return set(filter(None, git(folder, command, "-z", *words).split("\0")))
