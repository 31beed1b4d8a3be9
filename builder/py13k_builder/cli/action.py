"""What action.yml runs: build, compare, and tell GitHub. Its inputs and GitHub's files are named by the environment."""

import json
import os
import subprocess
import sys
import tempfile
import uuid
from pathlib import Path

from py13k_builder.cli import gate_summary
from py13k_builder.cli.terminal import Exit, plain_errors, say, shown
from py13k_builder.project.identity import settings_with
from py13k_builder.project.output import replace_files
from py13k_builder.project.project import Project, open_project
from py13k_builder.project.settings import Setting
from py13k_builder.tools.check.baseline import Baseline, parse_baseline, read_baseline
from py13k_builder.tools.check.budget import Growth, Verdict, growth_limit, passes
from py13k_builder.tools.check.wording import verdict_line
from py13k_builder.tools.ci.base import Checkout, project_at
from py13k_builder.tools.ci.commits import PullRequest
from py13k_builder.tools.verify.inventory import take_inventory
from py13k_compressor.problems import InputError, Origin

MOST_NAMED = 5


def main() -> None:
    project, budget, max_growth, saved, base = (
        os.environ.get(f"INPUT_{name}", "").strip() for name in ("PROJECT", "BUDGET", "MAX_GROWTH", "BASELINE", "BASE")
    )
    pull = PullRequest(*(os.environ.get(f"PULL_{name}", "") for name in ("BASE", "BRANCH", "HEAD")))
    base = base if base.strip("0") else ""  # what `github.event.before` is for a new branch
    path = Path(project)
    limit = growth_limit(Setting(max_growth, Origin("max-growth"))) if max_growth else None
    baseline = read_baseline(Path(saved)) if saved else None
    settings = open_project(path, budget=budget or None)
    scratch = Path(tempfile.mkdtemp(prefix="py13k-", dir=os.environ.get("RUNNER_TEMP")))

    files = take_inventory(settings, is_lone_script=path.is_file()).paths  # before the build adds to them
    printed = build(path, f"--budget={settings.budget}")
    built = parse_baseline(printed, project)
    note = ""
    if base and not baseline:
        with project_at(base, pull, path, files, scratch / "base") as checkout:
            baseline = build_base(checkout, base, scratch, path)
        if baseline:
            note = borrowed_note(settings, built, checkout)
        else:
            note = "Growth was not checked: the base has no such project, or does not build. See the log."
    elif limit is not None and not baseline:
        note = "Growth was not checked: this is not a pull request, and there is no `baseline` or `base`."

    verdict = Verdict(built.size, settings.budget)
    growth = Growth(built.size, baseline.size, limit) if baseline else None
    sections = [
        gate_summary.verdict_table(Path(shown(settings.output)).as_posix(), verdict, growth),
        gate_summary.changes_table(baseline.parts, built.parts) if baseline else "",
        note and f"{note}\n",
    ]
    markdown = "".join(f"{section}\n" for section in sections if section)
    (scratch / "size.json").write_bytes(printed)
    (scratch / "size.md").write_bytes(markdown.encode())
    append("GITHUB_STEP_SUMMARY", markdown)
    set_outputs(
        zip=settings.output if verdict.fits else "",
        bytes=built.size,
        growth=growth.change if growth else "",
        passes=json.dumps(passes(verdict, growth)),
        json=scratch / "size.json",
        markdown=scratch / "size.md",
    )
    if verdict.fits:  # otherwise the build has said so
        say(verdict_line(shown(settings.output), verdict))
    if growth:
        say(gate_summary.growth_line(growth))
    if note:
        say(f"::{'warning' if base and not baseline else 'notice'}::{note}")
    sys.exit(Exit.FINE if passes(verdict, growth) else Exit.CHECK_SAID_NO)


def build(project: Path, *flags: str) -> bytes:
    """What `build --json` prints, whether or not the zip fits. Its messages go to the log."""
    command = [sys.executable, "-P", "-m", "py13k_builder", "build", "--json", *flags, "--", str(project)]
    result = subprocess.run(command, stdout=subprocess.PIPE)
    if result.returncode not in (Exit.FINE, Exit.CHECK_SAID_NO) or not result.stdout:
        raise InputError(Origin(str(project)), "the build failed", "Correct what it says above.")
    return result.stdout


def build_base(checkout: Checkout, base: str, scratch: Path, head: Path) -> Baseline | None:
    """None if it does not build. A pull request that adds the game, or mends it, must be able to pass."""
    say("Building the base, to compare with:", error=True)
    try:
        former = open_project(checkout.project)
        if former.identity.unsaved:  # with the head's id, it differs only where its code does
            given = open_project(head).config.settings.get("id")
            replace_files(settings_with(former.root, given.text if given else former.identity.unsaved))
        # Sent elsewhere, its zip would leave a committed one looking like data. But it must not replace the head's.
        output = former.output
        output = output if output.resolve().is_relative_to(checkout.top.resolve()) else scratch / "base.zip"
        return parse_baseline(build(checkout.project, "--budget=1024m", f"--output={output}"), base)
    except InputError as error:
        say(str(error), error=True)
        return None


def borrowed_note(project: Project, built: Baseline, checkout: Checkout) -> str:
    root = Path(os.path.realpath(project.root))
    names = [f"`{name}`" for name in built.parts if root / name in checkout.borrowed]
    more = f" and {len(names) - MOST_NAMED:,} more" if names[MOST_NAMED:] else ""
    text = f"Both builds have the job's own {', '.join(names[:MOST_NAMED])}{more}, which git does not hold."
    return f"{text} To measure growth there too, give a `baseline`." if names else ""


def set_outputs(**outputs: object) -> None:
    end = uuid.uuid4().hex  # a path may hold a line break
    append("GITHUB_OUTPUT", "".join(f"{name}<<{end}\n{value}\n{end}\n" for name, value in outputs.items()))


def append(variable: str, text: str) -> None:
    with open(os.environ.get(variable) or os.devnull, "ab") as file:
        file.write(text.encode(errors="replace"))


if __name__ == "__main__":
    with plain_errors():
        main()
