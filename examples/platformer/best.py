"""The best score, in a file beside the game. It holds the format's version and then the score, as in `1 240`."""

from pathlib import Path

VERSION = 1


def keep_best(file: Path, score: int) -> int:
    """Saves `score` if it beats the file's, and gives the better of the two.

    A file that is damaged, or from a newer version of the game, is left as it is, and the game goes on without it.
    """
    try:
        version, best = map(int, file.read_text().split()) if file.exists() else (VERSION, 0)
        if version != VERSION:
            raise ValueError(version)
        if score <= best:
            return best
        # A rename happens whole or not at all, so a crash cannot leave half a file.
        draft = file.with_suffix(".new")
        draft.write_text(f"{VERSION} {score}")
        draft.replace(file)
    except (OSError, ValueError):
        print("Not saving scores in", file)
    return score
