"""The folders that tools fill. No command looks in them."""

import os
from pathlib import Path

from py13k_builder.project.cache import CACHE_FOLDER

ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
ENDINGS = ("__pycache__", "node_modules", "site-packages", "__MACOSX", ".egg-info", ".dist-info", ".git", CACHE_FOLDER)


def is_tools_folder(folder: Path) -> bool:
    return folder.name.endswith(ENDINGS) or any(os.path.exists(folder / mark) for mark in ENVIRONMENT_MARKS)
