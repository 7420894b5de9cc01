"""What the tracker makes of doubtful, lost and stray speech."""

import random

import numpy as np
import pytest

from assistant.app import learnt_voices
from tests.games import answer_to, honest_game
from tests.table import Table

ANA, BEN, GUEST = (1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)


@pytest.fixture
def table():
    return Table()


def play(table, *shots):
    """Each shot is a call and an answer, or None where that was lost. Ana fires first."""
    for at, (call, answer) in enumerate(shots):
        caller, defender = (BEN, ANA) if at % 2 else (ANA, BEN)
        table.speak(call, 4.0, caller) if call else table.wait(4.6)
        said = table.speak(answer, 1.2, defender) if answer else table.wait(1.8)
    return said


def test_a_sinking_mends_a_square_misheard_earlier(table):
    doubtful = {"D1": 0.9, "B1": 0.1}
    said = play(
        table,
        *((doubtful, "hit"), ("E5", "miss"), ("B2", "hit"), ("E4", "miss")),
        ("B3", "you sank my destroyer"),
    )
    assert table.shots[0] == "Ana B1 hit"
    assert said.endswith("Correction: Ana's D1 was B1.")


@pytest.mark.parametrize("doubt", [0.03, 0.003, 0.0003, 0.00003])
def test_battleship_for_any_ship_mends_no_more_than_a_bare_sunk(doubt):
    rest = ("E5", "miss"), ("B2", "hit"), ("E4", "miss"), ("B3", "hit"), ("A5", "miss")
    tables = {line: Table() for line in ("you sank my battleship", "sunk")}
    for line, table in tables.items():
        play(table, ({"D1": 1 - doubt, "B1": doubt}, "hit"), *rest, ("B4", line))
    assert len({table.shots[0] for table in tables.values()}) == 1


def test_aim_breaks_a_tie_but_never_overrules_clear_speech():
    for heard, square in (({"D2": 0.55, "B2": 0.45}, "B2"), ({"D2": 0.99, "B2": 0.01}, "D2")):
        table = Table()
        play(table, ("B1", "hit"), ("E5", "miss"), (heard, "miss"))
        assert table.shots[-1] == f"Ana {square} miss"


@pytest.mark.parametrize(
    ("chance", "said"),
    [
        (0.999, "You called B4 already, a miss. Call again."),
        (0.8, "If that was B4, you called it already."),
        (0.2, ""),
    ],
)
def test_a_repeat_warning_is_as_sure_as_the_hearing(table, chance, said):
    play(table, ("B4", "miss"), ("E5", "miss"))
    assert table.speak({"B4": chance, "D4": 1 - chance}, 4, ANA) == said


def test_a_defenders_slip_is_recorded_as_said(table):
    play(table, ("A1", "hit"), ("E5", "miss"), ("A2", "miss"), ("E4", "miss"), ("B1", "miss"))
    assert table.shots[::2] == ["Ana A1 hit", "Ana A2 miss", "Ana B1 miss"]


def test_a_lost_answer_does_not_hand_later_shots_to_the_wrong_side(table):
    said = play(table, ("A1", "miss"), ("E5", "miss"), ("C3", None), ("E4", "miss"))
    assert table.shots[2:] == ["Ana C3 ?", "Ben E4 miss"]
    assert said.endswith("Was Ana's C3 a hit?")
    table.speak("yes", 3, BEN)
    assert table.shots[2:] == ["Ana C3 hit", "Ben E4 miss"]


def test_a_lost_answer_is_worked_out_from_the_sinking(table):
    rest = ("E4", "miss"), ("C3", "you sank my destroyer")
    play(table, ("C1", "hit"), ("E5", "miss"), ("C2", None), *rest)
    assert table.shots[2] == "Ana C2 hit"


def test_a_lost_call_is_worked_out_from_the_sinking(table):
    rest = ("E4", "miss"), ("C3", "you sank my destroyer")
    play(table, ("C1", "hit"), ("E5", "miss"), (None, "hit"), *rest)
    assert table.shots[2] == "Ana C2 hit"


def test_voices_restore_the_turns_after_a_whole_shot_is_lost(table):
    start = ("A1", "miss"), ("E5", "miss"), ("A3", "miss"), ("E3", "miss")
    play(table, *start, (None, None), ("E1", "miss"), ("C3", "miss"))
    assert table.shots[4:] == ["Ben E1 miss", "Ana C3 miss"]


def test_a_soundcheck_tells_who_really_opened(monkeypatch):
    monkeypatch.setattr(learnt_voices, "recall", lambda: {"Ana": (ANA,) * 4, "Ben": (BEN,) * 4})
    table = Table()
    for square, caller, defender in (("A1", BEN, ANA), ("E5", ANA, BEN), ("C3", BEN, ANA)):
        table.speak(square, 5, caller)
        table.speak("miss", 1, defender)
    assert table.shots == ["Ben A1 miss", "Ana E5 miss", "Ben C3 miss"]


def test_a_spectators_advice_is_no_shot_and_draws_no_warning(table):
    play(table, ("A1", "miss"), ("E5", "miss"), ("A3", "miss"), ("E3", "miss"))
    table.speak("C3", 3, ANA)
    table.speak("try A1", 1, GUEST)
    table.speak("miss", 1, BEN)
    assert (table.shots[-1], table.said("repeat")) == ("Ana C3 miss", [])


def test_the_defenders_echo_sharpens_a_doubtful_call(table):
    table.speak({"D4": 0.6, "B4": 0.4}, 3, ANA)
    table.speak("B4", 1, BEN)
    table.speak("miss", 0.7, BEN)
    assert table.shots == ["Ana B4 miss"]


def test_an_answer_said_twice_is_one_shot(table):
    play(table, ("A1", "miss"))
    assert table.speak("miss", 0.5, BEN) == ""
    assert table.shots == ["Ana A1 miss"]


def test_a_close_call_is_asked_about_and_one_word_settles_it(table):
    assert play(table, ({"B4": 0.52, "D4": 0.48}, "miss")).endswith("Bravo or delta?")
    table.speak("delta", 3, ANA)
    assert table.shots == ["Ana D4 miss"]


def test_a_revised_utterance_replaces_the_early_one(table):
    play(table, ("A1", "hit"))
    table.speak({}, 0, BEN, revises=True)  # "hit ... me up"
    assert (table.shots, table.snapshot.calls) == ([], ("A1",))


@pytest.mark.parametrize("break_s", [30, 300, 3000])
def test_play_resumes_after_a_break_of_any_length(table, break_s):
    play(table, ("A1", "miss"), ("E5", "miss"))
    assert "A1" in table.speak("A1", break_s, ANA)
    table.speak({"C3": 0.95}, break_s, ANA)
    assert table.speak({"hit": 0.95}, 1.5, BEN) == "C3, hit. Ben next."


@pytest.mark.parametrize(("still_s", "shots"), [(5, ["Ana C3 hit"]), (900, [])])
def test_a_doubtful_shot_counts_only_while_play_is_going_on(table, still_s, shots):
    table.speak("C3", still_s, ANA)
    table.speak({"hit": 0.3}, 1.5, BEN)
    assert table.shots == shots


def test_a_clear_first_shot_is_read_back_however_late_it_comes(table):
    table.speak({"C3": 0.95}, 1800, ANA)
    assert table.speak({"hit": 0.9}, 1.5, BEN) == "C3, hit. Ben next."


def test_a_slow_answer_still_counts(table):
    table.speak("C3", 3, ANA)
    assert table.speak("hit", 25, BEN) == "C3, hit. Ben next."


def test_two_clear_words_far_apart_in_talk_make_no_shot(table):
    table.speak({"C3": 0.97}, 200, GUEST)
    table.speak({"hit": 0.97}, 400, GUEST)
    table.speak({}, 10, GUEST)
    assert table.shots == []


def test_faint_resemblances_in_talk_make_no_shot(table):
    rng = random.Random(0)
    for _ in range(150):
        table.speak({rng.choice(["hit", "miss", "B1", "A2"]): 0.02}, rng.uniform(1, 4), GUEST)
    assert table.shots == table.lines == []


@pytest.mark.parametrize("voices", ["two", "alike", "none"])
@pytest.mark.parametrize("seed", range(3))
def test_whole_games_survive_doubtful_squares_and_a_lost_call(table, voices, seed):
    rng, noise = random.Random(seed), np.random.default_rng(seed)
    people = noise.normal(size=(2, 48))

    def voice(side):
        vector = people[side if voices == "two" else 0] + noise.normal(size=48)
        return None if voices == "none" else tuple(vector / np.linalg.norm(vector))

    truth = honest_game(table.rules, rng)
    for shot in truth.shots:
        rival = rng.choice([c for c in "ABCDE" if c != shot.square[0]]) + shot.square[1]
        heard = {shot.square: 0.97, rival: 0.03}
        table.wait(5) if shot.id == 6 else table.speak(heard, rng.uniform(2, 7), voice(shot.side))
        table.speak(answer_to(shot), rng.uniform(0.7, 2), voice(1 - shot.side))
    kept = table.record.shots
    assert [(s.side, s.result) for s in kept] == [(s.side, s.result) for s in truth.shots]
    assert sum(a.square != b.square for a, b in zip(kept, truth.shots, strict=True)) <= 1
