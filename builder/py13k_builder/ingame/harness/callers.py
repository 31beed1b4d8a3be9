"""Tell the game's own code from the libraries that it uses.

A source and its zip load different libraries in different ways. What those do must not move the game's clock or use up
its random numbers.
"""

import os
import site
import sys
import sysconfig
from enum import Enum, auto
from types import FrameType


class Owner(Enum):
    GAME = auto()
    LIBRARY = auto()
    PYTHON = auto()


class Callers:
    def __init__(self, folder: str) -> None:
        """`folder` holds the game and its home, wherever that may be. The game is not yet on `sys.path`."""
        owners = dict.fromkeys([*sys.path, *site.getsitepackages(), site.getusersitepackages()], Owner.LIBRARY)
        owners |= dict.fromkeys([sysconfig.get_path("stdlib"), os.path.dirname(os.__file__)], Owner.PYTHON)
        owners[folder] = Owner.GAME
        self.folders = {os.path.normcase(os.path.join(each, "")): owner for each, owner in owners.items() if each}
        self.folders["<frozen "] = Owner.PYTHON
        self.files: dict[str, Owner] = {}

    def owner(self, frame: FrameType) -> Owner:
        """The innermost folder decides. On Windows, the standard library lies in one that `site` lists for packages."""
        file = frame.f_code.co_filename
        if file not in self.files:
            around = filter(os.path.normcase(file).startswith, self.folders)
            self.files[file] = self.folders.get(max(around, key=len, default=""), Owner.GAME)
        return self.files[file]

    def is_standard_library(self, frame: FrameType) -> bool:
        return self.owner(frame) is Owner.PYTHON

    def is_game(self, frame: FrameType) -> bool:
        """The kit is installed for the source, but is part of the zip."""
        return self.owner(frame) is Owner.GAME or package_of(frame) == "py13k"


def package_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__")).partition(".")[0]
