"""`history`, `recap` and `forget`, on evenings that were really refereed."""

import io
import json
import re

import pytest

from assistant.app.cli import main
from assistant.journal.folder import list_evenings
from tests.snapshots import played

# On an empty 5x5 board a corner is the least likely square, and its neighbour then a likely one.
LUCKY_CORNER = "A1\nhit\nC3\nmiss\nA2\nhit\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("BATTLESHOTS_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)

    def command(line, typed="", status=0):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        assert main(line.split()) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return command


def play(run, typed=LUCKY_CORNER, options="--players Ana,Ben"):
    run(f"play --text --first Ana {options}", typed)


def whole_game(rules="battleshots"):
    record, _ = played(rules, seed=2)
    return record, "".join(f"{s.square}\n{s.result} {s.ship or ''}\n" for s in record.shots)


def test_history_lists_evenings_oldest_first(run):
    assert "No evenings" in run("history")
    play(run, whole_game()[1], "--players Ana,Ben --best-of 1")
    play(run, options="--players Ana,Zoë --rules classic")
    first, second = run("history").splitlines()
    assert re.fullmatch(r" +1 .* Battleshots: Ana, Ben. 1 game, won by Ben.", first)
    assert re.fullmatch(r" +2 .* Classic Battleship: Ana, Zoë. 1 game, unfinished.", second)
    assert json.loads(run("history --json").splitlines()[1])["sides"] == ["Ana", "Zoë"]


def test_history_says_that_a_bracket_was_won(run):
    reports = "B4\nhit\nreferee, Ana won\nreferee, Cy won\nreferee, Cy beat Ana\n"
    play(run, reports, "--players Ana,Ben,Cy,Di --first Ana")
    assert "bracket won by Cy." in run("history")


def test_history_counts_the_games_that_the_recap_has(run):
    play(run, "B4\nmiss\nreferee, Ben concedes\nready\n")
    assert "1 game, Ana won 1." in run("history")
    assert len(json.loads(run("recap --json"))["games"]) == 1


def test_an_unreadable_evening_hides_no_other_and_can_be_deleted(run):
    play(run)
    list_evenings()[0].with_name("9999.jsonl").write_text('{"format": 99}\n')
    assert "Ana, Ben" in run("history")
    assert json.loads(run("recap --json"))["games"]
    assert "newer" in run("recap 2", status=2)
    run("forget evening 2 --yes")
    assert len(list_evenings()) == 1


def test_the_recap_has_accuracy_and_the_luckiest_shot(run):
    play(run)
    play(run, typed="")  # opened and closed again, which is not the evening that anyone means
    recap = json.loads(run("recap --json"))
    assert recap["accuracy"] == [
        {"side": "Ana", "shots": 2, "hits": 2},
        {"side": "Ben", "shots": 1, "hits": 0},
    ]
    assert (recap["luckiest"]["by"], recap["luckiest"]["square"]) == ("Ana", "A1")
    assert 0.2 < recap["luckiest"]["chance"] < 9 / 25


def test_the_recap_has_the_series_and_the_bracket(run):
    record, typed = whole_game()
    play(run, typed, "--players Ana,Ben,Cy")
    recap = json.loads(run("recap --json"))
    score = {"sides": ["Ana", "Ben"], "wins": [0, 1], "best_of": 1, "games": [1]}
    labels = {"round": "Semi-final", "where": "Semi-final"}
    assert recap["series"] == [score | labels | {"winner": 1, "decision": "played"}]
    assert recap["bracket"][-1][0]["sides"] == ["Ben", "Cy"]
    assert [shot["square"] for shot in recap["games"][0]["shots"]] == [
        s.square for s in record.shots
    ]


def test_a_recap_says_nothing_about_drink(run):
    play(run)
    assert not re.search("glass|drink|drank|alcohol", run("recap --output -"), re.IGNORECASE)


def test_a_recap_replaces_only_a_recap(run, tmp_path):
    play(run)
    for _ in range(2):
        run("recap")
        run("recap --json --output facts.json")
    assert len(list(tmp_path.glob("battleshots-*.html"))) == 1
    thesis = tmp_path / "thesis.html"
    thesis.write_text("Chapter one")
    assert "not a recap" in run("recap --output thesis.html", status=2)
    assert thesis.read_text() == "Chapter one"
    assert "Cannot write" in run("recap --output nowhere/recap.html", status=2)


@pytest.mark.parametrize("line", ["recap", "recap 1", "forget evening 0", "forget evening ../x"])
def test_a_missing_evening_gets_one_line(run, line):
    assert re.fullmatch("battleshots: (No game|There is no evening).*\n", run(line, status=2))


def test_an_evening_is_deleted_only_when_that_is_confirmed(run):
    play(run)
    play(run, options="--players Ana,Cy")
    assert "Kept" in run("forget evening 1", typed="\n")
    assert "--yes" in run("forget evening 1", status=2)
    assert "Ana, Ben" in run("forget evening 1", typed="y\n")
    assert "Ben" not in run("history")
    assert len(list_evenings()) == 1


def test_a_voice_is_deleted_by_its_owners_name(run, tmp_path):
    voices = tmp_path / "home" / "voices"
    voices.mkdir(parents=True)
    for stem, text in {"a": '{"name": "Zo\\u00eb"}', "b": '{"name": "Ben"}', "torn": "{"}.items():
        (voices / f"{stem}.json").write_text(text)
    assert "Zoë, Ben, torn" in run("forget voice ../b", status=2)
    run("forget voice ZOË")
    run("forget voice torn")
    assert [path.name for path in voices.iterdir()] == ["b.json"]


@pytest.mark.parametrize("option", ["--port 70000", "--port x", "--share wifi", "--share 0.0.0.0"])
def test_a_bad_scoreboard_option_is_refused_before_anything_opens(run, option):
    assert option.split()[0] in run(f"play --text {option}", status=2)
