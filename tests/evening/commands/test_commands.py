import pytest

from assistant.journal.writing import Journal
from assistant.language.meanings import TYPES
from assistant.settings.rule_files import shipped_rule_sets
from assistant.settings.table_settings import load_preferences
from assistant.wording import load_wordings
from tests.party import Party
from tests.phrases import meanings_of


def aloud(party, script):
    start = len(party.lines)
    party.type(script)
    return [line.text for line in party.lines[start:] if line.aloud]


def test_the_grammar_and_the_commands_agree():
    wordings, grammar = load_wordings(), Party().session.grammar
    for kind, examples in wordings.examples.items():
        for example in examples:
            assert type(meanings_of(example, grammar)[0]) is TYPES[kind]
    assert set(wordings.slots["rules"]) == set(shipped_rule_sets())
    drinks = {key for table in ("alcohol", "soft", "any_drink") for key in wordings.slots[table]}
    assert drinks == set(load_preferences().drinks)


@pytest.mark.parametrize(
    "talk", ["pause", "new game", "quiet", "Ana beat Ben", "I give up", "Ben leaves"]
)
def test_party_talk_needs_the_word_referee_or_a_yes(talk):
    party = Party()
    before = party.state
    party.type(talk)
    assert party.state == before


def test_a_pause_passes_over_moves_and_holds_reminders():
    party = Party()
    party.type("referee, pause/B4/hit")
    assert not party.wait(4000)
    assert party.snapshot.phase == "paused"
    assert party.type("referee, resume") == "Playing on. Ana's turn."
    assert not party.game.record.shots


def test_quiet_is_acknowledged_and_then_only_shows():
    party = Party()
    assert aloud(party, "referee, quiet")
    assert not aloud(party, "B4/hit/score")
    assert party.said("result") == ["B4, hit. Ben next."]
    assert aloud(party, "referee, speak") == ["Speaking again."]


def test_talk_less_keeps_what_matters_and_is_remembered():
    Party(journal=Journal.new()).type("referee, talk less")
    party = Party(journal=Journal.new())
    assert not aloud(party, "A1/hit/E5/miss")
    assert aloud(party, "say again") == ["E5, miss. Ana next."]
    assert aloud(party, "A1")
    assert aloud(party, "A2/you sank my patrol boat")
    assert aloud(party, "whose turn")
    party.type("referee, talk more")
    assert aloud(Party(journal=Journal.new()), "A1/hit")


def test_saying_it_again_is_no_second_shot():
    party = Party()
    party.type("B4/miss")
    (line,) = party.session.type("say again", 0).lines
    assert (line.text, line.kind, line.shot) == ("B4, miss. Ben next.", "info", None)


@pytest.mark.parametrize(
    "command",
    [
        *(
            "new game",
            "Ana concedes",
            "Ben leaves",
            "Cy beat Di",
            "Eve joins",
            "Eve subs in for Ana",
        ),
        *("play salvo", "best of five"),
    ],
)
def test_a_drastic_command_can_be_undone_and_is_confirmed_when_unsure(command):
    party = Party(players="Ana,Ben,Cy,Di")
    party.type("B4/hit")

    def standing():
        state = party.state
        return state.games, state.sides, state.reports, state.rules, state.best_of

    before = standing()
    party.type(f"referee, {command}")
    assert standing() != before
    assert party.type("undo").endswith(" undone. Ben's turn.")
    assert standing() == before

    assert not party.speak(f"referee, {command}", 0.55)
    assert party.speak(f"referee, {command}", 0.7).endswith("?")
    party.speak("no")
    assert standing() == before
    party.speak(f"referee, {command}", 0.7)
    party.speak("yeah")
    assert standing() != before


def test_undo_takes_back_a_later_call_before_a_command():
    party = Party()
    party.type("referee, best of five/B4")
    assert "B4 undone" in party.type("undo")
    assert party.state.best_of == 5


def test_a_command_that_is_heard_twice_over_acts_once():
    party = Party()
    party.speak("referee, someone joins")
    assert not party.speak("referee, someone joins please", revises=True)
    assert party.state.people == ("Ana", "Ben", "Red")


def test_a_call_that_turns_out_to_be_a_command_is_taken_back():
    party = Party()
    party.speak("B4")
    party.speak("what are the rules", revises=True)
    assert party.snapshot.calls == ()


def test_a_new_game_keeps_the_glasses_that_were_drunk():
    party = Party()
    party.type("B4/hit/referee, new game/C1/miss")
    assert [(s["game"], s["winner"], len(s["shots"])) for s in party.summaries] == [(1, None, 1)]
    assert [shot.square for shot in party.game.record.shots] == ["C1"]
    assert "one glass" in party.type("how much has Ben had")


def test_talk_during_the_refill_opens_no_game():
    party = Party()
    party.win("Ana")
    party.wait(90)
    for said, probability in [
        ("miss", 0.99),
        ("B4", 0.5),
        ("hit", 0.4),
        ("C3", 0.99),
        ("ready", 0.6),
    ]:
        assert not party.speak(said, probability)
    party.wait(60)
    party.speak("nope")
    assert (len(party.state.games), party.snapshot.phase) == (1, "between")
    party.speak("D2")
    assert party.speak("miss") == "D2, miss. Ben next."
    assert (party.game.number, len(party.game.record.shots)) == (2, 1)


def test_a_win_that_is_undone_or_mended_gets_a_new_summary():
    party = Party()
    party.win("Ana")
    party.type("Ben's E5 was a hit")
    assert [s["glasses"]["Ana"] for s in party.summaries] == [0, 1]
    party.type("undo/undo")
    assert party.snapshot.phase == "playing"
    party.session.close()
    assert (party.summaries[-1]["game"], party.summaries[-1]["winner"]) == (1, None)


def test_a_series_can_be_stretched_and_is_followed_by_another():
    party = Party()
    party.win("Ben")
    party.win("Ben")
    assert party.snapshot.phase == "over"
    assert "odd" in party.type("referee, best of four")
    party.type("referee, best of five")
    assert party.snapshot.phase == "between"
    assert "past that" in party.type("referee, best of three")
    assert "three games to none" in party.win("Ben")
    assert "Ana leads, one game to none" in party.win("Ana")


def test_a_substitute_takes_the_next_glasses_and_the_calls():
    party = Party()
    party.type("A1/hit/referee, Mary Jane subs in for Ben")
    assert party.type("whose turn") == "Mary Jane's turn."
    party.type("E5/miss/A2/hit")
    assert party.game.glass_counts() == {"Ana": 0, "Mary Jane": 1, "Ben": 1}
    assert "Ben is in" in party.speak("referee, Ben subs in for Ana")


def test_someone_who_is_out_of_the_bracket_can_step_in():
    party = Party(players="Ana,Ben,Cy,Di")
    assert "playing already" in party.type("referee, Di subs in for Ben")
    party.type("referee, Cy beat Di/referee, Di subs in for Ben")
    assert party.game.names == ("Ana", "Di")
    assert party.state.people == ("Ana", "Di", "Cy")


def test_nobody_steps_in_for_their_own_teammate():
    party = Party(players="Ana,Ben,Cy,Di+Eve")
    party.type("referee, Cy beat Di")
    assert "playing already" in party.type("referee, Eve subs in for Di")


def test_the_last_opponent_cannot_leave_the_game_behind():
    party = Party()
    party.type("A1/hit")
    assert "subs in for Ben" in party.type("referee, Ben leaves")
    assert len(party.state.open_game.record.shots) == 1


def test_a_third_side_turns_the_next_contest_into_a_bracket():
    party = Party(best_of=1)
    party.type("referee, Cy joins")
    assert "new bracket" in party.win("Ana")
    party.type("ready")
    assert len(party.snapshot.bracket) == 2


def test_a_variant_brings_no_drink_to_a_family_table():
    party = Party("classic")
    party.type("referee, let's play salvo")
    assert party.state.rules.salvo and not party.state.drinking
    assert "cannot be played" in party.type("referee, let's play minefield")
    party.type("referee, let's play battleshots with salvo")
    assert party.state.rules.salvo and party.state.drinking


@pytest.mark.parametrize("other", ["classic", "beer sea", "salvo"])
def test_changing_the_game_and_back_keeps_the_pour(other):
    party = Party()
    party.type(f"referee, the glasses hold water/referee, play {other}/referee, play battleshots")
    assert party.snapshot.table.pour.abv_percent == 0


def test_all_miss_answers_only_the_calls_that_wait():
    party = Party("salvo")
    party.type("all miss/B1, B2, B3/hit/they both missed/all miss")
    assert [shot.result for shot in party.game.record.shots] == ["hit", "miss", "miss"]


def test_a_salvo_can_be_all_hits_or_end_in_misses():
    party = Party("salvo")
    party.type("B1, B2, B3/all hit/C1, C2, C3/C2 hit/the rest missed")
    assert [shot.result for shot in party.game.record.shots] == ["hit"] * 4 + ["miss"] * 2


def test_a_typed_line_for_the_referee_is_never_met_with_silence():
    party = Party()
    assert party.type("referee, puase") == "Pause the game?"
    assert "I did not follow that." in party.type("referee, order a foo")
    assert party.type("foo") == ""


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("referee, Eve leaves", "Eve is not playing tonight."),
        ("how much has Eve had?", "Eve is not playing tonight."),
        ("Eve's B4 was a hit", "Eve is not playing tonight."),
        ("quit", "Ctrl-C saves the evening and ends it."),
        ("udno", "Undo the last thing that I recorded?"),
    ],
)
def test_a_typed_line_that_nearly_means_something_is_told_why_not(typed, said):
    assert Party().type(typed) == said


def test_a_name_that_ends_in_s_can_take_a_bare_apostrophe():
    party = Party(players="James,Ben")
    party.type("B4/miss/B4/miss/James' B4 was a hit")
    assert [shot.result for shot in party.game.record.shots] == ["hit", "miss"]


def test_a_table_that_is_ready_is_told_of_a_pause():
    party = Party()
    party.win("Ana")
    assert party.type("referee, pause/ready").endswith('Still paused. Say "referee, resume".')


def won_unannounced(hits="A1 A2 A3 A4 B1 B2 B3 C1 C2", said="Ana wins!"):
    party, (*earlier, last) = Party(), hits.split()
    misses = ["E1", "E2", "E3", "E4", "E5", "D5", "D4", "D3"]
    party.type("/".join(f"{a}/hit/{b}/miss" for a, b in zip(earlier, misses, strict=True)))
    assert said in party.type(f"{last}/hit")
    return party


def test_moves_after_a_typed_win_open_the_next_game():
    party = won_unannounced()
    party.type("C3/hit")
    assert [game.winner for game in party.state.games] == [0, None]


def test_moves_after_a_win_that_fits_no_fleet_carry_the_game_on():
    party = won_unannounced("A1 C1 E1 B2 D2 A3 C3 E3 B4", "Ben, did B4 sink your last ship?")
    party.type("C3/miss")
    assert [game.winner for game in party.state.games] == [None]


@pytest.mark.parametrize("then", [lambda party: party.type("yes"), lambda party: party.wait(30)])
def test_a_doubtful_win_stands_on_a_yes_or_when_nobody_disputes_it(then):
    party = won_unannounced("A1 C1 E1 B2 D2 A3 C3 E3 B4", "Ben, did B4 sink your last ship?")
    assert party.game.winner is None
    assert "Ana wins!" in then(party)


def test_naming_an_opener_starts_the_next_game_even_after_an_unannounced_win():
    party = won_unannounced()
    party.type("Ben goes first/A1/miss")
    assert [game.winner for game in party.state.games] == [0, None]
    assert [(shot.side, shot.square) for shot in party.game.record.shots] == [(1, "A1")]
