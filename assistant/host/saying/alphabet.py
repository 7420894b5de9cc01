"""Whether squares are read back as "B four" or as "bravo four"."""

from collections import deque
from statistics import median
from typing import Literal

from assistant import thresholds
from assistant.evening.state import EveningState
from assistant.language.meanings.moves import Move
from assistant.language.utterances import Utterance

Letters = Literal["plain", "nato", "auto"]

# Of `contrast_db`, which is about 12 more than the players stand above the room. The gap keeps it
# from changing with every song.
_LOUD_BELOW_DB, _CALM_ABOVE_DB = 22.0, 25.0
_MOVES_JUDGED, _LEAST_MOVES = 12, 3
_CORRECTIONS = 2


class AlphabetChooser:
    def __init__(self, letters: Letters) -> None:
        self._letters = letters
        self._levels_db: deque[float] = deque(maxlen=_MOVES_JUDGED)
        self._loud = False
        self._corrections = 0

    @property
    def in_nato(self) -> bool:
        if self._letters != "auto":
            return self._letters == "nato"
        return self._loud or self._corrections >= _CORRECTIONS

    def note_level(self, utterance: Utterance) -> None:
        is_move = isinstance(utterance.first, Move) and utterance.probability >= thresholds.REPLY
        if is_move and utterance.contrast_db is not None:
            self._levels_db.append(utterance.contrast_db)
            bar_db = _CALM_ABOVE_DB if self._loud else _LOUD_BELOW_DB
            self._loud = len(self._levels_db) >= _LEAST_MOVES and median(self._levels_db) < bar_db

    def note_correction(self, before: EveningState, after: EveningState) -> None:
        old, new = _squares(before), _squares(after)
        self._corrections += any(old[shot][0] != new[shot][0] for shot in old.keys() & new.keys())


def _squares(state: EveningState) -> dict[int, str]:
    shots = state.last_game.record.shots if state.last_game else ()
    return {shot.id: shot.square for shot in (*shots, *state.calls) if shot.square}
