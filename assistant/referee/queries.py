"""Answers to what the table asks about the game. None of them changes it."""

from collections import Counter
from typing import assert_never

from assistant import thresholds
from assistant.game.odds import hit_odds
from assistant.game.shots import Shot
from assistant.language.lines import Line
from assistant.language.meanings import game as said
from assistant.language.utterances import Utterance
from assistant.language.words import spelled
from assistant.referee.narrator import Fragments
from assistant.referee.referee import Referee

_MOST_SQUARES_READ = 12
"""Nobody can follow a longer list by ear."""


class Queries:
    def __init__(self, referee: Referee) -> None:
        self._referee, self._record, self._calls = referee, referee.record, referee.calls
        self._narrator, self._info = referee.narrator, referee.narrator.info
        self._book, self._players = referee.narrator.book, referee.narrator.players

    def answer(self, query: said.Query, heard: Utterance) -> Line:
        person, referee = query.slots.get("person"), self._referee
        named = self._players.side_of(person) if person else None
        if person and named is None:
            return self._info("not_playing", person=person)
        to_call = referee.tracker.best.side_to_call
        asker = next(side for side in (named, referee.speaker(heard), to_call) if side is not None)
        match query:
            case said.WhoseTurn():
                return next(iter(referee.prompt()), None) or self._info("game_over")
            case said.ShipsLeft():
                sides = (0, 1) if named is None else (named,)
                return Line("info", sum(map(self._ships_left, sides), ()))
            case said.Score():
                lead = self._lead() if isinstance(query, said.Ahead) else ()
                return Line("info", lead + self._score(0) + self._score(1))
            case said.WasCalled(square=square):
                # An accusation, such as "he lied about D3", may be about either side's shot.
                is_doubt = heard.firmness < thresholds.FIRM_STANCE and named is None
                fired = [s.side for s in self._record.shots if is_doubt and s.square == square]
                return self._was_called(fired[-1] if fired else asker, square)
            case said.LastShot():
                return self._last_shot(named)
            case said.Listing():
                return self._listing(query, asker)
            case said.Hint():
                return self._hint(asker if to_call == self._narrator.admiral else to_call)
            case _:
                assert_never(query)

    def _standing(self, side: int) -> tuple[int, int]:
        """Hits come first, since a fleet falls to a fixed number of them."""
        hits = sum(shot.struck for shot in self._record.shots_by(side))
        return hits, self._record.ships_left(side)

    def _score(self, side: int) -> Fragments:
        hits, ships = self._standing(side)
        return self._book.fragments("score", side=self._players.name(side), ships=ships, hits=hits)

    def _lead(self) -> Fragments:
        if self._standing(0) == self._standing(1):
            return self._book.fragments("level")
        side = max((0, 1), key=self._standing)
        name, caller = self._players.name(side), self._players.caller(side)
        return self._book.fragments("ahead" if name == caller else "ahead_team", side=name)

    def _ships_left(self, side: int) -> Fragments:
        afloat, left = Counter(self._record.afloat(side)), self._record.ships_left(side)
        ships = self._book.listed(
            self._book.text("ship_afloat" if n == 1 else "ships_afloat", ship=s, count=spelled(n))
            for s, n in afloat.items()
        )
        # A ship may have sunk without its name being heard.
        key = "none_afloat" if not left else "afloat" if afloat.total() == left else "some_afloat"
        name = self._players.name(side)
        return self._book.fragments(key, side=name, ships=ships, count=spelled(left))

    def _was_called(self, side: int, square: str) -> Line:
        if square not in self._record.rules.board:
            return self._info("not_on_board", square=square)
        if shot := self._record.shot_at(side, square):
            return self._info("called", shot)
        if any((call.side, call.square) == (side, square) for call in self._calls):
            return self._narrator.waiting(self._calls)
        return self._info("not_called", side=self._players.name(side), square=square)

    def _last_shot(self, side: int | None) -> Line:
        if any(call.square and side in (None, call.side) for call in self._calls):
            return self._narrator.waiting(self._calls)
        if not (shots := [shot for shot in self._record.shots if side in (None, shot.side)]):
            return self._info("no_shots_yet")
        return self._info("found_sinking" if shots[-1].result == "sunk" else "found", shots[-1])

    def _listing(self, query: said.Listing, side: int) -> Line:
        fired = {shot.square: shot.struck for shot in self._record.shots_by(side)}
        wanted = {"tried": (True, False), "hits_made": (True,), "untried": (None,)}[query.kind]
        squares = [s for s in self._record.rules.board.squares if fired.get(s) in wanted]
        key = query.kind + ("_squares" if 0 < len(squares) <= _MOST_SQUARES_READ else "_count")
        name, listed = self._players.name(side), self._book.listed(squares)
        return self._info(key, side=name, squares=listed, count=len(squares))

    def _hint(self, side: int) -> Line:
        if not self._players.gets_hints(side):
            key = "others_hints" if self._players.gets_hints(1 - side) else "no_hints"
            return self._info(key, side=self._players.name(1 - side))
        called = {call.square for call in self._calls if call.side == side}
        odds = {s: chance for s, chance in hit_odds(self._record, side).items() if s not in called}
        if self._record.winner is not None or not odds:
            return self._info("game_over")
        square = max(odds, key=odds.__getitem__)
        key = "hint" if self._record.rules.drinking else "hint_family"
        return self._info(key, Shot(0, side, square, None), percent=round(100 * odds[square]))
