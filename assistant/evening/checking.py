"""Holds a finished game's answers against its fleets. It never decides that anybody cheated."""

from collections.abc import Mapping
from dataclasses import replace

from assistant.evening import seals
from assistant.evening.context import Context, Effects
from assistant.evening.state import EveningState, Game
from assistant.game.audit import Difference, differences
from assistant.game.fleet import Fleet
from assistant.language.lines import Line
from assistant.language.meanings import Meaning
from assistant.language.meanings.commands import SettleResult
from assistant.language.meanings.moves import Yes
from assistant.language.questions import Question

_MOST_DIFFERENCES_SAID = 3
_DELIBERATING_S = 90.0


def news_since(before: EveningState, now: Context) -> Effects:
    """For a step that has ended a game, or has reopened one whose fleets were shown."""
    state, game = now.state, now.state.last_game
    was = next((each for each in before.games if game and each.number == game.number), None)
    was_decided = was is not None and was.winner is not None
    if not game or was_decided == (game.winner is not None):
        return
    fleets = _peoples_fleets(state, game)
    if was_decided:
        yield from [now.say("fleets_seen")] if fleets else []
    elif game.record.shots and not game.record.rules.referee_answers:
        yield from checked(now, game, fleets)
        if _could_be_on_paper(state) == [game]:
            yield now.say("note_offer").shown_only


def checked(now: Context, game: Game, fleets: Mapping[int, Fleet]) -> Effects:
    """`fleets` are by seat. If a wrong answer favoured the winner, the table is asked to rule."""
    found = {seat: differences(f, game.record.shots_by(1 - seat)) for seat, f in fleets.items()}
    if len(found) == 2 and not any(found.values()):
        yield now.say("notes_agree")
        return
    in_dispute = game.ending in ("won", "conceded") and not game.upheld
    every = (each for wrong in found.values() for each in wrong)
    decisive = next((d for d in every if in_dispute and d.favours == game.winner), None)
    for seat, wrong in found.items():
        side = now.book.listed(game.seats[seat].people)
        yield now.say("note_differs" if wrong else "note_agrees", side=side, count=len(wrong))
        for position, true in enumerate(each for each in wrong if each != decisive):
            yield replace(_named(now, true), aloud=position < _MOST_DIFFERENCES_SAID)
    if decisive:
        yield _stands_or_forfeit(now, game, decisive)


def _peoples_fleets(state: EveningState, game: Game) -> dict[int, Fleet]:
    """The admiral speaks for its own."""
    sealed = (seat for seat, side in enumerate(game.sides) if seals.seal_of(state, game, side))
    return {seat: fleet for seat in sealed if (fleet := seals.fleet_of(state, game, seat))}


def _could_be_on_paper(state: EveningState) -> list[Game]:
    """The games that were played out between people, with a fleet that was not sealed."""
    return [
        game
        for game in state.games
        if game.ending == "won" and not state.opponent
        if any(not (s := seals.seal_of(state, game, side)) or s.on_paper for side in game.sides)
    ]


def _stands_or_forfeit(now: Context, game: Game, decisive: Difference) -> Question:
    """A bare "no" may be the accused player's, so a forfeit must be asked for by name."""
    winner = now.book.listed(game.winner_and_loser[0].people)
    asking = now.book.fragments("ask_result_stands", winner=winner)
    stands, forfeit = (SettleResult(each, game.number) for each in ("stands", "forfeit"))
    replies: dict[Meaning, Meaning] = {SettleResult(r.outcome): r for r in (stands, forfeit)}
    line = Line("question", _named(now, decisive).fragments + asking)
    return Question(line, {**replies, Yes(): stands}, open_for_s=_DELIBERATING_S)


def _named(now: Context, true: Difference) -> Line:
    shot = true.shot
    heard, truth = _worded(now, shot.result, shot.ship), _worded(now, true.result, true.ship)
    return now.say("note_difference", square=shot.square, heard=heard, true=truth)


def _worded(now: Context, result: str | None, ship: str | None) -> str:
    if ship:
        return now.book.text("note_sinking" if result == "sunk" else "note_hit_on", ship=ship)
    return now.book.text(f"was_{result}")
