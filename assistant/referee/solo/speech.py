"""The admiral's lines during a game."""

from collections.abc import Sequence
from dataclasses import dataclass

from assistant.game.record import Record
from assistant.game.shots import Shot
from assistant.language.lines import Fragment, Line, LineKind
from assistant.language.phrasebook import Phrasebook
from assistant.referee.narrator import Narrator
from assistant.referee.solo.duel import Duel


@dataclass(frozen=True)
class Speech:
    narrator: Narrator

    @property
    def book(self) -> Phrasebook:
        return self.narrator.book

    def line(self, kind: LineKind, key: str, /, **values: object) -> Line:
        return self.book.line(kind, key, **values)

    def about(self, kind: LineKind, key: str, shot: Shot) -> Line:
        return self.line(kind, key, **self.narrator.about(shot))

    def shot(self, duel: Duel, shot: Shot, *, mended: bool = False) -> Line:
        """The admiral's answer to a call, or its read-back of the player's answer."""
        record, own = duel.record, shot.side == duel.admiral.side
        if shot.wasted:
            return self.about("repeat", "repeat_costs_turn", shot)
        said = self.book.fragments("solo_mended") if mended else ()
        if shot.result == "sunk":
            key = "solo_sank_yours" if own else "solo_sank_mine"
            blanks = self.narrator.about(shot) | {"verb": record.rules.sinking_verb}
            said += self.book.fragments(key, **blanks) + self._ships_left(record, shot, own)
            return Line("sunk", said, shot)
        key = "shot_named" if shot.ship and record.rules.name_ship_on_hit else "shot"
        said += self.book.fragments(key, **self.narrator.about(shot))
        return Line("result", said, shot, sinking_may_follow=own and shot.result == "hit")

    def news(self, before: Duel, duel: Duel) -> list[Line]:
        """A line for each shot that is new or has changed."""
        told = {shot.id: shot for shot in before.record.shots}
        return [
            self.shot(duel, shot, mended=_contradicts(told.get(shot.id), shot))
            for shot in duel.record.shots
            if told.get(shot.id) != shot
        ]

    def undone(self, before: Duel, duel: Duel) -> Line:
        side = duel.admiral.side
        if len(duel.record.shots_by(side)) < len(before.record.shots_by(side)):
            return self.line("info", "solo_undone_answer")
        if len(duel.players_calls) < len(before.players_calls):
            return self.line("info", "solo_undone_call", square=before.players_calls[-1])
        return self.line("info", "undone_correction")

    def prompt(self, duel: Duel) -> list[Line]:
        """What the admiral is waiting for."""
        record = duel.record
        if record.winner is not None:
            return []
        if duel.awaiting:
            said = self.book.fragments("solo_fire") + squares_said(self.book, duel.awaiting)
            return [Line("turn", said)]
        count = record.turn.shots_left - len(duel.calls)
        if duel.calls:
            key = "solo_more_calls"
        elif record.handed_to is not None:
            key = "solo_pass"
        else:
            key = "solo_your_salvo" if count > 1 else "solo_your_shot"
        return [self.line("turn", key, count=count)]

    def _ships_left(self, record: Record, shot: Shot, own: bool) -> tuple[Fragment, ...]:
        """Only after a side's latest sinking: the count at an earlier one is no longer true."""
        sinkings = [other for other in record.shots_by(shot.side) if other.result == "sunk"]
        left = record.ships_left(1 - shot.side)
        if shot != sinkings[-1] or not left:
            return ()
        return self.book.fragments("solo_yours_left" if own else "solo_mine_left", count=left)


def squares_said(book: Phrasebook, squares: Sequence[str]) -> tuple[Fragment, ...]:
    """One fragment a square, so that each is rendered once."""
    *most, last = squares
    return tuple(map(book.fragment, [*(f"{square}," for square in most), f"{last}."]))


def _contradicts(told: Shot | None, shot: Shot) -> bool:
    """A sinking line after "hit" adds to an answer rather than corrects it."""
    return told is not None and (told.square, told.struck) != (shot.square, shot.struck)
