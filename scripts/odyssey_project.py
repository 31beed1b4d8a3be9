"""Where Odyssey and its server are. Importing this makes both importable from the checkout."""

import sys
from pathlib import Path

GAME = Path(__file__).parents[1] / "examples" / "odyssey"
ZIP = Path(__file__).parents[1] / "dist" / "odyssey.zip"
FOLDERS = [str(GAME), str(GAME / "server")]

sys.path[:0] = FOLDERS
