"""What the table can ask of its host, each with the policy by which the host takes it."""

from dataclasses import field
from typing import Self

from assistant.language.meanings.base import BaseMeaning, Slots, printed
from assistant.language.meanings.drinks import DrinkCommand
from assistant.language.meanings.policy import Policy, Request
from assistant.thresholds import CHEAP_REQUEST, COSTLY_REQUEST, EVERYDAY_WORD

_OF_GAMES = Policy(drastic=True, undoable=True)
_OF_VOICE = Policy(COSTLY_REQUEST, during_setup=True)
_OF_PEOPLE = Policy(drastic=True, undoable=True, in_solo=False)


class Pause(Request):
    policy = Policy(COSTLY_REQUEST, drastic=True)


class Resume(Request):
    policy = Policy(CHEAP_REQUEST, during_setup=True)


class Dismiss(Request):
    policy = Policy(during_setup=True)


class Quiet(Request):
    policy = Policy(COSTLY_REQUEST, drastic=True, during_setup=True)


class Speak(Request):
    policy = Policy(CHEAP_REQUEST, during_setup=True)


class TalkLess(Request):
    policy = Policy(COSTLY_REQUEST, during_setup=True)


class TalkMore(Request):
    policy = Policy(during_setup=True)


class Louder(Request):
    policy = _OF_VOICE


class Quieter(Request):
    policy = _OF_VOICE


class Slower(Request):
    policy = _OF_VOICE


class Faster(Request):
    policy = _OF_VOICE


class EffectsOff(Request):
    policy = _OF_VOICE


class EffectsOn(Request):
    policy = _OF_VOICE


class Goodnight(Request):
    policy = Policy(COSTLY_REQUEST, drastic=True, undoable=True)


class Help(Request):
    policy = Policy(EVERYDAY_WORD)


class TellRules(Request):
    kinds = ("rules",)
    policy = Policy(COSTLY_REQUEST)


class AskRule(Request):
    """A question about one rule, or about the size of one ship."""

    policy = Policy(COSTLY_REQUEST)
    topic: str
    ship: str | None = None


class Stop(Request):
    """It ends a long read-out, and pauses nothing."""

    policy = Policy(CHEAP_REQUEST, during_setup=True)


class Thanks(Request):
    policy = Policy(COSTLY_REQUEST, during_setup=True)


class GoodGame(Request):
    policy = Policy(COSTLY_REQUEST)


class Listening(Request):
    """As in "can you hear me?"."""

    policy = Policy(COSTLY_REQUEST, during_setup=True)


class NeverMind(Request):
    """It is also "no" to a question about a command."""


class Ready(Request):
    policy = Policy(EVERYDAY_WORD, undoable=True)


class NewGame(Request):
    policy = _OF_GAMES


class NamesRules(BaseMeaning):
    names: tuple[str, ...]

    @classmethod
    def of(cls, kind: str, slots: Slots) -> Self:
        return cls(tuple(slots.values()))

    def __str__(self) -> str:
        return printed(self.kind, *self.names)


class ChooseRules(NamesRules, Request):
    policy = _OF_GAMES


class BestOf(Request):
    policy = _OF_GAMES
    number: int
    scope: str | None = None
    """Either "final", or None for every match."""


class GiveHints(Request):
    policy = Policy(COSTLY_REQUEST, undoable=True)
    person: str | None = None
    """With none, everybody."""
    off: bool = False

    @classmethod
    def of(cls, kind: str, slots: Slots) -> Self:
        return cls(slots.get("person"), bool(slots.get("off")))

    def __str__(self) -> str:
        return printed(self.kind, self.person, "off" if self.off else None)


class Standings(Request): ...


class Pairings(Request): ...


class NextMatch(Request):
    policy = Policy(COSTLY_REQUEST, asks_who_from=3)
    person: str | None = None


class PlayNext(Request):
    policy = _OF_PEOPLE
    person: str
    other: str | None = None


class SkipMatch(Request):
    policy = _OF_PEOPLE
    person: str | None = None
    """With none, the two who are up."""


class WinnerStaysOn(Request):
    policy = _OF_PEOPLE


class Knockout(Request):
    policy = _OF_PEOPLE


class ThirdPlace(Request):
    policy = Policy(COSTLY_REQUEST, undoable=True, in_solo=False)


class Concede(Request):
    policy = Policy(drastic=True, undoable=True, asks_who_from=1)
    person: str | None
    scope: str | None = None
    """As in a report. With none it is one game."""


class ReportResult(Request):
    """Either of the two may be left out, for whoever the other is playing."""

    kinds = ("report",)
    policy = _OF_PEOPLE
    person: str | None
    """The winner."""
    loser: str | None
    score: tuple[int, int] | None = None
    """In games, the winner's first."""
    scope: str | None = None
    """Either "game" or "match", if that was said."""

    @classmethod
    def of(cls, kind: str, slots: Slots) -> Self:
        games = [int(slots[name]) for name in ("won", "lost") if name in slots]
        score = (max(games), min(games)) if games else None
        return cls(slots.get("person"), slots.get("loser"), score, slots.get("scope"))

    def __str__(self) -> str:
        return printed(self.kind, self.person or "?", self.loser)


class Overturn(Request):
    """A game or match is on record the other way round: the latest that fits."""

    policy = _OF_PEOPLE
    person: str | None
    """The real winner."""
    loser: str | None = None
    game: int | None = None
    """Its number in the evening."""
    win: str | None = None
    """Its id, which a tap gives."""
    stage: str | None = None
    """Such as "semi_final"."""


class SettleResult(Request):
    """The table's ruling on a win that a wrong answer favoured."""

    policy = _OF_GAMES
    outcome: str
    """Either "stands" or "forfeit"."""
    game: int | None = None
    """With none, the last."""


class WhoWon(Request):
    game: int | None = None


class RenamePerson(Request):
    policy = Policy(drastic=True, undoable=True, asks_who_from=1)
    person: str | None
    text: str | None
    """The new name, as it was typed or transcribed."""


class Join(Request):
    policy = _OF_PEOPLE
    person: str | None
    text: str | None
    """A name that the referee has not met, as it was typed."""


class JoinTeam(Request):
    policy = _OF_PEOPLE
    person: str | None
    teammate: str
    text: str | None


class Substitute(Request):
    policy = _OF_PEOPLE
    person: str | None
    leaver: str
    text: str | None


class Leave(Request):
    policy = Policy(drastic=True, undoable=True, asks_who_from=1, in_solo=False)
    person: str | None


class SealFleet(Request):
    """It has no wording: it comes of a tap, or of a note that has been read."""

    person: str
    ships: tuple[tuple[str, ...], ...] = field(repr=False)
    """Each ship's squares, in the order of the rules."""
    mines: tuple[str, ...] = field(default=(), repr=False)
    key_digest: str | None = None

    def __str__(self) -> str:
        return printed(self.kind, self.person)


class PlaceFleet(Request):
    """At random, and sealed at once."""

    policy = Policy(COSTLY_REQUEST, drastic=True, asks_who_from=1)
    person: str | None = None
    key_digest: str | None = None


class DiscardFleet(Request):
    policy = Policy(COSTLY_REQUEST, drastic=True, undoable=True, asks_who_from=1)
    person: str | None = None


_OfHosting = Pause | Resume | Dismiss | Quiet | Speak | TalkLess | TalkMore | Goodnight
_OfVoice = Louder | Quieter | Slower | Faster | EffectsOff | EffectsOn
_OfTalk = Help | TellRules | AskRule | Stop | Thanks | GoodGame | Listening | NeverMind
_OfGames = Ready | NewGame | ChooseRules | BestOf | GiveHints
_OfOrder = Pairings | NextMatch | PlayNext | SkipMatch | WinnerStaysOn | Knockout | ThirdPlace
_OfResults = Standings | Concede | ReportResult | Overturn | SettleResult | WhoWon
_OfPeople = Join | JoinTeam | Substitute | Leave | RenamePerson
FleetCommand = SealFleet | PlaceFleet | DiscardFleet
_OfPlay = _OfGames | _OfOrder | _OfResults | _OfPeople | FleetCommand
EveningCommand = _OfHosting | _OfVoice | _OfTalk | _OfPlay
Command = EveningCommand | DrinkCommand
