"""The evening as a guest hears it."""

import re
from itertools import pairwise

import pytest

from assistant.evening.state import Delivery
from assistant.host.saying.alphabet import AlphabetChooser
from assistant.journal.writing import Journal
from assistant.language.utterances import Reading, Utterance
from tests.party import Party, solo_party
from tests.phrases import meanings_of

DRINK = re.compile(r"glass|drink|water|refill|drive", re.IGNORECASE)


def aloud(lines):
    return " ".join(line.text for line in lines if line.aloud)


def since_last_shot(party):
    last = max(n for n, line in enumerate(party.lines) if line.shot)
    return [line for line in party.lines[last:] if line.aloud]


def said_to(party, text):
    before = len(party.lines)
    party.type(text)
    return party.lines[before:]


def spoken(party):
    return next(line for line in reversed(party.lines) if line.shot).fragments[0].spoken


@pytest.mark.parametrize("players", ["Ana,Ben", "Ana+Mary Jane+Cy,Ben+Di+Eve", "Ana,Ben,Cy,Di,Eve"])
def test_past_thirty_words_only_the_winner_water_and_what_is_next_are_spoken(players):
    party = Party(players=players, seed=3)
    for _ in range(2):
        party.type("ready")
        party.win(party.game.seats[0].people[0])
        lines = since_last_shot(party)
        kinds = [line.kind for line in lines if line.aloud]
        assert [kind for kind in kinds if kind != "info"] == ["sunk", "winner", "pacing", "turn"]
        assert len(aloud(lines).split()) <= 30 or "info" not in kinds
        assert [line.effect for line in lines if line.effect][-1] == "water"
    assert any(not line.aloud for line in party.lines)


def test_no_opening_sinking_or_win_is_worded_as_the_last_one_was():
    party = Party(best_of=9, seed=2)
    for _ in range(2):
        party.win("Ana")
    party.type("referee, Ben concedes/referee, Ben concedes/ready/referee, new game")
    for word in ("opens", "sank", "wins"):
        said = (line.text.split(" Ana leads")[0] for line in party.lines if word in line.text)
        forms = [re.sub(r"^\w\d. |my \w+( boat)?| \w+ ships? left.*", "", text) for text in said]
        assert len(forms) >= 4 and all(one != other for one, other in pairwise(forms))


def test_a_series_has_a_finale_and_its_games_do_not():
    party = Party()
    party.type("referee, Ana concedes/referee, Ben concedes")
    assert [line.effect for line in party.lines if line.kind == "winner"] == ["win", "win"]
    lines = said_to(party, "referee, Ben concedes")
    assert "takes the series two games to one!" in aloud(lines)
    assert "finale" in [line.effect for line in lines]


def test_goodnight_sums_up_in_fifty_words_and_writes_the_recap(home):
    party = Party(players="Ana+Cy+Eve+Fay,Ben+Di", journal=Journal.new(), best_of=1)
    party.win("Ana")
    lines = said_to(party, "goodnight")
    assert len(aloud(lines).split()) <= 50
    for part in ("champions are Ana", "Shot of the night", "water", "home safely", "recap"):
        assert part in aloud(lines)
    assert str(home / "recap.html") in lines[-1].text
    assert "Fay" in (home / "recap.html").read_text("utf-8")
    assert party.wait(4000) == ""


def test_a_recap_that_cannot_be_written_is_owned_up_to(home):
    (home / "recap.html").mkdir()
    assert "could not write the recap" in Party(journal=Journal.new()).type("B4/hit/goodnight")


@pytest.mark.parametrize("begin", [lambda: Party("classic", best_of=1), solo_party])
def test_a_family_evening_never_speaks_of_drink(begin):
    party = begin()
    party.type("referee, Ana concedes/goodnight")
    assert "Goodnight" in aloud(party.lines)
    assert not DRINK.search(" ".join(line.text for line in party.lines))


def test_the_admiral_holds_its_fire_after_goodnight():
    party = solo_party()
    assert "I fire at" in party.type("B3")
    assert "I fire at" not in party.type("goodnight")
    assert "I fire at" in party.type("undo")
    assert "I fire at" in party.type("goodnight/whose turn")


def test_rivals_are_remembered_once_an_evening_whoever_else_played():
    for players, losers in [("Ana,Ben", "Ben Ana Ben"), ("Ben,ana", "Ben"), ("Cy,Ben", "Cy")]:
        party = Party(players=players, journal=Journal.new())
        party.type("/".join(f"referee, {loser} concedes" for loser in losers.split()))
        party.session.close()
    party = Party(players="Ben,Ana", journal=Journal.new())
    assert "All time, Ana leads Ben three to one." in party.welcome
    assert "All time" not in party.type("referee, Ben concedes/ready")
    assert "All time" not in Party(players="Ana,Cy", journal=Journal.new()).welcome


def test_a_remark_follows_a_plain_read_back_and_is_made_once():
    party = Party()
    party.type("A1/hit/E5/miss/A2/hit/E4/miss/A3/you sank my destroyer/E3/miss")
    assert party.type("C1/hit") == "C1, hit. Ben next. That's four in a row for Ana!"
    assert party.type("undo/C1/hit").endswith("C1, hit. Ben next.")


def test_a_run_is_no_news_two_games_running():
    party, heard = Party(best_of=9), []
    for _ in range(3):
        heard.append(party.type("ready/A1/hit/E5/miss/A2/hit/E4/miss/A3/hit/E3/miss/A4/sunk"))
        party.type("referee, Ben concedes")
    assert ["four" in game for game in heard] == [True, False, True]


def test_a_game_is_followed_by_who_won_the_water_round_and_what_is_next():
    party = Party(players="Ana,Ben,Cy,Di")
    assert re.search("Ana wins.*Water.*Cy against Di", party.type("referee, Ben concedes"))
    party.win("Cy")
    assert [line.kind for line in since_last_shot(party)] == ["sunk", "winner", "pacing", "turn"]
    party.win("Cy")
    won, _, offer = (line.text for line in since_last_shot(party)[1:])
    assert won == "Cy wins the final, and the bracket!"
    assert offer == 'A new bracket? Say "ready", or "goodnight".'
    assert "Semi-final: " in party.type("ready")


def test_effects_follow_the_switches():
    party = Party("minefield")
    answers = said_to(party, "A1/miss/B1/hit/C1/mine")
    assert [line.effect for line in answers if line.shot] == ["miss", "hit", "mine"]
    for command, square, expected in [
        ("talk less", "A2", (False, "miss")),
        ("quiet", "A3", (False, None)),
        ("speak/referee, talk more/referee, effects off", "A4", (True, None)),
    ]:
        [line] = (x for x in said_to(party, f"referee, {command}/{square}/miss") if x.shot)
        assert (line.aloud, line.effect) == expected


def test_volume_and_pace_are_remembered_for_the_next_evening(home):
    Party(journal=Journal.new()).type("louder/slower/slower/referee, effects off")
    assert Party(journal=Journal.new()).state.delivery == Delivery(1, -2, False)
    (home / "delivery.json").write_text('{"volume": 99}')
    assert Party(journal=Journal.new()).state.delivery == Delivery()


@pytest.mark.parametrize(("letters", "said"), [("auto", "charlie one,"), ("plain", "see one,")])
def test_a_table_that_keeps_correcting_letters_gets_nato_words(letters, said):
    party = Party()
    party.session.host.alphabet = AlphabetChooser(letters)
    party.type("B4/miss/correction, D4/A1/miss/correction, A2/B2/miss")
    assert spoken(party) == "bee two,"
    party.type("correction, E2/C1/miss")
    assert spoken(party) == said


def test_nato_words_come_with_a_loud_room_and_go_with_it():
    party, squares = Party(), iter(Party().game.record.rules.board.squares)

    def play(shots, contrast_db):
        for square in (next(squares) for _ in range(shots)):
            for text in (square, "miss"):
                party.now_s += 2
                readings = (Reading(meanings_of(text, party.session.grammar), 1.0),)
                party.hear(
                    Utterance(party.now_s - 1, party.now_s, readings, contrast_db=contrast_db)
                )
        return len(spoken(party).split()[0]) > 4

    assert [play(3, 32), play(5, 18), play(4, 24), play(5, 32)] == [False, True, True, False]


@pytest.mark.parametrize("words", ["ready", "false alarm", "good game"])
def test_whoever_speaks_to_the_referee_gets_a_reply(words):
    party = Party()
    party.type("B4/hit")
    assert party.type(f"referee, {words}") == "I have changed nothing."


def test_an_answer_is_not_hurried_just_after_a_pause():
    party = Party()
    party.type("B4/referee, pause")
    party.wait(60)
    assert party.type("referee, resume").endswith("Waiting for Ben.")
    assert (party.wait(1), party.wait(10)) == ("", "B4: hit or miss?")


def test_a_whole_note_with_no_owner_does_not_swallow_the_first_call():
    party = Party()
    assert party.type("A1 to D1, A3 to A5, D4 to E4") == "Whose fleet is that?"
    assert party.type("B4/hit") == "B4, hit. Ben next."


@pytest.mark.parametrize("played", ["", "E1/miss/E1/miss/"])
def test_a_typed_note_is_evidence_as_soon_as_it_is_sealed(played):
    party = Party()
    party.type(f"{played}referee, seal Ben's fleet/A1 to D1, A3 to A5, D4 to E4")
    assert "You sank my patrol boat!" in party.type("D4/hit/A1/miss/E4/hit")


def test_a_shot_that_opens_a_new_bracket_is_told_with_its_pairing():
    party = Party(players="Ana,Ben,Cy,Di")
    party.type("referee, Ana beat Ben/referee, Cy beat Di/referee, Cy beat Ana")
    said = party.type("B2/miss")
    assert said.startswith(f"Semi-final: {' against '.join(party.game.names)}. B2, miss.")
