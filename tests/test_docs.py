"""The manual's examples are run, and its generated page and links are kept true."""

import doctest
import re
from pathlib import Path

import pytest

from assistant.api import Table
from assistant.wording import load_wordings
from docs import make_phrases

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]


def test_the_readmes_sample_game_plays_as_shown():
    shown = re.search(r"```text\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL)[1]
    script = [tuple(map(str.strip, line.split(":", 1))) for line in shown.splitlines()]
    table = Table("Ana,Ben", first="Ana")
    played = [("Referee", event["text"]) for event in table.opening]
    for speaker, text in script:
        if speaker != "Referee":
            played += [(speaker, text), *(("Referee", event["text"]) for event in table.say(text))]
    assert played == script


def test_the_api_example_runs():
    outcome = doctest.testfile(str(ROOT / "docs/api.md"), module_relative=False, encoding="utf-8")
    assert outcome.attempted and not outcome.failed


def test_the_page_of_phrases_is_current_and_whole():
    page = make_phrases.page()
    assert make_phrases.PAGE.read_text("utf-8") == page, "Run: python docs/make_phrases.py"
    examples = [example for group in load_wordings().examples.values() for example in group]
    assert [example for example in examples if f'"{example}"' not in page] == []


def test_the_path_of_an_utterance_names_real_files_once_each():
    page = (ROOT / "docs/internals/architecture.md").read_text("utf-8")
    files = re.findall(r"^\| `([\w/]+\.py)` \|", page, re.MULTILINE)
    assert len(set(files)) == len(files) > 10
    assert [file for file in files if not (ROOT / "assistant" / file).exists()] == []


def test_the_example_of_a_command_is_the_real_one():
    page = (ROOT / "docs/internals/extending.md").read_text("utf-8")
    section = page[page.index("## A command") : page.index("## A variant")]
    shown = re.findall(r"`((?:grammars|assistant)/[\w/.]+)`.*?```\w+\n(.*?)```", section, re.DOTALL)
    assert len(shown) == 3
    assert [file for file, code in shown if code not in (ROOT / file).read_text("utf-8")] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
