"""The recogniser's phrases and its free transcripts, weighed together."""

import random

import pytest

from assistant.language.utterances import Reading, Transcript, Utterance
from assistant.wording import load_wordings
from tests.table import Table
from training.reader.drawing import Drawing
from training.reader.examples import example


def test_what_the_recogniser_is_sure_of_is_settled():
    table = Table()
    table.speak("B4")
    table.transcribed({"it": 1.0}, phrases={"hit": 0.9})
    assert table.shots == ["Ana B4 hit"]


def test_a_phrase_that_the_grammar_forced_gives_way_to_the_words_as_written():
    table = Table()
    table.speak("D3")
    table.transcribed({"that's a hit on D three": 1.0}, phrases={"hit, um, D3": 0.95})
    assert (table.shots, table.snapshot.calls) == (["Ana D3 hit"], ())


@pytest.mark.parametrize(
    ("lull_s", "share", "is_shot"), [(0, 0.4, True), (90, 0.4, False), (90, 1.0, True)]
)
def test_after_a_lull_only_clear_free_wordings_make_a_shot(lull_s, share, is_shot):
    table = Table()
    for said in ("D4", "miss"):
        table.speak(said)
    table.wait(lull_s)
    for said in ("my gut says B four", "you found one of my glasses"):
        table.transcribed({said: share, "is there any more ice in the freezer": 1 - share})
    assert table.shots[1:] == ["Ben B4 hit"] * is_shot


def test_transcripts_that_disagree_about_the_square_leave_it_to_the_tracker():
    table = Table()
    for said in ("D4", "miss", "A1", "miss"):
        table.speak(said)
    table.transcribed({"my gut says D four": 0.5, "my gut says B four": 0.5})
    table.speak("hit")
    assert table.shots[-1] == "Ana B4 hit"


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


@pytest.mark.parametrize(
    ("named", "shots"),
    [(0.8, ["Ana A1 miss", "Ben D4 miss"]), (0.995, ["Ana D4 miss", "Ben B4 miss"])],
)
def test_a_correction_goes_to_an_earlier_caller_only_if_the_name_was_clear(named, shots):
    table = Table()
    for said in ("A1", "miss", "B4", "miss"):
        table.speak(said)
    table.speak({"Ana said D4": named, "no, I said D4": 0.997 - named})
    assert table.shots == shots


def test_a_correction_stands_if_noise_covers_its_first_word():
    table = Table()
    for said in ("B4", "miss", "said D4"):
        table.speak(said)
    assert table.shots == ["Ana D4 miss"]


def test_a_first_call_can_be_corrected_in_a_voice_that_sounds_unlike_it():
    table = Table()
    table.speak("C5", voice=(1.0, 0.0))
    assert table.speak("correction, C1", voice=(0.0, 1.0)) == "C1, then."


def test_a_lone_word_that_may_be_an_answer_is_left_to_the_tracker():
    table = Table()
    table.speak("D3")
    assert table.transcribed({"mess": 1.0}, phrases={"miss": 0.42}).startswith("D3, miss.")


def test_a_faint_call_is_kept_in_case_it_is_answered():
    table = Table()
    assert table.transcribed({"I'm feeling sleepy": 0.8, "I'm feeling C three": 0.2}) == ""
    table.speak("miss")
    assert table.shots == ["Ana C3 miss"]


def test_an_alarm_in_only_some_transcripts_is_asked_about():
    table = Table()
    said = table.transcribed({"Ben has stopped reading": 0.6, "Ben has stopped breathing": 0.4})
    assert said.endswith("Do you need first aid?") and "alert" not in table.state.switches
    assert "CPR" in table.type("yes")


def test_a_looping_transcript_changes_nothing_but_may_still_raise_the_alarm():
    table = Table()
    table.type("B4/hit")
    assert table.transcribed({"that was a miss but" + " it was a miss" * 3: 1.0}) == ""
    assert table.shots == ["Ana B4 hit"]
    assert "CPR" in table.transcribed({"he's not breathing " * 3: 1.0})


@pytest.mark.parametrize(
    ("rules", "players"), [("battleshots", "Ana,Ben,Priya"), ("salvo,minefield", "Ana+Cy,Ben+Di")]
)
def test_any_scored_readings_and_transcripts_can_be_heard(rules, players):
    """Each meaning comes at every degree of doubt, so each is also put into words."""
    table, rng, drawing = Table(rules, players), random.Random(rules), Drawing()
    kinds = [*load_wordings().moves, *load_wordings().commands]
    for kind in rng.sample(kinds, len(kinds)) * 2:
        grammar = table.session.grammar
        words = ["referee"] * rng.randrange(2) + grammar.sample(rng, kind)
        phrases = (words, grammar.sample(rng, rng.choice(kinds)))
        shares = (share := rng.random(), min(share, 1 - share) * rng.random())
        readings = map(Reading, map(grammar.meanings, phrases), shares)
        texts = (" ".join(example(drawing.draw(rng), rng).shown[1:]) for _ in range(2))
        start_s, table.now_s = table.now_s + 1, table.now_s + 2
        heard = Utterance(
            start_s,
            table.now_s,
            tuple(reading for reading in readings if reading.meanings),
            " ".join(words),
            transcripts=tuple(map(Transcript, texts, (0.7, 0.3))),
        )
        assert "{" not in table.hear(heard, revises=rng.random() < 0.2)
        table.type(rng.choice(["yes", "no", "referee, resume", "B2/hit"]))


def test_a_newcomers_name_comes_from_the_transcript():
    table = Table()
    said = table.transcribed({"referee add Priya": 1.0}, phrases={"referee, add player": 0.8})
    assert "Priya" in said


def test_a_letter_and_its_row_may_come_apart():
    table = Table()
    table.transcribed({"B": 1.0})
    table.transcribed({"four": 1.0})
    table.speak("miss")
    assert table.shots == ["Ana B4 miss"]


def test_a_retracted_answer_and_a_correction_of_it_add_up():
    table = Table()
    for said in ("B4", "miss"):
        table.speak(said)
    table.transcribed({"hang on it really did hit": 1.0}, phrases={"oh wait, sorry, hit": 0.4})
    assert table.shots == ["Ana B4 hit"]
