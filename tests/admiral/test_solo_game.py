from random import Random

import pytest

from assistant.admiral.aim import Gunner
from assistant.evening import seals
from assistant.evening.state import Opponent
from assistant.game.fleet import Fleet, hide_fleet
from assistant.host import solo as host
from tests.table import SHIPS, Table

ANSWERS = {"hit": "hit", "miss": "miss", "mine": "a mine", "sunk": "you sank my"}


class InOrder:
    """A gunner whose calls a test can foresee."""

    def __init__(self, rules):
        self.squares = rules.board.squares

    def salvo(self, shots, size):
        called = {shot.square for shot in shots}
        return tuple(square for square in self.squares if square not in called)[:size]


@pytest.fixture(autouse=True)
def foreseeable_admiral(monkeypatch):
    """Unless a test gives it a level, it fires in order and its fleet is SHIPS."""
    fleet_for = seals._admirals_fleet

    def gunner(rules, level, seed):
        return Gunner(rules, level, seed) if level else InOrder(rules)

    def fleet(opponent, number, rules):
        return fleet_for(opponent, number, rules) if opponent.level else Fleet(rules, SHIPS)

    monkeypatch.setattr(host, "Gunner", gunner)
    monkeypatch.setattr(seals, "_admirals_fleet", fleet)


class Solo(Table):
    """Ana plays the admiral, who sits in Ben's seat."""

    def __init__(self, rules="battleshots", level=None, seed=0):
        super().__init__(rules, "Ana,Ben", opponent=Opponent(level, str(seed)))
        self.fleet = seals.fleet_of(self.state, self.game, 1)

    def true_answer(self, fleet, square):
        earlier = [shot.square for shot in self.record.shots_by(1)]
        result, ship = fleet.answer(square, earlier)
        return f"{ANSWERS[result]} {ship or ''}"

    def play_out(self, fleet, aim, lie_once=False):
        for _ in range(400):
            if self.game.winner is not None:
                return
            if self.record.turn.side == 1:
                answer = self.true_answer(fleet, self.snapshot.calls[0])
                if lie_once and answer == "hit ":
                    answer, lie_once = "miss", False
                said = self.type(answer)
            else:
                said = self.type(next(aim))
            if "again: hit or miss?" in said:
                square = said.split(" again:")[0].split()[-1]
                self.type(ANSWERS[fleet.answer(square, ())[0]])
        raise AssertionError("the game never ended")


def test_a_call_is_read_back_with_its_answer_and_followed_by_the_admirals_own():
    solo = Solo()
    assert solo.type("B1") == "B1, hit. I fire at A1."
    assert solo.type("miss") == "A1, miss. Your shot."
    assert solo.shots == ["Ana B1 hit", "Ben A1 miss"]


def test_nobody_can_concede_for_the_admiral():
    solo = Solo()
    assert solo.type("B1/miss/referee, Ben concedes").endswith("I play every game to the end.")
    assert solo.game.winner is None


def test_the_admiral_calls_when_it_is_handed_the_turn():
    assert Solo().type("Ben starts") == "I fire at A1."


def test_an_answer_and_a_call_in_one_breath():
    assert Solo().type("E4/miss, E5") == (
        "A1, miss. E5. You sank my patrol boat! I have two ships left. I fire at A2."
    )


def test_a_repeat_or_a_square_off_the_board_costs_nothing():
    solo = Solo()
    assert solo.type("B2/miss/B2") == "You called B2 already, a miss. Call again."
    assert solo.type("G7") == "G7 is off the board. Again?"
    assert solo.type("B3") == "B3, miss. I fire at A2."


def test_the_player_can_rename_a_ship():
    solo = Solo("named-hits")
    solo.type("E1/hit destroyer/no, it was my battleship")
    assert solo.shots[-1] == "Ben A1 hit battleship"


def test_a_repeat_costs_the_turn_at_a_strict_table():
    said = Solo("strict-repeats").type("B1/miss/B1")
    assert said == "You called B1 already, a hit. Turn lost. I fire at A2."


@pytest.mark.parametrize("words", ["no, I said D1", "correction, D1", "no wait, D1"])
def test_a_misheard_call_is_answered_afresh_and_its_own_call_stands(words):
    solo = Solo()
    assert solo.type(f"E1/{words}") == "Corrected. D1, hit. I fire at A1."
    assert solo.shots == ["Ana D1 hit"]


def test_moving_an_old_call_moves_the_sinking_that_it_led_to():
    solo = Solo()
    solo.type("E4/miss/E5/miss/E4 should be E3")
    assert solo.shots == ["Ana E3 miss", "Ben A1 miss", "Ana E5 hit", "Ben A2 miss"]


@pytest.mark.parametrize("words", ["that was a hit", "A1 was a hit", "A1, hit"])
def test_the_player_can_change_an_answer(words):
    assert Solo().type(f"B2/miss/{words}") == "Corrected. A1, hit. Your shot."


def test_a_second_answer_replaces_the_first():
    assert Solo().type("B2/miss/hit") == "Corrected. A1, hit. Your shot."


def test_the_admirals_answers_cannot_be_changed():
    solo = Solo()
    assert solo.type("B2/miss/B2 was a hit") == "I checked the fleet: B2 is a miss. Your shot."
    assert "not yours to change" in solo.type("add Ana's C3, hit")
    assert solo.shots == ["Ana B2 miss", "Ben A1 miss"]


def test_undo_takes_back_what_the_player_said_and_tells_them_what_is_due():
    solo = Solo()
    assert solo.type("B2/hit/undo") == "Your answer is undone. I fire at A1."
    assert solo.type("undo") == "Your B2 is undone. Your shot."
    assert solo.type("undo") == "Nothing to undo."
    assert solo.type("redo/redo") == "Put back. Your shot."
    assert solo.type("that was a miss/undo") == "Correction undone. Your shot."
    assert solo.shots == ["Ana B2 miss", "Ben A1 hit"]


def test_it_asks_for_a_lost_answer_and_ignores_an_echo():
    solo = Solo()
    assert solo.type("B2/A1") == ""
    assert solo.type("C3") == "Answer mine first. I fire at A1."
    assert solo.type("B2, miss") == "Answer mine first. I fire at A1."
    assert solo.type("A1? Miss.") == "A1, miss. Your shot."


def test_silence_draws_one_reminder():
    solo = Solo()
    solo.type("B2")
    assert [solo.wait(10), solo.wait(10), solo.wait(600)] == ["", "I fire at A1.", ""]


def test_questions_about_the_game():
    solo = Solo("hints")
    assert solo.type("B2/whose turn?") == "I fire at A1."
    assert solo.type("did I call B2?") == "Yes, Ana called B2, a miss. I fire at A1."
    assert solo.type("hint").startswith("Try ")


def test_a_close_call_is_asked_about_before_it_is_answered():
    solo = Solo()
    assert solo.speak({"B1": 0.55, "E1": 0.44}) == "Bravo or echo?"
    assert solo.speak("echo") == "E1, miss. I fire at A1."


def test_a_square_already_called_loses_a_tie_but_not_to_clear_speech():
    solo = Solo()
    solo.type("B2/miss")
    assert solo.speak({"B2": 0.98, "D2": 0.01}).startswith("You called B2 already")
    assert solo.speak({"B2": 0.55, "D2": 0.44}).startswith("D2, miss.")


def test_talk_and_cheering_are_no_moves():
    solo = Solo()
    assert solo.speak({"B1": 0.3}) == ""
    solo.speak("B1")
    assert solo.speak("yes", after_s=1) == ""
    assert solo.speak("yes", after_s=3) == "A1, hit. Your shot."


def test_an_unclear_answer_is_taken_only_when_one_is_due():
    solo = Solo()
    solo.type("B2")
    assert solo.speak({"miss": 0.3}) == "A1, miss. Your shot."
    assert solo.speak({"hit": 0.6}) == ""


def test_a_revised_utterance_replaces_its_first_hearing():
    solo = Solo()
    solo.speak("B2")
    assert solo.speak("B2, no wait, B1", revises=True).endswith("B1, hit. I fire at A1.")
    assert solo.shots == ["Ana B1 hit"]


def test_a_sinking_line_after_hit_belongs_to_that_hit():
    solo = Solo("extra-shot")
    solo.type("B2/hit")
    solo.speak("hit")
    solo.speak("you sank my patrol boat", after_s=0.6)
    assert solo.shots == ["Ana B2 miss", "Ben A1 hit", "Ben A2 sunk patrol boat"]


@pytest.mark.parametrize("words", ["sunk", "you sank my battleship", "hit, you sank my boat"])
def test_it_works_out_which_ship_sank(words):
    said = Solo().type(f"B2/hit/B3/{words}")
    assert said == "A2. I sank your patrol boat. You have two ships left. Your shot."


def test_a_call_too_many_is_left_out_as_at_a_table():
    solo = Solo("salvo")
    assert "Only three shots this turn. I left out D4." in solo.type("A2 B2 C2 D4")
    assert solo.type("E2").startswith("Answer mine first.")


def test_salvos_are_called_whole_and_then_answered():
    solo = Solo("salvo")
    assert solo.type("B1") == "Two more."
    assert solo.shots == []
    assert solo.type("B1") == "B1 is in this salvo already. Another."
    assert solo.type("B2 and B3").endswith("B3, miss. One hit. I fire at A1, A2 and A3.")
    solo.type("A3 miss")
    assert solo.type("hit, you sank my patrol boat").endswith("Your turn, two shots.")
    assert solo.shots[3:] == ["Ben A3 miss", "Ben A1 hit", "Ben A2 sunk patrol boat"]


@pytest.mark.parametrize(
    ("rules", "level"),
    [
        ("minefield", "best"),
        ("salvo,minefield", "easy"),
        ("beer-sea,no-touching,named-hits", "easy"),
        ("bonus-shot", "easy"),
        ("classic,extra-shot", "best"),
    ],
)
def test_a_whole_game_is_recorded_as_both_fleets_lie(rules, level):
    solo = Solo(rules, level)
    own = hide_fleet(solo.rules, Random("player"))
    solo.play_out(own, iter(solo.rules.board.squares))
    for side, fleet in enumerate([solo.fleet, own]):
        shots = solo.record.shots_by(side)
        for at, shot in enumerate(shots):
            assert shot.result == fleet.answer(shot.square, [s.square for s in shots[:at]])[0]
    assert not solo.said("question")


def test_it_finds_a_wrong_answer_and_still_wins():
    asked = []
    for seed in range(4):
        solo = Solo("strict-repeats", "best", seed)
        solo.play_out(hide_fleet(solo.rules, Random(seed + 100)), iter(["A1"] * 99), lie_once=True)
        assert solo.game.winner == 1
        asked += solo.said("question")
    assert asked and all(question.startswith("I may have misheard") for question in asked)


def test_against_nothing_but_misses_it_passes_and_the_player_can_finish():
    solo = Solo("strict-repeats")
    solo.type("/".join(["B2/miss"] * 25))
    for square in (square for ship in SHIPS for square in ship):
        solo.type(square)
    assert solo.game.winner == 0


@pytest.mark.parametrize("rules", ["battleshots", "salvo,minefield", "extra-shot,strict-repeats"])
@pytest.mark.parametrize("seed", range(3))
def test_whatever_is_said_its_answers_stay_true_and_undo_then_redo_changes_nothing(rules, seed):
    solo, random = Solo(rules, "easy", seed), Random(seed)
    forms = ["{0}"] * 5 + ["hit", "miss", "miss", "sunk", "a mine", "yes", "undo", "redo", "score"]
    forms += ["I said {0}", "{0} was a hit", "{0} should be {1}", "miss, {0}", "that was a miss"]
    for _ in range(120):
        solo.type(random.choice(forms).format(*random.choices(solo.rules.board.squares, k=2)))
        record, calls = solo.record, solo.snapshot.calls
        fired = [shot.square for shot in record.shots_by(0)]
        for at, shot in enumerate(record.shots_by(0)):
            assert (shot.result, shot.ship) == solo.fleet.answer(shot.square, fired[:at])
        assert len({shot.id for shot in record.shots}) == len(record.shots)
        assert calls or record.turn.side == 0 or record.winner is not None
        if random.random() < 0.2 and solo.type("undo") != "Nothing to undo.":
            solo.type("redo")
            assert (solo.record, solo.snapshot.calls) == (record, calls)


def test_a_player_who_seals_a_fleet_has_only_to_call():
    solo = Solo().sealed(sides=["Ana"])
    assert solo.type("B2") == "B2, miss. I fire at A1. A1, hit. Your shot."
    assert solo.type("undo") == "B2 and A1 undone. Your shot."
    assert solo.shots == []


def test_a_fleet_that_is_placed_for_the_player_answers_the_waiting_call():
    solo = Solo()
    solo.type("B2/referee, place my fleet")
    assert [shot.square for shot in solo.record.shots] == ["B2", "A1"]
