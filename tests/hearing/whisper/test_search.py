import string

import numpy as np
import pytest

from assistant.game.board import Board
from assistant.hearing.engine import merge_readings
from assistant.hearing.whisper.engine import calibrated
from assistant.hearing.whisper.phrase_prior import surprises
from assistant.hearing.whisper.search import Found, Search
from assistant.hearing.whisper.tokens import END, Speller
from assistant.language.grammar import Vocabulary
from assistant.language.words import words_of
from assistant.wording import load_grammar

TOKENS = ["<end>", "<start>", "<plain>", " ", "'", *string.ascii_lowercase, *string.ascii_uppercase]
TOKENS += [" b", "it", " h", " hit", *(f" {letter}" for letter in string.ascii_uppercase), " Je"]
SPELLER = Speller(TOKENS)
GRAMMAR = load_grammar(Vocabulary(ships=("dinghy",), names=("李",)))


class KnownTranscripts:
    """A model that is sure of how likely each of a few transcripts is."""

    def __init__(self, probabilities):
        self.paths = {
            (*(token for word in text.split() for token in SPELLER.spell(word)), END): probability
            for text, probability in probabilities.items()
        }

    def begin(self):
        self.beam = [()]
        return self.following()

    def extend(self, rows, tokens):
        self.beam = [(*self.beam[row], token) for row, token in zip(rows, tokens, strict=True)]
        return self.following()

    def following(self):
        mass = np.full((len(self.beam), len(TOKENS)), 1e-12)
        for row, so_far in enumerate(self.beam):
            for path, probability in self.paths.items():
                if path[: len(so_far)] == so_far:
                    mass[row, path[len(so_far)]] += probability
        return np.log(mass / mass.sum(axis=1, keepdims=True))


def search(probabilities, grammar=GRAMMAR):
    return Search(SPELLER).run(KnownTranscripts(probabilities), grammar)


def on_water(spellings, present):
    """The chance that each of those present was said to be on water."""
    said = {f"referee {name} is on water": chance for name, chance in spellings.items()}
    found = search(said, load_grammar(Vocabulary(names=present)))
    return {words[1]: chance for words, chance in found.phrases.items()}


def test_words_are_spelt_by_the_rank_of_their_merges():
    assert [TOKENS[token] for token in SPELLER.spell("hit")] == [" hit"]
    assert [TOKENS[token] for token in SPELLER.spell("bit's")] == [" b", "it", "'", "s"]
    assert SPELLER.spell("李") == ()


def test_each_phrase_keeps_the_probability_that_the_model_gives_it():
    found = search({"b four": 0.4, "bravo four": 0.1, "before": 0.25, "b": 0.2, "": 0.05})
    assert found.phrases == pytest.approx({("b", "four"): 0.4, ("bravo", "four"): 0.1})
    assert (found.unfinished, found.wordless) == pytest.approx((0.2, 0.05))


def test_a_word_counts_with_a_capital_or_without():
    assert search({"B four": 0.7, "b four": 0.3}).phrases == pytest.approx({("b", "four"): 1})


@pytest.mark.parametrize(
    ("written", "name"),
    [("Shivon", "Siobhan"), ("Muhammad", "Mohammed"), ("Pria", "Priya"), ("Jose", "José")],
)
def test_a_name_is_matched_by_its_sound(written, name):
    chances = on_water({written: 1}, ("Siobhan", "Mohammed", "Priya", "José"))
    assert chances[words_of(name)[0]] > 0.8


def test_belief_that_is_spread_over_spellings_of_a_name_adds_up():
    spellings = {"Shivon": 0.3, "Shevaun": 0.25, "Shivawn": 0.25, "Siobhan": 0.2}
    assert 0.8 < on_water(spellings, ("Siobhan", "Ben"))["siobhan"] <= 1


def test_two_names_that_sound_alike_stay_as_doubtful_as_the_sound_was():
    chances = on_water({"Jan": 0.55, "Jen": 0.45}, ("Jan", "Jen"))
    assert chances == pytest.approx({"jan": 0.55, "jen": 0.45}, abs=0.03)
    assert on_water({"Jen": 1}, ("Jan", "Jen"))["jan"] < 0.1


def test_somebody_who_is_not_there_is_not_taken_for_a_player():
    assert sum(on_water({"Victoria": 1}, ("Tom", "Ben")).values()) < 0.2


def test_a_move_that_runs_on_into_talk_is_no_phrase():
    assert search({"hit me up": 1.0}).phrases == {}


def test_long_talk_is_followed_only_while_it_could_become_a_reading():
    model = KnownTranscripts({"hit " * count + "up": 0.3**count for count in range(22)})
    Search(SPELLER).run(model, GRAMMAR)
    assert 12 < len(model.beam[0]) < 18


def test_a_tables_own_words_can_be_spelt():
    assert list(search({"you sank my dinghy": 1.0}).phrases) == [("you", "sank", "my", "dinghy")]


def test_wordings_of_one_meaning_add_up():
    scored = [(("d", "four"), 0.35), (("b", "four"), 0.3), (("bravo", "four"), 0.2), (("up",), 0.1)]
    readings, text = merge_readings(scored, GRAMMAR)
    assert {str(r.meanings[0]): r.probability for r in readings} == pytest.approx(
        {"B4": 0.5, "D4": 0.35}
    )
    assert text == "b four"


@pytest.mark.parametrize(("size", "square"), [(5, "D4"), (10, "G4")])
def test_a_square_off_the_board_yields_to_one_on_it(size, square):
    grammar = load_grammar(Vocabulary(Board(size, size)))
    readings, _ = merge_readings([(("g", "four"), 0.8), (("d", "four"), 0.19)], grammar)
    assert readings[0].meanings[0].square == square
    assert readings[0].probability > 0.75


def test_calibration_keeps_the_order_and_shares_out_all_the_probability():
    phrases = {("hit",): 0.5, ("miss",): 0.1}
    found = calibrated(Found(phrases, 0.3, 0.1), dict.fromkeys(phrases, 0.0), 0.8, 0.5)
    assert found.phrases["hit",] > found.phrases["miss",] > 0.1
    assert sum(found.phrases.values()) + found.unfinished + found.wordless == pytest.approx(1)


def test_surprise_is_the_cost_of_beginning_so_when_anything_is_said():
    model = KnownTranscripts({"": 0.5, "b four": 0.3, "b five": 0.1, "hit": 0.05, "hit me": 0.05})
    texts = ["b four", "hit", "b", "hit me"]
    spellings = [[t for word in text.split() for t in SPELLER.spell(word)] for text in texts]
    assert np.exp(-np.array(surprises(model, spellings))) == pytest.approx([0.6, 0.2, 0.8, 0.1])


def test_a_bonus_lifts_a_phrase_against_talk_and_against_other_phrases():
    rare, common = ("sunk", "dinghy"), ("sunk", "destroyer")
    found = calibrated(Found({rare: 0.1, common: 0.2}), {rare: np.log(11), common: 0}, 1, 1)
    assert found.phrases == pytest.approx({rare: 0.55, common: 0.1})
