"""Seeded evenings, orderly and otherwise, and what must hold at every step of one."""

import random
import re

import pytest

from assistant.app.events import summary_of
from assistant.evening.changes import between_records
from assistant.evening.contests import schedule
from assistant.evening.fold import applied
from assistant.game.record import Record
from assistant.game.shots import Shot
from assistant.journal.reading import read_evening
from assistant.journal.writing import Journal
from assistant.wording import load_wordings
from tests.games import honest_game
from tests.party import Party, what_is_said

TABLES = [
    ("battleshots", "Ana,Ben"),
    ("salvo,minefield", "Ana,Ben"),
    ("fleet-command,beer-sea", "Ana+Cy,Ben+Di+Eve"),
    ("extra-shot,named-hits,no-touching", "Ana,Ben,Cy"),
    ("bonus-shot,minefield,strict-repeats", "Ana+Cy,Ben+Di,Eve+Fay"),
]
PEOPLE = ["Ana", "Ben", "Cy", "Di", "Eve", "Fay", "Gus"]
ABOUT_DRINK = re.compile(r"(?i)glass|drink|drunk|water|refill|beer|pour|alcohol|\bml\b|\bunits")


@pytest.mark.parametrize(("rules", "players"), TABLES)
def test_glasses_add_up_and_are_shared_evenly(rules, players):
    party, rng = Party(rules, players), random.Random(rules)
    for _ in range(2):
        truth = honest_game(party.state.rules, rng)
        party.type("/".join(what_is_said(truth)))
        game = party.game
        assert [(s.square, s.result) for s in game.record.shots] == [
            (s.square, s.result) for s in truth.shots
        ]
        for number, seat in enumerate(game.seats):
            counts = [game.glass_counts()[person] for person in seat.people]
            assert sum(counts) == len(truth.glasses(number ^ game.record.first))
            assert max(counts) - min(counts) <= 1
        assert party.summaries[-1] == summary_of(game)
        assert game.winner == truth.winner ^ game.record.first


@pytest.mark.parametrize(("rules", "players"), TABLES)
def test_undo_then_redo_changes_nothing(rules, players):
    party, rng = Party(rules, players), random.Random(players)
    for said in what_is_said(honest_game(party.state.rules, rng)):
        party.type(said)
        if party.game.record.shots and (rng.random() < 0.2 or party.game.ending):
            before = summary_of(party.game), party.snapshot.calls, party.game.record.turn
            party.type("undo/redo")
            assert (summary_of(party.game), party.snapshot.calls, party.game.record.turn) == before


def anything(party, rng):
    """One line that somebody at a rowdy table might say, sensible or not."""
    wordings = load_wordings()
    if rng.random() < 0.35:
        square = rng.choice(party.state.rules_now.board.squares)
        return f"{square}/{rng.choice(['hit', 'miss', 'miss', 'sunk', 'mine'])}"
    if rng.random() < 0.2:
        return rng.choice(["referee, resume", "undo", "ready", "yes", rng.choice(PEOPLE)])
    if rng.random() < 0.15 and (matches := schedule.playable_matches(party.state)):
        one, other = (party.state.sides[side].people[0] for side in rng.choice(matches).sides)
        return f"referee, {one} beat {other}"
    if rng.random() < 0.1:
        one, other = rng.sample(PEOPLE, 2)
        changes = ["best of one", "play beer sea", "play battleshots", f"{one} subs in for {other}"]
        return f"referee, {rng.choice(changes)}"
    example = rng.choice(rng.choice(list(wordings.examples.values())))
    return re.sub("Ana|Ben|Eve", lambda _: rng.choice(PEOPLE), example)


@pytest.mark.parametrize("seed", range(len(TABLES)))
def test_a_replayed_journal_equals_the_live_evening(seed):
    rng, journal = random.Random(seed), Journal.new()
    party = Party(*TABLES[seed % len(TABLES)], journal=journal, seed=seed)
    asked_for_water = False
    for _ in range(100):
        said = anything(party, rng)
        asked_for_water |= said == "referee, water round"
        if rng.random() < 0.7:
            party.type(said)
        for part in said.split("/") if rng.random() < 0.3 else ():
            party.speak(part, rng.uniform(0.4, 1), revises=rng.random() < 0.2)
        party.wait(rng.choice([0, 0, 4, 20, 700]))
        state = party.state
        assert len(set(state.people)) == len(state.people)
        assert all(game.ending for game in state.games[:-1])
        if game := party.state.last_game:
            owed = {shot.id for seat in (0, 1) for shot in game.record.glasses(seat)}
            heard = [glass for glass in game.glasses if glass.shot_id is not None]
            assert len(heard) == len(owed - game.spilled)
            assert heard == [*game.glasses] or game.ending not in (None, "won")
            reminders = sum(r.during_play and r.game == game.number for r in state.reminders)
            assert reminders <= 1 or asked_for_water
            assert game.ending or schedule.match_of(state, game).playable
        assert party.snapshot.phase != "setup"
    party.session.close()
    saved = read_evening(journal.path)
    assert (saved.state, saved.damaged_lines) == (party.state, 0)


def test_classic_says_nothing_about_drink():
    party, rng = Party("classic", "Ana+Cy,Ben+Di,Eve"), random.Random(1)
    examples = [
        e for kind, said in load_wordings().examples.items() for e in said if kind != "choose_rules"
    ]
    for example in rng.sample(examples, len(examples)):
        party.type(f"{example}/{example[:-2]}/referee, resume")
        party.wait(600)
        assert party.snapshot.water_due_s is None
        assert not any(side.glasses for side in party.snapshot.sides)
    assert [line.text for line in party.lines if ABOUT_DRINK.search(line.text)] == []
    assert not any(summary["glasses"] for summary in party.summaries)


@pytest.mark.parametrize("seed", range(5))
def test_the_changes_between_two_records_lead_from_one_to_the_other(seed):
    rng, state = random.Random(seed), Party().state
    rules = state.rules
    for _ in range(40):
        ids = rng.sample(range(8), rng.randrange(8))
        shots = tuple(Shot(n, rng.randrange(2), rng.choice(["A1", None]), "miss") for n in ids)
        record = Record(rules, rng.randrange(2), shots, rng.choice([None, 0, 1]))
        state = applied(state, between_records(1, state.games[0].record, record), 0.0)
        assert state.games[0].record == record
