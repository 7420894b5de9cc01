"""Answers to what the table asks about the game. None of them changes it."""

from collections import Counter
from typing import Any, assert_never

from assistant.game.odds import hit_odds
from assistant.language.lines import Fragment, Line
from assistant.language.meanings import game as said
from assistant.language.words import spelled
from assistant.referee.corrections import side_to_call
from assistant.referee.keeper import Keeper

_MOST_SQUARES_READ = 12
"""Nobody can follow a longer list by ear."""


def answer(keeper: Keeper[Any], query: said.Query, speaker: int | None) -> Line:
    narrator, person = keeper.narrator, query.slots.get("person")
    named = narrator.players.side_of(person) if person else None
    if person and named is None:
        return narrator.info("not_playing", person=person)
    to_call = side_to_call(keeper.record, keeper.calls) if keeper.player is None else keeper.player
    asker = next(side for side in (named, speaker, to_call) if side is not None)
    match query:
        case said.WhoseTurn():
            return next(iter(keeper.prompt()), None) or narrator.info("game_over")
        case said.Ahead():
            return Line("info", _lead(keeper) + _score(keeper))
        case said.ShipsLeft():
            sides = (0, 1) if named is None else (named,)
            return Line("info", sum((_ships_left(keeper, side) for side in sides), ()))
        case said.Score():
            return Line("info", _score(keeper))
        case said.WasCalled(square=square):
            return _was_called(keeper, asker, square)
        case said.LastShot():
            return _last_shot(keeper, named)
        case said.Tried() | said.Untried() | said.HitsMade():
            return _listing(keeper, query, asker)
        case said.Hint():
            return _hint(keeper, to_call)
        case _:
            assert_never(query)


def _hits(keeper: Keeper[Any], side: int) -> int:
    return sum(shot.struck for shot in keeper.record.shots_by(side))


def _score(keeper: Keeper[Any]) -> tuple[Fragment, ...]:
    first, second = (
        keeper.narrator.book.fragments(
            "score",
            side=keeper.narrator.players.name(side),
            ships=keeper.record.ships_left(side),
            hits=_hits(keeper, side),
        )
        for side in (0, 1)
    )
    return first + second


def _lead(keeper: Keeper[Any]) -> tuple[Fragment, ...]:
    """Hits decide it, since a fleet falls to a fixed number of them."""
    one, other = ((_hits(keeper, side), keeper.record.ships_left(side)) for side in (0, 1))
    if one == other:
        return keeper.narrator.book.fragments("level")
    players, side = keeper.narrator.players, int(one < other)
    key = "ahead" if players.name(side) == players.caller(side) else "ahead_team"
    return keeper.narrator.book.fragments(key, side=players.name(side))


def _ships_left(keeper: Keeper[Any], side: int) -> tuple[Fragment, ...]:
    record, book, name = keeper.record, keeper.narrator.book, keeper.narrator.players.name(side)
    afloat, left = Counter(record.afloat(side)), record.ships_left(side)
    if not left:
        return book.fragments("none_afloat", side=name)
    ships = book.listed(
        book.text("ship_afloat" if count == 1 else "ships_afloat", ship=ship, count=spelled(count))
        for ship, count in afloat.items()
    )
    # A ship may have sunk without its name being heard.
    key = "afloat" if afloat.total() == left else "some_afloat"
    return book.fragments(key, side=name, ships=ships, count=spelled(left))


def _was_called(keeper: Keeper[Any], side: int, square: str) -> Line:
    narrator = keeper.narrator
    if square not in keeper.record.rules.board:
        return narrator.info("not_on_board", square=square)
    if shot := keeper.record.shot_at(side, square):
        return narrator.info("called", **narrator.about(shot))
    if any((call.side, call.square) == (side, square) for call in keeper.calls):
        return narrator.waiting(keeper.calls)
    return narrator.info("not_called", side=narrator.players.name(side), square=square)


def _last_shot(keeper: Keeper[Any], side: int | None) -> Line:
    narrator = keeper.narrator
    if any(call.square and side in (None, call.side) for call in keeper.calls):
        return narrator.waiting(keeper.calls)
    shots = [shot for shot in keeper.record.shots if side in (None, shot.side)]
    if not shots:
        return narrator.info("no_shots_yet")
    blanks = narrator.about(shots[-1]) | {"verb": keeper.record.rules.sinking_verb}
    return narrator.info("found_sinking" if shots[-1].result == "sunk" else "found", **blanks)


def _listing(keeper: Keeper[Any], query: said.Listing, side: int) -> Line:
    record, narrator = keeper.record, keeper.narrator
    fired = {shot.square: shot.struck for shot in record.shots_by(side)}
    wanted = {"tried": (True, False), "hits_made": (True,), "untried": (None,)}[query.kind]
    squares = [square for square in record.rules.board.squares if fired.get(square) in wanted]
    is_read = 0 < len(squares) <= _MOST_SQUARES_READ
    return narrator.info(
        f"{query.kind}_squares" if is_read else f"{query.kind}_count",
        side=narrator.players.name(side),
        squares=narrator.book.listed(squares),
        count=len(squares),
    )


def _hint(keeper: Keeper[Any], side: int) -> Line:
    record, narrator = keeper.record, keeper.narrator
    if not narrator.players.gets_hints(side):
        return narrator.info("no_hints")
    odds = hit_odds(record, side)
    called = {call.square for call in keeper.calls if call.side == side}
    open_squares = [square for square in odds if square not in called]
    if record.winner is not None or not open_squares:
        return narrator.info("game_over")
    square = max(open_squares, key=odds.__getitem__)
    return narrator.info("hint", square=square, percent=round(100 * odds[square]))
