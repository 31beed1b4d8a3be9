"""Make the paths on the command line absolute, since the game is about to leave the folder that they start from."""

HOME = "~/.py13k/game/files"
# For each part of the command line that the game uses as a path: its position or its flags, the ending that the game
# adds, and whether the game may create it. With no flags, it may be any argument that looks like a path.
PLACES: tuple[tuple[tuple[int | str, ...], str, bool], ...] = ()
SHIPPED: tuple[str, ...] = ()


def arguments() -> None:
    import os
    import re
    import sys

    for at in range(1, len(sys.argv)):
        flag, text = re.match("(?s)(--[^=]*=|)(.*)", sys.argv[at]).groups()  # type: ignore[union-attr]
        for keys, ending, creates in PLACES:
            if keys:
                is_path = at in keys or (flag[:-1] or sys.argv[at - 1]) in keys
            else:
                is_path = os.path.isfile(text + ending) or bool(re.search(r"/|\\|\.[a-zA-Z]", text))
            is_games = text + ending in SHIPPED or os.path.exists(os.path.expanduser(f"{HOME}/{text}{ending}"))
            if is_path and re.match("[^-~]", text) and (os.path.exists(text + ending) or (creates and not is_games)):
                sys.argv[at] = flag + os.path.join(os.getcwd(), text)
