"""The shell steps of action.yml and of a new project's workflow, run by bash as GitHub's runner would run them."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml

from py13k_builder.tools.ci.base import project_at
from py13k_builder.tools.ci.commits import PullRequest, base_commit
from py13k_builder.tools.init.workflow import WORKFLOW_FILE, Source, workflow
from tests.harness.project import CHECKOUT, Project, cli
from tests.harness.tables import rows

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="there, `bash` may not be the runner's")

ACTION = yaml.safe_load((CHECKOUT / "action.yml").read_text(encoding="utf-8"))
STEPS = {step["id"]: step for step in ACTION["runs"]["steps"]}
WORKFLOW = yaml.safe_load(workflow(None))
GAME = "my game; $(touch x)"
LONGER = "print('hello, and the quick brown fox jumps over the lazy dog')"


def git(folder, *words):
    command = ["git", "-C", folder, "-c", "user.name=Test", "-c", "user.email=test@example.com", *words]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


def commit(folder, files):
    Project(folder).write(files)
    git(folder, "init", "--quiet")
    git(folder, "add", "--all")
    git(folder, "commit", "--quiet", "--message", "Change")
    return git(folder, "rev-parse", "HEAD")


def bash(script, folder, variables):
    command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", script]
    return subprocess.run(command, cwd=folder, env=os.environ | variables, capture_output=True, text=True)


def expand(text, context):
    return re.sub(r"\$\{\{ (\S+) \}\}", lambda found: context.get(found[1], ""), text)


def run_action(workspace, inputs, base="", *, home=None, event=None):
    """Given the `home` of the action's checkout, it installs that. Otherwise the py13k under test stands in."""
    temporary = workspace.parent / "runner temp"
    temporary.mkdir(exist_ok=True)
    summary, output = temporary / "summary", temporary / "output"
    summary.write_text("")
    context = {"github.event.pull_request.base.sha": base, "steps.python.outputs.python-path": sys.executable}
    context |= {f"github.event.pull_request.{key}": value for key, value in (event or {}).items()}
    context |= {} if home else {"steps.install.outputs.python": sys.executable}
    assert inputs.keys() <= ACTION["inputs"].keys()
    for name, declared in ACTION["inputs"].items():
        context[f"inputs.{name}"] = str(inputs.get(name, expand(declared["default"], context)))
    runner = {"RUNNER_TEMP": temporary, "RUNNER_OS": "Linux", "GITHUB_ACTION_PATH": home}
    runner |= {"GITHUB_STEP_SUMMARY": summary, "GITHUB_OUTPUT": output}
    for name in ["install", "gate"] if home else ["gate"]:
        output.write_text("")
        variables = {key: expand(value, context) for key, value in STEPS[name]["env"].items()}
        result = bash(STEPS[name]["run"], workspace, variables | {key: str(value) for key, value in runner.items()})
        assert "Traceback" not in result.stderr
        for found in re.finditer(r"^([\w-]+)(?:=([^\n]*)|<<(\w+)\n(.*?)\n\3)$", output.read_text(), re.M | re.S):
            context[f"steps.{name}.outputs.{found[1]}"] = found[2] or found[4] or ""
        if result.returncode:
            break
    outputs = {name: expand(declared["value"], context) for name, declared in ACTION["outputs"].items()}
    log = result.stdout + result.stderr
    return SimpleNamespace(code=result.returncode, log=log, summary=summary.read_text(), **outputs)


@pytest.fixture
def pull(tmp_path):
    """A shallow clone of a pull request that makes the game longer. The first commit has no game."""
    origin = tmp_path / "origin"
    empty = commit(origin, {"README.md": "Soon"})
    settings = "[tool.py13k]\nname = 'game'\nbudget = '1k'"
    game = {f"{GAME}/main.py": "print('hello')", f"{GAME}/pyproject.toml": settings}
    base = commit(origin, game | {"builder.py": "raise SystemExit(9)"})
    before = cli("build", origin / GAME, "--json", "-o", tmp_path / "base.zip").stdout
    commit(origin, {f"{GAME}/main.py": LONGER})
    git(tmp_path, "clone", "--quiet", "--depth=1", origin.as_uri(), "workspace")
    return SimpleNamespace(workspace=tmp_path / "workspace", base=base, empty=empty, before=before)


def test_a_pull_request_is_held_to_its_growth_from_the_base(pull):
    failed = run_action(pull.workspace, {"project": GAME, "max-growth": 0}, pull.base)
    size = (pull.workspace / GAME / "dist" / "game.zip").stat().st_size
    growth = size - json.loads(pull.before)["bytes"]
    assert (failed.code, failed.passes, failed.bytes, failed.growth) == (1, "false", str(size), str(growth)), failed.log
    verdict, *parts = rows(failed.summary)
    assert (verdict["Zip"], verdict["Budget"]) == (f"{GAME}/dist/game.zip", "1,024")
    assert verdict["Result"] == f"Fails: {growth} bytes over the growth limit"
    assert (parts[0]["Part"], sum(int(part["Change"]) for part in parts)) == ("main.py", growth)
    assert (Path(failed.markdown).read_text(), Path(failed.zip).stat().st_size) == (failed.summary, size)
    assert len(git(pull.workspace, "worktree", "list").splitlines()) == 1
    assert not (pull.workspace / "x").exists()

    later = run_action(pull.workspace, {"project": GAME, "max-growth": 0, "baseline": failed.json}, pull.base)
    assert (later.code, later.passes, later.growth) == (0, "true", "0"), later.log


def test_the_pull_request_that_gives_a_game_its_id_has_not_grown(tmp_path, monkeypatch):
    monkeypatch.setenv("CI", "true")
    base = commit(tmp_path / "game", {"main.py": "open('best', 'w')"})
    commit(tmp_path / "game", {"pyproject.toml": "[tool.py13k]\nid = 'game+abcdefgh'"})
    result = run_action(tmp_path / "game", {"max-growth": 0, "base": base})
    assert (result.code, result.growth) == (0, "0"), result.log


def test_a_commit_compared_with_itself_has_not_grown(tmp_path):
    main = "import stamp\nprint(open('level.txt').read(), stamp.TEXT)"
    workspace = tmp_path / "a-game-with-a-long-name"
    settings = "[tool.py13k]\ninclude = ['...', 'stamp.py']"
    head = commit(workspace, {"main.py": main, "level.txt": "1", ".gitignore": "stamp.py", "pyproject.toml": settings})
    (workspace / "stamp.py").write_text("TEXT = 'made by an earlier step'")
    result = run_action(workspace, {"max-growth": 0, "base": head})
    assert (result.code, result.growth) == (0, "0"), result.log
    assert "Both builds have the job's own `stamp.py`" in result.summary


@pytest.fixture
def history(tmp_path):
    """The base branch has grown twice since `base.sha`, and the head has merged the first of these."""
    origin = tmp_path / "origin"
    stale = commit(origin, {"main.py": "print('hello')"})
    git(origin, "branch", "--move", "main")
    merged = commit(origin, {"main.py": "print('hello there')"})
    tip = commit(origin, {"main.py": LONGER})
    git(origin, "checkout", "--quiet", "-b", "head", stale)
    commit(origin, {"README.md": "Words"})
    git(origin, "merge", "--quiet", "--no-edit", merged)
    git(origin, "checkout", "--quiet", "-b", "merge", "main")
    git(origin, "merge", "--quiet", "--no-edit", "--no-ff", "head")

    def clone(branch):
        git(tmp_path, "clone", "--quiet", "--depth=1", "--branch", branch, origin.as_uri(), branch)
        return tmp_path / branch

    pull = PullRequest(stale, "main", git(origin, "rev-parse", "head"))
    return SimpleNamespace(origin=origin, clone=clone, pull=pull, merged=merged, tip=tip)


def test_what_the_base_branch_has_gained_is_not_the_pull_requests_growth(history):
    event = {"base.ref": "main", "head.sha": history.pull.head}
    result = run_action(history.clone("merge"), {"max-growth": 0}, history.pull.base, event=event)
    assert (result.code, result.growth) == (0, "0"), result.log


def test_a_pull_requests_own_head_is_compared_with_what_it_holds_of_the_base_branch(history):
    workspace, pull = history.clone("head"), history.pull
    assert base_commit(workspace, pull.base, pull) == base_commit(workspace, "main", pull) == history.merged
    assert base_commit(workspace, history.tip, pull) == history.tip
    assert base_commit(workspace, pull.base, PullRequest()) == pull.base
    git(history.origin, "branch", "--force", "main", "merge")
    assert base_commit(workspace, pull.base, pull) == pull.base


def test_the_base_differs_from_the_workspace_only_as_its_commit_does(tmp_path):
    top = tmp_path / "game"
    commit(top / "art", {"ship.txt": "a submodule that the job has not fetched"})
    base = commit(top, {"main.py": "old", "version.txt": "0", "gone.txt": "gone"})
    (top / "gone.txt").unlink()
    commit(top, {"main.py": "new", "added.txt": "added"})
    shutil.rmtree(top / "art")
    (top / "art").mkdir()
    Project(top).write({"version.txt": "1.2", "baked.txt": "baked"})
    with project_at(base, PullRequest(), top, list(top.iterdir()), tmp_path / "base") as checkout:
        found = {file.name: file.read_text() for file in checkout.project.rglob("[!.]*.*")}
    assert found == {"main.py": "old", "version.txt": "1.2", "gone.txt": "gone", "baked.txt": "baked"}
    assert {file.name for file in checkout.borrowed} == {"version.txt", "baked.txt"}


def test_over_budget_there_is_a_table_and_no_zip(pull):
    result = run_action(pull.workspace, {"project": GAME, "budget": 100, "max-growth": 0})
    assert (result.code, result.zip, result.growth) == (1, "", ""), result.log
    assert rows(result.summary)[0]["Result"] == f"Fails: {int(result.bytes) - 100} bytes over the budget"
    assert "Growth was not checked: this is not a pull request" in result.summary


@pytest.mark.soak
def test_the_pull_request_that_adds_the_game_passes_with_a_warning(pull):
    result = run_action(pull.workspace, {"project": GAME, "max-growth": 0}, pull.empty)
    assert (result.code, result.growth, "\n::warning::Growth was not checked" in result.log) == (0, "", True), (
        result.log
    )


@pytest.mark.parametrize(
    ("inputs", "code", "words"),
    [
        ({"base": "no-such-branch"}, 3, "`git fetch` failed"),
        ({"baseline": "absent.json"}, 3, "absent.json: cannot read the baseline"),
        ({"max-growth": "5%"}, 2, "max-growth: `5%` is not a size"),
        pytest.param({"project": "broken.py"}, 3, "broken.py:1:", marks=pytest.mark.soak),
    ],
)
def test_what_cannot_be_checked_does_not_pass(pull, inputs, code, words):
    (pull.workspace / "broken.py").write_text("def (")
    result = run_action(pull.workspace, {"project": GAME} | inputs)
    assert (result.code, result.passes, words in result.log) == (code, "", True), result.log


def test_no_expression_is_pasted_into_a_script():
    own = yaml.safe_load((CHECKOUT / ".github" / "workflows" / "ci.yml").read_text(encoding="utf-8"))
    jobs = [ACTION["runs"], *own["jobs"].values(), *WORKFLOW["jobs"].values()]
    assert [step for job in jobs for step in job["steps"] if "${{" in step.get("run", "")] == []
    named = re.findall(r"tests/\S+", " ".join(step.get("run", "") for job in jobs for step in job["steps"]))
    assert {(CHECKOUT / name).exists() for name in named} == {True}


def fetch_py13k(workspace, url, ref):
    """Gives the result of the workflow's own step, and the step that then uses the action."""
    _, fetch, use, _ = WORKFLOW["jobs"]["size"]["steps"]
    return bash(fetch["run"], workspace, {"PY13K_URL": url, "PY13K_REF": ref}), use


def test_the_workflow_fetches_the_commit_that_it_names_or_says_what_to_fill_in(tmp_path):
    wanted = commit(tmp_path / "py13k", {"action.yml": "wanted"})
    commit(tmp_path / "py13k", {"action.yml": "later"})
    blank, _ = fetch_py13k(tmp_path, *WORKFLOW["env"].values())
    assert (blank.returncode, f"Fill in PY13K_URL and PY13K_REF in {WORKFLOW_FILE}" in blank.stdout) == (1, True)
    result, use = fetch_py13k(tmp_path, (tmp_path / "py13k").as_uri(), wanted)
    assert (result.returncode, (tmp_path / use["uses"] / "action.yml").read_text()) == (0, "wanted")


def test_on_a_tag_each_system_adds_its_program_to_the_verified_release():
    verify, freeze = (WORKFLOW["jobs"][name] for name in ("release", "standalone"))
    assert (WORKFLOW[True]["push"]["tags"], verify["if"], freeze["needs"]) == (
        ["**"],
        "github.ref_type == 'tag'",
        "release",
    )
    assert [name.partition("-")[0] for name in freeze["strategy"]["matrix"]["os"]] == ["ubuntu", "windows", "macos"]
    for step in verify["steps"] + freeze["steps"]:
        if step.get("run", "").startswith("py13k "):
            refusal = cli(*step["run"].split()[1:], "nowhere").stderr  # which comes after the flags are accepted
            assert "no such folder" in refusal
    assert verify["steps"][-1]["with"]["include-hidden-files"]  # --reuse reads the release's record


@pytest.mark.soak
def test_a_new_project_goes_through_its_whole_workflow(tmp_path):
    """It installs the checkout's last commit, and needs a package index for the dependencies."""
    workspace = tmp_path / "comet"
    cli("init", workspace)
    base = commit(workspace, {})
    commit(workspace, {"main.py": (workspace / "main.py").read_text() + LONGER})
    fetched, use = fetch_py13k(workspace, CHECKOUT.as_uri(), git(CHECKOUT, "rev-parse", "HEAD"))
    assert fetched.returncode == 0, fetched.stderr
    result = run_action(workspace, use["with"], base, home=workspace / use["uses"])
    assert (result.code, result.zip) == (0, str(workspace / "dist" / "comet.zip")), result.log
    assert 10 < int(result.growth) < 100


@pytest.mark.soak
def test_actionlint_accepts_the_workflows_and_their_use_of_the_action(tmp_path):
    actionlint = shutil.which("actionlint")
    if not actionlint:
        if not shutil.which("micromamba"):
            pytest.skip("neither actionlint nor micromamba is on the path")
        home = tmp_path / "tools"
        subprocess.run(["micromamba", "create", "-qy", "-p", home, "-c", "conda-forge", "actionlint"], check=True)
        actionlint = home / "bin" / "actionlint"
    filled = workflow(Source("https://git.example/py13k.git", "1" * 40))
    files = {WORKFLOW_FILE: workflow(None), ".github/workflows/filled.yml": filled}
    commit(tmp_path / "game", files | {".py13k-action/action.yml": (CHECKOUT / "action.yml").read_bytes()})
    for folder in CHECKOUT, tmp_path / "game":
        result = subprocess.run([actionlint], cwd=folder, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout + result.stderr
