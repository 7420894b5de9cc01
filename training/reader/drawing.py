"""Draws training sentences, each with the one before it, from exchanges, templates and grammar."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from assistant.language.grammar import Vocabulary
from assistant.wording import load_grammar
from training.reader import exchanges
from training.reader.exchanges import ANSWERS, SQUARE, Exchange, Turn
from training.reader.templates import Drawn, Templates

_FROM_EXCHANGES, _FROM_GRAMMAR = 0.36, 0.012
_WRONG_MOVE_DUE = 0.07
"""The tracker is sometimes wrong about what it is waiting for."""
_NOTHING_BEFORE = 0.12
_WITH_TALK, _WITH_OPENING = 0.2, 0.12
_FOLLOWS_CALL = 0.7
_LONGEST_ASIDE = 9
"""In words."""
_LONGEST_REPLY = 8
"""In letters. So short a line, such as "nope", means nothing without the one before."""
_SQUARES_BY_STANCE = {
    "asserts": "firm",
    "retracts": "firm",
    "wonders": "musing",
    "advises": "musing",
}
_WONDERING = re.compile(r"(what about|maybe) \$s\W*$")
_SHIPS = re.compile(r"(aircraft )?carrier|battle ?ship|destroyer|patrol( boat| ship)?|submarine")


class Drawing:
    def __init__(self) -> None:
        self.templates = Templates()
        learnt = exchanges.load(held_out=False)
        self._lines = list(in_context(learnt))
        self._before = defaultdict(list)
        """What a template may follow, by the move that is due."""
        for line in self._lines:
            self._before[line.due].append(line.text)
            if line.label == "call" and line.stance in _SQUARES_BY_STANCE:
                self._before[_SQUARES_BY_STANCE[line.stance]].append(line.text)
        # Players' own asides go round their moves, but for those that would change the move.
        self._asides = [
            _as_template(turn)
            for exchange in learnt
            for turn in exchange.turns
            if turn.label == "talk"
            and turn.speaker != "g"
            and 1 < len(turn.text.split()) <= _LONGEST_ASIDE
            and not re.search(r"\$[sxylrb]|kidding|joking|lied", turn.text)
        ]
        self.labels = sorted({*self.templates.labels, *(each.label for each in self._lines)})

    def draw(self, rng: random.Random) -> Drawn:
        share = rng.random()
        if share < _FROM_EXCHANGES:
            drawn = self._varied(rng.choice(self._lines), rng)
        else:
            is_grammar = share > 1 - _FROM_GRAMMAR
            drawn = _from_grammar(rng) if is_grammar else self.templates.draw(rng)
            drawn = self._after_a_line(drawn, rng)
        stands_alone = drawn.label == "call" or len(drawn.text) > _LONGEST_REPLY
        is_first = stands_alone and rng.random() < _NOTHING_BEFORE
        return replace(drawn, before="") if is_first else drawn

    def _after_a_line(self, drawn: Drawn, rng: random.Random) -> Drawn:
        is_reply = len(drawn.text) <= _LONGEST_REPLY
        follows_call = drawn.due == "answer" and (is_reply or rng.random() < _FOLLOWS_CALL)
        before = drawn.before or rng.choice(self._before["firm" if follows_call else drawn.due])
        due = rng.choice(("call", "answer", "answer")) if drawn.due == "musing" else drawn.due
        stance = (
            "wonders" if drawn.label == "call" and _WONDERING.search(drawn.text) else drawn.stance
        )
        return replace(drawn, before=before, due=due, stance=stance)

    def _varied(self, drawn: Drawn, rng: random.Random) -> Drawn:
        text, is_long = drawn.text, len(drawn.text) > _LONGEST_REPLY
        is_move = drawn.label in ("call", *ANSWERS) and drawn.stance == "asserts"
        if is_move and re.search(r"\$s|hit|miss|s[au]nk", text) and rng.random() < _WITH_TALK:
            text = ", ".join(rng.sample([text.rstrip("?"), rng.choice(self._asides)], 2))
        elif rng.random() < _WITH_OPENING:
            text = self.templates.expanded("<opening>, ", rng) + text
        if is_long and rng.random() < _WRONG_MOVE_DUE:
            drawn = replace(drawn, due="call" if drawn.due == "answer" else "answer")
        return replace(drawn, text=text)


def in_context(dealt: Sequence[Exchange]) -> Iterator[Drawn]:
    """Every line, as if these exchanges were one game."""
    before = ""
    for exchange in dealt:
        for at, turn in enumerate(exchange.turns):
            text, due = _as_template(turn), "answer" if exchange.awaits_answer(at) else "call"
            yield Drawn(text, turn.label, turn.stance, due, before=before)
            before = text


def _as_template(turn: Turn) -> str:
    """In the placeholders of examples.py, which give each word's role."""
    main = turn.main_square
    aside = "$o" if turn.label in ANSWERS or main else "$x"
    text = SQUARE.sub(lambda s: "$s" if main and s.start() == main.start() else aside, turn.text)
    is_in_halves = turn.label in ("letter", "row") or (turn.label == "call" and not main)
    letter, row = ("$a", "$r") if is_in_halves else ("$f", "$v")
    others = {"l": letter, "r": row, "b": "$b" if turn.label in ANSWERS else "$c"}
    return re.sub(r"\$([lrbcdw])\b", lambda each: others.get(each[1], "$n"), text).replace("*", "")


def _from_grammar(rng: random.Random) -> Drawn:
    kind = rng.choice(ANSWERS)
    words = " ".join(load_grammar(Vocabulary()).sample(rng, kind))
    return Drawn(_SHIPS.sub("$b", words), kind, "asserts", "answer")
