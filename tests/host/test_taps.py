"""A tap is applied once, to what the page was showing, or refused with the reason."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from assistant.game.record import Record
from assistant.game.shots import Shot
from assistant.journal.reading import read_evening
from assistant.journal.writing import Journal
from assistant.language.meanings.game import EditShot
from assistant.web.taps import KINDS, TapError
from assistant.web.views import scoreboard_json
from tests.party import Party, solo_party
from tests.tapping import deliver, fire, shots_of, stamped, tap


@pytest.fixture
def party():
    return Party()


def test_two_phones_answer_one_call(party):
    party.type("B4")
    one, other = stamped(party, "miss"), stamped(party, "miss")
    assert deliver(party, one).refusal == ""
    late, twice = deliver(party, other), deliver(party, one)
    assert (late.refusal, late.correction) == (
        "That tap came late: Ana's B4 is on the record, a miss.",
        None,
    )
    assert twice.duplicate and "came late" in twice.refusal
    party.type("C2/hit")
    assert shots_of(party) == ["Ana B4 miss", "Ben C2 hit"]


def test_an_answer_that_disagrees_is_offered_as_a_correction(party):
    party.type("B4")
    hit, miss = stamped(party, "hit"), stamped(party, "miss")
    deliver(party, hit)
    party.type("C2")
    assert deliver(party, miss).correction == EditShot(party.game.record.shots[0].id, None, "miss")
    assert (shots_of(party), party.snapshot.calls) == (["Ana B4 hit"], ("C2",))


@pytest.mark.parametrize(
    ("meanwhile", "reason"),
    [
        ("B4", "Ana has called B4"),
        ("B4/miss", "the turn has passed to Ben"),
        ("B4/miss/C2/miss", "play has moved on"),
        ("referee, pause", "paused"),
        ("referee, Ben concedes", "the game is over"),
        ("referee, Ben concedes/ready", "another game"),
    ],
)
def test_a_call_that_was_held_up_is_refused(party, meanwhile, reason):
    held_up = stamped(party, "square", square="E5")
    party.type(meanwhile)
    before = party.state
    assert reason in deliver(party, held_up).refusal
    assert party.state == before


def test_a_call_can_be_changed_by_a_page_that_has_seen_it(party):
    tap(party, "square", square="B4")
    fire(party, "D4 miss")
    assert shots_of(party) == ["Ana D4 miss"]


def test_a_repeat_is_told_aloud_and_may_be_corrected(party):
    fire(party, "B4 hit, C2 miss")
    verdict = deliver(party, stamped(party, "square", square="B4"))
    assert verdict.refusal == party.lines[-1].text == "Already fired at B4, a hit."
    assert (party.lines[-1].kind, party.lines[-1].aloud) == ("repeat", True)
    assert (verdict.correction, party.snapshot.calls) == (
        EditShot(party.game.record.shots[0].id),
        (),
    )


def test_a_repeat_costs_the_turn_only_if_it_is_confirmed():
    party = Party("strict-repeats")
    fire(party, "B4 hit, C2 miss")
    deliver(party, stamped(party, "square", square="B4"))
    assert party.snapshot.turn.side == 0
    tap(party, "square", square="B4", again=True)
    assert party.snapshot.turn.side == 1


def test_taps_of_the_first_release_count_once_too(party):
    taps = [{"kind": "square", "square": "B4"}, {"kind": "miss"}, {"kind": "miss"}]
    refusals = [deliver(party, {"game": 1, **each}).refusal for each in taps]
    assert refusals == ["", "", "That tap came late: no call is waiting for an answer."]
    assert shots_of(party) == ["Ana B4 miss"]


def test_a_tapped_answer_settles_a_call_that_was_barely_heard(party):
    party.mumble({"B4": 0.5, "D4": 0.45})
    tap(party, "hit")
    assert (shots_of(party), party.said("question")) == (["Ana B4 hit"], [])


def test_an_answer_both_tapped_and_spoken_is_one_shot(party):
    party.speak("B4")
    tap(party, "miss")
    for said in ("miss", "C2", "hit"):
        party.speak(said)
    assert shots_of(party) == ["Ana B4 miss", "Ben C2 hit"]


@pytest.mark.parametrize("heard_anew", ["pass the crisps", "miss"])
def test_speech_that_is_heard_anew_takes_no_tap_back(party, heard_anew):
    party.speak("B4")
    party.speak("pass the")
    tap(party, "miss")
    party.now_s -= 1  # it began before the tap
    party.speak(heard_anew, revises=True)
    assert shots_of(party) == ["Ana B4 miss"]


def test_a_salvo_is_answered_in_any_order():
    party = Party("salvo")
    for square in ("A1", "B2", "C3"):
        tap(party, "square", square=square)
    tap(party, "hit", call="C3")
    assert (shots_of(party), party.snapshot.calls) == (["Ana C3 hit"], ("A1", "B2"))


@pytest.mark.parametrize(("named", "calls"), [("C3", "A1 B2 E5"), ("A1", "B2 C3 E5")])
def test_a_square_changes_a_call_of_a_full_salvo(named, calls):
    party = Party("salvo")
    party.type("A1, B2, C3")
    tap(party, "square", square="E5", call=named)
    assert sorted(party.snapshot.calls) == calls.split()


CONFIRMED = [
    ("concede", {"person": "Ben"}),
    ("new_game", {}),
    ("went_first", {}),
    ("spilled", {"person": "Ben"}),
]


@pytest.mark.parametrize(("kind", "fields"), CONFIRMED)
def test_a_shot_does_not_make_a_confirmation_late(party, kind, fields):
    fire(party, "B4 hit, C2 miss")
    confirmed = stamped(party, kind, **fields)
    party.type("B3/hit")
    assert deliver(party, confirmed).refusal == ""


def test_the_end_of_the_game_makes_a_confirmation_late(party):
    confirmed = stamped(party, "concede", person="Ana")
    party.type("B4/hit/referee, Ben concedes")
    assert "the game is over" in deliver(party, confirmed).refusal
    assert [game.winner for game in party.state.games] == [0]


@pytest.mark.parametrize(("kind", "fields"), [("mend", {"result": "miss"}), ("erase", {})])
def test_a_correction_is_not_reverted_by_a_page_that_had_not_seen_it(party, kind, fields):
    fire(party, "B4 hit, C2 miss")
    number = party.game.record.shots[0].id
    stale = stamped(party, kind, number=number, **fields)
    tap(party, "mend", number=number, square="D4")
    verdict = deliver(party, stale)
    assert verdict.refusal.endswith("it is now Ana's D4, a hit.")
    assert (verdict.correction, shots_of(party)[0]) == (EditShot(number), "Ana D4 hit")


@pytest.mark.parametrize(("kind", "fields"), [("undo", {}), *CONFIRMED])
def test_two_phones_with_the_same_idea_act_once(party, kind, fields):
    fire(party, "B4 hit, C2 miss")
    one, other = stamped(party, kind, **fields), stamped(party, kind, **fields)
    deliver(party, one)
    once = party.state
    assert deliver(party, other).refusal.startswith("That tap")
    assert party.state == once


def test_every_kind_of_correction(party):
    fire(party, "B4 hit, A1 miss, E5 miss")
    first, second, third = (shot.id for shot in party.game.record.shots)
    tap(party, "insert", by=1, square="C2", result="miss", before=second, swap_later=True)
    assert shots_of(party) == ["Ana B4 hit", "Ben C2 miss", "Ana A1 miss", "Ben E5 miss"]
    tap(party, "mend", number=third, by=0)
    tap(party, "erase", number=first)
    assert shots_of(party) == ["Ben C2 miss", "Ana A1 miss", "Ana E5 miss"]
    assert party.game.glass_counts() == {"Ana": 0, "Ben": 0}
    onto_another = stamped(party, "mend", number=third, square="A1")
    assert deliver(party, onto_another).refusal == "Already fired at A1, a miss."


def test_a_pause_is_a_good_time_to_correct(party):
    fire(party, "B4 hit, C2 miss")
    tap(party, "pause")
    tap(party, "undo")
    tap(party, "mend", number=party.game.record.shots[0].id, result="miss")
    assert (shots_of(party), party.snapshot.phase) == (["Ana B4 miss"], "paused")


def test_a_shot_added_to_a_conceded_game_opens_no_other(party):
    party.type("B4/hit/referee, Ben concedes")
    added = stamped(party, "insert", by=1, square="C2", result="miss")
    assert "not played out" in deliver(party, added).refusal
    assert len(party.state.games) == 1


def test_a_command_that_cannot_be_obeyed_is_refused_with_the_reason(party):
    assert "Ana" in deliver(party, stamped(party, "join", text="ana")).refusal


def test_a_question_is_answered_by_a_button_once(party):
    party.type("referee, I give up")
    assert party.snapshot.question.choices == ("Ana", "Ben", "No")
    one, other = stamped(party, "reply", choice="Ben"), stamped(party, "reply", choice="Ana")
    deliver(party, one)
    assert "question is closed" in deliver(party, other).refusal
    assert [game.winner for game in party.state.games] == [0]


def test_a_button_about_an_earlier_shot_is_no_answer_to_the_next(party):
    party.type("B4/miss")
    party.mumble({"B1": 0.5, "D1": 0.5})
    party.speak("miss")
    assert {*party.snapshot.question.choices} == {"B1", "D1"}
    party.type("A1")
    tap(party, "reply", choice="D1")
    assert (shots_of(party)[-1], party.snapshot.calls) == ("Ben D1 miss", ("A1",))


def test_a_player_taps_only_their_own_part_against_the_admiral():
    party = solo_party()
    tap(party, "square", square="B4")
    assert deliver(party, stamped(party, "square", square="A1", side=0)).refusal
    tap(party, "miss")
    assert [shot.side for shot in party.game.record.shots] == [0, 1]


def a_phones_tap(party, rng):
    shown = party.snapshot
    if shown.calls and rng.random() < 0.7:
        return stamped(party, rng.choice(["miss", "miss", "hit"]), call=rng.choice(shown.calls))
    return stamped(party, "square", square=rng.choice(shown.record.rules.board.squares))


@pytest.mark.parametrize("rules", ["battleshots", "salvo", "extra-shot", "strict-repeats"])
@pytest.mark.parametrize("seed", range(3))
def test_any_interleaving_gives_the_record_of_the_accepted_taps(rules, seed):
    """Paper is kept beside the referee, from nothing but the taps and their verdicts."""
    rng, party = random.Random(seed), Party(rules)
    paper, called, under_way, accepted = Record(party.game.record.rules), set(), [], []
    while len(paper.shots) < 14 and paper.winner is None:
        if len(under_way) < 3:
            under_way += [a_phones_tap(party, rng) for _ in range(rng.randint(1, 2))]
        sent = rng.choice(under_way)
        if rng.random() < 0.75:  # or else it will come a second time
            under_way.remove(sent)
        side, fired = paper.turn.side, {(shot.side, shot.square) for shot in paper.shots}
        is_due = (sent["side"], sent.get("call")) in called - fired and sent["id"] not in accepted
        before = party.snapshot.calls
        if deliver(party, sent).refusal:
            assert party.snapshot.calls == before
            assert sent["kind"] == "square" or not is_due
        elif sent["kind"] == "square":
            assert (sent["side"], sent["shots"]) == (side, len(paper.shots))
            if len(called - fired) == paper.turn.shots_left:
                called.remove((side, sent["call"]))
            called.add((side, sent["square"]))
            accepted.append(sent["id"])
        else:
            assert is_due and sent["side"] == side
            paper = replace(paper, shots=(*paper.shots, Shot(0, side, sent["call"], sent["kind"])))
            accepted.append(sent["id"])
        assert [replace(shot, id=0) for shot in party.game.record.shots] == [*paper.shots]
        waiting = called - {(shot.side, shot.square) for shot in paper.shots}
        assert {*party.snapshot.calls} == {
            square for _, square in waiting
        } or paper.winner is not None
    assert len(set(accepted)) == len(accepted)


def any_tap(shown, rng):
    """Most of these have the wrong fields, and are turned away at once."""
    ids, people = [shot.id for shot in shown.record.shots] or [0], shown.table.everyone
    values = {
        "square": shown.record.rules.board.squares,
        "result": ["hit", "miss", "sunk"],
        "text": ["Eve", "Zoë", "ana", "\ud800", "x" * 50],
        "names": [["classic"], ["salvo", "minefield"], ["fleet-command"], ["strict-repeats"]],
        "grouping": ["alone", "pairs", "two_teams"],
        "by": [0, 1],
        "games": [1, 3],
        "abv": [0, 40],
        "number": ids,
        "before": ids,
        **dict.fromkeys(["person", "loser", "teammate", "leaver"], people),
    }
    kind = rng.choice([*sorted(KINDS - {"reply"}), *["square", "hit", "miss"] * 6])
    for _ in range(60):
        fields = {
            name: rng.choice(values[name]) for name in rng.sample([*values], rng.randrange(4))
        }
        yield {"kind": kind, "game": shown.game, "id": str(rng.getrandbits(60)), **fields}


@pytest.mark.parametrize("seed", range(4))
def test_no_run_of_taps_breaks_the_evening(seed):
    rng, journal, applied = random.Random(seed), Journal.new(), 0
    table = {
        "players": "Ana,Ben,Cy,Di" if seed % 2 else "Ana,Ben",
        "questions": ["rules"][: seed % 4 // 2],
    }
    party = Party(journal=journal, **table) if seed % 4 else solo_party(journal=journal)
    for step in range(120):
        shown = party.snapshot
        scoreboard_json(shown)
        for sent in any_tap(shown, rng) if step != 30 else [stamped(party, "ready")]:
            with suppress(TapError):
                applied += not deliver(party, sent, shown).refusal
                break
    party.session.close()
    assert applied > 30
    assert read_evening(journal.path).state == party.state
