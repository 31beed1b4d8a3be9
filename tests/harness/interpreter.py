"""A Python for the thousands of processes that the tests start."""

import site
import sysconfig
import venv
from pathlib import Path

from tests.harness.project import CHECKOUT


def lean_python(folder):
    """It has this Python's packages, but skips an editable install's import hook, which triples the time to start."""
    venv.create(folder, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
    (packages / "py13k").symlink_to(CHECKOUT / "py13k")
    folders = CHECKOUT / "builder", CHECKOUT / "compressor", *site.getsitepackages()
    (packages / "installed.pth").write_text("\n".join(map(str, folders)))
    return str(folder / "bin" / "python")
