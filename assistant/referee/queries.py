"""Answers to what the table asks about the game. None of them changes it."""

from collections import Counter
from typing import assert_never

from assistant import thresholds
from assistant.game.odds import hit_odds
from assistant.game.shots import Shot
from assistant.language.lines import Fragment, Line
from assistant.language.meanings import game as said
from assistant.language.utterances import Utterance
from assistant.language.words import spelled
from assistant.referee.referee import Referee

_MOST_SQUARES_READ = 12
"""Nobody can follow a longer list by ear."""


def answer(referee: Referee, query: said.Query, heard: Utterance) -> Line:
    narrator, person = referee.narrator, query.slots.get("person")
    named = narrator.players.side_of(person) if person else None
    if person and named is None:
        return narrator.info("not_playing", person=person)
    to_call = referee.tracker.best.side_to_call
    asker = next(side for side in (named, referee.speaker(heard), to_call) if side is not None)
    match query:
        case said.WhoseTurn():
            return next(iter(referee.prompt()), None) or narrator.info("game_over")
        case said.Ahead():
            return Line("info", _lead(referee) + _score(referee))
        case said.ShipsLeft():
            sides: tuple[int, ...] = (0, 1) if named is None else (named,)
            return Line("info", sum((_ships_left(referee, side) for side in sides), ()))
        case said.Score():
            return Line("info", _score(referee))
        case said.WasCalled(square=square):
            # An accusation, such as "he lied about D3", may be about either side's shot.
            is_doubt = heard.firmness < thresholds.FIRM_STANCE and named is None
            sides = tuple(s.side for s in referee.record.shots if is_doubt and s.square == square)
            return _was_called(referee, sides[-1] if sides else asker, square)
        case said.LastShot():
            return _last_shot(referee, named)
        case said.Tried() | said.Untried() | said.HitsMade():
            return _listing(referee, query, asker)
        case said.Hint():
            return _hint(referee, asker if to_call == narrator.admiral else to_call)
        case _:
            assert_never(query)


def _hits(referee: Referee, side: int) -> int:
    return sum(shot.struck for shot in referee.record.shots_by(side))


def _score(referee: Referee) -> tuple[Fragment, ...]:
    first, second = (
        referee.narrator.book.fragments(
            "score",
            side=referee.narrator.players.name(side),
            ships=referee.record.ships_left(side),
            hits=_hits(referee, side),
        )
        for side in (0, 1)
    )
    return first + second


def _lead(referee: Referee) -> tuple[Fragment, ...]:
    """Hits decide it, since a fleet falls to a fixed number of them."""
    one, other = ((_hits(referee, side), referee.record.ships_left(side)) for side in (0, 1))
    if one == other:
        return referee.narrator.book.fragments("level")
    players, side = referee.narrator.players, int(one < other)
    key = "ahead" if players.name(side) == players.caller(side) else "ahead_team"
    return referee.narrator.book.fragments(key, side=players.name(side))


def _ships_left(referee: Referee, side: int) -> tuple[Fragment, ...]:
    record, book, name = referee.record, referee.narrator.book, referee.narrator.players.name(side)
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


def _was_called(referee: Referee, side: int, square: str) -> Line:
    narrator = referee.narrator
    if square not in referee.record.rules.board:
        return narrator.info("not_on_board", square=square)
    if shot := referee.record.shot_at(side, square):
        return narrator.info("called", shot)
    if any((call.side, call.square) == (side, square) for call in referee.calls):
        return narrator.waiting(referee.calls)
    return narrator.info("not_called", side=narrator.players.name(side), square=square)


def _last_shot(referee: Referee, side: int | None) -> Line:
    narrator = referee.narrator
    if any(call.square and side in (None, call.side) for call in referee.calls):
        return narrator.waiting(referee.calls)
    shots = [shot for shot in referee.record.shots if side in (None, shot.side)]
    if not shots:
        return narrator.info("no_shots_yet")
    return narrator.info("found_sinking" if shots[-1].result == "sunk" else "found", shots[-1])


def _listing(referee: Referee, query: said.Listing, side: int) -> Line:
    record, narrator = referee.record, referee.narrator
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


def _hint(referee: Referee, side: int) -> Line:
    record, narrator = referee.record, referee.narrator
    if not narrator.players.gets_hints(side):
        key = "others_hints" if narrator.players.gets_hints(1 - side) else "no_hints"
        return narrator.info(key, side=narrator.players.name(1 - side))
    odds = hit_odds(record, side)
    called = {call.square for call in referee.calls if call.side == side}
    open_squares = [square for square in odds if square not in called]
    if record.winner is not None or not open_squares:
        return narrator.info("game_over")
    square = max(open_squares, key=odds.__getitem__)
    key = "hint" if record.rules.drinking else "hint_family"
    return narrator.info(key, Shot(0, side, square, None), percent=round(100 * odds[square]))
