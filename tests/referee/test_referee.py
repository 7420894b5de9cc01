"""The dialogue of one game, typed."""

import random

import pytest

from assistant.language.meanings.game import EditShot
from assistant.language.utterances import Utterance
from tests.games import answer_to, honest_game
from tests.table import Table

WIN = (
    "A1 hit/E1 miss/A2 you sank my patrol boat/E2 miss/B1 hit/E3 miss/B2 hit/D5 miss/"
    "B3 you sank my destroyer/C5 miss/C1 hit/B5 miss/C2 hit/A5 miss/C3 hit/A4 miss/C4"
)


@pytest.fixture
def table():
    return Table()


def test_it_says_nothing_after_a_call_and_one_line_after_the_answer(table):
    assert table.type("B4") == ""
    assert table.type("miss") == "B4, miss. Ben next."


def test_a_repeat_is_caught_before_the_answer_and_is_void(table):
    assert table.type("B4/miss/C2/hit/B4") == "You called B4 already, a miss. Call again."
    table.type("B5/hit")
    assert table.shots == ["Ana B4 miss", "Ben C2 hit", "Ana B5 hit"]


def test_a_repeat_answered_anyway_spends_the_turn(table):
    table.type("B4/miss/C2/hit/B4/miss/C3/miss")
    assert table.shots == ["Ana B4 miss", "Ben C2 hit", "Ben C3 miss"]


def test_a_strict_table_loses_the_turn_to_a_repeat():
    table = Table("strict-repeats")
    assert "Turn lost" in table.type("B4/miss/C2/hit/B4")
    table.type("C3/miss")
    assert table.shots[-1] == "Ben C3 miss"


@pytest.mark.parametrize("said", ["B4 or C4", "B4, no wait, C4", "D1/C4/C4?", "B3/no, I said C4"])
def test_the_call_is_the_last_square_and_thinking_aloud_draws_no_warning(table, said):
    table.type(f"B4/miss/C2/hit/{said}/miss")
    assert (table.shots[-1], table.said("repeat")) == ("Ana C4 miss", [])


@pytest.mark.parametrize(
    "line", ["you sank my patrol boat", "sunk", "you sank my battleshot", "you sunk my battleship"]
)
def test_a_sinking_is_announced_with_the_ship_that_fits(table, line):
    said = table.type(f"A1/hit/E5/miss/A2/hit/{line}")
    assert said == "A2. You sank my patrol boat! Two ships left. Your shot, Ben."
    assert len(table.shots) == 3


@pytest.mark.parametrize("bluff", ["hit", "you sank my destroyer"])
def test_an_answer_that_replaces_a_bluff_is_marked_as_a_correction(table, bluff):
    assert table.type(f"B4/{bluff}/only joking/miss") == "Corrected. B4, miss. Ben next."


def test_a_sinking_that_fits_two_ships_is_asked_about():
    table = Table("classic")
    assert table.type("A1 hit/A1 miss/A2 hit/A2 miss/A3/sunk").endswith("Which ship was that?")
    assert table.type("submarine") == "Ana's A3 sunk the submarine. Your shot, Ben."
    assert table.shots[-1] == "Ana A3 sunk submarine"


def test_a_certain_sinking_that_goes_unannounced_is_asked_for_once(table):
    assert (
        table.type("A1 hit/E5 miss/A2 miss/E4 miss/C1 miss/E3 miss/B1 hit") == "B1, hit. Ben next."
    )
    assert table.wait(7) == "Ben, did B1 sink your patrol boat?"
    assert table.wait(4) == ""
    assert "You sank my patrol boat!" in table.type("you sank my patrol boat")
    assert table.shots[-1] == "Ana B1 sunk patrol boat"


def test_a_sinking_that_nobody_announced_falls_once_the_answers_fit_no_fleet(table):
    table.type("A1 hit/E5 miss/A2 miss/E4 miss/C1 miss/E3 miss/B1 hit/E2 miss/E4 miss/E1 miss")
    assert "Ana B1 sunk patrol boat" in table.shots
    table.type("D5 miss/A5 miss/E5 hit")
    assert "Ana B1 hit" in table.shots


def lose_a_call(table):
    """Only its voice tells this answer from a second answer to the call before."""
    ana, ben = (1.0, 0.0), (0.0, 1.0)
    for square, caller, defender in (("A1", ana, ben), ("E5", ben, ana), ("B4", ana, ben)):
        table.speak(square, 4, caller)
        table.speak("miss", 1, defender)
    return table.speak("hit", 7, ana)


def test_a_lost_call_is_asked_about_and_play_goes_on_without_a_reply(table):
    assert lose_a_call(table).endswith("Which square was that, Ben?")
    table.speak("C2", 4)
    table.speak("miss")
    assert table.shots[2:] == ["Ana B4 miss", "Ben ? hit", "Ana C2 miss"]


def test_a_lost_call_can_be_supplied(table):
    lose_a_call(table)
    table.wait(3)
    table.type("C2/D1/miss")
    assert table.shots[2:] == ["Ana B4 miss", "Ben C2 hit", "Ana D1 miss"]


def test_a_lost_answer_is_asked_for_once_and_keeps_the_turns(table):
    table.speak("B4")
    assert table.wait(30) == "B4: hit or miss?"
    table.speak("C2")
    assert table.speak("miss") == "C2, miss. Ana next."
    assert table.shots == ["Ana B4 ?", "Ben C2 miss"]


@pytest.mark.parametrize(("then", "shot"), [("E1/miss", "Ana E1 miss"), ("miss", "Ana ? miss")])
def test_a_square_off_the_board_blocks_nothing(table, then, shot):
    assert table.type("F7") == "F7 is off the board. Again?"
    table.type(f"{then}/A1/hit")
    assert (table.shots, len(table.said("question"))) == ([shot, "Ben A1 hit"], 1)


@pytest.mark.parametrize(
    ("correction", "shots"),
    [
        ("correction, B5", ["Ana B4 miss", "Ben B5 miss"]),
        ("no, I said D4", ["Ana B4 miss", "Ben D4 miss"]),
        ("that was a hit", ["Ana B4 miss", "Ben C2 hit"]),
        ("I meant D4", ["Ana B4 miss", "Ben D4 miss"]),
        ("no wait, hit", ["Ana B4 miss", "Ben C2 hit"]),
        ("no, it's a hit", ["Ana B4 miss", "Ben C2 hit"]),
        ("actually, hit", ["Ana B4 miss", "Ben C2 hit"]),
        ("Ana's B4 was a hit", ["Ana B4 hit", "Ben C2 miss"]),
        ("Ana got a hit on B4", ["Ana B4 hit", "Ben C2 miss"]),
        ("undo B4", ["Ben C2 miss"]),
        ("referee, delete Ben's C2", ["Ana B4 miss"]),
        ("Ana's B4 should be D4", ["Ana D4 miss", "Ben C2 miss"]),
        ("that was Ana's shot", ["Ana B4 miss", "Ana C2 miss"]),
        ("add Ana's E5, hit", ["Ana B4 miss", "Ben C2 miss", "Ana E5 hit"]),
    ],
)
def test_a_correction_can_be_made_undone_and_redone(table, correction, shots):
    table.type(f"B4/miss/C2/miss/{correction}")
    assert table.shots == shots
    table.type("undo")
    assert table.shots == ["Ana B4 miss", "Ben C2 miss"]
    table.type("redo")
    assert table.shots == shots


@pytest.mark.parametrize(
    "said", ["B4/no wait, hit", "B4/miss, no wait, hit", "B3/I meant B4/nope, that's a hit"]
)
def test_second_thoughts_before_the_answer_make_one_shot(table, said):
    table.type(said)
    assert table.shots == ["Ana B4 hit"]


def test_striking_a_square_takes_the_waiting_call_before_any_shot(table):
    assert table.type("B4/miss/B4/undo B4") == "B4 undone. Ben's turn."
    assert (table.shots, table.snapshot.calls) == (["Ana B4 miss"], ())


def test_a_sinking_can_be_renamed_or_taken_back(table):
    table.type("A1 hit/E1 miss/A2 hit/E2 miss/A3/you sank my destroyer/E3 miss")
    table.type("no, it was my patrol boat")
    assert table.shots[-2:] == ["Ana A3 sunk patrol boat", "Ben E3 miss"]
    table.type("undo/undo/no, it didn't sink")
    assert table.shots[-1] == "Ana A3 hit"


def test_a_correction_that_names_no_ship_of_this_fleet_still_sinks_one(table):
    table.type("A1 hit/E1 miss/A2 miss/correction, you sank my submarine")
    assert table.shots[-1] == "Ana A2 sunk patrol boat"


def test_renaming_a_named_hit_sinks_nothing():
    table = Table("named-hits")
    table.type("A1/hit destroyer/I meant my battleship")
    assert table.shots == ["Ana A1 hit battleship"]


def test_a_call_that_waits_has_been_called(table):
    assert table.type("B4/did I call B4?") == "Ana called B4. Waiting for Ben."


def test_a_missed_shot_goes_where_the_turn_was_skipped(table):
    assert table.type("B4/miss/it's my turn") == "Is it Ana's turn?"
    assert table.type("yes") == "Ana's turn."
    table.type("C2/miss/add Ben's A1 hit")
    assert table.shots == ["Ana B4 miss", "Ben A1 hit", "Ana C2 miss"]


def test_a_tap_mends_any_shot_and_drops_stale_lines(table):
    table.type("B4/miss/C2/miss")
    tap = EditShot(table.record.shots[0].id, "A1", "hit")
    assert table.session.hear(Utterance.of_tap((tap,), 0), 0).drop_stale
    assert table.shots == ["Ana A1 hit", "Ben C2 miss"]


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ("whose turn?", "Ana's turn."),
        ("did I call B4?", "Yes, Ana called B4, a miss."),
        ("did Ben call B4?", "No, Ben has not called B4."),
        ("score", "Ana: three ships left, no hits made. Ben: three ships left, one hit made."),
        ("hint", "Hints are off in this game."),
        ("redo", "Nothing to redo."),
        ("undo Ben's B4", "I have no shot at B4."),
        ("Cy's B4 was a hit", "Cy is not at this board."),
        ("correction, J9", "J9 is off the board. Again?"),
    ],
)
def test_queries_and_refusals_change_nothing(table, asked, said):
    assert table.type(f"B4/miss/C2/hit/{asked}") == said
    assert table.shots == ["Ana B4 miss", "Ben C2 hit"]


def test_a_hint_follows_up_a_hit():
    assert Table("hints").type("A1 hit/E5 miss/A2 miss/E4 miss/hint") == "Try B1: 100 percent."


def test_answers_that_fit_no_fleet_are_kept_and_mentioned_once(table):
    table.type("A1 hit/E5 miss/A2 miss/E4 miss/B1 miss/E3 miss/C3 miss")
    assert table.said("info") == ["I may have misheard: Ben's answers fit no fleet. Check A1."]
    assert table.shots[0] == "Ana A1 hit"


def test_a_mine_too_many_is_mentioned():
    table = Table("minefield")
    table.type("A1 mine/E5 miss/A2 mine/E4 miss/A3 mine")
    assert table.said("info") == [
        "I may have misheard: Ben's answers fit no fleet. Check A1, A2 and A3."
    ]


def test_a_ship_whose_name_comes_into_doubt_is_not_announced_again(table):
    table.type("A1 hit/E1 miss/A2 hit/E2 miss/A3 hit/E3 miss/A4 you sank my battleship/E4 miss")
    said = table.type("B1 hit/E5 miss/B2 hit/D1 miss/B3 sunk/D2 miss/C1 hit")
    assert said == "C1, hit. Ben next. Out of nowhere!"


def test_salvo_answers_may_name_their_squares():
    table = Table("salvo")
    assert (
        table.type("B4, C2 and D5/D5 hit/miss/miss") == "C2, miss. One hit. Ben next, three shots."
    )
    assert sorted(table.shots) == ["Ana B4 miss", "Ana C2 miss", "Ana D5 hit"]


def test_a_square_twice_in_one_salvo_is_caught():
    assert Table("salvo").type("B4, B4") == "B4 is in this salvo already. Another."


@pytest.mark.parametrize(
    ("voice", "said"), [((1.0, 0.0), "B4 is in this salvo already. Another."), ((0.0, 1.0), "")]
)
def test_a_square_said_again_in_a_salvo_is_an_echo_only_in_another_voice(voice, said):
    table = Table("salvo")
    table.speak("B4", voice=(1.0, 0.0))
    assert table.speak("B4", voice=voice) == said


def test_a_salvo_of_one_shot_takes_the_callers_last_square():
    table = Table("salvo")
    table.type("A1 A2 B1/hit/you sank my patrol boat/hit/E1 E2/all miss")
    table.type("B2 B3 C5/hit/you sank my destroyer/miss/E3/E4/miss")
    assert table.shots[-1] == "Ben E4 miss"


def test_a_win_says_nothing_more_of_earlier_sinkings():
    table = Table()
    table.type("A1 hit/E1 miss/A2 hit/E2 miss/A3 hit/E3 miss/B1 hit/E4 miss/B2 hit/E5 miss")
    table.type("B3 sunk/D1 miss/A4 sunk/D2 miss/D5 hit/D3 miss/E5")
    assert table.type("sunk").count("sank") == 1
    assert table.game.winner == 0


def test_a_sinking_line_after_the_win_is_only_shown(table):
    table.type(f"{WIN}/hit/you sank my battleship")
    assert (table.lines[-1].kind, table.lines[-1].aloud) == ("sunk", False)


def test_undo_reopens_a_won_game(table):
    table.type(f"{WIN}/you sank my battleship")
    assert table.game.winner == 0
    table.type("undo")
    assert table.game.winner is None


def test_a_spoken_winning_hit_waits_for_its_sinking_line(table):
    table.type(WIN)
    table.speak("hit")
    assert table.game.winner is None
    table.wait(4)
    assert table.game.winner == 0


@pytest.mark.parametrize(
    "rules",
    [
        *("battleshots", "salvo", "beer-sea", "minefield", "classic", "salvo,minefield,beer-sea"),
        *("bonus-shot", "extra-shot", "no-touching", "named-hits"),
    ],
)
@pytest.mark.parametrize("seed", range(2))
def test_a_typed_game_is_recorded_as_played_whatever_is_undone_and_redone(rules, seed):
    table, rng = Table(rules), random.Random(seed)
    truth = honest_game(table.rules, rng)
    for shot in truth.shots:
        table.type(f"{shot.square}/{answer_to(shot)}")
        if rng.random() < 0.2:
            before, steps = table.record, rng.randint(1, 3)
            table.type("/".join(["undo"] * steps + ["redo"] * steps))
            assert table.record == before
    played, kept = (
        [(shot.side, shot.square, shot.result, shot.ship) for shot in record.shots]
        for record in (truth, table.record)
    )
    assert (kept, table.game.winner) == (played, truth.winner)
    assert table.said("question") == table.said("repeat") == []


@pytest.mark.parametrize("rules", ["battleshots", "salvo,minefield", "strict-repeats,extra-shot"])
@pytest.mark.parametrize("seed", range(4))
def test_nothing_that_can_be_said_breaks_the_record(rules, seed):
    table, rng = Table(rules), random.Random(seed)
    for _ in range(120):
        kind = rng.choice([None, "square", "hit", "miss", "sunk", "undo"])
        text = " ".join(table.session.grammar.sample(rng, kind))
        text = rng.choice(table.rules.board.squares) if kind == "square" else text
        if rng.random() < 0.5:
            table.type(text)
        else:
            table.speak({text: 0.7, "C3": 0.1, "miss": 0.1}, after_s=rng.expovariate(0.3))
        record = table.record
        assert len({shot.id for shot in record.shots}) == len(record.shots)
        for side in (0, 1):
            squares = [shot.square for shot in record.shots_by(side) if shot.square]
            assert len(set(squares)) == len(squares)
