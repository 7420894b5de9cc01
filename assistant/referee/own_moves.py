"""The moves that the referee makes itself: answers from a sealed fleet, and the admiral's calls.

At an ordinary table there are none, and every method leaves things as they are.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from assistant import thresholds
from assistant.admiral.aim import Gunner
from assistant.game.fleet import Fleet
from assistant.game.shots import Shot
from assistant.language.lines import Line
from assistant.language.meanings.moves import Call, No, Yes
from assistant.language.utterances import Utterance
from assistant.referee import answering
from assistant.referee.narrator import Narrator
from assistant.tracker import overrides
from assistant.tracker.candidates import Candidate, SealedFleets
from assistant.tracker.evidence import HeardCall
from assistant.tracker.tracker import Tracker

_SHORTEST_REPLY_S = 2.5


@dataclass(frozen=True)
class OwnMoves:
    narrator: Narrator
    fleets: SealedFleets
    answered_sides: frozenset[int]
    """Whose calls the referee answers."""
    gunner: Gunner | None
    """It aims for the narrator's admiral."""

    def prompt(self, tracker: Tracker) -> Line:
        """Whose move it is."""
        record, calls, narrator = tracker.record, tracker.best.waiting, self.narrator
        named = sum(bool(call.square) for call in calls)
        if reminder := self._reminder_to_seal():
            return reminder[0]
        if not self.answer_is_own(tracker):
            return narrator.waiting(calls) if named else narrator.turn(record)
        if (count := record.turn.shots_left - named) > 0:
            return narrator.book.line("turn", "more_calls", count=count)
        return narrator.turn(record)

    def allows(self, before: Candidate, after: Candidate) -> bool:
        """Whether people may make this move. Where the referee plays a part, nothing gets lost."""
        if not self.answered_sides:
            return True
        for side, attempt in {*after.entries} - {*before.entries}:
            is_forfeit = attempt.forfeit and side == before.side_to_call
            if not (is_forfeit if side in self.answered_sides else attempt.answer.outcomes):
                return False
        in_turn = not after.calls or after.caller == after.record.turn.side
        is_ready = self.answered_sides == self._targets.keys()
        return is_ready and in_turn and self._admirals_calls(before) == self._admirals_calls(after)

    def allows_edit(self, before: Candidate, after: Candidate) -> bool:
        """Where the referee plays a part, it knows which shots were fired, and by whom."""
        was = [(shot.id, shot.side) for shot in before.record.shots]
        now = [(shot.id, shot.side) for shot in after.record.shots]
        old_calls, new_calls = self._admirals_calls(before), self._admirals_calls(after)
        if after.record.winner is not None:  # which makes all that came later void
            was, old_calls = was[: len(now)], old_calls & new_calls
        return not self.answered_sides or (now, new_calls) == (was, old_calls)

    def hear(self, tracker: Tracker, utterance: Utterance, asked: int | None) -> Tracker:
        """As the tracker does, but for the moves that people cannot have made."""
        first, best = utterance.first, tracker.best
        is_early = utterance.start_s - best.last_move_s < _SHORTEST_REPLY_S
        if self.admiral_waits(tracker) and is_early and utterance.duration_s:
            # The admiral has yet to say its call, so this is about the shot before.
            if isinstance(first, Yes | No):
                return tracker
            last = [(shot.side, shot.result) for shot in best.record.shots[-1:]]
            follows_hit = last == [(best.caller, "hit")] and not best.record.rules.salvo
            if first and first.kind == "sunk" and follows_hit:
                tracker = tracker.settled(best.but(calls=()))
        after = tracker.hear(utterance, asked, self.allows)
        if not self.answer_is_own(after):
            return after
        return answering.certain_or_held(after) if first else tracker

    def why_no_call(self, tracker: Tracker, utterance: Utterance) -> list[Line]:
        """For an utterance that has changed nothing."""
        call = utterance.first
        is_clear = utterance.kind_probability * utterance.firmness >= thresholds.CLEAR_MOVE
        if not isinstance(call, Call) or not is_clear:
            return []
        if self.admiral_waits(tracker):
            is_echo = any(each.likeliest == call.square for each in tracker.best.calls)
            return [] if is_echo else [self.narrator.info("solo_answer_first")]
        return self._reminder_to_seal()

    def admiral_waits(self, tracker: Tracker) -> bool:
        return bool(tracker.best.calls) and tracker.best.caller == self.narrator.admiral

    def answer_is_own(self, tracker: Tracker) -> bool:
        """Whether calls are waiting that the referee is to answer."""
        return bool(tracker.best.calls) and tracker.best.caller in self._targets

    def answered(self, tracker: Tracker) -> Tracker:
        if not self.answer_is_own(tracker):
            return tracker
        return answering.answered(tracker, self._targets[tracker.best.caller])

    def answered_afresh(self, tracker: Tracker) -> Tracker:
        return answering.answered_afresh(tracker, self._targets) if self._targets else tracker

    def fired(self, tracker: Tracker) -> Tracker:
        """With the admiral's calls waiting, if it is its turn. A correction has it aim again."""
        best, record, side = tracker.best, tracker.record, self.narrator.admiral
        waiting = tuple(call.likeliest for call in best.calls if best.caller == side)
        if not self.gunner or side is None or self._reminder_to_seal():
            return tracker
        if record.winner is not None or record.turn.side != side:
            return tracker.settled(best.but(calls=())) if waiting else tracker
        if record.rules.salvo and len(waiting) == record.turn.shots_left:
            return tracker
        squares = _aimed(self.gunner, record.shots_by(side), record.turn.shots_left)
        if not squares:  # wrong answers have let it search the whole board in vain
            return overrides.hand_turn(tracker, 1 - side)
        if squares == waiting:
            return tracker
        calls = tuple(HeardCall(n, ((s, 1.0),)) for n, s in enumerate(squares, tracker.next_id))
        after = tracker.settled(best.but(calls=calls, caller=side, just_called=()))
        return replace(after, next_id=tracker.next_id + len(calls))

    @property
    def _targets(self) -> Mapping[int, Fleet]:
        return {side: fleet for side in self.answered_sides if (fleet := self.fleets[1 - side])}

    def _reminder_to_seal(self) -> list[Line]:
        """Empty once play can begin."""
        players = self.narrator.players
        late = sorted(1 - side for side in self.answered_sides - self._targets.keys())
        names = self.narrator.book.listed(map(players.name, late))
        return [self.narrator.info("seal_first", side=names)] if late else []

    def _admirals_calls(self, candidate: Candidate) -> set[str | None]:
        """The squares of all that it has made, answered or not."""
        admiral = self.narrator.admiral
        answered = (attempt.call for side, attempt in candidate.entries if side == admiral)
        waiting = candidate.calls if candidate.caller == admiral else ()
        return {call.likeliest for call in (*answered, *waiting)}


@lru_cache(maxsize=4)  # it is asked again after every utterance
def _aimed(gunner: Gunner, shots: tuple[Shot, ...], size: int) -> tuple[str, ...]:
    return gunner.salvo(shots, size)
