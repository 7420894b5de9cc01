"""The parts of a snapshot that follow from the state alone."""

from dataclasses import replace
from itertools import groupby

from assistant.evening import forecast, labels, results, seals
from assistant.evening.commands.people import free_to_step_in, places_to_fill
from assistant.evening.contests import schedule, winner_stays_on
from assistant.evening.contests.matches import Match
from assistant.evening.context import Context
from assistant.evening.memo import keeps_latest
from assistant.evening.pacing.glasses import pour_of
from assistant.evening.snapshot import (
    MatchView,
    NextMatchView,
    Phase,
    QueueView,
    SideView,
    Snapshot,
    TableView,
    WinView,
)
from assistant.evening.state import EveningState, Game


@keeps_latest
def snapshot_of(state: EveningState) -> Snapshot:
    snapshot = _evening_view(_without_moves(state))
    if not state.open_game:
        return snapshot
    game = state.with_extra_glasses(state.open_game)
    one, other = (replace(side, glasses=_glasses(game, n)) for n, side in enumerate(snapshot.sides))
    snapshot = replace(
        snapshot,
        record=game.record,
        sides=(one, other),
        calls=tuple(call.square for call in state.calls if call.square),
        called_by=state.calls[0].side if state.calls else None,
    )
    return replace(snapshot, hints=state.gives_hints(snapshot.turn.side))


def next_matches(now: Context) -> tuple[NextMatchView, ...]:
    return _next_matches(replace(now.supposing(_without_moves(now.state)), at_s=0.0))


@keeps_latest
def _without_moves(state: EveningState) -> EveningState:
    """What stays the same from move to move, so that a long evening is summed up once a game."""
    if not (game := state.open_game):
        return state
    record = replace(game.record, shots=game.record.shots[:1])  # it has begun
    game = replace(game, record=record, glasses=(), as_said=frozenset())
    return replace(state, games=(*state.games[:-1], game), calls=())


@keeps_latest
def _evening_view(state: EveningState) -> Snapshot:
    shown = state if state.last_game else schedule.with_next_game(state)
    game, champion, contest = shown.games[-1], results.champion(state), results.current(state)
    match, due = schedule.match_of(shown, game), schedule.playable_matches(state)
    up_next = due[0].sides if due else ()
    # A series that was reported whole has no game of its own to show.
    scored = contest.drawn[0].match if contest.kind == "series" else match
    scored = scored if scored.holds(game) else match
    counted = state.with_extra_glasses(game)
    return Snapshot(
        phase=_phase(state),
        record=game.record,
        sides=(_side_view(counted, scored, 0), _side_view(counted, scored, 1)),
        game=game.number,
        heading=labels.heading(match, game),
        winner=game.winner,
        best_of=game.best_of,
        contest=state.contest_kind,
        bracket=bracket_view(contest, up_next),
        third_place=third_place_view(contest, up_next),
        queue=_queue(state, contest) if contest.kind == "winner-stays-on" else (),
        champion=champion.name if champion else None,
        reveal=seals.revealed_fleets(state, game),
        sealing=seals.sealing_view(state),
        table=_table_view(state, due),
        hints=state.rules.hints,
    )


@keeps_latest
def _next_matches(now: Context) -> tuple[NextMatchView, ...]:
    state = now.state
    if not state.begun or (schedule.is_series(state) and len(state.present) == 2):
        return ()
    ahead = forecast.Forecast(now)
    return tuple(
        NextMatchView(person, ahead.of(side).text, ahead.is_up(side))
        for side in state.present
        for person in state.sides[side].people
    )


def bracket_view(
    contest: results.Contest, up_next: tuple[int | None, ...] = ()
) -> tuple[tuple[MatchView, ...], ...]:
    """Round by round. Empty unless it is a bracket."""
    drawn = contest.drawn if contest.kind == "bracket" else ()
    rounds = groupby((r for r in drawn if r.match.stage != "third_place"), lambda r: r.match.round)
    return tuple(tuple(_match_view(result, up_next) for result in its) for _, its in rounds)


def third_place_view(
    contest: results.Contest, up_next: tuple[int | None, ...] = ()
) -> MatchView | None:
    thirds = (result for result in contest.drawn if result.match.stage == "third_place")
    return next((_match_view(result, up_next) for result in thirds), None)


def _match_view(result: results.MatchResult, up_next: tuple[int | None, ...]) -> MatchView:
    one, other, winner = (e.label if e else None for e in (*result.entrants, result.winner))
    return MatchView((one, other), winner, {*result.match.sides} == {*up_next})


def _queue(state: EveningState, contest: results.Contest) -> tuple[QueueView, ...]:
    wins = {entrant.name: count for entrant, count in results.tally(contest.winners)}
    streaks = winner_stays_on.runs(result.match for result in contest.drawn)[0]
    names = {side: state.sides[side].name for side in schedule.of(state).waiting_order}
    return tuple(
        QueueView(name, wins.get(name, 0), streaks.get(side, 0)) for side, name in names.items()
    )


def _phase(state: EveningState) -> Phase:
    if "paused" in state.switches:
        return "paused"
    if state.open_game:
        return "playing"
    return "between" if schedule.of(state).champion() is None else "over"


def _side_view(game: Game, match: Match, number: int) -> SideView:
    seat = game.seats[number]
    return SideView(seat.name, seat.caller, _glasses(game, number), match.wins_of(seat.side))


def _glasses(game: Game, seat: int) -> tuple[tuple[str, int], ...]:
    counts = game.glass_counts()
    return tuple((person, counts[person]) for person in game.seats[seat].people if person in counts)


def _win_views(state: EveningState) -> tuple[WinView, ...]:
    titles = labels.titles(results.contests(state))
    return tuple(
        WinView(
            win.id,
            labels.full_heading(titles[win.entry.contest], labels.heading(win.match, win.game)),
            win.winner,
            win.loser,
            win.game.number if win.game else None,
        )
        for win in results.wins(state)
    )


def _table_view(state: EveningState, due: list[Match]) -> TableView:
    return TableView(
        rules=state.rules,
        sides=tuple(state.sides[side] for side in state.present),
        everyone=state.everyone,
        substitutes=free_to_step_in(state),
        free_places=tuple(state.sides[side].people[0] for side in places_to_fill(state)),
        hinted=tuple(person for person in state.people if person in state.hinted),
        best_of=state.best_of,
        final_best_of=state.final_best_of,
        due=tuple((state.sides[match.pair[0]], state.sides[match.pair[1]]) for match in due),
        wins=_win_views(state),
        pour=pour_of(state, state.rules_now, None, None) if state.drinking else None,
        on_water=tuple(person for person in state.people if person in state.on_water),
        switches=tuple(sorted(state.switches)),
        effects=state.delivery.effects,
        said_goodnight=state.said_goodnight,
    )
