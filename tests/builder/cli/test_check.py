import json

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from py13k_builder.cli.gate_summary import changes_table, verdict_table
from py13k_builder.tools.check.budget import Verdict
from tests.harness.project import cli
from tests.harness.tables import rows


@pytest.fixture
def game(project):
    made = project({"pyproject.toml": "[tool.py13k]\nbudget = '2k'"}, main="print('hello, hello, hello')")
    made.built()
    return made


def test_the_budget_is_met_to_the_byte(game):
    size = game.zip.stat().st_size
    assert cli("check", game.zip, "--budget", size).exit_code == 0
    over = cli("check", game.zip, "--budget", size - 1)
    assert over.exit_code == 1
    assert f"{size} bytes, 1 byte over" in over.stderr


def test_a_zip_answers_to_its_projects_budget_or_else_to_13k(game, tmp_path):
    size = game.zip.stat().st_size
    assert json.loads(cli("check", game.zip, "--json").stdout) == {
        "format": 1,
        "bytes": size,
        "budget": 2048,
        "fits": True,
    }
    assert json.loads(cli("check", game.zip.rename(tmp_path / "a.zip"), "--json").stdout)["budget"] == 13312


def test_a_zip_that_is_missing_cut_short_or_damaged_never_passes(game):
    whole = game.zip.read_bytes()
    for broken in b"", whole[:-30], whole[:45] + b"\xff\xff" + whole[47:]:
        game.zip.write_bytes(broken)
        result = cli("check", game.zip)
        assert (result.exit_code, "damaged" in result.stderr) == (3, True)
    assert cli("check", game.root / "absent.zip").exit_code == 3
    assert cli("check", game.zip, "--budget", "big").exit_code == 2


def test_a_zip_that_python_could_not_run_never_passes(game):
    """zipfile reads these: the first two claim more bytes than there are, and the last lists no files."""
    whole = game.zip.read_bytes()
    directory = whole.rindex(b"PK\1\2")
    for at, byte in (directory + 21, 1), (directory + 28, 99), (len(whole) - 10, 0):
        game.zip.write_bytes(whole[:at] + bytes([byte]) + whole[at + 1 :])
        for command in "check", "run":
            result = cli(command, game.zip)
            assert (result.exit_code, "damaged" in result.stderr) == (3, True)


@pytest.fixture
def baseline(game):
    """`baseline(5)` saves one that the zip has outgrown by five bytes."""

    def save(growth):
        path = game.root / "size.json"
        path.write_text(
            json.dumps({"format": 1, "bytes": game.zip.stat().st_size - growth, "budget": 9, "fits": False})
        )
        return path

    return save


@pytest.mark.parametrize(
    ("growth", "limit", "code", "words"),
    [
        (0, "0", 0, "the same as the baseline"),
        (1, "0", 1, "1 byte over the growth limit of 0"),
        (1, "0 KiB", 1, "1 byte over"),
        (-40, "0", 0, "40 bytes less than"),
        (-2000, "10", 0, "2,000 bytes less than"),
        (10, "10", 0, "within the growth limit of 10"),
        (11, "0.01k", 1, "1 byte over the growth limit of 10"),
        (99, None, 0, "99 bytes more than"),
    ],
)
def test_growth_is_held_to_the_byte(game, baseline, growth, limit, code, words):
    result = cli("check", game.zip, "--baseline", baseline(growth), *(["--max-growth", limit] if limit else []))
    assert result.exit_code == code
    assert words in (result.stderr if code else result.stdout)


def test_shrinking_does_not_excuse_a_zip_from_its_budget(game, baseline):
    assert cli("check", game.zip, "--budget", 9, "--baseline", baseline(-5), "--max-growth", 0).exit_code == 1


def test_fits_is_about_the_budget_alone(game, baseline):
    result, size = (
        cli("check", game.zip, "--baseline", baseline(7), "--max-growth", 6, "--json"),
        game.zip.stat().st_size,
    )
    fields = {"format": 1, "bytes": size, "budget": 2048, "fits": True}
    assert json.loads(result.stdout) == fields | {"baseline": size - 7, "growth": 7, "max_growth": 6, "passes": False}
    assert result.exit_code == 1


def test_what_any_command_saves_is_a_baseline(game):
    saved = [game.build("--json"), game.build("--json", "--budget", 9), cli("check", game.zip, "--json")]
    saved.append(cli("report", game.root, "--json"))
    before = game.zip.stat().st_size
    game.write({"main.py": "print('hello, hello, hello, and a good deal more')"})
    growth = game.built()["bytes"] - before
    for result in saved:
        game.write({"size.json": result.stdout})
        assert (
            json.loads(cli("check", game.zip, "--baseline", game.root / "size.json", "--json").stdout)["growth"]
            == growth
        )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_baseline_opens_however_a_shell_saved_it(game, encoding):
    text = '{\r\n  "format": 1,\r\n  "bytes": 100,\r\n  "budget": 13312,\r\n  "fits": true,\r\n  "later": "é"\r\n}\r\n'
    game.write({"size.json": text.encode(encoding)})
    assert json.loads(cli("check", game.zip, "--baseline", game.root / "size.json", "--json").stdout)["baseline"] == 100


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "size.json: the baseline is empty"),
        (b'{\n"format": 1,\n"bytes": ', "size.json:3: the baseline is not valid JSON"),
        (b'<<<<<<< HEAD\n{"format": 1}', "size.json:1: the baseline is not valid JSON"),
        (b"PK\3\4\0\0", "not a text file"),
        (b"[1]", "not what py13k prints"),
        (b'{"bytes": 5}', "not what py13k prints"),
        pytest.param(b"[" * 100_000, "not what py13k prints", id="deep"),
        (b'{"format": 2, "size": 5}', "format 2, which is from a newer py13k"),
        (b'{"format": 1, "error": 5}', "the error of a command that failed"),
        *((b'{"format": 1, "bytes": %s}' % size, "no `bytes`") for size in (b"0", b"-1", b"true", b"NaN", b'"5"')),
    ],
)
def test_a_bad_baseline_never_passes(game, content, words):
    game.write({"size.json": content})
    result = cli("check", game.zip, "--baseline", game.root / "size.json", "--markdown")
    assert (result.exit_code, result.stdout) == (3, "")
    assert words in result.stderr


def test_a_saved_error_is_quoted_and_a_missing_baseline_is_named(game):
    game.write({"size.json": cli("check", game.zip, "--budget", "big", "--json").stdout})
    for name, words in ("size.json", "`big` is not a size"), ("absent", "absent: cannot read"), ("dist", "a folder"):
        result = cli("check", game.zip, "--baseline", game.root / name, "--json")
        assert (result.exit_code, words in result.stderr, "error" in json.loads(result.stdout)) == (3, True, True)


def test_flags_that_make_no_sense_are_bad_usage(game, baseline):
    wrong = [["--max-growth", limit, "--baseline", baseline(0)] for limit in ("-1", "5%", "")]
    for flags in ["--max-growth", "0"], ["--json", "--markdown"], *wrong:
        result = cli("check", game.zip, *flags)
        assert (result.exit_code, result.stderr.startswith("--ma")) == (2, True)


def test_the_table_is_all_of_standard_output_and_is_there_when_the_check_fails(game, baseline):
    size = game.zip.stat().st_size
    fine = cli("check", game.zip, "--markdown")
    assert (fine.exit_code, fine.stderr, rows(fine.stdout)[0]["Result"]) == (0, "", "Passes")
    result = cli("check", game.zip, "--markdown", "--budget", size - 2, "--baseline", baseline(9), "--max-growth", 4)
    (row,) = rows(result.stdout)
    assert [row[key] for key in ("Bytes", "Left", "Baseline", "Change")] == [str(size), "-2", str(size - 9), "+9"]
    assert row["Result"] == "Fails: 2 bytes over the budget, and 5 bytes over the growth limit"
    assert all(line.startswith("|") for line in result.stdout.splitlines())
    assert (result.exit_code, "over the growth limit" in result.stderr) == (1, True)


@given(st.text("a |`\\*_<>&#;[]()!~$@:é\n", min_size=1))
@example("a\\|b`<img src=x>`&amp;.zip")
def test_any_file_name_stays_text_in_its_own_cell(name):
    table = verdict_table(name, Verdict(1, 2), None)
    assert table.isascii()
    assert rows(table) == [
        {"Zip": name.replace("\n", "\ufffd"), "Bytes": "1", "Budget": "2", "Left": "1", "Result": "Passes"}
    ]


def test_the_parts_that_changed_add_up_however_many_there_are():
    before, after = {"same": 5, "gone": 90} | {f"p{n}": 1 for n in range(30)}, {"same": 5, "new": 400, "p1": 3}
    listed = rows(changes_table(before, after))
    assert [row["Part"] for row in (*listed[:2], listed[-1])] == ["new", "gone", "12 more"]
    assert sum(int(row["Change"]) for row in listed) == sum(after.values()) - sum(before.values())
