"""Tell the game's own code from the libraries that it uses.

A source and its zip load different libraries in different ways. What those do must not move the game's clock or use up
its random numbers.
"""

import os
import site
import sysconfig
from types import FrameType


class Callers:
    def __init__(self, folder: str) -> None:
        """`folder` holds the game, wherever that may be."""
        self.folder = os.path.join(folder, "")
        self.standard = (os.path.join(sysconfig.get_path("stdlib"), ""), os.path.dirname(os.__file__) + os.sep)
        self.packages = tuple(os.path.join(each, "") for each in [*site.getsitepackages(), site.getusersitepackages()])

    def is_standard_library(self, frame: FrameType) -> bool:
        file = frame.f_code.co_filename
        return file.startswith(("<frozen ", *self.standard)) and not file.startswith((self.folder, *self.packages))

    def is_game(self, frame: FrameType) -> bool:
        file = frame.f_code.co_filename
        if file.startswith(self.folder):
            return True
        if file.startswith(self.packages):
            return package_of(frame) == "py13k"  # the kit is installed for the source, but is part of the zip
        return not self.is_standard_library(frame)


def package_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__")).partition(".")[0]
