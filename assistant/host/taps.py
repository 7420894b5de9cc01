"""A tap is exact. It names what the page was showing, and is applied once or refused."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace

from assistant.errors import BattleshotsError
from assistant.evening.snapshot import Snapshot
from assistant.game.shots import Shot
from assistant.host.draft import Step
from assistant.host.host import Host
from assistant.host.setup.form import SetupEdit
from assistant.language.lines import Line
from assistant.language.meanings import Meaning
from assistant.language.meanings.commands import Command, FleetCommand
from assistant.language.meanings.first_aid import FirstAid
from assistant.language.meanings.game import (
    AddShotAt,
    Correction,
    DeleteShot,
    EditShot,
    MoveShot,
    Redo,
    Undo,
    WentFirst,
)
from assistant.language.meanings.line_up import Regroup
from assistant.language.meanings.moves import Answer, Call
from assistant.language.utterances import Utterance

_MOST_REMEMBERED = 5_000


@dataclass(frozen=True)
class Pick:
    """One of the choices of `Snapshot.question`."""

    question: int
    choice: str


@dataclass(frozen=True)
class Tap:
    """What follows `id` is what the page showed. Whatever a script leaves out is not checked."""

    wanted: Meaning | Pick | Regroup
    game: int
    id: str | None = None
    side: int | None = None
    """The side that was firing."""
    call: str | None = None
    """The call that an answer is for, or the waiting call that a square may replace."""
    shots: int | None = None
    """How many the record had."""
    edition: int | None = None
    """Any change since this edition makes the tap late."""
    since: int | None = None
    """Only the same tap, from another page and since this edition, makes it late."""
    decided: bool | None = None
    """Whether the game had a winner."""
    was: Mapping[str, object] | None = None
    """The shot that is to be corrected or struck."""
    again: bool = False
    """The side really did call this square a second time."""


@dataclass(frozen=True)
class TapVerdict:
    refusal: str = ""
    correction: EditShot | None = None
    """What might be done instead. With only a shot's id, it is for the player to fill in."""
    duplicate: bool = False
    """This very tap was applied before."""


@dataclass
class _RefusedError(Exception):
    reason: Line
    correction: EditShot | None = None
    aloud: bool = False


class TapJudge:
    """Stands between the pages and the host, and gives each tap its verdict."""

    def __init__(self, host: Host) -> None:
        self._host, self._book = host, host.book
        self._verdicts: dict[str, TapVerdict] = {}
        self._done_in: dict[Meaning | Pick | Regroup, int] = {}
        """The edition that each tap with a `since` last led to."""
        self.verdict = TapVerdict()
        """On the latest tap."""

    def take(self, tap: Tap, now_s: float) -> Step:
        if tap.id and (first := self._verdicts.get(tap.id)):
            twice = TapVerdict(self._book.text("tap_duplicate"), duplicate=True)
            self.verdict = first if first.refusal else twice
            return Step()
        try:
            self.verdict = TapVerdict()
            step = self._applied(tap, now_s)
        except _RefusedError as refused:
            step = self._host.tell(refused.reason, now_s) if refused.aloud else Step()
            self.verdict = TapVerdict(refused.reason.text, refused.correction)
        except BattleshotsError as error:
            step, self.verdict = Step(), TapVerdict(str(error))
        if tap.id:
            self._verdicts[tap.id] = self.verdict
            if len(self._verdicts) > _MOST_REMEMBERED:
                del self._verdicts[next(iter(self._verdicts))]
        return step

    def _applied(self, tap: Tap, now_s: float) -> Step:
        host, shown, wanted = self._host, self._host.snapshot(), tap.wanted
        self._check_in_time(tap, shown)
        if isinstance(wanted, Pick):
            asked = shown.question
            if not asked or asked.key != wanted.question or wanted.choice not in asked.choices:
                raise self._refused("tap_question_closed")
            return host.choose(wanted.choice, now_s)
        if host.setting_up and isinstance(wanted, SetupEdit):
            return host.edit_setup(wanted, now_s)
        if isinstance(wanted, Regroup):
            raise self._refused("tap_moved_on")
        if shown.soundcheck and isinstance(wanted, Call):  # play simply begins
            return host.hear(Utterance.of_tap((wanted,), now_s), now_s)
        if host.setting_up and not _holds_in_setup(wanted):
            raise self._refused("tap_in_setup")
        step = host.hear(Utterance.of_tap(self._meanings(tap, wanted, shown), now_s), now_s)
        if _should_change_something(tap) and not step.changes:
            said = " ".join(line.text for line in step.lines)
            self.verdict = TapVerdict(said or self._book.text("tap_no_change"))
        if tap.since is not None and step.changes:
            self._done_in[wanted] = host.snapshot().edition
        return step

    def _check_in_time(self, tap: Tap, shown: Snapshot) -> None:
        if tap.game != shown.game:
            raise self._refused("tap_other_game")
        if tap.edition not in (None, shown.edition):
            raise self._refused("tap_moved_on")
        if tap.decided not in (None, shown.winner is not None):
            raise self._refused("tap_moved_on" if tap.decided else "tap_game_over")
        if tap.since is not None and tap.since < self._done_in.get(tap.wanted, tap.since):
            raise self._refused("tap_done")
        for shot in shown.record.shots:
            if tap.was and tap.was.get("id") == shot.id and tap.was != asdict(shot):
                raise self._about(shot, "tap_corrected")

    def _meanings(self, tap: Tap, wanted: Meaning, shown: Snapshot) -> tuple[Meaning, ...]:
        match wanted:
            case Call() | Answer() if shown.phase == "paused":
                raise self._refused("tap_paused")
            case Call(square):
                self._check_call(tap, square, shown)
                if shown.turn.shots_left > 1 and (replaced := _replaced_call(tap, shown)):
                    return (MoveShot(None, square, replaced),)
            case Answer():
                return Call(self._answered(tap, wanted, shown)), wanted
            case EditShot() | AddShotAt() | DeleteShot() | WentFirst() if (
                not self._can_be_corrected
            ):
                raise self._refused("tap_game_closed")
            case EditShot() | AddShotAt() if tap.id:
                if first := _fired_already(wanted, shown.record.shots):
                    raise self._about(first, "tap_repeat")
        return (wanted,)

    @property
    def _can_be_corrected(self) -> bool:
        game = self._host.state.last_game
        return game is not None and game.ending in (None, "won")

    def _check_call(self, tap: Tap, square: str, shown: Snapshot) -> None:
        record, turn = shown.record, shown.turn
        if shown.phase != "playing":
            if tap.id:  # a script may open the next game with its first shot
                raise self._refused("tap_game_over")
            return
        caller = shown.sides[turn.side].caller
        if tap.side not in (None, turn.side) or shown.table.admiral == turn.side:
            raise self._refused("tap_turn_passed", caller=caller)
        if tap.shots not in (None, len(record.shots)):
            raise self._refused("tap_moved_on")
        if (first := record.shot_at(turn.side, square)) and tap.id and not tap.again:
            raise self._about(first, "tap_repeat", aloud=True)
        replaces = _replaced_call(tap, shown)
        if square in shown.calls and not first:  # two phones chose the same square
            raise self._refused("tap_called", caller=caller, square=square)
        if tap.side is not None and replaces not in (None, tap.call):
            raise self._refused("tap_called", caller=caller, square=replaces)

    def _answered(self, tap: Tap, answer: Answer, shown: Snapshot) -> str:
        """The square of the call that this answers."""
        calls, record = self._host.state.calls, shown.record
        if tap.call and tap.side is not None and (shot := record.shot_at(tap.side, tap.call)):
            agrees = shot.result == answer.result and answer.ship in (None, shot.ship)
            instead = None if agrees else EditShot(shot.id, None, answer.result, answer.ship)
            raise _RefusedError(self._about(shot, "tap_answered").reason, instead)
        for call in calls:
            is_named = tap.side in (None, call.side) and tap.call in (None, call.square)
            if call.square and is_named and call.side not in shown.answered_sides:
                return call.square
        raise self._refused("tap_call_gone" if tap.call else "tap_no_call", square=tap.call)

    def _refused(self, key: str, /, **values: object) -> _RefusedError:
        return _RefusedError(self._book.line("info", key, **values))

    def _about(self, shot: Shot, key: str, *, aloud: bool = False) -> _RefusedError:
        """A refusal that says what is on the record, and offers that shot for correction."""
        side = self._host.snapshot().sides[shot.side].name
        was = self._book.text(f"was_{shot.result or 'unheard'}")
        line = self._book.line("repeat", key, side=side, square=shot.square or "?", was=was)
        return _RefusedError(line, EditShot(shot.id), aloud)


def _replaced_call(tap: Tap, shown: Snapshot) -> str | None:
    """The call that gives way to a tapped square, where the turn has no room for another."""
    if not shown.calls[shown.turn.shots_left - 1 :]:
        return None
    return tap.call if tap.call in shown.calls else shown.calls[-1]


def _holds_in_setup(wanted: Meaning) -> bool:
    return (
        wanted.policy.during_setup if isinstance(wanted, Command) else isinstance(wanted, FirstAid)
    )


def _should_change_something(tap: Tap) -> bool:
    wanted = tap.wanted
    if isinstance(wanted, FleetCommand):
        return True
    if not tap.id:
        return False
    if isinstance(wanted, Command):
        return wanted.policy.undoable
    return isinstance(wanted, Call | Answer | Correction | Undo | Redo)


def _fired_already(edit: EditShot | AddShotAt, shots: tuple[Shot, ...]) -> Shot | None:
    """The shot of which this correction would make a repeat."""
    if isinstance(edit, AddShotAt):
        at = next((at for at, shot in enumerate(shots) if shot.id == edit.before_id), len(shots))
        later = (replace(s, side=1 - s.side) if edit.swap_later else s for s in shots[at:])
        others, place = [*shots[:at], *later], (edit.side, edit.square)
    else:
        old = next((shot for shot in shots if shot.id == edit.shot_id), None)
        if old is None:
            return None
        others = [shot for shot in shots if shot is not old]
        place = old.side if edit.side is None else edit.side, edit.square or old.square or ""
        if place == (old.side, old.square):
            return None
    return next((s for s in others if (s.side, s.square) == place and not s.wasted), None)
