"""Open a JSON file that py13k saved for the user to commit."""

import json
from pathlib import Path
from typing import Any

from py13k_builder.project.settings import ConfigError
from py13k_compressor.problems import InputError, Origin
from py13k_compressor.text import decode_text


def read_stored(root: Path, file: str, known_format: int, kind: str, advice: str) -> dict[str, Any] | None:
    """Its object, or None if there is no such file. `advice` says what to do about a damaged one."""
    try:
        stored = json.loads(decode_text((root / file).read_bytes(), file))
    except FileNotFoundError:
        return None
    except OSError as error:
        raise ConfigError(Origin(file), f"cannot read it: {error.strerror}", "Check its permissions.") from None
    except InputError as error:
        raise ConfigError(Origin(file), error.problem.cause, advice) from None
    except (ValueError, RecursionError) as error:
        origin = Origin(file, getattr(error, "lineno", 0))
        raise ConfigError(origin, f"not valid JSON: {getattr(error, 'msg', 'it is too large')}", advice) from None

    version = stored.get("format") if isinstance(stored, dict) else None
    if type(version) is int and version > known_format:
        raise ConfigError(Origin(file), f"this is format {version}, which is for a newer py13k", "Upgrade py13k.")
    if type(version) is not int or version < 1:
        raise ConfigError(Origin(file), f"this is not a {kind} file: it has no `format` that py13k knows", advice)
    return dict(stored)
