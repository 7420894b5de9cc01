import numpy as np
import pytest

from assistant.hearing.whisper.transcription import transcribe
from assistant.hearing.whisper.trigrams import STOCK_LETTER, Trigrams, key_of
from assistant.language.grammar import Vocabulary
from tests.hearing.whisper.test_search import SPELLER, TOKENS, KnownTranscripts


def written(probabilities, usual=("hit",), seconds=3):
    tokens = [token for word in usual for token in SPELLER.spell(word)]
    stored = {"key": np.array([key_of(tokens)]), "chance": np.array([0.5])}
    talk = Trigrams(stored, SPELLER)
    found = transcribe(
        KnownTranscripts(probabilities),
        TOKENS,
        seconds,
        lambda *run: talk.bonuses(*run, Vocabulary()),
    )
    return dict(found)


def test_runners_up_keep_their_shares():
    shares = written({"ax": 0.5, "ox": 0.3, "ex": 0.2, "ux": 1e-5})
    assert shares == pytest.approx({"ax": 0.5, "ox": 0.3, "ex": 0.2}, abs=0.01)


def test_trigrams_decide_a_close_call_and_no_other():
    assert next(iter(written({"b": 0.7, "hit": 0.3}))) == "hit"
    assert next(iter(written({"b": 0.98, "hit": 0.02}))) == "b"


def test_the_letters_of_the_board_are_favoured_alike_and_others_not():
    shares = written({"hit B": 0.3, "hit D": 0.3, "hit G": 0.4}, ("hit", STOCK_LETTER))
    assert shares["hit B"] == pytest.approx(shares["hit D"])
    assert shares["hit G"] < shares["hit D"] / 2


def test_a_model_that_never_ends_is_stopped():
    assert next(iter(written({"hit " * 50: 1.0}, seconds=1))) == " ".join(["hit"] * 7)
