"""Read what `--json` once printed, to compare a zip with."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from py13k_compressor.problems import InputError, Origin
from py13k_compressor.text import decode_text

LARGEST_FILE = 2**26
LARGEST_SIZE = 2**63
JSON_FORMAT = 1
ADVICE = "Save a baseline with `py13k check ZIP --json > FILE`, or from `build` or `report` with --json."


@dataclass(frozen=True)
class Baseline:
    """`parts` has each part's packed bytes by name, if the command that was saved lists them."""

    size: int
    parts: dict[str, int]


def read_baseline(path: Path) -> Baseline:
    origin = Origin(str(path))
    try:
        with path.open("rb") as file:  # it may be a pipe, as in `--baseline <(git show main:size.json)`
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        cause = "it is a folder" if os.path.isdir(path) else error.strerror
        raise InputError(origin, f"cannot read the baseline: {cause}", ADVICE) from None
    if len(data) > LARGEST_FILE:
        raise InputError(origin, "this is too large to be a baseline", ADVICE)
    return parse_baseline(data, origin.file)


def parse_baseline(data: bytes, file: str) -> Baseline:
    origin, saved = Origin(file), parse_json(data, file)
    if not isinstance(saved, dict) or type(saved.get("format")) is not int or saved["format"] < 1:
        raise InputError(origin, "this is not what py13k prints with --json", ADVICE)
    if saved["format"] > JSON_FORMAT:
        cause = f"this baseline is format {saved['format']}, which is from a newer py13k"
        raise InputError(origin, cause, "Upgrade py13k, or save the baseline again with this one.")
    if "error" in saved:
        quote = saved["error"].get("cause", "") if isinstance(saved["error"], dict) else ""
        advice = "Correct that error, and save the baseline again."
        raise InputError(origin, "this holds the error of a command that failed, and no size", advice, str(quote))
    if not is_size(saved.get("bytes")) or not saved["bytes"]:
        raise InputError(origin, "this baseline has no `bytes`, as a whole number above zero", ADVICE)
    parts: dict[str, int] = {}
    for part in saved["parts"] if isinstance(saved.get("parts"), list) else []:
        if isinstance(part, dict) and isinstance(part.get("name"), str) and is_size(part.get("packed_bytes")):
            parts[part["name"]] = parts.get(part["name"], 0) + part["packed_bytes"]
    return Baseline(saved["bytes"], parts)


def parse_json(data: bytes, file: str) -> Any:
    try:
        text = decode_text(data, file)
    except InputError:
        raise InputError(Origin(file), "a baseline is JSON, and this is not a text file", ADVICE) from None
    if not text.strip():
        advice = f"{ADVICE} A shell empties FILE first, so that command cannot also read it."
        raise InputError(Origin(file), "the baseline is empty", advice)
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        cause = f"the baseline is not valid JSON: {error.msg.removesuffix(' at')}"
        raise InputError(Origin(file, error.lineno), cause, ADVICE, text.split("\n")[error.lineno - 1]) from None
    except (ValueError, RecursionError):
        raise InputError(Origin(file), "this is not what py13k prints with --json", ADVICE) from None


def is_size(value: object) -> bool:
    return type(value) is int and 0 <= value < LARGEST_SIZE
