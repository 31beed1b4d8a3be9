"""Decide what each save means, and hand the screen from one process of the game to the next."""

import signal
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from itertools import count
from pathlib import Path, PurePosixPath

from rich.text import Text

from py13k_builder.project.project import Project
from py13k_builder.project.settings import CONFIG_FILE
from py13k_builder.tools.check.budget import Verdict
from py13k_builder.tools.check.wording import verdict_line
from py13k_builder.tools.watch.game import Game
from py13k_builder.tools.watch.inputs import COMPANIONS, Inputs, Target, is_noise, may_be_in_use, may_mend, read_inputs
from py13k_builder.tools.watch.saves import saves
from py13k_builder.tools.watch.size import Measurement
from py13k_compressor.interpreter_limits import deep_recursion
from py13k_compressor.problems import InputError

PATIENCE = 10.0  # seconds that a running game stays paused for its successor's first picture
MOST_NAMED = 3

Say = Callable[[str | Text], None]


def watch(target: Target, say: Say) -> None:
    """Returns when the player closes the game."""
    project = target.open()
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    with (
        tempfile.TemporaryDirectory(prefix="py13k-", ignore_cleanup_errors=True) as folder,
        closing(Session(target, project, Path(folder), say)) as session,
    ):
        for at, files in enumerate(saves(project.root)):
            session.listen()
            if at:
                session.saved(files)
            else:
                say(f"Watching {project.root}. Close the game or press Ctrl-C to stop.")
                session.restart()
            if session.is_over:
                return


class Session:
    """`playing` has the screen until `starting` has got going, and `spare` waits to be the next that starts."""

    def __init__(self, target: Target, project: Project, folder: Path, say: Say) -> None:
        self.target, self.folder, self.say = target, folder, say
        self.inputs = Inputs(project, (), frozenset([CONFIG_FILE]))
        self.playing: Game | None = None
        self.starting: Game | None = None
        self.spare: Game | None = None
        self.leaving: list[Game] = []
        self.numbers = count()
        self.read: set[str] = set()
        self.wrote: set[str] = set()
        self.swapping: set[str] = set()
        self.is_behind = True  # there is a change that only a restart can bring in
        self.is_paused = self.is_over = False
        self.complaint = ""
        self.wants_spare = True  # false once a spare has died by itself, as the next one would
        self.measurement: Measurement | None = None
        self.size: int | None = None

    @property
    def games(self) -> list[Game]:
        return [game for game in (self.playing, self.starting, self.spare, *self.leaving) if game]

    def saved(self, files: set[str]) -> None:
        """Only what the game is known to use counts, so a log, a note or a build never restarts it."""
        files = {file for file in files if not is_noise(file)} - self.wrote
        if not files:
            return
        fixed = among(files, self.inputs.fixed | self.read) - self.wrote
        fixed |= {file for file in files if may_be_in_use(file) and not self.is_output(file)}
        hot = among(files, self.inputs.hot)
        missing = {file for file in files if may_mend(file, self.complaint)} if self.complaint else set()
        # A spare sees for itself that an asset has changed, but not that one has gained a companion.
        companions = {file for file in fixed - self.read if file.lower().endswith(COMPANIONS)}
        if self.spare and (companions or among(files, self.spare.read)):
            self.dismiss(self.spare)
        if not (fixed or hot or missing):
            if self.inputs.project.tuning_file in files:
                self.measure_again()
            return
        self.stop_measuring()
        if not fixed and self.playing and self.playing.frames and not self.starting:
            self.swap(self.playing, hot or missing)
            if not self.is_behind:
                return
        self.say(f"{named(fixed | hot | missing)} changed: restarting.")
        self.restart()

    def is_output(self, file: str) -> bool:
        project = self.inputs.project
        folder = project.output.parent
        return folder != project.root and (project.root / file).is_relative_to(folder)

    def swap(self, game: Game, files: set[str]) -> None:
        with suppress(InputError):  # the game will say so
            self.inputs = self.inputs.with_assets()
        self.swapping |= files
        game.orders.write("swap")

    def restart(self) -> None:
        self.is_behind = True
        self.dismiss(self.starting)
        self.pause(True)  # two games at once would halve the new one's speed
        try:
            with deep_recursion():
                self.inputs = read_inputs(self.target)
        except (InputError, OSError) as error:
            self.pause(False)
            self.broken(str(error))
            return
        if self.playing and not self.playing.frames:  # it has no picture to keep
            self.dismiss(self.playing)
        if self.spare and not self.spare.can_become(self.inputs.project):
            self.dismiss(self.spare)
        self.starting = self.spare or self.new_game([])
        self.starting.start(self.inputs.slow)
        self.spare, self.wants_spare, self.complaint = None, True, ""

    def new_game(self, slow: list[tuple[str, str]]) -> Game:
        return Game(self.inputs.project, slow, self.folder / str(next(self.numbers)))

    def pause(self, is_paused: bool) -> None:
        if self.playing and is_paused != self.is_paused:
            self.playing.orders.write("pause" if is_paused else "resume")
        self.is_paused = is_paused and bool(self.playing)

    def broken(self, complaint: str) -> None:
        self.complaint = complaint
        outcome = "The running game is kept." if self.playing else "Waiting for a save."
        self.say(Text.assemble(f"{complaint}\n", (outcome, "yellow")))

    def listen(self) -> None:
        # Whether a game has ended is asked first, so that all which it said has then been heard.
        ended = [game for game in self.games if game.is_gone()]
        for game in self.games:
            answers = game.listen()
            self.read |= game.read
            self.wrote |= game.wrote
            for answer in answers if game is self.playing else ():
                self.answered(*answer)
        for game in ended:
            if game in self.games:  # a successor may have just been closed
                self.lost(game)
        if self.starting:
            self.follow_start(self.starting)
        elif self.wants_spare and not self.spare and not self.swapping:
            self.spare = self.new_game(self.inputs.slow)
        self.follow_size()

    def answered(self, answer: str, detail: str | list[bool] = "") -> None:
        names, self.swapping = named(self.swapping) or "the shaders", set()
        if answer == "refused":
            self.broken(str(detail))
        elif answer == "cannot swap" and not self.starting:
            self.say(f"{names} baked something that cannot be re-baked in place: restarting.")
            self.restart()
        elif answer == "swapped":
            self.complaint = self.complaint if self.is_behind else ""
            unseen = (
                "" if any(detail) else " Nothing is being drawn with it just now." if detail else " Nothing changed."
            )
            self.say(f"Swapped {names}.{unseen}")
            self.measure_again()

    def follow_start(self, game: Game) -> None:
        is_overdue = time.monotonic() > game.started + PATIENCE
        # One that is alone takes over as soon as it draws, and one that never draws has nothing to wait for.
        if game.is_settled or (not self.playing and (game.frames or is_overdue)):
            if self.playing:
                self.playing.successor = game
            self.dismiss(self.playing)
            self.playing, self.starting, self.is_behind = game, None, False
            self.say("Playing.")
            self.measure_again()
        elif is_overdue and self.is_paused and not game.frames:
            self.pause(False)
            self.say("The new version has drawn nothing yet. The running game is kept until it does.")

    def lost(self, game: Game) -> None:
        was_playing, was_starting = game is self.playing, game is self.starting
        self.wants_spare &= game is not self.spare
        self.forget(game)
        game.close()
        was_closed = game.process.returncode == 0 and game.frames
        if (stale := game.successor) and stale is self.playing and stale.has_missed(game):
            self.forget(stale)
            stale.close()  # with no QUIT, at which it would save its older state
            self.say("The last version saved as it closed: restarting from that save.")
            self.restart()
        elif was_closed and (was_playing or (was_starting and (game.is_settled or not self.playing))):
            self.is_over = True
        elif was_starting or (was_playing and not self.starting):
            self.is_behind = True
            self.pause(False)
            self.broken(f"The {'new version' if self.playing else 'game'} {game.ending}.")
            if game.process.returncode == 0:
                self.measure_again()

    def dismiss(self, game: Game | None) -> None:
        if game:
            self.forget(game)
            game.dismiss()
            self.leaving.append(game)

    def forget(self, game: Game) -> None:
        if game is self.playing:
            self.playing, self.is_paused, self.swapping = None, False, set()
        self.starting = None if game is self.starting else self.starting
        self.spare = None if game is self.spare else self.spare
        self.leaving = [other for other in self.leaving if other is not game]

    def measure_again(self) -> None:
        self.stop_measuring()
        self.measurement = Measurement(self.target, self.folder / "size")

    def stop_measuring(self) -> None:
        if self.measurement:
            self.measurement.stop()
        self.measurement = None

    def follow_size(self) -> None:
        if not self.measurement or (result := self.measurement.result()) is None:
            return
        self.measurement = None
        if isinstance(result, Verdict):
            change = "" if self.size in (None, result.size) else f" ({result.size - (self.size or 0):+,})"
            self.say(verdict_line("Size", result) + change)
            self.size = result.size
        else:
            self.say(f"There is no size, because the build fails.\n{result}")

    def close(self) -> None:
        self.stop_measuring()
        try:
            for game in self.games:
                self.dismiss(game)
            while [game for game in self.leaving if not game.is_gone()]:
                time.sleep(0.02)
        finally:  # a second Ctrl-C
            for game in self.games:
                game.close()


def among(saved: set[str], files: Iterable[str]) -> set[str]:
    """The files that were saved, or whose folder came or went."""
    return {file for file in files if file in saved or not saved.isdisjoint(map(str, PurePosixPath(file).parents))}


def named(files: set[str]) -> str:
    more = f" and {len(files) - MOST_NAMED} more" if len(files) > MOST_NAMED else ""
    return ", ".join(sorted(files)[:MOST_NAMED]) + more
