"""The files that a project has for its developers. They ship only if the game asks for them in particular."""

import re

from py13k_builder.project.listing import matcher
from py13k_compressor.python.analysis.libraries import named

is_project_metadata = matcher(
    [
        *("readme", "readme.*", "/licen[cs]e*", "/copying*", "/changelog*", "/contributing*", "/todo*", "/*.md"),
        *("/pyproject.toml", "/setup.cfg", "/tox.ini", "/manifest.in", "/requirements*.txt", "/constraints.txt"),
        *("/pipfile", "/*.lock", "/makefile", "/dockerfile", "/*.spec", "/mypy.ini", "/pytest.ini", "/ruff.toml"),
        *("py.typed", "*.pyi", "*.iml", "*.code-workspace", "*.log"),
    ]
)
EDITORS_ENDINGS = named(
    "",
    """ase aseprite pxo piskel pyxel psd psb xcf kra ora pdn clip procreate ai afphoto afdesign sketch blend blend[0-9]
    max ma mb c4d spp ztl aup aup3 flp als mmp mmpz rpp bfxr sfs ftm tiled-project tiled-session bak orig old swp""",
)
# No image, sound or font has one of these.
OTHER_ENDINGS = named(
    "",
    """txt md rst json csv xml html ini cfg toml yaml yml log db sqlite sqlite3 pdf doc docx xlsx zip 7z rar gz exe dll
    so sh bat py tmx tsx ldtk pickle pkl sav""",
)
is_editors_source = matcher(["*~", *(f"*.{ending}" for ending in EDITORS_ENDINGS)])
SAVE = re.compile(
    r"(?<![a-z])(auto|quick|game|hi|high)?(saves?|saved|savegames?|savedata|sav|slots?|scores?|best|progress|profiles?"
    r"|(screen)?shots?|captures?|replays?|logs?|cache)(?![a-z])",
    re.IGNORECASE,
)
is_not_media = matcher(f"*.{ending}" for ending in OTHER_ENDINGS)


def is_named_like_a_save(name: str) -> bool:
    """This only ever settles a doubt that the code has raised."""
    return bool(SAVE.search(name))
