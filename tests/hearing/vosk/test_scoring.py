"""What a table gets from Vosk's two decodings. They are scripted, for want of an English model."""

from types import SimpleNamespace

import pytest

from assistant import thresholds
from assistant.hearing.vosk.decoder import Alternative, TimedWord
from assistant.hearing.vosk.lexicon import Lexicon
from assistant.hearing.vosk.scoring import recognition_of
from assistant.language.utterances import Utterance
from tests.party import Party

LACKING = {"unpause", "<UNK>", "<unk>"}
LEXICON = Lexicon(SimpleNamespace(vosk_model_find_word=lambda word: -1 if word in LACKING else 1))
WORD_S = 0.3


def alternatives(scores):
    """Each word takes the same time. A dash is a pause, and a plus joins words into one's time."""
    return [
        Alternative(
            tuple(
                TimedWord(word, at * WORD_S, (at + 1) * WORD_S)
                for at, words in enumerate(text.split())
                for word in words.split("+")
                if word != "-"
            ),
            score,
        )
        for text, score in scores.items()
    ]


def recognised(party, held, free):
    grammar = party.session.grammar
    return recognition_of(alternatives(held), lambda: alternatives(free), LEXICON, grammar)


def say(party, held, free):
    found = recognised(party, held, free)
    party.now_s += 3
    times = party.now_s - 1, party.now_s
    return party.hear(Utterance(*times, found.readings, found.text, transcripts=found.transcribe()))


@pytest.mark.parametrize(
    ("held", "free"),
    [
        ("[unk] b four", "- before"),
        ("[unk] b four", "the before"),
        ("b [unk] four [unk]", "be [unk] for"),
    ],
)
def test_a_stray_sound_leaves_a_call_clear(held, free):
    best = recognised(Party(), {held: 100}, {free: 96}).readings[0]
    assert str(*best.meanings) == "B4" and best.probability > thresholds.CLEAR_MOVE


@pytest.mark.parametrize(
    ("unknown", "is_called"), [("i+reckon+maybe", True), ("i+won't+call", False)]
)
def test_unknown_words_beside_a_call_are_read_with_it(unknown, is_called):
    party = Party()
    say(party, {"[unk] b four": 100}, {f"{unknown} before": 101})
    assert party.type("miss").startswith("B4, miss") == is_called


def test_an_unknown_word_can_deny_a_command():
    party = Party()
    party.type("B4/hit")
    say(party, {"[unk] undo": 100}, {"don't undo": 100})
    assert len(party.game.record.shots) == 1


@pytest.mark.parametrize(
    ("held", "free"),
    [
        ({"[unk] he's not breathing": 100}, {"- he's not breathing": 96}),
        ({"my mate want wake up": 100}, {"my flatmate simply won't wake up": 108}),
        ({"hit - - b three": 100}, {"he has quit breathing": 135}),
    ],
)
def test_a_call_for_help_gets_through(held, free):
    assert "Call your emergency number" in say(Party(), held, free)


def test_talk_that_was_forced_onto_a_move_is_no_move():
    found = recognised(Party(), {"miss": 100}, {"pizza": 115})
    assert found.understood < 0.05 and found.transcribe()[0].text == "pizza"


def test_a_move_that_both_decodings_heard_is_sure_and_needs_no_transcript():
    found = recognised(Party(), {"miss": 100}, {"miss": 110})
    assert thresholds.DRASTIC_REQUEST < found.understood < thresholds.EMERGENCY_NUMBER
    assert found.transcribe() == ()


def test_a_clear_call_off_the_board_is_sure_enough_for_a_warning():
    found = recognised(Party(), {"hotel nine": 100}, {"hotel nine": 92})
    assert found.understood > thresholds.OFF_BOARD


def test_a_newcomer_is_named_by_the_free_decoding():
    party = Party(players="Ana,Ben,Cy")
    say(party, {"referee [unk] joins": 100}, {"referee tom joins": 102})
    assert "Tom" in party.state.people


def test_a_word_that_the_model_lacks_is_heard_by_its_homophone():
    assert LEXICON.for_model(["referee", "unpause"]) == "referee un pause"
    heard = {"referee un pause": 100}
    assert recognised(Party(), heard, heard).text == "referee unpause"


def test_mere_talk_is_decoded_freely_only_when_its_words_are_wanted():
    free = [alternatives({"where is the bottle opener": 130})]
    held = alternatives({"wait is the battle opens": 100})
    found = recognition_of(held, free.pop, LEXICON, Party().session.grammar)
    assert free and not found.readings
    assert found.transcribe()[0].text == "where is the bottle opener"


def test_a_knock_is_wordless():
    assert recognised(Party(), {"[unk]": 50}, {"the": 45}).wordless > 0.9
