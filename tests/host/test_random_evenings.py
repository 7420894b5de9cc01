"""Seeded random evenings, at a table and solo."""

import random
import time

import pytest

from assistant.journal.reading import read_evening
from assistant.journal.writing import Journal
from tests.evenings import COMMANDS, CORRECTIONS, QUERIES, SLIPS, SOLO_RULES, TABLES, Talker
from tests.party import Party, solo_party
from tests.phrases import meanings_of

LINES = 70
QUESTION = "referee, what's the score"  # unlike talk, it says nothing about a waiting call
SALVO_SEEDS = range(8, 36, len(TABLES))


def party_for(seed, journal=None):
    if seed % 4 == 3:
        return solo_party(SOLO_RULES[seed // 4 % len(SOLO_RULES)], seed, journal)
    return Party(*TABLES[seed % len(TABLES)], journal=journal, seed=seed)


def standing(party):
    """Ids aside: those of shots that were struck are used again after a resume."""
    games = [
        (game.names, game.ending, game.winner, game.record.turn, game.glass_counts())
        for game in party.state.games
    ]
    shots = [
        (game.number, shot.side, shot.square, shot.result, shot.ship, shot.wasted)
        for game in party.state.games
        for shot in game.record.shots
    ]
    return games, shots, party.state.sides, party.snapshot.calls


@pytest.mark.parametrize("seed", [*range(8), *SALVO_SEEDS])
def test_stopping_and_resuming_anywhere_changes_nothing(seed, monkeypatch):
    # No words are saved, so after a resume the reader has no sentence before to go by.
    monkeypatch.setattr("assistant.host.recent.RecentUtterances.sentence_before", lambda *_: "")
    talker = Talker(seed, (CORRECTIONS, CORRECTIONS, QUERIES, COMMANDS, SLIPS))
    stops = random.Random(seed)
    steady, stopped = party_for(seed), party_for(seed, Journal.new())
    said = []
    for _ in range(LINES):
        said.append(talker.line(steady.snapshot))
        steady.type(said[-1])
        stopped.type(said[-1])
        if stops.random() < 0.25:
            stopped = stopped.resumed()
            said.append("(resume)")
        assert standing(stopped) == standing(steady), said


@pytest.mark.parametrize(
    ("rules", "before", "after"),
    [
        ("salvo", "A1, B2, C3/two hits/B2", "C3"),
        ("salvo", "A1 or A2", "B2/C3/D4/all miss"),
        ("battleshots", "B4/miss/hit", "C2/D1/miss"),
        ("battleshots", "B4/miss/hit/C2", "miss"),
        ("named-hits", "A1/miss/B1/miss/A1/you hit my destroyer", "A1 should be C3"),
        ("battleshots", "A1/hit/E5/miss/A2/you sank my destroyer", "A1 should be A3/undo/redo"),
        ("battleshots", "B4/miss/C2/referee, we concede", "Ben"),
        ("battleshots", "B4/miss/C2/hit/D3/miss/undo the last two shots", "redo/undo"),
    ],
)
def test_a_resume_takes_up_what_was_half_said(rules, before, after):
    steady, stopped = Party(rules), Party(rules, journal=Journal.new())
    steady.type(f"{before}/{after}")
    stopped.type(before)
    stopped = stopped.resumed()
    was = standing(stopped)
    stopped.type(after)
    assert was != standing(stopped) == standing(steady)


def test_a_call_made_after_a_win_goes_with_the_win():
    party = Party()
    party.win("Ana")
    last = party.game.record.shots[-1]
    party.type(f"B3/undo/{last.square}/you sank my {last.ship}")
    assert party.game.winner == 0 and not party.state.calls


def test_an_open_question_is_asked_again_unless_it_has_lapsed(monkeypatch):
    party = Party("salvo", journal=Journal.new())
    question = party.type("A1, B2, C3/one hit")
    party = party.resumed()
    assert question.endswith("?") and party.welcome.endswith(question)
    later = time.time() + 600
    monkeypatch.setattr("time.time", lambda: later)
    assert question not in party.resumed().welcome


@pytest.mark.parametrize("seed", range(4))
def test_a_revised_command_or_correction_leaves_no_trace(seed):
    talker = Talker(seed, (CORRECTIONS, COMMANDS))
    plain, revised = party_for(seed), party_for(seed, Journal.new())
    for _ in range(LINES // 2):
        line, misheard = talker.line(plain.snapshot), talker.aside(plain.snapshot)
        if not meanings_of(line, plain.session.grammar):
            continue
        plain.speak(QUESTION)
        plain.speak(line, revises=True)
        revised.speak(misheard if misheard != line else QUESTION)
        revised.speak(line, revises=True)
        assert standing(revised) == standing(plain), (misheard, line)
    assert read_evening(revised.session.journal.path).state == revised.state


@pytest.mark.parametrize("seed", range(4))
def test_undo_leads_back_to_the_start_and_redo_to_the_end(seed):
    talker, party = Talker(seed), party_for(seed)
    start = standing(party)
    for _ in range(LINES):
        party.type(talker.line(party.snapshot))
    party.type("referee, resume")
    end, steps = standing(party), 0
    while not party.type("undo").startswith("Nothing to undo."):
        steps += 1
        assert steps <= 2 * LINES
    assert standing(party)[1:] == start[1:]
    party.type("/".join(["redo"] * steps))
    assert standing(party) == end
