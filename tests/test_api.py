import json
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from assistant.api import BattleshotsError, Table
from assistant.app.cli import main
from tests.surface import surface


def test_every_option_and_json_key_of_the_first_release_is_still_there(capsys):
    def run(arguments):
        with suppress(SystemExit):  # as --help ends
            main(arguments.split())
        return capsys.readouterr().out

    promised = json.loads(Path(__file__).with_name("surface-1.0.json").read_text("utf-8"))
    assert set(promised) - surface([sys.executable, "-m", "assistant"], run) == set()


def test_a_table_keeps_no_journal(home):
    table = Table("Ana,Ben")
    table.say("B4 hit")
    assert table.close()[-1]["glasses"] == {"Ana": 0, "Ben": 1}
    assert list(home.iterdir()) == []


def test_the_clock_moves_on_when_told():
    table = Table("Ana,Ben", first="Ben")
    table.say("B4")
    [question] = table.say("", at_s=30)
    assert (question["kind"], question["at"]) == ("question", 30)


def test_rules_can_come_from_a_path(tmp_path):
    file = tmp_path / "small.toml"
    file.write_text('based_on = "classic"\n')
    assert Table("Ana,Ben", rules=file).say("J10 miss")[0]["text"] == "J10, miss. Ben next."


@pytest.mark.parametrize(
    "arguments",
    [{"players": "Ana"}, {"first": "Cy"}, {"rules": "chess"}, {"rules": "fleet-command"}],
)
def test_a_bad_argument_is_named(arguments):
    with pytest.raises(BattleshotsError):
        Table(**{"players": "Ana,Ben"} | arguments)


@pytest.mark.parametrize(
    ("rules", "said", "about"),
    [
        ("battleshots", "F7", "square"),
        ("battleshots", "B4/", "result"),
        ("classic", "A1 hit/A1 miss/A2 hit/A2 miss/A3/sunk", "ship"),
    ],
)
def test_a_question_says_which_part_of_a_shot_it_wants(rules, said, about):
    table = Table("Ana,Ben", rules=rules)
    events = [e for text in said.split("/") for e in table.say(text, at_s=None if text else 30)]
    assert [event.get("about") for event in events if event["kind"] == "question"] == [about]


def test_a_table_keeps_nothing(home):
    table = Table("Ana,Ben")
    for text in ("referee, talk less", "referee, quieter", "B4", "hit", "referee, goodnight"):
        table.say(text)
    table.close()
    assert not list(home.iterdir())


def test_a_script_is_asked_about_a_dispute_before_it_replies_with_a_square():
    table = Table("Ana,Ben", first="Ana")
    table.say("referee, seal Ben's fleet")
    table.say("battleship A1 to D1, destroyer A3 to A5, patrol boat D4 to E4")
    table.say("B4", at_s=5)
    table.say("hit", at_s=10)
    assert table.say("D4", at_s=15)[0]["about"] == "square"
    assert [shot["square"] for shot in table.close()[-1]["shots"]] == ["D4"]
