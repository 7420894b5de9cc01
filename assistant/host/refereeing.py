"""Keeps the referee on the game that is on, and turns its conclusions into changes.

Between games a second referee listens on trial, unheard. Talk during the refill is full of
squares and answers, so the next game opens only when that referee is sure of a shot.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from assistant import thresholds
from assistant.evening import announce, changes
from assistant.evening.commands.games import open_game
from assistant.evening.contests import schedule
from assistant.evening.context import Context, Cue, Effects
from assistant.evening.pacing.glasses import glass_changes
from assistant.evening.state import EveningState, Game
from assistant.game.shots import Shot
from assistant.host.seating import answered_sides, sealed_fleets
from assistant.language.meanings.game import Correction, LookingBack, MyTurn
from assistant.language.meanings.moves import Call
from assistant.language.questions import Question
from assistant.language.utterances import Utterance
from assistant.referee import certainty, dialogue
from assistant.referee.referee import Referee
from assistant.referee.ruling import Ruling
from assistant.tracker.tracker import Tracker

NewReferee = Callable[[Context, Game, tuple[Shot, ...]], Referee]

_TRIAL_LAPSES_S = 30


class GamePosition(NamedTuple):
    """A referee as it stood, with the evidence that the state does not keep."""

    referee: Referee
    tracker: Tracker
    spot: object
    """What the state had of it."""


class Refereeing:
    def __init__(
        self, new_referee: NewReferee, earlier: Callable[[], Iterable[GamePosition]]
    ) -> None:
        self._new_referee, self._earlier = new_referee, earlier
        self.referee: Referee | None = None
        """On the last game, unless that was conceded or given up."""
        self.ruling = Ruling()
        """On the latest utterance that it heard."""
        self._heard_last: GamePosition | None = None
        """The referee that heard the latest move, as it stood before."""
        self._game: object = None
        self._trial: Referee | None = None
        self._trial_for: object = None
        self._trial_heard_s = 0.0

    def position(self, state: EveningState) -> GamePosition | None:
        if referee := self.referee:
            return GamePosition(referee, referee.tracker, self._spot(state, referee))
        return None

    def unhear(self, now: Context) -> Effects:
        """Takes back the latest move. A win stands until the new hearing has been weighed."""
        if self._heard_last:
            self._heard_last.referee.tracker = self._heard_last.tracker
            yield from (self._record, self._calls)

    def go_back(self, now: Context) -> Effects:
        """Even a correction that left the record as it was has settled the tracker's doubts."""
        self.referee = None
        yield self.follow_state

    def follow_state(self, now: Context) -> Effects:
        """Catches up with changes that no referee made."""
        yield from (self.go_to_state, self.play_own_moves)

    def play_own_moves(self, now: Context) -> Effects:
        yield from self._settled(self.referee.play_own_moves() if self.referee else Ruling())

    def finish(self, now: Context) -> Effects:
        if self.referee:
            yield from self._settled(self.referee.finish())

    def go_to_state(self, now: Context) -> Effects:
        state, game, was = now.state, now.state.last_game, self.referee
        calls = state.calls if state.open_game else ()
        if game is None or game.ending not in (None, "won"):
            self.referee = None
        elif (spot := _spot_of(state, game, calls)) != (was and self._spot(state, was)):
            if found := next((each for each in self._earlier() if each.spot == spot), None):
                found.referee.go_to(found.tracker)
            self.referee = found.referee if found else self._new_referee(now, game, calls)
            self._game = _identity(game)
        if state.open_game:
            self._trial = None
        elif state.calls and not self._trial:
            self._referee_on_trial(now, state.calls)
        if self.referee is not was:
            yield Cue.CLOSE_QUESTION

    def hear(
        self,
        heard: Utterance,
        question: Question | None,
        request: dialogue.Request | None,
        ask_first: bool,
        now: Context,
    ) -> Effects:
        """With no `request` it is moves or talk. A revision must follow `unhear`."""

        def rule(now: Context) -> Effects:
            self.ruling = self._ruling(now, heard, question, request, ask_first)
            yield from self._settled(self.ruling)

        if self._names_next_opener(now, heard, request) or _is_first_call(now.state, heard):
            yield from (now.history.undo_point(), open_game, self.follow_state)
        yield rule

    def _names_next_opener(
        self, now: Context, heard: Utterance, request: dialogue.Request | None
    ) -> bool:
        """After a doubtful win "it's Ben's turn" carries the game on, but "Ben starts" never."""
        between = now.state.begun and not now.state.open_game and "paused" not in now.state.switches
        if not between or not isinstance(request, MyTurn) or not request.person:
            return False
        return bool(request.opens) or not self._concerns_last_game(now, heard, None, request)

    def _ruling(
        self,
        now: Context,
        heard: Utterance,
        question: Question | None,
        request: dialogue.Request | None,
        ask_first: bool,
    ) -> Ruling:
        is_tapped_correction = heard.tapped and request is not None
        if ("paused" in now.state.switches and not is_tapped_correction) or not now.state.begun:
            self._heard_last = None
            tell = request and "alert" not in now.state.switches
            paused = (replace(now.say("resumed_paused"), aloud=heard.addressed),) if tell else ()
            return Ruling(paused, now.book.text("outcome_paused"))
        current = self.referee if self._concerns_last_game(now, heard, question, request) else None
        between = Ruling(outcome=now.book.text("outcome_between"), evidence=True)
        if not current and answered_sides(now.state, schedule.next_game(now.state)):
            self._heard_last = None
            too_soon = now.say("solo_not_begun" if now.state.opponent else "seal_to_begin")
            is_call = isinstance(heard.first, Call)
            return replace(between, said=(too_soon.shown_only,)) if is_call else between
        referee = current or self._referee_on_trial(now)
        if not (self._heard_last and self._heard_last.referee is referee):
            heard = replace(heard, replaces=None)
        self._heard_last = GamePosition(referee, referee.tracker, None)
        if ask_first and isinstance(request, Correction) and not current:
            return between
        question = question if current else None
        ruling = dialogue.hear(referee, heard, question, request, now.at_s, ask_first)
        return ruling if current or self._passes_trial(now, referee) else between

    def tick(self, now: Context) -> Effects:
        if self.referee:
            yield from self._settled(self.referee.tick(now.at_s))
        yield self._tick_trial

    def _settled(self, ruling: Ruling) -> Effects:
        """What a ruling says, and the changes that bring the state level with its referee."""
        yield self._open_after_trial
        if ruling.closes_question:
            yield Cue.CLOSE_QUESTION
        if ruling.drop_stale:
            yield Cue.DROP_STALE
        yield from ruling.said
        if ruling.undoable:
            yield lambda now: [now.history.undo_point(correction=True)]
        yield from (self._record, self._result, self._calls)

    def who_is_next(self, now: Context) -> Effects:
        if now.state.open_game and self.referee:
            yield from self.referee.prompt()
        elif now.state.begun:
            yield announce.up_next

    def _concerns_last_game(
        self,
        now: Context,
        heard: Utterance,
        question: Question | None,
        request: dialogue.Request | None,
    ) -> bool:
        """After a win: whether this corrects the finished game, or carries it on."""
        if not self.referee or now.state.open_game:
            return self.referee is not None
        if heard.replaces is not None and self._heard_last:
            return self._heard_last.referee is self.referee
        if isinstance(request, Correction | LookingBack) and not isinstance(request, MyTurn):
            return True
        if not request and any(call.square for call in now.state.calls):
            return False  # it answers the call on trial, however soon after the win
        return certainty.plays_on(self.referee.tracker, heard, question, now.at_s)

    def _referee_on_trial(self, now: Context, calls: tuple[Shot, ...] = ()) -> Referee:
        game = schedule.next_game(now.state)
        if not self._trial or self._trial_for != _spot_of(now.state, game, ()):
            self._trial = self._new_referee(now, game, calls)
            self._trial_for = _spot_of(now.state, game, ())
        self._trial_heard_s = now.at_s
        return self._trial

    def _tick_trial(self, now: Context) -> Effects:
        if now.state.open_game or now.at_s - self._trial_heard_s > _TRIAL_LAPSES_S:
            self._trial = None
        elif trial := self._trial:
            ruling = trial.tick(now.at_s)
            if certainty.has_clear_shot(trial.tracker) and self._passes_trial(now, trial):
                yield from self._settled(ruling)
        yield self._calls

    def _passes_trial(self, now: Context, referee: Referee) -> bool:
        game = schedule.next_game(now.state)
        is_current = self._trial_for == _spot_of(now.state, game, ())
        passed = is_current and certainty.has_clear_shot(referee.tracker)
        if passed:
            self.referee, self._game = referee, _identity(game)
        if passed or not any(call.square for call in referee.calls):
            self._trial = None
        return passed

    def _open_after_trial(self, now: Context) -> Effects:
        last = now.state.last_game
        if self.referee and (last is None or self._game != _identity(last)):
            yield from (now.history.undo_point(), open_game)

    def _record(self, now: Context) -> Effects:
        game = now.state.last_game
        if not game or not (referee := self.referee):
            return
        if referee.record != game.record:
            yield from changes.between_records(game.number, game.record, referee.record)
            yield from glass_changes(now.state, game, referee.record, now.at_s)
        yield from changes.between_sayings(game.number, game.as_said, referee.tracker.best.as_said)
        for seat in sorted(game.set_aside ^ referee.set_aside):
            yield changes.FleetSetAside(game.number, seat, on=seat not in game.set_aside)

    def _result(self, now: Context) -> Effects:
        game = now.state.last_game
        if not game or not self.referee or (winner := self.referee.winner) == game.winner:
            return
        if winner is None:
            self._trial = None  # its calls were for a next game that is no longer next
            yield changes.GameReopened(game.number)
        else:
            yield from (changes.GameEnded(game.number, "won", winner), announce.result)

    def _calls(self, now: Context) -> Effects:
        referee = self.referee if now.state.open_game else self._trial
        if (calls := referee.calls if referee else ()) != now.state.calls:
            yield changes.CallsSet(calls)

    def _spot(self, state: EveningState, referee: Referee) -> object:
        best, calls = referee.tracker.best, referee.calls if state.open_game else ()
        return self._game, best.record, best.as_said, calls, referee.own_moves.fleets


def _is_first_call(state: EveningState, heard: Utterance) -> bool:
    """Where the referee answers, sealing both fleets has shown that the next game is wanted."""
    if state.open_game or state.opponent or not state.begun or "paused" in state.switches:
        return False
    is_clear = heard.kind_probability * heard.firmness >= thresholds.CLEAR_MOVE
    if not is_clear or not isinstance(heard.first, Call):
        return False
    game = schedule.next_game(state)
    return game.record.rules.referee_answers and all(sealed_fleets(state, game))


def _spot_of(state: EveningState, game: Game, calls: tuple[Shot, ...]) -> object:
    return _identity(game), game.record, game.as_said, calls, sealed_fleets(state, game)


def _identity(game: Game) -> object:
    return game.number, game.sides
