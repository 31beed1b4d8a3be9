"""Record the README's animation from the packed zip, as it replays a rehearsed game.

python -m scripts.aether_film dist/aether.zip docs/pictures/aether.webp [WIDTHxHEIGHT] [SEED]

The zip runs by the replay's clock, so no frame is dropped however slow the renderer is.
"""

import sys
import tempfile
from pathlib import Path

from PIL import Image

from game.fleet import DREADNOUGHT, KESTREL, RAIDER, STINGER, TURRET, Kind
from game.session import SCORES
from py13k_builder.tools.verify.playback import Ending, playing
from py13k_builder.tools.verify.stage import ZipGame
from scripts.aether_rehearsal import TITLE_SECONDS, Rehearsal

FRAME_RATE = 25
SHOWN_WIDTH, QUALITY = 576, 30  # with eight seconds of scenes, that loads quickly
BEST_DISTANCE = 8  # in radii of the thing that is destroyed
# What is shown being destroyed, with the seconds before and after.
SCENES: list[tuple[tuple[Kind, ...], float, float]] = [
    ((RAIDER, STINGER), 1.1, 0.7),
    ((TURRET,), 1.0, 0.5),
    ((DREADNOUGHT,), 0.5, 1.7),
    ((KESTREL,), 0.2, 1.2),
]


def chosen_frames(rehearsal: Rehearsal) -> set[int]:
    frames = set(range(int((TITLE_SECONDS - 1) * FRAME_RATE), int((TITLE_SECONDS + 0.2) * FRAME_RATE)))
    for kinds, before, after in SCENES:
        losses = [loss for loss in rehearsal.losses if loss.kind in kinds]
        if not losses:
            sys.exit("This play lacks one of the scenes. Try another seed.")
        best = min(losses, key=lambda loss: abs(loss.distance / loss.kind.hull.radius - BEST_DISTANCE))
        frames.update(range(best.frame - int(before * FRAME_RATE), best.frame + int(after * FRAME_RATE)))
    return frames


def shoot(game: Path, rehearsal: Rehearsal) -> list[Image.Image]:
    replay, pictures = rehearsal.play(), []
    frames = chosen_frames(rehearsal)
    with tempfile.TemporaryDirectory() as folder, playing(ZipGame(game.name, game.read_bytes()), replay) as playback:
        for number in range(1, max(frames) + 1):
            if isinstance(ending := playback.next(), Ending):
                sys.exit(f"The game {ending.how.value} at frame {number}.\n{ending.details}")
            if number in frames:
                playback.save(path := Path(folder) / "frame.bmp")
                with Image.open(path) as picture:
                    shown = SHOWN_WIDTH, SHOWN_WIDTH * picture.height // picture.width
                    pictures.append(picture.convert("RGB").resize(shown, Image.Resampling.LANCZOS))
            playback.resume()
        scores = Path(playback.stage.environment["HOME"]) / Path(SCORES).name
        if not scores.exists() or int(scores.read_text().split()[-1]) != rehearsal.score:
            sys.exit("The zip did not play as the source rehearsed. Build it again with `make`.")
    return pictures


def main(game: str, output: str, size: str = "1280x720", seed: str = "7") -> None:
    width, height = map(int, size.split("x"))
    rehearsal = Rehearsal((width, height), 1000 // FRAME_RATE, int(seed))
    first, *rest = shoot(Path(game), rehearsal)
    first.save(
        output, save_all=True, append_images=rest, duration=1000 // FRAME_RATE, loop=0, quality=QUALITY, method=6
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
