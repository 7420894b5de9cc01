"""Who plays whom and when, in words, for those who ask."""

from assistant.evening.contests import schedule
from assistant.evening.contests.matches import Match
from assistant.evening.context import Context, Effect
from assistant.evening.standings import standing
from assistant.language.lines import Line


class Forecast:
    """The matches to come, worked out once for any number of questions."""

    def __init__(self, now: Context) -> None:
        state = now.state
        self._now, self._due = now, schedule.playable_matches(state)
        self._matches = schedule.of(state).matches
        is_queue = state.contest_kind == "winner-stays-on"
        self._queue = schedule.of(state).waiting_order if is_queue else []

    def is_up(self, side: int) -> bool:
        return bool(self._due) and side in self._due[0].sides

    def of(self, side: int) -> Line:
        """A side's next match."""
        now = self._now
        people = now.state.sides[side].people
        if match := next((each for each in self._due if side in each.sides), None):
            place = self._due.index(match)
            key = "next_after" if place else "next_on" if now.state.open_game else "next_up"
            rival = now.names(each for each in match.pair if each != side)
            blanks = {"where": where(now, match), "before": self._pairing(self._due[place - 1])}
            return now.say_of(people, key, rival=rival, **blanks)
        if side in self._queue:
            ahead = self._queue[2 : self._queue.index(side)]
            before = now.name(ahead[-1]) if ahead else self._pairing(self._due[0])
            key = "next_in_queue" if ahead else "next_heads_queue"
            return now.say_of(people, key, before=before, ahead=len(ahead))
        if match := next((m for m in self._undecided() if side in m.sides), None):
            rival = self._rival(match)
            key = "next_meets" if rival else "next_waits"
            return now.say_of(people, key, rival=rival, where=where(now, match))
        is_out = side in now.state.draw and self._due
        return now.say_of(people, "next_none" if is_out else "next_draw")

    def pairings(self) -> list[Line]:
        now = self._now
        if not self._due:
            return [standing(now)]
        first, *later = map(self._pairing, self._due)
        later += map(now.name, self._queue[2:])
        lines = [now.say("pairings_on" if now.state.open_game else "pairings_next", pairing=first)]
        if later:
            lines.append(now.say("pairings_later", later=", ".join(later)))
        return lines + [self.of(side) for side in self._awaiting_a_rival()]

    def following(self) -> list[Line]:
        """Who comes after the match that is on, if anybody does."""
        later = (match.pair[0] for match in self._due[1:])
        return [self.of(side) for side in [*later, *self._queue[2:], *self._awaiting_a_rival()][:1]]

    def _awaiting_a_rival(self) -> list[int]:
        alone = (match.pair[0] for match in self._undecided() if len(match.pair) == 1)
        return [side for side in alone if side in self._now.state.present]

    def _undecided(self) -> list[Match]:
        return [match for match in self._matches if match.winner is None]

    def _pairing(self, match: Match) -> str:
        one, other = map(self._now.name, match.pair)
        return self._now.book.text("pairing", one=one, other=other)

    def _rival(self, match: Match) -> str:
        """Of a side that is waiting for the match that feeds this one. Empty if that waits too."""
        earlier = [each for each in self._matches if each.round == match.round - 1]
        same_round = (each for each in self._matches if each.round == match.round)
        place = next(n for n, each in enumerate(same_round) if each is match)
        is_third = match.stage == "third_place"
        feeder = earlier[2 * place * (not is_third) + match.sides.index(None)]
        if not feeder.playable:
            return ""
        key = "rival_loser" if is_third else "rival_winner"
        return self._now.book.text(key, pairing=self._pairing(feeder))


def next_match_of(side: int) -> Effect:
    return lambda now: [Forecast(now).of(side)]


def where(now: Context, match: Match) -> str:
    """As in "in the final"."""
    return now.book.text(f"in_{match.stage}", round=match.round, number=match.number)
