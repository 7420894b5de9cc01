import pytest

from assistant.api import BattleshotsError, Table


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
    assert Table("Ana,Ben", rules=file).say("J10 miss")[0]["text"] == "J10, miss. Ben."


@pytest.mark.parametrize(
    "arguments",
    [{"players": "Ana"}, {"first": "Cy"}, {"rules": "chess"}, {"rules": "fleet-command"}],
)
def test_a_bad_argument_is_named(arguments):
    with pytest.raises(BattleshotsError):
        Table(**{"players": "Ana,Ben"} | arguments)
