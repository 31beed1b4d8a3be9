"""Decide what the program has been started for."""

import os
import sys

from py13k_builder.ingame.runner import unfreeze

ATTEND = "--py13k-attendant"
GAME_FOLDER, ICON, SPLASH = "py13k-game", "icon.png", "splash.png"
ZIP_ENDINGS = (".zip", ".pyz")


def main(folder: str, checksum: int) -> None:
    """`folder` has the game's zip and pictures. `checksum` is the CRC-32 that the zip was released with."""
    unfreeze.act_as_python()
    try:
        take_role(sys.argv[1:], folder, checksum)
    finally:
        unfreeze.mend_streams()


def take_role(arguments: list[str], folder: str, checksum: int) -> None:
    """Each imports only what it needs, since a player is waiting."""
    if arguments[:1] == [ATTEND]:
        from py13k_builder.ingame.runner.attendant import attend

        attend(*arguments[1:])
        return
    has_zip = bool(arguments) and arguments[0].lower().endswith(ZIP_ENDINGS)
    if arguments and not has_zip and unfreeze.is_started_by_game():
        unfreeze.interpret(arguments)
        return

    from py13k_builder.ingame.runner.game import Game

    own = os.path.join(folder, own_zip(folder))
    archive = os.path.abspath(arguments.pop(0)) if has_zip else own
    Game(archive, pictures=folder if archive == own else "").play(arguments, checksum)


def own_zip(folder: str) -> str:
    """If it has gone, any name will do to be told so."""
    names = os.listdir(folder) if os.path.isdir(folder) else []
    return next((name for name in sorted(names) if name.endswith(".zip")), "game.zip")
