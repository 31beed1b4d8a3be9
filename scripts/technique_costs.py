"""Bring the byte counts in docs/games/aether.md up to date, from a build of Aether.

python -m scripts.technique_costs
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

CHECKOUT = Path(__file__).parents[1]
PAGE = CHECKOUT / "docs" / "games" / "aether.md"
# The bracket that ends a paragraph: its files, and their cost.
COST = re.compile(r"^(\([^:]*):\s([\d,]+)\sbytes\)$", re.MULTILINE)


def cost_of(files: str, parts: list[dict[str, Any]]) -> int:
    """With no files, it is the zip's own."""
    names = re.findall(r"\]\(\.\./\.\./(.*?)\)", files)
    if not names:
        return sum(part["packed_bytes"] for part in parts if part["kind"] in ("startup", "zip"))
    sizes: dict[str, int] = {part["name"]: part["packed_bytes"] for part in parts}
    return sum(sizes[name.replace("py13k_compressor/", "")] for name in names)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        build = [sys.executable, "-m", "py13k_builder", "build", str(CHECKOUT), "--json", "-o", f"{folder}/aether.zip"]
        parts = json.loads(subprocess.check_output(build))["parts"]
    text = COST.sub(lambda found: f"{found[1]}: {cost_of(found[1], parts):,} bytes)", PAGE.read_text(encoding="utf-8"))
    PAGE.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
