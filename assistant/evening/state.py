"""All that is known of an evening. It is immutable, and only `fold` makes a new one."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Literal, get_args

from assistant.admiral.aim import Level
from assistant.game.board import Board
from assistant.game.fleet import Ships
from assistant.game.record import Record
from assistant.game.rules import Pour, Rules
from assistant.game.shots import AsSaid, Shot

Ending = Literal["won", "conceded", "reported", "abandoned"]
Switch = Literal["paused", "alert", "quiet", "talk_less", "reminders_off"]
ReminderTopic = Literal["water", "food", "break", "streak", "strength"]
ContestKind = Literal["bracket", "winner-stays-on"]
"""How sides take turns at the board. A series between two sides is a bracket of one match."""

CONTEST_KINDS: tuple[ContestKind, ...] = get_args(ContestKind)

_VOLUMES, _PACES = range(-4, 3), range(-3, 4)
_UNDECIDED = Rules("", Board(5, 5), ())


@dataclass(frozen=True)
class Side:
    """One person or a team. Elsewhere a side is known by its position in the roster."""

    people: tuple[str, ...]
    left: bool = False

    @property
    def name(self) -> str:
        """As --players writes it: "Ana", or "Ana+Cy"."""
        return "+".join(self.people)


@dataclass(frozen=True)
class Seat:
    """A side as it sat down to one game."""

    side: int
    people: tuple[str, ...]
    caller: str

    @property
    def name(self) -> str:
        return Side(self.people).name


@dataclass(frozen=True)
class Filling:
    """A pour that the table has named. None stands for every side, ship or person."""

    pour: Pour
    side: int | None = None
    ship: str | None = None
    person: str | None = None


@dataclass(frozen=True)
class Glass:
    person: str
    alcohol_ml: float
    at_s: float
    shot_id: int | None = None
    """None for a glass whose shot the referee did not hear, or an extra one."""
    ship: str | None = None
    """Set, once known, where ships are poured differently."""
    poured: tuple[Filling, ...] = ()
    """What it may have held, as poured at the time. Empty in journals before format 3."""
    game: int | None = None
    """For an extra one: the game that it came in or followed."""


@dataclass(frozen=True)
class StandIn:
    """Somebody who drinks another's glasses."""

    person: str
    drinker: str


@dataclass(frozen=True)
class Substitution:
    """A line-up that began a game, and did not finish it."""

    seat: int
    people: tuple[str, ...]
    shots: int
    """How many shots the game had when it changed."""


@dataclass(frozen=True)
class Game:
    number: int
    contest: int
    """Which contest of the evening it belongs to, from 1."""
    best_of: int
    seats: tuple[Seat, Seat]
    """In the order that `Shot.side` and `winner` number them."""
    record: Record
    glasses: tuple[Glass, ...] = ()
    ending: Ending | None = None
    winner: int | None = None
    ended_s: float | None = None
    relieved: tuple[Substitution, ...] = ()
    spilled: frozenset[int] = frozenset()
    """The ids of shots whose glass nobody drank."""
    as_said: frozenset[AsSaid] = frozenset()
    """No part of the record, but a tracker that takes the game up starts from it."""
    match: int = 0
    """Its match's number where the winner stays on. In a bracket two sides meet only once."""
    practice: bool = False
    """It was played against a fleet that the admiral had revealed, and counts for nothing."""
    set_aside: frozenset[int] = frozenset()
    """The seats whose sealed fleets the table has overruled."""
    upheld: bool = False
    """The table knows of a wrong answer, and has let the result stand."""

    @property
    def names(self) -> tuple[str, str]:
        return self.seats[0].name, self.seats[1].name

    @property
    def sides(self) -> tuple[int, int]:
        return self.seats[0].side, self.seats[1].side

    @property
    def winning_side(self) -> int | None:
        """None unless it has a result that counts."""
        return None if self.winner is None or self.practice else self.sides[self.winner]

    @property
    def was_played(self) -> bool:
        return bool(self.record.shots) or self.winner is not None

    @property
    def winner_and_loser(self) -> tuple[Seat, Seat]:
        assert self.winner is not None
        return self.seats[self.winner], self.seats[1 - self.winner]

    def seat_of(self, person: str) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if person in seat.people), None)

    def fired_by(self, position: int) -> str:
        """The side's name as it was at this shot of the record."""
        seat = self.record.shots[position].side
        earlier = (r.people for r in self.relieved if r.seat == seat and position < r.shots)
        return Side(next(earlier, self.seats[seat].people)).name

    def glass_counts(self) -> dict[str, int]:
        """For each person at the board, and any who has drunk and left it."""
        if not self.record.rules.drinking:
            return {}
        seated = {person: 0 for seat in self.seats for person in seat.people}
        return seated | Counter(glass.person for glass in self.glasses)


@dataclass(frozen=True)
class Report:
    """A result that the referee was told of, and did not follow shot by shot."""

    contest: int
    winner: int
    loser: int
    glasses: tuple[Glass, ...] = ()
    conceded: bool = False
    people: tuple[tuple[str, ...], ...] = ()
    """The winner's and the loser's, as they then stood. The fold fills them in."""
    after_game: int = 0
    """The last game that was over when it came in. The fold fills this in too."""
    match: int = 0
    """As in `Game`."""
    score: tuple[int, int] | None = None
    """The winner's games and the loser's in the whole match, if the table gave them."""
    one_game_of: int | None = None
    """The length of its match, if it is one game of that and not the whole."""
    at_s: float | None = None
    """When it came in. None in journals before format 3."""

    @property
    def sides(self) -> tuple[int, int]:
        return self.winner, self.loser

    @property
    def winning_side(self) -> int:
        return self.winner


@dataclass(frozen=True)
class Reordering:
    """The table has moved these sides up to play next, or back behind all the others."""

    contest: int
    sides: tuple[int, ...]
    to_back: bool
    after_game: int
    after_reports: int


@dataclass(frozen=True)
class ClosedContest:
    """These fields of the state, as they were when the next contest was drawn."""

    contest: int
    draw: tuple[int | None, ...]
    sides: tuple[Side, ...]
    best_of: int
    final_best_of: int | None
    contest_kind: ContestKind


@dataclass(frozen=True)
class PastRoster:
    """The sides before a change of people, and how many games and reports were then in."""

    sides: tuple[Side, ...]
    games: int
    reports: int


@dataclass(frozen=True)
class Reminder:
    topic: ReminderTopic
    at_s: float
    game: int
    """The game that it came in or followed."""
    during_play: bool = False
    alcohol_ml: float = 0.0
    """For a warning about strength: what the fleet held."""


@dataclass(frozen=True)
class Delivery:
    """How the table has asked the referee to sound, in steps up or down from the usual."""

    volume: int = 0
    pace: int = 0
    effects: bool = True

    @property
    def is_possible(self) -> bool:
        return self.volume in _VOLUMES and self.pace in _PACES


@dataclass(frozen=True)
class Opponent:
    """The admiral of a solo evening."""

    level: Level
    secret: str = field(repr=False)
    """Each game's fleet follows from it, so it must never be shown or exported."""


@dataclass(frozen=True)
class SealedFleet:
    number: int
    """Its place among those of the evening, from 1."""
    from_game: int
    """It is for the first game of its side that has this number or a later one."""
    side: int
    ships: Ships = field(repr=False)
    mines: tuple[str, ...] = field(default=(), repr=False)
    key_digest: str | None = None
    """Of the key with which its owner's phone may see it. With none, no phone may."""
    on_paper: bool = False
    """It was only read out once its game was over."""


@dataclass(frozen=True)
class EveningState:
    rules: Rules = _UNDECIDED
    """Those of the next game."""
    best_of: int = 1
    final_best_of: int | None = None
    """None for a final that is as long as any other match."""
    seed: int = 0
    """Decides coin flips and later draws, so that a resumed evening keeps its word."""
    sides: tuple[Side, ...] = ()
    contest: int = 0
    contest_kind: ContestKind = "bracket"
    draw: tuple[int | None, ...] = ()
    """A bracket's first round, two places to a match and None for a bye. Or else the queue."""
    reorderings: tuple[Reordering, ...] = ()
    closed: tuple[ClosedContest, ...] = ()
    rosters: tuple[PastRoster, ...] = ()
    games: tuple[Game, ...] = ()
    reports: tuple[Report, ...] = ()
    fillings: tuple[Filling, ...] = ()
    """A later one overrides an earlier one, and any of them the rules."""
    shelved: tuple[tuple[Pour | None, tuple[Filling, ...]], ...] = ()
    """The fillings of each game that the table has left, by its usual pour, for going back."""
    extra_glasses: tuple[Glass, ...] = ()
    """Those that the table has told of, which no shot accounts for."""
    stand_ins: tuple[StandIn, ...] = ()
    """A later one overrides an earlier one."""
    on_water: frozenset[str] = frozenset()
    hinted: frozenset[str] = frozenset()
    """The people who get hints whatever the rules say."""
    reminders: tuple[Reminder, ...] = ()
    snoozed_until_s: float = 0.0
    switches: frozenset[Switch] = frozenset()
    delivery: Delivery = Delivery()
    emergency_number: str | None = None
    """As the table has said it."""
    third_place_in: frozenset[int] = frozenset()
    """The contests that have a match for third place."""
    said_goodnight: bool = False
    """It lapses if play goes on, or the evening is resumed."""
    began_s: float = 0.0
    opponent: Opponent | None = None
    revealed: frozenset[tuple[int, Rules]] = field(default=frozenset(), compare=False)
    """The number and rules of each solo game whose fleet has been shown. No undo takes it back."""
    seals: tuple[SealedFleet, ...] = ()
    """Every fleet that has been sealed tonight. No undo takes one back."""
    discarded: frozenset[int] = frozenset()
    """The numbers of those that the table has thrown away unseen."""
    calls: tuple[Shot, ...] = ()
    """Waiting for their answers: in the game that is on or, between games, the next."""

    @property
    def begun(self) -> bool:
        return bool(self.sides)

    @property
    def last_game(self) -> Game | None:
        return self.games[-1] if self.games else None

    @property
    def open_game(self) -> Game | None:
        return self.games[-1] if self.games and self.games[-1].ending is None else None

    @property
    def last_ended(self) -> int:
        """The number of the last game that is over, or zero."""
        return next((game.number for game in reversed(self.games) if game.ending), 0)

    @property
    def rules_now(self) -> Rules:
        """Those of the game that is on or, between games, of the next."""
        return self.open_game.record.rules if self.open_game else self.rules

    @property
    def drinking(self) -> bool:
        """Whether drink may be spoken of just now."""
        return self.rules_now.drinking

    @property
    def present(self) -> tuple[int, ...]:
        """The sides that have not left."""
        return tuple(number for number, side in enumerate(self.sides) if not side.left)

    @property
    def people(self) -> tuple[str, ...]:
        """Those who are here, in roster order."""
        return tuple(person for side in self.present for person in self.sides[side].people)

    @property
    def everyone(self) -> tuple[str, ...]:
        """Those who are here, and then those who have been."""
        rosters = (self.sides, *(past.sides for past in self.rosters))
        listed = (person for sides in rosters for side in sides for person in side.people)
        seated = (person for game in self.games for seat in game.seats for person in seat.people)
        return tuple(dict.fromkeys((*self.people, *listed, *seated)))

    @property
    def glasses(self) -> tuple[Glass, ...]:
        here = (glass for game in self.games for glass in game.glasses)
        elsewhere = (glass for report in self.reports for glass in report.glasses)
        return (*here, *elsewhere, *self.extra_glasses)

    def with_extra_glasses(self, game: Game) -> Game:
        """For a count of its glasses. Those of people who only watched it are left out."""
        theirs = (glass for glass in self.extra_glasses if game.seat_of(glass.person) is not None)
        extras = tuple(glass for glass in theirs if glass.game == game.number)
        return replace(game, glasses=game.glasses + extras) if extras else game

    def gives_hints(self, seat: int) -> bool:
        """To this seat of the game that is on."""
        game = self.open_game
        people = game.seats[seat].people if game else ()
        return self.rules_now.hints or not self.hinted.isdisjoint(people)

    def as_in_contest(self, number: int) -> "EveningState":
        """With an earlier contest in place of the one that is on."""
        closed = next((each for each in self.closed if each.contest == number), None)
        return replace(self, **vars(closed)) if closed else self

    def side_of(self, person: str) -> int | None:
        return next((side for side in self.present if person in self.sides[side].people), None)
