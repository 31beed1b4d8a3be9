import argparse
from pathlib import Path

import pytest
import python_minifier


@pytest.fixture(scope="session")
def program():
    """12 KB of real minified Python, cut off wherever that falls."""
    source = Path(argparse.__file__).read_text("utf-8")[:45_000].rpartition("\nclass ")[0]
    code = python_minifier.minify(source, remove_literal_statements=True, hoist_literals=False).encode()
    assert len(code) > 12_000
    return code[:12_000]
