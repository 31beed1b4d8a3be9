import re
import shutil
import subprocess
import zipfile

import pytest
from click.testing import CliRunner

from py13k_builder.cli.main import main
from tests.harness.project import other_python, py13k, python

MAIN = """
    from fleet.ship import Ship

    def play(rounds):
        ship = Ship(rounds)
        print("ready")
        print(ship.fire(2))
        print(ship.fire(3))

    play(int("0"))
"""
SHIP = """
    class Ship:
        def __init__(self, rounds):
            self.rounds = rounds
            self.heat = 0

        def fire(self, shots):
            self.heat += shots
            spread = max(
                self.heat,
                shots / self.rounds,
            )
            self.heat -= spread
            return self.heat
"""
PLANTED = 'File "fleet/ship.py", line 10, in Ship.fire\n    shots / self.rounds,\nZeroDivisionError'
FLAGS = [["--packer", "deflate"], ["--packer", "lzma"], ["--packer", "mix"], ["--fast"], ["--safe"]]


@pytest.fixture
def game(project):
    return project({"fleet/ship.py": SHIP}, main=MAIN)


def trace(game, text):
    return CliRunner().invoke(main, ["trace", str(game.root)], input=text, catch_exceptions=False)


def traced(game, *flags):
    result = trace(game, game.packed(*flags).stderr)
    assert (result.exit_code, result.stderr) == (0, ""), result.output
    return result.stdout


def frames(text):
    """Each frame's file, function and range of lines."""
    found = re.findall(r'File "(.+)", lines? (\d+)-?(\d*), in (\S+)', text)
    return [(file, name, range(int(first), int(last or first) + 1)) for file, first, last, name in found]


def assert_ends_in(text, file, function, line):
    assert frames(text)[-1][:2] == (file, function) and line in frames(text)[-1][2], text


def quoted_by_python(game):
    """As Python 3.13 prints it, and the traceback module of any version: with each line and its carets."""
    script = "import runpy, sys, traceback\ntry: runpy.run_path(sys.argv[1], run_name='__main__')\n"
    script += "except Exception as e: traceback.print_exception(e.with_traceback(e.__traceback__.tb_next))"
    return python("-X", "utf8", "-c", script, game.zip).stderr


@pytest.mark.parametrize("flags", FLAGS, ids=" ".join)
def test_a_planted_exception_is_traced_to_its_method_and_by_run_to_its_line(game, flags):
    text = traced(game, *flags)
    assert_ends_in(text, "fleet/ship.py", "Ship.fire", 10)
    assert [frame[:2] for frame in frames(text)[-3:-1]] == [("main.py", "<module>"), ("main.py", "play")]
    assert "<string>" not in text and "__main__" not in text

    result = py13k("run", game.zip, cwd=game.root.parent)
    assert (result.returncode, result.stdout) == (3, "ready\n")
    assert PLANTED in result.stderr
    assert 'File "main.py", line 6, in play' in result.stderr


def test_carets_give_the_line_even_in_a_quoted_mail_from_windows(game):
    game.built("--packer", "deflate")
    text = quoted_by_python(game).replace(f"{game.zip}/", "C:\\Users\\Zoë B\\Downloads\\game (1).zip\\")
    mail = "It broke!\r\n\r\n" + "".join(f"> >   {line}\r\n" for line in text.splitlines()) + "\r\nThanks, Zoë\r\n"
    for data in mail.encode(), mail.encode("utf-16"), mail.encode("cp1252"):
        output = trace(game, data).stdout
        assert PLANTED in output
        assert "Thanks" not in output and "broke" not in output


def test_carets_that_lost_their_indentation_are_not_trusted(game):
    game.built("--packer", "deflate")
    output = trace(game, re.sub(r"(?m)^ +", "", quoted_by_python(game))).stdout
    assert_ends_in(output, "fleet/ship.py", "Ship.fire", 10)
    assert len(frames(output)[-1][2]) > 1 and "^" not in output


def test_the_self_extractors_quoted_data_is_left_out(game):
    game.built("--packer", "lzma")
    # Python quotes it from a zip that was unzipped.
    with zipfile.ZipFile(game.zip) as archive:
        archive.extractall(game.root.parent / "unzipped")
    game.zip = game.root.parent / "unzipped"
    assert "exec(vars" in quoted_by_python(game)
    output = trace(game, quoted_by_python(game)).stdout
    assert output.isascii() and "exec" not in output
    assert_ends_in(output, "fleet/ship.py", "Ship.fire", 10)


def test_chained_errors_libraries_lambdas_and_comprehensions(project):
    main = """
        import json
        def load(texts):
            return [json.loads(text) for text in texts]
        def rank(scores):
            try:
                load(["{"])
            except ValueError as error:
                return sorted(scores, key=lambda score: sum(1 / each for each in score))
        rank([[0]])
    """
    text = traced(project(main=main), "--packer", "lzma")
    own = [name for file, name, _ in frames(text) if file == "main.py" and "listcomp" not in name]
    assert own == ["rank", "load", "<module>", "rank", "rank.<lambda>", "rank.<lambda>.<genexpr>"]
    assert "decoder.py" in text and "\n\nDuring handling" in text


def test_a_comprehension_without_a_frame_of_its_own_belongs_to_its_function(project):
    game = project(main="def shares(counts):\n    return [\n        1 / n\n        for n in counts\n    ]\nshares([0])")
    newer = re.sub(r".*in <listcomp>\n", "", game.packed("--packer", "lzma").stderr)
    assert_ends_in(trace(game, newer).stdout, "main.py", "shares", 3)


@pytest.mark.parametrize("packer", [pytest.param("deflate", marks=pytest.mark.soak), "lzma"])
@pytest.mark.parametrize("cause", ["getattr(ship, 'Ship')", "import multiprocessing"])
def test_modules_that_stay_whole_or_are_on_disk(project, packer, cause):
    game = project(main=f"import ship\n{cause}\nship.Ship(0).fire(1)", ship=SHIP)
    packed = game.packed("--packer", packer).stderr
    assert (".py13k" in packed) == ("multiprocessing" in cause)
    on_windows = re.sub(r'File ".*"', lambda found: found[0].replace("/", "\\"), packed)
    assert_ends_in(trace(game, on_windows).stdout, "ship.py", "Ship.fire", 10)
    assert 'File "ship.py", line 10, in Ship.fire' in py13k("run", game.zip).stderr


def test_a_dataclasss_own_frame_is_not_taken_for_a_mismatch(project):
    main = """
        from dataclasses import dataclass
        @dataclass
        class Wave:
            size: int
            def __post_init__(self):
                self.gap = 1 / self.size
        print(Wave(0).gap)
    """
    assert_ends_in(traced(project(main=main), "--packer", "lzma"), "main.py", "Wave.__post_init__", 6)


@pytest.mark.parametrize(
    "fault",
    ["Ship().shield", "Ship().turn()", "Ship() + 1", "Ship().turn(0)", "{}['a']", "Ship().dock().upper()"],
)
def test_the_message_reads_as_it_does_from_source(project, fault):
    main = f"""
        class Ship:
            def turn(self, degrees):
                if degrees:
                    heading = self.shield = degrees
                return heading + heading
            def dock(self):
                return self
        if len(__name__) > 99:
            Ship().turn(1).dock()
        {fault}
    """
    game = project(main=main)
    expected = python("main.py", cwd=game.root).stderr.splitlines()[-1]
    assert traced(game).splitlines()[-1] == expected
    assert "Ship" not in game.code()


def test_a_missing_attribute_is_traced_to_its_line_without_carets(project):
    game = project({"fleet/ship.py": SHIP.replace("self.rounds,", "self.rounsd,")}, main=MAIN)
    text = traced(game, "--packer", "lzma")
    assert frames(text)[-1][2] == range(10, 11)
    assert "AttributeError: 'Ship' object has no attribute 'rounsd'" in text


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("x, y = Ship(1)", "cannot unpack non-iterable Ship object"),
        ("print(len({Ship(1)}))", "unhashable type: 'Ship'"),
    ],
)
def test_a_class_is_named_in_pythons_type_errors(project, line, message):
    main = f"class Ship:\n    def __init__(self, heat): self.heat = heat\n    __hash__ = None\n{line}"
    game = project(main=main)
    assert message not in game.packed("--packer", "lzma").stderr
    assert message in traced(game, "--packer", "lzma")


@pytest.mark.parametrize("decorator", ["", "@functools.cache"])
def test_ctrl_c_at_the_door_of_a_function_is_traced(project, decorator):
    main = f"""
        import _thread, functools, operator
        {decorator}
        def update():
            for count in range(3):
                if count:
                    print(count)
        print(*map(operator.call, [_thread.interrupt_main, update]))
    """
    assert frames(traced(project(main=main), "--packer", "lzma"))[-1][:2] == ("main.py", "update")


def test_each_error_in_a_group_is_traced(project):
    main = """
        def failure(count):
            try:
                1 / count
            except ZeroDivisionError as error:
                return error
        raise ExceptionGroup("waves", [failure(0)])
    """
    assert_ends_in(traced(project(main=main), "--packer", "lzma"), "main.py", "failure", 3)


def test_run_blames_the_line_that_python_would_in_a_chain_and_after_inlining(project):
    main = """
        def total(words):
            count = len(words)
            return count / 0
        def tidy(text):
            try:
                total(text)
            finally:
                (
                    text.strip()
                    .lower()
                    .index("z")
                )
        tidy("a")
    """
    game = project(main=main)
    game.built()
    source, packed = python("main.py", cwd=game.root).stderr, py13k("run", game.zip).stderr
    assert [frame[1:] for frame in frames(packed)] == [frame[1:] for frame in frames(source)]


def test_a_tuning_file_is_followed(game):
    game.write({"py13k-tuning.json": '{"format": 1, "names": {".": "fire=Zap"}}'})
    assert "in Zap" in game.packed().stderr
    assert_ends_in(traced(game), "fleet/ship.py", "Ship.fire", 10)


def test_without_a_zip_the_flags_are_worked_out_and_the_doubt_is_said(game):
    text = game.packed("--packer", "mix").stderr
    game.zip.unlink()
    result = trace(game, text)
    assert_ends_in(result.stdout, "fleet/ship.py", "Ship.fire", 10)
    assert "no zip to confirm" in result.stderr and "--packer mix" in result.stderr


def test_a_changed_source_gets_no_answer(game):
    text = game.packed("--packer", "lzma").stderr
    # Every frame still fits, by its line and its short name.
    game.write({"fleet/ship.py": SHIP.replace("shots / self.rounds", "shots")})
    result = trace(game, text)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "does not build to this zip" in result.stderr

    result = py13k("run", game.zip, cwd=game.root)
    assert "does not build to this zip" in result.stderr and "ZeroDivisionError" in result.stderr
    assert "ship.py" not in result.stderr


def test_a_traceback_from_an_older_version_gets_no_answer(game):
    text = game.packed("--packer", "lzma").stderr
    game.write({"main.py": MAIN.replace('print("ready")', "for each in 1, 2: print(each)")})
    game.built("--packer", "lzma")
    result = trace(game, text)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "does not match today's source" in result.stderr


def test_new_comments_move_the_answer_with_the_lines(game):
    text = game.packed().stderr
    game.write({"fleet/ship.py": "    # A comment.\n" * 20 + SHIP[1:]})
    assert_ends_in(trace(game, text).stdout, "fleet/ship.py", "Ship.fire", 30)


def test_run_traces_a_zip_from_elsewhere_only_in_its_project(game, tmp_path_factory):
    game.built("--packer", "lzma")
    copy = tmp_path_factory.mktemp("a") / "b" / "renamed.zip"
    copy.parent.mkdir()
    shutil.copy(game.zip, copy)
    assert PLANTED in py13k("run", copy, cwd=game.root).stderr
    alone = py13k("run", copy, cwd=copy.parent)
    assert alone.returncode == 3 and "ZeroDivisionError" in alone.stderr and "found no project" in alone.stderr


def test_run_explains_a_missing_package_in_a_self_extracting_zip(project):
    game = project({"pyproject.toml": "[tool.py13k]\nexplain_missing = false"}, main="import OpenGL.GL")
    game.built("--packer", "lzma")
    result = py13k("run", game.zip)
    assert "pip install PyOpenGL" in result.stderr and "Traceback" not in result.stderr


def test_a_failure_in_the_self_extractor_is_named(game, tmp_path, monkeypatch):
    game.built("--packer", "lzma")
    (tmp_path / "lzma.py").write_text("import _no_lzma_here")
    with monkeypatch.context() as patch:
        patch.setenv("PYTHONPATH", str(tmp_path))
        text = python(game.zip).stderr
    assert "unpacking itself" in trace(game, text).stderr


@pytest.mark.parametrize("text", [b"", b"it crashed \xff\0", b'  File "/home/a/main.py", line 3, in play\nKeyError: 1'])
def test_what_is_not_a_packed_traceback_is_refused(game, text):
    result = trace(game, text)
    assert (result.exit_code, result.stdout) == (3, "")
    assert result.stderr.startswith("standard input: ")


@pytest.mark.soak
@pytest.mark.parametrize("version", ["3.12", "3.13", "3.14"])
@pytest.mark.parametrize("packer", ["deflate", "lzma", "mix"])
def test_other_pythons_tracebacks(game, version, packer):
    other = other_python(version)
    game.built("--packer", packer)
    output = trace(game, subprocess.run([other, game.zip], capture_output=True).stderr).stdout
    assert_ends_in(output, "fleet/ship.py", "Ship.fire", 10)
    assert output.isascii()
    assert (PLANTED in output) == (packer == "deflate" and version != "3.12")
