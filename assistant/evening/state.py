"""All that is known of an evening. It is immutable, and only `fold` makes a new one."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from assistant.game.board import Board
from assistant.game.record import Record
from assistant.game.rules import Pour, Rules
from assistant.game.shots import AsSaid, Shot
from assistant.solo.aim import Level

Ending = Literal["won", "conceded", "reported", "abandoned"]
Switch = Literal["paused", "alert", "quiet", "talk_less", "reminders_off"]
Topic = Literal["water", "food", "break", "streak", "strength"]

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
    """None for a glass at another board, or an extra one."""
    ship: str | None = None
    """Set, once known, where ships are poured differently."""
    poured: tuple[Filling, ...] = ()
    """What it may have held, as poured at the time. Empty in journals before format 3."""


@dataclass(frozen=True)
class Relief:
    """A line-up that began a game, and did not finish it."""

    seat: int
    people: tuple[str, ...]
    shots: int
    """How many shots the game had when it changed."""


@dataclass(frozen=True)
class Game:
    number: int
    contest: int
    """Which series or bracket of the evening it belongs to, from 1."""
    best_of: int
    seats: tuple[Seat, Seat]
    """In the order that `Shot.side` and `winner` number them."""
    record: Record
    glasses: tuple[Glass, ...] = ()
    ending: Ending | None = None
    winner: int | None = None
    ended_s: float | None = None
    relieved: tuple[Relief, ...] = ()
    spilled: frozenset[int] = frozenset()
    """The ids of shots whose glass nobody drank."""
    as_said: frozenset[AsSaid] = frozenset()
    """No part of the record, but a tracker that takes the game up starts from it."""

    @property
    def names(self) -> tuple[str, str]:
        return self.seats[0].name, self.seats[1].name

    @property
    def sides(self) -> tuple[int, int]:
        return self.seats[0].side, self.seats[1].side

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
    """A match of a bracket that was played on another board."""

    contest: int
    winner: int
    loser: int
    glasses: tuple[Glass, ...] = ()
    conceded: bool = False
    people: tuple[tuple[str, ...], ...] = ()
    """The winner's and the loser's, as they then stood. The fold fills them in."""


@dataclass(frozen=True)
class ClosedContest:
    """These fields of the state, as they were when the next contest was drawn."""

    contest: int
    draw: tuple[int | None, ...]
    sides: tuple[Side, ...]
    best_of: int


@dataclass(frozen=True)
class PastRoster:
    """The sides before a change of people, and how many games and reports were then in."""

    sides: tuple[Side, ...]
    games: int
    reports: int


@dataclass(frozen=True)
class Reminder:
    topic: Topic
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
class UndoPoint:
    number: int
    before: "EveningState"
    correction: bool
    """Of a game's record, rather than a command."""
    game: int = 0
    moves: frozenset[int] | None = None
    """The last game and its moves as the step left them. None until that step is over."""
    changed_pours: bool = False


@dataclass(frozen=True)
class History:
    undo: tuple[UndoPoint, ...] = ()
    redo: tuple["EveningState", ...] = ()
    previous: "EveningState | None" = None
    """How things stood before the last step, which was at `previous_s`."""
    previous_s: float = 0.0


@dataclass(frozen=True)
class EveningState:
    rules: Rules = _UNDECIDED
    """Those of the next game."""
    best_of: int = 1
    seed: int = 0
    """Decides coin flips and later draws, so that a resumed evening keeps its word."""
    sides: tuple[Side, ...] = ()
    contest: int = 0
    draw: tuple[int | None, ...] = ()
    """The first round of this contest, two places to a match. None is a bye."""
    closed: tuple[ClosedContest, ...] = ()
    rosters: tuple[PastRoster, ...] = ()
    games: tuple[Game, ...] = ()
    reports: tuple[Report, ...] = ()
    fillings: tuple[Filling, ...] = ()
    """A later one overrides an earlier one, and any of them the rules."""
    extra_glasses: tuple[Glass, ...] = ()
    """Those that the table has told of, which no shot accounts for."""
    on_water: frozenset[str] = frozenset()
    reminders: tuple[Reminder, ...] = ()
    snoozed_until_s: float = 0.0
    switches: frozenset[Switch] = frozenset()
    delivery: Delivery = Delivery()
    emergency_number: str | None = None
    """As the table has said it."""
    third_place_in: frozenset[int] = frozenset()
    """The contests that have a match for third place."""
    said_goodnight: bool = False
    """It lapses if play goes on."""
    began_s: float = 0.0
    opponent: Opponent | None = None
    calls: tuple[Shot, ...] = ()
    """Waiting for their answers: in the game that is on or, between games, the next."""
    history: History = field(default=History(), compare=False, repr=False)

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
        listed = (person for side in self.sides for person in side.people)
        seated = (person for game in self.games for seat in game.seats for person in seat.people)
        served = (glass.person for glass in self.glasses)
        return tuple(dict.fromkeys((*self.people, *listed, *seated, *served)))

    @property
    def glasses(self) -> tuple[Glass, ...]:
        here = (glass for game in self.games for glass in game.glasses)
        elsewhere = (glass for report in self.reports for glass in report.glasses)
        return (*here, *elsewhere, *self.extra_glasses)

    def side_of(self, person: str) -> int | None:
        return next((side for side in self.present if person in self.sides[side].people), None)
