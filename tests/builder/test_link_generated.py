"""Programs from a grammar print, exit and write the same from source and from their zips.

To shrink a failure: `python -m tests.harness.programs SEED SEED`.
"""

import pytest

from tests.harness.programs.building import PACKERS, Options
from tests.harness.programs.comparing import Tally, compare, try_seed
from tests.harness.programs.grammar import generate
from tests.harness.programs.running import Runner

QUICK_SEEDS = range(80)
SOAK_SEEDS = range(20_000)
CHUNK = 500
LEAST_SHARES = {"ran to the end": 0.95, "fully hoisted": 0.7, "had attributes renamed": 0.25}


@pytest.fixture(scope="module")
def runner():
    with Runner() as started:
        yield started


def checked(runner, seeds):
    tally, failures = Tally(), {}
    for seed in seeds:
        tally.add(trial := try_seed(runner, seed))
        if trial.fault:
            failures[seed] = trial
    for seed, trial in failures.items():
        pytest.fail(f"{tally}\nseeds that failed: {list(failures)}\nseed {seed}: {trial}", pytrace=False)
    assert all(tally.share(what) >= least for what, least in LEAST_SHARES.items()), str(tally)
    return tally


def test_generated_programs_agree(runner):
    checked(runner, QUICK_SEEDS)


@pytest.mark.parametrize(
    "options",
    [*map(Options, PACKERS), Options("deflate", fast=True), Options("lzma", safe=True), Options("mix", shuffle=1)],
    ids=[*PACKERS, "fast", "safe", "shuffled"],
)
def test_a_generated_program_agrees_however_it_is_packed(runner, options):
    trial = compare(runner, generate(str(options)), options)
    assert not trial.fault, str(trial)


@pytest.mark.soak
@pytest.mark.parametrize("first", SOAK_SEEDS[::CHUNK], ids="from_{:05}".format)
def test_many_generated_programs_agree(runner, first, capsys):
    tally = checked(runner, range(first, first + CHUNK))
    with capsys.disabled():
        print(f"\nfrom seed {first}, {tally}")
