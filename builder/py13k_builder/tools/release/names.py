"""What a release's files are called."""

import platform
import re
import sys
from dataclasses import dataclass

from py13k_builder.project.project import Project
from py13k_builder.project.settings import NOT_IN_NAMES, NOT_IN_TOML

COVER, ANIMATION, ICON, INSTRUCTIONS = "cover.png", "animation.gif", "icon.png", "README.txt"
LICENCES, CONTENTS = "licences", "_internal"
# Windows keeps the first for its devices, and the others lie beside the program.
TAKEN = re.compile(rf"(con|prn|aux|nul|com\d|lpt\d)(\..*)?|{LICENCES}|{CONTENTS}|{INSTRUCTIONS}", re.IGNORECASE)
PROCESSORS = {"amd64": "x86_64", "aarch64": "arm64"}


@dataclass(frozen=True)
class System:
    key: str
    label: str
    ending: str


WINDOWS, MACOS = System("windows", "Windows", ".zip"), System("macos", "macOS", ".zip")
LINUX = System("linux", "Linux", ".tar.gz")  # not every tool that unzips keeps links and executable bits
SYSTEMS = WINDOWS, MACOS, LINUX


def this_system() -> System:
    return {"win32": WINDOWS, "darwin": MACOS}.get(sys.platform, LINUX)


@dataclass(frozen=True)
class Names:
    game: str

    @property
    def stem(self) -> str:
        """The game's name as a file's on any system, and as no command's flag."""
        stem = NOT_IN_TOML.sub("-", NOT_IN_NAMES.sub("-", self.game)).lstrip("-. ").rstrip(". ") or "game"
        return f"game-{stem}" if TAKEN.fullmatch(stem) else stem

    @property
    def zip(self) -> str:
        return f"{self.stem}.zip"

    @property
    def pyz(self) -> str:
        return f"{self.stem}.pyz"

    @property
    def launcher(self) -> str:
        """With the hyphen it cannot hide a module, as `random.py` would."""
        return f"play-{self.stem}.py"

    @property
    def program(self) -> str:
        return f"{self.stem}.exe" if this_system() is WINDOWS else self.stem

    @property
    def archive(self) -> str:
        system, machine = this_system(), platform.machine().lower()
        return f"{self.stem}-{system.key}-{PROCESSORS.get(machine, machine)}{system.ending}"

    def is_archive(self, file: str, system: System) -> bool:
        return file.startswith(f"{self.stem}-{system.key}-") and file.endswith(system.ending)


def names_of(project: Project) -> Names:
    """`output` may give the zip any name, but a release has the game's."""
    settings = project.config.settings
    is_renamed = "output" in settings and project.output == project.root / settings["output"].text
    return Names(settings["name"].text if is_renamed and "name" in settings else project.output.stem)
