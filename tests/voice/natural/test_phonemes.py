import random
import re
from string import Formatter

import pytest

from assistant import places
from assistant.evening.explain import rules_in_short
from assistant.settings.rule_files import load_rules
from assistant.voice.natural import lexicon
from assistant.voice.natural.phonemes import phonemes
from assistant.voice.natural.reading import in_words
from assistant.voice.voice import sentences
from assistant.wording import _merged, load_phrasebook

LETTERS = dict(
    zip(
        "ABCDEFGHIJ",
        ["ˈeɪ", "bˈiː", "sˈiː", "dˈiː", "ˈiː", "ˈɛf", "dʒˈiː", "ˈeɪtʃ", "ˈaɪ", "dʒˈeɪ"],
        strict=True,
    )
)
SYMBOLS = set(" !,.:;?abdefhijklmnpstuvwzðŋɐɑɒɔəɛɜɡɪɹʃʊʌʒˈˌːθ")
TEMPLATES = [
    (key, template)
    for key, value in _merged(places.shipped("grammars") / "lines")["lines"].items()
    for template in ([value] if isinstance(value, str) else value)
]


def heard(fragments):
    return " ".join(map(phonemes, sentences(fragments)))


def filled(book, key, template, square):
    fields = {name: spec for _, name, spec, _ in Formatter().parse(template) if name}
    values = {name: 2 if "|" in spec else square for name, spec in fields.items()}
    return list(book._filled(template, values | {"whose": "Ben's "}))


def test_every_word_of_every_line_is_in_the_dictionary():
    book = load_phrasebook()
    spoken = (part for each in TEMPLATES for part in sentences(filled(book, *each, "B4")))
    words = {word.lower() for sentence in spoken for word in in_words(sentence) if len(word) > 1}
    assert {word for word in words if not lexicon.known(word)} == set()
    assert len(words) > 500


@pytest.mark.parametrize("letter", LETTERS)
def test_a_square_is_a_letter_and_a_number_in_every_line(letter):
    book = load_phrasebook()
    for key, template in TEMPLATES:
        if "{square}" in template:
            assert f"{LETTERS[letter]} fˈɔː" in heard(filled(book, key, template, f"{letter}4"))


def test_a_capital_a_inside_any_sentence_is_the_letter():
    book = load_phrasebook()
    inside = [each for each in TEMPLATES if re.search(r"(?<![.!?]) A\b", each[1])]
    assert inside and all(" ˈeɪ " in f"{heard(filled(book, *each, 'B4'))} " for each in inside)
    [board, *_] = rules_in_short(book, load_rules("classic"))
    assert "kˈɒləmz ˈeɪ tə dʒˈeɪ," in heard(board.fragments)


@pytest.mark.parametrize(
    ("text", "begins"),
    [
        ("A hit costs a glass.", "ɐ hˈɪt"),
        ("A or B?", "ˈeɪ ɔː bˈiː"),
        ("Team A opens.", "tˈiːm ˈeɪ"),
    ],
)
def test_the_article_stays_an_article(text, begins):
    assert heard([load_phrasebook().fragment(text)]).startswith(begins)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("330 ml at 4.5%.", "three hundred and thirty millilitres at four point five percent ."),
        ("0.9 US drinks", "zero point nine U S drinks"),
        ("100 to 120 times", "one hundred to one hundred and twenty times"),
        ("Ctrl-C, 007", "control C , zero zero seven"),
    ],
)
def test_numbers_and_abbreviations_are_said_in_full(text, said):
    assert " ".join(in_words(text)) == said


@pytest.mark.parametrize(
    ("name", "sound"),
    [("Zoë", "zˈəʊi"), ("Di's", "dˈaɪz"), ("TJ", "tˈiː dʒˈeɪ"), ("Priya", "pɹˈiːə"), ("?!", "")],
)
def test_names(name, sound):
    assert phonemes(name) == sound


def test_any_name_comes_out_in_the_voices_own_symbols():
    rng = random.Random(0)
    for _ in range(12):
        name = "".join(rng.choices("abeghkloqrstuxyzÅßñøДя李明ש'- 7", k=rng.randint(1, 9)))
        assert set(phonemes(f"Your shot, {name}.")) <= SYMBOLS, name
