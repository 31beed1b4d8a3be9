"""Why a file is not bundled."""

from enum import StrEnum


class LeftOut(StrEnum):
    UNREACHED = "the game cannot open"
    DEVELOPERS = "only developers need"
    IGNORED = "git ignores"
    CREDENTIAL = "looks like a credential"
    WRITTEN = "the game itself writes"
    NOT_INCLUDED = "`include` does not name"
