"""Third-party programs to measure and test with. They are fetched into an ignored folder, and never committed."""

import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from py13k_builder.project.project import Project, open_project

CHECKOUT = Path(__file__).parents[1]
CACHE = CHECKOUT / ".corpus"


@dataclass(frozen=True)
class Program:
    """`package` is from Debian, or from PyPI if it has a version. `folder` is the project, within the package."""

    package: str
    folder: str
    entry: str

    @property
    def name(self) -> str:
        return self.package.partition("==")[0].removesuffix("-data")

    def fetch(self) -> Path:
        return cached(self.name, self.package, from_pypi if "==" in self.package else from_debian) / self.folder

    def project(self) -> Project:
        return open_project(self.fetch(), entry=self.entry, budget="100m")


def sdist(package: str) -> Path:
    """The source release of `name==version` on PyPI, which has the tests that a wheel leaves out."""
    return cached(f"sdists/{package.replace('==', '-')}", package, from_sdist)


def npm_package(package: str) -> Path:
    """The files of `name@version`, without its dependencies."""
    return cached(f"npm/{package}", package, from_npm) / "package"


def cached(name: str, package: str, download: Callable[[str, Path], None]) -> Path:
    """Two processes may fetch it at once. The first to finish keeps its copy."""
    place = CACHE / name
    if not place.exists():
        place.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as folder:
            (draft := Path(folder, "draft")).mkdir()
            download(package, draft)
            try:
                draft.rename(place)
            except OSError:
                if not place.exists():
                    raise
    return place


def from_debian(package: str, folder: Path) -> None:
    subprocess.run(["apt-get", "download", package], cwd=folder, check=True, capture_output=True)
    (archive,) = folder.glob("*.deb")
    subprocess.run(["dpkg", "--extract", archive, folder], check=True)
    archive.unlink()


def from_pypi(package: str, folder: Path) -> None:
    command = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:", package]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    (wheel,) = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder)
    wheel.unlink()


def from_npm(package: str, folder: Path) -> None:
    subprocess.run(["npm", "pack", "--silent", package], cwd=folder, check=True, capture_output=True)
    (release,) = folder.glob("*.tgz")
    with tarfile.open(release) as archive:
        archive.extractall(folder, filter="data")
    release.unlink()


def from_sdist(package: str, folder: Path) -> None:
    # With `:all:`, pip would also build from source the tools that it reads the metadata with.
    command = [sys.executable, "-m", "pip", "download", "--no-deps", "--no-binary", package.partition("==")[0], package]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    (release,) = folder.glob("*.tar.gz")
    with tarfile.open(release) as archive:
        for member in archive:
            member.name = member.name.partition("/")[2]  # all is in one folder, named for the release
            if member.isfile():
                archive.extract(member, folder, filter="data")
    release.unlink()


# Pygame games from Debian 12 whose used modules minify to between 25 and 70 KB.
MEASURED = (
    Program("funnyboat", "usr/share/games/funnyboat", "main.py"),
    Program("krank", "usr/lib/krank", "Main.py"),
    Program("monsterz-data", "usr/share/games/monsterz", "monsterz.py"),
    Program("pathological", "usr/share/games/pathological", "pathological.py"),
    Program("seahorse-adventures", "usr/share/games/seahorse-adventures", "run_game.py"),
    Program("whichwayisup", "usr/share/games/whichwayisup", "run_game.py"),
)
PLAYED = (
    Program("space-invaders-pygame==1.0.0", ".", "main.py"),
    Program("chrome-dino-runner==0.1.0", ".", "chrome_dino_runner"),
    Program("oneisenough", "usr/share/games/oneisenough", "run_game.py"),
    Program("angrydd", "usr/share/games/angrydd", "angrydd.py"),
    Program("freealchemist", "usr/share/games/freealchemist", "freealchemist.py"),
    Program("danittr==0.38.2", ".", "danittr"),
    Program("invaderclone==1.0.0", ".", "invaders:main"),
    Program("pygalaga==1.1.0", ".", "pygalaga.game:main"),
)
