"""The call is the caller's last square before the answer, and the answer the defender's last."""

import random

import pytest

from assistant.language.meanings.game import EditShot
from assistant.language.utterances import Utterance
from tests.games import answer_to, honest_game
from tests.table import Table

ANA, BEN = (1.0, 0.0), (0.0, 1.0)


def talk(table, script, gap_s):
    for text in script.split("/"):
        table.now_s += gap_s
        table.type(text)


@pytest.mark.parametrize("gap_s", [0, 2, 5, 25])
@pytest.mark.parametrize(
    ("script", "shot"),
    [
        ("B4/oh no/hit", "B4 hit"),
        ("B4/hit, I hate you", "B4 hit"),
        ("what about B5/no, nothing would fit there/E2/miss", "E2 miss"),
        ("B4/come on, hit, hit, hit/miss", "B4 miss"),
        ("B4/hit/yes, I got a hit/woo", "B4 hit"),
        ("C3/go C4! C4!/no don't listen to him/miss", "C3 miss"),
        ("C3/did you say C3?/yes/hit", "C3 hit"),
        ("C3/did I miss?/no", "C3 hit"),
        ("C3/miss/you should have gone D3", "C3 miss"),
        ("C3/miss/my flight's at gate B4", "C3 miss"),
        ("B/um/four/miss", "B4 miss"),
        ("K12/there's no K darling/E5/miss", "E5 miss"),
        ("F3/there's no F/oh right, E3/miss", "E3 miss"),
        ("yeah nah, E4/miss", "E4 miss"),
        ("C3/make it E2/miss", "E2 miss"),
        ("C3/hmm/E2/miss", "E2 miss"),
    ],
)
def test_talk_around_a_shot_is_no_move_and_draws_no_reply(script, shot, gap_s):
    table = Table()
    is_one_exchange = "four" in script or "?" in script
    talk(table, f"{script}/A1/miss", min(gap_s, 8) if is_one_exchange else gap_s)
    assert table.shots == [f"Ana {shot}", "Ben A1 miss"]
    spoken = [line for line in table.lines if line.aloud and "off the board" not in line.text]
    assert [line.kind for line in spoken] == ["result", "result"]


@pytest.mark.parametrize("opening", ["actually", "make it", "wait"])
def test_a_call_that_opens_like_a_second_thought_leaves_the_last_shot_alone(opening):
    table = Table()
    talk(table, f"C3/hit/{opening} E1/miss", 4)
    assert table.shots == ["Ana C3 hit", "Ben E1 miss"]


@pytest.mark.parametrize("gap_s", [0, 2, 5])
@pytest.mark.parametrize("script", ["hit/only joking/miss", "hit/it's not a hit, it's a miss"])
def test_a_second_answer_replaces_the_first(script, gap_s):
    table = Table()
    talk(table, f"B4/{script}/C2/hit", gap_s)
    assert table.shots == ["Ana B4 miss", "Ben C2 hit"]


def test_the_one_below_is_below_the_callers_own_last_shot():
    table = Table()
    table.type("A1/hit/C3/miss/the one below that/hit")
    assert table.shots[-1] == "Ana A2 hit"


def test_teammates_confer_without_losing_the_turn():
    table = Table("fleet-command", "Ana+Cy,Ben+Di")
    talk(table, "I reckon B2/no, C3 is better/okay C3/hit", 3)
    assert table.shots == ["Ana C3 hit"]


def test_the_callers_own_hit_gives_way_to_the_defenders_answer():
    table = Table()
    for one, other in (("A1", "E5"), ("C1", "C5")):
        for said, voice in ((one, ANA), ("miss", BEN), (other, BEN), ("miss", ANA)):
            table.speak(said, 2, voice)
    for said, voice in (("B4", ANA), ("hit", ANA), ("miss", BEN)):
        table.speak(said, 1.5, voice)
    assert table.shots[4:] == ["Ana B4 miss"]


@pytest.mark.parametrize("seed", range(4))
def test_a_bluff_on_any_shot_changes_neither_the_record_nor_the_winner(seed):
    table, rng = Table(players="Ana,Ben"), random.Random(seed)
    truth = honest_game(table.rules, rng)
    for shot in truth.shots:
        bluffs = rng.random() < 0.3 or shot.id >= truth.shots[-3].id
        bluff = f"{'miss' if shot.struck else 'hit'}/just kidding, " * bluffs
        talk(table, f"{shot.square}/{bluff}{answer_to(shot)}", 2)
    assert [(s.square, s.result) for s in table.state.games[0].record.shots] == [
        (s.square, s.result) for s in truth.shots
    ]
    assert table.state.games[0].winner == truth.winner ^ truth.first


@pytest.mark.parametrize("by_tap", [False, True])
def test_a_correction_that_completes_a_fleet_wins_at_that_shot(by_tap):
    table = Table(players="Ana,Ben")
    own = ("C1", "A1", "A2", "A3", "A4", "B1", "B2", "B3", "C2", "E1")
    water = (f"{letter}{row}" for letter in "DE" for row in range(1, 6))
    for square, reply in zip(own, water, strict=True):
        table.type(f"{square}/{'miss' if square in ('C1', 'E1') else 'hit'}/{reply}/miss")
    if by_tap:
        said = table.hear(Utterance.of_tap((EditShot(table.record.shots[0].id, None, "hit"),), 0))
    else:
        said = table.type("Ana's C1 was a hit")
    assert "Ana wins!" in said
    assert (table.game.winner, table.record.shots[-1].square) == (0, "C2")


def test_a_correction_to_an_earlier_salvo_hands_out_no_shot():
    table = Table("salvo")
    table.type("A5, B5, E1/hit, hit, miss/A1, B1, C1/all miss/Ana's B5 sank the patrol boat")
    assert (table.record.turn.side, table.record.turn.shots_left) == (0, 3)


def play_with_slip(seed, slip):
    """A plain typed game, in which `slip` rewrites the exchange of one shot after the opening."""
    table, rng = Table(players="Ana,Ben"), random.Random(seed)
    truth = honest_game(table.rules, rng)
    misses = [shot for shot in truth.shots[8:-6] if shot.result == "miss"]
    slipped = rng.choice(misses)
    fired = {shot.square for shot in truth.shots_by(slipped.side)}
    spare = rng.choice([square for square in table.rules.board.squares if square not in fired])
    for shot in truth.shots:
        script = slip if shot is slipped else "{square}/{answer}"
        talk(table, script.format(square=shot.square, answer=answer_to(shot), spare=spare), 2.5)
    return table, truth


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "slip",
    [
        pytest.param("maybe {spare}/nothing there/{square}/{answer}", id="a shot too many"),
        pytest.param("{square}/pass the crisps", id="an answer that is not followed"),
        pytest.param("lovely weather/pass the crisps", id="a shot too few"),
    ],
)
def test_one_slip_does_not_swap_the_sides(slip, seed):
    table, truth = play_with_slip(seed, slip)
    kept = {(shot.side, shot.square) for shot in table.state.games[0].record.shots}
    assert len(kept ^ {(shot.side, shot.square) for shot in truth.shots}) <= 2
    assert table.state.games[0].winner == truth.winner
    assert sum("sides swapped" in line.text for line in table.lines) <= 1
