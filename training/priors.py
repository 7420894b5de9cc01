"""Fits the tracker's priors to games staged from the labelled exchanges.

python -m training.priors

Each line's part follows from its speaker and its place. Every exchange is staged twice, once whole
and once as only its call and answer, since tables also play without talk.
"""

import math
import re
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from assistant.language.utterances import STANCES
from assistant.tracker import fitted_priors
from assistant.tracker.priors import SHORTEST_GAP_S
from training.reader import exchanges
from training.reader.exchanges import ANSWERS, Exchange, Turn

WORDS_A_SECOND = 3.0
_PLAIN = re.compile(r"\*?\$[sxy]|(that's a )?(hit|miss)|sunk|you (hit|s[au]nk) my \$b")
"""The product reads no stance in these."""
_STEADIEST = 1.6
"""Writers are more regular than real tables, so no spread is taken to be narrower than this."""
_IN_BARE_WORDS = {True: 0.045, False: 0.012}
"""They also spell out more. Each part is taken to be said this much more often as a bare move, by
whether a call is waiting: once it is answered, a bare result is as likely the next shot's."""
_ANY_STANCE, _RETRACTED = 0.02, 0.3
"""The reader makes mistakes, and most often between asserting and retracting."""
_VISITS = {
    "next_call": "shot",
    "echo_of_last_shot": "shot",
    "remark_on_a_square": "shot",
    "second_thought": "firm",
    "second_thought_if_musing": "wondering",
    "echo": "call",
    "advice": "call",
    "answer": "firm",
    "answer_if_musing": "wondering",
    "hope": "call",
    "sinking_line": "sinking",
    "said_again": "shot",
    "replaced": "shot",
    "cheer": "shot",
    "contrary_remark": "shot",
}
"""For each part, what its count is a share of."""
_HEADER = '''"""Written by `python -m training.priors`, from model-labelled exchanges."""

# A part's chance, its median gap in seconds and steadiness, and a weight for each of STANCES.
FITTED: dict[str, tuple[float, float, float, list[float]]] = {
'''


class Mention(NamedTuple):
    part: str
    group: tuple[bool, bool]
    """Whether it is a square, and whether a call was waiting."""
    stance: str
    gap_s: float


class Staging:
    """Follows exchanges one after another, as a referee who knew each speaker would."""

    def __init__(self) -> None:
        self.mentions: list[Mention] = []
        self.visits = Counter[str]()
        self._since_move_s = 0.0

    def play(self, exchange: Exchange) -> None:
        call: Turn | None = None
        answer: Turn | None = None
        self.visits.update(shot=1, sinking=exchange.result == "sunk")
        for turn in exchange.turns:
            self._since_move_s += turn.gap_s
            is_square = turn.label in ("call", "row")
            part = (
                _square_part(turn, call, answer) if is_square else _result_part(turn, call, answer)
            )
            if part:
                group = is_square, bool(call) and not answer
                self.mentions.append(Mention(part, group, _stance(turn), self._since_move_s))
            self._since_move_s += len(turn.text.split()) / WORDS_A_SECOND
            if not answer and turn.is_call:
                self.visits.update(("call", "wondering" if _stance(turn) == "wonders" else "firm"))
                call = turn
            answer = turn if turn.is_answer and call else answer
            if part == "echo" or (call, answer)[bool(answer)] is turn:
                self._since_move_s = 0.0


def _square_part(turn: Turn, call: Turn | None, answer: Turn | None) -> str:
    if answer:
        return "echo_of_last_shot" if _square(turn) == "s" else "remark_on_a_square"
    if not call:
        return "next_call" if turn.is_call else "remark_on_a_square"
    if _square(turn) == _square(call):
        return "echo"
    return _after(call, "second_thought") if turn.is_call else "advice"


def _result_part(turn: Turn, call: Turn | None, answer: Turn | None) -> str | None:
    if turn.label not in ANSWERS:
        return None
    if not answer:
        return (
            "contrary_remark" if not call else _after(call, "answer") if turn.is_answer else "hope"
        )
    agrees = (turn.label == "miss") == (answer.label == "miss")
    if not turn.is_answer:
        return "cheer" if agrees else "contrary_remark"
    if (answer.label, turn.label) == ("hit", "sunk"):
        return "sinking_line"
    return "said_again" if agrees else "replaced"


def _after(call: Turn, part: str) -> str:
    return f"{part}_if_musing" if _stance(call) == "wonders" else part


def _square(turn: Turn) -> str:
    return turn.main_square[0][-1] if turn.main_square else "s"


def _stance(turn: Turn) -> str:
    return "asserts" if _PLAIN.fullmatch(turn.text) else turn.stance


def _without_talk(exchange: Exchange) -> Exchange:
    first = exchange.turns[0]
    gap_s = next((turn.gap_s for turn in exchange.turns if turn.is_answer), 1.0)
    call = Turn(first.gap_s, "c", "call", "asserts", "$s")
    return Exchange(exchange.result, (call, Turn(gap_s, "d", exchange.result, "asserts", "hit")))


def _entries(staging: Staging) -> Iterator[str]:
    by_part, by_group = defaultdict(list), defaultdict(Counter)
    for mention in staging.mentions:
        by_part[mention.part].append(mention)
        by_group[mention.group][mention.stance] += 1
    for part, visited in _VISITS.items():
        own = by_part[part]
        logs = [math.log(mention.gap_s + SHORTEST_GAP_S) for mention in own]
        median_s = math.exp(statistics.median(logs)) - SHORTEST_GAP_S
        steadiness = min(math.pi / math.sqrt(3) / statistics.stdev(logs), _STEADIEST)
        usual, counts = by_group[own[0].group], Counter(mention.stance for mention in own)
        counts["asserts"] += round(_IN_BARE_WORDS[own[0].group[1]] * staging.visits[visited])
        weights = {
            stance: counts[stance] / counts.total() / ((usual[stance] + 1) / usual["asserts"])
            for stance in STANCES
        }
        weights["retracts"] = max(weights["retracts"], _RETRACTED * weights["asserts"])
        chance = min(counts.total() / staging.visits[visited], 1)
        listed = ", ".join(f"{weight + _ANY_STANCE:.2g}" for weight in weights.values())
        yield f'    "{part}": ({chance:.3f}, {median_s:.1f}, {steadiness:.1f}, [{listed}]),\n'


def main() -> None:
    staging = Staging()
    for exchange in exchanges.load(held_out=False):
        staging.play(exchange)
        staging.play(_without_talk(exchange))
    Path(fitted_priors.__file__).write_text(_HEADER + "".join(_entries(staging)) + "}\n")


if __name__ == "__main__":
    main()
