"""The changes that bring the evening's last game level with what its referee has concluded."""

from assistant.evening import announce, changes
from assistant.evening.context import Context, Effects
from assistant.evening.pacing.glasses import glass_changes
from assistant.referee.referee import Referee


def record_changes(referee: Referee | None, now: Context) -> Effects:
    if not referee or not (game := now.state.last_game):
        return
    if referee.record != game.record:
        yield from changes.between_records(game.number, game.record, referee.record)
        yield from glass_changes(now.state, game, referee.record, now.at_s)
    yield from changes.between_sayings(game.number, game.as_said, referee.tracker.best.as_said)
    for seat in sorted(game.set_aside ^ referee.set_aside):
        yield changes.FleetSetAside(game.number, seat, on=seat not in game.set_aside)


def result_changes(referee: Referee | None, now: Context) -> Effects:
    if not referee or not (game := now.state.last_game) or referee.winner == game.winner:
        return
    if referee.winner is None:
        yield changes.GameReopened(game.number)
    else:
        yield from (changes.GameEnded(game.number, "won", referee.winner), announce.result)
