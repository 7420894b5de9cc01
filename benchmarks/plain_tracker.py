"""Our recogniser in front of a tracker that believes whatever it hears.

    python -m benchmarks.plain_tracker CORPUS

It gets the same sound as `benchmarks.games CORPUS ignoring`, and so shows what our tracker adds.
"""

from argparse import Namespace
from collections import Counter
from collections.abc import Iterable, Iterator

from assistant.app.commands.hear import grammar_for
from assistant.game.shots import RESULTS
from assistant.hearing.engines import open_engine
from assistant.hearing.listener import Listener, final
from benchmarks.games import game_figures
from benchmarks.staging.corpus import Corpus
from benchmarks.staging.games import SIDES, deal
from benchmarks.staging.mixing import Room
from benchmarks.staging.options import Figures, report, staging_parser
from benchmarks.staging.players import Players
from benchmarks.staging.product import Event
from benchmarks.staging.scoring import count_record, count_replies


def believe(meanings: Iterable[tuple[float, str]]) -> Iterator[Event]:
    """The sides take turns, and each answer goes with the square that was called last."""
    shots: list[Event] = []
    called = None
    for at_s, meaning in meanings:
        side, (word, _, ship) = SIDES[len(shots) % 2], meaning.partition(" ")
        if word[1:].isdecimal():
            repeated = any((shot["by"], shot["square"]) == (side, word) for shot in shots)
            called = None if repeated else word
            if repeated:
                yield {"event": "say", "kind": "repeat", "at": at_s}
        elif word in RESULTS and called:
            ship = ship if word == "sunk" else None
            shots.append({"by": side, "square": called, "result": word, "ship": ship})
            called = None
            yield {"event": "say", "kind": "result", "at": at_s, "shot": shots[-1]}
    yield {"event": "summary", "game": 1, "shots": shots, "winner": shots and shots[-1]["by"]}


def measure(options: Namespace, condition: str) -> Figures:
    engine, counts = open_engine("whisper"), Counter[str]()
    for number in range(options.count):
        game = deal(options.rules, options.seed, number)
        room = Room(options.corpus, condition, game.random("room"))
        listener = Listener(engine, grammar_for(options.rules))
        sounds = room.sounds(Players(options.corpus, game).cues())
        heard = final(utterance for sound in sounds for utterance in listener.feed(sound))
        events = list(believe((u.end_s, str(meaning)) for u in heard for meaning in u.meanings))
        counts.update(count_record(game, events))
        counts.update(count_replies(game, room.timeline, events))
    return game_figures(counts)


def main(arguments: list[str] | None = None) -> None:
    parser = staging_parser(__doc__, 7, "games")
    parser.add_argument("corpus", type=Corpus)
    report("plain tracker", measure, parser.parse_args(arguments))


if __name__ == "__main__":
    main()
