"""Whole spoken games, in which some calls are repeats and guests talk between turns.

    python -m benchmarks.games CORPUS ignoring
    python -m benchmarks.games CORPUS correcting --condition table party --voices VOICES

Players either ignore the referee, or answer its questions and correct it, twice a shot at most.
An interruption is a question, a false warning of a repeat, or a correction. The same slip again is
a wrong letter in a read-back, after that side has corrected that letter.

A soundcheck reads takes that no call uses, so only speakers with two takes of every letter can
play. `--soundcheck skip` has the same speakers play the same games without it.

The reply time runs from the end of an answer until a line is decided, had the sound come in real
time. It includes the wait for the pause and the processor's time, but no device's buffers and no
rendering. A pipe is read a tenth of a second at a time, which adds half of that on average.
"""

from argparse import Namespace
from collections import Counter
from itertools import chain, product
from pathlib import Path

import numpy as np

from assistant.audio.format import Samples
from assistant.settings.rule_files import load_rules
from benchmarks.staging import scoring, speech
from benchmarks.staging.corpus import Corpus
from benchmarks.staging.games import deal
from benchmarks.staging.mixing import Room
from benchmarks.staging.options import Figures, percent, report, staging_parser
from benchmarks.staging.players import CORRECTIONS, AttentivePlayers, Players
from benchmarks.staging.product import Run


def measure(options: Namespace, condition: str) -> Figures:
    counts, waits_s, callers = Counter[str](), list[float](), set[str]()
    for number in range(options.count):
        game, run = deal(options.rules, options.seed, number, options.sealed), Run()
        room = Room(options.corpus, condition, game.random("room"))
        if options.players == "correcting":
            players = AttentivePlayers(options.corpus, game, run.events)
        else:
            players = Players(options.corpus, game)
        readings = list(players.soundcheck(options.letters)) if options.soundcheck == "read" else []
        arguments = [*game.arguments, "--soundcheck"] if readings else game.arguments
        events = run.play_sound(room.sounds(chain(readings, players.cues())), arguments)

        timeline = room.timeline[len(readings) :]
        counts += scoring.count_record(game, events) + scoring.count_replies(game, timeline, events)
        counts += players.counts
        waits_s += scoring.reply_times_s(timeline, events)
        callers.update(filter(None, players.callers))
    return {
        "sealed": options.sealed,
        "soundcheck": options.soundcheck,
        "callers": len(callers),
        **game_figures(counts),
        "same_slip_again_a_game": round(counts["same_slip_again"] / options.count, 2),
        "median_reply_s": round(np.median(waits_s), 2),
        "nine_in_ten_replies_s": round(np.quantile(waits_s, 0.9), 2),
    }


def game_figures(counts: Counter[str]) -> Figures:
    return {
        **scoring.record_figures(counts),
        "announced_right": percent(counts["announced"], counts["fired"]),
        "repeats": counts["repeats"],
        "repeats_caught": percent(counts["caught"], counts["repeats"]),
        **scoring.interruption_figures(counts, ["questions", "false_warnings", "corrections"]),
    }


def _letters_for_a_soundcheck(corpus: Corpus, rules: str) -> dict[str, list[Samples]]:
    squares = load_rules(rules).board.squares
    letters = corpus.set_aside(sorted({square[0].lower() for square in squares}))
    if len(corpus.callers(squares)) < 2:
        raise SystemExit("A soundcheck needs two speakers who have two takes of every letter.")
    return letters


def main(arguments: list[str] | None = None) -> None:
    parser = staging_parser(__doc__, 7, "games")
    add = parser.add_argument
    add("corpus", type=Corpus)
    add("players", choices=["ignoring", "correcting"])
    add("--sealed", action="store_true", help="tell the referee both fleets")
    add("--soundcheck", choices=["read", "skip"])
    add("--voices", type=Path, help=speech.VOICES_HELP)
    options = parser.parse_args(arguments)
    if options.soundcheck:
        options.letters = _letters_for_a_soundcheck(options.corpus, options.rules)
    if options.players == "correcting":
        speech.render(product(options.corpus.answerers(), CORRECTIONS), options.voices)
    report(f"games, {options.players}", measure, options)


if __name__ == "__main__":
    main()
