"""A throwaway place for one run: a fresh copy, a fresh home, and the command that starts it in the harness."""

import json
import os
import shutil
import site
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from py13k_builder.assets.lowered import lowered_files
from py13k_builder.assets.packing import scan_game
from py13k_builder.ingame.live import PROJECT_VARIABLE
from py13k_builder.project.project import Project
from py13k_builder.tools.run import launch_command, source_plan, zip_plan
from py13k_builder.tools.verify.coverage import Outline, bytecode_reader, outline
from py13k_builder.tools.verify.inventory import Inventory, hidden_names, take_inventory
from py13k_compressor.interpreter_limits import deep_recursion
from py13k_compressor.problems import InputError

HOME_FOLDERS = {
    "HOME": "",
    "USERPROFILE": "",
    "APPDATA": "AppData/Roaming",
    "LOCALAPPDATA": "AppData/Local",
    "XDG_CACHE_HOME": ".cache",
    "XDG_CONFIG_HOME": ".config",
    "XDG_DATA_HOME": ".local/share",
    "XDG_STATE_HOME": ".local/state",
    "CFFIXED_USER_HOME": "",  # macOS asks this, not HOME, for Application Support
    "TMPDIR": "tmp",
    "TEMP": "tmp",
    "TMP": "tmp",
}
ELSEWHERE = ".elsewhere"  # in the home folder, so that what is written there is compared
SAME_EVERYWHERE = {"PYTHONHASHSEED": "0", "TZ": "UTC0", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}


@dataclass(frozen=True)
class SourceGame:
    """With `outlines`, a headless run notes which statements it reaches. It has none if it uses a `bytecode_reader`."""

    project: Project
    inventory: Inventory
    outlines: tuple[Outline, ...] = ()
    bytecode_reader: str | None = None


@dataclass(frozen=True)
class ZipGame:
    """`sources` are the folders of its modules, which it must do without. `folder` is where it unpacks, if it does."""

    name: str
    archive: bytes
    sources: tuple[Path, ...] = ()
    folder: str = ""


Game = SourceGame | ZipGame


@deep_recursion()
def source_game(
    project: Project, *, is_lone_script: bool = False, omits: Callable[[str], bool] | None = None
) -> SourceGame:
    """`omits` picks the files that a new player would not have, and that the source must therefore start without."""
    modules = []
    with suppress(InputError):  # a game that does not build can still be recorded
        modules = list(scan_game(project).modules.values())
    inventory = take_inventory(project, is_lone_script=is_lone_script, named=hidden_names(project, modules))
    if omits:
        code = {module.file for module in modules}
        names = {path: path.relative_to(project.root).as_posix() for path in inventory.paths}
        kept = (path for path, name in names.items() if name in code or not omits(name) or path.is_dir())
        inventory = replace(inventory, paths=tuple(kept))
    reader = bytecode_reader(modules)
    return SourceGame(project, inventory, () if reader else outline(project.root, modules), reader)


class Stage:
    """`scratch` is for the harness's own files, and `folder` holds the game, and `start` is where it starts.

    `root` stands for the project's folder. `places` names the paths that differ from one run to another.
    """

    def __init__(self, game: Game, scratch: Path) -> None:
        self.game, self.scratch, self.home = game, scratch, scratch / "home"
        self.places = {scratch: "<scratch>", self.home: "~", self.home / HOME_FOLDERS["TMP"]: "<temp>"}
        self.environment = os.environ | SAME_EVERYWHERE | fresh_home(self.home)
        for name in PROJECT_VARIABLE, "PYTHONOPTIMIZE", "PYTHONINSPECT":
            self.environment.pop(name, None)
        self.flags: list[str] = []
        if isinstance(game, SourceGame):
            self.set_source(game)
        else:
            self.set_zip(game)
        self.environment["PWD"] = str(self.start)
        self.places |= {self.root: "<game>", self.root.parent: os.path.join("<game>", os.pardir)}

    def set_source(self, game: SourceGame) -> None:
        root = game.project.root
        self.root = self.folder = self.scratch / "game" / (root.name or "project")
        for path in game.inventory.paths:
            copy = self.folder / path.relative_to(root)
            if path.is_dir():
                copy.mkdir(parents=True, exist_ok=True)
            else:
                with suppress(PermissionError, FileNotFoundError):  # the game could not read it either
                    shutil.copy2(path, copy)
        for name, content in lowered_files(game.project).items():
            if (copy := self.folder / name).is_file():
                copy.unlink()  # it may be read-only
                copy.write_bytes(content)
        self.plan = source_plan(game.project, self.folder)
        self.environment[PROJECT_VARIABLE] = str(self.folder)
        self.start = self.folder / game.project.start.relative_to(root)
        self.flags += [] if game.project.config.asserts else ["-O"]
        self.set_import_path(game.project.search)

    def set_zip(self, game: ZipGame) -> None:
        self.start = self.folder = self.scratch / "game" / Path(game.name).stem
        self.root = self.home / game.folder.removeprefix("~/") if game.folder else self.folder
        self.folder.mkdir(parents=True)
        (self.folder / game.name).write_bytes(game.archive)
        self.plan = zip_plan(self.folder / game.name)
        self.set_import_path(game.sources)

    def set_import_path(self, hidden: tuple[Path, ...]) -> None:
        folders = [os.path.abspath(each) for each in self.environment.get("PYTHONPATH", "").split(os.pathsep) if each]
        self.environment["PYTHONPATH"] = os.pathsep.join(each for each in folders if Path(each) not in hidden)

    def command(self, settings: dict[str, Any], **plan: str) -> list[str]:
        """The harness's settings go by file, since a replay is too long for a command line."""
        file = self.scratch / "harness.json"
        own = (self.game.project.root,) if isinstance(self.game, SourceGame) else self.game.sources
        overlay = {
            "store": str(self.home / ELSEWHERE),
            "guarded": [os.path.expanduser("~"), *map(str, own)],
            "temporary": tempfile.gettempdir(),
        }
        file.write_text(json.dumps(settings | {"folder": str(self.scratch), "overlay": overlay}), encoding="utf-8")
        return launch_command(self.plan | plan | {"harness": str(file)}, *self.flags)


def fresh_home(home: Path) -> dict[str, str]:
    for inner in HOME_FOLDERS.values():
        (home / inner).mkdir(parents=True, exist_ok=True)
    variables = {name: str(home / inner) for name, inner in HOME_FOLDERS.items()}
    variables |= {"HOMEDRIVE": home.drive, "HOMEPATH": str(home).removeprefix(home.drive)}
    # Packages installed with --user, and the key to the display, are still those of the real home.
    variables["PYTHONUSERBASE"] = site.getuserbase()
    variables["XAUTHORITY"] = os.environ.get("XAUTHORITY") or os.path.expanduser("~/.Xauthority")
    return variables


@contextmanager
def staged(game: Game) -> Iterator[Stage]:
    with tempfile.TemporaryDirectory(prefix="py13k-", ignore_cleanup_errors=True) as scratch:
        yield Stage(game, Path(scratch).resolve())
