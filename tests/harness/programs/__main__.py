"""Try a range of seeds: `python -m tests.harness.programs FIRST LAST`."""

import sys

import click

from tests.harness.programs.comparing import Tally, try_seed
from tests.harness.programs.grammar import generate
from tests.harness.programs.running import Runner
from tests.harness.programs.shrinking import shrink


@click.command()
@click.argument("first", type=int)
@click.argument("last", type=int)
@click.option("--shrink", "most_shrunk", default=1, show_default=True, help="How many failures to shrink and print.")
@click.option("--show", is_flag=True, help="Print the programs, and try nothing.")
def main(first, last, most_shrunk, show):
    """Compare source and zip for the seeds from FIRST to LAST, inclusive.

    Seeds from 100000 give programs whose own objects share names with a library's.
    """
    seeds = range(first, last + 1)
    if not seeds:
        raise click.UsageError("LAST is less than FIRST.")
    if show:
        print(*map(generate, seeds), sep="\n")
        return
    tally = Tally()
    with Runner() as runner:
        for seed in seeds:
            tally.add(trial := try_seed(runner, seed))
            if trial.fault:
                idiom = f" (idiom: {trial.program.idiom})" if trial.program.idiom else ""
                print(f"seed {seed}: {trial.fault}{idiom}", flush=True)
                if tally["failed"] <= most_shrunk:
                    print(shrink(runner, trial), end="\n\n", flush=True)
    print(tally)
    sys.exit(bool(tally["failed"]))


if __name__ == "__main__":
    main()
