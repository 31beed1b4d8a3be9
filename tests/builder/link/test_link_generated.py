"""Programs from a grammar print, exit and write the same from source and from their zips.

To shrink a failure: `python -m tests.harness.programs SEED SEED`.
"""

import pytest

from tests.harness.programs.building import PACKERS, Options
from tests.harness.programs.comparing import Tally, compare, run_source, try_seed
from tests.harness.programs.crossings import STATEMENTS_IN_SCOPES, STORES_IN_SCOPES, never_run
from tests.harness.programs.grammar import OBJECT_SEEDS, Program, generate
from tests.harness.programs.running import Runner

QUICK_SEEDS = range(50)
SOAK_SEEDS = range(20_000)
CHUNK = 500
WAYS_TO_PACK = {packer: Options(packer) for packer in PACKERS} | {
    "fast": Options("deflate", fast=True),
    "safe": Options("lzma", safe=True),
    "shuffled": Options("mix", shuffle=1),
}
LEAST_SHARES = {"ran to the end": 0.95, "fully hoisted": 0.65, "had attributes renamed": 0.7}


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
    if failures:
        first = min(failures)
        pytest.fail(f"{tally}\nseeds that failed: {list(failures)}\nseed {first}: {failures[first]}", pytrace=False)
    assert all(tally.share(what) >= least for what, least in LEAST_SHARES.items()), str(tally)
    return tally


def test_generated_programs_agree(runner):
    checked(runner, QUICK_SEEDS)


def test_programs_that_share_names_with_libraries_agree(runner):
    checked(runner, OBJECT_SEEDS[:20])


@pytest.mark.parametrize(("seed", "options"), list(enumerate(WAYS_TO_PACK.values(), 100)), ids=list(WAYS_TO_PACK))
def test_a_generated_program_agrees_however_it_is_packed(runner, seed, options):
    trial = compare(runner, generate(seed), options)
    if trial.fault:
        pytest.fail(f"seed {seed}: {trial}", pytrace=False)


def test_the_grammar_runs_every_statement_in_every_scope(runner):
    assert not never_run(runner, STATEMENTS_IN_SCOPES, SOAK_SEEDS[:5000])


@pytest.mark.parametrize(
    "act", ["print(1)", "import sys; print(1, file=sys.stderr)", "raise SystemExit(3)", "open('save', 'w').close()"]
)
def test_a_zip_that_leaves_something_out_is_caught(runner, act):
    source = run_source(runner, Program({"main.py": act}))
    assert compare(runner, Program({"main.py": "pass"}), Options(), source).fault == "the zip differs"


@pytest.mark.soak
def test_the_grammar_runs_every_store_in_every_scope(runner):
    assert not never_run(runner, STORES_IN_SCOPES, SOAK_SEEDS[:5000])


@pytest.mark.soak
@pytest.mark.parametrize("first", [*SOAK_SEEDS[::CHUNK], *OBJECT_SEEDS[:5000:CHUNK]], ids="from_{:05}".format)
def test_many_generated_programs_agree(runner, first, capsys):
    tally = checked(runner, range(first, first + CHUNK))
    with capsys.disabled():
        print(f"\nfrom seed {first}, {tally}")
