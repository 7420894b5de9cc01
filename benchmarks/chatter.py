"""Talk with no move in it, a third of it made to sound like one.

    python -m benchmarks.chatter CORPUS --condition party

A false hearing is a meaning that `battleshots hear` prints. A phantom is a shot that `play` has
on record at the end.
"""

from argparse import Namespace
from random import Random

from assistant.audio.format import RATE_HZ
from benchmarks.staging.corpus import Corpus
from benchmarks.staging.games import play_arguments
from benchmarks.staging.mixing import record
from benchmarks.staging.options import Figures, report, staging_parser
from benchmarks.staging.players import aside
from benchmarks.staging.product import Run, hear
from benchmarks.staging.scoring import final_record


def measure(options: Namespace, condition: str) -> Figures:
    rng, cues, length = Random(options.seed), [], 0
    while length < 60 * options.count * RATE_HZ:
        cues.append(aside(options.corpus, rng))
        length += cues[-1].length
    audio = record(cues, options.corpus, condition, rng).audio
    [heard] = hear([audio], options.rules)
    events = Run().play_sound([audio], play_arguments(options.rules))
    return {
        "minutes": options.count,
        "false_hearings_an_hour": round(len(heard) * 3600 * RATE_HZ / len(audio), 1),
        "phantom_shots": len(final_record(events)),
    }


def main(arguments: list[str] | None = None) -> None:
    parser = staging_parser(__doc__, 20, "minutes")
    parser.add_argument("corpus", type=Corpus)
    report("chatter", measure, parser.parse_args(arguments))


if __name__ == "__main__":
    main()
