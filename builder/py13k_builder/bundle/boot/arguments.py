"""Make the paths on the command line absolute, since the game has left the folder that they start from.

The unpacker has put that folder at the end of `sys.argv`.
"""

# For each part of the command line that the game uses as a path: a regular expression for what comes before it, with a
# null between arguments; the ending that the game adds; and whether the game may create it.
PLACES: tuple[tuple[str, str, bool], ...] = ()


def arguments() -> None:
    import os
    import re
    import sys

    def resolved(found: re.Match[str]) -> str:
        path = os.path.join(folder, found[2])
        is_players = os.path.exists(path + ending) or (creates and not os.path.exists(found[2] + ending))
        return found[1] + path if is_players else found[0]

    folder = sys.argv.pop()
    for lead, ending, creates in PLACES:  # noqa: B007
        sys.argv[:] = re.sub(f"({lead})([^-~=\0][^\0]*)", resolved, "\0".join(sys.argv)).split("\0")
