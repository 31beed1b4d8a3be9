"""The replay file: a line of JSON that describes the play, then a line for each frame.

Users commit these, so every later release must read format 1.
"""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from py13k_compressor.problems import InputError, Origin
from py13k_compressor.text import decode_text

FORMAT = 1
MARK = re.compile(r'\s*\{.*"py13k"\s*:\s*"replay"')
RECORD_AGAIN = "Restore it from version control, or record it again with `py13k run --record FILE`."
LATEST_START = 2**34

Step = list[Any]
"""The number of a beat within its frame, the milliseconds that had passed, and then the player's actions."""


@dataclass(frozen=True)
class Replay:
    """`frames` holds the steps that led up to each frame, and last those that came after the final one."""

    seed: int
    start: int
    desktop: tuple[int, int]
    frames: tuple[list[Step], ...]

    @property
    def length(self) -> int:
        return len(self.frames) - 1

    @property
    def largest_window(self) -> tuple[int, int]:
        sizes = [action[1:] for frame in self.frames for step in frame for action in step[2:] if action[0] == "size"]
        return max((width for width, _ in sizes), default=0), max((height for _, height in sizes), default=0)


def whole(low: int, high: int = 2**31) -> Callable[[Any], bool]:
    return lambda value: type(value) is int and low <= value < high


def is_text(value: Any) -> bool:
    return isinstance(value, str)


def is_window_event(value: Any) -> bool:
    return is_text(value) and bool(re.fullmatch("WINDOW[A-Z]+|ACTIVEEVENT|VIDEOEXPOSE|VIDEORESIZE", value))


def is_details(value: Any) -> bool:
    return isinstance(value, dict) and "type" not in value and all(map(is_number, value.values()))


is_number, is_count, is_side = whole(-(2**31)), whole(0), whole(1, 2**14 + 1)
KEY, BUTTON = (is_number, whole(0, 512), is_count, is_text), (is_count, is_number, is_number)
ACTIONS: dict[str, tuple[Callable[[Any], bool], ...]] = {
    "down": KEY,
    "up": KEY,
    "text": (is_text,),
    "move": (is_number,) * 4,
    "press": BUTTON,
    "release": BUTTON,
    "wheel": (is_number, is_number),
    "size": (is_side, is_side),
    "window": (is_window_event, is_details),
    "quit": (),
}
HEADER: dict[str, Callable[[Any], bool]] = {
    "format": whole(1),
    "seed": whole(0, 2**64),
    "start": whole(0, LATEST_START),
    "desktop": lambda value: fits(value, (is_side, is_side)),
    "frames": whole(1),
}


def fits(values: Any, checks: tuple[Callable[[Any], bool], ...]) -> bool:
    if not isinstance(values, list) or len(values) != len(checks):
        return False
    return all(check(value) for check, value in zip(checks, values, strict=True))


def is_action(action: Any) -> bool:
    match action:
        case [str(name), *values] if name in ACTIONS:
            return fits(values, ACTIONS[name])
    return False


def replay_bytes(replay: Replay) -> bytes:
    header = {"py13k": "replay", "format": FORMAT, "seed": replay.seed, "start": replay.start}
    header |= {"desktop": replay.desktop, "frames": replay.length}
    lines = [json.dumps(header), *(json.dumps(frame, separators=(",", ":")) for frame in replay.frames)]
    return "".join(line + "\n" for line in lines).encode()


def is_replay(path: Path) -> bool:
    """Whether it says that it is one. It may be damaged, or of a later format."""
    try:
        return path.is_file() and bool(MARK.match(decode_text(path.read_bytes(), str(path))))
    except InputError:
        return False


def read_replay(path: Path) -> Replay:
    file, advice = str(path), "Record one with `py13k run --record FILE`."
    try:
        text = decode_text(path.read_bytes(), file)
    except OSError as error:
        raise InputError(Origin(file), f"cannot read the replay: {error.strerror}", advice) from None
    except InputError:
        raise InputError(Origin(file), "this is not a replay, or it is damaged", advice) from None
    if not MARK.match(text):
        raise InputError(Origin(file), "this is not a replay" if text.strip() else "the replay is empty", advice)

    first, *rest = (Line(file, number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip())
    header = read_header(first)
    frames = tuple(read_frame(line) for line in rest)
    if len(frames) != header["frames"] + 1:
        cause = f"the replay should have {header['frames'] + 1:,} lines after its first, but it has {len(frames):,}"
        raise InputError(Origin(file), cause, RECORD_AGAIN)
    return Replay(header["seed"], header["start"], tuple(header["desktop"]), frames)


@dataclass(frozen=True)
class Line:
    file: str
    number: int
    text: str

    def error(self, cause: str, advice: str = RECORD_AGAIN) -> InputError:
        return InputError(Origin(self.file, self.number), cause, advice, self.text)

    def value(self) -> Any:
        try:
            return json.loads(self.text.strip())
        except (ValueError, RecursionError):
            raise self.error("the replay is damaged: this line is not JSON") from None


def read_header(line: Line) -> dict[str, Any]:
    header: dict[str, Any] = line.value()
    if type(header.get("format")) is int and header["format"] > FORMAT:
        cause = f"the replay is in format {header['format']}, and this py13k reads up to format {FORMAT}"
        raise line.error(cause, "Update py13k: pip install --upgrade py13k")
    for name, is_valid in HEADER.items():
        if not is_valid(header.get(name)):
            raise line.error(f"the replay is damaged: `{name}` is missing or wrong")
    return header


def read_frame(line: Line) -> list[Step]:
    steps = line.value()
    if not isinstance(steps, list) or not all(isinstance(s, list) and fits(s[:2], (is_count, is_count)) for s in steps):
        raise line.error("the replay is damaged: a frame is a list of [beat, milliseconds, action, ...]")
    for action in (action for step in steps for action in step[2:]):
        if not is_action(action):
            raise line.error(f"the replay is damaged: {json.dumps(action)[:60]} is not an action")
    return steps
