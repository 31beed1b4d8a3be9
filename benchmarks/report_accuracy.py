"""What `report` says of Aether's dearest leaf functions, beside what a build without each one really saves.

python -m benchmarks.report_accuracy
"""

import tempfile
from pathlib import Path

from benchmarks.code_size import line
from py13k_builder.bundle import pipeline
from py13k_builder.project.project import open_project
from py13k_builder.tools.init.templates import start_project
from py13k_builder.tools.report.findings import gather
from py13k_builder.tools.report.savings import dearest_leaves
from py13k_compressor.interpreter_limits import deep_recursion

FUNCTIONS = 10


def main() -> None:
    line("Function", "Bytes", "Emptying saves", "Really saved", "Really / said")
    line("---", *["---:"] * 4)
    with tempfile.TemporaryDirectory() as folder, deep_recursion():
        start_project(root := Path(folder) / "aether", "aether")
        report = gather(open_project(root))
        for leaf in dearest_leaves(report.listings)[:FUNCTIONS]:
            # Its body goes, and its name stays for its callers.
            listing, span, lines = leaf.listing, leaf.span, leaf.listing.text.split("\n")
            lines[leaf.body.lineno - 1 : span.last] = [" " * leaf.body.col_offset + "pass"]
            (root / listing.file).write_text("\n".join(lines), encoding="utf-8")
            saved = report.verdict.size - len(pipeline.build(open_project(root)).archive)
            (root / listing.file).write_text(listing.text, encoding="utf-8")
            said = report.savings[listing.file, span.first]
            line(f"`{span.name}`", f"{listing.cost_of(span):.0f}", f"{said:.0f}", saved, f"{saved / said:.2f}")


if __name__ == "__main__":
    main()
