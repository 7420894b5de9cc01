"""Puts shots and turns into words. It decides nothing."""

from dataclasses import dataclass, replace
from functools import partial

from assistant.game.record import Record
from assistant.game.shots import Shot
from assistant.language.lines import Fragment, Line
from assistant.language.phrasebook import Phrasebook
from assistant.referee import edits
from assistant.referee.disputes import latest_turn
from assistant.referee.players import SeatedPlayers

Fragments = tuple[Fragment, ...]


@dataclass(frozen=True)
class Narrator:
    players: SeatedPlayers
    book: Phrasebook
    admiral: int | None = None
    """Its side, in a solo game."""

    def info(self, key: str, /, **values: object) -> Line:
        return self.book.line("info", key, **values)

    def about(self, shot: Shot) -> dict[str, str]:
        """The blanks that a line about this shot can fill."""
        result = shot.result or "unheard"
        return {
            "side": self.players.name(shot.side),
            "caller": self.players.caller(shot.side),
            "square": shot.square or self.book.text("unheard_square"),
            "result": self.book.text(f"result_{result}"),
            "was": self.book.text(f"was_{result}"),
            "ship": shot.ship or self.book.text("a_ship"),
        }

    def read_back(self, record: Record, shot: Shot) -> Fragments:
        """The shot alone: "B4, miss.", or its sinking line."""
        blanks = self.about(shot)
        if shot.wasted:
            return self.book.fragments("wasted", **blanks)
        if shot.result == "sunk":
            said = self._sinking(record, shot)
        elif shot.square is None:
            said = self.book.fragments("shot_without_square", result=blanks["was"])
        else:
            named = shot.ship and record.rules.name_ship_on_hit
            said = self.book.fragments("shot_named" if named else "shot", **blanks)
        drinker = self.players.drinker(record, shot) if shot.glass_for is not None else None
        return said + (self.book.fragments("glass", person=drinker) if drinker else ())

    def who_is_next(self, record: Record, *, in_full: bool = False) -> Fragments:
        """The end of a read-back. It is brief, except after a longer line."""
        if record.winner is not None:
            return ()
        turn = record.turn
        again = bool(record.shots) and record.shots[-1].side == turn.side
        if record.rules.salvo:
            key = "rest_of_salvo" if again else "next_salvo"
        else:
            key = "next_again" if again else "next_in_full" if in_full else "next"
        return self.book.fragments(
            key, caller=self.players.caller(turn.side), count=turn.shots_left
        )

    def salvo_tally(self, record: Record) -> Fragments:
        """How many of the salvo just ended were hits."""
        salvo = latest_turn(record)
        if len(salvo) < 2 or record.turn.side == salvo[0].side:
            return ()
        return self.book.fragments("salvo_hits", count=sum(shot.struck for shot in salvo))

    def turn(self, record: Record) -> Line:
        key = "turn_salvo" if record.rules.salvo else "turn"
        caller = self.players.caller(record.turn.side)
        return self.book.line("turn", key, caller=caller, count=record.turn.shots_left)

    def waiting(self, calls: tuple[Shot, ...]) -> Line:
        squares = self.book.listed(call.square for call in calls if call.square)
        caller, side = self.players.caller(calls[0].side), self.players.name(1 - calls[0].side)
        return self.book.line("turn", "turn_waiting", caller=caller, squares=squares, side=side)

    def struck(self, shot: Shot) -> Line:
        return self.info("undone" if shot.square else "undone_shot", square=shot.square)

    def restated(self, key: str, record: Record, shot_id: int, call_waiting: bool) -> Line:
        """A shot as it stands after a correction, and who is next."""
        shot = next(shot for shot in record.shots if shot.id == shot_id)
        sank = shot.result == "sunk" and not shot.wasted
        if shot.wasted or (sank and shot == record.shots[-1]):
            said = self.read_back(record, shot)
        else:
            blanks = self.about(shot) | {"verb": record.rules.sinking_verb}
            said = self.book.fragments("found_sinking" if sank else key, **blanks)
        said += () if call_waiting else self.who_is_next(record, in_full=True)
        return Line("sunk" if sank else "result", said, shot=None if shot.wasted else shot)

    def proposal(self, edit: edits.Change) -> Line:
        """A question that states the whole edit."""
        ask, name = partial(self.book.line, "question"), self.players.name
        match edit:
            case edits.ChangeCall(square):
                return ask("confirm_call", square=square)
            case edits.CorrectShot(shot, square, outcome):
                new = replace(
                    shot,
                    square=square or shot.square,
                    result=outcome[0] if outcome else shot.result,
                )
                key = "confirm_shot" if outcome else "confirm_square"
                key = "confirm_result" if new.square == shot.square else key
                return ask(key, old=self.about(shot)["square"], **self.about(new))
            case edits.AddShot() | edits.InsertShot():
                added = Shot(0, edit.side, edit.square, edit.outcome[0] if edit.outcome else None)
                return ask("confirm_added", **self.about(added))
            case edits.StrikeShot(shot):
                return ask("confirm_struck", **self.about(shot))
            case edits.GiveShot(shot, side):
                return ask("confirm_given", **self.about(replace(shot, side=side)))
            case edits.SwapSides(opener):
                return ask("confirm_swap", side=name(opener))
            case edits.HandTurn(side):
                return ask("confirm_turn", side=name(side))

    def _sinking(self, record: Record, shot: Shot) -> Fragments:
        square = self.book.fragments("sinking_square", square=shot.square) if shot.square else ()
        blanks = self.about(shot) | {"verb": record.rules.sinking_verb}
        if not (left := self._left(record, shot)):  # it is brief, as the win follows
            return square + self.book.fragments("last_sinking", **blanks)
        line = self.book.fragments("sinking", **blanks)
        return square + line + self.book.fragments("ships_left", count=left)

    @staticmethod
    def _left(record: Record, sinking: Shot) -> int:
        """How many of the defender's ships were afloat just after it."""
        shots = record.shots_by(sinking.side)
        later = shots[[shot.id for shot in shots].index(sinking.id) + 1 :]
        return record.ships_left(1 - sinking.side) + sum(shot.result == "sunk" for shot in later)
