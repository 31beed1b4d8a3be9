"""The manual's links and its account of the command line."""

import re

import click
import pytest

from py13k_builder.cli.main import COMMANDS, main
from py13k_builder.project.settings import EXAMPLES
from tests.harness.project import CHECKOUT

PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").rglob("*.md"))]
CODE = "py13k", "builder", "compressor", "benchmarks", "scripts", "game", "examples"


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.MULTILINE | re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, CHECKOUT / "CHANGELOG.md"], ids=lambda page: page.stem)
def test_every_link_and_every_file_of_ours_that_is_named_exists(page):
    for link in re.findall(r"\]\((?!https:)([^)\s]+)\)", re.sub(r"`[^`]*`", "", prose(page))):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link
    for path in re.findall(r"`((?:tests|builder|compressor|scripts|benchmarks)/[\w/.]+)`", prose(page)):
        assert (CHECKOUT / path).exists(), path


def test_the_readme_leads_to_every_page():
    assert [page for page in PAGES[1:] if f"({page.relative_to(CHECKOUT).as_posix()}" not in prose(PAGES[0])] == []


def test_every_page_that_the_code_names_exists():
    files = (path for top in CODE for path in (CHECKOUT / top).rglob("*.py"))
    named = {name for path in files for name in re.findall(r"\bdocs/[\w/-]+\.md", path.read_text(encoding="utf-8"))}
    assert named and [name for name in named if not (CHECKOUT / name).exists()] == []


def test_the_settings_page_has_every_setting():
    page = (CHECKOUT / "docs" / "reference" / "settings.md").read_text(encoding="utf-8")
    assert [key for key in EXAMPLES if f"`{key}`" not in page] == []


@pytest.mark.parametrize("name", COMMANDS)
def test_the_usage_of_each_command_has_all_its_flags_and_no_others(name):
    command = main.get_command(None, name)
    page = (CHECKOUT / "docs" / "reference" / "commands.md").read_text(encoding="utf-8")
    for words, each in ((f"{name} {word}", each) for word, each in getattr(command, "commands", {"": command}).items()):
        usage = re.search(rf"^py13k {words.strip()} .*", page, re.MULTILINE)[0]
        options = [option for option in each.params if isinstance(option, click.Option)]
        assert set(re.findall(r"(?<![\w-])--?[a-z][\w-]*", usage)) == {min(option.opts, key=len) for option in options}
