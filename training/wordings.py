"""Sentences from the product's grammar and from the reader's data, for the voices to say."""

import random
import re
from functools import cache

from assistant.language.grammar import Vocabulary
from assistant.language.words import spelled, words_of
from assistant.wording import load_grammar
from training.reader.drawing import Drawing
from training.reader.examples import placeholder, some
from training.sentences import invent

STAND_INS = ("ana", "ben")
# These are in the grammar for people who type. The recogniser is taught one spelling of each sound.
TYPED_FORMS = {
    "bee": "b", "dee": "d", "alfa": "alpha", "juliett": "juliet", "ok": "okay", "umm": "um",
    "uhh": "uh", "hm": "hmm", "mm": "hmm", "ahh": "ah", "aww": "aw", "thats": "that's",
    "damnit": "dammit", **{f"{name}s": f"{name}'s" for name in STAND_INS},
}  # fmt: skip
LONGEST_SENTENCE = 14
"""In words."""
_INVENTED = {"square": "square", "player": "name", "stranger": "name", "row": "digit"}
_SAYABLE = re.compile(r"[A-Za-z][A-Za-z' ,?]*")


def table_sentence(rng: random.Random) -> str:
    """Talk, requests and moves in the midst of talk, as the reader learns them."""

    def filled(found: re.Match[str]) -> str:
        thing = placeholder(found[0])[0]
        return invent(_INVENTED[thing], rng, []) if thing in _INVENTED else some(thing, rng)

    while True:
        sentence = re.sub(r"\$\w", filled, _drawing().draw(rng).text)
        sentence = re.sub(r"\b\d\d?\b", lambda number: spelled(int(number[0])), sentence)
        if _SAYABLE.fullmatch(sentence) and len(sentence.split()) <= LONGEST_SENTENCE:
            return re.sub(r"\w+", lambda word: TYPED_FORMS.get(word[0], word[0]), sentence)


@cache
def _drawing() -> Drawing:
    return Drawing()


def grammar_sentence(rng: random.Random) -> str:
    grammar = load_grammar(Vocabulary(names=STAND_INS))
    wordings = grammar.wordings
    kind = rng.choice([*wordings.commands, *wordings.moves, *("hit", "miss", "sunk", "square") * 2])
    # A random walk takes every optional turn half the time, which nobody does in speech.
    words = min((grammar.sample(rng, kind) for _ in range(rng.randint(1, 4))), key=len)
    if kind in wordings.examples and rng.random() < 0.35:
        words = list(words_of(rng.choice(wordings.examples[kind])))
    sentence = " ".join(TYPED_FORMS.get(word, word) for word in words).replace(" 's", "'s")
    sentence = re.sub(rf"\b({'|'.join(STAND_INS)})\b", lambda _: invent("name", rng, []), sentence)
    if len(words) > 4 or rng.random() < 0.7:
        return sentence
    patterns = rng.choice(wordings.parts[rng.choice(("filler", "oath"))])
    plain = [part for part in re.sub(r"\[.*?\]", "", patterns).split("|") if not {*"()"} & {*part}]
    aside = " ".join(TYPED_FORMS.get(word, word) for word in rng.choice(plain or ["oh"]).split())
    return f"{aside}, {sentence}" if rng.random() < 0.7 else f"{sentence}, {aside}"
