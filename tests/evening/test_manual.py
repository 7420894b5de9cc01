"""The pages about evenings say what the product does."""

import re
from pathlib import Path

from assistant.settings.rule_files import load_rules, shipped_rule_sets
from assistant.settings.table_settings import load_preferences
from assistant.understanding.situation import Situation
from assistant.wording import load_reader
from benchmarks.evening import transcript
from tests.party import Party
from tests.phrases import meanings_of

DOCS = Path(__file__).parents[2] / "docs"


def page(name):
    return (DOCS / name).read_text("utf-8")


def block(name, language):
    return re.search(f"```{language}\n(.*?)```", page(name), re.DOTALL)[1]


def test_the_excerpt_comes_from_the_simulated_evening():
    heard = transcript()
    for line in re.sub(r"\n +", " ", block("evenings.md", "text")).splitlines():
        start, _, end = line.partition("... ")
        assert any(said.startswith(start) and said.endswith(end) for said in heard), line


def test_every_command_shown_is_understood():
    grammar = Party(players="Ana,Ben,Cy,Di").session.grammar
    commands = re.findall(
        r'"([Rr]eferee, [^"]+)"',
        "".join(map(page, ("evenings.md", "contests.md", "pacing.md", "voice.md"))),
    )
    assert len(commands) > 20
    for said in (said for said in commands if not meanings_of(said, grammar)):
        heard = load_reader().read(said, grammar, Situation(has_results=True))
        assert heard[0].probability > 0.7, said


def test_the_example_files_load(tmp_path, home):
    file = tmp_path / "example.toml"
    file.write_text(block("rule-files.md", "toml"))
    assert load_rules(file).ship_names == ("galleon", "rum runner")
    (home / "settings.toml").write_text(block("pacing.md", "toml"))
    assert load_preferences().emergency_number == "999"
    assert all(f"| `{name}` |" in page("rule-files.md") for name in shipped_rule_sets())
