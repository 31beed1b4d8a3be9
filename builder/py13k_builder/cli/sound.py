"""`py13k sound render` and `py13k sound match`."""

import json
from pathlib import Path

import click

from py13k_builder.cli.terminal import PATH, plain_errors, say, status, warn

# The most distance, in decibels, for each verdict.
VERDICTS = {1.5: "nearly the same", 3.0: "close", 6.0: "a likeness", float("inf"): "not alike"}
HOW_TO_CALL = "Import `sfx` from py13k, spell out the path from the project's folder, and play with `py13k run`."


@click.group()
def sound() -> None:
    """Hear an effect or a song, and find the effect that is nearest to a recording."""


@sound.command()
@click.argument("path", metavar="FILE", type=PATH)
@click.option("-o", "--output", metavar="WAV", type=PATH, required=True, help="Where to write the samples.")
def render(path: Path, output: Path) -> None:
    """Write what a game would hear of an effect, a song or a recording."""
    from py13k_builder.assets.sound.standalone import render_file

    with plain_errors():
        recording, warnings = render_file(path, output)
        warn(*warnings)
        channels = {1: "mono", 2: "stereo"}.get(recording.samples.shape[1], "surround")
        say(f"{output}: {recording.seconds:.2f} s of {channels} at {recording.rate:,} Hz")


@sound.command()
@click.argument("path", metavar="WAV", type=PATH)
@click.option("-o", "--output", metavar="FILE", type=PATH, help="Where to write the effect.  [default: WAV, as .zzfx]")
@click.option(
    "--effort", metavar="N", type=click.IntRange(1, 100), default=5, show_default=True, help="How long to search."
)
def match(path: Path, output: Path | None, effort: int) -> None:
    """Find the ZzFX effect that is nearest to a recording, and write both to compare."""
    from py13k_builder.assets.sound.standalone import match_file
    from py13k_compressor.sound.effect import as_call

    output = output or path.parent / f"{path.stem}.zzfx"
    with plain_errors():
        with status("Searching"):
            found = match_file(path, output, effort / 5)
        distance = found.match.distance
        verdict = next(words for most, words in VERDICTS.items() if distance <= most)
        say(f"{output}: {as_call(found.match.effect)}")
        say(f"Spectral distance: {distance:.1f} dB. By their spectrograms, that is {verdict}.")
        say(f"{found.wav} plays the recording and then the effect, and {found.png} shows them in that order.")
        say(f"To use it, replace `pygame.mixer.Sound(...)` with `sfx({json.dumps(output.as_posix())})`. {HOW_TO_CALL}")
