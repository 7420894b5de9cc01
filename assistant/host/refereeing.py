"""Keeps a referee on the game that is on, and hands it what is said."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from assistant import thresholds
from assistant.evening import announce, changes
from assistant.evening.commands.games import open_game
from assistant.evening.contests import schedule
from assistant.evening.context import Context, Cue, Effects
from assistant.evening.state import EveningState
from assistant.host.conclusions import record_changes, result_changes
from assistant.host.seating import answered_sides, sealed_fleets
from assistant.host.trial import NewReferee, Trial
from assistant.language.meanings.game import Correction, LookingBack, MyTurn
from assistant.language.meanings.moves import Call
from assistant.language.questions import Question
from assistant.language.utterances import Utterance
from assistant.referee import certainty, dialogue
from assistant.referee.referee import Referee
from assistant.referee.ruling import Ruling
from assistant.tracker.tracker import Tracker


class GamePosition(NamedTuple):
    """A referee as it stood, with the evidence that the state does not keep."""

    referee: Referee
    tracker: Tracker
    stored: object = None
    """What the state had of it."""


def outranks_pause(request: Utterance, state: EveningState) -> bool:
    """A table often pauses in order to sort out the record. An emergency lets only taps through."""
    is_meant = request.addressed or request.confirmed
    return request.tapped or (is_meant and "alert" not in state.switches)


class Refereeing:
    def __init__(
        self, new_referee: NewReferee, earlier: Callable[[], Iterable[GamePosition]]
    ) -> None:
        self._new_referee, self._earlier = new_referee, earlier
        self.referee: Referee | None = None
        """On the last game, unless that was conceded or given up."""
        self._game: object = None
        """That game's number and sides."""
        self.ruling = Ruling()
        """On the latest utterance that it heard."""
        self._heard_last: GamePosition | None = None
        """The referee that heard the latest move, as it stood before."""
        self._trial: Trial | None = None

    def hear(
        self,
        heard: Utterance,
        question: Question | None,
        request: dialogue.GameRequest | None,
        ask_first: bool,
        now: Context,
    ) -> Effects:
        """With no `request` it is moves or talk. A revision must follow `unhear`."""

        def rule(now: Context) -> Effects:
            self.ruling = self._ruling(now, heard, question, request, ask_first)
            yield from self._carried_out(self.ruling)

        if self._opens_next_game(now, heard, request):
            yield from (now.history.undo_point(), open_game, self.follow_state)
            yield partial(announce.new_draw, now.state)
        yield rule

    def unhear(self, now: Context) -> Effects:
        """Takes back the latest move. A win stands until the new hearing has been weighed."""
        if self._heard_last:
            self._heard_last.referee.tracker = self._heard_last.tracker
            yield from (partial(record_changes, self.referee), self._waiting_calls)

    def tick(self, now: Context) -> Effects:
        if self.referee:
            yield from self._carried_out(self.referee.tick(now.at_s))
        yield self._tick_trial

    def play_own_moves(self, now: Context) -> Effects:
        yield from self._carried_out(self.referee.play_own_moves() if self.referee else Ruling())

    def finish(self, now: Context) -> Effects:
        if self.referee:
            yield from self._carried_out(self.referee.finish())

    def who_is_next(self, now: Context) -> Effects:
        if now.state.open_game and self.referee:
            yield from self.referee.prompt()
        elif now.state.begun:
            yield announce.up_next

    def position(self, state: EveningState) -> GamePosition | None:
        if not (referee := self.referee):
            return None
        best, calls = referee.tracker.best, referee.calls if state.open_game else ()
        stored = self._game, best.record, best.as_said, calls, referee.own_moves.fleets
        return GamePosition(referee, referee.tracker, stored)

    def go_back(self, now: Context) -> Effects:
        """Even a correction that left the record as it was has settled the tracker's doubts."""
        self.referee = None
        yield self.follow_state

    def follow_state(self, now: Context) -> Effects:
        """Catches up with changes that no referee made."""
        yield from (self.go_to_state, self.play_own_moves)

    def go_to_state(self, now: Context) -> Effects:
        was, self.referee = self.referee, self._referee_for_state(now)
        if now.state.open_game:
            self._trial = None
        elif now.state.calls and not self._trial:
            self._trial = Trial(now, self._new_referee, now.state.calls)
        if self.referee is not was:
            yield Cue.CLOSE_QUESTION

    def _referee_for_state(self, now: Context) -> Referee | None:
        """One that has stood in this very position still has the evidence for it."""
        state, game, present = now.state, now.state.last_game, self.position(now.state)
        if game is None or game.ending not in (None, "won"):
            return None
        self._game, calls = (game.number, game.sides), state.calls if state.open_game else ()
        stored = self._game, game.record, game.as_said, calls, sealed_fleets(state, game)
        if present and present.stored == stored:
            return present.referee
        if found := next((each for each in self._earlier() if each.stored == stored), None):
            found.referee.go_to(found.tracker)
            return found.referee
        return self._new_referee(now, game, calls)

    def _ruling(
        self,
        now: Context,
        heard: Utterance,
        question: Question | None,
        request: dialogue.GameRequest | None,
        ask_first: bool,
    ) -> Ruling:
        is_exempt = request is not None and outranks_pause(heard, now.state)
        if ("paused" in now.state.switches and not is_exempt) or not now.state.begun:
            self._heard_last = None
            tell = request and "alert" not in now.state.switches
            paused = (replace(now.say("resumed_paused"), aloud=heard.addressed),) if tell else ()
            return Ruling(paused, now.book.text("outcome_paused"))
        if self.referee and self._concerns_last_game(now, heard, question, request):
            heard = self._about_to_hear(self.referee, heard)
            return dialogue.hear(self.referee, heard, question, request, now.at_s, ask_first)
        return self._between_games(now, heard, request, ask_first)

    def _between_games(
        self, now: Context, heard: Utterance, request: dialogue.GameRequest | None, ask_first: bool
    ) -> Ruling:
        unheard = Ruling(outcome=now.book.text("outcome_between"), evidence=True)
        if answered_sides(now.state, schedule.next_game(now.state)):
            self._heard_last = None
            too_soon = now.say("solo_not_begun" if now.state.opponent else "seal_to_begin")
            is_call = isinstance(heard.first, Call)
            return replace(unheard, said=(too_soon.shown_only,)) if is_call else unheard
        if not (self._trial and self._trial.is_for_next_game(now.state)):
            self._trial = Trial(now, self._new_referee)
        trial = self._trial
        trial.heard_s = now.at_s
        heard = self._about_to_hear(trial.referee, heard)
        if ask_first and isinstance(request, Correction):
            return unheard
        ruling = dialogue.hear(trial.referee, heard, None, request, now.at_s, ask_first)
        if trial.is_passed(now.state):
            self._promote(trial)
            return ruling
        if not any(call.square for call in trial.referee.calls):
            self._trial = None
        return unheard

    def _about_to_hear(self, referee: Referee, heard: Utterance) -> Utterance:
        """An utterance revises another only for the referee that heard the other."""
        is_same = self._heard_last and self._heard_last.referee is referee
        self._heard_last = GamePosition(referee, referee.tracker)
        return heard if is_same else replace(heard, replaces=None)

    def _tick_trial(self, now: Context) -> Effects:
        if self._trial and self._trial.has_lapsed(now):
            self._trial = None
        if trial := self._trial:
            ruling = trial.referee.tick(now.at_s)
            if trial.is_passed(now.state):
                self._promote(trial)
                yield from self._carried_out(ruling)
        yield self._waiting_calls

    def _promote(self, trial: Trial) -> None:
        self.referee, self._game = trial.referee, (trial.game.number, trial.game.sides)
        self._trial = None

    def _opens_next_game(
        self, now: Context, heard: Utterance, request: dialogue.GameRequest | None
    ) -> bool:
        """Without a trial: somebody names the opener, or calls at a fleet that answers itself."""
        state = now.state
        if not state.begun or state.open_game or "paused" in state.switches:
            return False
        if isinstance(request, MyTurn) and request.person:
            # After a doubtful win "it's Ben's turn" carries the game on, but "Ben starts" never.
            return bool(request.opens) or not self._concerns_last_game(now, heard, None, request)
        is_clear = heard.kind_probability * heard.firmness >= thresholds.CLEAR_MOVE
        if state.opponent or not is_clear or not isinstance(heard.first, Call):
            return False
        game = schedule.next_game(state)
        return game.record.rules.referee_answers and all(sealed_fleets(state, game))

    def _concerns_last_game(
        self,
        now: Context,
        heard: Utterance,
        question: Question | None,
        request: dialogue.GameRequest | None,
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

    def _carried_out(self, ruling: Ruling) -> Effects:
        """What a ruling says, and the changes that bring the state level with its referee."""
        yield self._open_after_trial
        if ruling.closes_question:
            yield Cue.CLOSE_QUESTION
        if ruling.drop_stale:
            yield Cue.DROP_STALE
        yield from ruling.said
        if ruling.undoable:
            yield lambda now: [now.history.undo_point(correction=True)]
        yield from (partial(record_changes, self.referee), partial(result_changes, self.referee))
        yield self._waiting_calls

    def _open_after_trial(self, now: Context) -> Effects:
        last = now.state.last_game
        if self.referee and (last is None or self._game != (last.number, last.sides)):
            yield from (now.history.undo_point(), open_game, partial(announce.new_draw, now.state))

    def _waiting_calls(self, now: Context) -> Effects:
        if now.state.open_game:  # such as one that was reopened
            self._trial = None
        referee = self.referee if now.state.open_game else self._trial and self._trial.referee
        if (calls := referee.calls if referee else ()) != now.state.calls:
            yield changes.CallsSet(calls)
