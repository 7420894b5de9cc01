"""What screens are shown. Immutable, and never holding a fleet that is still hidden."""

import math
from dataclasses import dataclass
from typing import Literal

from assistant.evening.state import ContestKind, Side, Switch
from assistant.game.record import Record, Turn
from assistant.game.rules import Pour, Rules

Phase = Literal["setup", "playing", "paused", "between", "over"]

WATER_ROUND_SHOWN_S = 60


@dataclass(frozen=True)
class SideView:
    name: str
    caller: str
    """The person who calls for this side in this game."""
    glasses: tuple[tuple[str, int], ...] = ()
    """Each person's glasses in this game, in roster order. Empty in a family game."""
    games_won: int = 0
    """In the current series."""
    in_words: bool = False
    """Whether its caller has been asked to say "bravo" for B, or hears squares read back so."""


@dataclass(frozen=True)
class MatchView:
    """One pairing of a bracket. A side is None while undecided, or for a bye."""

    sides: tuple[str | None, str | None]
    winner: str | None = None
    on_this_board: bool = False


@dataclass(frozen=True)
class QueueView:
    """One side's place where the winner stays on."""

    name: str
    wins: int
    streak: int


@dataclass(frozen=True)
class NextMatchView:
    person: str
    text: str
    """What the referee would answer to "when am I up?"."""
    is_up: bool
    """Whether their match is on the board, or next on it."""


@dataclass(frozen=True)
class WinView:
    """A result that can be corrected."""

    id: str
    where: str
    """Its contest and round, such as "Bracket 2, semi-final"."""
    winner: Side
    loser: Side
    game: int | None
    """None for a report."""


@dataclass(frozen=True)
class TableView:
    """What the page's controls offer and change. During set-up, it is the plan so far."""

    rules: Rules | None = None
    """Those of the next game."""
    sides: tuple[Side, ...] = ()
    """Those who are here."""
    everyone: tuple[str, ...] = ()
    substitutes: tuple[str, ...] = ()
    """The people who are free to step in."""
    free_places: tuple[str, ...] = ()
    """For each place that a late guest could take, somebody who has left it."""
    hinted: tuple[str, ...] = ()
    best_of: int = 1
    final_best_of: int | None = None
    opener: str | None = None
    """During set-up. None leaves it to a coin."""
    due: tuple[tuple[Side, Side], ...] = ()
    """The matches that can be played now, the one for this board first."""
    wins: tuple[WinView, ...] = ()
    pour: Pour | None = None
    drinks: tuple[tuple[str, float], ...] = ()
    """Those that can be named, with their strength in percent."""
    on_water: tuple[str, ...] = ()
    switches: tuple[Switch, ...] = ()
    effects: bool = True
    said_goodnight: bool = False
    admiral: int | None = None
    """Its seat, in a solo game."""


@dataclass(frozen=True)
class QuestionView:
    key: int
    """Another question has another key."""
    text: str
    choices: tuple[str, ...]
    shot_id: int | None = None


@dataclass(frozen=True)
class SoundcheckView:
    person: str
    read: tuple[str, ...]
    """The letters that they have read so far."""


@dataclass(frozen=True)
class SealView:
    name: str
    people: tuple[str, ...]
    sealed: bool
    by_phone: bool
    set_aside: bool


@dataclass(frozen=True)
class SealingView:
    """The game that a fleet would be sealed for: the one that is on, or else the next."""

    game: int
    rules: Rules
    seats: tuple[SealView, SealView]


@dataclass(frozen=True)
class RevealedFleet:
    """One whose game is over."""

    fired_at_by: int
    ships: tuple[tuple[str, tuple[str, ...]], ...]
    """Each one's name and squares."""
    mines: tuple[str, ...] = ()
    near_misses: tuple[str, ...] = ()
    differences: tuple[str, ...] = ()
    """The squares whose answers on record are not those that it gives."""


@dataclass(frozen=True)
class OwnFleet:
    """For its owner's eyes, and so never part of a snapshot."""

    game: int
    seat: int
    ships: tuple[tuple[str, tuple[str, ...]], ...]
    mines: tuple[str, ...]
    fired_at: tuple[str, ...]
    """The squares that the other side has called."""


@dataclass(frozen=True)
class Snapshot:
    phase: Phase
    record: Record
    """The game in progress, or the one just ended."""
    sides: tuple[SideView, SideView]
    """In the order that `Shot.side` numbers them."""
    now_s: float = 0.0
    game: int = 1
    heading: str = "Game 1"
    """Where the game stands in its contest, such as "Semi-final"."""
    winner: int | None = None
    """Set once the game is over, by sinking or by concession."""
    calls: tuple[str, ...] = ()
    """Squares called and not yet answered."""
    called_by: int | None = None
    answered_sides: frozenset[int] = frozenset()
    """Those whose calls the referee answers itself."""
    best_of: int = 1
    contest: ContestKind = "bracket"
    bracket: tuple[tuple[MatchView, ...], ...] = ()
    """Round by round. Empty with two sides, and where the winner stays on."""
    third_place: MatchView | None = None
    queue: tuple[QueueView, ...] = ()
    """In playing order, from the two at the board."""
    next_matches: tuple[NextMatchView, ...] = ()
    champion: str | None = None
    """Of the evening, were it to end now."""
    water_due_s: float | None = None
    """The `now_s` at which the next water round falls due."""
    water_round_s: float | None = None
    """The `now_s` at which one was called, for as long as screens should show it."""
    heard: str = ""
    outcome: str = ""
    """What became of what was heard, such as "Ana's call" or "only talk"."""
    said: str = ""
    alert: str = ""
    """Emergency advice, to be shown above all else until dismissed."""
    hints: bool = False
    """Whether the side whose turn it is gets them."""
    odds: tuple[tuple[str, float], ...] = ()
    """With hints on: each open square's chance of a hit, for the side whose turn it is."""
    question: QuestionView | None = None
    soundcheck: SoundcheckView | None = None
    letter_words: tuple[str, ...] = ()
    """The word for each of the board's letters, such as "Bravo"."""
    reveal: tuple[RevealedFleet, ...] = ()
    sealing: SealingView | None = None
    table: TableView = TableView()
    edition: int = 0
    """It goes up with every step that changes the evening."""
    recording: bool = False
    """Whether the table's sound is being kept, which every screen must show."""

    @property
    def turn(self) -> Turn:
        """A side that has called out of turn has taken the turn."""
        return self.record.turn if self.called_by is None else self.record.turn_of(self.called_by)

    @property
    def firing_side(self) -> int | None:
        return self.turn.side if self.phase == "playing" else None

    @property
    def water_in_minutes(self) -> int | None:
        """Rounded up, and zero once the round is due."""
        if self.water_due_s is None:
            return None
        return max(math.ceil((self.water_due_s - self.now_s) / 60), 0)
