"""In a solo game the referee speaks as the admiral, to the one person who is there."""

from assistant.game.record import Record
from assistant.game.shots import Shot
from assistant.language.lines import Line
from assistant.language.phrasebook import Phrasebook
from assistant.referee.narrator import Fragments, Narrator


class SoloNarrator(Narrator):
    def who_is_next(self, record: Record, *, in_full: bool = False) -> Fragments:
        """The admiral's turn needs no words but its call."""
        if record.winner is not None or record.turn.side == self.admiral:
            return ()
        return self.turn(record).fragments

    def turn(self, record: Record) -> Line:
        if record.turn.side == self.admiral:
            return Line("turn", ())
        count = record.turn.shots_left
        key = "solo_your_salvo" if count > 1 else "solo_your_shot"
        return self.book.line("turn", key if record.handed_to is None else "solo_pass", count=count)

    def waiting(self, calls: tuple[Shot, ...]) -> Line:
        squares = spelled_out(self.book, [str(call.square) for call in calls])
        return Line("turn", self.book.fragments("solo_fire") + squares)

    def restated(self, key: str, record: Record, shot_id: int, call_waiting: bool) -> Line:
        shot = next(shot for shot in record.shots if shot.id == shot_id)
        said = self.book.fragments("solo_corrected") + self.read_back(record, shot)
        said += () if call_waiting else self.who_is_next(record)
        return Line("sunk" if shot.result == "sunk" else "result", said, shot)

    def struck(self, shot: Shot) -> Line:
        key = "solo_undone_answer" if shot.side == self.admiral else "solo_undone_call"
        return self.info(key, **self.about(shot))

    def _sinking(self, record: Record, shot: Shot) -> Fragments:
        whose, left = "yours" if shot.side == self.admiral else "mine", self._left(record, shot)
        blanks = self.about(shot) | {"verb": record.rules.sinking_verb}
        said = self.book.fragments(f"solo_sank_{whose}", **blanks)
        return said + (self.book.fragments(f"solo_{whose}_left", count=left) if left else ())


def spelled_out(book: Phrasebook, squares: list[str]) -> Fragments:
    """One fragment a square, so that each is rendered once."""
    *most, last = squares
    return tuple(map(book.fragment, [*(f"{square}," for square in most), f"{last}."]))
