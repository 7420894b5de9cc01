"""Puts shots and turns into words. It decides nothing."""

from dataclasses import dataclass, replace

from assistant.game.record import Record
from assistant.game.rules import Rules
from assistant.game.shots import Shot
from assistant.language.lines import Fragment, Line, ShotPart
from assistant.language.phrasebook import Phrasebook
from assistant.referee.disputes import latest_turn
from assistant.referee.players import SeatedPlayers

Fragments = tuple[Fragment, ...]


@dataclass(frozen=True)
class Narrator:
    players: SeatedPlayers
    book: Phrasebook
    rules: Rules
    admiral: int | None
    """The side that the referee plays itself. It says "I" of that side, and "you" of the other."""

    @property
    def lone_player(self) -> int | None:
        """The side that faces the admiral, from which all speech must come."""
        return None if self.admiral is None else 1 - self.admiral

    def info(self, key: str, shot: Shot | None = None, /, **values: object) -> Line:
        return Line("info", self._worded(key, shot, **values))

    def question(self, part: ShotPart | None, key: str, shot: Shot, /, **values: object) -> Line:
        return Line("question", self._worded(key, shot, **values), about=part)

    def about(self, shot: Shot) -> dict[str, str]:
        """The blanks that a line about this shot can fill."""
        result = shot.result or "unheard"
        return {
            "side": self.players.name(shot.side),
            "caller": self.players.caller(shot.side),
            "defender": self.players.name(1 - shot.side),
            "square": shot.square or self.book.text("unheard_square"),
            "result": self.book.text(f"result_{result}"),
            "was": self.book.text(f"was_{result}"),
            "ship": shot.ship or self.book.text("a_ship"),
            "verb": self.rules.sinking_verb,
        }

    def read_back(self, record: Record, shot: Shot, *, with_next: bool) -> Line:
        """As in "B4, miss. Ben next.", or the shot's sinking line."""
        sank = shot.result == "sunk" and not shot.wasted
        said = self._sinking(record, shot) if sank else self._worded(self._result_key(shot), shot)
        if drinker := self.players.drinker(record, shot):
            said += self.book.fragments("glass", person=drinker)
        if with_next:
            is_long = sank or shot.wasted or bool(drinker)
            said += self._salvo_hits(record) + self.who_is_next(record, in_full=is_long)
        line = Line("sunk", said) if sank else Line("result", said, fleeting=True)
        return line if shot.wasted else replace(line, shot=shot)

    def restated(self, key: str, record: Record, shot: Shot, *, with_next: bool) -> Line:
        """A shot as it stands after a correction. A new sinking gets its full line."""
        sank = shot.result == "sunk"
        if shot.wasted or (sank and shot == record.shots[-1] and key != "found_sinking"):
            line = replace(self.read_back(record, shot, with_next=False), fleeting=False)
        else:
            said = self._worded("found_sinking" if sank else key, shot)
            line = Line("sunk" if sank else "result", said, shot)
        next_up = self.who_is_next(record, in_full=True) if with_next else ()
        return replace(line, fragments=line.fragments + next_up)

    def who_is_next(self, record: Record, *, in_full: bool) -> Fragments:
        """The end of a read-back. After a long line a bare "Ben next" is easily missed."""
        again = bool(record.shots) and record.shots[-1].side == record.turn.side
        if self.rules.salvo:
            return self._of_turn("rest_of_salvo" if again else "next_salvo", record)
        return self._of_turn(
            "next_again" if again else "next_in_full" if in_full else "next", record
        )

    def turn(self, record: Record) -> Line:
        return Line("turn", self._of_turn("turn_salvo" if self.rules.salvo else "turn", record))

    def with_turn(self, line: Line, record: Record, calls: tuple[Shot, ...]) -> Line:
        """For news of a change that leaves no shot to read back."""
        return line if calls else Line("info", line.fragments + self.turn(record).fragments)

    def waiting(self, calls: tuple[Shot, ...]) -> Line:
        squares = self.book.listed(call.square for call in calls if call.square)
        return Line("turn", self._worded("turn_waiting", calls[0], squares=squares))

    def struck(self, shot: Shot) -> Line:
        return self.info("undone" if shot.square else "undone_shot", shot)

    def _result_key(self, shot: Shot) -> str:
        if shot.wasted:
            return "wasted"
        if shot.square is None:
            return "shot_without_square"
        return "shot_named" if shot.ship and self.rules.name_ship_on_hit else "shot"

    def _sinking(self, record: Record, shot: Shot) -> Fragments:
        square = self._worded("sinking_square", shot) if shot.square else ()
        later = (each for each in record.shots[record.shots.index(shot) + 1 :] if each.struck)
        sunk_since = sum(each.side == shot.side and each.result == "sunk" for each in later)
        if not (left := record.ships_left(1 - shot.side) + sunk_since):
            return square + self._worded("last_sinking", shot)
        return square + self._worded("sinking", shot) + self._worded("ships_left", shot, count=left)

    def _salvo_hits(self, record: Record) -> Fragments:
        """How many of the salvo that has just ended were hits."""
        salvo = latest_turn(record)
        if len(salvo) < 2 or record.turn.side == salvo[0].side or record.winner is not None:
            return ()
        return self.book.fragments("salvo_hits", count=sum(shot.struck for shot in salvo))

    def _of_turn(self, key: str, record: Record) -> Fragments:
        """A game that is won has no next turn, and the admiral's needs no words but its call."""
        turn = record.turn
        if record.winner is not None or turn.side == self.admiral:
            return ()
        return self._worded(key, Shot(0, turn.side, None, None), count=turn.shots_left)

    def _worded(self, key: str, shot: Shot | None, /, **values: object) -> Fragments:
        """The lines of solo.toml that begin with admirals_ or players_ come before the others."""
        if shot is None:
            return self.book.fragments(key, **values)
        own_key = {self.admiral: f"admirals_{key}", self.lone_player: f"players_{key}"}
        key = next(each for each in (own_key.get(shot.side, key), key) if each in self.book)
        return self.book.fragments(key, **self.about(shot) | values)
