"""Games among the table's own talk, dealt from exchanges that the reader never learnt from.

    python -m benchmarks.talk
    python -m benchmarks.talk --spoken CORPUS --voices VOICES --count 3

Spoken lines are in three Kokoro voices that were not trained on, in the corpus's rooms and noise.
Nobody answers the referee. An interruption is a question, a warning of a repeat, or a read-back of
a shot that was not played.
"""

import re
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from assistant.game.shots import Shot
from assistant.language.words import spelled
from benchmarks.staging import scoring, speech
from benchmarks.staging.corpus import Corpus
from benchmarks.staging.games import DealtGame, deal
from benchmarks.staging.mixing import Cue, Room, pause
from benchmarks.staging.options import Figures, report, staging_parser
from benchmarks.staging.product import Event, Run
from tests.games import answer_to
from training.priors import WORDS_A_SECOND
from training.reader import exchanges
from training.reader.exchanges import Exchange

_PLAYERS_VOICES = ("af_sarah", "am_michael")
_GUESTS_VOICE = "bf_emma"
_GUESTS_LEVEL_DB = -3
_BEFORE_A_CALL_S, _BEFORE_AN_ANSWER_S, _AFTER_THE_GAME_S = 4.0, 1.2, 5.0


class Remark(NamedTuple):
    gap_s: float
    """The silence before it."""
    voice: str
    text: str


def remarks(game: DealtGame, talk: Sequence[Exchange], share: float) -> Iterator[Remark]:
    """`share` of the shots get an exchange, and the others a bare call and answer."""
    for shot in game.shots:
        rng = game.random(shot.id)
        fired = {each.square for each in game.shots[: shot.id + 1] if each.side == shot.side}
        unfired = [square for square in game.rules.board.squares if square not in fired]
        caller, defender = _PLAYERS_VOICES[shot.side], _PLAYERS_VOICES[1 - shot.side]
        fitting = [exchange for exchange in talk if exchange.result == shot.result]
        if fitting and len(unfired) > 1 and rng.random() < share:
            voices = {"c": caller, "d": defender, "g": _GUESTS_VOICE}
            others = rng.sample(unfired, 2)
            for turn in rng.choice(fitting).turns:
                yield Remark(
                    turn.gap_s, voices[turn.speaker], _filled(turn.text, game, shot, others)
                )
        else:
            yield Remark(_BEFORE_A_CALL_S, caller, shot.square)
            yield Remark(_BEFORE_AN_ANSWER_S, defender, answer_to(shot))


def _filled(text: str, game: DealtGame, shot: Shot, other_squares: Sequence[str]) -> str:
    slots = {"s": shot.square, "l": shot.square[0], "r": spelled(int(shot.square[1:]))}
    slots |= {"x": other_squares[0], "y": other_squares[1], "b": shot.ship or "destroyer"}
    slots |= {"c": game.sides[shot.side], "d": game.sides[1 - shot.side], "w": "Priya"}
    return re.sub(r"\*?\$(\w)", lambda slot: slots[slot[1]], text)


def _typed(script: Sequence[Remark]) -> Iterator[str]:
    now_s = 0.0
    for remark in script:
        now_s += remark.gap_s + len(remark.text.split()) / WORDS_A_SECOND
        yield f"@{now_s:.1f} {remark.text}"
    yield f"@{now_s + _AFTER_THE_GAME_S:.1f}"


def _spoken(script: Sequence[Remark]) -> Iterator[Cue]:
    for gap_s, voice, text in script:
        yield pause(gap_s)
        level_db = _GUESTS_LEVEL_DB if voice == _GUESTS_VOICE else 0
        yield Cue(voice, speech.rendered(voice, text), 0, level_db=level_db)
    yield pause(_AFTER_THE_GAME_S)


def count_interruptions(game: DealtGame, events: Sequence[Event]) -> Counter[str]:
    def gist(shot: Event) -> tuple[str, str, bool]:
        return shot["by"], shot["square"], shot["result"] == "miss"

    played = {gist(game.as_event(shot)) for shot in game.shots}
    lines = [line for line in scoring.lines_in(events) if line.get("aloud", True)]
    return Counter(
        questions=sum(line["kind"] == "question" for line in lines),
        false_warnings=sum(line["kind"] == "repeat" for line in lines),
        untrue_read_backs=sum(gist(line["shot"]) not in played for line in lines if "shot" in line),
    )


def measure(options: Namespace, condition: str) -> Figures:
    talk, counts = exchanges.load(held_out=True), Counter[str]()
    for number in range(options.count):
        game = deal(options.rules, options.seed, number, options.sealed)
        script = list(remarks(game, talk, options.share))
        if options.spoken:
            speech.render(((remark.voice, remark.text) for remark in script), options.voices)
            room = Room(options.spoken, condition, game.random("room"))
            events = Run().play_sound(room.sounds(_spoken(script)), game.arguments)
        else:
            events = Run().play_text(_typed(script), game.arguments)
        counts.update(scoring.count_record(game, events))
        counts.update(count_interruptions(game, events))
    kinds = ["questions", "false_warnings", "untrue_read_backs"]
    return {
        "sealed": options.sealed,
        **scoring.record_figures(counts),
        **scoring.interruption_figures(counts, kinds),
    }


def main(arguments: list[str] | None = None) -> None:
    parser = staging_parser(__doc__, 40, "games")
    add = parser.add_argument
    add("--share", type=float, default=2 / 3, help="of the shots that have talk around them (2/3)")
    add("--sealed", action="store_true", help="tell the referee both fleets")
    add("--spoken", type=Corpus, metavar="CORPUS", help="speak the lines; otherwise they are typed")
    add("--voices", type=Path, help=speech.VOICES_HELP)
    options = parser.parse_args(arguments)
    if not options.spoken:
        options.condition = ["typed"]
    report("talk", measure, options)


if __name__ == "__main__":
    main()
