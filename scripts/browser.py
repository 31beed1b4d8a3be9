"""Open a page from the disk in headless Chromium.

python -m scripts.browser dist/aether-report.html docs/pictures/report.png
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

QUIET = "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update"
WINDOW = "1500,1000"


def browse(page: Path, *flags: str, program: str = "chromium") -> subprocess.CompletedProcess[str]:
    """What the page logs, and any error in its scripts, is in `stderr`."""
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []  # or it will not start
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = [program, "--headless", *QUIET.split(), "--disable-sync", *as_root, f"--user-data-dir={profile}"]
        command += [f"--window-size={WINDOW}", "--enable-logging=stderr", *flags, page.absolute().as_uri()]
        return subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", timeout=120, check=True)


if __name__ == "__main__":
    browse(Path(sys.argv[1]), "--hide-scrollbars", f"--screenshot={Path(sys.argv[2]).absolute()}")
