"""Watch a play, and keep its best frame and its liveliest few seconds."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from statistics import fmean

import numpy as np
from PIL import Image

from py13k_builder.tools.verify.compare import Trial
from py13k_builder.tools.verify.playback import Ending, Playback, playing
from py13k_builder.tools.verify.stage import ZipGame

SHOT_TIME, CLIP_TIME = 50, 4000  # milliseconds
FEWEST_SHOTS = 12  # for a game that draws only when something happens
CLIP_SIZE, SCORED_SIZE = (640, 480), (160, 120)
MOST_MOTION = 12.0  # of 255. A cut or a flash changes more, and is no better for it
WORTH_OF_MOTION = 0.25


@dataclass(frozen=True)
class Shot:
    picture: Image.Image
    time: int
    score: float


class Film:
    """However long the play, it holds two clips at most."""

    def __init__(self) -> None:
        self.still: Shot | None = None
        self.icon: Image.Image | None = None
        self.best: list[Shot] = []
        self.latest: deque[Shot] = deque()
        self.previous: np.ndarray = np.zeros(())
        self.due = 0

    @property
    def clip(self) -> list[Shot]:
        return self.best or list(self.latest)

    def see(self, playback: Playback) -> None:
        if not self.icon and playback.icon_file.exists():
            with Image.open(playback.icon_file) as icon:
                self.icon = icon.convert("RGBA")
        if (time := playback.time()) >= self.due:
            self.due = max(self.due + SHOT_TIME, time + SHOT_TIME // 2)
            playback.save(path := playback.stage.scratch / "shot.bmp")
            with Image.open(path) as picture:
                self.add(picture.convert("RGB"), time)

    def add(self, picture: Image.Image, time: int) -> None:
        small = picture.copy()
        small.thumbnail(CLIP_SIZE, Image.Resampling.LANCZOS)
        pixels = np.asarray(small.resize(SCORED_SIZE, Image.Resampling.BOX), np.float32)
        motion = float(np.abs(pixels - self.previous).mean()) if self.latest else 0
        self.previous = pixels
        score = richness(pixels) * (1 + WORTH_OF_MOTION * min(motion, MOST_MOTION) ** 0.5)
        if not self.still or score > self.still.score:
            self.still = Shot(picture, time, score)
        self.latest.append(Shot(small, time, score))
        is_full = False
        while len(self.latest) > FEWEST_SHOTS and time - self.latest[0].time >= CLIP_TIME:
            self.latest.popleft()
            is_full = True
        if is_full and (not self.best or mean_score(self.latest) > mean_score(self.best)):
            self.best = list(self.latest)


def mean_score(shots: list[Shot] | deque[Shot]) -> float:
    return fmean(shot.score for shot in shots)


def richness(pixels: np.ndarray) -> float:
    """Detail all over and a range of colours score well. A fade, a flash, and text on a plain ground do not."""
    detail = sum(np.sqrt(np.abs(np.diff(pixels, axis=axis))).mean() for axis in (0, 1))
    return float(detail * np.sqrt(pixels.std((0, 1)).mean()))


def play_alone(game: ZipGame, trial: Trial, on_frame: Callable[[Playback], None]) -> Ending | None:
    """How the play ended, if it did before the trial's last frame."""
    with playing(game, trial.replay, trial.timeout) as playback:
        for _ in range(trial.frames):
            if isinstance(sight := playback.next(), Ending):
                return sight
            on_frame(playback)
            playback.resume()
    return None
