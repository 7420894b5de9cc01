"""Hearing figures for an evening that was played with --keep-audio.

The truth is the evening's record, so the table must have corrected it. Calls and answers are each
aligned with it in order, as first heard and with no help from the state of the game.
"""

import argparse
import json
from collections.abc import Sequence

from rapidfuzz.distance import LCSseq

from assistant.app.options import add_engine_option
from assistant.app.saved_evenings import find_evening
from assistant.audio.files import read_blocks
from assistant.errors import BattleshotsError
from assistant.evening.state import EveningState
from assistant.hearing.engines import open_engine
from assistant.hearing.listener import Listener, final
from assistant.journal.reading import read_evening
from assistant.language.grammar import Vocabulary
from assistant.language.meanings.moves import Answer, Call
from assistant.wording import load_grammar


def measure(recording: str, state: EveningState, engine: str) -> dict[str, object]:
    vocabulary = Vocabulary(state.rules.board, state.rules.ship_names, state.everyone)
    listener = Listener(open_engine(engine), load_grammar(vocabulary))
    utterances = [each for block in read_blocks(recording) for each in listener.feed(block)]
    heard = [meaning for each in final(utterances + listener.flush()) for meaning in each.meanings]
    shots = [shot for game in state.games for shot in game.record.shots]
    squares = [meaning.square for meaning in heard if isinstance(meaning, Call)]
    results = [meaning.result for meaning in heard if isinstance(meaning, Answer)]
    return {
        "minutes": round(listener.now_s / 60, 1),
        "calls": _aligned([shot.square for shot in shots if shot.square], squares),
        "answers": _aligned([shot.result for shot in shots if shot.result], results),
    }


def _aligned(truth: Sequence[str], heard: Sequence[str]) -> dict[str, int]:
    right = LCSseq.similarity(truth, heard)
    return {"in_record": len(truth), "heard_right": right, "other_hearings": len(heard) - right}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("recording")
    parser.add_argument("evening", nargs="?", help="its number in `history`; otherwise the last")
    add_engine_option(parser)
    options = parser.parse_args()
    try:
        state = read_evening(find_evening(options.evening)).state
        print(json.dumps(measure(options.recording, state, options.engine)))
    except BattleshotsError as error:
        raise SystemExit(error) from None


if __name__ == "__main__":
    main()
