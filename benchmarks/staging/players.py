"""What is said at a staged table. On each side a real speaker calls and a synthetic one answers."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from random import Random

import numpy as np

from assistant.audio.format import RATE_HZ, Samples, silence
from assistant.game.shots import Shot
from benchmarks.staging import speech
from benchmarks.staging.corpus import Corpus
from benchmarks.staging.games import DealtGame
from benchmarks.staging.mixing import Cue, levelled, pause
from benchmarks.staging.product import Event

REPEAT = "repeat"
"""Labels the call of a square that was fired at before. An answer is labelled with its `Shot`."""

_BEFORE_A_SQUARE = ("No, I said", "I said", "Correction", "No, it was")
_ABOUT_A_RESULT = {True: "No, that was a miss", False: "No, that was a hit"}
CORRECTIONS = (*_BEFORE_A_SQUARE, *_ABOUT_A_RESULT.values())

_ASIDE_SHARE = 0.2
_REPEAT_SHARE = 0.06
_LIKE_A_MOVE_SHARE = 1 / 3
_GUESTS = 3
_BEFORE_AN_ANSWER_S = (0.7, 2.0)
_BETWEEN_TURNS_S = (3.6, 6.0)
_WITHIN_A_SALVO_S = ((0.1, 0.3), (0.7, 1.6))  # in one breath, or one by one
_BETWEEN_LETTERS_S = (0.1, 0.5)
_AFTER_THE_LETTERS_S = 4.0
_LISTENING_S = 2.5
_RAISED_VOICE_DB = 3
_MOST_OBJECTIONS = 2  # to one shot, after which they play on


def aside(corpus: Corpus, rng: Random) -> Cue:
    """A guest's remark."""
    row = rng.choice(corpus.chatter(like_a_move=rng.random() < _LIKE_A_MOVE_SHARE))
    return Cue(f"guest {rng.randrange(_GUESTS)}", corpus.sound(row), rng.uniform(1, 2))


def pair_for_game(people: Sequence[str], seed: int, number: int) -> list[str]:
    """People take it in turns, because who calls matters more than anything else that is drawn."""
    order = Random(seed).sample(people, len(people))
    return [order[(2 * number + side) % len(order)] for side in (0, 1)]


class Players:
    """They take no notice of the referee."""

    def __init__(self, corpus: Corpus, game: DealtGame) -> None:
        self.counts: Counter[str] = Counter()
        """Of what they had to put right."""
        self._corpus, self._game, self._rng = corpus, game, Random()
        able = corpus.callers(game.rules.board.squares)
        # Few people have recorded all of a large board, so there each call finds its own speaker.
        self.callers = pair_for_game(able, game.seed, game.number) if len(able) > 1 else [None] * 2
        self._answerers = game.random("answerers").sample(corpus.answerers(), 2)

    def soundcheck(self, letters: Mapping[str, list[Samples]]) -> Iterator[Cue]:
        """Each caller reads out their takes of the board's letters."""
        rng = self._game.random("soundcheck")
        for seat, caller in zip(self._game.sides, self.callers, strict=True):
            gap = silence(int(rng.uniform(*_BETWEEN_LETTERS_S) * RATE_HZ))
            parts = [part for letter in letters[caller] for part in (gap, letter)]
            yield Cue(seat, np.concatenate(parts), _AFTER_THE_LETTERS_S)

    def cues(self) -> Iterator[Cue]:
        shots, is_salvo = self._game.shots, self._game.rules.salvo
        for _, fired in groupby(shots, lambda shot: shot.side if is_salvo else shot.id):
            turn = list(fired)
            self._rng = rng = self._game.random(turn[0].id)
            earlier = [shot for shot in shots[: turn[0].id] if shot.side == turn[0].side]
            if rng.random() < _ASIDE_SHARE:
                yield aside(self._corpus, rng)
            if earlier and not is_salvo and rng.random() < _REPEAT_SHARE:
                yield replace(self._call(rng.choice(earlier), _BETWEEN_TURNS_S), label=REPEAT)
            yield from self._turn(turn)

    def _turn(self, turn: list[Shot]) -> Iterator[Cue]:
        within_s = self._rng.choice(_WITHIN_A_SALVO_S)
        for shot in turn:
            yield self._call(shot, _BEFORE_AN_ANSWER_S if shot is turn[-1] else within_s)
        for shot in turn:
            yield self._answer(shot, _BETWEEN_TURNS_S if shot is turn[-1] else within_s)

    def _call(self, shot: Shot, pause_s: tuple[float, float] = (0, 0)) -> Cue:
        sound = self._corpus.call(shot.square, self._rng, self.callers[shot.side])
        return Cue(self._game.sides[shot.side], sound, self._rng.uniform(*pause_s))

    def _answer(self, shot: Shot, pause_s: tuple[float, float] = (0, 0)) -> Cue:
        means = f"sunk {shot.ship}" if shot.result == "sunk" else shot.result
        sound = self._corpus.answer(means, self._answerers[1 - shot.side], self._rng)
        return Cue(self._game.sides[1 - shot.side], sound, self._rng.uniform(*pause_s), shot)


class AttentivePlayers(Players):
    """They answer the referee's questions, and correct a wrong warning or read-back."""

    def __init__(self, corpus: Corpus, game: DealtGame, events: Sequence[Event]) -> None:
        """`events` grows as the referee listens."""
        if game.rules.salvo:
            raise SystemExit("Players who correct the referee cannot play salvo.")
        super().__init__(corpus, game)
        self._events, self._noticed = events, 0
        self._corrected_letters: set[tuple[int, str]] = set()

    def _turn(self, turn: list[Shot]) -> Iterator[Cue]:
        [shot] = turn
        call, answer = self._call(shot, _BEFORE_AN_ANSWER_S), self._answer(shot)
        rest_s = self._rng.uniform(*_BETWEEN_TURNS_S) - _LISTENING_S
        self._new_lines()
        yield call
        if any(line["kind"] in ("repeat", "question") for line in self._new_lines()):
            yield pause(_LISTENING_S)
            yield replace(self._square_again(shot), pause_s=1, level_db=_RAISED_VOICE_DB)
            self._new_lines()
        yield replace(answer, pause_s=_LISTENING_S)
        for attempt in range(_MOST_OBJECTIONS):
            if not (objection := self._objection(shot, is_first=attempt == 0)):
                break
            yield replace(objection, pause_s=_LISTENING_S, label=None, level_db=_RAISED_VOICE_DB)
        yield pause(rest_s)

    def _objection(self, shot: Shot, is_first: bool) -> Cue | None:
        lines = self._new_lines()
        if questions := [line for line in lines if line["kind"] == "question"]:
            return (self._call if questions[-1].get("about") == "square" else self._answer)(shot)
        told = [self._game.as_event(shot), *(line["shot"] for line in lines if "shot" in line)][-1]
        if told["square"] != shot.square:
            self.counts["corrections"] += 1
            letter = shot.side, shot.square[0]
            if is_first and told["square"] and told["square"][0] != shot.square[0]:
                self.counts["same_slip_again"] += letter in self._corrected_letters
                self._corrected_letters.add(letter)
            return self._square_again(shot)
        if (is_miss := shot.result == "miss") != (told["result"] == "miss"):
            self.counts["corrections"] += 1
            words = speech.rendered(self._answerers[1 - shot.side], _ABOUT_A_RESULT[is_miss])
            return replace(self._answer(shot), sound=words)
        return None

    def _square_again(self, shot: Shot) -> Cue:
        """No real speaker has the opening words, so the side's synthetic voice says those."""
        call = self._call(shot)
        opening = speech.rendered(self._answerers[shot.side], self._rng.choice(_BEFORE_A_SQUARE))
        parts = levelled(opening), silence(RATE_HZ // 8), levelled(call.sound)
        return replace(call, sound=np.concatenate(parts))

    def _new_lines(self) -> list[Event]:
        new, self._noticed = self._events[self._noticed :], len(self._events)
        return [event for event in new if event["event"] == "say"]
