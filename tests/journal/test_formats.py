"""What earlier releases saved opens whole. The fixtures are their own output: never edit one."""

import io
import json
import math
import shutil
from collections import Counter
from pathlib import Path

import pytest

from assistant.app import learnt_voices
from assistant.app.cli import main
from assistant.app.events import summary_of
from assistant.evening.seals import revealed_fleets
from assistant.evening.views import snapshot_of
from assistant.game.rules import Pour
from assistant.journal import voices
from assistant.journal.folder import evenings_folder
from assistant.journal.reading import read_evening

FIXTURES = Path(__file__).parent / "fixtures"


def restored(name):
    evenings_folder().mkdir(exist_ok=True)
    return Path(shutil.copy(FIXTURES / name, evenings_folder()))


def facts(recap):
    """Without the start, which is shown in the local time zone."""
    return json.loads(recap) | {"started": None}


def has_every_key(new, old):
    if isinstance(old, dict):
        return all(key in new and has_every_key(new[key], old[key]) for key in old)
    return not isinstance(old, list) or all(map(has_every_key, new[:1], old[:1]))


def test_journal_1():
    saved = read_evening(FIXTURES / "format-1.jsonl")
    state = saved.state
    assert (saved.damage.lines, saved.started.year) == ((), 2026)
    assert [side.name for side in state.sides] == ["Ana+Cy", "Ben+Zoë", "Eve", "Fay"]
    assert [(game.ending, game.winner) for game in state.games] == [("won", 0), (None, None)]
    assert summary_of(state.games[0])["glasses"] == {"Ana": 0, "Cy": 0, "Ben": 5, "Di": 4}
    assert [(shot.square, shot.result) for shot in state.games[1].record.shots] == [("D4", "hit")]
    assert (state.on_water, state.switches, len(state.reports)) == ({"Cy"}, {"paused"}, 1)


@pytest.mark.parametrize("name", ["format-1-bracket.jsonl", "format-2.jsonl"])
def test_a_bracket_with_corrections_a_substitute_and_a_change_of_rules(name):
    saved = read_evening(FIXTURES / name)
    state = saved.state
    assert saved.damage.lines == ()
    assert [side.name for side in state.sides] == ["Ana+Cy", "Gus+Zoë", "Eve", "Fay"]
    assert [(game.winner, len(game.record.shots)) for game in state.games] == [(0, 17), (None, 3)]
    assert state.games[0].record.shots[3].square == "B2"
    assert state.games[0].glass_counts() == {"Ana": 1, "Cy": 1, "Ben": 2, "Gus": 4, "Zoë": 3}
    assert (state.rules.title, state.best_of) == ("Salvo + Minefield", 3)
    assert state.fillings[-1].pour == Pour(25, 12)
    assert (state.on_water, state.switches, len(state.reports)) == ({"Cy"}, {"quiet"}, 1)


def test_journal_3_with_a_bracket_that_gave_way_to_a_queue():
    saved = read_evening(FIXTURES / "format-3.jsonl")
    state, shown = saved.state, snapshot_of(saved.state)
    assert saved.damage.lines == ()
    assert [place.name for place in shown.queue] == ["Ben", "Zoë", "Eve", "Cy", "Ana"]
    assert [(win.where, win.winner.name) for win in shown.table.wins] == [
        ("Bracket, semi-final", "Ben"),
        ("Bracket, semi-final", "Cy"),
        ("Winner stays on, match 1", "Ben"),
    ]
    assert (state.reports[0].score, state.closed[0].final_best_of) == ((2, 1), 3)
    assert Counter(g.person for g in state.glasses) == {"Ana": 18, "Ben": 10, "Cy": 1, "Zoë": 1}
    assert (state.hinted, state.emergency_number, shown.champion) == ({"Zoë"}, "113", "Ben")


def test_journal_3_with_fleets_that_were_sealed_discarded_and_read_out():
    saved = read_evening(FIXTURES / "format-3-sealed.jsonl")
    (game,) = saved.state.games
    assert (saved.damage.lines, game.winner, game.upheld) == ((), 0, True)
    anas, bens = revealed_fleets(saved.state, game)
    assert (anas.ships[2], anas.differences) == (("patrol boat", ("D5", "E5")), ("E5",))
    assert (bens.ships[2], bens.differences) == (("patrol boat", ("C1", "C2")), ())


def test_journal_3_with_a_stand_in_and_glasses_that_were_not_heard():
    saved = read_evening(FIXTURES / "format-3-glasses.jsonl")
    assert saved.damage.lines == ()
    assert saved.state.games[0].glass_counts() == {"Ana": 0, "Cy": 0, "Ben": 1, "Di": 8}
    assert saved.state.reports[0].at_s == 600


def test_journal_3_with_a_shot_that_was_undone_and_an_extra_glass():
    saved = read_evening(FIXTURES / "format-3-undo.jsonl")
    game = saved.state.with_extra_glasses(saved.state.games[0])
    assert (saved.damage.lines, [shot.square for shot in game.record.shots]) == ((), ["B4", "D2"])
    assert (game.glass_counts(), saved.state.on_water) == ({"Ana": 2, "Ben": 0}, set())
    assert [call.square for call in saved.state.calls] == ["A1"]


def test_a_solo_game_of_journal_1_goes_on_against_the_fleet_that_was_sealed(monkeypatch, capsys):
    path = restored("format-1-solo.jsonl")
    monkeypatch.setattr("sys.stdin", io.StringIO("A2\nmiss\n"))
    assert main(["solo", "--text", "--resume"]) == 0
    seal = "97e4bde7b701e2c2149c243c9e7f3ed3a16f01394c604e2f54f9886fd4bd28d0"
    assert seal in capsys.readouterr().out
    saved = read_evening(path)
    assert (saved.damage.lines, len(saved.state.games[0].record.shots)) == ((), 8)


def test_recap_1_is_still_what_its_evening_gives_and_is_known_as_a_recap(tmp_path):
    restored("format-1-bracket.jsonl")
    page, data = (shutil.copy(FIXTURES / f"recap-1.{end}", tmp_path) for end in ("html", "json"))
    assert main(["recap", "--output", page]) == main(["recap", "--json", "--output", data]) == 0
    old, new = facts((FIXTURES / "recap-1.json").read_bytes()), facts(Path(data).read_bytes())
    assert has_every_key(new, old)
    assert all(new[key] == old[key] for key in ("format", "title", "champion"))
    assert all(a.items() <= b.items() for a, b in zip(old["games"], new["games"], strict=True))
    # That release left out the match that was reported, and the player who was relieved.
    assert [each["sides"] for each in new["series"]] == [
        ["Ana+Cy", "Ben+Zoë, then Gus+Zoë"],
        ["Eve", "Fay"],
        old["series"][1]["sides"],
    ]


def test_learnt_voices_1(home, monkeypatch):
    saved = json.loads((FIXTURES / "voice-1.json").read_bytes())
    (home / "voices").mkdir()
    shutil.copy(FIXTURES / "voice-1.json", home / "voices")
    monkeypatch.setattr("time.time", lambda: saved["at"] + 60)
    loaded = voices.load_voices(saved["ear"], len(saved["prints"][0]))
    assert loaded == {"Zoë": tuple(map(tuple, saved["prints"]))}
    converted = learnt_voices.recall()["Zoë"]
    assert [math.hypot(*each) for each in converted] == pytest.approx([1])
    assert voices.delete_voice("zoë") == "Zoë"
