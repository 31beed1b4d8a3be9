"""How to build, as against what."""

from dataclasses import dataclass

from py13k_builder.project.fit_file import Fit


@dataclass(frozen=True)
class Options:
    """`by_line` gives each byte its line, and not only its statement. `fit` stands in for the saved choices."""

    fast: bool = False
    by_line: bool = False
    fit: Fit | None = None
