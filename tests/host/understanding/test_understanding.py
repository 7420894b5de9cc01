"""Act, ask or stay silent: what the host does with a given verdict of the second reader."""

from dataclasses import replace

import pytest

from assistant.language.meanings.commands import NewGame, Pause
from assistant.language.meanings.drinks import Snooze
from assistant.language.meanings.first_aid import Worry
from assistant.language.meanings.game import Correct, WhoseTurn
from assistant.language.meanings.moves import Answer, Call
from assistant.language.utterances import Reading, Transcript, Utterance
from assistant.understanding.reader import Reader, Reception
from tests.party import solo_party
from tests.table import Table


@pytest.fixture
def reads(monkeypatch):
    def set_verdict(meaning, probability, talk=0.0):
        readings = (Reading((meaning,), probability),) if meaning else ()
        monkeypatch.setattr(Reader, "read", lambda *_: Reception(readings, talk))

    return set_verdict


def overhears(table, transcript, readings=()):
    table.wait(1.5)
    start_s, table.now_s = table.now_s, table.now_s + 1.5
    utterance = Utterance(start_s, table.now_s, readings, transcripts=(Transcript(transcript),))
    return " ".join(line.text for line in table.session.hear(utterance, table.now_s).lines)


@pytest.mark.parametrize("reply", ["yes", "yeah", "yeah, that's what I said", "miss"])
def test_yes_to_did_you_mean_miss_is_a_miss(reads, reply):
    table = Table()
    reads(Answer("miss"), 0.5)
    assert table.type("B4/blub") == "Did you mean miss?"
    assert table.lines[-1].aloud
    reads(None, 0, talk=1)
    table.type(reply)
    assert table.shots == ["Ana B4 miss"]


@pytest.mark.parametrize("reply", ["no", "nope"])
def test_no_to_did_you_mean_miss_leaves_the_call_waiting(reads, reply):
    table = Table()
    reads(Answer("miss"), 0.5)
    assert "Waiting for Ben" in table.type(f"B4/blub/{reply}")
    assert (table.shots, table.snapshot.calls) == ([], ("B4",))


@pytest.mark.parametrize(("then", "shots"), [("miss", "Ana C3 miss"), ("D1/hit", "Ana D1 hit")])
def test_a_doubtful_call_is_held_in_silence_until_it_is_answered(reads, then, shots):
    table = Table()
    reads(Call("C3"), 0.5, talk=0.5)
    table.type("blub")
    assert not any(line.aloud for line in table.lines)
    table.type(then)
    assert table.shots == [shots]


def test_a_doubtful_correction_changes_nothing_until_it_is_confirmed(reads):
    table = Table()
    reads(Correct(None, "D4", None, None), 0.5)
    assert "D4?" in table.type("B4/miss/blub")
    assert table.shots == ["Ana B4 miss"]
    table.type("yes")
    assert table.shots == ["Ana D4 miss"]


@pytest.mark.parametrize("command", [NewGame(), Pause()])
def test_what_stops_the_game_needs_the_referees_name_or_a_yes(reads, command):
    table = Table()
    table.type("B4/miss")
    before = replace(table.state)
    reads(command, 0.99)
    assert table.type("blub").endswith("?")
    assert table.state == before
    table.type("referee, blub")
    assert table.state != before


def test_it_says_aloud_that_it_did_not_follow_only_when_it_was_spoken_to(reads):
    table = Table()
    reads(None, 0, talk=1)
    assert table.type("blub") == table.type("the referee was blub") == ""
    assert "did not follow" in overhears(table, "referee blub")
    assert "did not follow" in table.type("blub, ref") and table.lines[-1].aloud


def test_an_answer_that_it_did_not_follow_is_asked_for_at_once(reads):
    table = Table()
    reads(None, 0, talk=0.1)
    assert table.type("B4/blub") == "B4: hit or miss?"


def test_overheard_talk_must_be_surer_than_what_is_addressed(reads):
    table = Table()
    reads(WhoseTurn(), 0.35, talk=0.65)
    assert table.type("referee, blub").startswith("Did you mean")
    assert overhears(table, "blub") == ""


def test_what_the_ear_is_sure_of_is_settled(reads):
    table = Table()
    table.speak("B4")
    reads(Answer("miss"), 1.0)
    overhears(table, "blub", (Reading((Answer("hit"),), 0.9),))
    assert table.shots == ["Ana B4 hit"]


def test_a_transcript_is_searched_for_signs_of_illness_first(reads):
    table = Table()
    reads(None, 0, talk=1)
    overhears(table, "guys I really think that Ben has stopped breathing")
    assert "alert" in table.state.switches


def writes(table, transcripts, readings=()):
    """Several ways to write one utterance, each with its probability."""
    table.wait(2)
    start_s, table.now_s = table.now_s, table.now_s + 1.5
    written = tuple(Transcript(*each) for each in transcripts.items())
    utterance = Utterance(start_s, table.now_s, readings, transcripts=written)
    return " ".join(line.text for line in table.session.hear(utterance, table.now_s).lines)


def test_a_question_is_overheard_in_play_but_not_after_a_long_lull(reads):
    table = Table()
    reads(WhoseTurn(), 0.8, talk=0.2)
    table.type("B4/miss")
    assert overhears(table, "blub") == "Ben's turn."
    table.wait(60)
    assert overhears(table, "blub") == ""
    assert overhears(table, "referee blub") == "Ben's turn."


def test_play_does_not_make_an_overheard_command_likelier(reads):
    reads(Snooze(), 0.8, talk=0.2)
    assert overhears(Table(), "blub") == ""


def test_transcripts_that_disagree_about_the_answer_are_asked_about():
    table = Table()
    table.speak("B4")
    both = {"you clipped my boat": 0.55, "you are miles off": 0.45}
    assert (writes(table, both), table.shots) == ("Did you mean hit?", [])


def test_transcripts_that_disagree_about_the_square_leave_it_to_the_tracker():
    table = Table()
    for said in ("D4", "miss", "A1", "miss"):
        table.speak(said)
    writes(table, {"my gut says D four": 0.5, "my gut says B four": 0.5})
    table.speak("hit")
    assert table.shots[-1] == "Ana B4 hit"


def test_a_phrase_that_the_grammar_forced_gives_way_to_the_words_as_written():
    table = Table()
    table.speak("D3")
    forced = (Reading((Answer("hit"), Call("D3")), 0.95),)
    writes(table, {"that's a hit on D three": 1.0}, forced)
    assert (table.shots, table.snapshot.calls) == (["Ana D3 hit"], ())


@pytest.mark.parametrize(
    ("before", "heard", "shot"),
    [
        ("B4/hit", {"that was a hit": 0.6, "that wasn't a hit": 0.38}, "Ana B4 miss"),
        ("B4/hit", {"that was a hit": 0.97, "that wasn't a hit": 0.02}, "Ana B4 hit"),
        ("B4", {"no I said B4": 0.56, "no I said D4": 0.37}, "Ana D4 miss"),
        ("", {"I said B4": 0.99}, "Ana B4 miss"),
    ],
)
def test_a_correction_is_unlikely_to_say_what_is_on_record(before, heard, shot):
    table = Table()
    for said in filter(None, before.split("/")):
        table.speak(said)
    table.speak(heard)
    if table.snapshot.calls:
        table.speak("miss")
    assert table.shots == [shot]


def test_a_first_call_can_be_corrected_in_a_voice_that_sounds_unlike_it():
    table = Table()
    table.speak("C5", voice=(1.0, 0.0))
    assert table.speak("correction, C1", voice=(0.0, 1.0)) == "C1, then."


def test_a_lone_word_that_may_be_an_answer_is_left_to_the_tracker():
    table = Table()
    table.speak("D3")
    assert overhears(table, "mess", (Reading((Answer("miss"),), 0.42),)) == "D3, miss. Ben."


def test_a_faint_call_is_kept_in_case_it_is_answered(reads):
    table = Table()
    reads(Call("C3"), 0.15, talk=0.85)
    assert overhears(table, "blub blub C three") == ""
    table.speak("miss")
    assert table.shots == ["Ana C3 miss"]


def test_an_alarm_in_only_some_transcripts_is_asked_about():
    table = Table()
    said = writes(table, {"Ben has stopped reading": 0.6, "Ben has stopped breathing": 0.4})
    assert said.endswith("Do you need first aid?") and "alert" not in table.state.switches


@pytest.mark.parametrize(
    ("transcript", "is_asked"),
    [("a small ice marker with skin mist", False), ("she has gone all blub", True)],
)
def test_an_overheard_worry_must_be_about_somebody(reads, transcript, is_asked):
    reads(Worry(), 0.8)
    assert ("first aid" in overhears(Table(), transcript)) == is_asked


def test_a_doctors_something_is_no_call_for_a_doctor():
    assert overhears(Table(), "get me a doctor's note for tomorrow") == ""


def test_the_callers_own_hit_gives_way_to_the_defenders_answer():
    table, ana, ben = Table(), (1.0, 0.0), (0.0, 1.0)
    for one, other in (("A1", "E5"), ("C1", "C5")):
        for said, voice in ((one, ana), ("miss", ben), (other, ben), ("miss", ana)):
            table.speak(said, 2, voice)
    for said, voice in (("B4", ana), ("hit", ana), ("miss", ben)):
        table.speak(said, 1.5, voice)
    assert table.shots[4:] == ["Ana B4 miss"]


def test_a_doubtful_answer_is_not_asked_about_when_none_is_due(reads):
    table = Table()
    table.type("B4/hit")
    reads(Answer("sunk"), 0.5, talk=0.5)
    assert table.type("blub") == ""


def test_whatever_is_typed_in_a_solo_game_is_for_the_referee(reads):
    reads(None, 0, talk=1)
    assert "did not follow" in solo_party().type("blub")


def test_a_transcript_that_goes_round_changes_nothing_but_may_still_raise_the_alarm(reads):
    table = Table()
    table.type("B4/hit")
    reads(Correct(None, None, "miss", None), 0.99)
    assert overhears(table, "that was a miss but" + " it was a miss" * 3) == ""
    assert table.shots == ["Ana B4 hit"]
    assert "CPR" in overhears(table, "he's not breathing " * 3)
