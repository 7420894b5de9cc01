"""Keeps the referee on the game that is on, and turns its conclusions into changes.

Between games a second keeper listens on trial, unheard. Talk during the refill is full of
squares and answers, so the next game opens only when that keeper is sure of a shot.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from assistant.evening import announce, changes
from assistant.evening.commands.games import open_game
from assistant.evening.contests import schedule
from assistant.evening.moment import Cue, Effects, Moment
from assistant.evening.pacing.glasses import glass_changes
from assistant.evening.state import EveningState, Game
from assistant.game.shots import Shot
from assistant.language.meanings.game import Correction, LookingBack, MyTurn
from assistant.language.meanings.moves import Call
from assistant.language.questions import Question
from assistant.language.utterances import Utterance
from assistant.referee import referee
from assistant.referee.keeper import Keeper
from assistant.referee.ruling import Ruling

NewKeeper = Callable[[Moment, Game, tuple[Shot, ...]], Keeper[Any]]

_TRIAL_LAPSES_S = 30


class GamePosition(NamedTuple):
    """A keeper as it stood, with the evidence that the state does not keep."""

    keeper: Keeper[Any]
    evidence: object
    spot: object
    """What the state had of it."""


class Refereeing:
    def __init__(
        self, new_keeper: NewKeeper, earlier: Callable[[], Iterable[GamePosition]]
    ) -> None:
        self._new_keeper, self._earlier = new_keeper, earlier
        self.keeper: Keeper[Any] | None = None
        """On the last game, unless that was conceded or given up."""
        self.ruling = Ruling()
        """On the latest utterance that it heard."""
        self._heard_last: GamePosition | None = None
        """The keeper that heard the latest move, as it stood before."""
        self._game: object = None
        self._trial: Keeper[Any] | None = None
        self._trial_for: object = None
        self._trial_heard_s = 0.0

    def position(self, state: EveningState) -> GamePosition | None:
        keeper = self.keeper
        return GamePosition(keeper, keeper.position, self._spot(state, keeper)) if keeper else None

    def unhear(self, now: Moment) -> Effects:
        """Takes back the latest move. A win stands until the new hearing has been weighed."""
        if self._heard_last:
            self._heard_last.keeper.position = self._heard_last.evidence
            yield from (self._record, self._calls)

    def go_back(self, now: Moment) -> Effects:
        """Even a correction that left the record as it was has settled the tracker's doubts."""
        self.keeper = None
        yield self.follow_state

    def follow_state(self, now: Moment) -> Effects:
        """Catches up with changes that no keeper made."""
        yield from (self.go_to_state, *self.settled(Ruling()))

    def go_to_state(self, now: Moment) -> Effects:
        state, game, was = now.state, now.state.last_game, self.keeper
        calls = state.calls if state.open_game else ()
        if game is None or game.ending not in (None, "won"):
            self.keeper = None
        elif not was or self._spot(state, was) != _spot_of(game, calls):
            spot = _spot_of(game, calls)
            if found := next((each for each in self._earlier() if each.spot == spot), None):
                found.keeper.go_to(found.evidence)
            self.keeper = found.keeper if found else self._new_keeper(now, game, calls)
            self._game = _identity(game)
        if state.open_game:
            self._trial = None
        elif state.calls and not self._trial:
            self._keeper_on_trial(now, state.calls)
        if self.keeper is not was:
            yield Cue.CLOSE_QUESTION

    def hear(
        self,
        heard: Utterance,
        question: Question | None,
        request: referee.Request | None,
        ask_first: bool,
        now: Moment,
    ) -> Effects:
        """With no `request` it is moves or talk. A revision must follow `unhear`."""

        def rule(now: Moment) -> Effects:
            self.ruling = self._ruling(now, heard, question, request, ask_first)
            yield from self.settled(self.ruling)

        if self._names_next_opener(now, heard, request):
            yield from (undo_point(now.state), open_game, self.follow_state)
        yield rule

    def _names_next_opener(
        self, now: Moment, heard: Utterance, request: referee.Request | None
    ) -> bool:
        """After a doubtful win "it's Ben's turn" carries the game on, but "Ben starts" never."""
        between = now.state.begun and not now.state.open_game and "paused" not in now.state.switches
        if not between or not isinstance(request, MyTurn) or not request.person:
            return False
        return bool(request.opens) or not self._concerns_last_game(now, heard, None, request)

    def _ruling(
        self,
        now: Moment,
        heard: Utterance,
        question: Question | None,
        request: referee.Request | None,
        ask_first: bool,
    ) -> Ruling:
        is_tapped_correction = heard.tapped and request is not None
        if ("paused" in now.state.switches and not is_tapped_correction) or not now.state.begun:
            self._heard_last = None
            tell = request and "alert" not in now.state.switches
            paused = (replace(now.say("resumed_paused"), aloud=heard.addressed),) if tell else ()
            return Ruling(paused, now.book.text("outcome_paused"))
        current = self.keeper if self._concerns_last_game(now, heard, question, request) else None
        between = Ruling(outcome=now.book.text("outcome_between"), evidence=True)
        if not current and now.state.opponent:
            self._heard_last = None
            too_soon = (now.say("solo_not_begun").shown_only,)
            return replace(between, said=too_soon) if isinstance(heard.first, Call) else between
        keeper = current or self._keeper_on_trial(now)
        if not (self._heard_last and self._heard_last.keeper is keeper):
            heard = replace(heard, replaces=None)
        self._heard_last = GamePosition(keeper, keeper.position, None)
        if ask_first and isinstance(request, Correction):
            return referee.propose(keeper, heard, request) if current else between
        ruling = referee.hear(keeper, heard, question if current else None, request, now.at_s)
        return ruling if current or self._passes_trial(now, keeper) else between

    def tick(self, now: Moment) -> Effects:
        if self.keeper:
            yield from self.settled(self.keeper.tick(now.at_s))
        yield self._tick_trial

    def settled(self, ruling: Ruling) -> Effects:
        """What a ruling says, and the changes that bring the state level with its keeper."""
        yield self._open_after_trial
        if ruling.closes_question:
            yield Cue.CLOSE_QUESTION
        if ruling.drop_stale:
            yield Cue.DROP_STALE
        yield from ruling.said
        if ruling.undoable:
            yield lambda now: [undo_point(now.state, correction=True)]
        yield from (self._record, self._result, self._calls)

    def who_is_next(self, now: Moment) -> Effects:
        if now.state.open_game and self.keeper:
            yield from self.keeper.prompt()
        elif now.state.begun:
            yield announce.up_next

    def _concerns_last_game(
        self,
        now: Moment,
        heard: Utterance,
        question: Question | None,
        request: referee.Request | None,
    ) -> bool:
        """After a win: whether this corrects the finished game, or carries it on."""
        if not self.keeper or now.state.open_game:
            return self.keeper is not None
        if heard.replaces is not None and self._heard_last:
            return self._heard_last.keeper is self.keeper
        if isinstance(request, Correction | LookingBack) and not isinstance(request, MyTurn):
            return True
        if not request and any(call.square for call in now.state.calls):
            return False  # it answers the call on trial, however soon after the win
        return self.keeper.plays_on(heard, question, now.at_s)

    def _keeper_on_trial(self, now: Moment, calls: tuple[Shot, ...] = ()) -> Keeper[Any]:
        game = schedule.next_game(now.state)
        if not self._trial or self._trial_for != (_identity(game), game.record):
            self._trial = self._new_keeper(now, game, calls)
            self._trial_for = _identity(game), game.record
        self._trial_heard_s = now.at_s
        return self._trial

    def _tick_trial(self, now: Moment) -> Effects:
        if now.state.open_game or now.at_s - self._trial_heard_s > _TRIAL_LAPSES_S:
            self._trial = None
        elif trial := self._trial:
            ruling = trial.tick(now.at_s)
            if trial.has_clear_shot and self._passes_trial(now, trial):
                yield from self.settled(ruling)
        yield self._calls

    def _passes_trial(self, now: Moment, keeper: Keeper[Any]) -> bool:
        game = schedule.next_game(now.state)
        passed = keeper.has_clear_shot and self._trial_for == (_identity(game), game.record)
        if passed:
            self.keeper, self._game = keeper, _identity(game)
        if passed or not any(call.square for call in keeper.calls):
            self._trial = None
        return passed

    def _open_after_trial(self, now: Moment) -> Effects:
        last = now.state.last_game
        if self.keeper and (last is None or self._game != _identity(last)):
            yield from (undo_point(now.state), open_game)

    def _record(self, now: Moment) -> Effects:
        game = now.state.last_game
        if game and self.keeper and (record := self.keeper.record) != game.record:
            yield from changes.between_records(game.number, game.record, record)
            yield from glass_changes(now.state, game, record, now.at_s)
        if game and self.keeper:
            yield from changes.between_sayings(game.number, game.as_said, self.keeper.as_said)

    def _result(self, now: Moment) -> Effects:
        game = now.state.last_game
        if not game or not self.keeper or (winner := self.keeper.winner) == game.winner:
            return
        if winner is None:
            self._trial = None  # its calls were for a next game that is no longer next
            yield changes.GameReopened(game.number)
        else:
            yield from (changes.GameEnded(game.number, "won", winner), announce.result)

    def _calls(self, now: Moment) -> Effects:
        keeper = self.keeper if now.state.open_game else self._trial
        if (calls := keeper.calls if keeper else ()) != now.state.calls:
            yield changes.CallsSet(calls)

    def _spot(self, state: EveningState, keeper: Keeper[Any]) -> object:
        return self._game, keeper.record, keeper.as_said, keeper.calls if state.open_game else ()


def undo_point(state: EveningState, *, correction: bool = False) -> changes.UndoPointSet:
    points = state.history.undo
    return changes.UndoPointSet(points[-1].number + 1 if points else 1, correction)


def _spot_of(game: Game, calls: tuple[Shot, ...]) -> object:
    return _identity(game), game.record, game.as_said, calls


def _identity(game: Game) -> object:
    return game.number, game.sides
