import ast
import sys

import pytest

from py13k_compressor.problems import InputError
from py13k_compressor.python.analysis.mangle_safety import Surroundings
from py13k_compressor.python.choices import Choices
from py13k_compressor.python.mangle import Mangler
from py13k_compressor.python.minify import minify
from py13k_compressor.python.program import Program


def minified(source):
    program = Mangler(Program(ast.parse(source), ("a.py",)), Surroundings()).finish(Choices())
    return minify(program.tree, program.origin)


def test_each_statement_still_knows_its_line():
    code = minified("name = 'é★'\n\n@staticmethod\ndef greet(*words):\n    text = name\n\n    return text, words\n")
    pieces = {origin.line: text.decode() for text, origin in code.pieces()}
    assert pieces == {1: "A='é★'\n", 4: "@staticmethod\ndef B(*a):", 5: "b=A;", 7: "return b,a"}


def test_f_strings_never_reuse_their_own_quote():
    text = minified("""print(f"{hud['lives']}")""").text.decode()
    assert text.count('"') == text.count("'") == 2


def test_a_quote_inside_the_braces_is_never_the_one_around_them():
    text = minified("""print(f\'\'\'{'a"b'}\'\'\')""").text.decode()
    assert text.startswith(('print(f"""', "print(f'''"))


@pytest.mark.skipif(sys.version_info < (3, 12), reason="3.11 cannot parse it")
def test_an_f_string_that_needs_3_12_is_refused():
    with pytest.raises(InputError, match=r"a\.py:2: this f-string cannot be written for Python 3\.11"):
        minified("if lines:\n    print(f'{'\\n'.join(lines)}')")


def test_a_program_with_more_names_than_letters_keeps_them_apart():
    names = [f"value{number}" for number in range(800)]
    body = "".join(f"    local_{name} = {name}\n" for name in names)
    source = "".join(f"{name} = {number}\n" for number, name in enumerate(names))
    source += f"def total():\n{body}    return [{', '.join(f'local_{name}' for name in names)}]\nresult.extend(total())"
    result = []
    text = minified(source).text
    exec(text, {"result": result})
    assert result == list(range(800))
    assert b"value" not in text
